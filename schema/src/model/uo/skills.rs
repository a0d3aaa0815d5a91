//! Effective skill, and the chance of a skill check.

use super::UoRules;
use crate::{Declarations, EvalError, Number, Pack, Scope, Skill, Spell, Window};

/// Strength, dexterity and intelligence, without buffs, curses and worn items.
pub type BaseStats = [i32; 3];

/// The skill, in tenths, from which stats add nothing.
const MASTERY: i64 = 1000;

impl UoRules {
    /// Takes the weights of a pack's `skill` records, if these rules have `stat_weights` at all.
    #[doc(hidden)]
    pub fn take_stat_weights(&mut self, pack: &Pack) {
        if !self.stat_weights.is_empty() {
            let declared = Declarations::of(pack);
            let recorded = (pack.skills.iter())
                .filter_map(|it| Some((declared.skill(&it.id)?, it.stat_weights.clone())));
            self.stat_weights.extend(recorded);
        }
    }

    fn weighted_stats(&self, skill: Skill, stats: BaseStats) -> i64 {
        let Some(weights) = self.stat_weights.get(&skill) else { return 0 };
        let weights = [weights.strength, weights.dexterity, weights.intelligence];
        weights
            .into_iter()
            .zip(stats)
            .map(|(weight, stat)| i64::from(weight) * i64::from(stat))
            .sum()
    }

    /// A base skill with the bonus of the stats, which shrinks to nothing at 100 points. The bonus
    /// is cut to whole tenths. Above 100 points it is a penalty, which UOX3 ignores unless it takes
    /// the skill below 0: there the server's 16 bits wrap, to a skill in the thousands.
    pub fn effective_skill(&self, skill: Skill, base: Number, stats: BaseStats) -> Number {
        const SCALE: i64 = 100 * MASTERY;
        let with_bonus = || {
            let tenths = base.checked_mul(10.into())?.floor().max(0);
            let bonus = self.weighted_stats(skill, stats).max(0).checked_mul(MASTERY - tenths)?;
            let total = tenths.checked_mul(SCALE)?.checked_add(bonus)? / SCALE;
            let kept = if total < 0 { i64::from(total as u16) } else { total };
            base.checked_add(Number::ratio((kept - tenths).max(0), 10)?)
        };
        with_bonus().unwrap_or(base)
    }

    /// The chance, from 0 to 1, that a caster of this base skill casts a spell in one of its windows.
    pub fn cast_chance(
        &self,
        spell: &Spell,
        base: Number,
        window: Window,
        stats: BaseStats,
    ) -> Number {
        let skill = spell.cast_skill.unwrap_or(Skill::Magery);
        match self.effective_skill(skill, base, stats) {
            value if value < spell.required_skill.unwrap_or_default() => Number::ZERO,
            value => self.check_chance(skill, value, window, stats),
        }
    }

    /// The chance, from 0 to 1, that an effective skill passes a check. A `skill_chance` that
    /// cannot be worked out gives 0.
    #[doc(hidden)]
    pub fn check_chance(
        &self,
        skill: Skill,
        value: Number,
        window: Window,
        stats: BaseStats,
    ) -> Number {
        let Some(formula) = &self.skill_chance else { return window.chance(value) };
        let stat_bonus =
            if self.stats_aid_checks { self.weighted_stats(skill, stats) / 1000 } else { 0 };
        let chance = formula.eval(&mut Check([value, window.low, window.high, stat_bonus.into()]));
        chance.unwrap_or_default().clamp(Number::ZERO, Number::ONE)
    }
}

/// The variables of `skill_chance`.
pub(crate) const CHECK_VARIABLES: [&str; 4] = ["skill", "low", "high", "stat_bonus"];

/// The values of [`CHECK_VARIABLES`].
struct Check([Number; 4]);

impl Scope for Check {
    fn variable(&mut self, _slot: usize, name: &str) -> Result<Number, EvalError> {
        let at = CHECK_VARIABLES.iter().position(|known| *known == name);
        at.map(|at| self.0[at]).ok_or_else(|| EvalError::UnknownVariable(name.into()))
    }

    /// The formula gives a chance, so it has no dice of its own.
    fn between(&mut self, low: i64, _high: i64) -> i64 {
        low
    }
}
