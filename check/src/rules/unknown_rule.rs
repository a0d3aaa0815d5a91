use spellwright_schema::{Diagnostic, Rule, Severity, Span};

use super::UnknownRule;

pub(super) static RULE: Rule = Rule::new(
    "unknown-rule",
    Severity::Warning,
    "A suppression comment is misspelt, or names no rule.",
)
.explain(
    "The comment suppresses nothing. Write `spellwright: allow(RULE)`, `allow-block(RULE)` or \
     `allow-file(RULE)`, with commas between several rules. `spellwright explain` lists the names.",
)
.bad(&[("dfndata/npc/rats.dfn", "[rat]\n{\nMOOD=sly // spellwright: allow(unknown-tga)\n}\n")])
.good(&[("dfndata/npc/rats.dfn", "[rat]\n{\nMOOD=sly // spellwright: allow(unknown-tag)\n}\n")]);

pub(crate) fn misnamed(comment: Span, unknown: &UnknownRule) -> Diagnostic {
    RULE.at(comment, unknown.message()).help(unknown.help())
}

pub(crate) fn malformed(comment: Span) -> Diagnostic {
    RULE.at(comment, "this comment is not a suppression that `check` knows")
        .help("write `spellwright: allow(RULE)`, `allow-block(RULE)` or `allow-file(RULE)`")
}
