//! What can be wrong with a form, or between a form and its object.

pub(super) mod copied_form;
pub(super) mod form_contradicts_object;
pub(super) mod form_not_compared;
pub(super) mod missing_object;
pub(super) mod spell_without_form;
pub(super) mod unfinished_form;
pub(super) mod unread_code;
pub(super) mod unread_figure;

use spellwright_schema::{Rule, SpellFact};

pub(crate) static RULES: &[&Rule] = &[
    &spell_without_form::RULE,
    &missing_object::RULE,
    &form_contradicts_object::RULE,
    &form_not_compared::RULE,
    &copied_form::RULE,
    &unfinished_form::RULE,
    &unread_figure::RULE,
    &unread_code::RULE,
];

fn fact_name(fact: SpellFact) -> &'static str {
    match fact {
        SpellFact::Mana => "mana",
        SpellFact::CastDelay => "casting time",
        SpellFact::Components => "components",
        SpellFact::Skills => "element or form",
    }
}

/// Files that the rules' examples share.
mod example {
    pub(super) const FORM_PATH: &str = "d/Moor/open/SPELLS/mist";
    pub(super) const FORM: (&str, &str) = (
        FORM_PATH,
        "Name:   Mist\nObject: /d/Moor/spells/mist.c\nCost:   20 mana\nSkills: Water, Illusion\n",
    );
    pub(super) const OBJECT: (&str, &str) = (
        "d/Moor/spells/mist.c",
        r#"void config_spell(object caster, object *targets, string argument)
{
    set_spell_name("mist");
    set_spell_mana(20);
}
"#,
    );
}
