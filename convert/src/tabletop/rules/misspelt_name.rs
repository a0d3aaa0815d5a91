use foldhash::HashMap;
use spellwright_schema::{Diagnostic, Rule, Severity, Spell};

use super::{is_one_edit_apart, place_of};
use crate::tabletop::spells::{usual_classes, usual_schools};

pub(super) static RULE: Rule = Rule::new(
    "misspelt-name",
    Severity::Warning,
    "A spell's school or class is one letter from a common one.",
)
.explain(
    "The spell is missed by every filter for the school or class that was meant. A name is common \
     if it is one of the usual ones of d20 games, or if the list has it at least twice as often.",
)
.bad(&[("spells.csv", "Name,School\nSpark,Evocation\nPeek,Divinaton\n")])
.good(&[("spells.csv", "Name,School\nSpark,Evocation\nPeek,Divination\n")]);

/// Only this many of a list's commonest names are offered, which bounds the work.
const MOST_CANDIDATES: usize = 64;

/// Shorter names are too often one letter apart by right.
const SHORTEST: usize = 4;

/// Usual names in other languages that are one letter from the English.
const TRANSLATIONS: [&str; 8] =
    ["barde", "bardo", "druida", "druide", "druido", "illusione", "ilusion", "paladino"];

pub(in crate::tabletop) fn check(spells: &[&Spell]) -> Vec<Diagnostic> {
    let schools = check_names(spells, "school", |spell| spell.school.as_slice(), usual_schools());
    let classes = check_names(spells, "class", |spell| &spell.classes, usual_classes());
    schools.into_iter().chain(classes).collect()
}

fn check_names(
    spells: &[&Spell],
    noun: &str,
    names_of: fn(&Spell) -> &[String],
    usual: impl Iterator<Item = &'static str>,
) -> Vec<Diagnostic> {
    let usual: Vec<&str> = usual.collect();
    let uses = || {
        spells
            .iter()
            .flat_map(|&spell| names_of(spell).iter().map(move |name| (spell, name.as_str())))
    };
    let mut counts = HashMap::<&str, usize>::default();
    uses().for_each(|(_, name)| *counts.entry(name).or_default() += 1);
    let mut common: Vec<_> = counts.iter().map(|(&name, &count)| (name, count)).collect();
    common.sort_by_key(|&(name, count)| (std::cmp::Reverse(count), name));
    common.truncate(MOST_CANDIDATES);

    let meant = |name: &str, count: usize| {
        let commoner =
            common.iter().filter(|(_, other)| *other >= 2 * count).map(|(name, _)| *name);
        // A list in another language has its own spelling throughout, such as `évocation`.
        let usual = usual
            .iter()
            .copied()
            .filter(|_| name.is_ascii() && name.len() > SHORTEST && count <= 2)
            .filter(|_| !TRANSLATIONS.contains(&name));
        commoner.chain(usual).find(|other| is_one_edit_apart(name, other)).map(String::from)
    };
    let is_checked = |name: &str| {
        name.len() >= SHORTEST && !usual.contains(&name) && !name.contains(char::is_numeric)
    };
    let checked = counts.iter().filter(|(name, _)| is_checked(name));
    let slips: HashMap<&str, String> =
        checked.filter_map(|(&name, &count)| Some((name, meant(name, count)?))).collect();
    let report = |(spell, name): (&Spell, &str)| {
        let meant = slips.get(name)?;
        let message =
            format!("`{}` has the {noun} `{name}`, one letter from `{meant}`", spell.title());
        Some(RULE.at(place_of(spell, name), message).help(format!("did you mean `{meant}`?")))
    };
    uses().filter_map(report).collect()
}
