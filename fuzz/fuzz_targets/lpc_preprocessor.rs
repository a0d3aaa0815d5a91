//! Directives and macros, in two headers that may include each other and a spell that uses them.

#![no_main]

use spellwright_fuzz::{read_mudlib, words};

const VOCABULARY: &[&str] = &[
    "\n#define A",
    "\n#define B",
    "\n#define F(x)",
    "\n#define G(x, y)",
    "\n#undef A",
    "\n#if",
    "\n#ifdef A",
    "\n#ifndef B",
    "\n#elif",
    "\n#else",
    "\n#endif",
    "\n#include",
    "\n#",
    "\"a.h\"",
    "<b.h>",
    "\"../lib/a.h\"",
    "\"spell.c\"",
    "A",
    "B",
    "F",
    "G",
    "F(",
    "G(",
    "x",
    "y",
    "(",
    ")",
    ",",
    "#",
    "##",
    "defined",
    "+",
    "/",
    "!",
    "&&",
    "0",
    "7",
    "\"",
    "\\",
    "\n",
    "/*",
    "*/",
    "//",
    "inherit",
    ";",
    "é",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(4, |byte| *byte == u8::MAX);
    let [a, b, top] = [(); 3].map(|()| words(VOCABULARY, parts.next().unwrap_or_default()));
    let raw = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let spell = format!(
        "#include \"a.h\"\n{top}\n{raw}\nvoid config_spell() {{ set_spell_name(\"v\"); set_spell_mana(F(A)); }}"
    );
    read_mudlib(&[("d/Vale/lib/a.h", a), ("sys/b.h", b), ("d/Vale/lib/spell.c", spell)]);
});
