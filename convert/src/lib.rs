//! Spellwright's readers and writers: legacy files in, a [`Pack`](spellwright_schema::Pack) out,
//! and back again.
//!
//! ```no_run
//! use spellwright_convert::{ReadOptions, read};
//!
//! let reading = read(&["my-shard".into()], &ReadOptions::default())?;
//! println!("{} spells", reading.pack.spells.len());
//! # Ok::<(), spellwright_schema::InputError>(())
//! ```

pub mod diff;
pub mod editor;
mod export;
mod fight_club;
mod format;
mod lpc;
pub mod merge;
mod moongate;
mod options;
mod presets;
mod project;
mod reading;
mod report;
mod tabletop;
mod uox3;

pub use export::{Export, ExportTarget, Loss, Onto, export, export_onto};
pub use format::Format;
pub use options::{DelayUnit, Era, Numbers, Preset, ReadOptions};
pub use project::{CheckSettings, DocsSettings, Level, PROJECT_FILE, Project};
pub use reading::{Reading, read};
pub use report::{Report, escape_markdown};
#[doc(hidden)]
pub use tabletop::Notes;
#[doc(hidden)]
pub use tabletop::csv_heading_of_kept_field;
pub use uox3::{Release, ShardCache, syntax as dfn};

use spellwright_schema::Rule;

/// Every rule that reading a source or exporting a pack can report.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    let areas = [uox3::RULES, uox3::lint::RULES, lpc::RULES, tabletop::RULES, moongate::RULES];
    areas.into_iter().flatten().copied()
}
