use super::example::{GOOD_SPAWN, RAT, SPAWNS};
use crate::check::Found;
use crate::check::example::MANIFEST;
use crate::{Record, Rectangle, Rule, Severity, Spawn};

pub(super) static RULE: Rule = Rule::new(
    "empty-spawn",
    Severity::Warning,
    "A spawn has nothing to make, or nowhere to make it.",
)
.explain(
    "It names no creature, item or list, or has no area, so players never see anything from it. A \
     base does not pass on what it spawns: each heir names its own. A spawn that only serves as a \
     base is left alone.",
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
max_npcs = 6
"#,
    ),
])
.good(GOOD_SPAWN);

pub(super) fn check(spawns: &[&Spawn], found: &mut Found) {
    let bases: foldhash::HashSet<_> = spawns.iter().filter_map(|it| it.base_id.as_ref()).collect();
    // A line that the reader could not use may be the missing one, and is reported already.
    let is_whole = |spawn: &Spawn| spawn.legacy.is_empty() && !spawn.origin.lost_a_field;
    for &spawn in spawns.iter().filter(|it| is_whole(it) && !bases.contains(&it.id)) {
        let (fault, help) = if !spawn.names_mobiles() && !spawn.names_items() {
            ("names nothing to spawn", "name a creature, an item or a list of them")
        } else if spawn.base_id.is_none() && spawn.area.unwrap_or_default() == Rectangle::default()
        {
            ("has no area", "give its corners: `area`, or `X1`, `Y1`, `X2` and `Y2` in UOX3")
        } else {
            continue;
        };
        found.push(RULE.on(spawn, "", format!("{} {fault}", spawn.address())).help(help));
    }
}
