use spellwright_schema::{Diagnostic, Rule, Severity, Spell};

use super::place_of;
use crate::tabletop::spells::is_usual_school;

pub(super) static RULE: Rule = Rule::new(
    "impossible-level",
    Severity::Warning,
    "A spell's level is below 0, or far above those of its list.",
)
.explain(
    "Levels up to 10 always pass, and so do higher ones that follow on from the list's others. A \
     list in which over a quarter go higher has a scale of its own, unless its schools are those of \
     d20 games.",
)
.bad(&[("spells.csv", "Name,Level,School\nSpark,1,Evocation\nGlow,33,Evocation\n")])
.good(&[("spells.csv", "Name,Level,School\nSpark,1,Evocation\nGlow,3,Evocation\n")]);

const HIGHEST_USUAL: i32 = 10;

/// A level this far above the one before still follows on from it.
const WIDEST_STEP: i32 = 2;

fn levels_of(spell: &Spell) -> impl Iterator<Item = i32> {
    spell.level.into_iter().chain(spell.levels.values().copied())
}

pub(in crate::tabletop) fn check(spells: &[&Spell]) -> Vec<Diagnostic> {
    let mut levels: Vec<i32> = spells.iter().flat_map(|spell| levels_of(spell)).collect();
    levels.sort_unstable();
    let highest = levels.iter().fold(HIGHEST_USUAL, |highest, &level| {
        if level <= highest.saturating_add(WIDEST_STEP) { highest.max(level) } else { highest }
    });
    let has_own_scale = 4 * levels.iter().filter(|&&level| level > highest).count() > levels.len();
    let report = |spell: &&Spell| {
        let is_d20 = || spell.school.as_deref().is_some_and(is_usual_school);
        let level = levels_of(spell)
            .find(|&level| level < 0 || (level > highest && (!has_own_scale || is_d20())))?;
        let message =
            format!("`{}` has level {level}, which is outside 0 to {highest}", spell.title());
        Some(
            RULE.at(place_of(spell, &level.to_string()), message)
                .help("look for a slip of the keys"),
        )
    };
    spells.iter().filter_map(report).collect()
}
