use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::{FORM, OBJECT};
use crate::lpc::code::Object;

pub(super) static RULE: Rule = Rule::new(
    "unread-code",
    Severity::Warning,
    "A spell object inherits a file that the input lacks, or is past one of the reader's limits.",
)
.explain(
    "With a parent missing, only what the other files set is read, and no library's default is \
     assumed. Past a limit, such as a cycle of parents, none of the spell's figures is read.",
)
.bad(&[
    FORM,
    (
        OBJECT.0,
        r#"inherit "/d/Moor/lib/fog_base";

void config_spell()
{
    set_spell_name("mist");
    set_spell_mana(20);
}
"#,
    ),
])
.good(&[OBJECT, FORM]);

pub(crate) fn faults(object: &Object) -> Vec<Diagnostic> {
    let Some(top) = &object.top else { return Vec::new() };
    let span = object.spells.first().map_or(top, |spell| &spell.span);
    let missing = object.missing.iter().filter(|_| !object.spells.is_empty()).map(|path| {
        RULE.at(span.clone(), format!("this object inherits `{path}`, which is not in the input"))
            .help("check the whole mudlib, or correct the path")
    });
    let limit = object.limit.map(|limit| {
        RULE.at(span.clone(), format!("this object was not read to its end: {limit}"))
            .help("give its figures in a form")
    });
    missing.chain(limit).collect()
}
