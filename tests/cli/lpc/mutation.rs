//! Damaged code never makes the reader panic or hang, and never yields an unsound pack.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use spellwright_convert::{ExportTarget, Format, ReadOptions, export, read};

use crate::support::{files_in, repository};

const PIECES: &[&str] = &[
    "",
    "\n",
    "(",
    ")",
    "{",
    "}",
    "({",
    "([",
    "\"",
    "'",
    "\\",
    "/*",
    ";",
    ",",
    "::",
    "&",
    "->",
    "é",
    "-",
    "/ 0",
    "9223372036854775807",
    "\n#if ",
    "\n#else\n",
    "\n#define TP ",
    "\n#define F(x) x ## ",
    "\n#include \"../wold.h\"\n",
    "inherit \"/d/Wold/spells/cinder\";",
    "while (1) ",
    "return ",
    "case 1:",
    "set_spell_mana(",
    "add_spell(",
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::with_cases(40) })]

    #[test]
    fn a_damaged_mudlib_is_still_read(
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), 0..8_usize, select(PIECES)), 1..60),
    ) {
        let files = files_in(Path::new(&repository("tests/mudlibs/idioms")));
        let mut files: Vec<_> =
            files.into_iter().map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect();
        for (file, place, length, piece) in edits {
            let text = &mut file.get_mut(&mut files).1;
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        let (root, mut options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
        (options.from, options.all_spells) = (Some(Format::Lpc), true);
        for (name, text) in files {
            options.files.set_unsaved(&root.path().join(name), text);
        }
        let reading = read(&[root.path().into()], &options).unwrap();
        prop_assert_eq!(reading.diagnostics.iter().find(|it| it.is_error()).map(ToString::to_string), None);
        let live = reading.pack.spells.iter().filter(|spell| spell.is_live()).count();
        let forms = export(&reading.pack, ExportTarget::Lpc).unwrap();
        prop_assert_eq!(forms.files.len() + forms.losses.len(), live);
    }
}
