//! Damage, resistance, aggression and death. The rule set's [`Mechanics`](rules::Mechanics) give the numbers.

use serde::{Deserialize, Serialize};
use spellwright_schema::{
    AnyPool, Damage, DamageStage, Element, Formula, Interruption, Number, Pool, Resist, Trigger,
};

use crate::rules;
use crate::state::Timer;
use crate::step::{Done, Frame, Step, Stop, ensure};
use crate::{Change, Ending, Event, MobileId, Refusal, SpellId, WoundKind, WoundView};

/// Damage that has been rolled and has not yet landed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Wound {
    pub(crate) victim: MobileId,
    pub(crate) amount: i32,
    pub(crate) source: Option<MobileId>,
    pub(crate) spell: Option<SpellId>,
    pub(crate) element: Option<Element>,
    #[serde(default, skip_serializing_if = "WoundKind::is_spell")]
    pub(crate) kind: WoundKind,
    /// The per cent of the hits taken that its source gains.
    #[serde(default)]
    pub(crate) leech: u16,
}

impl Wound {
    /// One that no spell is behind.
    pub(crate) fn new(
        victim: MobileId,
        amount: i32,
        source: Option<MobileId>,
        kind: WoundKind,
    ) -> Self {
        Self { victim, amount, source, spell: None, element: None, kind, leech: 0 }
    }
}

impl WoundKind {
    fn is_spell(&self) -> bool {
        *self == Self::Spell
    }
}

/// The result of checked arithmetic, rounded down to points of a gauge.
pub(crate) fn points(value: Option<Number>) -> Done<i32> {
    value.and_then(|value| value.floor().try_into().ok()).ok_or_else(Stop::overflow)
}

/// A product; an overflow is a fault.
#[inline(never)]
pub(crate) fn times(value: Number, factor: Number) -> Done<Number> {
    value.checked_mul(factor).ok_or_else(Stop::overflow)
}

