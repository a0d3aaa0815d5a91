#![no_main]

const NAMES: &[&str] = &["spells.json", "spells.yaml", "a.jsonl", "a.yml"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| spellwright_fuzz::read_spells(NAMES, input));
