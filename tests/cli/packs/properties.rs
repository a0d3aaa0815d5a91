//! Seeded properties of formulas, the loader and the writer.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use spellwright_schema::{Formula, Id, Item, Limits, Pack, SourceFile, Spell, System};

use crate::support::{files_in, repository};

/// Pieces that matter to TOML or to formulas, and so make mutations that get past the first check.
const PIECES: &[&str] = &[
    "\"",
    "'",
    "[",
    "]",
    "[[",
    "{",
    "}",
    "=",
    ",",
    "\n",
    "#",
    ".",
    "..",
    "-",
    "(",
    ")",
    "d",
    "k",
    "0",
    "6",
    "1e308",
    "9223372036854775807",
    "0.000000000000000001",
    "/",
    "*",
    "+",
    " ",
    "é",
    "floor(",
    "sqrt(",
    "if(",
    "lookup(",
    "caster.magery",
    "true",
    "nan",
    "\\",
    "\u{0}",
    "\r",
];

fn reload(files: impl IntoIterator<Item = (String, String)>) -> (Pack, Vec<String>) {
    let files: Vec<_> =
        files.into_iter().map(|(name, text)| SourceFile::from_text(name, text)).collect();
    let mut pack = Pack::default();
    let faults = pack.layer_files(&files).unwrap_or_default();
    (pack, faults.iter().map(ToString::to_string).collect())
}

fn written(pack: &Pack) -> Vec<(String, String)> {
    let files = pack.to_files().into_iter();
    files.map(|file| (file.path, String::from_utf8(file.bytes).unwrap())).collect()
}

/// The first entries of each TOML file of the sample pack.
fn samples() -> Vec<(String, String)> {
    let files = files_in(Path::new(&repository("out"))).into_iter();
    let start =
        |bytes| String::from_utf8(bytes).unwrap().lines().take(80).collect::<Vec<_>>().join("\n");
    files
        .filter(|(name, _)| name.ends_with(".toml"))
        .map(|(name, bytes)| (name, start(bytes)))
        .collect()
}

fn any_text() -> impl Strategy<Value = String> {
    let piece =
        prop_oneof![any::<char>().prop_map(String::from), select(PIECES).prop_map(String::from)];
    prop::collection::vec(piece, 1..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_a_formula_with_ordered_bounds_or_an_error(pieces in prop::collection::vec(select(&PIECES[11..]), 0..8)) {
        if let Ok(formula) = pieces.concat().parse::<Formula>() {
            prop_assert_eq!(&formula.to_string().parse::<Formula>().unwrap(), &formula);
            prop_assert!(formula.bounds(|_| Some(100.into())).is_none_or(|reach| reach.low <= reach.high));
        }
    }

    #[test]
    fn what_is_sound_in_a_mutated_file_is_written_and_loads_cleanly(
        (name, mut text) in select(samples()),
        edits in prop::collection::vec((any::<Index>(), 0..4usize, select(PIECES)), 1..4),
    ) {
        for (at, cut, piece) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + cut), piece);
        }
        let (pack, _) = reload([(name, text)]);
        pack.check(&Limits::default());
        let (again, faults) = reload(written(&pack));
        prop_assert_eq!(faults, Vec::<String>::new());
        prop_assert_eq!(again.fingerprint(), pack.fingerprint());
    }

    #[test]
    fn any_text_survives_writing_and_loading(texts in prop::array::uniform6(any_text())) {
        let [system_name, key, name, label, value, item_id] = texts;
        let (mut system, mut spell, mut item) = (System::default(), Spell::default(), Item::default());
        system.name = Id::new(system_name);
        (spell.system, spell.key, spell.name) = (system.name.clone(), Id::new(key), name);
        spell.description = Some(format!("{value}\n{label}"));
        spell.legacy.push(&label, &value);
        spell.fields.insert(label, value);
        item.id = Id::new(item_id);
        spell.scroll = Some(item.id.clone());
        let mut pack = Pack::default();
        (pack.systems, pack.spells, pack.items) = (vec![system], vec![spell], vec![item]);

        let (again, faults) = reload(written(&pack));
        prop_assert_eq!(faults, Vec::<String>::new());
        prop_assert_eq!((again.systems, again.spells, again.items), (pack.systems, pack.spells, pack.items));
    }
}
