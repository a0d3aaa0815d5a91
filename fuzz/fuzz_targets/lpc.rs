#![no_main]

use spellwright_convert::Format;

const NAMES: &[&str] = &["Vale/SPELLS/form", "Vale/spells/object.c"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| spellwright_fuzz::convert(Format::Lpc, NAMES, input));
