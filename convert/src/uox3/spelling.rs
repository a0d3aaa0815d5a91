//! Telling a `legacy` value that only keeps a field's spelling from one that is data in itself.

use spellwright_schema::{Body, Item, Kind, Mobile, Race, Recipe, Region, Spawn, Spell};

use super::table::Tagged;

/// Whether a typed field of this kind of record holds what the tag says.
pub(crate) fn tag_has_field(kind: Kind, tag: &str) -> bool {
    fn is_written<T: Tagged>(name: &str) -> bool {
        T::table().written().any(|(tag, _)| tag.name.0 == name)
    }
    match kind {
        Kind::Mobile => is_written::<Mobile>(tag),
        Kind::Item => is_written::<Item>(tag),
        Kind::Spell => is_written::<Spell>(tag),
        Kind::Body => is_written::<Body>(tag),
        Kind::Spawn => is_written::<Spawn>(tag),
        Kind::Region => is_written::<Region>(tag),
        Kind::Recipe => is_written::<Recipe>(tag),
        Kind::Race => is_written::<Race>(tag),
        _ => false,
    }
}
