//! Wounds, resisting them, the crime of dealing them, and death.

use serde::{Deserialize, Serialize};
use spellwright_schema::{Damage, Element, Number, Pool, Resist, Skill, Trigger};

use crate::rules::{self, uo};
use crate::state::Timer;
use crate::step::{Done, Frame, Step, Stop, ensure};
use crate::{Change, Ending, Event, MobileId, Refusal, SpellId};

/// A wound whose size is settled.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Wound {
    pub(crate) victim: MobileId,
    pub(crate) amount: i32,
    pub(crate) source: Option<MobileId>,
    pub(crate) spell: Option<SpellId>,
    pub(crate) element: Option<Element>,
}

/// The result of checked arithmetic, rounded down to points of a gauge.
pub(super) fn points(value: Option<Number>) -> Done<i32> {
    value.and_then(|value| value.floor().try_into().ok()).ok_or_else(Stop::overflow)
}

fn times(value: Number, factor: Number) -> Done<Number> {
    value.checked_mul(factor).ok_or_else(Stop::overflow)
}

impl Step<'_> {
    pub(super) fn damage(&mut self, damage: &Damage, frame: &mut Frame) -> Done {
        let victim = frame.target;
        if !self.can_be_hurt(victim) {
            return Ok(());
        }
        let mut size = self.base_damage(damage, frame)?;
        let most = damage.at_most.as_ref().map(|most| self.eval(most, frame)).transpose()?;
        frame.named_target = None;
        let entry = frame.spell.and_then(|spell| self.book.entry(spell));
        let scaling = entry.and_then(|entry| entry.uo()).filter(|_| !damage.direct);
        if let Some(rules) = scaling {
            size = times(size, self.eval(&rules.damage_scalar, frame)?)?;
        }
        size = size.min(most.unwrap_or(size));
        let amount = match scaling {
            Some(rules) if self.resists(&Resist::default(), frame)? => {
                let share = damage.resisted_share.unwrap_or(rules.resisted_share);
                points(size.checked_mul(share))?.max(1)
            }
            Some(_) => points(Some(size))?.max(1),
            None if damage.direct => points(Some(size))?,
            None => {
                let whole = i64::from(points(Some(size))?);
                points(Some((whole - whole * i64::from(frame.resistance) / 100).into()))?
            }
        };
        let source = Some(frame.caster).filter(|&caster| !damage.blameless && caster != victim);
        let wound = Wound { victim, amount, source, spell: frame.spell, element: damage.element };
        match damage.after.map_or(0, |after| after.millis()) {
            0 => self.wound(wound).map(drop)?,
            after => drop(self.schedule(after, Timer::Wound(wound))),
        }
        Ok(())
    }

    /// `amount × times ÷ shared`. A shared roll is made once for all of an area.
    fn base_damage(&mut self, damage: &Damage, frame: &mut Frame) -> Done<Number> {
        let shares = damage.shared.is_some() && frame.centre.is_some();
        let rolled =
            frame.shared_rolls.iter().find(|(formula, _)| shares && *formula == damage.amount);
        let mut size = match rolled {
            Some(&(_, roll)) => roll,
            None => {
                let roll = self.eval(&damage.amount, frame)?;
                frame.shared_rolls.extend(shares.then(|| (damage.amount.clone(), roll)));
                roll
            }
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

    /// Whether the target resists. It is told if it does.
    pub(super) fn resists(&mut self, resist: &Resist, frame: &Frame) -> Done<bool> {
        let (book, mobile) = (self.book, frame.target);
        let rules = book.uo(frame.spell);
        let is_resistable =
            frame.spell.and_then(|it| book.spell(it)).is_none_or(|it| it.resistable);
        let resisted = match (resist.window, &resist.chance) {
            _ if !self.is_alive(mobile) => false,
            (Some(window), _) => uo::try_skill(self, mobile, Skill::ResistingSpells, window),
            (None, None) if !is_resistable => false,
            (None, own) => {
                let chance = self.eval(own.as_ref().unwrap_or(&rules.resist_chance), frame)?;
                let skill = self.skill(mobile, Skill::ResistingSpells);
                if skill < self.eval(&rules.resist_gain_below, frame)? {
                    uo::train(self, mobile, Skill::ResistingSpells, rules);
                }
                self.state.dice.percent(chance)
            }
        };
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
        if wound.amount <= 0 || !self.can_be_hurt(target) {
            return Ok(0);
        }
        let amount = self.react(target, Trigger::DamageTaken, wound.amount, source)?;
        if amount <= 0 || !self.can_be_hurt(target) {
            return Ok(0);
        }
        self.add_to(target, Pool::Hits, -amount);
        self.emit(Event::Damage { target, amount, element, source, spell: self.key(wound.spell) });
        if self.view(target).is_some_and(|view| view.hits.now <= 0) {
            self.die(target, source);
        } else {
            self.rouse(target);
            self.jolt(target)?;
        }
        Ok(amount)
    }

    /// A blow of a weapon or a fist.
    pub(crate) fn strike(
        &mut self,
        attacker: MobileId,
        victim: MobileId,
        mut amount: i32,
        ranged: bool,
    ) -> Done {
        self.actor(attacker)?;
        let struck = self.mobile(victim)?;
        ensure(!struck.dead, Refusal::TargetDead)?;
        ensure(!struck.invulnerable, Refusal::Invulnerable)?;
        self.rouse(attacker);
        self.aggress(attacker, victim);
        if !ranged {
            amount = self.react(victim, Trigger::MeleeTaken, amount, Some(attacker))?;
        }
        // An attacker that falls to its own blow ends it.
        if self.is_alive(attacker) {
            let (source, element) = (Some(attacker), Some(Element::Physical));
            let dealt = self.wound(Wound { victim, amount, source, spell: None, element })?;
            if dealt > 0 {
                self.react(attacker, Trigger::BlowDealt, dealt, Some(victim))?;
            }
        }
        Ok(())
    }

    /// Makes one mobile the aggressor of another. Harming one's own creature is no attack.
    pub(crate) fn aggress(&mut self, attacker: MobileId, victim: MobileId) {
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
        self.forget(mobile);
        if leaves_no_corpse {
            self.remove_mobile(mobile);
        } else {
            self.change(Change::Die { mobile, killer });
        }
    }

    /// Ends all that a mobile has under way, and all that hangs on its being alive and there.
    pub(crate) fn forget(&mut self, mobile: MobileId) {
        self.end_own(mobile);
        self.cut_ties(mobile);
    }

    pub(super) fn end_own(&mut self, mobile: MobileId) {
        rules::forget(self, mobile);
        self.state.questions.remove(&mobile);
        self.end_statuses(mobile, Ending::Death, |_| true);
    }
}
