use spellwright_schema::{Diagnostic, Rule, Severity, Span};

use super::example::{FORM, FORM_PATH};

pub(super) static RULE: Rule = Rule::new(
    "unfinished-form",
    Severity::Warning,
    "A field of a form still holds the blank form's instructions, or a `<fill in: …>`.",
)
.explain(
    "No fact is taken from such a field. The rest of the form is read, and its whole text is kept.",
)
.bad(&[(
    FORM_PATH,
    "Name:   Mist\nObject: <path of the object>\nCost:   20 mana\nSkills: Water, Illusion\n",
)])
.good(&[FORM]);

pub(crate) fn fault(span: Span, label: &str) -> Diagnostic {
    RULE.at(span, format!("`{label}` has not been filled in"))
        .help("replace the instructions with this spell's facts, or with \"None\"")
}
