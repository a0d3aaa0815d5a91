//! What stays on a mobile for a time: buffs, poisons, disguises and named statuses.

use std::collections::BTreeMap;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Interruption, Modified, Number, Pool, React, Stat, Trigger};

use crate::state::{State, Timer, TimerId};
use crate::step::work::cost;
use crate::step::{Frame, Step};
use crate::{Change, Ending, Event, Millis, MobileId, SpellId};

pub(crate) const POISON: &str = "poison";
pub(crate) const PARALYSIS: &str = "paralysis";
pub(crate) const INVISIBILITY: &str = "invisibility";
pub(crate) const REFLECTION: &str = "reflection";
pub(crate) const MEDITATION: &str = "meditation";

/// Ordered by bearer and then by age, so that a mobile's statuses lie together, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct StatusId {
    pub(crate) bearer: MobileId,
    serial: u64,
}

/// A status that has begun.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveStatus {
    pub(crate) name: CompactString,
    pub(crate) value: Option<Number>,
    pub(crate) spell: Option<SpellId>,
    pub(crate) caster: MobileId,
    pub(crate) undo: Cleanup,
    pub(crate) ends: Option<TimerId>,
    /// The timers that stop with it.
    timers: Vec<TimerId>,
    /// The status that it was begun inside, and those begun inside it.
    parent: Option<StatusId>,
    children: Vec<StatusId>,
    /// Whether its end also ends its parent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) linked: bool,
    pub(crate) reactions: Vec<(React, Frame)>,
    /// The skill or the resistance that its value is added to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) modifies: Option<Modified>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) broken_by: Vec<Interruption>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_cooldown: bool,
}

/// The change to undo in the host's world when a status ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cleanup {
    Nothing,
    Modify(Stat, i32),
    Disguise,
    Hide,
}

impl ActiveStatus {
    pub(crate) fn new(name: &str, frame: &Frame) -> Self {
        Self {
            name: name.into(),
            value: None,
            spell: frame.spell,
            caster: frame.caster,
            undo: Cleanup::Nothing,
            ends: None,
            timers: Vec::new(),
            parent: frame.status,
            children: Vec::new(),
            linked: false,
            reactions: Vec::new(),
            modifies: None,
            broken_by: Vec::new(),
            is_cooldown: false,
        }
    }

    /// Its end, and the timers that stop with it.
    pub(crate) fn timers(&self) -> impl Iterator<Item = TimerId> {
        self.timers.iter().copied().chain(self.ends)
    }

    /// The work of finding it among its bearer's and of copying it.
    pub(crate) fn copy_cost(&self) -> u64 {
        let reactions =
            self.reactions.iter().map(|(_, frame)| 8 * cost::RECORD + frame.copy_cost());
        let parts = (4 + self.timers.len() + self.children.len()) as u64;
        parts * cost::RECORD + cost::text(self.name.len()) + reactions.sum::<u64>()
    }

    #[must_use]
    pub(crate) fn with_value(self, value: impl Into<Number>) -> Self {
        Self { value: Some(value.into()), ..self }
    }

    #[must_use]
    pub(crate) fn with_cleanup(self, undo: Cleanup) -> Self {
        Self { undo, ..self }
    }
}

impl State {
    /// A mobile's statuses, oldest first.
    pub(crate) fn statuses_of(
        &self,
        bearer: MobileId,
    ) -> impl Iterator<Item = (StatusId, &ActiveStatus)> {
        let all = self.statuses.range(StatusId { bearer, serial: 0 }..);
        all.take_while(move |(id, _)| id.bearer == bearer).map(|(id, status)| (*id, status))
    }

    #[inline(always)]
    pub(crate) fn status(&self, bearer: MobileId, name: &str) -> Option<(StatusId, &ActiveStatus)> {
        if self.statuses.is_empty() { None } else { self.find_status(bearer, name) }
    }

    #[inline(never)]
    fn find_status(&self, bearer: MobileId, name: &str) -> Option<(StatusId, &ActiveStatus)> {
        self.statuses_of(bearer).find(|(_, status)| status.name == name)
    }

    pub(crate) fn has(&self, bearer: MobileId, name: &str) -> bool {
        self.status(bearer, name).is_some()
    }
}

