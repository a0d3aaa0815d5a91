//! The options that readers take, from the command line or a project.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spellwright_schema::Files;

pub use spellwright_schema::Era;

use crate::tabletop::TableMapping;
use crate::{Format, Release};

/// How to read a source. Whatever is unset is inferred from the content.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The source's format.
    pub from: Option<Format>,
    /// The era whose UOX3 definitions apply.
    pub era: Option<Era>,
    /// Whose numbers UO spells take; the shard's unless set.
    pub numbers: Option<Numbers>,
    /// Presets whose spells are added.
    pub presets: Vec<Preset>,
    /// The UOX3 release whose conventions apply.
    pub uox3_version: Option<Release>,
    /// The unit of a UOX3 spell's `DELAY`.
    pub delay_unit: Option<DelayUnit>,
    /// The name of the system that a spell list or a mudlib becomes.
    pub system: Option<String>,
    /// Where files come from, with the text encoding and the limits.
    pub files: Files,
    /// Whether a fault that stops the source's own server is an error even where a pack can do
    /// without the faulty part. A check wants that, and a conversion does not. It also makes
    /// a UOX3 file with a broken header or brace be read as it was meant, not as the server reads
    /// it, so that the fault costs one finding.
    pub strict: bool,
    /// Whether a reader may save time by not looking for warnings and notes. Errors are always
    /// found, and so is `unread-file`.
    pub skips_warnings: bool,
    /// Where UOX3 shards are kept between reads, so that a read redoes only what the changes in
    /// unsaved text can affect.
    pub cache: Option<crate::ShardCache>,
    /// Whether findings cover a MUD's archived, unregistered and template spells too.
    pub all_spells: bool,
    /// The pack that an earlier conversion wrote, whose ids the tables and the spells of lists
    /// keep; a project's `output` unless set. It need not exist.
    pub earlier_pack: Option<PathBuf>,
    /// Patterns for the paths of a mudlib in which no spells or forms are sought.
    pub(crate) exclude: Vec<String>,
    /// What a project says the source's tables and columns are.
    pub(crate) tables: Vec<TableMapping>,
}

impl ReadOptions {
    /// These options, with what they leave unset taken from `fallback`.
    pub(crate) fn or(mut self, fallback: &Self) -> Self {
        self.from = self.from.or(fallback.from);
        self.era = self.era.or(fallback.era);
        self.numbers = self.numbers.or(fallback.numbers);
        self.uox3_version = self.uox3_version.or_else(|| fallback.uox3_version.clone());
        self.delay_unit = self.delay_unit.or(fallback.delay_unit);
        self.system = self.system.or_else(|| fallback.system.clone());
        self.files.encoding = self.files.encoding.or(fallback.files.encoding);
        self.all_spells |= fallback.all_spells;
        self.exclude.extend(fallback.exclude.iter().cloned());
        self.tables.extend(fallback.tables.iter().cloned());
        self.presets.extend(&fallback.presets);
        self.presets.sort();
        self.presets.dedup();
        self
    }
}

/// Whose numbers UO spells take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Numbers {
    /// The shard's own mana, delays, windows and base damage, cast by UOX3's formulas.
    #[default]
    Shard,
    /// The classic rules' numbers; each one replaced is reported.
    Classic,
}

/// The unit of a UOX3 spell's `DELAY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DelayUnit {
    /// Seconds, as from release 0.99.4w.
    Seconds,
    /// Tenths of a second, as before it.
    Tenths,
}

/// Spells that Spellwright brings itself.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Preset {
    /// The 64 spells of Magery, for a source that lacks some.
    Magery,
    /// The spells of Necromancy.
    Necromancy,
    /// The Cambridge system, with its tables and sample spells.
    Cambridge,
    /// The Anarea system, with its sample spells.
    Anarea,
    /// Potions, ankhs, healers, public moongates, Spirit Speak and Remove Trap.
    Everyday,
}
