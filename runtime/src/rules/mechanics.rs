//! The part of a rule set that decides what effects do: damage, resistance, poison and
//! regeneration. The casting sequence is the other part, [`RuleSet`](super::RuleSet).

use spellwright_schema::{Damage, Number, Pool, Resist, Rules};

use super::borrowed::Borrowed;
use super::uo;
use crate::effects::Wound;
use crate::status::StatusId;
use crate::step::{Done, Frame, Step};
use crate::{Millis, MobileId, SpellId};

/// No method has a default, so that each rule set states what it does or whose rule it borrows.
pub(crate) trait Mechanics {
    /// The hit points that a `damage` effect takes, from its roll and its `at_most`, after the
    /// rule set's scaling and resistance. It is not called for `direct` damage.
    fn scale_damage(
        &self,
        step: &mut Step<'_>,
        damage: &Damage,
        roll: Number,
        at_most: Option<Number>,
        frame: &Frame,
    ) -> Done<i32>;

    /// The size of any wound at the moment that it lands, before the victim's statuses react.
    fn land_damage(&self, step: &mut Step<'_>, wound: &Wound) -> Done<i32>;

    /// Whether the frame's target, who is alive, resists.
    fn resists(&self, step: &mut Step<'_>, resist: &Resist, frame: &Frame) -> Done<bool>;

    /// Poisons the frame's target, who can be hurt, and schedules the first tick.
    fn poison(&self, step: &mut Step<'_>, level: i32, frame: &Frame) -> Done;

    /// Runs one tick of a poison. Ticks count from 1, and `last` is the previous tick's damage.
    fn poison_tick(
        &self,
        step: &mut Step<'_>,
        status: StatusId,
        tick: u16,
        last: Option<i32>,
    ) -> Done;

    /// The time until a mobile regains the next point of a pool.
    fn regeneration_interval(
        &self,
        step: &mut Step<'_>,
        mobile: MobileId,
        pool: Pool,
    ) -> Done<Millis>;
}

impl Step<'_> {
    /// The mechanics of a spell's own system. With no spell, those of the pack's main UO system.
    #[inline]
    pub(crate) fn mechanics(&self, spell: Option<SpellId>) -> &'static dyn Mechanics {
        match self.book.rules_for(spell) {
            Rules::Uo(_) => &uo::UoMechanics,
            Rules::None {} | Rules::Cdlib(_) | Rules::Cambridge(_) | Rules::Anarea(_) => &Borrowed,
        }
    }
}
