use super::UO;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Rules, Severity, Spell};

pub(super) static RULE: Rule = Rule::new(
    "foreign-field",
    Severity::Warning,
    "A spell has a field that its system's rule set does not read.",
)
.explain(
    "Each rule set has its own fields for cost, time and chance, and ignores those of the others. \
     A spell whose system has no rules is only described, so it may have any field.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "uo"
components = ["flint"]
effect = [{ kind = "reveal" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "uo"
mana = 4
effect = [{ kind = "reveal" }]
"#,
    ),
]);

/// What a field is about, which decides the advice on it.
#[derive(Clone, Copy)]
enum Topic {
    Cost,
    Materials,
    Time,
    Chance,
    Rank,
    Other,
}

/// A field, its topic, the rule sets that read it, and whether a spell has it.
type Field = (&'static str, Topic, &'static [&'static str], fn(&Spell) -> bool);

const UO_ONLY: &[&str] = &["uo"];
const UO_AND_MUD: &[&str] = &["uo", "cdlib"];
const ALL_BUT_UO: &[&str] = &["cdlib", "cambridge", "anarea"];

const FIELDS: &[Field] = &[
    ("cdlib", Topic::Other, &["cdlib"], |it| it.cdlib.is_some()),
    ("cambridge", Topic::Other, &["cambridge"], |it| it.cambridge.is_some()),
    ("anarea", Topic::Other, &["anarea"], |it| it.anarea.is_some()),
    ("circle", Topic::Rank, UO_ONLY, |it| it.circle.is_some()),
    ("level", Topic::Rank, ALL_BUT_UO, |it| it.level.is_some()),
    ("mana", Topic::Cost, UO_AND_MUD, |it| it.mana.is_some()),
    ("stamina", Topic::Cost, UO_ONLY, |it| it.stamina.is_some()),
    ("health", Topic::Cost, UO_ONLY, |it| it.health.is_some()),
    ("tithing", Topic::Cost, UO_AND_MUD, |it| it.tithing.is_some()),
    ("costs", Topic::Cost, UO_AND_MUD, |it| !it.costs.is_empty()),
    ("book", Topic::Other, UO_ONLY, |it| it.book.is_some()),
    ("reagents", Topic::Materials, UO_AND_MUD, |it| !it.reagents.is_empty()),
    // At a table the game master sees to the components.
    ("components", Topic::Materials, ALL_BUT_UO, |it| it.components.is_some()),
    ("cast_delay", Topic::Time, UO_AND_MUD, |it| it.cast_delay.is_some()),
    ("cast_delay_scale", Topic::Time, UO_ONLY, |it| it.cast_delay_scale.is_some()),
    ("casting_time", Topic::Time, ALL_BUT_UO, |it| it.casting_time.is_some()),
    ("recovery_delay", Topic::Other, UO_ONLY, |it| it.recovery_delay.is_some()),
    ("recovery_delay_scale", Topic::Other, UO_ONLY, |it| it.recovery_delay_scale.is_some()),
    ("skills", Topic::Chance, &["cdlib"], |it| !it.skills.is_empty()),
    ("cast_skill", Topic::Chance, UO_ONLY, |it| it.cast_skill.is_some()),
    ("scale_skill", Topic::Chance, UO_ONLY, |it| it.scale_skill.is_some()),
    ("required_skill", Topic::Chance, UO_ONLY, |it| it.required_skill.is_some()),
    ("skill_window", Topic::Chance, UO_ONLY, |it| it.skill_window.is_some()),
    ("scroll_window", Topic::Chance, UO_ONLY, |it| it.scroll_window.is_some()),
    ("scroll", Topic::Other, UO_ONLY, |it| it.scroll.is_some()),
    ("server_script", Topic::Other, UO_ONLY, |it| it.server_script.is_some()),
    ("tactic", Topic::Other, UO_ONLY, |it| it.tactic.is_some()),
    ("ritual", Topic::Other, ALL_BUT_UO, |it| it.ritual),
    ("concentration", Topic::Other, ALL_BUT_UO, |it| it.concentration),
];

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for spell in &context.pack.spells {
        let Some(rules) = context.index.get(&spell.system).and_then(|it| name_of(&it.rules)) else {
            continue;
        };
        for &(field, topic, readers, _) in FIELDS.iter().filter(|(.., is_set)| is_set(spell)) {
            let (message, help) = if !readers.contains(&rules) {
                let help = match counterpart(topic, rules) {
                    Some(own) => format!("under the `{rules}` rules, use {own}"),
                    None => format!("remove it, or use a system with `rules = \"{}\"`", readers[0]),
                };
                (format!("the `{rules}` rules do not read"), help)
            } else if spell.activation.is_some() && !matches!(topic, Topic::Rank | Topic::Other) {
                let help = "remove it or the `activation`, which takes no time, cost or roll";
                ("only a cast reads".into(), help.into())
            } else {
                continue;
            };
            let message = format!("`{}` has `{field}`, which {message}", spell.key);
            found.push(RULE.on(spell, field, message).help(help));
        }
    }
}

fn name_of(rules: &Rules) -> Option<&'static str> {
    match rules {
        Rules::None {} => None,
        Rules::Uo(_) => Some("uo"),
        Rules::Cdlib(_) => Some("cdlib"),
        Rules::Cambridge(_) => Some("cambridge"),
        Rules::Anarea(_) => Some("anarea"),
    }
}

/// A rule set's own field for a topic.
fn counterpart(topic: Topic, rules: &str) -> Option<&'static str> {
    Some(match (topic, rules) {
        (Topic::Rank, "uo") => "`circle`",
        (Topic::Materials, "uo") => "`reagents`",
        (Topic::Time, "uo" | "cdlib") => "`cast_delay`",
        (Topic::Chance, "uo") => "`cast_skill` and `skill_window`",
        (Topic::Cost, "cdlib") => "`mana`",
        (Topic::Chance, "cdlib") => "`skills` and `cdlib.difficulty`",
        (Topic::Cost, "anarea") => "`anarea.sp`",
        (Topic::Time, "anarea") => "`anarea.seconds`",
        (Topic::Chance, "anarea") => "`anarea.bands`",
        (Topic::Rank, _) | (Topic::Cost | Topic::Chance, "cambridge") => "`level`",
        (Topic::Materials, _) => "`components`",
        _ => return None,
    })
}
