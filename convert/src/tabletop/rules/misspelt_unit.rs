use spellwright_schema::{Diagnostic, Rule, Severity, Spell};

use super::{is_one_edit_apart, place_of};

pub(super) static RULE: Rule = Rule::new(
    "misspelt-unit",
    Severity::Warning,
    "A casting time, range, duration or area has a unit that is one letter from a usual one.",
)
.explain("The text is kept as it is written, and is printed so on every page and card.")
.bad(&[("spells.csv", "Name,Level,Casting Time\nSpark,1,1 acton\n")])
.good(&[("spells.csv", "Name,Level,Casting Time\nSpark,1,1 action\n")]);

/// Each may also end in `s`.
const UNITS: [&str; 22] = [
    "action",
    "reaction",
    "bonus",
    "standard",
    "swift",
    "immediate",
    "segment",
    "second",
    "round",
    "turn",
    "minute",
    "hour",
    "day",
    "week",
    "month",
    "year",
    "feet",
    "foot",
    "yard",
    "mile",
    "meter",
    "metre",
];

/// Words that are as near to a unit, and right: abbreviations and other languages.
const OTHER_WORDS: [&str; 20] = [
    "aktion",
    "reaktion",
    "réaction",
    "minuto",
    "minuti",
    "minuten",
    "minuter",
    "minut",
    "metro",
    "metri",
    "mètre",
    "metern",
    "seconde",
    "secondi",
    "secondo",
    "segmento",
    "turno",
    "turni",
    "mille",
    "milla",
];

const SHORTEST: usize = 4;

pub(in crate::tabletop) fn check(spell: &Spell) -> impl Iterator<Item = Diagnostic> {
    let texts = [&spell.casting_time, &spell.range, &spell.duration, &spell.area];
    texts.into_iter().flatten().filter_map(move |text| {
        let (word, unit) = slip_in(text)?;
        let message = format!("`{}` has `{text:.60}`, and `{word}` is no unit", spell.title());
        Some(RULE.at(place_of(spell, word), message).help(format!("did you mean `{unit}`?")))
    })
}

/// The first word after a number that is nearly a unit, and that unit.
fn slip_in(text: &str) -> Option<(&str, String)> {
    let after_numbers = text.split(|letter: char| letter.is_ascii_digit()).skip(1);
    let mut words = after_numbers.filter_map(|rest| {
        let rest = rest.trim_start_matches([' ', '-']);
        let word = rest.split(|letter: char| !letter.is_alphabetic()).next()?;
        (word.len() >= SHORTEST && !rest[word.len()..].starts_with('.')).then_some(word)
    });
    words.find_map(|word| {
        let lower = word.to_lowercase();
        let singular = lower.strip_suffix('s').unwrap_or(&lower);
        if UNITS.iter().chain(&OTHER_WORDS).any(|known| *known == singular || *known == lower) {
            return None;
        }
        let alike = UNITS.iter().filter(|unit| lower.starts_with(&unit[..1]));
        let mut forms = alike.flat_map(|unit| [(*unit).to_owned(), format!("{unit}s")]);
        Some((word, forms.find(|unit| is_one_edit_apart(&lower, unit))?))
    })
}