impl Step<'_> {
    pub(super) fn damage(&mut self, damage: &Damage, frame: &mut Frame) -> Done {
        let victim = frame.target;
        if !self.can_be_hurt(victim) || self.is_sheltered(frame) {
            return Ok(());
        }
        let roll = self.base_damage(damage, frame)?;
        let most = damage.at_most.as_ref().map(|most| self.eval(most, frame)).transpose()?;
        frame.named_target = None;
        let amount = match damage.direct || damage.skips == Some(DamageStage::Roll) {
            true => points(Some(roll.min(most.unwrap_or(roll))))?,
            false => self.mechanics(frame.spell).scale_damage(self, damage, roll, most, frame)?,
        };
        let lands = !damage.direct && damage.skips != Some(DamageStage::Landing);
        let kind = if lands { WoundKind::Spell } else { WoundKind::Direct };
        let source = Some(frame.caster).filter(|&caster| !damage.blameless && caster != victim);
        let (spell, element, leech) = (frame.spell, damage.element, damage.leech);
        let mut wound = Wound { victim, amount, source, spell, element, kind, leech };
        if damage.lands_twice {
            wound.amount = self.mechanics(frame.spell).land_damage(self, &wound)?;
        }
        if let Some(then) = &damage.then {
            wound.amount = self.whole(then, &frame.on(victim).with("amount", wound.amount))?;
        }
        let spells_delay = || self.book.spell(frame.spell?)?.damage_delay.filter(|_| lands);
        match damage.after.or_else(spells_delay).map_or(0, |after| after.millis()) {
            0 => self.wound(wound).map(drop)?,
            after => drop(self.schedule(after, Timer::Wound(wound))),
        }
        Ok(())
    }

    /// Whether an area or a field reaches into a region that forbids harmful magic. A spell that is
    /// aimed into one has been refused already.
    fn is_sheltered(&mut self, frame: &Frame) -> bool {
        let victim = frame.target;
        let is_harmful =
            frame.spell.and_then(|it| self.book.spell(it)).is_some_and(|it| it.harmful);
        is_harmful
            && frame.aim != victim.into()
            && self.position_of(victim.into()).is_ok_and(|at| self.world.tile(at).no_harm)
    }

    /// `amount × times ÷ shared`. A shared roll is made once for all of an area.
    fn base_damage(&mut self, damage: &Damage, frame: &mut Frame) -> Done<Number> {
        let mut size = match damage.shared.is_some() && frame.centre.is_some() {
            true => self.shared_roll(&damage.amount, frame)?,
            false => self.eval(&damage.amount, frame)?,
        };
        if let Some(factor) = &damage.times {
            size = times(size, self.eval(factor, frame)?)?;
        }
        if let Some(divisor) = &damage.shared {
            let undivided = || Stop::fault(format!("division by zero in `{divisor}`"));
            size = size.checked_div(self.eval(divisor, frame)?).ok_or_else(undivided)?;
        }
        Ok(size)
    }

    #[inline(never)]
    fn shared_roll(&mut self, amount: &Formula, frame: &mut Frame) -> Done<Number> {
        if let Some(&(_, roll)) = frame.shared_rolls.iter().find(|(formula, _)| formula == amount) {
            return Ok(roll);
        }
        let roll = self.eval(amount, frame)?;
        frame.shared_rolls.push((amount.clone(), roll));
        Ok(roll)
    }

    /// Rolls the target's resistance, and emits an event if it resists.
    pub(crate) fn resists(&mut self, resist: &Resist, frame: &Frame) -> Done<bool> {
        let mobile = frame.target;
        let resisted =
            self.is_alive(mobile) && self.mechanics(frame.spell).resists(self, resist, frame)?;
        if resisted {
            self.emit(Event::Resisted { mobile });
        }
        Ok(resisted)
    }

    pub(crate) fn can_be_hurt(&mut self, mobile: MobileId) -> bool {
        self.view(mobile).is_some_and(|view| !view.dead && !view.invulnerable)
    }

    /// Deals a wound, and gives its size after every reaction.
    pub(crate) fn wound(&mut self, wound: Wound) -> Done<i32> {
        let Wound { victim: target, source, element, .. } = wound;
        if !self.can_be_hurt(target) {
            return Ok(0);
        }
        let landed = self.mechanics(wound.spell).land_damage(self, &wound)?;
        let landed = self.state.after_resistance(target, element, landed);
        let landed = if landed > 0 { self.mitigated(&wound, landed) } else { 0 };
        if landed <= 0 {
            return Ok(0);
        }
        let amount = self.react_to_wound(target, Trigger::DamageTaken, landed, source, element)?;
        if amount <= 0 || !self.can_be_hurt(target) {
            return Ok(0);
        }
        let taken = -i64::from(self.add_to(target, Pool::Hits, -amount));
        self.emit(Event::Damage { target, amount, element, source, spell: self.key(wound.spell) });
        if let Some(source) = source.filter(|_| wound.leech > 0) {
            let gain = (taken * i64::from(wound.leech) / 100).try_into().unwrap_or(i32::MAX);
            self.receive(source, AnyPool::Gauge(Pool::Hits), gain, wound.spell);
        }
        if self.view(target).is_some_and(|view| view.hits.now <= 0) {
            self.die(target, source);
        } else {
            self.reveal_and_end_meditation(target);
            self.break_statuses(target, Interruption::Wound);
            let frees = matches!(wound.kind, WoundKind::Spell | WoundKind::Blow)
                || self.book.uo(wound.spell).any_wound_frees;
            self.interrupt(target, Some(wound.kind), frees)?;
        }
        Ok(amount)
    }

    /// What the host lets through of a wound.
    fn mitigated(&self, wound: &Wound, amount: i32) -> i32 {
        let &Wound { victim, source, element, kind, .. } = wound;
        let spell = wound.spell.and_then(|spell| self.book.spell(spell)).map(|spell| &spell.key);
        self.world.mitigate(&WoundView { victim, amount, element, source, spell, kind })
    }

    /// A blow of a weapon or a fist.
    pub(crate) fn strike(
        &mut self,
        attacker: MobileId,
        victim: MobileId,
        amount: i32,
        ranged: bool,
    ) -> Done {
        self.actor(attacker)?;
        let struck = self.mobile(victim)?;
        ensure(!struck.dead, Refusal::TargetDead)?;
        ensure(!struck.invulnerable, Refusal::Invulnerable)?;
        self.reveal_and_end_meditation(attacker);
        self.record_aggression(attacker, victim);
        let mut blow = Wound::new(victim, amount, Some(attacker), WoundKind::Blow);
        blow.element = Some(Element::Physical);
        let answers = self.change_blow(attacker, &mut blow)?;
        if !ranged {
            let Wound { amount, source, element, .. } = blow;
            blow.amount =
                self.react_to_wound(victim, Trigger::MeleeTaken, amount, source, element)?;
        }
        // An attacker that falls to its own blow ends it.
        if self.is_alive(attacker)
            && let amount @ 1.. = self.wound(blow)?
        {
            self.answer_blow(answers, &Wound { amount, ..blow })?;
        }
        Ok(())
    }

    /// Makes one mobile the aggressor of another. Harming one's own creature is no attack.
    pub(crate) fn record_aggression(&mut self, attacker: MobileId, victim: MobileId) {
        let pair = Some((attacker, victim));
        let Some(by_player) = self.view(attacker).map(|view| view.player) else { return };
        let Some(&struck) = self.view(victim).filter(|view| !view.dead && !view.invulnerable)
        else {
            return;
        };
        if attacker != victim && struck.owner != Some(attacker) && self.last_aggression != pair {
            self.last_aggression = pair;
            let crime = by_player && struck.innocent && struck.fighting != Some(attacker);
            self.change(Change::Aggress { attacker, victim, crime });
            self.emit(Event::Aggression { attacker, victim, crime });
        }
    }

    pub(crate) fn die(&mut self, mobile: MobileId, killer: Option<MobileId>) {
        let Some(view) = self.view_mut(mobile).filter(|view| !view.dead) else { return };
        view.dead = true;
        self.emit(Event::Died { mobile, killer });
        let leaves_no_corpse = self.state.summons.get(mobile).is_some();
        self.clear_mobile(mobile);
        if leaves_no_corpse {
            self.remove_mobile(mobile);
        } else {
            self.change(Change::Die { mobile, killer });
        }
    }

    /// For a mobile that has died or left: ends its casts and statuses, and dismisses its summons.
    pub(crate) fn clear_mobile(&mut self, mobile: MobileId) {
        self.end_casts_and_statuses(mobile);
        self.end_summon_links(mobile);
    }

    pub(super) fn end_casts_and_statuses(&mut self, mobile: MobileId) {
        rules::cancel_all(self, mobile);
        self.state.questions.remove(&mobile);
        // Or a player could die to end a long cooldown.
        let is_ghost = self.view(mobile).is_some_and(|view| view.dead && view.player);
        self.end_statuses(mobile, Ending::Death, |status| !(is_ghost && status.is_cooldown));
    }
}
