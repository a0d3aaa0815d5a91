#![no_main]

use spellwright_convert::Format;

const NAMES: &[&str] = &[
    "templates/mobiles/a.toml",
    "templates/items/a.toml",
    "templates/loots/a.toml",
    "data/spells.toml",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| spellwright_fuzz::convert(
    Format::Moongate,
    NAMES,
    input
));
