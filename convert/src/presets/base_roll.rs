//! What UOX3's `BASEDMG` and `DAMAGEDELAY` mean for a spell's effects, in both directions.

use spellwright_schema::{Action, Damage, Formula, Heal, Number, Seconds, Spell};

use super::classic_spell;

const HEAL: u16 = 4;
const MAGIC_ARROW: u16 = 5;
const FIRE_FIELD: u16 = 28;
const GREATER_HEAL: u16 = 29;
const MIND_BLAST: u16 = 37;
const CHAIN_LIGHTNING: u16 = 49;
const EARTHQUAKE: u16 = 57;

fn formula(text: &str) -> Option<Formula> {
    text.parse().ok()
}

/// `BASEDMG` is the top of a roll that starts at half of it.
fn roll(id: u16, base: i64) -> Formula {
    let text = match id {
        FIRE_FIELD => format!("if(resisted, {}, {base})", base / 2),
        _ if id == MAGIC_ARROW || base <= 0 => base.max(0).to_string(),
        _ => format!("{}..{base}", base / 2),
    };
    formula(&text).unwrap_or_default()
}

fn tune_damage(damage: &mut Damage, id: u16, base: i64) {
    damage.amount = roll(id, base);
    (damage.times, damage.shared, damage.at_most) = (None, None, None);
    match id {
        MIND_BLAST => damage.at_most = formula("0.6 * target.max_hits"),
        CHAIN_LIGHTNING => damage.shared = formula("max(1, victims / 2)"),
        EARTHQUAKE => {
            let nearer = formula(&format!("{} + max(0, 7 - distance)", damage.amount));
            damage.amount = nearer.unwrap_or_default();
        }
        _ => {}
    }
}

fn tune_heal(heal: &mut Heal, id: u16, base: i64) {
    heal.amount = roll(id, base);
    heal.bonus = formula(if id == HEAL { "1.2 * caster.magery / 10" } else { "caster.magery / 3" });
}

/// Whether UOX3's code for a spell with these classic effects reads `BASEDMG`.
fn has_base_roll(spell: &Spell) -> bool {
    let wounds =
        |(_, effect): &(_, &spellwright_schema::Effect)| matches!(effect.action, Action::Damage(_));
    match spell.id {
        Some(HEAL | GREATER_HEAL) => true,
        Some(id) => id <= 64 && spell.harmful && spell.all_effects().iter().any(wounds),
        None => false,
    }
}

/// Gives classic effects a shard's base roll. Returns whether they have one.
pub(super) fn set_base_damage(spell: &mut Spell, classic: &Spell, base: i64) -> bool {
    let Some(id) = classic.id.filter(|_| has_base_roll(classic)) else { return false };
    spell.for_each_effect_mut(|effect| match &mut effect.action {
        Action::Damage(damage) => tune_damage(damage, id, base),
        Action::Heal(heal) => tune_heal(heal, id, base),
        _ => {}
    });
    true
}

/// Gives classic effects a shard's delay until the wound, or between a field's touches. With none
/// a wound lands at once, and a fuse or a field keeps its classic time. Returns whether it is used.
pub(super) fn set_damage_delay(spell: &mut Spell, classic: &Spell, delay: Option<Seconds>) -> bool {
    let (wounds, delay) = (has_base_roll(classic), delay.filter(|delay| *delay > Seconds::ZERO));
    let mut is_used = false;
    spell.for_each_effect_mut(|effect| {
        match &mut effect.action {
            _ if is_used => return,
            Action::Damage(damage) if wounds => damage.after = delay,
            Action::Delay { after, .. } if wounds => {
                *after = delay.map_or(after.clone(), |delay| delay.to_number().into());
            }
            Action::Field(field) if field.every.is_some() => field.every = delay.or(field.every),
            _ => return,
        }
        is_used = true;
    });
    is_used && delay.is_some()
}

/// The `BASEDMG` that comes nearest to a spell's base roll, if UOX3 reads one for it.
pub(crate) fn base_damage(spell: &Spell) -> Option<i64> {
    classic_spell(spell).ok()?.filter(|classic| has_base_roll(classic))?;
    let at_its_greatest = |name: &str| match name {
        "resisted" => Some(Number::ZERO),
        "distance" => Some(7.into()),
        _ => None,
    };
    Some(spell.base_roll()?.bounds(at_its_greatest)?.high.floor())
}

/// The `DAMAGEDELAY` of a spell's effects, if they have such a delay.
pub(crate) fn damage_delay(spell: &Spell) -> Option<Seconds> {
    spell.all_effects().into_iter().find_map(|(_, effect)| match &effect.action {
        Action::Damage(damage) => damage.after,
        Action::Delay { after, .. } => Seconds::from_number(after.as_constant()?),
        Action::Field(field) => field.every,
        _ => None,
    })
}
