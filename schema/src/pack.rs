//! The pack: every record, script and scenario.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{
    Address, Body, Carve, FoodList, HueList, Item, Kind, Loot, Mobile, NameList, NpcList, Record,
    Section, Shop, SourceFile, Spell, System, Table,
};

/// The newest pack format that this release reads, and the one that it writes.
pub const FORMAT: u32 = 1;

/// `pack.toml`: what the pack is called and which format it is in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Manifest {
    /// The pack's name, for people.
    #[serde(default)]
    pub name: String,
    /// The version of the pack format.
    pub format: u32,
}

impl Default for Manifest {
    fn default() -> Self {
        Self { name: String::new(), format: FORMAT }
    }
}

/// A file that the pack carries as it is: a script or a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attachment {
    /// Its path in the pack, such as `scripts/spells/fireball.lua`.
    pub path: String,
    /// Its text, and where it was read.
    pub file: Arc<SourceFile>,
}

impl Attachment {
    /// The file, to be kept at `path` in the pack.
    pub fn new(path: impl Into<String>, file: Arc<SourceFile>) -> Self {
        Self { path: path.into(), file }
    }
}

/// A content pack, as written: inheritance is not resolved.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    /// Its name and format.
    pub manifest: Manifest,
    /// The magic systems that its spells belong to.
    pub systems: Vec<System>,
    /// The spells of every system.
    pub spells: Vec<Spell>,
    /// Look-up and roll tables.
    pub tables: Vec<Table>,
    /// Creature and NPC templates.
    pub mobiles: Vec<Mobile>,
    /// Item templates.
    pub items: Vec<Item>,
    /// Weighted draws of items.
    pub loots: Vec<Loot>,
    /// Weighted draws of mobiles.
    pub npc_lists: Vec<NpcList>,
    /// What vendors buy and sell.
    pub shops: Vec<Shop>,
    /// Lists of names.
    pub name_lists: Vec<NameList>,
    /// Lists of hues.
    pub hue_lists: Vec<HueList>,
    /// What creatures eat.
    pub food_lists: Vec<FoodList>,
    /// What corpses yield.
    pub carves: Vec<Carve>,
    /// The movement, sounds and animations of bodies.
    pub bodies: Vec<Body>,
    /// Source sections that are kept but not understood.
    pub sections: Vec<Section>,
    /// The Lua files under `scripts/`.
    pub scripts: Vec<Attachment>,
    /// The TOML files under `tests/`.
    pub scenarios: Vec<Attachment>,
    /// Records too broken to load. References to them are not reported again.
    pub(crate) unreadable: Vec<Address>,
}

impl Pack {
    /// Every record, kind by kind.
    pub fn all_records(&self) -> Vec<&dyn Record> {
        Kind::ALL.iter().flat_map(|&kind| self.records(kind)).collect()
    }

    /// Whether it holds no record.
    pub fn is_empty(&self) -> bool {
        Kind::ALL.iter().all(|&kind| self.records(kind).is_empty())
    }

    /// The script at a path such as `scripts/spells/fireball.lua`.
    pub fn script(&self, path: &str) -> Option<&Attachment> {
        self.scripts.iter().find(|script| script.path == path)
    }

    /// A hash of all that can affect the game. It ignores the pack's name, its scenarios, where
    /// records came from and the order that they are in.
    pub fn fingerprint(&self) -> u64 {
        let records = self.all_records();
        let mut hashes: Vec<u64> = records
            .iter()
            .map(|record| format!("{} {}", record.kind(), record.to_value()))
            .map(hash)
            .collect();
        let scripts =
            self.scripts.iter().map(|script| format!("{} {}", script.path, script.file.text));
        hashes.extend(scripts.map(|text| hash(text.replace("\r\n", "\n"))));
        hashes.sort_unstable();
        let mut all = Xxh3::new();
        hashes.iter().for_each(|one| all.update(&one.to_le_bytes()));
        all.digest()
    }
}

fn hash(text: String) -> u64 {
    xxh3_64(text.as_bytes())
}
