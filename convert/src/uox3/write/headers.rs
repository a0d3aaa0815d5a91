//! The file and header of each record: those that it was read from, or new ones.

use spellwright_schema::{Index, InputError, Kind, Pack, Record, safe_file_name};

use crate::presets::{is_as_supplied, reached_from};
use crate::uox3::kinds::{ENTRIES, KINDS, loot, race, section, spell};
use crate::uox3::server::{Category, Conventions, Header, KindRef, key_of};
use crate::uox3::table::{Catalog, Conversion, catalog_name_of, number_in, was_read_from_uox3};

/// A record that becomes a block.
pub(super) struct Placed<'a> {
    pub(super) record: &'a dyn Record,
    /// Its position among the pack's records of its kind.
    pub(super) position: usize,
    pub(super) header: String,
    /// Its file, below `dfndata`.
    pub(super) path: String,
}

/// Every record that UOX3 has a block for, but those of a preset that only its spells need.
pub(super) fn place<'a>(
    pack: &'a Pack,
    conventions: &Conventions,
) -> Result<(Vec<Placed<'a>>, Catalog), InputError> {
    let supplied = is_as_supplied()?;
    let needed = reached_from(pack, |record| record.kind() != Kind::Spell && !supplied(record));
    let (index, mut catalog) = (Index::new(pack), Catalog::default());
    let all = Kind::ALL.iter().flat_map(|&kind| pack.records(kind).into_iter().enumerate());
    let mut all: Vec<_> = all
        .filter(|&(_, it)| {
            it.kind() == Kind::Spell || !supplied(it) || needed.contains(&it.address())
        })
        .collect();
    // Original headers are claimed first, so that a new record never takes one.
    all.sort_by_key(|&(_, it)| (!was_read_from_uox3(it), number_in(it.id()).is_none()));

    let mut placed = Vec::new();
    for (position, record) in all {
        let Some((category, kind, conversion)) = block_kind(record, position, &index) else {
            continue;
        };
        let header = match (conversion.header_number)(position, pack) {
            Some(number) => {
                let name = kind.lookup_name(&number, conventions);
                catalog.insert(kind, &name, (record.kind(), record.id()));
                kind.header_of(&number).into()
            }
            None => claim_header(record, category, kind, conventions, &mut catalog),
        };
        placed.push(Placed { record, position, header, path: path_of(record, category) });
    }
    catalog.skill_bonuses = race::bonuses_for_export(pack, conventions);
    catalog.reagents = spell::reagents_for_export(&index);
    Ok((placed, catalog))
}

/// The header that a record was read from if that is still free, or else a new one.
fn claim_header(
    record: &dyn Record,
    category: Category,
    kind: KindRef,
    conventions: &Conventions,
    catalog: &mut Catalog,
) -> String {
    let mut claim = |name: &str| {
        let name = match kind.header {
            Header::Numbered(..) => kind.lookup_name(name, conventions),
            _ => catalog_name_of(kind, category, name),
        };
        catalog.insert(kind, &name, (record.kind(), record.id()))
    };
    let own = record.origin().section.as_str();
    let own_name = match own.split_once(char::is_whitespace) {
        Some((_, name)) if kind.keyword().is_some() => name.trim(),
        _ => own,
    };
    if section::is_unused(record) && is_plain(own) {
        return own.to_owned();
    }
    let is_usable = is_plain(own) && KINDS.of(category, &key_of(own)) == kind;
    if was_read_from_uox3(record) && is_usable && claim(own_name) {
        return own.to_owned();
    }
    kind.header_of(&new_names(record, kind).find(|name| claim(name)).unwrap_or_default()).into()
}

fn is_plain(header: &str) -> bool {
    !header.is_empty() && !header.contains(['\n', '\r']) && !header.contains("//")
}

/// The names that a new record could have, best first.
fn new_names(record: &dyn Record, kind: KindRef) -> impl Iterator<Item = String> {
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let id: String = record.id().chars().map(safe).collect();
    let unprefixed =
        id.strip_prefix(loot::ITEM_LIST_PREFIX).and_then(|rest| rest.strip_prefix('_'));
    let id = unprefixed.filter(|_| kind == &loot::ITEM_LIST).unwrap_or(&id).to_owned();
    (1_u32..).map(move |n| match (kind.header, n) {
        (Header::Decimal(_) | Header::Numbered(..), _) => {
            (kind.first_new_number + n - 1).to_string()
        }
        (_, 1) => id.clone(),
        _ => format!("{id}_{n}"),
    })
}

/// The first kind of block that accepts a record, with the folder that it goes in.
fn block_kind(
    record: &dyn Record,
    position: usize,
    index: &Index<'_>,
) -> Option<(Category, KindRef, &'static Conversion)> {
    ENTRIES.iter().find_map(|entry| {
        let conversion = entry.conversion.as_ref().filter(|it| it.record == record.kind())?;
        Some(((conversion.written_as)(position, entry.kind, index)?, entry.kind, conversion))
    })
}

/// A record's file as it was named below its category's folder, made safe to write.
fn path_of(record: &dyn Record, category: Category) -> String {
    let (origin, folder) = (record.origin(), category.folder());
    let parts: Vec<&str> = origin.file.split(['/', '\\']).collect();
    let is_safe = |part: &&str| {
        !part.is_empty()
            && !part.starts_with('.')
            && !part.contains([':', '*', '?', '"', '<', '>', '|'])
    };
    let root =
        parts.iter().position(|part| part.eq_ignore_ascii_case("dfndata")).map_or(0, |at| at + 1);
    let has_folder = parts.get(root).is_some_and(|part| part.eq_ignore_ascii_case(folder));
    let below = parts.get(root + usize::from(has_folder)..).unwrap_or_default();
    if was_read_from_uox3(record) && !below.is_empty() && below.iter().all(is_safe) {
        // The name is relative to the input, which may have been a subfolder. The group is not.
        let group: Vec<&str> = origin.group.split('/').collect();
        let above = &group[..if has_folder { 0 } else { group.len().saturating_sub(below.len()) }];
        let parts: Vec<&str> =
            above.iter().copied().filter(is_safe).chain(below.iter().copied()).collect();
        let path = parts.join("/");
        return format!("{folder}/{}.dfn", path.rsplit_once('.').map_or(&*path, |(stem, _)| stem));
    }
    let group = if origin.group.is_empty() { folder } else { &origin.group };
    format!("{folder}/{}.dfn", group.split('/').map(safe_file_name).collect::<Vec<_>>().join("/"))
}
