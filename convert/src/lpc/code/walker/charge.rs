//! The mana that a hand-written spell takes from its caster when it succeeds.
//!
//! A failed cast usually pays a share of the cost and leaves the function early, often with the
//! same result as a success. So the charge is the one on the way to the function's last exit,
//! unless that is plainly the failure. Of two branches that both go on, the cheaper is the failure
//! if it tells the caster so, or if a test of the caster leads to it and it pays at most half.

use super::{Exit, Given, Role};
use crate::lpc::code::constant;
use crate::lpc::code::syntax::{Call, Expr, Operator};
use crate::lpc::code::value::Value;

const NOTHING: Value = Value::Int(0);
/// The functions that show a player a message.
const MESSAGE_FUNCTIONS: [&str; 5] =
    ["write", "catch_msg", "catch_tell", "catch_vbfc", "tell_object"];
const FAILURE_WORDS: [&str; 6] =
    ["fail", "fizzle", "fumble", "botch", "backfire", "nothing happens"];

#[derive(Clone, PartialEq)]
pub(super) struct Charge {
    /// The sum of the charges so far.
    pub(super) sure: Given,
    /// What a helper charged in a branch that reports success early. It is the cost only if the
    /// spell charges nothing else, since the same shape also tests for a fumble.
    fallback: Option<Given>,
    /// Whether every path to here shows signs of a failed cast.
    pub(super) has_failed: bool,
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
        Self::of(Given { value: NOTHING, at: None })
    }
}

impl Charge {
    pub(super) fn of(sure: Given) -> Self {
        Self { sure, fallback: None, has_failed: false }
    }

    /// Adds a charge that comes after this one.
    pub(super) fn add(&mut self, later: Self) {
        self.sure.value = constant::apply(Operator::Add, &self.sure.value, &later.sure.value);
        self.sure.at = later.sure.at.or(self.sure.at);
        self.fallback = join(self.fallback.take(), later.fallback);
        self.has_failed |= later.has_failed;
    }

    pub(super) fn join(&mut self, other: Self) {
        if self.is_failure_price_beside(&other) {
            *self = other;
        } else if !other.is_failure_price_beside(self) {
            self.sure = std::mem::take(&mut self.sure).join(other.sure);
            self.fallback = join(self.fallback.take(), other.fallback);
            self.has_failed &= other.has_failed;
        }
    }

    /// The least and the most that is paid where anything is, if those are figures.
    fn bounds(&self) -> Option<(i64, i64)> {
        paid(&self.sure, |_| true)?.value.bounds()
    }

    fn is_failure_price_beside(&self, other: &Self) -> bool {
        self.has_failed
            && !other.has_failed
            && self.bounds().zip(other.bounds()).is_some_and(|(own, other)| own.1 < other.0)
    }

    /// Marks this side of a test of the caster as the failure, if both sides paid something more
    /// than `before`, and this at most half as much as the other.
    pub(super) fn mark_if_failure(&mut self, other: &Self, before: &Value) {
        let is_small = |(own, other): ((i64, i64), (i64, i64))| own.1 <= other.0 / 2;
        self.has_failed |= self.sure.value != *before
            && other.sure.value != *before
            && self.bounds().zip(other.bounds()).is_some_and(is_small);
    }

    /// The cost. A branch that charges nothing is a waiver or a refusal, and does not count.
    pub(super) fn total(&self) -> Option<Given> {
        paid(&self.sure, |_| true).or_else(|| self.fallback.clone())
    }
}

/// Whether a call shows a message such as "You fail to cast the spell."
pub(super) fn announces_failure(call: &Call) -> bool {
    MESSAGE_FUNCTIONS.contains(&call.name.as_str()) && call.arguments.iter().any(speaks_of_failure)
}

fn speaks_of_failure(message: &Expr) -> bool {
    match message {
        Expr::Text(text) => {
            let text = text.to_ascii_lowercase();
            FAILURE_WORDS.iter().any(|word| text.contains(word))
        }
        Expr::Chain(first, rest) => {
            speaks_of_failure(first) || rest.iter().any(|(_, part)| speaks_of_failure(part))
        }
        _ => false,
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
        let successes = exits.iter().filter(|it| !it.fails() && !it.state.charge.has_failed);
        let dearest = successes.map(|it| &it.state.charge).max_by_key(|it| it.bounds());
        let is_kept =
            |it: &&Exit<'_>| !dearest.is_some_and(|to| it.state.charge.is_failure_price_beside(to));
        let kept: Vec<&Exit<'_>> = exits.iter().filter(is_kept).collect();
        let has_failed = !exits.is_empty() && exits.iter().all(|it| it.state.charge.has_failed);
        let mut charge = self.settle_by_position(&kept, role);
        let options = kept.iter().filter(|it| it.is_option && it.is_early && !it.fails());
        for option in options.filter_map(|it| paid(&it.state.charge.sure, |_| true)) {
            charge.sure = charge.sure.join(option);
        }
        Charge { has_failed, ..charge }
    }

    /// Tells the success from the failures by which exits are early, and by what they return.
    fn settle_by_position(&self, exits: &[&Exit<'_>], role: Role) -> Charge {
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
