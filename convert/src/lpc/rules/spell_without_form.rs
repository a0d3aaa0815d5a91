use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::{FORM, OBJECT};
use crate::lpc::code::Definition;

pub(super) static RULE: Rule = Rule::new(
    "spell-without-form",
    Severity::Warning,
    "An LPC object defines a live spell that no form describes.",
)
.explain(
    "The mudlib asks for one form for each spell, named after its verb, in the domain's \
     `open/SPELLS`. The spell is converted from its object, and `export --to lpc` writes the form.",
)
.bad(&[OBJECT])
.good(&[OBJECT, FORM]);

pub(crate) fn fault(definition: &Definition, domain: &str) -> Diagnostic {
    let verb = &definition.verb;
    RULE.at(definition.span.clone(), format!("the spell `{verb}` has no form"))
        .help(format!("describe it in /d/{domain}/open/SPELLS/{verb}; `spellwright export --to lpc` writes a draft"))
}
