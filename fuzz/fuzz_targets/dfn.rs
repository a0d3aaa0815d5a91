#![no_main]

use spellwright_convert::Format;

const NAMES: &[&str] = &[
    "dfndata/npc/a.dfn",
    "dfndata/items/a.dfn",
    "dfndata/spells/a.dfn",
    "dfndata/creatures/a.dfn",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| spellwright_fuzz::convert(Format::Uox3, NAMES, input));
