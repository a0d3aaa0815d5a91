use spellwright_schema::{Rule, Severity};

use super::MOBILES;

pub(crate) static RULE: Rule =
    Rule::new("moongate-value", Severity::Error, "A value that Moongate's loader refuses.")
        .explain(
            "Moongate stops at start-up at the first value of the wrong type or out of range, and \
             at a record with no id. Its skills run from 0 to 120, its resistances from 0 to 100, \
             and no dice but karma's may roll below 0. It also refuses an empty NPC list, a spawn \
             with no area, and a vendor that two shops name.",
        )
        .bad(&[(MOBILES, "[[mobile]]\nid = \"wisp\"\nskills = { tactics = \"1d41+99\" }\n")])
        .good(&[(MOBILES, "[[mobile]]\nid = \"wisp\"\nskills = { tactics = \"1d21+99\" }\n")]);
