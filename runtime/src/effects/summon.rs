//! Summoned creatures, and dispelling.

use serde::{Deserialize, Serialize};
use spellwright_schema::{Number, Skill, Summon};

use crate::ledger::{Ledger, group_of_ledgers};
use crate::state::{Timer, TimerId};
use crate::step::{Done, Frame, Step, Stop};
use crate::{Change, Ending, Event, MobileId, SpellId, Target};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Summons {
    creatures: Ledger<MobileId, Summoned>,
    /// An index of the creatures by their master and by their prey, oldest first.
    ties: Ledger<(MobileId, u64), MobileId>,
}

group_of_ledgers!(Summons { creatures, ties });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Summoned {
    pub(crate) slots: u8,
    pub(crate) ends: Option<TimerId>,
    pub(crate) spell: Option<SpellId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) ignores_orders: bool,
    master: MobileId,
    prey: Option<MobileId>,
    serial: u64,
    difficulty: Number,
    focus: Number,
}

impl Summons {
    pub(crate) fn get(&self, creature: MobileId) -> Option<&Summoned> {
        self.creatures.get(&creature)
    }

    /// Each creature, with the spell that called it.
    pub(crate) fn spells(&self) -> impl Iterator<Item = (MobileId, Option<SpellId>)> {
        self.creatures.iter().map(|(&creature, summoned)| (creature, summoned.spell))
    }

    fn tied_to(&self, mobile: MobileId) -> impl Iterator<Item = MobileId> {
        self.ties.range((mobile, 0)..=(mobile, u64::MAX)).map(|(_, &creature)| creature)
    }

    /// How many creatures a master has.
    #[inline]
    pub(crate) fn count_of(&self, master: MobileId) -> usize {
        if self.ties.is_empty() { 0 } else { self.of(master).count() }
    }

    /// A master's creatures, oldest first.
    pub(crate) fn of(&self, master: MobileId) -> impl Iterator<Item = (MobileId, &Summoned)> {
        let tied =
            self.tied_to(master).filter_map(|creature| Some((creature, self.get(creature)?)));
        tied.filter(move |(_, summoned)| summoned.master == master)
    }
}

