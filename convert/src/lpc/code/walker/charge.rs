//! The mana that a hand-written spell takes from its caster when it succeeds.
//!
//! A failed cast usually pays a share of the cost and leaves the function early, often with the
//! same result as a success. So the charge is the one on the way to the function's last exit,
//! unless that is plainly the failure.

use super::{Exit, Given, Role};
use crate::lpc::code::constant;
use crate::lpc::code::syntax::Operator;
use crate::lpc::code::value::Value;

const NOTHING: Value = Value::Int(0);

#[derive(Clone, PartialEq)]
pub(super) struct Charge {
    /// The sum of the charges so far.
    pub(super) sure: Given,
    /// What a helper charged in a branch that reports success early. It is the cost only if the
    /// spell charges nothing else, since the same shape also tests for a fumble.
    fallback: Option<Given>,
}

/// The small divisions that the walk has seen, by which it knows a failure's share of a cost.
#[derive(Clone, Default)]
pub(super) struct Divisions(Vec<Division>);

#[derive(Clone, PartialEq)]
struct Division {
    whole: Value,
    divisor: i64,
    share: Value,
}

impl Default for Charge {
    fn default() -> Self {
        Self { sure: Given { value: NOTHING, at: None }, fallback: None }
    }
}

impl Charge {
    pub(super) fn of(sure: Given) -> Self {
        Self { sure, fallback: None }
    }

    /// Adds a charge that comes after this one.
    pub(super) fn add(&mut self, later: Self) {
        self.sure.value = constant::apply(Operator::Add, &self.sure.value, &later.sure.value);
        self.sure.at = later.sure.at.or(self.sure.at);
        self.fallback = join(self.fallback.take(), later.fallback);
    }

    pub(super) fn join(&mut self, other: Self) {
        self.sure = std::mem::take(&mut self.sure).join(other.sure);
        self.fallback = join(self.fallback.take(), other.fallback);
    }

    /// The cost. A branch that charges nothing is a waiver or a refusal, and does not count.
    pub(super) fn total(&self) -> Option<Given> {
        paid(&self.sure, |_| true).or_else(|| self.fallback.clone())
    }
}

fn join(first: Option<Given>, second: Option<Given>) -> Option<Given> {
    first.into_iter().chain(second).reduce(Given::join)
}

/// The alternatives of a charge that are not nothing, and that `is_wanted` accepts.
fn paid(charge: &Given, is_wanted: impl Fn(&Value) -> bool) -> Option<Given> {
    let amounts = charge.value.alternatives().iter().filter(|it| **it != NOTHING && is_wanted(it));
    Some(Given { value: Value::any_of(amounts.cloned())?, at: charge.at })
}

impl Exit<'_> {
    /// Whether the result is what the core takes for a failure: 0, or a message.
    fn fails(&self) -> bool {
        let fails = |value: &Value| matches!(value, Value::Int(0) | Value::Text(_));
        self.value.as_ref().is_some_and(|value| value.alternatives().iter().all(fails))
    }
}

impl Divisions {
    pub(super) fn note(&mut self, whole: &Value, divisor: &Value) {
        const MOST_KEPT: usize = 64;
        let Value::Int(by @ 2..=10) = *divisor else { return };
        for whole in whole.alternatives().iter().filter(|whole| whole.term().is_some()) {
            let share = constant::apply(Operator::Divide, whole, divisor);
            let negated = (constant::negate(whole), constant::negate(&share));
            for (whole, share) in [(whole.clone(), share), negated] {
                let division = Division { whole, divisor: by, share };
                if self.0.len() < MOST_KEPT && !self.0.contains(&division) {
                    self.0.push(division);
                }
            }
        }
    }

    /// The divisions that gave an amount.
    fn giving<'d>(&'d self, amount: &'d Value) -> impl Iterator<Item = &'d Division> {
        self.0.iter().filter(move |division| division.share == *amount)
    }

    /// What a function charges, given all the ways out of it.
    pub(super) fn settle(&self, exits: &[Exit<'_>], role: Role) -> Charge {
        let joined = |is_wanted: &dyn Fn(&Exit<'_>) -> bool| {
            let charges = exits.iter().filter(|it| is_wanted(it)).map(|it| it.state.charge.clone());
            charges.reduce(|mut all, next| {
                all.join(next);
                all
            })
        };
        let succeeding = joined(&|exit| !exit.is_early && !exit.fails());
        let last_fails = succeeding.is_none();
        let last = succeeding.or_else(|| joined(&|exit| !exit.is_early));
        let last = self.without_thirds(last.or_else(|| joined(&|_| true)).unwrap_or_default());

        let at_last = paid(&last.sure, |_| true);
        let is_shared_out = |whole: &Value| {
            let is_share = |amount| self.giving(amount).any(|division| division.whole == *whole);
            at_last.as_ref().is_some_and(|it| it.value.alternatives().iter().all(is_share))
        };
        let exceeds_last = |amount: &Value| match &at_last {
            None => self.giving(amount).next().is_none(),
            Some(_) if is_shared_out(amount) => true,
            Some(last) => {
                constant::apply(Operator::Greater, amount, &last.value).truth() == Some(true)
            }
        };
        let early = exits.iter().filter(|exit| exit.is_early && !exit.fails());
        let dearer = early.filter_map(|exit| paid(&exit.state.charge.sure, exceeds_last));
        let Some(dearer) = dearer.reduce(Given::join) else { return last };
        match &at_last {
            None if !last_fails => last,
            None if role != Role::Cast => Charge { fallback: Some(dearer), ..last },
            Some(at_last)
                if !last_fails && !dearer.value.alternatives().iter().any(is_shared_out) =>
            {
                Charge::of(at_last.clone().join(dearer))
            }
            _ => Charge::of(dearer),
        }
    }

    /// Drops a third of a cost that stands beside the whole: the libraries' price of a failure.
    fn without_thirds(&self, mut charge: Charge) -> Charge {
        let all = charge.sure.value.alternatives();
        let is_third = |amount: &Value| {
            self.giving(amount).any(|it| it.divisor == 3 && all.contains(&it.whole))
        };
        if let Some(rest) = Value::any_of(all.iter().filter(|it| !is_third(it)).cloned()) {
            charge.sure.value = rest;
        }
        charge
    }
}
