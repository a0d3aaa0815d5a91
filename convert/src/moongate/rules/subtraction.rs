use spellwright_schema::{Rule, Severity};

use super::MOBILES;

pub(crate) static RULE: Rule = Rule::new(
    "moongate-subtraction",
    Severity::Warning,
    "Dice are written as a range, which Moongate reads as a subtraction.",
)
.explain(
    "Where Moongate expects dice, `\"96-120\"` is the constant -24. An even roll from 96 to 120 \
     is `\"1d25+95\"`.",
)
.bad(&[(MOBILES, "[[mobile]]\nid = \"wisp\"\nkarma = \"96-120\"\n")])
.good(&[(MOBILES, "[[mobile]]\nid = \"wisp\"\nkarma = \"1d25+95\"\n")]);
