//! The exact distribution of a formula's value.

use super::{Expr, Formula, Function, Operator};
use crate::Number;

/// Each possible value once, in rising order, with its probability.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcomes(Vec<(Number, f64)>);

impl Outcomes {
    /// One value, for certain.
    pub fn sure(value: Number) -> Self {
        Self(vec![(value, 1.0)])
    }

    /// The values with their probabilities.
    pub fn as_slice(&self) -> &[(Number, f64)] {
        &self.0
    }

    fn map(self, change: impl Fn(Number) -> Option<Number>) -> Option<Self> {
        self.0.into_iter().map(|(value, chance)| Some((change(value)?, chance))).collect()
    }
}

/// Adds up the probabilities of equal values.
impl FromIterator<(Number, f64)> for Outcomes {
    fn from_iter<I: IntoIterator<Item = (Number, f64)>>(outcomes: I) -> Self {
        let mut all = Vec::from_iter(outcomes);
        all.sort_by_key(|outcome| outcome.0);
        all.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            kept.1 += if is_same { next.1 } else { 0.0 };
            is_same
        });
        Self(all)
    }
}

impl Formula {
    /// Every value that it can give, where `variables` are in the order of [`Self::variables`].
    /// Each pair of values that is combined takes a unit of `work`. `None` when that runs out, when
    /// any roll would be an error, and for `lookup`, `real` and dice of which only some are kept.
    #[doc(hidden)]
    pub fn outcomes(&self, variables: &[Option<Number>], work: &mut u64) -> Option<Outcomes> {
        Convolution { variables, work }.of(self.root())
    }
}

struct Convolution<'a> {
    variables: &'a [Option<Number>],
    work: &'a mut u64,
}

impl Convolution<'_> {
    fn spend(&mut self, units: u64) -> Option<()> {
        *self.work = self.work.checked_sub(units)?;
        Some(())
    }

    fn of(&mut self, expr: &Expr) -> Option<Outcomes> {
        match expr {
            Expr::Constant(value) => Some(Outcomes::sure(*value)),
            Expr::Variable(slot) => self.variables.get(*slot)?.map(Outcomes::sure),
            Expr::Negate(inner) => self.of(inner)?.map(|value| Some(-value)),
            Expr::Not(inner) => self.of(inner)?.map(|value| Some((value == Number::ZERO).into())),
            Expr::Chain(first, others) => {
                let first = self.of(first)?;
                others.iter().try_fold(first, |total, (operator, operand)| {
                    self.combine(&total, operand, |a, b| Operator::apply(*operator, a, b))
                })
            }
            Expr::Between(ends) => self.roll(ends, |this, a, b| {
                let count = a.abs_diff(b).checked_add(1)?;
                this.spend(count)?;
                Some((a.min(b), vec![1.0 / count as f64; count as usize]))
            }),
            Expr::Dice { count_and_sides, keep: None } => self.roll(count_and_sides, Self::dice),
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Dice { .. } | Expr::Lookup(..) => None,
        }
    }

    fn combine(
        &mut self,
        left: &Outcomes,
        right: &Expr,
        apply: impl Fn(Number, Number) -> Option<Number>,
    ) -> Option<Outcomes> {
        let right = self.of(right)?;
        self.spend((left.0.len() as u64).checked_mul(right.0.len() as u64)?)?;
        let pairs = left.0.iter().flat_map(|a| right.0.iter().map(move |b| (a, b)));
        pairs.map(|(a, b)| Some((apply(a.0, b.0)?, a.1 * b.1))).collect()
    }

    /// A roll with two whole operands. `totals` gives the least total, and the probabilities of it
    /// and of each whole number after it.
    fn roll(
        &mut self,
        [first, second]: &[Expr; 2],
        totals: impl Fn(&mut Self, i64, i64) -> Option<(i64, Vec<f64>)>,
    ) -> Option<Outcomes> {
        let floor = |value: Number| Some(value.floor().into());
        let (first, second) = (self.of(first)?.map(floor)?, self.of(second)?.map(floor)?);
        let mut all = Vec::new();
        for (a, b) in first.0.iter().flat_map(|a| second.0.iter().map(move |b| (a, b))) {
            let (least, chances) = totals(self, a.0.floor(), b.0.floor())?;
            let totals = (least..=i64::MAX).map(Number::from);
            all.extend(totals.zip(chances.into_iter().map(|chance| chance * a.1 * b.1)));
        }
        Some(all.into_iter().collect())
    }

    fn dice(&mut self, count: i64, sides: i64) -> Option<(i64, Vec<f64>)> {
        let faces = usize::try_from(sides).ok().filter(|&faces| faces > 0)?;
        let most = u64::try_from(count).ok()?.checked_mul(faces as u64)?;
        self.spend(most.checked_mul(most)? / 2 + 1)?;
        let mut chances = vec![1.0];
        for _ in 0..count {
            let mut next = vec![0.0; chances.len() + faces - 1];
            for (total, chance) in chances.iter().enumerate() {
                next[total..total + faces].iter_mut().for_each(|it| *it += chance / faces as f64);
            }
            chances = next;
        }
        Some((count, chances))
    }

    // The parser has checked the count of arguments.
    fn call(&mut self, function: Function, arguments: &[Expr]) -> Option<Outcomes> {
        let first = self.of(&arguments[0])?;
        let (least, most) = (|a: Number, b| Some(a.min(b)), |a: Number, b| Some(a.max(b)));
        let mut others = arguments[1..].iter();
        match function {
            Function::Min => others.try_fold(first, |all, next| self.combine(&all, next, least)),
            Function::Max => others.try_fold(first, |all, next| self.combine(&all, next, most)),
            Function::Clamp => {
                let raised = self.combine(&first, &arguments[1], most)?;
                self.combine(&raised, &arguments[2], least)
            }
            Function::If => {
                let mut all = Vec::new();
                for (truth, weight) in first.map(|it| Some((it != Number::ZERO).into()))?.0 {
                    let branch = self.of(&arguments[if truth == Number::ZERO { 2 } else { 1 }])?;
                    all.extend(branch.0.into_iter().map(|(value, it)| (value, it * weight)));
                }
                Some(all.into_iter().collect())
            }
            Function::Chance => {
                let both = first.0.into_iter().flat_map(|(chance, weight)| {
                    let chance = chance.to_f64().clamp(0.0, 1.0);
                    [(Number::ZERO, (1.0 - chance) * weight), (Number::ONE, chance * weight)]
                });
                Some(both.filter(|outcome| outcome.1 > 0.0).collect())
            }
            Function::Real => None,
            _ => first.map(|value| function.of_one(value)),
        }
    }
}
