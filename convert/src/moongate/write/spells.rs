//! Spells in Moongate's terms.

use std::mem::take;

use foldhash::HashSet;
use spellwright_schema::{
    Graphic, InputError, Number, Record, Rules, Skill, Spell, UoRules, Value,
};

use super::target::Target;
use super::{Context, Draft, Root};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{CIRCLES, MOST_DELAY_SCALE, POSITIVE, SPELL_IDS, is_identifier};
use crate::presets::{classic_spell, uox3_spells};
use crate::uox3::was_read_from_uox3;

/// Returns the spells that are written.
pub(super) fn add<'a>(
    context: &Context<'a>,
    root: &mut Root,
) -> Result<Vec<&'a Spell>, InputError> {
    let mut spells: Vec<&Spell> = context.pack.spells.iter().collect();
    spells.sort_by_key(|spell| spell.id);
    let (mut ids, mut keys, mut written) = (HashSet::default(), HashSet::default(), Vec::new());
    for spell in spells {
        let key = key_in_root(spell, context);
        let fitting = match context.index.get(&spell.system).map(|system| &system.rules) {
            Some(Rules::Uo(rules)) => number_of(spell, context).map(|id| (id, rules)),
            _ => Err("it is no UO spell"),
        };
        let fitting = fitting.and_then(|(id, rules)| {
            match spell.scroll.as_ref().and_then(|it| context.item(it)) {
                None => Err("it has no scroll"),
                _ if !is_identifier(key) => Err("its key is no Lua name"),
                _ if !(ids.insert(id) && keys.insert(key)) => {
                    Err("another spell has its id or key")
                }
                _ => Ok((id, rules)),
            }
        });
        let (key, to) = match fitting {
            Ok((id, rules)) => (id.to_string(), draft(id, spell, rules, context)?),
            Err(why) => (String::new(), Draft::left_out(why)),
        };
        if let Some(record) = root.add(RootKind::Spell, &key, RootKind::Spell.path(""), spell, to) {
            // A preset's spells are in a pack only if they were asked for.
            record.is_optional = false;
            written.push(spell);
        }
    }
    for system in &context.pack.systems {
        if matches!(&system.rules, Rules::Uo(rules) if **rules != *UoRules::classic()) {
            root.leave_out(system, "Moongate has the classic numbers built in");
        }
    }
    Ok(written)
}

/// A spell's `key` in the root, which names its script. UOX3 runs a Magery spell by its number,
/// whatever the shard calls it, so it has the classic key unless the root has a script of its own.
pub(super) fn key_in_root<'a>(spell: &'a Spell, context: &Context<'_>) -> &'a str {
    let own = spell.key.as_str();
    let Some(classic) = classic_key(spell).filter(|classic| *classic != own) else { return own };
    let has_own_script = context.target.and_then(|it| it.has_script("spells", own)) == Some(true)
        && context.pack.spells.iter().all(|other| classic_key(other) != Some(own));
    if has_own_script { own } else { classic }
}

/// The key of the Magery spell that has a UOX3 spell's number.
fn classic_key(spell: &Spell) -> Option<&'static str> {
    let is_magery = spell.id.is_some_and(|id| SPELL_IDS.contains(&id.into()));
    let classic = classic_spell(spell).ok()?.filter(|_| is_magery && was_read_from_uox3(spell));
    classic.map(|classic| classic.key.as_str())
}

fn is_necromancy(spell: &Spell) -> bool {
    spell.cast_skill == Some(Skill::Necromancy)
}

