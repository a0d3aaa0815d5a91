//! Spells in Moongate's terms.

use std::mem::take;

use foldhash::HashSet;
use spellwright_schema::{Graphic, InputError, Number, Record, Rules, Spell, UoRules, Value};

use super::{Context, Draft, Root};
use crate::moongate::{CIRCLES, MOST_DELAY_SCALE, POSITIVE, SPELL_IDS, is_identifier};
use crate::presets::classic_spell;

pub(super) fn add(context: &Context<'_>, root: &mut Root) -> Result<(), InputError> {
    let pack = context.index.pack();
    let mut spells: Vec<&Spell> = pack.spells.iter().collect();
    spells.sort_by_key(|spell| spell.id);
    let (mut ids, mut keys) = (HashSet::default(), HashSet::default());
    for spell in spells {
        let rules = context.index.get(&spell.system).map(|system| &system.rules);
        let fitting = match (rules, spell.id) {
            (Some(Rules::Uo(rules)), Some(id)) if SPELL_IDS.contains(&id.into()) => Ok(rules),
            _ => Err("Moongate's loader takes the UO spells 1 to 64"),
        };
        let fitting = fitting.and_then(|rules| match &spell.scroll {
            None => Err("it has no scroll"),
            _ if !is_identifier(&spell.key) => Err("its key is no Lua name"),
            _ if !(ids.insert(spell.id) && keys.insert(&spell.key)) => {
                Err("another spell has its id or key")
            }
            _ => Ok(rules),
        });
        let mut to = Draft::default();
        match fitting {
            Ok(rules) => draft(&mut to, spell, rules, context)?,
            Err(why) => to.lose("(all)", format!("left out: {why}")),
        }
        root.add(spell, to);
    }
    for system in &pack.systems {
        if matches!(&system.rules, Rules::Uo(rules) if **rules != *UoRules::classic()) {
            root.export.lose(
                system,
                "(all)",
                "left out: Moongate has the classic numbers built in",
            );
        }
    }
    Ok(())
}

fn hex(number: Option<u16>) -> Value {
    number.filter(|number| *number != 0).map_or(Value::of(&0), Value::Hex)
}

fn draft(
    to: &mut Draft,
    whole: &Spell,
    rules: &UoRules,
    context: &Context<'_>,
) -> Result<(), InputError> {
    let mut spell = whole.clone();
    let id = spell.id.take().unwrap_or_default();
    let circle = spell.circle.take().map_or(id.div_ceil(8), u16::from);
    to.put("id", Some(id));
    to.put("key", Some(&spell.key));
    to.put("name", Some(whole.title()));
    to.whole("circle", Some(circle), CIRCLES);
    to.put("mantra", Some(spell.mantra.take().unwrap_or_default()));
    to.put("action", Some(spell.action.take().unwrap_or_default()));
    let reagents = take(&mut spell.reagents).into_iter().filter(|reagent| reagent.amount > 0);
    let reagents = reagents.map(|reagent| {
        let mut inner = Draft::default();
        inner.set("template", context.item_id(&reagent.template));
        inner.whole("amount", Some(i32::try_from(reagent.amount).unwrap_or(i32::MAX)), POSITIVE);
        to.absorb("reagents", inner)
    });
    let reagents = Value::List(reagents.collect());
    to.set("reagents", reagents);
    to.put("target", Some(spell.target.take().unwrap_or_default()));
    to.put("harmful", Some(take(&mut spell.harmful)));
    to.put("resistable", Some(take(&mut spell.resistable)));
    to.put("reflectable", Some(take(&mut spell.reflectable)));
    numbers(to, &mut spell, whole, rules);
    to.set("sound", hex(spell.sound.take().map(|sound| sound.0)));
    let graphic = |graphic: Option<Graphic>| hex(graphic.map(|graphic| graphic.0));
    to.set("effect", graphic(spell.effect_graphic.take()));
    to.put("effect_duration", Some(spell.effect_duration.take().unwrap_or_default()));
    to.set("projectile", graphic(spell.projectile.take()));
    to.put("projectile_speed", Some(spell.projectile_speed.take().unwrap_or_default()));
    let prompt =
        spell.prompt.take().filter(|_| whole.target.is_some_and(|it| it != Default::default()));
    to.put("prompt", Some(prompt.unwrap_or_default()));
    to.put("scroll", spell.scroll.take().map(|scroll| context.item_id(&scroll)));
    to.put("enabled", Some(spell.enabled.take() != Some(false)));

    // Moongate's own script for the key does what the classic spell does.
    let classic = classic_spell(whole)?.filter(|classic| classic.key == whole.key);
    let is_scripted =
        context.index.pack().script(&format!("scripts/spells/{}.lua", whole.key)).is_some();
    if is_scripted
        || classic.is_none_or(|it| (&it.effects, &it.requires) != (&whole.effects, &whole.requires))
    {
        to.lose(
            "effect",
            format!("Moongate runs its own scripts/spells/{}.lua instead", whole.key),
        );
    }
    if let Some(classic) = classic {
        spell.description.take_if(|text| Some(&*text) == classic.description.as_ref());
        spell.tactic.take_if(|tactic| Some(&*tactic) == classic.tactic.as_ref());
    }
    (spell.name, spell.school, spell.effects, spell.requires) = Default::default();
    to.lose_rest(&spell.to_value(), &whole.legacy);
    Ok(())
}

/// Moongate takes mana, delay and windows from the classic circle.
fn numbers(to: &mut Draft, spell: &mut Spell, whole: &Spell, rules: &UoRules) {
    let is_usable = |scale: &Number| Number::ZERO < *scale && *scale <= MOST_DELAY_SCALE.into();
    let mut bare = Spell::default();
    (bare.circle, bare.cast_delay_scale) =
        (whole.circle, spell.cast_delay_scale.take().filter(is_usable));
    to.put("cast_delay_scale", bare.cast_delay_scale);

    let classic = UoRules::classic();
    let overrides = [
        ("mana", Number::from(rules.mana(whole)), classic.mana(&bare).into()),
        ("cast_delay", rules.cast_delay(whole).to_number(), classic.cast_delay(&bare).to_number()),
    ];
    for (key, own, _) in overrides.into_iter().filter(|(_, own, usual)| own != usual) {
        to.put(key, Some(own.max(Number::ZERO)));
        to.lose(key, format!("{own}: written, but a Moongate from before Necromancy ignores it"));
    }
    (spell.mana, spell.cast_delay) = (None, None);
    spell.skill_window.take_if(|window| Some(*window) == classic.skill_window(&bare));
    spell.scroll_window.take_if(|window| Some(*window) == classic.scroll_window(&bare));
    spell.recovery_delay.take_if(|delay| *delay == classic.recovery_delay);
}
