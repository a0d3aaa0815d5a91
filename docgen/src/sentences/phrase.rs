//! A formula in English, where it is simple enough to be said.

use spellwright_schema::internal::{Expr, Function, Operator};
use spellwright_schema::{Formula, Number, Range};

use super::formula::{noun, yes_or_no};
use crate::text::Text;
use crate::words::{figure, percent, share};

/// A longer phrase is no easier to read than its formula.
const LONGEST_PHRASE: usize = 110;
const LONGEST_CLAUSE: usize = 200;

/// The values of the variables that are said as numbers, and not by name.
pub(super) type Values<'a> = &'a dyn Fn(&str) -> Option<Number>;

/// How loosely a phrase holds together, which decides what it may stand inside.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Tight,
    Sum,
    /// It ends in a clause of its own: "…, but at least 1".
    Qualified,
}

pub(super) struct Phrase {
    pub(super) words: String,
    /// ", rounded down", if the formula rounds one of its terms.
    pub(super) rounding: &'static str,
    /// Whether the words and `rounding` leave nothing out.
    pub(super) is_exact: bool,
}

/// "1 plus a tenth of Magery".
pub(super) fn phrase(formula: &Formula, values: Values<'_>) -> Option<Phrase> {
    let mut speaker = Speaker::new(formula, values);
    let (words, _) = speaker.value(formula.root())?;
    let is_plain = words.len() <= LONGEST_PHRASE && words.matches('(').count() <= 1;
    is_plain.then_some(Phrase { words, rounding: speaker.rounding, is_exact: speaker.is_exact })
}

/// "the target is a player and Magery is at least 50".
pub(super) fn truth(formula: &Formula, values: Values<'_>) -> Option<String> {
    let words = Speaker::new(formula, values).truth(formula.root(), true)?;
    (words.len() <= LONGEST_CLAUSE).then_some(words)
}

struct Speaker<'a> {
    formula: &'a Formula,
    values: Values<'a>,
    rounding: &'static str,
    is_exact: bool,
}

/// A product, with its constant factors multiplied out.
struct Product {
    factor: Number,
    /// The part of `factor` that stood inside a rounding, if there was one.
    rounded: Option<Number>,
    above: Vec<String>,
    below: Vec<String>,
}

fn rounding_of(function: Function) -> Option<&'static str> {
    match function {
        Function::Floor | Function::Trunc => Some(", rounded down"),
        Function::Ceil => Some(", rounded up"),
        Function::Round => Some(", rounded"),
        _ => None,
    }
}

impl<'a> Speaker<'a> {
    fn new(formula: &'a Formula, values: Values<'a>) -> Self {
        Self { formula, values, rounding: "", is_exact: true }
    }

    fn constant(&self, expr: &Expr) -> Option<Number> {
        let value = |slot| (self.values)(self.formula.variable(slot)).map(Range::fixed);
        expr.bounds(&value).filter(|it| it.low == it.high).map(|it| it.low)
    }

    /// A phrase that can stand inside any other.
    fn operand(&mut self, expr: &Expr) -> Option<String> {
        match self.value(expr)? {
            (words, Binding::Tight) => Some(words),
            (words, Binding::Sum) => Some(format!("({words})")),
            (_, Binding::Qualified) => None,
        }
    }

    /// A phrase that does not end in a clause of its own.
    fn unqualified(&mut self, expr: &Expr) -> Option<String> {
        self.value(expr).filter(|said| said.1 < Binding::Qualified).map(|said| said.0)
    }

    fn value(&mut self, expr: &Expr) -> Option<(String, Binding)> {
        if let Some(value) = self.constant(expr) {
            self.is_exact &= 100 % value.denominator() == 0;
            return Some((figure(value), Binding::Tight));
        }
        let words = match expr {
            Expr::Variable(slot) => {
                let name = self.formula.variable(*slot);
                yes_or_no(name, true).is_none().then(|| noun(name))?
            }
            Expr::Negate(inner) => format!("minus {}", self.operand(inner)?),
            Expr::Between(ends) => {
                let words = format!("{} to {}", self.operand(&ends[0])?, self.operand(&ends[1])?);
                if ends.iter().any(|end| self.constant(end).is_none()) {
                    return Some((words, Binding::Sum));
                }
                words
            }
            Expr::Dice { count_and_sides, keep } => {
                let [count, sides] = &**count_and_sides;
                let sides = self.constant(sides)?.floor();
                let dice = match self.constant(count) {
                    Some(count) => format!("{}d{sides}", count.floor()),
                    None => format!("as many d{sides} as {}", self.operand(count)?),
                };
                keep.map_or_else(|| dice.clone(), |keep| format!("the best {keep} of {dice}"))
            }
            Expr::Chain(first, others) => match others.first()?.0 {
                Operator::Add | Operator::Subtract => return self.sum(first, others),
                Operator::Multiply | Operator::Divide => return self.product(expr),
                _ => return None,
            },
            Expr::Call(function, arguments) => return self.call(*function, arguments),
            Expr::Constant(_) | Expr::Not(_) | Expr::Lookup(..) => return None,
        };
        Some((words, Binding::Tight))
    }

