//! An item that spells can be aimed at.

use serde::{Deserialize, Serialize};
use spellwright_schema::{Graphic, Id, Item};

use crate::{Corpse, ItemKind, ItemView, MobileId, Point, Trap};

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::arena) struct Thing {
    pub(in crate::arena) template: Id<Item>,
    pub(in crate::arena) graphic: Option<Graphic>,
    pub(in crate::arena) at: Point,
    pub(in crate::arena) holder: Option<MobileId>,
    pub(in crate::arena) in_bag: bool,
    pub(in crate::arena) amount: u32,
    pub(in crate::arena) sort: Sort,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::arena) enum Sort {
    Plain,
    Boulder,
    Moongate,
    Scroll,
    /// A field's piece or a gate.
    Conjured {
        blocks: bool,
    },
    Door {
        open: bool,
    },
    Rune {
        mark: Option<Point>,
    },
    Book {
        spells: u64,
    },
    Container {
        lock: Option<i32>,
        trap: Option<TrapKind>,
        open: bool,
    },
    Corpse(Remains),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::arena) enum TrapKind {
    Magic { power: i32 },
    Dart,
    Explosion,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(in crate::arena) struct Remains {
    pub(in crate::arena) fame: i32,
    pub(in crate::arena) player: bool,
    pub(in crate::arena) summoned: bool,
    pub(in crate::arena) undead: bool,
    pub(in crate::arena) spent: bool,
}

impl Thing {
    pub(in crate::arena) fn new(template: Id<Item>, sort: Sort, at: Point) -> Self {
        Self { template, graphic: None, at, holder: None, in_bag: false, amount: 1, sort }
    }

    pub(in crate::arena) fn blocks(&self) -> bool {
        matches!(
            self.sort,
            Sort::Boulder | Sort::Conjured { blocks: true } | Sort::Door { open: false }
        )
    }

    pub(in crate::arena) fn view(&self) -> ItemView {
        let kind = match self.sort {
            Sort::Plain | Sort::Boulder | Sort::Scroll | Sort::Conjured { .. } => ItemKind::Plain,
            Sort::Moongate => ItemKind::Moongate,
            Sort::Door { .. } => ItemKind::Usable,
            Sort::Rune { mark } => ItemKind::Rune { mark },
            Sort::Book { spells } => ItemKind::Book { spells },
            Sort::Container { lock, trap, .. } => {
                let sort = |trap| match trap {
                    TrapKind::Magic { .. } => Trap::Magic,
                    TrapKind::Dart | TrapKind::Explosion => Trap::Mundane,
                };
                ItemKind::Container { lock, trap: trap.map(sort) }
            }
            Sort::Corpse(Remains { fame, player, summoned, undead, spent }) => {
                ItemKind::Corpse(Corpse { fame, player, summoned, undead, spent })
            }
        };
        ItemView {
            template: self.template.clone(),
            graphic: self.graphic,
            position: self.at,
            carrier: self.holder,
            in_bag: self.in_bag,
            kind,
        }
    }
}
