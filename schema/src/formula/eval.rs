//! Working a formula out.

use super::fraction::Fraction;
use super::{Expr, Formula, Function, Lookup, Operator, Parsed};
use crate::{Limits, Number};

/// `real(a, b)` picks one of this many even steps from `a` up to `b`.
const REAL_STEPS: i64 = 10_000;

/// Why a formula has no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EvalError {
    /// A divisor was zero.
    #[error("division by zero")]
    DivisionByZero,
    /// A result does not fit in 64 bits.
    #[error("a number overflowed")]
    Overflow,
    /// `sqrt` of a negative number.
    #[error("square root of a negative number")]
    NegativeRoot,
    /// A die with no sides, or a negative count of dice.
    #[error("cannot roll {0} dice of {1} sides")]
    BadDice(i64, i64),
    /// More dice than [`Limits::max_dice`].
    #[error("a roll is over the limit of {0} dice; raise it with --max-dice")]
    TooManyDice(u64),
    /// The scope has no such variable.
    #[error("`{0}` has no value here")]
    UnknownVariable(String),
    /// A table gave no value; the sentence says why.
    #[error("{0}")]
    Lookup(String),
}

/// What a formula needs from its surroundings: values, tables and chance.
pub trait Scope {
    /// The value of a variable. `slot` is its position in [`Formula::variables`]. A formula
    /// that uses it twice may ask only once.
    fn variable(&mut self, slot: usize, name: &str) -> Result<Number, EvalError>;

    /// An even pick from `low` to `high`, both included; `low` is never above `high`.
    fn between(&mut self, low: i64, high: i64) -> i64;

    /// The roll of a range such as `10..16`. Override it to supply a given roll.
    fn range(&mut self, low: i64, high: i64) -> i64 {
        self.between(low, high)
    }

    /// The total of `count` dice. Override it to supply the totals of real dice.
    fn dice(&mut self, count: u64, sides: i64) -> i64 {
        (0..count).map(|_| self.between(1, sides)).sum()
    }

    /// The value in a table's row for `key`.
    fn lookup(&mut self, lookup: &Lookup, _key: Number) -> Result<Number, EvalError> {
        Err(EvalError::Lookup(format!("the table `{}` cannot be read here", lookup.table)))
    }

    /// The most dice in one roll.
    fn max_dice(&self) -> u64 {
        Limits::default().max_dice
    }
}

impl Formula {
    /// Works the formula out. Truth is 1 and falsehood 0, and any value but 0 is true.
    #[inline]
    pub fn eval(&self, scope: &mut (impl Scope + ?Sized)) -> Result<Number, EvalError> {
        let mut evaluation = Evaluation { formula: &self.0, scope, known: [None; _], error: None };
        match evaluation.value(&self.0.root) {
            Some(value) => Ok(value.reduced()),
            None => Err(evaluation.error.unwrap_or(EvalError::Overflow)),
        }
    }
}

/// A formula that is being worked out. Its methods give `None` on a failure and leave the reason
/// here, since a `Result` would have to pass through memory at every step.
struct Evaluation<'a, S: ?Sized> {
    formula: &'a Parsed,
    scope: &'a mut S,
    /// The first few variables, once they have been read.
    known: [Option<Fraction>; 6],
    /// A failure that leaves no reason is an overflow.
    error: Option<EvalError>,
}

