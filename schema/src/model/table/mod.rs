//! Look-up and roll tables: a grid of text, and what that grid means.

mod amount;
mod band;
mod chart;
mod dice;
mod layout;
mod lists;
mod names;
mod notation;
mod result;
mod weights;

pub use band::Band;
pub use chart::{Cell, Chart, LookupError, Row};
pub(crate) use layout::{Key, Layout, Line};
use rolling::{NamedTable, TableNames, leading_dice};

/// What `roll` and the readers of tables need beyond [`Chart`].
pub(crate) mod rolling {
    pub use super::dice::{dice_for_keys, heads_rolls};
    pub use super::names::{NamedTable, TableNames};
    pub use super::notation::leading_dice;
    pub use super::result::{
        BrokenReference, DiceUsage, Piece, ReferenceTarget, TableReference, parse_result,
    };
}

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::value::{deserialize_parsed, inline_schema, is_default};
use crate::{Formula, Id, Origin};

/// A look-up or roll table, as its source has it. Its layout is worked out from `grid`; the
/// other fields are for a table where that goes wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Table {
    /// What `roll` and formulas call it.
    pub id: Id<Table>,
    /// Its name for people.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// What is rolled on it, such as `2d6`. Without this, the dice in its heading or title.
    pub dice: Option<Formula>,
    /// How many rows at the top are headings.
    pub header_rows: Option<usize>,
    /// Which way its keys run.
    pub keys: Option<Keys>,
    /// The heading of the column that holds its keys.
    pub key_column: Option<String>,
    /// Whether `1,500` is one and a half. Without this, only where another cell is like `2,5`.
    pub decimal_comma: Option<bool>,
    /// Its rows of cells, headings included. A cell that spans several places is in each.
    #[serde(deserialize_with = "grid")]
    #[schemars(with = "Vec<Vec<CellText>>")]
    pub grid: Vec<Vec<String>>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// Which way a table's keys run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Keys {
    /// Down a column, so that each row is an entry.
    Down,
    /// Across the top, so that each column is an entry.
    Across,
    /// It has no numbers for keys; its rows are found by name.
    None,
}

impl Table {
    /// Its title, or its id if it has none.
    pub fn title(&self) -> &str {
        if self.title.is_empty() { &self.id } else { &self.title }
    }

    /// How many rows at the top of the grid are headings, as stated or as they appear.
    #[doc(hidden)]
    pub fn heading_rows(&self) -> usize {
        Layout::of(self).heading_rows
    }

    /// Whether it has numbers or bands by which its entries are looked up.
    #[doc(hidden)]
    pub fn has_keys(&self) -> bool {
        Layout::of(self).span().is_some()
    }

    /// Whether it says, or its keys show, what is rolled on it.
    #[doc(hidden)]
    pub fn has_dice(&self) -> bool {
        Layout::of(self).dice.is_some()
    }

    /// The row and column, from 0, of the first number such as `1,500` whose comma or point
    /// nothing in the table explains.
    #[doc(hidden)]
    pub fn first_ambiguous_number(&self) -> Option<(usize, usize)> {
        let mut cells = self.grid.iter().flatten();
        if self.decimal_comma.is_some() || cells.any(|cell| amount::shows_decimal_comma(cell)) {
            return None;
        }
        let read = |cell, decimal_comma| amount::Amount::parse(cell, decimal_comma);
        self.grid.iter().enumerate().find_map(|(row, cells)| {
            Some((row, cells.iter().position(|cell| read(cell, true) != read(cell, false))?))
        })
    }

    /// The table made ready for looking up. Keep it: making one reads every cell.
    pub fn chart(&self) -> Chart {
        Chart::of(self)
    }
}

/// A cell as people type it: text, or a bare number.
struct CellText(String);

impl<'de> Deserialize<'de> for CellText {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_parsed(from, "text in quotes, or a number").map(Self)
    }
}

inline_schema!(CellText, { "type": ["string", "number"] });

fn grid<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Vec<String>>, D::Error> {
    let rows = Vec::<Vec<CellText>>::deserialize(from)?;
    Ok(rows.into_iter().map(|row| row.into_iter().map(|cell| cell.0).collect()).collect())
}

/// A cell without the emphasis and footnote marks around it.
fn unmarked(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || "*_`†‡⁰¹²³⁴⁵⁶⁷⁸⁹".contains(letter))
}

/// Hyphens, dashes and the minus sign, which people use for one another.
fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '−')
}

#[cfg(test)]
mod tests;
