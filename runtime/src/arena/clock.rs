//! Handing commands to the engine, and letting time pass.

use std::cell::Cell;

use super::ground::{Host, ThingKind, TrapKind};
use super::{Arena, ArenaError, Done, Entry};
use crate::state::{END_OF_TIME, Timer};
use crate::step::work::{cost, event_size};
use crate::{Cast, Command, Event, ItemId, Millis, MobileId, Outcome, Refusal, Source, SpellId};

/// What a spell does within this long of its cast counts as part of the cast.
const LONGEST_FLIGHT: Millis = 5000;
/// How long after a cast its effects are followed.
const FOLLOW_EFFECTS_FOR: Millis = 3_600_000;

impl Arena<'_> {
    /// Hands the engine a command now. A refusal is also in the log.
    pub fn command(&mut self, command: impl Into<Command>) -> Result<(), Refusal> {
        let now = self.now();
        let mut host = Host { venue: self.venue, ground: &mut self.ground };
        let result = self.engine.handle(&mut host, now, command);
        self.collect_events();
        result
    }

    /// The same, for a caller that leaves a refusal to the log.
    pub(super) fn order(&mut self, command: impl Into<Command>) {
        let _ = self.command(command);
    }

    /// Lets time pass.
    pub fn wait(&mut self, millis: Millis) -> Result<(), ArenaError> {
        let end = self.now().saturating_add(millis).min(END_OF_TIME);
        self.run_while(end, |_| true)?;
        self.go_to(end);
        Ok(())
    }

    /// Runs the timers and turns that are due by `end`, while `holds` is true. The clock stays at
    /// the last of them.
    pub(crate) fn run_while(&mut self, end: Millis, holds: impl Fn(&Self) -> bool) -> Done {
        loop {
            let next = self.engine.next_deadline().into_iter().chain(self.next_thought()).min();
            match next.filter(|&next| next <= end.min(END_OF_TIME - 1) && holds(self)) {
                Some(next) => {
                    self.check_limits()?;
                    self.charge(cost::STEP + self.ground.fighters.len() as u64);
                    self.go_to(next);
                }
                None => return Ok(()),
            }
        }
    }

    fn go_to(&mut self, time: Millis) {
        self.ground.now = time.max(self.now());
        let mut host = Host { venue: self.venue, ground: &mut self.ground };
        self.engine.advance_to(&mut host, time);
        self.collect_events();
        self.think();
        self.greet_ghosts();
    }

    /// Runs until a mobile's cast has ended or waits for an answer, and what it threw has landed.
    pub(super) fn finish_cast(&mut self, caster: MobileId) -> Done {
        self.run_while(Millis::MAX, |arena| {
            arena.engine.casting(caster).is_some() && !arena.engine.state.uo.is_aiming(caster)
        })?;
        let end = self.now().saturating_add(LONGEST_FLIGHT);
        let in_flight = |timer: &Timer| matches!(timer, Timer::Wound(_) | Timer::Effects(..));
        self.run_while_due(end, in_flight)
    }

    /// Runs until every effect that ends within the hour has ended. A longer one, such as a form
    /// that lasts a week, is left running.
    pub(super) fn run_until_effects_end(&mut self) -> Done {
        let end = self.now().saturating_add(FOLLOW_EFFECTS_FOR);
        let is_passing = |timer: &Timer| match timer {
            Timer::Repeat { times, .. } => times.is_some(),
            Timer::Uo(..) | Timer::Cdlib(..) | Timer::Tabletop(..) => false,
            _ => true,
        };
        self.run_while_due(end, is_passing)
    }

    /// Runs as long as a `wanted` timer is due by `end`.
    fn run_while_due(&mut self, end: Millis, wanted: impl Fn(&Timer) -> bool) -> Done {
        // The timers are searched again only when the one that was found has gone.
        let found = Cell::new(None);
        self.run_while(end, |arena| {
            let timers = &arena.engine.state.timers;
            if found.get().is_none_or(|id| !timers.contains_key(&id)) {
                let mut soon = timers.iter().take_while(|(id, _)| id.at <= end);
                found.set(soon.find(|(_, timer)| wanted(timer)).map(|(id, _)| *id));
            }
            found.get().is_some()
        })
    }

    /// Moves the engine's events to the log, then sends the follow-up commands that the step queued.
    pub(super) fn collect_events(&mut self) {
        let work = self.engine.take_work();
        self.charge(work);
        for timed in self.engine.drain_events() {
            self.usage.events += event_size(&timed.event);
            self.last.cliloc = timed.event.cliloc().or(self.last.cliloc);
            match &timed.event {
                Event::Regenerated { .. } => continue,
                Event::Refused { reason, .. } => self.last.refusal = Some(*reason),
                Event::CastEnded { outcome, .. } => {
                    self.last.outcome = Some(*outcome);
                    self.last.refusal = self.last.refusal.filter(|_| *outcome == Outcome::Refused);
                }
                Event::Asked { mobile, options, .. } => {
                    if let Some(actor) = self.ground.actor_mut(*mobile) {
                        actor.question.clone_from(options);
                    }
                }
                _ => {}
            }
            self.log.push(Entry::Event(timed));
        }
        while let Some((user, item)) = self.ground.uses.pop() {
            self.operate(user, item);
        }
        while let Some(mobile) = self.ground.arrivals.pop() {
            self.resume_regeneration(mobile);
        }
    }

    /// Tells the engine of a mobile that is new, or whose gauges were changed behind its back.
    pub(super) fn resume_regeneration(&mut self, mobile: MobileId) {
        if self.ground.regeneration && self.is_alive(mobile) {
            self.order(Command::Regenerate { mobile, on: true });
        }
    }

    /// The spell that an item releases when it is used.
    pub(super) fn spell_in(&self, item: ItemId) -> Option<SpellId> {
        self.venue.book.object_spell(&self.ground.thing(item)?.view())
    }

    /// What a double click does.
    pub(super) fn operate(&mut self, user: MobileId, item: ItemId) {
        let Some(mut sort) = self.ground.thing(item).map(|thing| thing.sort) else { return };
        if let Some(spell) = self.spell_in(item) {
            let harmful = self.venue.book.spell(spell).is_some_and(|spell| spell.harmful);
            let target = if harmful { self.usual_target(user) } else { user };
            return self.order(Cast::new(user, spell).at(target).using(Source::Object(item)));
        }
        let mut sprung = None;
        let did = match &mut sort {
            ThingKind::Book { .. } => {
                return self.order(Command::OpenBook { mobile: user, book: item });
            }
            ThingKind::Conjured { .. } => {
                return self.order(Command::UseGate { mobile: user, gate: item });
            }
            ThingKind::Door { open } => {
                *open = !*open;
                if *open { "opens" } else { "shuts" }
            }
            ThingKind::Container { lock: Some(_), .. } => "cannot open the locked",
            ThingKind::Container { trap: trap @ Some(_), .. }
                if !self.ground.actor(user).is_some_and(|it| it.flags.staff) =>
            {
                sprung = trap.take();
                "sets off the trap of"
            }
            ThingKind::Container { open, .. } => {
                *open = true;
                "opens"
            }
            _ => "finds no use for",
        };
        self.ground.alter_thing(item, |thing| thing.sort = sort);
        self.tell(format!("{} {did} {}", self.name(user), self.ground.name_of(item.0)));
        sprung.inspect(|&trap| self.trigger_trap(trap, item, user));
    }

    fn trigger_trap(&mut self, trap: TrapKind, item: ItemId, victim: MobileId) {
        let (reach, least, most) = match trap {
            TrapKind::Magic { power } => (1, power, power),
            TrapKind::Dart => (3, 5, 15),
            TrapKind::Explosion => (3, 10, 30),
        };
        if self.tiles_to_item(victim, item) <= reach {
            let damage = self.ground.dice.between(least.into(), most.into()) as i32;
            self.order(Command::Harm { victim, source: None, damage });
        }
    }

    pub(super) fn tiles_to_item(&self, mobile: MobileId, item: ItemId) -> u32 {
        let place = self.ground.thing(item).and_then(|thing| match thing.holder {
            Some(holder) => Some(self.ground.actor(holder)?.at),
            None => Some(thing.at),
        });
        place.zip(self.ground.actor(mobile)).map_or(u32::MAX, |(at, actor)| at.distance(actor.at))
    }
}