    fn sum(&mut self, first: &Expr, others: &[(Operator, Expr)]) -> Option<(String, Binding)> {
        let (mut words, mut binding) = self.value(first).filter(|it| it.1 < Binding::Qualified)?;
        for (operator, term) in others {
            if self.constant(term) != Some(Number::ZERO) {
                // Or the term would seem to belong to the divisor.
                words += if words.contains(" divided by ") { "," } else { "" };
                words += &match operator {
                    Operator::Add => format!(" plus {}", self.unqualified(term)?),
                    _ => format!(" minus {}", self.operand(term)?),
                };
                binding = Binding::Sum;
            }
        }
        Some((words, binding))
    }

    fn product(&mut self, expr: &Expr) -> Option<(String, Binding)> {
        let mut product =
            Product { factor: Number::ONE, rounded: None, above: Vec::new(), below: Vec::new() };
        let rounding = self.rounding;
        self.multiply(&mut product, expr, false)?;
        self.is_exact &= std::mem::replace(&mut self.rounding, rounding) == rounding;
        let Product { factor, rounded, above, below } = product;
        // A rounding can go unsaid only if nothing magnifies it.
        if rounded.is_some_and(|inside| factor.abs() > inside.abs()) {
            return None;
        }
        if let ([alone], true) = (&above[..], factor == Number::ONE && below.is_empty())
            && let Some(sum) = alone.strip_prefix('(').and_then(|it| it.strip_suffix(')'))
        {
            return Some((sum.into(), Binding::Sum));
        }
        let mut words =
            if above.is_empty() { figure(factor) } else { scaled(factor, &above.join(" times "))? };
        below.iter().for_each(|divisor| words += &format!(" divided by {divisor}"));
        Some((words, Binding::Tight))
    }

    fn multiply(&mut self, product: &mut Product, expr: &Expr, divides: bool) -> Option<()> {
        match (self.constant(expr), expr) {
            (Some(value), _) if divides => product.factor = product.factor.checked_div(value)?,
            (Some(value), _) => product.factor = product.factor.checked_mul(value)?,
            (_, Expr::Chain(first, others))
                if matches!(others.first()?.0, Operator::Multiply | Operator::Divide) =>
            {
                self.multiply(product, first, divides)?;
                for (operator, next) in others {
                    self.multiply(product, next, divides != (*operator == Operator::Divide))?;
                }
            }
            (_, Expr::Call(function, arguments)) if rounding_of(*function).is_some() => {
                self.is_exact = false;
                let before = product.factor;
                self.multiply(product, &arguments[0], divides)?;
                product.rounded = product.factor.checked_div(before);
            }
            _ if divides => product.below.push(self.operand(expr)?),
            _ => product.above.push(self.operand(expr)?),
        }
        Some(())
    }

    // The parser has checked the count of arguments.
    fn call(&mut self, function: Function, arguments: &[Expr]) -> Option<(String, Binding)> {
        let first = &arguments[0];
        if let Some(rounding) = rounding_of(function) {
            self.is_exact &= self.rounding.is_empty();
            self.rounding = rounding;
            return self.value(first);
        }
        let tight = |words| Some((words, Binding::Tight));
        match function {
            Function::Min | Function::Max => self.extreme(function == Function::Max, arguments),
            Function::Clamp => {
                let [value, low, high] = [0, 1, 2].map(|at| self.unqualified(&arguments[at]));
                let words = format!("{}, but at least {} and at most {}", value?, low?, high?);
                Some((words, Binding::Qualified))
            }
            Function::If => {
                let [yes, no] = [&arguments[1], &arguments[2]];
                if let Some(truth) = self.constant(first) {
                    return self.value(if truth == Number::ZERO { no } else { yes });
                }
                let are_numbers = self.constant(yes).and(self.constant(no)).is_some();
                let condition = self.truth(first, true)?;
                let (yes, no) = (self.unqualified(yes)?, self.unqualified(no)?);
                match are_numbers {
                    true => tight(format!("{no} ({yes} if {condition})")),
                    false => {
                        Some((format!("{yes} if {condition}, otherwise {no}"), Binding::Qualified))
                    }
                }
            }
            Function::Sqrt if matches!(first, Expr::Variable(_)) => {
                Some((format!("the square root of {}", self.operand(first)?), Binding::Sum))
            }
            Function::Real => {
                tight(format!("{} to {}", self.operand(first)?, self.operand(&arguments[1])?))
            }
            _ => None,
        }
    }

