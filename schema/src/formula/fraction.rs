//! The values inside a formula.

use std::cmp::Ordering;
use std::num::NonZeroI64;

use crate::Number;

const ONE: NonZeroI64 = NonZeroI64::new(1).unwrap();

/// A [`Number`] that need not be in lowest terms. Reducing takes several divisions, so a formula
/// does it only for its result, or when a step would otherwise overflow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fraction {
    /// Never `i64::MIN`, which has no negation.
    top: i64,
    /// Always positive. That it is not zero lets an `Option<Fraction>` fit in two registers.
    bottom: NonZeroI64,
}

impl Fraction {
    #[inline]
    fn new(top: i64, bottom: NonZeroI64) -> Option<Self> {
        (top != i64::MIN).then_some(Self { top, bottom })
    }

    #[inline]
    pub(super) fn reduced(self) -> Number {
        Number::ratio(self.top, self.bottom.get()).unwrap_or_default()
    }

    /// Any value but 0 is true.
    #[inline]
    pub(super) fn is_true(self) -> bool {
        self.top != 0
    }

    #[inline]
    pub(super) fn floor(self) -> i64 {
        if self.bottom == ONE { self.top } else { self.top.div_euclid(self.bottom.get()) }
    }

    /// Cut towards zero, as C's integer division cuts.
    #[inline]
    pub(super) fn trunc(self) -> i64 {
        self.top / self.bottom.get()
    }

    #[inline]
    pub(super) fn checked_add(self, other: Self) -> Option<Self> {
        let quick = || match self.bottom == other.bottom {
            true => Self::new(self.top.checked_add(other.top)?, self.bottom),
            false => {
                let left = self.top.checked_mul(other.bottom.get())?;
                let right = other.top.checked_mul(self.bottom.get())?;
                Self::new(left.checked_add(right)?, self.bottom.checked_mul(other.bottom)?)
            }
        };
        quick().or_else(|| self.in_lowest_terms(other, Number::checked_add))
    }

    #[inline]
    pub(super) fn checked_mul(self, other: Self) -> Option<Self> {
        let top = self.top.checked_mul(other.top);
        let quick = || Self::new(top?, self.bottom.checked_mul(other.bottom)?);
        quick().or_else(|| self.in_lowest_terms(other, Number::checked_mul))
    }

    /// The quotient; `None` also for a divisor of zero.
    #[inline]
    pub(super) fn checked_div(self, other: Self) -> Option<Self> {
        let top = if other.top < 0 { -self.top } else { self.top }.checked_mul(other.bottom.get());
        let divisor = NonZeroI64::new(other.top.abs())?;
        let quick = || Self::new(top?, self.bottom.checked_mul(divisor)?);
        quick().or_else(|| self.in_lowest_terms(other, Number::checked_div))
    }

    #[cold]
    #[inline(never)]
    fn in_lowest_terms(
        self,
        other: Self,
        operation: fn(Number, Number) -> Option<Number>,
    ) -> Option<Self> {
        operation(self.reduced(), other.reduced()).map(Self::from)
    }
}

impl<T: Into<Number>> From<T> for Fraction {
    #[inline]
    fn from(value: T) -> Self {
        let value: Number = value.into();
        Self { top: value.numerator(), bottom: NonZeroI64::new(value.denominator()).unwrap_or(ONE) }
    }
}

impl std::ops::Neg for Fraction {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { top: -self.top, ..self }
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let across = |a: &Self, b: &Self| i128::from(a.top) * i128::from(b.bottom.get());
        across(self, other).cmp(&across(other, self))
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Small and huge terms, with a factor that both share.
    fn fractions() -> impl Strategy<Value = Fraction> {
        let term = || (1..=i64::MAX, 0..63_u32).prop_map(|(size, shift)| (size >> shift).max(1));
        (term(), term(), term(), -1..=1_i64).prop_map(|(top, bottom, common, sign)| {
            let scaled = top.checked_mul(common).zip(bottom.checked_mul(common));
            let (top, bottom) = scaled.unwrap_or((top, bottom));
            Fraction { top: top * sign, bottom: NonZeroI64::new(bottom).unwrap() }
        })
    }

    proptest! {
        #[test]
        fn a_fraction_gives_what_its_lowest_terms_give(a in fractions(), b in fractions()) {
            let (x, y) = (a.reduced(), b.reduced());
            prop_assert_eq!(a.checked_add(b).map(Fraction::reduced), x.checked_add(y));
            prop_assert_eq!(a.checked_mul(b).map(Fraction::reduced), x.checked_mul(y));
            prop_assert_eq!(a.checked_div(b).map(Fraction::reduced), x.checked_div(y));
            prop_assert_eq!((a.cmp(&b), a.floor()), (x.cmp(&y), x.floor()));
        }
    }
}
