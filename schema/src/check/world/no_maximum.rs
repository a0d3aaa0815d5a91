use super::example::{GOOD_SPAWN, RAT, SPAWNS};
use crate::check::Found;
use crate::check::example::MANIFEST;
use crate::{Record, Rule, Severity, Spawn};

pub(super) static RULE: Rule = Rule::new(
    "no-maximum",
    Severity::Warning,
    "A spawn names creatures or items, but allows none of them.",
)
.explain(
    "A spawn fills up to `max_npcs` creatures and `max_items` items (`MAXNPCS` and `MAXITEMS` in \
     UOX3). Both are 0 unless they are set, so nothing appears.",
)
.bad(&[
    MANIFEST,
    RAT,
    (
        SPAWNS,
        r#"[[spawn]]
id = "sewer_rats"
world = 1
area = [6030, 1430, 6080, 1480]
mobiles = ["rat"]
"#,
    ),
])
.good(GOOD_SPAWN);

pub(super) fn check(spawns: &[&Spawn], found: &mut Found) {
    for &spawn in spawns.iter().filter(|spawn| !spawn.origin.lost_a_field) {
        let pools = [
            (spawn.names_mobiles(), spawn.max_npcs, "creatures", "max_npcs", "MAXNPCS"),
            (spawn.names_items(), spawn.max_items, "items", "max_items", "MAXITEMS"),
        ];
        for (is_named, most, things, field, tag) in pools {
            if is_named && most.unwrap_or(0) == 0 {
                let message =
                    format!("{} names {things}, but its maximum of them is 0", spawn.address());
                let help = format!("set `{field}` (`{tag}` in UOX3) to 1 or more");
                found.push(RULE.on(spawn, field, message).help(help));
            }
        }
    }
}