impl Step<'_> {
    pub(super) fn summon(&mut self, summon: &Summon, frame: &Frame) -> Done {
        let (master, book) = (frame.caster, self.book);
        let template = match &summon.pick {
            None => match &summon.list {
                Some(list) => book.draw_mobile(list, &mut self.state.dice),
                None => self.state.dice.pick(&summon.creatures),
            },
            Some(formula) => {
                let pick = self.whole(formula, frame)?;
                let found = usize::try_from(pick)
                    .ok()
                    .and_then(|it| summon.creatures.get(it.checked_sub(1)?));
                Some(found.ok_or_else(|| {
                    Stop::fault(format!("there is no creature {pick}, in `{formula}`"))
                })?)
            }
        };
        let lasts_ms = self.millis_if(summon.lasts.as_ref(), frame)?;
        let Some(template) = template.filter(|_| self.is_alive(master)) else { return Ok(()) };
        let slots = match summon.ownerless {
            true => 0,
            false => summon.slots.unwrap_or_else(|| book.control_slots(template)),
        };
        if summon.needs_room && !self.has_free_slots(frame, slots) {
            return Ok(());
        }
        if let Some(most) = summon.keeps {
            let kept = self.state.summons.of(master).filter(|(_, it)| it.spell == frame.spell);
            let kept: Vec<MobileId> = kept.map(|(creature, _)| creature).collect();
            let over = (kept.len() + 1).saturating_sub(most.into());
            kept.into_iter().take(over).for_each(|oldest| self.dismiss(oldest, Ending::Replaced));
        }
        let at = match frame.aim {
            Target::None | Target::Mobile(_) => self.vacant_beside(frame.place),
            _ => self.grounded(frame.place),
        };
        let (at, creature) = (at.unwrap_or(frame.place), MobileId(self.world.new_id()));
        let prey = Some(frame.target).filter(|&prey| summon.hunts && prey != master);
        let summoned = Summoned {
            slots,
            ends: lasts_ms.map(|lasts| self.schedule(lasts, Timer::SummonEnds(creature))),
            spell: frame.spell,
            ignores_orders: summon.uncontrollable || summon.ownerless,
            master,
            prey,
            serial: self.state.next_serial(),
            difficulty: summon.dispel_difficulty,
            focus: summon.dispel_focus.unwrap_or(self.book.uo(frame.spell).dispel_focus),
        };
        self.state.summons.creatures.insert(creature, summoned);
        for other in prey.into_iter().chain((!summon.ownerless).then_some(master)) {
            self.state.summons.ties.insert((other, summoned.serial), creature);
        }
        let (template, obeys) = (template.clone(), !summoned.ignores_orders);
        let there = if summon.ownerless { self.near(frame.place, 0) } else { Vec::new() };
        let hunts =
            prey.or_else(|| there.into_iter().find(|&it| it != master && self.is_alive(it)));
        self.change(Change::Spawn {
            mobile: creature,
            template: template.clone(),
            at,
            master,
            obeys,
            hunts,
        });
        self.emit(Event::Summoned { creature, template, master, at, lasts_ms });
        if !summon.effects.is_empty() {
            // The host has it only once this step is done.
            self.schedule(
                0,
                Timer::Effects(Box::new(frame.detached(creature)), summon.effects.clone()),
            );
        }
        Ok(())
    }

    /// Whether the caster has this many follower slots free.
    pub(super) fn has_free_slots(&mut self, frame: &Frame, slots: u8) -> bool {
        let pets = self.view(frame.caster).map_or(0, |view| view.followers);
        let summoned = self.state.summons.of(frame.caster).map(|(_, it)| it.slots);
        let taken: u64 = summoned.chain([pets, slots]).map(u64::from).sum();
        taken <= self.book.uo(frame.spell).follower_slots.into()
    }

    /// Sends a summoned creature away.
    pub(crate) fn dismiss(&mut self, creature: MobileId, cause: Ending) {
        if self.state.summons.get(creature).is_some() {
            self.emit(Event::Vanished { creature, cause });
            self.clear_mobile(creature);
            self.remove_mobile(creature);
        }
    }

    /// Forgets that a mobile is a summon, and dismisses the summons that serve or hunt it.
    pub(super) fn end_summon_links(&mut self, mobile: MobileId) {
        // A work list, because summons may summon others to a depth that would overflow the stack.
        let mut leaving = vec![mobile];
        while let Some(next) = leaving.pop() {
            if let Some(summoned) = self.state.summons.creatures.remove(&next) {
                self.unschedule(summoned.ends);
                for other in summoned.prey.into_iter().chain([summoned.master]) {
                    self.state.summons.ties.remove(&(other, summoned.serial));
                }
                if next != mobile {
                    self.emit(Event::Vanished { creature: next, cause: Ending::Death });
                    self.end_casts_and_statuses(next);
                    self.remove_mobile(next);
                }
            } else if next != mobile {
                continue;
            }
            let first = leaving.len();
            leaving.extend(self.state.summons.tied_to(next));
            leaving[first..].reverse();
        }
    }

    pub(super) fn dispel(&mut self, frame: &Frame) -> Done {
        let aimed_at = match frame.aim {
            Target::Location(at) if frame.centre.is_none() => self.state.conjurations.piece_at(at),
            _ => frame.item(),
        };
        if let Some(item) = aimed_at.filter(|_| frame.target == frame.caster) {
            self.remove_conjured(item, Ending::Dispelled);
            return Ok(());
        }
        let creature = frame.target;
        let Some(&Summoned { difficulty, focus, master, .. }) = self.state.summons.get(creature)
        else {
            return Ok(());
        };
        let is_owned = self.state.summons.of(master).any(|(owned, _)| owned == creature);
        let masters = is_owned.then(|| self.skill(frame.spell, master, Skill::ResistingSpells));
        let frame = frame
            .on(creature)
            .with("difficulty", difficulty)
            .with("focus", focus)
            .with("master_resistance", masters.unwrap_or_default());
        let chance = self.eval(&self.book.uo(frame.spell).dispel_chance, &frame)?;
        if self.state.dice.percent(chance) {
            self.dismiss(creature, Ending::Dispelled);
        } else {
            self.emit(Event::HeldOut { creature, caster: frame.caster });
        }
        Ok(())
    }
}
