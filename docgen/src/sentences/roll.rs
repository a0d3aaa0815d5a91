//! The roll that sets the power of a tabletop spell: a Cambridge Excess or an Anarea Throw.

use spellwright_schema::{Chart, Formula, Quantity, Rules, Spell, ThrowBand, ThrowOutcome};

use super::formula::substituted;
use crate::book::Book;

/// A definition may use others, this deep and to this length in all.
const DEEPEST_DEFINITION: usize = 4;
const LONGEST_FORMULA: usize = 2000;

pub(super) enum Roll<'a> {
    Excess(Vec<Quantity>, Option<Box<Chart>>),
    Throw(&'a [ThrowBand]),
}

impl<'a> Roll<'a> {
    pub(super) fn of(book: &Book<'_>, spell: &'a Spell) -> Option<Self> {
        if let Some(own) = &spell.anarea {
            return Some(Self::Throw(&own.bands));
        }
        let Some(own) = &spell.cambridge else {
            let is_cambridge = matches!(book.rules(spell), Some(Rules::Cambridge(_)));
            return is_cambridge.then_some(Self::Excess(Vec::new(), None));
        };
        let chart = own.chart.as_ref().and_then(|id| book.hidden.get(id)).map(|it| it.chart());
        Some(Self::Excess(own.quantities(chart.as_ref()), chart.map(Box::new)))
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Excess(..) => "an Excess",
            Self::Throw(_) => "a Throw",
        }
    }

    /// The least roll that works, a good one and a great one.
    pub(super) fn examples(&self) -> [i64; 3] {
        match self {
            Self::Excess(..) => [0, 10, 20],
            Self::Throw(bands) => {
                let first = bands.iter().find(|band| band.outcome == ThrowOutcome::Success);
                [0, 5, 15].map(|more| first.map_or(10, |band| i64::from(band.from)) + more)
            }
        }
    }

    /// The formula with what one roll gives in place of the cast's variables, if it reads any.
    pub(super) fn applied(&self, formula: &Formula, roll: i64) -> Option<Formula> {
        let once = |formula: &Formula| {
            let is_short = formula.as_str().len() <= LONGEST_FORMULA;
            is_short.then(|| substituted(formula, |name| self.definition(name, roll))).flatten()
        };
        std::iter::successors(once(formula), once).take(DEEPEST_DEFINITION).last()
    }

    fn definition(&self, name: &str, roll: i64) -> Option<Formula> {
        match (self, name.strip_prefix("cast.")?) {
            (Self::Excess(..), "excess") | (Self::Throw(_), "throw") => {
                Some(spellwright_schema::Number::from(roll).into())
            }
            (Self::Excess(quantities, chart), name) => {
                let quantity = quantities.iter().find(|it| it.name == name)?;
                let cell = || chart.as_deref()?.cell(roll, quantity.column.as_deref()).ok()?.amount;
                quantity.amount.clone().or_else(cell)
            }
            (Self::Throw(bands), "amount") => {
                bands.iter().rfind(|band| i64::from(band.from) <= roll)?.amount.clone()
            }
            (Self::Throw(_), _) => None,
        }
    }
}
