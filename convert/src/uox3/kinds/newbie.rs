//! The blocks of `newbie`, of which only the references are checked.

use super::item;
use super::prelude::*;

pub(super) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    is_partial: true,
    ..BlockKind::new("starting items", Category::Newbie, Header::Any)
};

tags! {
    PACKITEM (parts(',', [name_of(&item::KIND), text()])) .adds() "An item, and how many";
    EQUIPITEM (parts(',', [name_of(&item::KIND), text()])) .adds() "An item to wear, and its hue";
}
