//! Function bodies, in a library's spell, its parent and a hand-written book.

#![no_main]

use spellwright_fuzz::{read_mudlib, words};

const VOCABULARY: &[&str] = &[
    "if (",
    "else",
    "while (",
    "do",
    "for (",
    "foreach (x :",
    "switch (",
    "case",
    "default:",
    "break;",
    "continue;",
    "return",
    "int",
    "(",
    ")",
    "{",
    "}",
    "({",
    "})",
    "([",
    "])",
    "[",
    "]",
    ";",
    ");",
    ",",
    ":",
    "?",
    "=",
    "+=",
    "++",
    "+",
    "-",
    "*",
    "/",
    "<<",
    "==",
    "<",
    "&&",
    "||",
    "!",
    "..",
    "x",
    "g",
    "who",
    "all",
    "0",
    "1",
    "3",
    "9223372036854775807",
    "1.5",
    "\"a\"",
    "\"/d/Vale/book\"",
    "f(",
    "::f(",
    "&f(",
    "f",
    "->",
    "this_player()",
    "random(",
    "sizeof(",
    "max(",
    "ftoi(",
    "call_other(",
    "who->query_stat(SS_INT)",
    "who->add_mana(-",
    "set_spell_mana(",
    "set_spell_time_factor(",
    "set_spell_mana_factor(",
    "set_spell_ingredients(",
    "add_spell(",
    "set_spell_element(",
    "SS_ELEMENT_AIR",
    "::create_spell();",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(3, |byte| *byte == u8::MAX);
    let [main, helper, above] =
        [(); 3].map(|()| words(VOCABULARY, parts.next().unwrap_or_default()));
    let base = format!(
        "inherit \"/d/Genesis/specials/std/spells/centralized_spell\"; int g; f(x) {{ {above} }}"
    );
    let spell = format!(
        "inherit \"/d/Vale/base\"; f(x) {{ {helper} }}\n\
         config_spell(who, all) {{ set_spell_name(\"v\"); {main} }}"
    );
    let book = format!(
        "inherit \"/std/spells\"; int g = 2; create() {{ add_spell(\"w\", \"w\", \"W\"); {above} }}\n\
         f(x) {{ {helper} }} w(all) {{ object who = this_player(); {main} }}"
    );
    read_mudlib(&[("d/Vale/base.c", base), ("d/Vale/spell.c", spell), ("d/Vale/book.c", book)]);
});
