//! `[[spell]]`.

use foldhash::HashSet;
use spellwright_schema::{Diagnostic, Id, Number, Reagent, Skill, Spell};

use super::fields::{Fields, unless_default};
use crate::moongate::limits::{CIRCLES, MOST_DELAY_SCALE, NOT_NEGATIVE, POSITIVE, SPELL_IDS};
use crate::moongate::rules::value;
use crate::presets::UO;

pub(super) fn spell(from: &mut Fields<'_, '_>) -> Spell {
    let mut spell = Spell::default();
    from.require(&["id", "key"]);
    spell.system = UO.into();
    spell.required_skill = from.get("required_skill");
    spell.cast_skill = from.skill("cast_skill");
    spell.scale_skill = from.skill("scale_skill");
    // The releases that have Necromancy number it outside Magery's ids and circles.
    let is_magery = spell.cast_skill.is_none_or(|skill| skill == Skill::Magery);
    spell.id = from.whole("id", if is_magery { SPELL_IDS } else { POSITIVE });
    spell.circle =
        unless_default(from.whole("circle", if is_magery { CIRCLES } else { NOT_NEGATIVE }));
    spell.key = Id::new(from.identifier("key").unwrap_or_default());
    spell.name = from.get("name").unwrap_or_default();
    spell.mantra = unless_default(from.get("mantra"));
    // Moongate needs the key, so an export writes 0 for none.
    spell.action = from.get("action").filter(|&action| action != 0);
    let reagent = |from: &mut Fields<'_, '_>| {
        let (template, amount) = (from.magic_item("template"), from.whole("amount", POSITIVE));
        Some(Reagent::new(template?, amount.unwrap_or(1)))
    };
    spell.reagents = from.entries("reagents", reagent);
    spell.target = from.word("target", &["none", "mobile", "item", "location"]);
    spell.harmful = from.get("harmful").unwrap_or_default();
    spell.resistable = from.get("resistable").unwrap_or_default();
    spell.reflectable = from.get("reflectable").unwrap_or_default();
    let in_reach = |scale: &Number| Number::ZERO < *scale && *scale <= MOST_DELAY_SCALE.into();
    spell.cast_delay_scale = from
        .checked("cast_delay_scale", in_reach, "more than 0 and at most 10")
        .filter(|scale| *scale != Number::ONE);
    spell.mana = from.whole("mana", NOT_NEGATIVE);
    spell.cast_delay = from.get("cast_delay");
    spell.sound = unless_default(from.get("sound"));
    spell.effect_graphic = unless_default(from.get("effect"));
    spell.effect_duration = unless_default(from.get("effect_duration"));
    spell.projectile = unless_default(from.get("projectile"));
    spell.projectile_speed = unless_default(from.get("projectile_speed"));
    spell.prompt = unless_default(from.get("prompt"));
    spell.scroll = from.magic_item("scroll");
    spell.enabled = from.get("enabled").filter(|enabled: &bool| !enabled);
    spell.legacy = from.rest();
    spell
}

pub(super) fn repeated_numbers(spells: &[Spell]) -> impl Iterator<Item = Diagnostic> {
    let mut seen = HashSet::default();
    spells.iter().filter_map(move |spell| {
        let id = spell.id.filter(|id| !seen.insert(*id))?;
        let fault = value::RULE.on(spell, "id", format!("`id`: an earlier spell is number {id}"));
        Some(fault.help("give each spell its own number"))
    })
}
