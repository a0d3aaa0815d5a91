//! Buffs and curses. The host is told of those to stats; the engine itself applies those to skills
//! and resistances.

use spellwright_schema::{Element, Modified, Modify, Number, Pool, Skill, Stat};

use crate::state::{State, Timer};
use crate::status::{ActiveStatus, Cleanup};
use crate::step::{Done, Frame, Step};
use crate::{Ending, MobileId};

impl State {
    /// The sum of a mobile's buffs and curses to a skill or a resistance.
    #[inline(always)]
    pub(crate) fn modifier(&self, mobile: MobileId, of: Modified) -> i64 {
        if self.has_had_modifiers { self.sum_of_modifiers(mobile, of) } else { 0 }
    }

    #[inline(never)]
    fn sum_of_modifiers(&self, mobile: MobileId, of: Modified) -> i64 {
        let statuses = self.statuses_of(mobile).filter(|(_, it)| it.modifies == Some(of));
        statuses.filter_map(|(_, it)| it.value).map(Number::floor).fold(0, i64::saturating_add)
    }

    /// A skill with its buffs and curses. No curse takes it below 0.
    #[inline(always)]
    pub(crate) fn modified_skill(&self, mobile: MobileId, skill: Skill, points: Number) -> Number {
        match self.modifier(mobile, Modified::Skill(skill)) {
            0 => points,
            by => points.checked_add(by.into()).unwrap_or(points).max(Number::ZERO),
        }
    }

    /// What a mobile's buffs and curses to its resistance leave of a wound, rounded down.
    #[inline]
    pub(super) fn after_resistance(
        &self,
        victim: MobileId,
        element: Option<Element>,
        amount: i32,
    ) -> i32 {
        match element.map_or(0, |it| self.modifier(victim, Modified::Resistance(it))) {
            0 => amount,
            percent => {
                let left = i64::from(amount).saturating_mul(100_i64.saturating_sub(percent).max(0));
                (left / 100).try_into().unwrap_or(i32::MAX)
            }
        }
    }
}

impl Step<'_> {
    pub(super) fn modify(&mut self, modify: &Modify, frame: &Frame) -> Done {
        let (by, lasts) = (self.whole(&modify.by, frame)?, self.millis(&modify.lasts, frame)?);
        let target = frame.target;
        if !self.is_alive(target) || by < 0 && !self.can_be_hurt(target) {
            return Ok(());
        }
        for modified in modify.changes() {
            let name = modified.status(by >= 0);
            let Some(by) = self.replace_modifier(modified, &name, by, frame) else { continue };
            let mut status = ActiveStatus::new(&name, frame).with_value(by);
            let Modified::Stat(stat) = modified else {
                status.modifies = Some(modified);
                self.state.has_had_modifiers = true;
                self.begin_status(target, status, Some(lasts));
                self.check_limits(frame)?;
                continue;
            };
            // Before the status, so that even a curse of no length cuts the pool.
            if let Some(pool) = stat.pool().filter(|_| modify.cuts_pools) {
                self.schedule(0, Timer::CutPool(target, pool));
            }
            self.begin_status(target, status.with_cleanup(Cleanup::Modify(stat, by)), Some(lasts));
            self.shift_stat(target, stat, by);
        }
        Ok(())
    }

    /// Ends the buff or curse that a new one replaces. Gives the size of the new one, or `None` if
    /// the old one stays.
    fn replace_modifier(
        &mut self,
        modified: Modified,
        name: &str,
        by: i32,
        frame: &Frame,
    ) -> Option<i32> {
        let target = frame.target;
        if !self.book.uo(frame.spell).stat_changes_stack {
            let size = self.state.status(target, name).and_then(|(_, old)| old.value);
            if size.is_some_and(|size| size.abs() >= Number::from(by).abs()) {
                return None;
            }
            self.end_named(target, name, Ending::Replaced);
            return Some(by);
        }
        self.end_statuses(target, Ending::Replaced, |old| {
            old.name == name && old.spell == frame.spell
        });
        let view = self.view(target)?;
        let has = match modified {
            Modified::Stat(Stat::Strength) => view.strength,
            Modified::Stat(Stat::Dexterity) => view.dexterity,
            Modified::Stat(Stat::Intelligence) => view.intelligence,
            _ => return Some(by),
        };
        Some(by.max(-has.max(0)))
    }

    pub(crate) fn cut_pool(&mut self, mobile: MobileId, pool: Pool) {
        if let Some(gauge) =
            self.view(mobile).map(|view| view.gauge(pool)).filter(|it| it.now > it.max)
        {
            self.add_to(mobile, pool, gauge.max.max(1).saturating_sub(gauge.now));
        }
    }
}
