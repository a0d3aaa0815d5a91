use super::SYSTEM;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{GuildKind, Rule, Severity, did_you_mean};

pub(super) static RULE: Rule = Rule::new(
    "above-guild-tier",
    Severity::Warning,
    "A MUD spell is more powerful than its guild may teach.",
)
.explain(
    "A guild without magic may teach minor spells at most, one with magic on the side intermediary \
     ones, and an occupational guild advanced ones; each only to members of level 7 and up, with \
     lower tiers below that. The spell's `cdlib.tier` is compared with its `cdlib.guild` at its \
     `level`, or at level 10 if it has none. The system's `guilds` give each guild's kind.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "mist"
system = "moor"
level = 2
mana = 20
skills = ["SS_ELEMENT_WATER", "SS_FORM_ILLUSION"]
cdlib = { tier = "minor", guild = "wardens" }
"#,
    ),
])
.good(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "mist"
system = "moor"
level = 4
mana = 20
skills = ["SS_ELEMENT_WATER", "SS_FORM_ILLUSION"]
cdlib = { tier = "minor", guild = "wardens" }
"#,
    ),
]);

pub(super) fn run(context: &Context<'_>, found: &mut Found) {
    for (spell, rules) in super::spells(context) {
        let Some(own) = &spell.cdlib else { continue };
        let Some(guild) = &own.guild else { continue };
        let Some(kind) = rules.guilds.get(guild) else {
            let message = format!(
                "the guild `{guild}` is not among the system's `guilds`, so its tier is unknown"
            );
            let help = did_you_mean(guild, rules.guilds.keys().map(String::as_str));
            let help = help
                .unwrap_or("add it there as \"non_magical\", \"side\" or \"occupational\"".into());
            found.push(RULE.on(spell, "cdlib.guild", message).help(help));
            continue;
        };
        let level = spell.level.unwrap_or(GuildKind::TOP_LEVEL);
        let Some(tier) = own.tier.filter(|tier| Some(*tier) > kind.highest_tier(level)) else {
            continue;
        };
        let allowed =
            kind.highest_tier(level).map_or("no".into(), |most| format!("at most {most}"));
        let message = format!(
            "`{}` is {tier}, but {kind} teaches {allowed} spells at level {level}",
            spell.key
        );
        let first =
            (1..=GuildKind::TOP_LEVEL).find(|&level| kind.highest_tier(level) >= Some(tier));
        let help = match first {
            Some(level) => format!("teach it from level {level}, or lower its tier"),
            None => "lower its tier, or give it to a guild with more magic".into(),
        };
        found.push(RULE.on(spell, "cdlib.tier", message).help(help));
    }
}
