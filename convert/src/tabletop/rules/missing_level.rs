use spellwright_schema::{Diagnostic, Rule, Severity, Spell};

use super::place_of;

pub(super) static RULE: Rule = Rule::new(
    "missing-level",
    Severity::Warning,
    "A spell has no level, in a list where at least half do.",
)
.explain(
    "No filter by level finds it, and its card has none. A cantrip's level is `0` or `Cantrip`.",
)
.bad(&[("spells.csv", "Name,Level,Range\nSpark,1,Touch\nGlow,,Self\n")])
.good(&[("spells.csv", "Name,Level,Range\nSpark,1,Touch\nGlow,0,Self\n")]);

/// `is_reported` says whether a spell's level was given, and has been found unreadable.
pub(in crate::tabletop) fn check(
    spells: &[&Spell],
    is_reported: impl Fn(&Spell) -> bool,
) -> Vec<Diagnostic> {
    let without: Vec<_> = spells.iter().filter(|spell| spell.level.is_none()).collect();
    if 2 * without.len() > spells.len() {
        return Vec::new();
    }
    let report = |spell: &&Spell| {
        RULE.at(place_of(spell, &spell.name), format!("`{}` has no level", spell.title()))
            .help("give it one; a cantrip's is 0")
    };
    without.into_iter().filter(|spell| !is_reported(spell)).map(report).collect()
}
