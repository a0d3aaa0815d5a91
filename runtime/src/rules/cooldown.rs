//! Cooldowns, under every rule set. Each is a status, so it is saved and goes with its caster.

use crate::rulebook::PreparedSpell;
use crate::state::State;
use crate::status::ActiveStatus;
use crate::step::{Done, Frame, Step, ensure};
use crate::{Millis, MobileId, Refusal, SpellId};

/// Starts the cooldown of a spell that has worked, if it has one.
#[inline]
pub(crate) fn start(step: &mut Step<'_>, caster: MobileId, spell: SpellId) {
    let Some(prepared) = step.book.prepared(spell) else { return };
    let (Some(name), Some(time)) = (&prepared.cooldown_status, prepared.spell.cooldown) else {
        return;
    };
    if time.millis() > 0 {
        let mut status = ActiveStatus::new(name, &Frame::of_spell(Some(spell), caster, caster));
        status.is_cooldown = true;
        step.begin_status(caster, status, Some(time.millis()));
    }
}

/// Refuses a spell that a cooldown holds back.
#[inline]
pub(crate) fn check(
    state: &State,
    caster: MobileId,
    spell: SpellId,
    prepared: &PreparedSpell,
) -> Done {
    let has_none = prepared.cooldown_status.is_none();
    ensure(has_none || ends_at(state, caster, spell, prepared).is_none(), Refusal::CoolingDown)
}

/// When a caster may begin a spell again, if a cooldown holds it back now.
#[inline]
pub(crate) fn ends_at(
    state: &State,
    caster: MobileId,
    spell: SpellId,
    prepared: &PreparedSpell,
) -> Option<Millis> {
    let name = prepared.cooldown_status.as_ref()?;
    // Spells of two systems may have one key, and so one status name, without sharing a cooldown.
    let is_shared = prepared.spell.cooldown_group.is_some();
    let statuses = state.statuses_of(caster).map(|(_, status)| status);
    let holding = statuses.filter(|it| it.name == *name && (is_shared || it.spell == Some(spell)));
    holding.map(|status| status.ends.map_or(Millis::MAX, |timer| timer.at)).max()
}
