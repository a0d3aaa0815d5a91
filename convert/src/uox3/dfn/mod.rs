//! Definition files as the server sees them: blocks of tags, found by category and header.

mod category;
mod layout;
mod lexer;
mod library;
mod list_line;
mod number;
mod release;
mod tags;

pub(crate) use category::{BlockKind, Category};
pub(crate) use layout::{Sources, is_definition_file};
pub(crate) use lexer::{Block, Dropped, Entry, Why, is_header, is_structure, key_of};
pub(crate) use library::{Definitions, Library, Place};
pub(crate) use list_line::{ListLine, Nested, get_targets};
pub(crate) use number::{Integer, Width};
pub use release::Release;
pub(crate) use release::{Conventions, ERAS, era_name};
pub(crate) use tags::{BodyTag, On, Shape, SpellTag, Tag};
