//! Spellwright's checker: one call from inputs to findings.
//!
//! [`check`] runs every rule, then applies the files' suppression comments, the project's levels
//! and the baseline. Nothing here prints or writes: [`fix`] and [`updated_baseline`] return the
//! new content of files.
//!
//! ```no_run
//! use spellwright_check::{CheckOptions, check};
//!
//! let mut options = CheckOptions::default();
//! // An editor's buffer takes the place of the file on disk.
//! options.read.files.set_unsaved("shard/dfndata/npc/rats.dfn".as_ref(), "[rat]\n{\nFAMAE=1\n}\n");
//! let checked = check(&["shard".into()], &options)?;
//! for finding in &checked.findings {
//!     println!("{finding}");
//! }
//! # Ok::<(), spellwright_schema::InputError>(())
//! ```

mod baseline;
mod fix;
mod identity;
mod levels;
mod options;
mod rules;
mod run;
mod scope;
mod suppress;

pub use baseline::BaselineUpdate;
pub use fix::{FixedFile, Fixes, fix};
pub use identity::fingerprints;
pub use options::{BaselineChoice, CheckOptions};
pub use rules::{UnknownRule, find_rule, rules};
pub use run::{Checked, check, findings_for_report, read, updated_baseline};
pub use scope::input_around;