impl<S: Scope + ?Sized> Evaluation<'_, S> {
    #[cold]
    fn fail(&mut self, error: EvalError) {
        self.error = Some(error);
    }

    #[inline]
    fn noting_error(&mut self, result: Result<impl Into<Fraction>, EvalError>) -> Option<Fraction> {
        result.map(Into::into).map_err(|error| self.fail(error)).ok()
    }

    #[inline(always)]
    fn value(&mut self, expr: &Expr) -> Option<Fraction> {
        match expr {
            Expr::Constant(value) => Some((*value).into()),
            Expr::Variable(slot) => match self.known.get(*slot) {
                Some(&Some(value)) => Some(value),
                _ => self.variable(*slot),
            },
            Expr::Chain(first, others) => self.chain(first, others),
            Expr::Call(function, arguments) => self.call(*function, arguments),
            _ => self.rarer_value(expr),
        }
    }

    #[inline(never)]
    fn variable(&mut self, slot: usize) -> Option<Fraction> {
        let value = self.scope.variable(slot, &self.formula.variables[slot]);
        let value = self.noting_error(value);
        if let Some(known) = self.known.get_mut(slot) {
            *known = value;
        }
        value
    }

    fn chain(&mut self, first: &Expr, others: &[(Operator, Expr)]) -> Option<Fraction> {
        let mut total = self.value(first)?;
        for (operator, operand) in others {
            match operator {
                Operator::Or if total.is_true() => return Some(true.into()),
                Operator::And if !total.is_true() => return Some(false.into()),
                _ => {}
            }
            let operand = self.value(operand)?;
            let Some(next) = operator.on_fractions(total, operand) else {
                if *operator == Operator::Divide && !operand.is_true() {
                    self.fail(EvalError::DivisionByZero);
                }
                return None;
            };
            total = next;
        }
        Some(total)
    }

    #[inline(never)]
    fn rarer_value(&mut self, expr: &Expr) -> Option<Fraction> {
        match expr {
            Expr::Constant(_) | Expr::Variable(_) | Expr::Chain(..) | Expr::Call(..) => {
                self.value(expr)
            }
            Expr::Negate(inner) => Some(-self.value(inner)?),
            Expr::Not(inner) => Some((!self.value(inner)?.is_true()).into()),
            Expr::Between(ends) => {
                let (a, b) = (self.value(&ends[0])?.floor(), self.value(&ends[1])?.floor());
                Some(self.scope.range(a.min(b), a.max(b)).into())
            }
            Expr::Dice { count_and_sides, keep } => {
                let count = self.value(&count_and_sides[0])?.floor();
                let sides = self.value(&count_and_sides[1])?.floor();
                let total = roll(count, sides, *keep, self.scope);
                self.noting_error(total)
            }
            Expr::Lookup(slot, key) => {
                let key = self.value(key)?.reduced();
                let value = self.scope.lookup(&self.formula.lookups[*slot], key);
                self.noting_error(value)
            }
        }
    }

    // The parser has checked the count of arguments.
    #[inline(never)]
    fn call(&mut self, function: Function, arguments: &[Expr]) -> Option<Fraction> {
        let first = self.value(&arguments[0])?;
        let mut others = arguments[1..].iter();
        match function {
            Function::Min => others.try_fold(first, |all, next| Some(all.min(self.value(next)?))),
            Function::Max => others.try_fold(first, |all, next| Some(all.max(self.value(next)?))),
            Function::Clamp => {
                Some(first.max(self.value(&arguments[1])?).min(self.value(&arguments[2])?))
            }
            Function::If => self.value(&arguments[if first.is_true() { 1 } else { 2 }]),
            Function::Chance => {
                let chance = first.reduced();
                Some((self.scope.between(1, chance.denominator()) <= chance.numerator()).into())
            }
            Function::Real => {
                let width = self.value(&arguments[1])?.checked_add(-first)?;
                let step = Fraction::from(self.scope.between(0, REAL_STEPS - 1));
                first.checked_add(width.checked_mul(step.checked_div(REAL_STEPS.into())?)?)
            }
            _ => function.on_fraction(first).or_else(|| {
                self.fail(EvalError::NegativeRoot);
                None
            }),
        }
    }
}

impl Function {
    /// The value of a function that takes one argument and rolls nothing; `None` for the square
    /// root of a negative number.
    pub(super) fn of_one(self, value: Number) -> Option<Number> {
        self.on_fraction(value.into()).map(Fraction::reduced)
    }

    #[inline(always)]
    fn on_fraction(self, value: Fraction) -> Option<Fraction> {
        Some(match self {
            Self::Floor => value.floor().into(),
            Self::Trunc => value.trunc().into(),
            Self::Ceil => (-(-value).floor()).into(),
            Self::Round => value.reduced().round().into(),
            Self::Abs => value.max(-value),
            Self::Sqrt => value.reduced().checked_sqrt()?.into(),
            Self::Min | Self::Max | Self::Clamp | Self::If | Self::Chance | Self::Real => value,
        })
    }
}

fn roll(
    count: i64,
    sides: i64,
    keep: Option<u32>,
    scope: &mut (impl Scope + ?Sized),
) -> Result<i64, EvalError> {
    if count < 0 || sides < 1 {
        return Err(EvalError::BadDice(count, sides));
    }
    if count as u64 > scope.max_dice() {
        return Err(EvalError::TooManyDice(scope.max_dice()));
    }
    if count.checked_mul(sides).is_none() {
        return Err(EvalError::Overflow);
    }
    let Some(keep) = keep else { return Ok(scope.dice(count as u64, sides)) };
    let mut faces: Vec<i64> = (0..count).map(|_| scope.between(1, sides)).collect();
    faces.sort_unstable();
    Ok(faces.iter().rev().take(keep as usize).sum())
}

impl Operator {
    /// Its result; `None` for an overflow or a division by zero.
    pub(super) fn apply(self, a: Number, b: Number) -> Option<Number> {
        self.on_fractions(a.into(), b.into()).map(Fraction::reduced)
    }

    #[inline(always)]
    fn on_fractions(self, a: Fraction, b: Fraction) -> Option<Fraction> {
        let truth = match self {
            Self::Add => return a.checked_add(b),
            Self::Subtract => return a.checked_add(-b),
            Self::Multiply => return a.checked_mul(b),
            Self::Divide => return a.checked_div(b),
            Self::Or => a.is_true() || b.is_true(),
            Self::And => a.is_true() && b.is_true(),
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
        };
        Some(truth.into())
    }
}
