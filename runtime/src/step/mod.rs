//! One command or timer, run as a transaction.

mod dispatch;
mod frame;
mod memo;
mod scope;
mod skills;
mod stop;
mod views;
pub(crate) mod work;

pub(crate) use frame::Frame;
pub(crate) use stop::{Done, Stop, ensure};

use spellwright_schema::{Id, Pool, Spell};

use crate::ledger::Undo;
use crate::push::push_in_place;
use crate::reuse::clone_by_field;
use crate::state::{State, Timer, TimerId};
use crate::{
    Change, Ending, Event, Millis, MobileId, MobileView, Outcome, Refusal, Rulebook, SpellId,
    Target, Timed, World, rules,
};
use memo::Memo;
use stop::{Fault, Refused};
use views::{ChangedPools, Views};

/// The events and changes that a step buffers until it succeeds. Steps reuse its allocations.
#[derive(Debug, Default)]
pub(crate) struct Buffer {
    pub(crate) events: Vec<Timed>,
    pub(crate) meter: work::Meter,
    /// Outlives the step that it failed, until the host forces more rolls.
    pub(crate) rejected_roll: Option<crate::RejectedRoll>,
    changes: Vec<Change>,
    views: Views,
    memo: Memo,
    loaded: crate::script::Loaded,
}

clone_by_field!(Buffer { events, meter, rejected_roll, changes, views, memo, loaded });

impl Buffer {
    pub(crate) fn unload_scripts(&mut self) {
        self.loaded = Default::default();
    }
}

/// A step under way. Mobiles read as its changes have left them; items and tiles as it found them.
pub(crate) struct Step<'a> {
    pub(crate) book: &'a Rulebook,
    pub(crate) state: &'a mut State,
    pub(crate) world: &'a mut dyn World,
    buffer: &'a mut Buffer,
    events_before: usize,
    refused: Option<Refusal>,
    /// The cast that a fault would end.
    pub(crate) cast: Option<(MobileId, SpellId)>,
    pub(crate) effects_run: u32,
    pub(crate) nesting: u32,
    #[cfg(feature = "lua")]
    pub(crate) script_calls: u32,
    /// Set while a reaction runs, since nothing reacts to one.
    pub(crate) reacting: bool,
    pub(crate) last_aggression: Option<(MobileId, MobileId)>,
}

impl<'a> Step<'a> {
    pub(crate) fn new(
        book: &'a Rulebook,
        state: &'a mut State,
        buffer: &'a mut Buffer,
        world: &'a mut dyn World,
    ) -> Self {
        let events_before = buffer.events.len();
        Self {
            book,
            state,
            world,
            buffer,
            events_before,
            refused: None,
            cast: None,
            effects_run: 0,
            nesting: 0,
            #[cfg(feature = "lua")]
            script_calls: 0,
            reacting: false,
            last_aggression: None,
        }
    }

    /// Commits the step, or after a fault only the report of it. Gives the step's refusal.
    pub(crate) fn finish(&mut self, done: Done) -> Option<Refusal> {
        if let Err(Stop::Fault(fault)) = done {
            self.discard();
            self.report(*fault);
        }
        self.charge(work::cost::STEP);
        self.state.settle(true);
        self.buffer.views.clear();
        if !self.buffer.changes.is_empty() {
            self.buffer.changes.drain(..).for_each(|change| self.world.apply(change));
        }
        self.refused
    }

    #[cold]
    fn discard(&mut self) {
        self.state.settle(false);
        self.buffer.views.clear();
        self.buffer.changes.clear();
        for discarded in self.buffer.events.drain(self.events_before..) {
            self.buffer.meter.pending_events -= work::event_size(&discarded.event);
        }
        self.refused = None;
    }

    /// Ends the cast and the status that failed, so that neither can fail again or hang.
    #[cold]
    fn report(&mut self, Fault { message, spell, status }: Fault) {
        let spell = self.key(spell.or(self.cast.map(|(_, spell)| spell)));
        self.emit(Event::Error { spell, message });
        if let Some(status) = status {
            self.end_status(status, Ending::Broken);
        }
        if let Some((caster, spell)) = self.cast {
            rules::abandon(self, caster, spell);
            self.end_cast(caster, spell, Target::None, Outcome::Error);
        }
    }

    #[cfg(feature = "lua")]
    pub(crate) fn loaded(&mut self) -> &mut crate::script::Loaded {
        &mut self.buffer.loaded
    }

    pub(crate) fn memo(&mut self) -> &mut Memo {
        &mut self.buffer.memo
    }

    pub(crate) fn now(&self) -> Millis {
        self.state.now
    }

    #[inline(always)]
    pub(crate) fn emit(&mut self, event: Event) {
        self.charge_event(&event);
        push_in_place(&mut self.buffer.events, Timed { at_ms: self.state.now, event });
    }

    #[inline(always)]
    pub(crate) fn change(&mut self, change: Change) {
        self.charge_change(&change);
        push_in_place(&mut self.buffer.changes, change);
    }

    #[inline]
    pub(crate) fn schedule(&mut self, after: Millis, timer: Timer) -> TimerId {
        let id = TimerId { at: self.now().saturating_add(after), serial: self.state.next_serial() };
        self.charge_timer(&timer);
        self.state.timers.insert(id, timer);
        id
    }

    pub(crate) fn unschedule(&mut self, timer: impl Into<Option<TimerId>>) {
        if let Some(timer) = timer.into() {
            self.state.timers.remove(&timer);
        }
    }

    /// Removes a timer of any kind, with the name that a script knows it by.
    pub(crate) fn take_timer(&mut self, id: TimerId) -> Option<Timer> {
        let timer = self.state.timers.remove(&id)?;
        if let Timer::Script(due) = &timer {
            self.state.scripts.timers.remove(&due.0);
        }
        Some(timer)
    }

