//! What must hold before a spell is paid for.

use spellwright_schema::{Action, Condition, Spell};

use crate::status::{Cleanup, PARALYSIS, POISON};
use crate::step::{Done, Frame, Step, Stop, ensure};
use crate::{Event, ItemKind, MobileId, Refusal, Target, Trap};

impl Step<'_> {
    /// Refuses a spell that is aimed where it cannot work.
    pub(crate) fn check_spell(&mut self, frame: &Frame) -> Done {
        let book = self.book;
        let Some(prepared) = frame.spell.and_then(|spell| book.prepared(spell)) else {
            return Ok(());
        };
        let spell = &prepared.spell;
        if let Target::Mobile(target) = frame.aim {
            let view = self.view(target).ok_or(Refusal::Gone)?;
            let wants_dead = || {
                spell.requires.iter().any(|it| matches!(it.condition, Condition::Dead {}))
                    || spell.effects.iter().any(|it| matches!(it.action, Action::Resurrect { .. }))
            };
            ensure(!(spell.harmful && view.invulnerable), Refusal::Invulnerable)?;
            ensure(!view.dead || wants_dead(), Refusal::TargetDead)?;
        }
        self.check_carrier(frame.caster, frame.aim)?;
        // Object magic works in jail, but is no way out of it.
        if self.view(frame.caster).is_some_and(|view| view.jailed && !view.staff) {
            ensure(!travels(spell), Refusal::Jailed)?;
        }
        for requirement in &spell.requires {
            let met = self.require(&requirement.condition, spell, frame);
            met.map_err(|stop| stop.worded(requirement.cliloc, None))?;
        }
        prepared.script.as_ref().map_or(Ok(()), |script| script.check(self, frame))
    }

    /// Refuses an item that anyone but the caster or one of its creatures carries.
    pub(crate) fn check_carrier(&mut self, caster: MobileId, aim: Target) -> Done {
        let Target::Item(item) = aim else { return Ok(()) };
        let Some(carrier) = self.world.item(item).and_then(|item| item.carrier) else {
            return Ok(());
        };
        let is_own = carrier == caster || self.mobile(carrier)?.owner == Some(caster);
        ensure(is_own, Refusal::InOthersPack)
    }

    fn require(&mut self, condition: &Condition, spell: &Spell, frame: &Frame) -> Done {
        use ItemKind::{Book, Container, Corpse, Moongate, Rune, Usable};
        let (caster, target) = (self.mobile(frame.caster)?, self.mobile(frame.target)?);
        let (state, on_self) = (&*self.state, frame.target == frame.caster);
        let kind = || self.item_kind(frame);
        let (holds, otherwise) = match condition {
            Condition::Wounded {} => (target.hits.now < target.hits.max, Refusal::Unhurt),
            Condition::NotPoisoned {} => (
                !state.has(frame.target, POISON),
                if on_self { Refusal::SelfPoisoned } else { Refusal::Poisoned },
            ),
            Condition::NotFrozen {} => {
                (!target.frozen && !state.has(frame.target, PARALYSIS), Refusal::AlreadyFrozen)
            }
            Condition::NotSelf {} => (!on_self, Refusal::OnSelf),
            Condition::Player {} => (target.player, Refusal::NotPlayer),
            Condition::Dead {} => (target.dead, Refusal::NotDead),
            Condition::Vulnerable {} => (!target.staff && !target.invulnerable, Refusal::Immune),
            Condition::Summoned {} => {
                (state.summons.get(frame.target).is_some(), Refusal::Undispellable)
            }
            Condition::Without { status, on } => (
                frame.mobile(*on).is_none_or(|bearer| !state.has(bearer, status)),
                Refusal::InEffect,
            ),
            Condition::Undisguised {} => (
                state.statuses_of(frame.target).all(|(_, it)| it.undo != Cleanup::Disguise),
                Refusal::Disguised,
            ),
            Condition::Within { tiles } => {
                (caster.position.distance(frame.place) <= (*tiles).into(), Refusal::TooFar)
            }
            Condition::Unburdened {} => (!caster.overloaded, Refusal::Overloaded),
            Condition::NotCriminal {} => (!caster.criminal, Refusal::Criminal),
            Condition::Armed {} => (caster.armed, Refusal::Unarmed),
            Condition::Skill { skill, at_least } => {
                (self.skill(frame.spell, frame.caster, *skill) >= *at_least, Refusal::Unskilled)
            }
            Condition::Followers { slots } => {
                (self.has_free_slots(frame, *slots), Refusal::TooManyFollowers)
            }
            Condition::NoneKept {} => (
                state.summons.of(frame.caster).all(|(_, it)| it.spell != frame.spell),
                Refusal::AlreadyKept,
            ),
            Condition::OutsideTown {} => (
                [caster.position, frame.place].iter().all(|&at| !self.world.tile(at).guarded),
                Refusal::InTown,
            ),
            Condition::Unblocked {} => (self.has_room(frame), Refusal::Blocked),
            Condition::Passable {} => (self.grounded(frame.place).is_some(), Refusal::Blocked),
            Condition::SameMap {} => (caster.position.map == frame.place.map, Refusal::OtherMap),
            Condition::MayLeave { by } => {
                (!self.world.tile(caster.position).no_leaving.has(*by), Refusal::NoWayOut)
            }
            Condition::MayArrive { by } => {
                (!self.world.tile(frame.place).no_arriving.has(*by), Refusal::NoWayIn)
            }
            Condition::NoGate {} => {
                let ends = [caster.position, frame.place];
                (
                    !ends.into_iter().any(|end| state.conjurations.has_gate_at(end)),
                    Refusal::GateInTheWay,
                )
            }
            Condition::ChampionArea {} => {
                (self.altar_of(frame.caster).is_some(), Refusal::NoChampion)
            }
            Condition::Victims {} => (self.has_victims(spell, frame)?, Refusal::NoVictims),
            Condition::Formula { holds, text } => {
                let unmet =
                    || Stop::from(Refusal::Unmet).worded(None, text.as_deref().map(Into::into));
                return self.holds(Some(holds), frame)?.then_some(()).ok_or_else(unmet);
            }
            Condition::Rune {} => (matches!(kind(), Rune { .. }), Refusal::NotRune),
            Condition::Marked {} => (matches!(kind(), Rune { mark: Some(_) }), Refusal::Unmarked),
            Condition::InPack {} => {
                let carrier = frame.item().and_then(|item| self.world.item(item)?.carrier);
                (carrier == Some(frame.caster), Refusal::NotCarried)
            }
            Condition::Conjured {} => (
                frame.item().is_some_and(|item| self.state.conjurations.has(item)),
                if kind() == Moongate { Refusal::Moongate } else { Refusal::Undispellable },
            ),
            Condition::Usable {} => {
                (matches!(kind(), Usable | Container { .. } | Book { .. }), Refusal::NotUsable)
            }
            Condition::Container {} => (matches!(kind(), Container { .. }), Refusal::NotContainer),
            Condition::Locked {} => {
                (matches!(kind(), Container { lock: Some(_), .. }), Refusal::NotLocked)
            }
            Condition::Unlocked {} => {
                (!matches!(kind(), Container { lock: Some(_), .. }), Refusal::AlreadyLocked)
            }
            Condition::Trapped {} => {
                (matches!(kind(), Container { trap: Some(_), .. }), Refusal::NotTrapped)
            }
            Condition::NoMundaneTrap {} => (
                !matches!(kind(), Container { trap: Some(Trap::Mundane), .. }),
                Refusal::MundaneTrap,
            ),
            Condition::Corpse {} => (matches!(kind(), Corpse(_)), Refusal::NotCorpse),
            Condition::FreshCorpse { fame } => (
                matches!(kind(), Corpse(it) if !(it.player || it.summoned || it.spent) && it.fame >= *fame),
                Refusal::SpentCorpse,
            ),
            Condition::NotUndead {} => {
                (!matches!(kind(), Corpse(it) if it.undead), Refusal::UndeadCorpse)
            }
        };
        ensure(holds, otherwise)
    }

    fn has_room(&mut self, frame: &Frame) -> bool {
        match frame.aim {
            Target::None => self.vacant_beside(frame.place).is_some(),
            Target::Mobile(mobile) if !self.is_alive(mobile) => {
                let has_room = self.grounded(frame.place).is_some();
                if !has_room {
                    let (reason, text) = (Refusal::NoRoomToRise, None);
                    self.emit(Event::Refused { mobile, reason, cliloc: reason.cliloc(), text });
                }
                has_room
            }
            _ => self.vacant(frame.place).is_some(),
        }
    }

    fn has_victims(&mut self, spell: &Spell, frame: &Frame) -> Done<bool> {
        let area = spell.find_effect(|effect| match &effect.action {
            Action::Area(area) => Some(area),
            _ => None,
        });
        let Some(area) = area else { return Ok(true) };
        Ok(self.victims(area, frame)?.is_some_and(|(_, victims)| !victims.is_empty()))
    }
}

fn travels(spell: &Spell) -> bool {
    let moves = |action: &Action| matches!(action, Action::Teleport { .. } | Action::Gate { .. });
    spell.does(moves)
}
