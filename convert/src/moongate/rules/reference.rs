use spellwright_schema::{Rule, Severity};

use super::MOBILES;

const WISP: (&str, &str) = (MOBILES, "[[mobile]]\nid = \"wisp\"\nloot = [\"embers\"]\n");

pub(crate) static RULE: Rule = Rule::new(
    "moongate-reference",
    Severity::Error,
    "A Moongate record names something that the root does not have, or a list names itself.",
)
.explain(
    "Ids match exactly, so `black_pearl` is not `0x0f7a_black_pearl`. Moongate will not start, so `check` reports an error. The other commands warn and go on: \
     the reference moves to the record's `legacy` table, an entry of a weighted list becomes a \
     blank, and a classic reagent or scroll comes from the preset.",
)
.bad(&[WISP])
.good(&[WISP, ("templates/loots/embers.toml", "[[loot]]\nid = \"embers\"\nentries = [{}]\n")]);
