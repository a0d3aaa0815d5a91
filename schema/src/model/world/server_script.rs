//! The scripts that a server has registered, and the items that they run on.

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::record::record;
use crate::{Graphic, Item};

record! {
    /// A script of the server's own, which Spellwright does not run. Its id is the number that
    /// `scripts` fields give.
    ServerScript {
        /// Its file, below the server's folder of scripts.
        path: Option<String>,
        /// What it registers itself as. Unset: nothing; records attach it.
        role: Option<ScriptRole>,
        /// It runs on items with these graphics.
        graphics: Vec<Graphic>,
        /// It runs on items with these `item_type`s.
        item_types: Vec<u16>,
    }
}

/// What a script registers itself as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScriptRole {
    /// A command that is typed in the game.
    Command,
    /// One or more spells.
    Magic,
    /// The use of a skill.
    Skill,
    /// A network packet.
    Packet,
    /// A key of the server's console.
    Console,
}

/// A pack's server scripts, arranged to find those of an item.
pub struct ServerScripts<'a> {
    by_number: HashMap<u16, &'a ServerScript>,
    by_graphic: HashMap<Graphic, &'a ServerScript>,
    by_item_type: HashMap<u16, &'a ServerScript>,
}

impl<'a> ServerScripts<'a> {
    /// Arranges `&pack.server_scripts`.
    pub fn new(all: &'a [ServerScript]) -> Self {
        let graphics = all.iter().flat_map(|it| it.graphics.iter().map(move |&key| (key, it)));
        let item_types = all.iter().flat_map(|it| it.item_types.iter().map(move |&key| (key, it)));
        Self {
            by_number: all.iter().filter_map(|it| Some((it.id.parse().ok()?, it))).collect(),
            by_graphic: graphics.collect(),
            by_item_type: item_types.collect(),
        }
    }

    /// The script with a number.
    pub fn get(&self, number: u16) -> Option<&'a ServerScript> {
        self.by_number.get(&number).copied()
    }

    /// The scripts that using a resolved item tries, in order: its own, then its type's or, if its
    /// type has none, its first graphic's.
    pub fn of_item(&self, item: &Item) -> Vec<&'a ServerScript> {
        let of_type = item.item_type.and_then(|number| self.by_item_type.get(&number));
        let associated = of_type.or_else(|| self.by_graphic.get(item.item_id.first()?));
        let own = item.scripts.iter().filter_map(|&number| self.get(number));
        own.chain(associated.copied()).collect()
    }
}
