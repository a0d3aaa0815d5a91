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
    /// Unset until one is used: it then has those of its template.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::arena) charges: Option<u16>,
    pub(in crate::arena) sort: ThingKind,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::arena) enum ThingKind {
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

impl TrapKind {
    /// A dart or an explosion has the mean power of a first-level chest's trap.
    pub(in crate::arena) fn power(self) -> i32 {
        match self {
            Self::Magic { power } => power,
            Self::Dart | Self::Explosion => 20,
        }
    }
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
    pub(in crate::arena) fn new(template: Id<Item>, sort: ThingKind, at: Point) -> Self {
        Self {
            template,
            graphic: None,
            at,
            holder: None,
            in_bag: false,
            amount: 1,
            charges: None,
            sort,
        }
    }

    pub(in crate::arena) fn blocks(&self) -> bool {
        matches!(
            self.sort,
            ThingKind::Boulder
                | ThingKind::Conjured { blocks: true }
                | ThingKind::Door { open: false }
        )
    }

    pub(in crate::arena) fn view(&self) -> ItemView {
        let kind = match self.sort {
            ThingKind::Plain
            | ThingKind::Boulder
            | ThingKind::Scroll
            | ThingKind::Conjured { .. } => ItemKind::Plain,
            ThingKind::Moongate => ItemKind::Moongate,
            ThingKind::Door { .. } => ItemKind::Usable,
            ThingKind::Rune { mark } => ItemKind::Rune { mark },
            ThingKind::Book { spells } => ItemKind::Book { spells },
            ThingKind::Container { lock, trap, .. } => {
                let sort = |trap| match trap {
                    TrapKind::Magic { .. } => Trap::Magic,
                    TrapKind::Dart | TrapKind::Explosion => Trap::Mundane,
                };
                ItemKind::Container { lock, trap: trap.map(sort) }
            }
            ThingKind::Corpse(Remains { fame, player, summoned, undead, spent }) => {
                ItemKind::Corpse(Corpse { fame, player, summoned, undead, spent })
            }
        };
        ItemView {
            template: self.template.clone(),
            graphic: self.graphic,
            position: self.at,
            carrier: self.holder,
            in_bag: self.in_bag,
            charges: self.charges,
            kind,
            trap_power: match self.sort {
                ThingKind::Container { trap: Some(trap), .. } => trap.power(),
                _ => 0,
            },
        }
    }
}