    fn extreme(&mut self, is_max: bool, arguments: &[Expr]) -> Option<(String, Binding)> {
        if let [a, b] = arguments
            && let Some((limit, other)) =
                self.constant(a).map(|it| (it, b)).or(self.constant(b).map(|it| (it, a)))
        {
            let (words, binding) = self.value(other)?;
            let joint = if binding == Binding::Qualified { "and" } else { "but" };
            let bound = if is_max { "at least" } else { "at most" };
            return Some((
                format!("{words}, {joint} {bound} {}", figure(limit)),
                Binding::Qualified,
            ));
        }
        let all = arguments.iter().map(|it| self.operand(it)).collect::<Option<Vec<_>>>()?;
        let which = match (is_max, all.len()) {
            (true, 2) => "greater",
            (true, _) => "greatest",
            (false, 2) => "lesser",
            (false, _) => "least",
        };
        Some((format!("the {which} of {}", Text::series(all, "and")), Binding::Sum))
    }

    /// A clause which says that `expr` is true, or that it is false.
    fn truth(&mut self, expr: &Expr, is_true: bool) -> Option<String> {
        match expr {
            Expr::Not(inner) => self.truth(inner, !is_true),
            Expr::Variable(slot) => {
                let name = self.formula.variable(*slot);
                let relation = if is_true { "is not" } else { "is" };
                yes_or_no(name, is_true).or_else(|| Some(format!("{} {relation} 0", noun(name))))
            }
            Expr::Call(Function::Chance, arguments) => {
                let chance = percent(self.constant(&arguments[0])?.to_f64().clamp(0.0, 1.0));
                Some(format!("a {chance} chance {}", if is_true { "comes up" } else { "misses" }))
            }
            Expr::Chain(first, others) => match others.first()? {
                (operator @ (Operator::And | Operator::Or), _) => {
                    let is_and = (*operator == Operator::And) == is_true;
                    let mut clauses = Vec::new();
                    for part in [&**first].into_iter().chain(others.iter().map(|it| &it.1)) {
                        let clause = self.truth(part, is_true)?;
                        let is_mixed = clause.contains(if is_and { " or " } else { " and " });
                        clauses.push(if is_mixed { format!("({clause})") } else { clause });
                    }
                    Some(Text::series(clauses, if is_and { "and" } else { "or" }).to_string())
                }
                (operator, right) => self.comparison(first, *operator, right, is_true),
            },
            _ => None,
        }
    }

    fn comparison(
        &mut self,
        left: &Expr,
        operator: Operator,
        right: &Expr,
        is_true: bool,
    ) -> Option<String> {
        let relations = match operator {
            Operator::Less => ["below ", "at least "],
            Operator::AtMost => ["at most ", "above "],
            Operator::Greater => ["above ", "at most "],
            Operator::AtLeast => ["at least ", "below "],
            Operator::Equal => ["", "not "],
            Operator::Unequal => ["not ", ""],
            _ => return None,
        };
        let (left, right) = (self.unqualified(left)?, self.unqualified(right)?);
        Some(format!("{left} is {}{right}", relations[usize::from(!is_true)]))
    }
}

/// "half of X", "40% of X", "X divided by 13", "1.2 times X".
fn scaled(factor: Number, what: &str) -> Option<String> {
    let is_short = |number: Number| 100 % number.denominator() == 0;
    Some(match (factor.numerator(), factor.denominator()) {
        (1, 1) => what.into(),
        (2, 1) => format!("twice {what}"),
        (1, 10) => format!("a tenth of {what}"),
        (1, 2..=5) | (2, 3) | (3, 4) => format!("{} of {what}", share(factor)),
        (top, bottom) if 0 < top && top < bottom && is_short(factor) => {
            format!("{} of {what}", percent(factor.to_f64()))
        }
        _ if is_short(factor) => format!("{} times {what}", figure(factor)),
        (top, bottom) => match Number::ONE.checked_div(factor)? {
            divisor if is_short(divisor) => format!("{what} divided by {}", figure(divisor)),
            _ => format!("{top}/{bottom} of {what}"),
        },
    })
}
