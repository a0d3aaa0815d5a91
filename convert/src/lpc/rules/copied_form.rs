use foldhash::HashMap;
use spellwright_schema::internal::slug;
use spellwright_schema::{Diagnostic, Rule, Severity, Spell};

use super::example::FORM;
use crate::lpc::form::Form;

pub(super) static RULE: Rule = Rule::new(
    "copied-form",
    Severity::Warning,
    "A form has the Name and the Object of another spell's form.",
)
.explain(
    "A new form is often begun as a copy of an old one, and its first lines forgotten. It is \
     converted as written, under the verb that its file name gives.",
)
.bad(&[FORM, ("d/Moor/open/SPELLS/fog", FORM.1)])
.good(&[
    FORM,
    (
        "d/Moor/open/SPELLS/fog",
        "Name:   Fog\nObject: /d/Moor/spells/fog.c\nCost:   20 mana\nSkills: Water, Illusion\n",
    ),
]);

pub(crate) fn faults(forms: &[Form]) -> Vec<Diagnostic> {
    let spells = || forms.iter().map(|form| &form.spell).filter(|spell| !spell.objects.is_empty());
    let is_named_by_verb =
        |spell: &&Spell| Some(slug(&spell.name)) == spell.verb.as_deref().map(slug);
    let originals: HashMap<_, _> = spells()
        .filter(is_named_by_verb)
        .map(|spell| ((&spell.name, &spell.objects), spell))
        .collect();
    let fault = |copy: &Spell| {
        let original = originals.get(&(&copy.name, &copy.objects))?;
        let message = format!("this form has the Name and Object of {}", original.origin.file);
        let help = format!("give the Name and Object of `{}`", copy.verb.as_deref()?);
        Some(RULE.at(copy.origin.span.clone(), message).help(help))
    };
    spells().filter(|spell| !is_named_by_verb(spell)).filter_map(fault).collect()
}
