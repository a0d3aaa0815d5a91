use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::{FORM, OBJECT};
use crate::lpc::object::Definition;

pub(super) static RULE: Rule = Rule::new(
    "spell-without-form",
    Severity::Warning,
    "An LPC object defines a spell that no form describes.",
)
.explain(
    "The mudlib asks for one form for each spell, named after its verb, in the domain's \
     `open/SPELLS`. The spell is converted with what its object states as plain values.",
)
.bad(&[OBJECT])
.good(&[OBJECT, FORM]);

pub(crate) fn fault(definition: &Definition, verb: &str, domain: &str) -> Diagnostic {
    RULE.at(definition.span.clone(), format!("the spell `{verb}` has no form"))
        .help(format!("describe it in /d/{domain}/open/SPELLS/{verb}"))
}
