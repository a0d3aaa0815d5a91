//! The Spellwright pack: its model, formulas, loader, writer and checks.
//!
//! ```no_run
//! use spellwright_schema::{FileOptions, Pack};
//!
//! let options = FileOptions::default();
//! let (pack, mut problems) = Pack::load("out".as_ref(), &options)?;
//! problems.extend(pack.check(&options.limits));
//! println!("{} spells, {} problems", pack.spells.len(), problems.len());
//! # Ok::<(), spellwright_schema::InputError>(())
//! ```

mod add;
mod check;
mod comments;
mod declarations;
mod diagnostic;
#[cfg(feature = "disk")]
mod files;
mod formula;
mod index;
#[doc(hidden)]
pub mod internal;
mod json_schema;
mod kinds;
mod limits;
mod load;
mod model;
mod origin;
mod pack;
mod parallel;
mod query;
mod record;
mod references;
mod source;
mod suggest;
mod tree;
mod value;
mod write;

pub use check::rules;
pub use comments::Comments;
pub use diagnostic::{Diagnostic, Example, Fix, Rule, Severity};
#[cfg(feature = "disk")]
pub use files::{FileOptions, Files};
pub use formula::{EvalError, Formula, Lookup, ParseFormulaError, Scope};
pub use index::{FindError, Index};
pub use json_schema::json_schemas;
pub use kinds::{Kind, Pack};
pub use limits::Limits;
#[cfg(feature = "disk")]
pub use load::Loaded;
pub use model::*;
pub use origin::Origin;
pub use pack::{Attachment, FORMAT, Manifest};
pub use query::{
    FieldPath, Query, QueryError, Relation, Selected, Selection, SpellFilter, TracedUse, trace_uses,
};
pub use record::{Address, Record, Stored};
pub use references::{Reference, Use, Uses};
pub use source::{InputError, SourceFile, Span};
pub use tree::Value;
pub use value::{
    DeclaredName, Graphic, Hue, Id, Number, ParseValueError, Range, Rare, Seconds, Sound, Window,
};
pub use write::OutputFile;

use internal::*;
