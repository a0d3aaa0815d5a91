//! The status pages that a server writes.

use super::prelude::*;

pub(in crate::uox3) static KIND: BlockKind =
    BlockKind { tags: Some(tags), ..BlockKind::new("status page", Category::Html, Header::Any) };

tags! {
    TYPE (word(&["STATUS", "OFFLINE", "PLAYER", "GUILD", "GMSTATUS"])) .mandatory() "What it is about";
    NAME (text()) "A label";
    INPUT (text()) .mandatory() "The file of its template";
    OUTPUT (text()) .mandatory() "The file to write";
    UPDATE (required(U32)) "Seconds between updates";
}
