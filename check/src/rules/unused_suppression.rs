use spellwright_schema::{Diagnostic, Rule, Severity, Span};

pub(super) static RULE: Rule = Rule::new(
    "unused-suppression",
    Severity::Note,
    "A suppression comment has nothing to suppress.",
)
.explain(
    "The fault was mended, or the comment is not where the finding is. Left there, it would hide a \
     new fault. Remove it or move it.",
)
.bad(&[("dfndata/npc/rats.dfn", "[rat]\n{\nFAME=150 // spellwright: allow(unknown-tag)\n}\n")])
.good(&[("dfndata/npc/rats.dfn", "[rat]\n{\nFAME=150\n}\n")]);

pub(crate) fn report(comment: Span, rule: &str) -> Diagnostic {
    RULE.at(comment, format!("there is no {rule} finding here to allow"))
        .help("remove it, or move it to the line of the finding")
}
