#![no_main]

use spellwright_convert::Format;

const NAMES: &[&str] = &["a.md", "a.csv", "a.html", "a.xml"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| spellwright_fuzz::convert(
    Format::Tabletop,
    NAMES,
    input
));
