//! The pack: every record, script and scenario.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{Kind, Pack, Record, SourceFile};

/// The newest pack format that this release reads, and the one that it writes.
pub const FORMAT: u32 = 2;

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

impl Pack {
    /// Every record, kind by kind.
    pub fn all_records(&self) -> Vec<&dyn Record> {
        Kind::ALL.iter().flat_map(|&kind| self.records(kind)).collect()
    }

    /// Whether it holds no record.
    pub fn is_empty(&self) -> bool {
        Kind::ALL.iter().all(|&kind| self.count(kind) == 0)
    }

    /// The script at a path such as `scripts/spells/fireball.lua`.
    pub fn script(&self, path: &str) -> Option<&Attachment> {
        self.scripts.iter().find(|script| script.path == path)
    }

    /// A hash of all that can affect the game. It ignores the pack's name, its scenarios, its `#`
    /// comments, where records came from and the order that they are in.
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
