use spellwright_schema::{Diagnostic, Rule, Severity, Span};

pub(super) static RULE: Rule = Rule::new(
    "xml-entity",
    Severity::Warning,
    "An XML file uses an entity other than the five built in.",
)
.explain(
    "Entities are never expanded or fetched, so that a file cannot read other files or swell. The \
     reference is kept as it is written.",
)
.bad(&[("spells.xml", "<compendium><spell><name>Salt &and; Ash</name></spell></compendium>\n")])
.good(&[("spells.xml", "<compendium><spell><name>Salt &amp; Ash</name></spell></compendium>\n")]);

pub(in crate::tabletop) fn unresolved(span: Span, name: &str) -> Diagnostic {
    RULE.at(span, format!("the entity `&{name:.60};` is not expanded"))
        .help("write its text, or a number such as `&#160;`")
}
