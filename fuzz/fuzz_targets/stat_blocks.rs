#![no_main]

use spellwright_convert::Format;

const NAMES: &[&str] = &["spells.md", "spells.html", "spells.txt"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| spellwright_fuzz::convert(
    Format::Tabletop,
    NAMES,
    input
));
