//! A mobile's skills, as a spell's system reads them.

use spellwright_schema::{Number, Skill, UoRules};

use super::Step;
use crate::{MobileId, SpellId};

/// A step remembers this many skills. A cast at one target reads three or four.
const MOST_REMEMBERED: usize = 8;

/// The skills with their bonuses that a step has worked out. They follow from the host's answers,
/// which do not change during a step.
pub(super) type KnownSkills = Vec<((MobileId, Option<SpellId>, Skill), Number)>;

impl Step<'_> {
    /// A skill with the bonuses of the stats and the race, and with its buffs and curses.
    #[inline(never)]
    pub(crate) fn skill(
        &mut self,
        spell: Option<SpellId>,
        mobile: MobileId,
        skill: Skill,
    ) -> Number {
        let value = match self.book.has_skill_bonuses || self.book.has_stat_weights {
            true => self.skill_with_bonuses(spell, mobile, skill),
            false => self.world.skill(mobile, skill),
        };
        self.state.modified_skill(mobile, skill, value)
    }

    #[inline(never)]
    fn skill_with_bonuses(
        &mut self,
        spell: Option<SpellId>,
        mobile: MobileId,
        skill: Skill,
    ) -> Number {
        let key = (mobile, spell, skill);
        if let Some(&(_, value)) = self.buffer.views.skills.iter().find(|(known, _)| *known == key)
        {
            return value;
        }
        let value = self.with_stat_bonus(self.book.uo(spell), mobile, skill);
        let value = self.with_race_bonus(mobile, skill, value).unwrap_or(value);
        let known = &mut self.buffer.views.skills;
        if known.len() == MOST_REMEMBERED {
            known.clear();
        }
        known.push((key, value));
        value
    }

    fn with_stat_bonus(&self, rules: &UoRules, mobile: MobileId, skill: Skill) -> Number {
        let base = self.world.skill(mobile, skill);
        match rules.stat_weights.is_empty() {
            true => base,
            false => rules.effective_skill(skill, base, self.world.base_stats(mobile)),
        }
    }

    /// Adds the per cent that a race gives, if it gives any, cut to whole tenths of a point.
    fn with_race_bonus(&self, mobile: MobileId, skill: Skill, value: Number) -> Option<Number> {
        let percent = self.book.has_skill_bonuses.then(|| self.world.skill_bonus(mobile, skill));
        let hundredths = value.checked_mul(percent.filter(|&it| it != Number::ZERO)?)?;
        value
            .checked_add(Number::ratio(hundredths.numerator() / hundredths.denominator() / 10, 10)?)
    }
}
