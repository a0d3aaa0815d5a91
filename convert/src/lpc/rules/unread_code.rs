use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::{FORM, OBJECT};
use crate::lpc::code::Object;

pub(super) static RULE: Rule = Rule::new(
    "unread-code",
    Severity::Warning,
    "A spell object builds on a file that the input lacks, hides its verb, or is past a limit.",
)
.explain(
    "With a parent or an included `.c` file missing, only what the other files set is read, and no library's default is \
     assumed. Past a limit, such as a cycle of parents, none of the spell's figures is read. A spell \
     whose verb is no constant is left out of the pack.",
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
    let is_spell = object.has_unread_verb || !object.spells.is_empty();
    let verb = object.has_unread_verb.then(|| {
        RULE.at(span.clone(), "this object defines a spell whose verb could not be read")
            .help("add any header that is missing, or describe the spell in a form")
    });
    let missing = object.missing.iter().filter(|_| is_spell).map(|path| {
        RULE.at(span.clone(), format!("this object builds on `{path}`, which is not in the input"))
            .help("check the whole mudlib, or correct the path")
    });
    let limit = object.limit.map(|limit| {
        RULE.at(span.clone(), format!("this object was not read to its end: {limit}"))
            .help("give its figures in a form")
    });
    missing.chain(verb).chain(limit).collect()
}
