//! The texts that escort quests post on bulletin boards.

use super::prelude::*;

pub(super) static ESCORTS: BlockKind = BlockKind {
    tags: Some(tags),
    is_drawn_from: true,
    ..BlockKind::new("ESCORTS", Category::MsgBoard, Header::Exact("ESCORTS"))
};

pub(super) static POST: BlockKind =
    BlockKind::new("ESCORT", Category::MsgBoard, Header::Decimal("ESCORT"));

tags! {
    ESCORT (required(U32).of(&POST)) .adds() "The number of a text";
}
