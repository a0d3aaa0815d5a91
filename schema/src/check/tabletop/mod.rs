//! Checks of the Cambridge and Anarea systems.

mod chart_level;
mod uncastable_spell;
mod unknown_figure;
mod unmarked_counterspell;
mod unreadable_chart;

use super::{Check, Context};
use crate::{Rules, Spell, Table};

pub(super) static CHECKS: &[Check] = &[
    Check::new(&unreadable_chart::RULE, unreadable_chart::check),
    Check::new(&uncastable_spell::RULE, uncastable_spell::check),
    Check::new(&unknown_figure::RULE, unknown_figure::check),
    Check::new(&chart_level::RULE, chart_level::check),
    Check::new(&unmarked_counterspell::RULE, unmarked_counterspell::check),
];

/// Files that these rules' examples share.
mod example {
    pub(super) const ANAREA: (&str, &str) = ("data/systems/vale.toml", "rules = \"anarea\"\n");
    pub(super) const CAMBRIDGE: (&str, &str) = (
        "data/systems/college.toml",
        "rules = \"cambridge\"\nschools = { general = [\"int\", \"int\"] }\n",
    );
    pub(super) const FATIGUE: (&str, &str) = (
        "data/tables/fatigue.toml",
        r#"[[table]]
id = "fatigue"
grid = [["Level", "Penalty grows at"], ["1+", "3, 6, 9"]]
"#,
    );
    pub(super) const TABLES: (&str, &str) = (
        "data/tables/college.toml",
        r#"[[table]]
id = "stat_bonuses"
grid = [["Value", "INT"], ["1-12", 0], ["13+", 1]]

[[table]]
id = "specialisation_bonuses"
grid = [
  ["Case", "Bonus"],
  ["In specialisation", 2],
  ["Out of specialisation", -5],
  ["General spells", 0],
  ["Generalist caster", 0],
]

[[table]]
id = "excess"
grid = [["Excess", "Outcome"], ["0+", "success"], ["-1 or less", "nothing"]]

[[table]]
id = "insanity"
grid = [["Excess", "Effect", "Levels lost"], ["-7 or less", "dazed for d6 hours", 0]]

[[table]]
id = "glow"
title = "2) Glow"
grid = [["Excess", "Radius"], ["0-4", "5 paces"], ["5+", 10]]
"#,
    );
}

/// Each spell of a tabletop system, with its rules.
fn spells<'a>(context: &Context<'a>) -> impl Iterator<Item = (&'a Spell, &'a Rules)> {
    let with_rules = |spell: &'a Spell| Some((spell, &context.index.get(&spell.system)?.rules));
    let all = context.pack.spells.iter().filter_map(with_rules);
    all.filter(|(_, rules)| matches!(rules, Rules::Cambridge(_) | Rules::Anarea(_)))
}

/// A Cambridge spell's effect chart.
fn chart_of<'a>(context: &Context<'a>, spell: &Spell) -> Option<&'a Table> {
    context.index.get(spell.cambridge.as_ref()?.chart.as_ref()?)
}
