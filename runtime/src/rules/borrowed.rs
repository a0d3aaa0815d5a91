//! The mechanics of the rule sets whose own rules define no poison, regeneration or `resist` effect:
//! cdlib, Cambridge and Anarea.
//!
//! They borrow those three from classic Ultima Online, along with its numbers for summons, fields,
//! gates and choices. They always get [`numbers`], never those of a UO system in the same pack.

use spellwright_schema::{Damage, Number, Pool, Resist, UoRules};

use super::Mechanics;
use super::uo::UoMechanics;
use crate::effects::{Wound, points};
use crate::status::StatusId;
use crate::step::{Done, Frame, Step};
use crate::{Millis, MobileId};

/// The numbers that go with the borrowed rules.
#[inline(never)]
pub(crate) fn numbers() -> &'static UoRules {
    UoRules::classic()
}

pub(super) struct Borrowed;

impl Mechanics for Borrowed {
    /// Damage is not borrowed: the roll loses only the percentage that the cast found resisted.
    fn scale_damage(
        &self,
        _step: &mut Step<'_>,
        _damage: &Damage,
        roll: Number,
        at_most: Option<Number>,
        frame: &Frame,
    ) -> Done<i32> {
        let whole = i64::from(points(Some(roll.min(at_most.unwrap_or(roll))))?);
        points(Some((whole - whole * i64::from(frame.resistance) / 100).into()))
    }

    fn land_damage(&self, _step: &mut Step<'_>, wound: &Wound) -> Done<i32> {
        Ok(wound.amount)
    }

    fn resists(&self, step: &mut Step<'_>, resist: &Resist, frame: &Frame) -> Done<bool> {
        UoMechanics.resists(step, resist, frame)
    }

    fn poison(&self, step: &mut Step<'_>, level: i32, frame: &Frame) -> Done {
        UoMechanics.poison(step, level, frame)
    }

    fn poison_tick(
        &self,
        step: &mut Step<'_>,
        status: StatusId,
        tick: u16,
        last: Option<i32>,
    ) -> Done {
        UoMechanics.poison_tick(step, status, tick, last)
    }

    fn regeneration_interval(
        &self,
        step: &mut Step<'_>,
        mobile: MobileId,
        pool: Pool,
    ) -> Done<Millis> {
        UoMechanics.regeneration_interval(step, mobile, pool)
    }
}
