//! Working a formula out.

use super::{Expr, Formula, Function, Lookup, Operator};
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
    /// The value of a variable. `slot` is its position in [`Formula::variables`].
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

type Outcome = Result<Number, EvalError>;

impl Formula {
    /// Works the formula out. Truth is 1 and falsehood 0, and any value but 0 is true.
    pub fn eval(&self, scope: &mut (impl Scope + ?Sized)) -> Result<Number, EvalError> {
        self.value(&self.0.root, scope)
    }

    /// Most operands are leaves, which are worth no call.
    #[inline(always)]
    fn value(&self, expr: &Expr, scope: &mut (impl Scope + ?Sized)) -> Outcome {
        match expr {
            Expr::Constant(value) => Ok(*value),
            Expr::Variable(slot) => scope.variable(*slot, &self.0.variables[*slot]),
            Expr::Chain(first, others) => self.chain(first, others, scope),
            _ => self.branch(expr, scope),
        }
    }

    fn chain(
        &self,
        first: &Expr,
        others: &[(Operator, Expr)],
        scope: &mut (impl Scope + ?Sized),
    ) -> Outcome {
        let mut total = self.value(first, scope)?;
        for (operator, operand) in others {
            total = match (operator, total.numerator() != 0) {
                (Operator::Or, true) => return Ok(Number::ONE),
                (Operator::And, false) => return Ok(Number::ZERO),
                _ => operator.apply(total, self.value(operand, scope)?)?,
            };
        }
        Ok(total)
    }

    fn branch(&self, expr: &Expr, scope: &mut (impl Scope + ?Sized)) -> Outcome {
        match expr {
            Expr::Constant(_) | Expr::Variable(_) | Expr::Chain(..) => self.value(expr, scope),
            Expr::Negate(inner) => Ok(-self.value(inner, scope)?),
            Expr::Not(inner) => Ok((self.value(inner, scope)? == Number::ZERO).into()),
            Expr::Between(ends) => {
                let (a, b) =
                    (self.value(&ends[0], scope)?.floor(), self.value(&ends[1], scope)?.floor());
                Ok(scope.range(a.min(b), a.max(b)).into())
            }
            Expr::Dice { count_and_sides, keep } => {
                let count = self.value(&count_and_sides[0], scope)?.floor();
                let sides = self.value(&count_and_sides[1], scope)?.floor();
                roll(count, sides, *keep, scope)
            }
            Expr::Call(function, arguments) => self.call(*function, arguments, scope),
            Expr::Lookup(slot, key) => {
                let key = self.value(key, scope)?;
                scope.lookup(&self.0.lookups[*slot], key)
            }
        }
    }

    // The parser has checked the count of arguments.
    fn call(
        &self,
        function: Function,
        arguments: &[Expr],
        scope: &mut (impl Scope + ?Sized),
    ) -> Outcome {
        let first = self.value(&arguments[0], scope)?;
        let mut others = arguments[1..].iter();
        match function {
            Function::Min => {
                others.try_fold(first, |least, next| Ok(least.min(self.value(next, scope)?)))
            }
            Function::Max => {
                others.try_fold(first, |most, next| Ok(most.max(self.value(next, scope)?)))
            }
            Function::Clamp => Ok(first
                .max(self.value(&arguments[1], scope)?)
                .min(self.value(&arguments[2], scope)?)),
            Function::If => {
                self.value(&arguments[if first == Number::ZERO { 2 } else { 1 }], scope)
            }
            Function::Chance => {
                Ok((scope.between(1, first.denominator()) <= first.numerator()).into())
            }
            Function::Real => {
                let width = Operator::Subtract.apply(self.value(&arguments[1], scope)?, first)?;
                let share = Operator::Divide
                    .apply(scope.between(0, REAL_STEPS - 1).into(), REAL_STEPS.into())?;
                Operator::Add.apply(first, Operator::Multiply.apply(width, share)?)
            }
            _ => function.of_one(first),
        }
    }
}

impl Function {
    /// The value of a function that takes one argument and rolls nothing.
    #[inline]
    pub(super) fn of_one(self, value: Number) -> Outcome {
        match self {
            Self::Floor => Ok(value.floor().into()),
            Self::Trunc => Ok(truncated(value)),
            Self::Ceil => Ok(value.ceil().into()),
            Self::Round => Ok(value.round().into()),
            Self::Abs => Ok(value.abs()),
            Self::Sqrt => value.checked_sqrt().ok_or(EvalError::NegativeRoot),
            Self::Min | Self::Max | Self::Clamp | Self::If | Self::Chance | Self::Real => Ok(value),
        }
    }
}

/// Cut towards zero, as C's integer division cuts.
pub(super) fn truncated(value: Number) -> Number {
    (value.numerator() / value.denominator()).into()
}

fn roll(count: i64, sides: i64, keep: Option<u32>, scope: &mut (impl Scope + ?Sized)) -> Outcome {
    if count < 0 || sides < 1 {
        return Err(EvalError::BadDice(count, sides));
    }
    if count as u64 > scope.max_dice() {
        return Err(EvalError::TooManyDice(scope.max_dice()));
    }
    if count.checked_mul(sides).is_none() {
        return Err(EvalError::Overflow);
    }
    let Some(keep) = keep else { return Ok(scope.dice(count as u64, sides).into()) };
    let mut faces: Vec<i64> = (0..count).map(|_| scope.between(1, sides)).collect();
    faces.sort_unstable();
    Ok(faces.iter().rev().take(keep as usize).sum::<i64>().into())
}

impl Operator {
    #[inline(always)]
    pub(super) fn apply(self, a: Number, b: Number) -> Outcome {
        let value = match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide if b.numerator() == 0 => return Err(EvalError::DivisionByZero),
            Self::Divide => a.checked_div(b),
            Self::Or => Some((a.numerator() != 0 || b.numerator() != 0).into()),
            Self::And => Some((a.numerator() != 0 && b.numerator() != 0).into()),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
        };
        value.ok_or(EvalError::Overflow)
    }
}
