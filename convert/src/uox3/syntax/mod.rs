//! The syntax of a UOX3 definition (`.dfn`) file: a tree that keeps every byte.
//!
//! ```
//! use spellwright_convert::dfn::Tree;
//!
//! let tree = Tree::parse("[rat]\r\n{\r\nSTR = 5 // weak\r\n}\r\n");
//! let (_, strength) = tree.entries(&tree.blocks()[0]).next().unwrap();
//! let edited = tree.print_with(vec![tree.set_value(strength, "9")]);
//! assert_eq!(edited.as_deref(), Some("[rat]\r\n{\r\nSTR = 9 // weak\r\n}\r\n"));
//! ```

mod comments;
mod edit;
mod line;
mod repair;
mod tree;

pub use comments::Comment;
pub use edit::Edit;
pub use line::{Line, Role};
pub(crate) use line::{is_header, is_structure, split_entry};
pub(crate) use repair::is_merge_marker;
pub(crate) use tree::span_in;
pub use tree::{Block, Tree};
