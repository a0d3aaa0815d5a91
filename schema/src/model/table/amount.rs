//! The number or dice at the start of a cell: `5 paces`, `+d6`, `1d4 × 10 gp`, `2,5`.

use std::fmt;

use super::{is_dash, unmarked};
use crate::{Formula, Number};

/// `count` dice of `sides`, their total multiplied by `times`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dice {
    pub(super) count: i64,
    sides: i64,
    pub(super) times: i64,
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{}", self.count)?;
        }
        write!(f, "d{}", self.sides)?;
        if self.times != 1 {
            write!(f, " × {}", self.times)?;
        }
        Ok(())
    }
}

/// Dice and a constant, added up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Amount {
    dice: Vec<Dice>,
    plus: Number,
}

impl Amount {
    /// The amount that a cell starts with, and the unit after it.
    pub(super) fn parse(cell: &str, decimal_comma: bool) -> Option<(Self, &str)> {
        let cell = unmarked(cell);
        if cell.eq_ignore_ascii_case("none") {
            return Some((Self::default(), ""));
        }
        let (negative, unsigned) = sign(cell).unwrap_or((false, cell));
        let (amount, rest) = match dice(unsigned).filter(|_| !negative) {
            Some((first, rest)) => Self::after_dice(first, rest),
            None => {
                let (size, rest) = constant(unsigned, decimal_comma)?;
                (Self { dice: Vec::new(), plus: if negative { -size } else { size } }, rest)
            }
        };
        let unit = rest.trim_start();
        let is_unit =
            unit.starts_with(|first: char| first.is_alphabetic() || "%'\"’°(".contains(first));
        (unit.is_empty() || is_unit && dice(rest).is_none()).then_some((amount, unit))
    }

    fn after_dice(first: Dice, mut rest: &str) -> (Self, &str) {
        const MOST_TERMS: usize = 8;
        let mut amount = Self { dice: vec![first], plus: Number::ZERO };
        while let Some((negative, term)) = sign(rest.trim_start()) {
            let has_room = !negative && amount.dice.len() < MOST_TERMS;
            if let Some((more, after)) = dice(term).filter(|_| has_room) {
                amount.dice.push(more);
                rest = after;
            } else if let Some((plus, after)) = whole(term) {
                amount.plus = Number::whole(if negative { -plus } else { plus });
                return (amount, after);
            } else {
                break;
            }
        }
        (amount, rest)
    }

    /// This with `step` added `steps` times, as an extension row does: `5d6` and `+d6` give `6d6`.
    pub(super) fn extended(&self, step: &Self, steps: i64) -> Option<Self> {
        let mut sum = self.clone();
        sum.plus = sum.plus.checked_add(step.plus.checked_mul(steps.into())?)?;
        for more in &step.dice {
            let count = more.count.checked_mul(steps)?;
            let alike = |dice: &&mut Dice| (dice.sides, dice.times) == (more.sides, more.times);
            match sum.dice.iter_mut().find(alike) {
                Some(dice) => dice.count = dice.count.checked_add(count)?,
                None => sum.dice.push(Dice { count, ..*more }),
            }
        }
        Some(sum)
    }

    pub(super) fn has_dice(&self) -> bool {
        !self.dice.is_empty()
    }

    pub(super) fn as_constant(&self) -> Option<Number> {
        (!self.has_dice()).then_some(self.plus)
    }

    pub(super) fn formula(&self) -> Option<Formula> {
        if self.has_dice() { self.to_string().parse().ok() } else { Some(self.plus.into()) }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, dice) in self.dice.iter().enumerate() {
            write!(f, "{}{dice}", if position == 0 { "" } else { "+" })?;
        }
        match self.plus {
            plus if !self.has_dice() => write!(f, "{plus}"),
            plus if plus == Number::ZERO => Ok(()),
            plus => write!(f, "{plus:+}"),
        }
    }
}

/// Whether a cell starts with a number whose comma can only be a decimal one.
pub(super) fn shows_decimal_comma(cell: &str) -> bool {
    let cell = sign(cell).map_or(cell, |(_, unsigned)| unsigned);
    let fraction = whole(cell).and_then(|(_, rest)| rest.strip_prefix(','));
    fraction.is_some_and(|fraction| {
        let digits = leading_digits(fraction);
        !matches!(digits, 0 | 3) && !fraction[digits..].starts_with(',')
    })
}

pub(super) fn sign(text: &str) -> Option<(bool, &str)> {
    let rest = text.strip_prefix(|first| first == '+' || is_dash(first))?;
    Some((!text.starts_with('+'), rest.trim_start()))
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

pub(super) fn whole(text: &str) -> Option<(i64, &str)> {
    let (digits, rest) = text.split_at(leading_digits(text));
    Some((digits.parse().ok()?, rest))
}

/// `2d6`, `d%` or `1d4 × 10`. German writes the `d` as `W`, and Russian as `к` or `д`.
pub(super) fn dice(text: &str) -> Option<(Dice, &str)> {
    let (count, rest) = whole(text).unwrap_or((1, text));
    let rest = rest.strip_prefix(['d', 'D', 'w', 'W', 'к', 'д'])?;
    let percentile = rest.strip_prefix("00").or(rest.strip_prefix('%')).map(|rest| (100, rest));
    let (sides, rest) = percentile.or_else(|| whole(rest)).filter(|(sides, _)| *sides > 0)?;
    let (times, rest) = factor(rest).unwrap_or((1, rest));
    Some((Dice { count, sides, times }, rest))
}

pub(super) fn after_times_sign(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix(['×', 'x', 'X', '*']).map(str::trim_start)
}

/// The whole number in `× 1,000`.
pub(super) fn factor(text: &str) -> Option<(i64, &str)> {
    let operand = after_times_sign(text)?;
    let (times, rest) = constant(operand, false)?;
    let is_dice = rest.strip_prefix(['d', 'D', 'w', 'W']).and_then(whole).is_some();
    Some((times.as_whole().filter(|_| !is_dice)?, rest))
}

fn constant(text: &str, decimal_comma: bool) -> Option<(Number, &str)> {
    let (point, grouping) = if decimal_comma { (',', '.') } else { ('.', ',') };
    let (start, mut rest) = text.split_at(leading_digits(text));
    let mut digits = start.to_owned();
    let separators = [grouping, ' ', '\u{A0}', '\u{202F}'];
    while let Some(group) = rest.strip_prefix(separators).filter(|group| leading_digits(group) == 3)
    {
        digits.push_str(&group[..3]);
        rest = &group[3..];
    }
    let joint = if rest.starts_with('/') { '/' } else { '.' };
    if let Some(after) =
        rest.strip_prefix([point, '.', '/']).filter(|after| leading_digits(after) > 0)
    {
        let (fraction, after) = after.split_at(leading_digits(after));
        digits = format!("{digits}{joint}{fraction}");
        rest = after;
    }
    // A spreadsheet may save 1500 as `1.5E+03`.
    if let Some(Ok(exponent)) = rest.strip_prefix(['e', 'E']).map(str::parse::<i8>) {
        let power = 10_i64.checked_pow(exponent.unsigned_abs().into())?;
        let scale = if exponent < 0 { Number::ratio(1, power)? } else { power.into() };
        return Some((digits.parse::<Number>().ok()?.checked_mul(scale)?, ""));
    }
    let is_ordinal = ["st", "nd", "rd", "th"].contains(&rest);
    Some((digits.parse().ok()?, if is_ordinal { "" } else { rest }))
}
