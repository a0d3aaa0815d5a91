//! The least and greatest values of a formula, without rolling it.

use super::fraction::Fraction;
use super::{Expr, Formula, Function, Operator};
use crate::{Number, Range};

type Bounds = Range<Number>;
type Variables<'a> = &'a dyn Fn(usize) -> Option<Bounds>;

const TRUTH: Bounds = Range::new(Number::ZERO, Number::ONE);

impl Formula {
    /// The least and greatest values that it can give with these variables. `None` when it reads
    /// a table or an unknown variable, or might divide by zero or overflow.
    #[doc(hidden)]
    pub fn bounds(&self, variables: impl Fn(&str) -> Option<Number>) -> Option<Range<Number>> {
        self.0.root.bounds(&|slot| variables(self.variable(slot)).map(Range::fixed))
    }
}

impl Expr {
    /// Bounds that hold while each variable, by its position, stays within its own. A variable that
    /// is read twice can make them wider than the true range.
    pub fn bounds(&self, variables: Variables<'_>) -> Option<Bounds> {
        let reach = |expr: &Expr| expr.bounds(variables);
        match self {
            Expr::Constant(value) => Some(Range::fixed(*value)),
            Expr::Variable(slot) => variables(*slot),
            Expr::Negate(inner) => reach(inner).map(|inner| Range::new(-inner.high, -inner.low)),
            Expr::Not(inner) => combine(Operator::Equal, reach(inner)?, Range::default()),
            Expr::Chain(first, others) => {
                others.iter().try_fold(reach(first)?, |total, (operator, operand)| {
                    combine(*operator, total, reach(operand)?)
                })
            }
            Expr::Between(ends) => Some(floored(union(reach(&ends[0])?, reach(&ends[1])?))),
            Expr::Dice { count_and_sides, keep } => {
                let kept = |count: Number| keep.map_or(count, |keep| count.min(keep.into()));
                let count = floored(reach(&count_and_sides[0])?).map(kept);
                let sides = floored(reach(&count_and_sides[1])?);
                let rollable = count.low >= Number::ZERO && sides.low >= Number::ONE;
                rollable.then_some(Range::new(count.low, count.high.checked_mul(sides.high)?))
            }
            Expr::Call(function, arguments) => {
                call(*function, &arguments.iter().map(reach).collect::<Option<Vec<_>>>()?)
            }
            Expr::Lookup(..) => None,
        }
    }
}

fn floored(bounds: Bounds) -> Bounds {
    bounds.map(|end| end.floor().into())
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    Range::new(a.low.min(b.low), a.high.max(b.high))
}

fn spans_zero(bounds: Bounds) -> bool {
    bounds.low <= Number::ZERO && Number::ZERO <= bounds.high
}

fn combine(operator: Operator, a: Bounds, b: Bounds) -> Option<Bounds> {
    let fixed = a.low == a.high && b.low == b.high;
    match operator {
        Operator::Divide if spans_zero(b) => None,
        Operator::Or | Operator::And | Operator::Equal | Operator::Unequal if !fixed => Some(TRUTH),
        // The rest are monotonic in each operand, so the extremes are at the corners.
        _ => [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)]
            .map(|(a, b)| operator.apply(a, b).map(Range::fixed))
            .into_iter()
            .reduce(|all, corner| Some(union(all?, corner?)))?,
    }
}

fn call(function: Function, arguments: &[Bounds]) -> Option<Bounds> {
    let least = |a: Bounds, b: Bounds| Range::new(a.low.min(b.low), a.high.min(b.high));
    let most = |a: Bounds, b: Bounds| Range::new(a.low.max(b.low), a.high.max(b.high));
    let first = arguments[0];
    Some(match function {
        Function::Floor => floored(first),
        Function::Trunc => first.map(|end| Fraction::from(end).trunc().into()),
        Function::Ceil => first.map(|end| end.ceil().into()),
        Function::Round => first.map(|end| end.round().into()),
        Function::Abs => {
            let sizes = union(Range::fixed(first.low.abs()), Range::fixed(first.high.abs()));
            if spans_zero(first) { Range::new(Number::ZERO, sizes.high) } else { sizes }
        }
        Function::Sqrt => Range::new(first.low.checked_sqrt()?, first.high.checked_sqrt()?),
        Function::Min => arguments.iter().copied().fold(first, least),
        Function::Max => arguments.iter().copied().fold(first, most),
        Function::Clamp => least(most(first, arguments[1]), arguments[2]),
        Function::If if !spans_zero(first) => arguments[1],
        Function::If if first.low == first.high => arguments[2],
        Function::If => union(arguments[1], arguments[2]),
        Function::Chance => {
            Range::new((first.low >= Number::ONE).into(), (first.high > Number::ZERO).into())
        }
        Function::Real => union(first, arguments[1]),
    })
}
