//! The ranks of a shard's staff, and the rank that each command needs.

use super::prelude::*;

/// What a rank does to a character.
pub(super) static RANK: BlockKind =
    BlockKind { tags: Some(tags), ..BlockKind::new("staff rank", Category::Command, Header::Any) };

pub(super) static LEVELS: BlockKind = BlockKind {
    tags: Some(levels::tags),
    ..BlockKind::new("COMMANDLEVELS", Category::Command, Header::Exact("COMMANDLEVELS"))
};

pub(in crate::uox3) static OVERRIDES: BlockKind = BlockKind {
    tags: Some(overrides::tags),
    ..BlockKind::new("COMMAND_OVERRIDE", Category::Command, Header::Exact("COMMAND_OVERRIDE"))
};

tags! {
    TITLE (text()) "Shown before the character's name";
    NICKCOLOUR (required_hue()) "The hue of that name";
    DEFAULTPRIV (required(U32)) "Privilege bits";
    BODYID (required(U16)) "The character's new body";
    BODYCOLOUR (required_hue()) "The hue of that body";
    ALLSKILL (required_skill()) "Every skill, in tenths";
    STRIPHAIR (bare()) "Removes hair and beard";
    STRIPITEMS (bare()) "Moves worn items to the backpack";
}

mod levels {
    use super::*;

    tags! {
        LEVEL (parts('=', [name_of(&RANK), required(U8)])) .whole_line() "A rank, and its level";
    }
}

mod overrides {
    use super::*;

    tags! {
        COMMAND (parts('=', [text(), required(U8)])) .whole_line() "A command, and the level that it needs";
    }
}
