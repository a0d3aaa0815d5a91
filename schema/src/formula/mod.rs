//! Formulas and dice, in exact arithmetic.

mod bounds;
mod eval;
mod fraction;
mod outcomes;
mod parse;

pub use eval::{EvalError, Scope};
pub use outcomes::Outcomes;
pub use parse::ParseFormulaError;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::tree::marker;
use crate::value::{deserialize_parsed, inline_schema};
use crate::{Number, Variable};

/// An expression such as `floor(caster.magery / 10) + 1..5`. Cloning one is cheap.
#[derive(Clone)]
pub struct Formula(Arc<Parsed>);

struct Parsed {
    serial: u64,
    text: Box<str>,
    root: Expr,
    variables: Vec<Box<str>>,
    meanings: Vec<Variable>,
    lookups: Vec<Lookup>,
    nesting: usize,
    most_dice: u64,
    random: bool,
}

fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The table and column that a `lookup("table", key, "column")` reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lookup {
    /// The table's id.
    pub table: Box<str>,
    /// The column's name; without one, the first column of values.
    pub column: Option<Box<str>>,
}

/// A node of a parsed formula. A variable or a lookup is its position in the formula's list of them.
#[allow(missing_docs)]
// A tag of its own is quicker to read than one that is packed into a field.
#[repr(u8)]
pub enum Expr {
    Constant(Number),
    Variable(usize),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, left to right. Flat, so that a long sum does not nest.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Between(Box<[Expr; 2]>),
    Dice {
        count_and_sides: Box<[Expr; 2]>,
        keep: Option<u32>,
    },
    Call(Function, Vec<Expr>),
    Lookup(usize, Box<Expr>),
}

/// What stands between two operands.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// What a formula can call, other than `lookup`.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Function {
    Floor,
    Trunc,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Min,
    Max,
    Clamp,
    If,
    Chance,
    Real,
}

impl Formula {
    /// Parses a formula in which whatever `variable` takes from the text is a variable too.
    pub(crate) fn with_variables(
        text: &str,
        variable: parse::VariableSyntax,
    ) -> Result<Self, ParseFormulaError> {
        parse::parse(text, Some(variable)).map(|parsed| Self(Arc::new(parsed)))
    }

    /// The text as written.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// A number above 0 that only its clones share, to key a cache. It differs from run to run.
    #[doc(hidden)]
    #[inline]
    pub fn serial(&self) -> u64 {
        self.0.serial
    }

    /// Each variable once, in order of first use. The position is the `slot` that
    /// [`Scope::variable`] is given, so a caller can bind names once and not at every use.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.variables.iter().map(|name| &**name)
    }

    /// What each of [`Self::variables`] stands for.
    #[doc(hidden)]
    #[inline]
    pub fn meanings(&self) -> &[Variable] {
        &self.0.meanings
    }

    /// Its syntax tree.
    #[doc(hidden)]
    pub fn root(&self) -> &Expr {
        &self.0.root
    }

    /// The name of the variable at a position in [`Self::variables`].
    #[doc(hidden)]
    #[inline]
    pub fn variable(&self, slot: usize) -> &str {
        self.0.variables.get(slot).map_or("", |name| name)
    }

    /// The tables that it reads.
    #[doc(hidden)]
    #[inline]
    pub fn lookups(&self) -> &[Lookup] {
        &self.0.lookups
    }

    /// Whether it rolls anything itself.
    #[inline]
    pub fn is_random(&self) -> bool {
        self.0.random
    }

    /// The value, if the formula is a bare number.
    pub fn as_constant(&self) -> Option<Number> {
        match self.0.root {
            Expr::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// How deep its brackets nest.
    pub(crate) fn nesting(&self) -> usize {
        self.0.nesting
    }

    /// The greatest count of dice written as a number.
    pub(crate) fn most_dice(&self) -> u64 {
        self.0.most_dice
    }
}

impl From<Number> for Formula {
    fn from(value: Number) -> Self {
        Self(Arc::new(Parsed {
            serial: next_serial(),
            text: value.to_string().into(),
            root: Expr::Constant(value),
            variables: Vec::new(),
            meanings: Vec::new(),
            lookups: Vec::new(),
            nesting: 0,
            most_dice: 0,
            random: false,
        }))
    }
}

impl Default for Formula {
    fn default() -> Self {
        Number::ZERO.into()
    }
}

impl FromStr for Formula {
    type Err = ParseFormulaError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse::parse(text, None).map(|parsed| Self(Arc::new(parsed)))
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Formula {}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.as_constant() {
            Some(value) if value.to_string() == self.as_str() => value.serialize(to),
            _ => to.serialize_newtype_struct(marker::FORMULA, self.as_str()),
        }
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_parsed(from, "a number, or a formula in quotes")
    }
}

inline_schema!(Formula, { "type": ["number", "string"] });

#[cfg(test)]
mod tests;
