//! What the server makes of the files: which it loads, which block wins, what a GET runs and how
//! it reads numbers. This layer knows no particular kind of block; it is given a list of them.

mod block;
mod category;
mod dependency;
mod dictionary;
mod kind;
mod layout;
mod library;
mod lineage;
mod list_line;
mod number;
mod prerequisites;
mod priority;
mod release;
pub(crate) mod shape;
mod sources;
mod tag;

pub(crate) use block::{Block, DfnFile, DfnLine, Standing, key_of};
pub(crate) use category::Category;
pub(crate) use dependency::{Dependency, DependencyKey, Memo};
pub(crate) use dictionary::LANGUAGES;
pub(crate) use kind::{BlockKind, Duplicates, Header, KindRef, Kinds};
pub(crate) use layout::{is_definition_file, is_outside_input};
pub(crate) use library::{BlockRef, Changes, Library, Place, setting};
pub(crate) use lineage::{Get, Lineage, Loop, Node, Slots};
pub(crate) use list_line::{ListLine, Nested, get_targets};
pub(crate) use number::{Integer, Width};
pub(crate) use prerequisites::Prerequisites;
pub use release::Release;
pub(crate) use release::{Conventions, ERAS, GET, era_name, era_tag};
pub(crate) use shape::{Plausible, Shape, Target, ValueSpec};
pub(crate) use sources::{SCRIPT_FILES, Source, Sources};
pub(crate) use tag::{Repeat, Tag, TagName, TagTable, TagsFn};

/// The server cuts a name to this many bytes.
pub(crate) const LONGEST_NAME: usize = 127;
pub(crate) use library::settings;
