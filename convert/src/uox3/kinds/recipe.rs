//! The blocks of `create`, of which only the references are checked.

use super::item;
use super::prelude::*;

pub(super) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    is_partial: true,
    ..BlockKind::new("recipe", Category::Create, Header::Any)
};

tags! {
    ADDITEM (parts(',', [name_of(&item::KIND), text()])) .adds() "What it makes, and how many";
}