    /// Schedules a timer that was taken.
    pub(crate) fn put_timer(&mut self, after: Millis, timer: Timer) -> TimerId {
        let name = if let Timer::Script(due) = &timer { Some(due.0.clone()) } else { None };
        let id = self.schedule(after, timer);
        if let Some(name) = name {
            self.state.scripts.timers.insert(name, id);
        }
        id
    }

    /// A spell's key, for an event.
    #[inline(always)]
    pub(crate) fn key(&self, spell: Option<SpellId>) -> Option<Id<Spell>> {
        match self.book.spell(spell?) {
            Some(spell) => Some(spell.key.clone()),
            None => self.withdrawn_key(spell?),
        }
    }

    #[cold]
    fn withdrawn_key(&self, spell: SpellId) -> Option<Id<Spell>> {
        self.state.withdrawn.key(spell).map(Id::new)
    }

    /// A mobile that is in the world.
    #[inline]
    pub(crate) fn view(&mut self, mobile: MobileId) -> Option<&MobileView> {
        self.view_mut(mobile).map(|view| &*view)
    }

    /// The same, to keep it in line with a change that is being made.
    #[inline]
    pub(crate) fn view_mut(&mut self, mobile: MobileId) -> Option<&mut MobileView> {
        self.slot(mobile).as_mut()
    }

    /// Called from many places, so a copy in each would crowd the processor's cache of code.
    #[inline(never)]
    fn slot(&mut self, mobile: MobileId) -> &mut Option<MobileView> {
        self.buffer.views.slot(mobile, self.world)
    }

    /// The points of the declared pools that it has changed, which the host does not have yet.
    pub(crate) fn changed_pools(&self) -> &ChangedPools {
        &self.buffer.views.changed_pools
    }

    /// The same, to change.
    pub(crate) fn changed_pools_mut(&mut self) -> &mut ChangedPools {
        &mut self.buffer.views.changed_pools
    }

    /// Takes a summoned creature out of the world.
    pub(crate) fn remove_mobile(&mut self, mobile: MobileId) {
        rules::on_removed(self, mobile);
        self.state.scripts.remove_mobile(mobile);
        *self.slot(mobile) = None;
        self.change(Change::Vanish { mobile });
    }

    /// A copy of a mobile; one that is gone is a refusal.
    #[inline(always)]
    pub(crate) fn mobile(&mut self, mobile: MobileId) -> Done<MobileView> {
        Ok(*self.view(mobile).ok_or(Refusal::Gone)?)
    }

    /// A copy of a mobile that is about to act; one that is gone or dead is a refusal.
    #[inline(always)]
    pub(crate) fn actor(&mut self, mobile: MobileId) -> Done<MobileView> {
        let view = self.view(mobile).ok_or(Refusal::Gone)?;
        ensure(!view.dead, Refusal::Dead)?;
        Ok(*view)
    }

    pub(crate) fn is_alive(&mut self, mobile: MobileId) -> bool {
        self.view(mobile).is_some_and(|view| !view.dead)
    }

    /// Adds to a gauge, keeping it between nothing and its most, and gives what was really added.
    pub(crate) fn add_to(&mut self, mobile: MobileId, pool: Pool, amount: i32) -> i32 {
        let Some(view) = self.view_mut(mobile) else { return 0 };
        let gauge = view.gauge_mut(pool);
        let before = gauge.now;
        let value = before.saturating_add(amount).min(gauge.max.max(before)).max(0);
        gauge.now = value;
        self.change(Change::SetPool { mobile, pool, value });
        if value < before {
            rules::on_pool_lowered(self, mobile, pool);
        }
        value.saturating_sub(before)
    }

    /// Pays a cost that the mobile is known to have.
    #[inline(always)]
    pub(crate) fn pay(&mut self, mobile: MobileId, pool: Pool, amount: i32) {
        if amount > 0 {
            self.add_to(mobile, pool, -amount);
            self.emit(Event::Paid { mobile, pool, amount });
        }
    }

    /// Tells `mobile` of a refusal, and gives whether there was one. A fault is passed on.
    #[inline]
    pub(crate) fn tell_refusal(&mut self, mobile: MobileId, done: Done) -> Done<bool> {
        match done {
            Ok(()) => Ok(false),
            Err(Stop::Refused(refused)) => {
                self.refuse(mobile, *refused);
                Ok(true)
            }
            Err(fault) => Err(fault),
        }
    }

    #[cold]
    fn refuse(&mut self, mobile: MobileId, Refused { reason, cliloc, text }: Refused) {
        self.refused = Some(reason);
        self.emit(Event::Refused { mobile, reason, cliloc, text });
    }

    /// Runs a stage of a cast. A refusal from it ends the cast and keeps what was spent; a fault
    /// ends it and takes the whole step back.
    pub(crate) fn stage(
        &mut self,
        caster: MobileId,
        spell: SpellId,
        work: impl FnOnce(&mut Self) -> Done,
    ) -> Done {
        self.cast = Some((caster, spell));
        let done = work(self);
        if self.tell_refusal(caster, done)? {
            self.end_cast(caster, spell, Target::None, Outcome::Refused);
        }
        Ok(())
    }

    pub(crate) fn end_cast(
        &mut self,
        caster: MobileId,
        spell: SpellId,
        target: Target,
        outcome: Outcome,
    ) {
        if let Some(enumeration) = self.state.dice.enumeration() {
            enumeration.cast_ended(outcome);
        }
        if let Some(spell) = self.key(Some(spell)) {
            self.emit(Event::CastEnded { caster, spell, target, outcome });
        }
        if outcome == Outcome::Success {
            rules::cooldown::start(self, caster, spell);
        }
    }
}
