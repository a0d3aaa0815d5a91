#![no_main]

const NAMES: &[&str] = &["spells.md", "spells.html", "spells.txt"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| spellwright_fuzz::read_spells(NAMES, input));
