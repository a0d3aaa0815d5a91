//! The static reader of LPC. It runs no code: it preprocesses each file, follows its parents, and
//! walks the calls that configure a spell. A value that it cannot be sure of is computed or unread.
//!
//! | Step | Modules |
//! |---|---|
//! | Dropping the files that cannot matter | `summary`, `references` |
//! | From bytes to a syntax tree, once for each file | `sources`, `lexer`, `tokens`, `preprocess`, `parser` |
//! | From calls to settings | `program`, `walker`, `value`, `constant` |
//! | From settings to a spell's facts | `library`, `figures`, `facts`, `object` |
//! | Which spells are live, and whose they are | `survey` |

mod constant;
mod facts;
mod figures;
mod lexer;
mod library;
mod limits;
mod object;
mod parser;
mod preprocess;
mod program;
mod references;
mod sources;
mod summary;
mod survey;
mod syntax;
mod tokens;
mod value;
mod walker;

pub(super) use facts::{Amount, Fact, Facts, Located};
pub(super) use lexer::comment_ranges;
pub(super) use object::{Definition, Object, charge_in};
pub(super) use sources::{Scanned, Sources};
pub(super) use summary::Summary;
pub(super) use survey::survey;
