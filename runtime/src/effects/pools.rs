//! Gains and losses in pools: the three gauges, and those that systems declare.

use spellwright_schema::{AnyPool, DeclaredName, Drain, Heal, Number, Pool};

use super::points;
use crate::step::{Done, Frame, Step, Stop};
use crate::{Change, Event, MobileId, Refusal, SpellId};

impl Step<'_> {
    pub(super) fn heal(&mut self, heal: &Heal, frame: &Frame) -> Done {
        let roll = self.eval(&heal.amount, frame)?;
        let bonus = self.eval_or(heal.bonus.as_ref(), frame, Number::ZERO)?;
        let (amount, target) = (points(roll.checked_add(bonus))?, frame.target);
        if amount <= 0 || !self.is_alive(target) {
            return Ok(());
        }
        match heal.pool {
            AnyPool::Gauge(pool) => {
                self.add_to(target, pool, amount);
                self.emit(Event::Healed { target, pool, amount, spell: self.key(frame.spell) });
            }
            AnyPool::Declared(pool) => drop(self.add_to_declared(target, pool, amount.into())),
        }
        Ok(())
    }

    pub(super) fn drain(&mut self, drain: &Drain, frame: &Frame) -> Done {
        let (wanted, target) = (self.whole(&drain.amount, frame)?, frame.target);
        if wanted <= 0 || !self.can_be_hurt(target) {
            return Ok(());
        }
        let taken = match drain.pool {
            AnyPool::Gauge(pool) => {
                let (has, kept) =
                    (self.mobile(target)?.gauge(pool).now, i32::from(pool == Pool::Hits));
                let amount = wanted.min(has.saturating_sub(kept));
                if amount > 0 {
                    self.add_to(target, pool, -amount);
                    self.emit(Event::Drained { target, pool, amount });
                }
                amount
            }
            AnyPool::Declared(pool) => {
                points(Some((-self.add_to_declared(target, pool, (-wanted).into())).into()))?
            }
        };
        if drain.to_caster {
            self.receive(frame.caster, drain.pool, taken, frame.spell);
        }
        Ok(())
    }

    /// Gives a living mobile what a spell took from another, as far as it has room.
    pub(super) fn receive(
        &mut self,
        target: MobileId,
        pool: AnyPool,
        amount: i32,
        spell: Option<SpellId>,
    ) {
        if amount <= 0 || !self.is_alive(target) {
            return;
        }
        match pool {
            AnyPool::Gauge(pool) => {
                if let amount @ 1.. = self.add_to(target, pool, amount) {
                    self.emit(Event::Healed { target, pool, amount, spell: self.key(spell) });
                }
            }
            AnyPool::Declared(pool) => drop(self.add_to_declared(target, pool, amount.into())),
        }
    }

    /// Changes a named attribute for good. One that is a declared pool stays within its limits.
    pub(crate) fn adjust(&mut self, mobile: MobileId, attribute: &str, by: Number) {
        match self.book.declared.pool(attribute) {
            Some((pool, _)) => drop(self.add_to_declared(mobile, pool, by.floor())),
            None => self.tell_adjustment(mobile, attribute, by),
        }
    }

    fn tell_adjustment(&mut self, mobile: MobileId, attribute: &str, by: Number) {
        if by != Number::ZERO && self.view(mobile).is_some() {
            self.change(Change::Adjust { mobile, attribute: attribute.into(), by });
            self.emit(Event::Adjusted { mobile, attribute: attribute.into(), by });
        }
    }

    /// A mobile's points in a declared pool, as this step has left them.
    pub(crate) fn declared_points(&self, mobile: MobileId, pool: DeclaredName) -> i64 {
        let from_host = || self.number_attribute(mobile, pool.as_str()).map_or(0, Number::floor);
        self.changed_pools().get(&(mobile, pool)).copied().unwrap_or_else(from_host)
    }

    /// Adds to a declared pool, keeping it between nothing and its most. Gives what was really added.
    fn add_to_declared(&mut self, mobile: MobileId, pool: DeclaredName, amount: i64) -> i64 {
        let before = self.declared_points(mobile, pool);
        let most = self.book.declared.pool(pool.as_str()).and_then(|(_, rules)| rules.max);
        let most = most.map_or(i32::MAX.into(), i64::from).max(before);
        let after = before.saturating_add(amount).clamp(before.min(0), most);
        self.changed_pools_mut().insert((mobile, pool), after);
        let added = after.saturating_sub(before);
        self.tell_adjustment(mobile, pool.as_str(), added.into());
        added
    }

    /// Refuses a caster that lacks a cost in a declared pool.
    #[inline]
    pub(crate) fn afford(&self, caster: MobileId, costs: &[(DeclaredName, u32)]) -> Done {
        let lacks = |&&(pool, cost): &&(_, u32)| self.declared_points(caster, pool) < cost.into();
        costs.iter().find(lacks).map_or(Ok(()), |(pool, _)| {
            let words = format!("You have too little {}.", pool.as_str().replace('_', " "));
            Err(Stop::from(Refusal::NoPoints).worded(None, Some(words.into())))
        })
    }

    /// Pays the costs that [`Self::afford`] has passed.
    #[inline]
    pub(crate) fn pay_declared(&mut self, caster: MobileId, costs: &[(DeclaredName, u32)]) {
        for &(pool, cost) in costs {
            self.add_to_declared(caster, pool, -i64::from(cost));
        }
    }
}
