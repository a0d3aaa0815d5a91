#![no_main]

use spellwright_convert::Format;

const NAMES: &[&str] = &["data/records.toml", "data/systems/own.toml"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| spellwright_fuzz::convert(Format::Native, NAMES, input));
