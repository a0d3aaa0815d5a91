//! Casting by the rules of Ultima Online.

mod books;
mod creature;
mod damage;
mod figures;
mod mechanics;
mod recipe;
mod regeneration;
mod sequence;
mod spell_table;

pub(crate) use books::{add_scroll, inscribe, open_book};
pub(crate) use creature::think;
pub(crate) use figures::Figures;
pub(crate) use mechanics::UoMechanics;
pub(crate) use recipe::{ScrollRecipe, ScrollRecipes};
pub(crate) use regeneration::{meditate, regenerate};
pub(crate) use sequence::{Uo, aim, handled_item};

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use spellwright_schema::{Number, Pool, Skill, Window};

use crate::ledger::{Ledger, group_of_ledgers};
use crate::state::TimerId;
use crate::step::{Done, Step};
use crate::{Cast, Event, Millis, MobileId, SpellId};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Timer {
    DelayEnds,
    /// A point comes back; with no pool, the gauges are only looked at.
    Regenerate {
        pool: Option<Pool>,
    },
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    /// Shared, since a ledger copies what it holds and these are large.
    casts: Ledger<MobileId, Arc<ActiveCast>>,
    /// When a player has recovered from its last cast, or a creature's pause is over.
    ready: Ledger<MobileId, Millis>,
    /// By pool, when the next point comes back, for those who regenerate.
    regenerating: Ledger<MobileId, [Option<TimerId>; 3]>,
    next_meditation: Ledger<MobileId, Millis>,
}

group_of_ledgers!(State { casts, ready, regenerating, next_meditation });

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ActiveCast {
    cast: Cast,
    began: Millis,
    /// `None` once the cursor waits.
    delay: Option<TimerId>,
    /// Whether the caster may walk during the delay.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    walks: bool,
}

/// What goes with a mobile that leaves.
#[derive(Serialize, Deserialize)]
pub(crate) struct CasterRecord {
    ready: Option<Millis>,
    next_meditation: Option<Millis>,
    regenerates: bool,
}

pub(crate) fn put_caster(
    step: &mut Step<'_>,
    mobile: MobileId,
    record: CasterRecord,
    on_this_clock: impl Fn(Millis) -> Millis,
) {
    if let Some(time) = record.ready {
        step.state.uo.ready.insert(mobile, on_this_clock(time));
    }
    if let Some(time) = record.next_meditation {
        step.state.uo.next_meditation.insert(mobile, on_this_clock(time));
    }
    if record.regenerates {
        step.state.uo.regenerating.or_default(mobile);
        regeneration::resume(step, mobile, Pool::Hits);
    }
}

impl State {
    pub(crate) fn caster_record(&self, mobile: MobileId) -> CasterRecord {
        CasterRecord {
            ready: self.recovers_at(mobile),
            next_meditation: self.next_meditation.get(&mobile).copied(),
            regenerates: self.regenerating.contains_key(&mobile),
        }
    }

    pub(crate) fn is_held_by_delay(&self, mobile: MobileId) -> bool {
        self.casts.get(&mobile).is_some_and(|casting| casting.delay.is_some() && !casting.walks)
    }

    /// Whether a mobile's delay is over, and its cast waits for a target.
    pub(crate) fn is_aiming(&self, mobile: MobileId) -> bool {
        self.casts.get(&mobile).is_some_and(|casting| casting.delay.is_none())
    }

    pub(crate) fn recovers_at(&self, mobile: MobileId) -> Option<Millis> {
        self.ready.get(&mobile).copied()
    }
}

pub(crate) fn fire(step: &mut Step<'_>, mobile: MobileId, timer: Timer) -> Done {
    match timer {
        Timer::DelayEnds => sequence::end_delay(step, mobile),
        Timer::Regenerate { pool } => regeneration::fire(step, mobile, pool),
    }
}

/// Makes a skill check, and emits an event so that the host can award skill gain.
pub(crate) fn try_skill(
    step: &mut Step<'_>,
    spell: Option<SpellId>,
    mobile: MobileId,
    skill: Skill,
    window: Window,
) -> bool {
    let (rules, value) = (step.book.uo(spell), step.skill(spell, mobile, skill));
    let passed = match [window.low.as_whole(), value.as_whole(), window.high.as_whole()] {
        _ if rules.stats_aid_checks && rules.skill_chance.is_some() => {
            let stats = step.world.base_stats(mobile);
            step.state.dice.chance(rules.check_chance(skill, value, window, stats))
        }
        _ if let Some(formula) = &rules.skill_chance => {
            let work_out = || Some(rules.check_chance(skill, value, window, [0; 3]));
            let chance = step.memo().result(formula, &[value, window.low, window.high], work_out);
            step.state.dice.chance(chance.unwrap_or_default())
        }
        // Whole points need no fraction reduced.
        [Some(low @ -1000..=1000), Some(points), Some(high @ ..=1000)] if low < high => {
            step.state.dice.odds(points.saturating_sub(low), high - low)
        }
        _ => step.state.dice.chance(window.chance(value)),
    };
    step.emit(Event::SkillTried { mobile, skill, value, window, passed });
    passed
}

/// A skill check whose only purpose is skill gain; its result is ignored.
pub(crate) fn train(step: &mut Step<'_>, spell: Option<SpellId>, mobile: MobileId, skill: Skill) {
    if !step.state.dice.is_enumerating() {
        let window = Window { low: Number::ZERO, high: step.book.uo(spell).skill_cap };
        try_skill(step, spell, mobile, skill, window);
    }
}
