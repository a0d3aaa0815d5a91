//! Plumbing that Spellwright's other crates share. It is no part of the public interface, and may
//! change in any release.

pub use crate::declarations::{Declarations, DeclaredFigure, Undeclared};
#[cfg(feature = "disk")]
pub use crate::files::{
    EntryKind, OutputKind, OutputManifest, SkipReason, TextConventions, Walk, WalkEntry,
};
pub use crate::formula::{Expr, Function, Operator, Outcomes};
pub use crate::json_schema::json_schema_of;
pub use crate::load::{from_toml, refuse_newer_format};
pub use crate::model::cambridge::charts::{CambridgeCharts, Standing};
pub use crate::model::effect::statuses::StatusNames;
pub use crate::model::effect::variable::{Property, Variable, Vocabulary};
pub use crate::model::rolling::*;
pub use crate::source::name_below;
pub use crate::suggest::{NameIndex, did_you_mean, nearest};
pub use crate::value::{KIND_KEYWORD, slug};
pub use crate::write::is_device_name;
pub use crate::write::safe_file_name;