/// A spell's `id` in the root, or why it cannot have one.
fn number_of(spell: &Spell, context: &Context<'_>) -> Result<u16, &'static str> {
    if !is_necromancy(spell) {
        let id = spell.id.filter(|&id| SPELL_IDS.contains(&id.into()));
        return id.ok_or("Moongate's loader takes the Magery spells 1 to 64");
    }
    let target = context.target.filter(|target| target.has_necromancy());
    let target = target.ok_or("Necromancy is written only `--onto` a root that has it")?;
    if let Some(&id) = target.necromancy.get(spell.key.as_str()) {
        return Ok(id);
    }
    if target.has_script("spells", &spell.key) != Some(true) {
        return Err("the root has no script for it");
    }
    // The root may count from another number than the pack does.
    let shift = context.pack.spells.iter().find_map(|known| {
        Some(i32::from(*target.necromancy.get(known.key.as_str())?) - i32::from(known.id?))
    });
    let id = spell.id.and_then(|id| u16::try_from(i32::from(id) + shift.unwrap_or(0)).ok());
    id.filter(|id| target.necromancy.values().all(|taken| taken != id))
        .ok_or("it has no free number")
}

fn hex(number: Option<u16>) -> Value {
    number.filter(|number| *number != 0).map_or(Value::of(&0), Value::Hex)
}

fn draft(
    id: u16,
    whole: &Spell,
    rules: &UoRules,
    context: &Context<'_>,
) -> Result<Draft, InputError> {
    let (mut draft, mut spell) = (Draft::default(), whole.clone());
    let to = &mut draft;
    let of_number = Some(id.div_ceil(8)).filter(|_| !is_necromancy(whole));
    let circle = spell.circle.take().map(u16::from).or(of_number);
    to.put("id", Some(id));
    let key = key_in_root(whole, context);
    to.put("key", Some(key));
    to.put("name", Some(whole.title()));
    to.whole("circle", circle, CIRCLES);
    to.put("mantra", Some(spell.mantra.take().unwrap_or_default()));
    to.put("action", Some(spell.action.take().unwrap_or_default()));
    let reagents = take(&mut spell.reagents).into_iter().filter(|reagent| reagent.amount > 0);
    let reagents = reagents.filter_map(|reagent| {
        let mut inner = Draft::default();
        inner.set("template", context.item(&reagent.template)?);
        inner.whole("amount", Some(reagent.amount), POSITIVE);
        Some(to.absorb("reagents", inner))
    });
    let reagents = Value::List(reagents.collect());
    to.set("reagents", reagents);
    to.put("target", Some(spell.target.take().unwrap_or_default()));
    to.put("harmful", Some(take(&mut spell.harmful)));
    to.put("resistable", Some(take(&mut spell.resistable)));
    to.put("reflectable", Some(take(&mut spell.reflectable)));
    numbers(to, &mut spell, whole, rules, context.target.is_some_and(Target::has_necromancy));
    to.set("sound", hex(spell.sound.take().map(|sound| sound.0)));
    let graphic = |graphic: Option<Graphic>| hex(graphic.map(|graphic| graphic.0));
    to.set("effect", graphic(spell.effect_graphic.take()));
    to.put("effect_duration", Some(spell.effect_duration.take().unwrap_or_default()));
    to.set("projectile", graphic(spell.projectile.take()));
    to.put("projectile_speed", Some(spell.projectile_speed.take().unwrap_or_default()));
    let prompt =
        spell.prompt.take().filter(|_| whole.target.is_some_and(|it| it != Default::default()));
    to.put("prompt", Some(prompt.unwrap_or_default()));
    to.link("scroll", spell.scroll.take().and_then(|scroll| context.item(&scroll)));
    to.put("enabled", Some(spell.enabled.take() != Some(false)));

    // Moongate's own script for the key does what the classic spell does.
    let classic = classic_spell(whole)?.filter(|classic| classic.key.as_str() == key);
    let is_scripted = context.pack.script(&format!("scripts/spells/{}.lua", whole.key)).is_some();
    let does_the_same =
        |it: &Spell| (&it.effects, &it.requires) == (&whole.effects, &whole.requires);
    if is_scripted || !classic.is_some_and(does_the_same) {
        // UOX3's way with a stock spell is nothing of the shard's own, and needs no new script.
        let is_stock = !is_scripted
            && classic.is_some()
            && uox3_spells()?.iter().any(|it| it.id == whole.id && does_the_same(it));
        let field = if is_stock { "formulas" } else { "effect" };
        to.lose(field, format!("Moongate runs its own scripts/spells/{key}.lua instead"));
    }
    if let Some(classic) = classic {
        spell.description.take_if(|text| Some(&*text) == classic.description.as_ref());
        spell.tactic.take_if(|tactic| Some(&*tactic) == classic.tactic.as_ref());
    }
    (spell.name, spell.school, spell.effects, spell.requires) = Default::default();
    to.lose_rest(&spell.to_value(), &whole.legacy);
    Ok(draft)
}

/// Moongate takes mana, delay and windows from the classic circle. Only the releases that have
/// Necromancy read a spell's own.
fn numbers(to: &mut Draft, spell: &mut Spell, whole: &Spell, rules: &UoRules, reads_own: bool) {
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
    for (key, own, _) in
        overrides.into_iter().filter(|(_, own, usual)| own != usual || is_necromancy(whole))
    {
        to.put(key, Some(own.max(Number::ZERO)));
        if !reads_own {
            to.lose(
                key,
                format!("{own}: written, but a Moongate from before Necromancy ignores it"),
            );
        }
    }
    if reads_own {
        to.put("required_skill", spell.required_skill.take());
        to.put("cast_skill", spell.cast_skill.take_if(|skill| !skill.is_declared()));
        to.put("scale_skill", spell.scale_skill.take_if(|skill| !skill.is_declared()));
    }
    (spell.mana, spell.cast_delay) = (None, None);
    spell.skill_window.take_if(|window| Some(*window) == classic.skill_window(&bare));
    spell.scroll_window.take_if(|window| Some(*window) == classic.scroll_window(&bare));
    spell.recovery_delay.take_if(|delay| *delay == classic.recovery_delay);
}
