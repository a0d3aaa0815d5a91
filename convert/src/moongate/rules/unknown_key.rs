use spellwright_schema::{Rule, Severity};

use super::MOBILES;

pub(crate) static RULE: Rule =
    Rule::new("moongate-unknown-key", Severity::Warning, "A key that Moongate does not read.")
        .explain(
            "Moongate ignores an unknown key without a word, so a misspelt one leaves its field \
             at the default. Spellwright keeps the value in the record's `legacy` table.",
        )
        .bad(&[(MOBILES, "[[mobile]]\nid = \"wisp\"\nstrenght = 20\n")])
        .good(&[(MOBILES, "[[mobile]]\nid = \"wisp\"\nstrength = 20\n")]);
