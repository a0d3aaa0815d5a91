//! Amounts that come to nothing, and timers that never come due.

use super::Test;
use crate::{Action, AreaShape, Effect, Formula, Number, Overlap, Range};

pub(super) fn of_action(action: &Action) -> Vec<Test> {
    const AMOUNT: &str = "it must be above zero; `damage` and `drain` take, and `heal` gives";
    const WHOLE: &str = "it is rounded down to 0";
    const LATE: &str = "it would first run after the end; lengthen `lasts`";
    match action {
        Action::Damage(it) => vec![(it.then.is_none() && is_nothing(&it.amount), "amount", AMOUNT)],
        Action::Heal(it) => vec![(it.bonus.is_none() && is_nothing(&it.amount), "amount", AMOUNT)],
        Action::Drain(it) => vec![(is_nothing(&it.amount), "amount", AMOUNT)],
        Action::Push { tiles } => vec![(rounds_to_zero(tiles), "tiles", WHOLE)],
        Action::Modify(it) => vec![
            (rounds_to_zero(&it.by), "by", WHOLE),
            (!it.cuts_pools && is_nothing(&it.lasts), "by", "it ends at once; lengthen `lasts`"),
        ],
        Action::Chain(it) => {
            vec![(is_below(&it.radius, Number::ONE), "jumps", "give it a `radius` of 1 or more")]
        }
        Action::Area(it) => {
            let least = if it.shape == AreaShape::Circle { Number::ZERO } else { Number::ONE };
            vec![(is_below(&it.radius, least), "effect", "the `radius` reaches no tile")]
        }
        Action::Channel(it) => vec![
            (is_later(&it.every, &it.lasts), "effect", LATE),
            (is_nothing(&it.every), "lasts", "with `every = 0` no time passes between its runs"),
        ],
        Action::Status(it) if it.stacking != Overlap::Extend && !it.effects.is_empty() => {
            let are_all_late = |lasts| it.effects.iter().all(|inner| starts_after(inner, lasts));
            vec![(it.lasts.as_ref().is_some_and(are_all_late), "effect", LATE)]
        }
        _ => Vec::new(),
    }
}

/// The least and the most that a formula can give, if it reads no variable.
fn bounds(formula: &Formula) -> Option<Range<Number>> {
    formula.bounds(|_| None)
}

fn is_below(formula: &Formula, least: Number) -> bool {
    bounds(formula).is_some_and(|it| it.high < least)
}

fn is_nothing(formula: &Formula) -> bool {
    bounds(formula).is_some_and(|it| it.high <= Number::ZERO)
}

fn rounds_to_zero(formula: &Formula) -> bool {
    bounds(formula).is_some_and(|it| it.low >= Number::ZERO && it.high < Number::ONE)
}

fn is_later(time: &Formula, end: &Formula) -> bool {
    bounds(time).is_some_and(|time| is_below(end, time.low))
}

fn starts_after(effect: &Effect, end: &Formula) -> bool {
    match &effect.action {
        Action::Repeat(repeat) => is_later(repeat.first.as_ref().unwrap_or(&repeat.every), end),
        Action::Delay { after, .. } => is_later(after, end),
        _ => false,
    }
}
