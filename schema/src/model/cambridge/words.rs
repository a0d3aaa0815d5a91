//! The phrases in the Cambridge system's tables: `Feeblemind 3d6 mins`, `Storm on caster E=2d10`.

use crate::{Backfire, Formula, Row, Seconds};

/// How a cast comes out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The spell takes effect.
    Success,
    /// Nothing happens.
    Nothing,
    /// The spell's backfire happens.
    Backfire,
    /// The caster goes insane.
    Insanity,
}

/// One row of the insanity table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Insanity {
    /// What the caster becomes, in lower case.
    pub condition: String,
    /// How many of what unit of time that lasts; without these, it is for good.
    pub lasts: Option<(Formula, Seconds)>,
    /// Whether the caster dies.
    pub fatal: bool,
    /// The experience levels lost.
    pub levels_lost: u32,
}

const UNITS: [(&[&str], u64); 6] = [
    (&["s", "sec", "second"], 1),
    (&["round"], 2),
    (&["min", "minute"], 60),
    (&["h", "hr", "hour"], 3600),
    (&["day"], 86_400),
    (&["week"], 604_800),
];

fn text(row: &Row, column: usize) -> String {
    row.cells.get(column).map(|cell| cell.text.to_lowercase()).unwrap_or_default()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || ",;:()".contains(letter))
        .map(|word| word.trim_end_matches('.'))
        .filter(|word| !word.is_empty())
}

/// A number or dice, such as `4` or `d6+1`.
fn amount(word: &str) -> Option<Formula> {
    word.parse().ok().filter(|formula: &Formula| formula.variables().len() == 0)
}

/// The first amount in a phrase, which may be spaced out as `2d6 + 1` is.
fn first_amount(phrase: &str) -> Option<Formula> {
    let all: Vec<_> = words(phrase).collect();
    let rest = &all[all.iter().position(|word| amount(word).is_some())?..];
    let more = |pair: &&[&str]| matches!(pair[0], "+" | "-") && amount(pair[1]).is_some();
    let terms = rest[1..].chunks_exact(2).take_while(more).count();
    amount(&rest[..=2 * terms].join(" "))
}

pub(super) fn whole(row: &Row, column: usize) -> Option<i64> {
    row.cells.get(column)?.amount.as_ref()?.as_constant()?.as_whole()
}

pub(super) fn verdict(row: &Row) -> Option<Verdict> {
    let signs = [
        ("succe", Verdict::Success),
        ("no effect", Verdict::Nothing),
        ("nothing", Verdict::Nothing),
        ("backfire", Verdict::Backfire),
        ("insan", Verdict::Insanity),
    ];
    let text = text(row, 0);
    let found = signs.iter().filter_map(|(sign, verdict)| Some((text.find(sign)?, *verdict)));
    found.min_by_key(|(position, _)| *position).map(|(_, verdict)| verdict)
}

pub(super) fn insanity(row: &Row) -> Option<Insanity> {
    let effect = text(row, 0);
    let all: Vec<_> = words(&effect).collect();
    let named = all.iter().position(|word| word.contains(|letter: char| letter.is_ascii_digit()));
    let (name, time) = all.split_at(named.unwrap_or(all.len()));
    let name = name.strip_suffix(&["for"]).unwrap_or(name);
    let lasts = match time {
        [] => None,
        [count @ .., last] => Some((amount(&count.join(" "))?, unit(last)?)),
    };
    let levels_lost = match whole(row, 1) {
        Some(levels) => levels.try_into().ok()?,
        None if text(row, 1).contains(|letter: char| letter.is_ascii_digit()) => return None,
        None => 0,
    };
    let fatal = name.iter().any(|word| matches!(*word, "death" | "dead" | "dies"));
    (!name.is_empty()).then(|| Insanity { condition: name.join(" "), lasts, fatal, levels_lost })
}

fn unit(word: &str) -> Option<Seconds> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let known = UNITS.iter().find(|(names, _)| names.contains(&word) || names.contains(&singular));
    known.map(|(_, seconds)| Seconds::from_millis(seconds * 1000))
}

/// Rising counts, in one cell or in several.
pub(super) fn thresholds(row: &Row) -> Option<Vec<i64>> {
    let counts = row.cells.iter().flat_map(|cell| words(&cell.text));
    let counts: Vec<i64> = counts.map(|count| count.parse().ok()).collect::<Option<_>>()?;
    (counts.first() > Some(&0) && counts.is_sorted_by(|a, b| a < b)).then_some(counts)
}

/// A backfire row: another effect at `E = dice`, or dice of damage, or words for the game master.
pub(super) fn backfire(row: &str) -> Backfire {
    let named =
        |name: &str| Some(name.trim_matches([' ', ',']).to_owned()).filter(|name| !name.is_empty());
    let effect = row.split_once('=').and_then(|(before, after)| {
        let name = before.trim_end().strip_suffix(['E', 'e'])?.trim_end();
        let name = [" at", " as for", " with"]
            .iter()
            .find_map(|link| name.strip_suffix(link))
            .unwrap_or(name);
        Some((named(name), first_amount(after)?))
    });
    let damage = first_amount(row).filter(|_| row.to_lowercase().contains("damage"));
    match (effect, damage) {
        (Some((name, excess)), _) => Backfire { name, excess: Some(excess), ..Backfire::default() },
        (None, Some(damage)) => Backfire { damage: Some(damage), ..Backfire::default() },
        (None, None) => Backfire { name: named(row), ..Backfire::default() },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backfire_row_is_damage_an_effect_or_words() {
        let read = |row| {
            let Backfire { damage, name, excess, .. } = backfire(row);
            let text = |formula: Option<Formula>| formula.map(|one| one.to_string());
            [text(damage), name, text(excess)].map(Option::unwrap_or_default)
        };
        assert_eq!(read("Suffer 2d6 + 1 damage."), ["2d6 + 1", "", ""]);
        assert_eq!(read("Hail on the caster, E=2d10"), ["", "Hail on the caster", "2d10"]);
        assert_eq!(read("Fog at E = d20+2"), ["", "Fog", "d20+2"]);
        assert_eq!(read("Hiccups for 3 days"), ["", "Hiccups for 3 days", ""]);
    }
}
