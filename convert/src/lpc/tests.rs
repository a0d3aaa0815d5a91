use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use spellwright_schema::SourceFile;

use super::form::{self, Document};

const FORM: &str = "Call mist:\n| Command: cast mist <whom>\n| Name: Mist\n  Object: /d/A/mist.c ~A/b\n\
    Cost:\t20-30 mana on self (12 cc), 2x reed + 5 per round\nCasting time: 1.5 min\n\
    Element: Air / 50\nDifficulty: TASK_EASY - 100\nDescription: It costs 5 mana, a reed as a component.\n\
    Requirements: Wis > 20\n\nSecond\nCommand: fog\nMana: between 1 and 2\n";
const PIECES: &[&str] = &[
    "",
    "\n",
    "\r",
    "\t",
    ":",
    "(",
    ")",
    "{",
    "}",
    "\"",
    "\\",
    "/*",
    "#",
    "-",
    "/",
    ",",
    "é",
    "İ",
    "0",
    "99999999999999999999",
    "mana",
    "Name:",
    "\nCost:\n",
    "components",
];

/// The text with runs of it replaced by awkward pieces.
fn mutated(text: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec((any::<Index>(), 0..12_usize, select(PIECES)), 1..12).prop_map(|edits| {
        let mut text = text.to_owned();
        for (place, length, piece) in edits {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        text
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::with_cases(500) })]

    #[test]
    fn a_mutated_form_never_panics_and_keeps_its_whole_text(text in mutated(FORM)) {
        if let Document::Forms(forms) = form::read(&SourceFile::from_text("mist", &text), true) {
            let kept: String = forms.iter().filter_map(|form| form.spell.text.as_deref()).collect();
            prop_assert_eq!(kept, text.replace("\r\n", "\n").replace('\r', "\n"));
        }
    }
}
