//! The blocks of `misc`: books, tips, the message of the day and dialogs.

use super::prelude::*;
use crate::uox3::server::TagsFn;

pub(in crate::uox3) static BOOK: BlockKind = numbered("BOOK", Some(tags));
pub(super) static BOOK_PAGE: BlockKind = numbered("PAGE", None);
pub(super) static TIP_TEXT: BlockKind = numbered("TIP", None);
pub(super) static DIALOG: BlockKind = numbered("GUMPMENU", None);
pub(super) static DIALOG_TEXT: BlockKind = numbered("GUMPTEXT", None);
pub(super) static MESSAGE_OF_THE_DAY: BlockKind =
    BlockKind::new("MOTD", Category::Misc, Header::Exact("MOTD"));
pub(super) static TIPS: BlockKind = BlockKind {
    tags: Some(tips::tags),
    ..BlockKind::new("TIPS", Category::Misc, Header::Exact("TIPS"))
};

/// A block without `tags` is free text.
const fn numbered(keyword: &'static str, tags: Option<TagsFn>) -> BlockKind {
    BlockKind { tags, ..BlockKind::new(keyword, Category::Misc, Header::Decimal(keyword)) }
}

tags! {
    PAGES (required(U16)) .mandatory() "How many pages it has";
    TITLE (text()) "Its title";
    AUTHOR (text()) "Its author";
    PAGE (name_of(&BOOK_PAGE)) .adds() "Its next page";
}

mod tips {
    use super::*;

    tags! {
        TIP (required(U16).of(&TIP_TEXT)) .adds() "The number of a tip";
    }
}
