//! The four blocks of `titles`.

use super::prelude::*;
use crate::uox3::server::TagsFn;

pub(in crate::uox3) static SKILL: BlockKind = titles("SKILL", None);
pub(in crate::uox3) static PROWESS: BlockKind = titles("PROWESS", Some(tags));
pub(in crate::uox3) static FAME: BlockKind = titles("FAME", None);
pub(in crate::uox3) static MURDERER: BlockKind = titles("MURDERER", Some(tags));

/// A block without `tags` is read by the position of its lines.
const fn titles(header: &'static str, tags: Option<TagsFn>) -> BlockKind {
    BlockKind { tags, ..BlockKind::new("titles", Category::Titles, Header::Exact(header)) }
}

tags! {
    TITLE (parts('=', [required(I16), text()])) .whole_line() "A threshold, and the title from there up";
}
