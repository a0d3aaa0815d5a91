//! What a roll gave and how it came about, as it is written in JSON.

use serde::Serialize;

/// One roll or look-up on a table.
#[derive(Serialize)]
pub(super) struct TableResult<'a> {
    pub(super) table: &'a str,
    /// Only the outermost roll has one.
    pub(super) seed: Option<u64>,
    #[serde(flatten)]
    pub(super) pick: Pick<'a>,
    pub(super) cells: Vec<CellResult<'a>>,
}

/// How a row was chosen.
#[derive(Clone, Serialize)]
pub(super) struct Pick<'a> {
    pub(super) dice: Option<String>,
    pub(super) value: Option<i64>,
    /// The row's key as written.
    pub(super) row: String,
    pub(super) steps: i64,
    /// What the keys are called.
    #[serde(skip)]
    pub(super) key_heading: &'a str,
}

/// One cell of the chosen row.
#[derive(Serialize)]
pub(super) struct CellResult<'a> {
    pub(super) column: &'a str,
    /// As the table has it.
    pub(super) text: String,
    /// With its dice rolled and its references followed.
    pub(super) result: String,
    /// The roll of its own list, if that stands beside the table's first.
    #[serde(flatten)]
    pub(super) pick: Option<Pick<'a>>,
    /// Whether it is the first cell of its list.
    #[serde(skip)]
    pub(super) opens_list: bool,
    #[serde(skip)]
    pub(super) is_weight: bool,
    /// What turned `text` into `result`, in order.
    pub(super) rolls: Vec<InnerRoll<'a>>,
}

/// A roll that a cell's text asked for.
#[derive(Serialize)]
pub(super) struct InnerRoll<'a> {
    /// The words that asked for it.
    pub(super) written: String,
    #[serde(flatten)]
    pub(super) outcome: InnerOutcome<'a>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum InnerOutcome<'a> {
    Dice {
        dice: String,
        value: i64,
    },
    Table(TableResult<'a>),
    /// A reference that leads nowhere, and stays as written.
    Broken {
        reason: String,
    },
}

impl TableResult<'_> {
    /// What stands in place of a reference to its table. A wide row goes by its first cell.
    pub(super) fn summary(&self) -> String {
        const MOST_CELLS: usize = 3;
        let is_told = |cell: &&CellResult<'_>| !cell.is_weight && !cell.result.is_empty();
        let is_wide = self.cells.iter().filter(is_told).count() > MOST_CELLS;
        let cells = self.cells.iter().filter(is_told).enumerate();
        let cells = cells.filter(|(position, cell)| !is_wide || *position == 0 || cell.opens_list);
        cells.map(|(_, cell)| cell.result.as_str()).collect::<Vec<_>>().join(", ")
    }
}