impl Step<'_> {
    pub(crate) fn begin_status(
        &mut self,
        bearer: MobileId,
        status: ActiveStatus,
        lasts: Option<Millis>,
    ) -> StatusId {
        let id = StatusId { bearer, serial: self.state.next_serial() };
        let ends = lasts.map(|lasts| self.schedule(lasts, Timer::StatusEnds(id)));
        let (name, value) = (status.name.clone(), status.value);
        self.emit(Event::StatusBegan { mobile: bearer, status: name, value, lasts_ms: lasts });
        if let Some((parent, mut outer)) =
            status.parent.and_then(|it| Some((it, self.state.statuses.get(&it)?.clone())))
        {
            outer.children.retain(|child| self.state.statuses.contains_key(child));
            outer.children.push(id);
            self.state.statuses.insert(parent, outer);
        }
        self.state.statuses.insert(id, ActiveStatus { ends, ..status });
        id
    }

    /// Puts back the statuses of a mobile that had left, given the new ids of their timers. Those
    /// whose time is up, or whose parent has ended meanwhile, are ended.
    pub(crate) fn resume_statuses(
        &mut self,
        statuses: Vec<(StatusId, ActiveStatus)>,
        new_ids: &BTreeMap<TimerId, TimerId>,
    ) {
        let ids: Vec<StatusId> = statuses.iter().map(|(id, _)| *id).collect();
        for (id, mut status) in statuses {
            status.ends = status.ends.and_then(|old| new_ids.get(&old).copied());
            status.timers =
                status.timers.iter().filter_map(|old| new_ids.get(old)).copied().collect();
            status.children.retain(|child| child.bearer == id.bearer);
            self.state.reserve_serial(id.serial);
            self.state.has_had_modifiers |= status.modifies.is_some();
            self.state.statuses.insert(id, status);
        }
        for id in ids {
            let Some(status) = self.state.statuses.get(&id) else { continue };
            let (name, value, parent) = (status.name.clone(), status.value, status.parent);
            let lasts_ms = status.ends.map(|timer| timer.at.saturating_sub(self.now()));
            match parent.map(|parent| self.state.statuses.get_mut(&parent)) {
                Some(None) => {
                    self.end_status(id, Ending::Broken);
                    continue;
                }
                Some(Some(outer)) if !outer.children.contains(&id) => outer.children.push(id),
                _ => {}
            }
            match lasts_ms {
                Some(0) => self.end_status(id, Ending::Expired),
                _ => self.emit(Event::StatusBegan {
                    mobile: id.bearer,
                    status: name,
                    value,
                    lasts_ms,
                }),
            }
        }
    }

    /// Ends the statuses on other mobiles that last only as long as one of this mobile's.
    pub(crate) fn end_children_on_others(&mut self, mobile: MobileId) {
        let children = self.state.statuses_of(mobile).flat_map(|(_, status)| &status.children);
        let others: Vec<StatusId> = children.filter(|it| it.bearer != mobile).copied().collect();
        for child in others {
            // The parent leaves with its bearer, so a link must not end it.
            if let Some(status) = self.state.statuses.get_mut(&child) {
                status.linked = false;
            }
            self.end_status(child, Ending::Broken);
        }
    }

    /// A status's time is up. Its effects that are due at this very instant run first.
    pub(crate) fn expire_status(&mut self, id: StatusId) {
        if !self.has_effects_due(id) {
            return self.end_status(id, Ending::Expired);
        }
        let ends = self.schedule(0, Timer::StatusEnds(id));
        if let Some(status) = self.state.statuses.get_mut(&id) {
            status.ends = Some(ends);
        }
    }

    /// Whether a `repeat` or a `delay` of a status, or of one inside it, is due now.
    fn has_effects_due(&self, id: StatusId) -> bool {
        let is_due = |timer: &TimerId| {
            timer.at <= self.now()
                && matches!(
                    self.state.timers.get(timer),
                    Some(Timer::Repeat { .. } | Timer::Effects(..))
                )
        };
        let mut open = vec![id];
        while let Some(next) = open.pop() {
            let Some(status) = self.state.statuses.get(&next) else { continue };
            if status.timers.iter().any(is_due) {
                return true;
            }
            open.extend(&status.children);
        }
        false
    }

    /// Adds to a status's time; with `None` it no longer has an end.
    pub(crate) fn extend_status(&mut self, id: StatusId, more: Option<Millis>) {
        let Some(status) = self.state.statuses.get(&id).cloned() else { return };
        self.unschedule(status.ends);
        let left = status.ends.map(|timer| timer.at.saturating_sub(self.now()));
        let lasts_ms = left.zip(more).map(|(left, more)| left.saturating_add(more));
        let ends = lasts_ms.map(|lasts| self.schedule(lasts, Timer::StatusEnds(id)));
        let (name, value) = (status.name.clone(), status.value);
        self.emit(Event::StatusBegan { mobile: id.bearer, status: name, value, lasts_ms });
        self.state.statuses.insert(id, ActiveStatus { ends, ..status });
    }

    /// Sets a timer that stops with a status. If that has ended already, there is none.
    pub(crate) fn schedule_within(
        &mut self,
        status: Option<StatusId>,
        after: Millis,
        timer: Timer,
    ) {
        let Some(id) = status else {
            self.schedule(after, timer);
            return;
        };
        let Some(mut status) = self.state.statuses.get(&id).cloned() else { return };
        status.timers.retain(|timer| self.state.timers.contains_key(timer));
        status.timers.push(self.schedule(after, timer));
        self.state.statuses.insert(id, status);
    }

    /// It cannot fail, because a reaction to the expiry runs as a separate step.
    pub(crate) fn end_status(&mut self, id: StatusId, cause: Ending) {
        let Some(status) = self.state.statuses.remove(&id) else { return };
        let mobile = id.bearer;
        status.timers.into_iter().chain(status.ends).for_each(|timer| self.unschedule(timer));
        self.emit(Event::StatusEnded { mobile, status: status.name, cause });
        status.children.into_iter().for_each(|child| self.end_status(child, cause));
        if let Some(parent) = status.parent.filter(|_| status.linked) {
            self.end_status(parent, cause);
        }
        match status.undo {
            _ if self.view(mobile).is_none() => return,
            Cleanup::Nothing => {}
            Cleanup::Modify(stat, by) => self.shift_stat(mobile, stat, by.saturating_neg()),
            Cleanup::Disguise => self.change(Change::Disguise { mobile, look: None }),
            Cleanup::Hide if cause == Ending::Replaced => {}
            Cleanup::Hide => self.show(mobile),
        }
        for (react, frame) in status.reactions {
            if react.to == Trigger::Expiry && cause == Ending::Expired {
                self.schedule_expiry_reaction(react, frame);
            }
        }
    }

    #[inline]
    pub(crate) fn end_named(&mut self, bearer: MobileId, name: &str, cause: Ending) {
        while let Some((id, _)) = self.state.status(bearer, name) {
            self.end_status(id, cause);
        }
    }

    /// Ends each of a mobile's statuses that is `chosen`.
    pub(crate) fn end_statuses(
        &mut self,
        bearer: MobileId,
        cause: Ending,
        chosen: impl Fn(&ActiveStatus) -> bool,
    ) {
        let all = self.state.statuses_of(bearer).filter(|(_, status)| chosen(status));
        let ids: Vec<StatusId> = all.map(|(id, _)| id).collect();
        ids.into_iter().for_each(|id| self.end_status(id, cause));
    }

    pub(crate) fn shift_stat(&mut self, mobile: MobileId, stat: Stat, by: i32) {
        self.change(Change::Modify { mobile, stat, by });
        let Some(view) = self.view_mut(mobile) else { return };
        let (value, pool) = match stat {
            Stat::Strength => (&mut view.strength, Pool::Hits),
            Stat::Dexterity => (&mut view.dexterity, Pool::Stamina),
            Stat::Intelligence => (&mut view.intelligence, Pool::Mana),
            _ => return,
        };
        *value = value.saturating_add(by);
        crate::rules::on_pool_lowered(self, mobile, pool);
    }

    /// Shows a mobile, however it was hidden.
    pub(crate) fn reveal(&mut self, mobile: MobileId) {
        self.end_named(mobile, INVISIBILITY, Ending::Broken);
        self.show(mobile);
    }

    fn show(&mut self, mobile: MobileId) {
        if let Some(view) = self.view_mut(mobile).filter(|view| view.hidden) {
            view.hidden = false;
            self.change(Change::Hide { mobile, hidden: false });
            self.emit(Event::Revealed { mobile });
        }
    }

    /// What acting or being hurt does to a mobile. Hidden staff stay hidden.
    pub(crate) fn reveal_and_end_meditation(&mut self, mobile: MobileId) {
        if self.view(mobile).is_some_and(|view| view.hidden && !view.staff) {
            self.reveal(mobile);
        }
        self.end_named(mobile, MEDITATION, Ending::Broken);
    }
}
