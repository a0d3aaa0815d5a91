use std::cell::LazyCell;

use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Action, Kind, Rule, Severity, Templates};

const SHARED: (&str, &str) = (
    "templates/mobiles/titans.toml",
    r#"[[mobile]]
id = "titan"
control_slots = 6
"#,
);

pub(super) static RULE: Rule = Rule::new(
    "summon-over-cap",
    Severity::Warning,
    "A summon takes more follower slots than a caster has.",
)
.explain(
    "The spell is refused every time, even for a caster with no followers. Lower the effect's \
     `slots` or the creature's `control_slots`, or raise the system's `follower_slots`.",
)
.bad(&[
    MANIFEST,
    UO,
    SHARED,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "call_titan"
system = "uo"
effect = [{ kind = "summon", creatures = ["titan"] }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    SHARED,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "call_titan"
system = "uo"
effect = [{ kind = "summon", creatures = ["titan"], slots = 5 }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let own_slots =
        LazyCell::new(|| Templates::new(&context.pack.mobiles).written(|one| one.control_slots));
    for (spell, rules) in uo_spells(context) {
        let (key, cap) = (&spell.key, rules.follower_slots);
        for (path, effect) in spell.all_effects() {
            let Action::Summon(summon) = &effect.action else { continue };
            let slots_of = |creature: &str| {
                let position = context.index.position(Kind::Mobile, None, creature)?;
                summon.slots.map(u16::from).or_else(|| Some(own_slots[position]?.0))
            };
            let sizes = summon.creatures.iter().filter_map(|one| Some((slots_of(one)?, &**one)));
            if let Some((slots, creature)) = sizes.max().filter(|(slots, _)| *slots > cap.into()) {
                let message = format!(
                    "`{key}` summons `{creature}` into {slots} follower slots, and a caster has {cap}"
                );
                let help =
                    format!("make the summon take {cap} or fewer, or raise `follower_slots`");
                found.push(RULE.on(spell, &format!("{path}.slots"), message).help(help));
            }
        }
    }
}
