#![no_main]

use spellwright_convert::Format;

const NAMES: &[&str] = &["spells.json", "spells.yaml", "a.jsonl", "a.yml"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| spellwright_fuzz::convert(
    Format::Tabletop,
    NAMES,
    input
));
