//! The file and header of each record: those that it was read from, or new ones.

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use spellwright_schema::internal::{is_device_name, safe_file_name};
use spellwright_schema::{Address, Index, InputError, Kind, Pack, Record};

use crate::presets::is_as_supplied;
use crate::uox3::kinds::{ENTRIES, KINDS, loot, race, section, spell};
use crate::uox3::server::{Category, Conventions, Header, KindRef, key_of};
use crate::uox3::table::{Catalog, Conversion, catalog_name_of, number_in, was_read_from_uox3};

/// A record that becomes a block.
pub(in crate::uox3) struct Placed<'a> {
    pub(in crate::uox3) record: &'a dyn Record,
    /// Its position among the pack's records of its kind.
    pub(super) position: usize,
    pub(in crate::uox3) kind: KindRef,
    pub(in crate::uox3) key: BlockKey,
    pub(in crate::uox3) header: String,
    /// Whether the record says which header it has, so that none was made up for it.
    pub(in crate::uox3) has_fixed_header: bool,
    /// Its file, below `dfndata`.
    pub(in crate::uox3) path: String,
}

/// What blocks have in common if the server takes them for the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::uox3) struct BlockKey(pub(in crate::uox3) Category, CompactString);

impl BlockKey {
    pub(in crate::uox3) fn new(
        category: Category,
        kind: KindRef,
        header: &str,
        conventions: &Conventions,
    ) -> Self {
        let key = match kind.header {
            Header::Numbered(..) => {
                kind.header_of(&kind.lookup_name(name_in(header, kind), conventions))
            }
            _ => key_of(header),
        };
        Self(category, key)
    }
}

/// The headers in the files that an export is made onto.
#[derive(Default)]
pub(in crate::uox3) struct ExistingHeaders {
    pub(in crate::uox3) by_record: HashMap<Address, String>,
    /// A new record takes none of these.
    pub(in crate::uox3) taken: HashSet<BlockKey>,
}

/// Every record that UOX3 has a block for, but those of a preset that only its spells need.
pub(super) fn place<'a>(
    pack: &'a Pack,
    conventions: &Conventions,
    existing: &ExistingHeaders,
) -> Result<(Vec<Placed<'a>>, Catalog), InputError> {
    let (index, mut catalog) = (Index::new(pack), Catalog::default());
    let with_kind = |(position, record): (usize, &'a dyn Record)| {
        let (category, kind, conversion) = block_kind(record, position, &index)?;
        Some((position, record, (category, kind), (conversion.header_number)(position, pack)))
    };
    let mut all: Vec<_> = wanted(&index)?.into_iter().filter_map(with_kind).collect();
    // Original headers are claimed first, so that no new, copied or renumbered record takes one.
    all.sort_by_cached_key(|(_, record, (category, kind), number)| {
        let key_for = |header: &str| BlockKey::new(*category, kind, header, conventions);
        let is_renumbered =
            |number: &String| key_for(&kind.header_of(number)) != key_for(&record.origin().section);
        let is_new = !existing.by_record.contains_key(&record.address());
        let is_named = number_in(record.id()).is_none();
        let is_renumbered = number.as_ref().is_some_and(is_renumbered);
        // Of `Cat` and `cat`, the header goes to the id that reading it gives back.
        let has_capital = record.id().contains(char::is_uppercase);
        (is_new, !was_read_from_uox3(*record), is_named, is_renumbered, has_capital)
    });
    let mut placed = Vec::with_capacity(all.len());
    for (position, record, (category, kind), number) in all {
        let header = match &number {
            Some(number) => {
                let name = kind.lookup_name(number, conventions);
                // A second block with this number would displace the first.
                if !catalog.insert(kind, &name, (record.kind(), record.id())) {
                    continue;
                }
                kind.header_of(number).into()
            }
            None => claim_header(record, (category, kind), conventions, existing, &mut catalog),
        };
        let key = BlockKey::new(category, kind, &header, conventions);
        let has_fixed_header = number.is_some() || header == record.origin().section;
        let path = path_of(record, category);
        placed.push(Placed { record, position, kind, key, header, has_fixed_header, path });
    }
    catalog.skill_bonuses = race::bonuses_for_export(pack, conventions);
    catalog.reagents = spell::reagents_for_export(&index);
    Ok((placed, catalog))
}

/// The records to write, each with its position among those of its kind. A preset's is wanted only
/// if another wanted record names it. What a spell names does not count: that is in the server's code.
fn wanted<'a>(index: &Index<'a>) -> Result<Vec<(usize, &'a dyn Record)>, InputError> {
    let supplied = is_as_supplied()?;
    let all = Kind::ALL.iter().flat_map(|&kind| index.pack().records(kind).into_iter().enumerate());
    let (mut wanted, spare): (Vec<_>, Vec<_>) =
        all.partition(|&(_, record)| record.kind() == Kind::Spell || !supplied(record));
    let mut spare: HashMap<_, _> =
        spare.into_iter().map(|(at, it)| ((it.kind(), at), it)).collect();
    let mut followed = 0;
    while followed < wanted.len() && !spare.is_empty() {
        let users = wanted[followed..].par_iter().filter(|(_, it)| it.kind() != Kind::Spell);
        let named: Vec<_> = users
            .flat_map_iter(|&(_, user)| {
                let all = user.references().into_iter();
                let targets = all.filter_map(move |it| Some((it.kind, index.target(user, &it)?)));
                targets.filter(|target| spare.contains_key(target))
            })
            .collect();
        followed = wanted.len();
        wanted.extend(named.into_iter().filter_map(|it| Some((it.1, spare.remove(&it)?))));
    }
    Ok(wanted)
}

/// The header that a record was read from if that is still free, or else the one that its id has
/// in the existing files, or else a new one.
fn claim_header(
    record: &dyn Record,
    (category, kind): (Category, KindRef),
    conventions: &Conventions,
    existing: &ExistingHeaders,
    catalog: &mut Catalog,
) -> String {
    let own = record.origin().section.as_str();
    if section::is_unused(record) && is_plain(own) {
        return own.to_owned();
    }
    let mut claim = |header: &str| {
        let name = match kind.header {
            Header::Numbered(..) => kind.lookup_name(name_in(header, kind), conventions),
            _ => catalog_name_of(kind, category, name_in(header, kind)),
        };
        catalog.insert(kind, &name, (record.kind(), record.id()))
    };
    let known = existing.by_record.get(&record.address()).map(String::as_str);
    let mut old = Some(own).filter(|_| was_read_from_uox3(record)).into_iter().chain(known);
    let is_usable = |header: &str| is_plain(header) && KINDS.of(category, &key_of(header)) == kind;
    if let Some(header) = old.find(|header| is_usable(header) && claim(header)) {
        return header.to_owned();
    }
    let is_free = |header: &CompactString| {
        !existing.taken.contains(&BlockKey::new(category, kind, header, conventions))
    };
    let mut new = new_names(record, kind).map(|name| kind.header_of(&name)).filter(is_free);
    new.find(|header| claim(header)).unwrap_or_default().into()
}

/// A header without the words for its kind.
fn name_in(header: &str, kind: KindRef) -> &str {
    let words = kind.keyword().map_or(0, |keyword| keyword.split(' ').count());
    (0..words).fold(header, |rest, _| {
        rest.split_once(char::is_whitespace).map_or(rest, |(_, name)| name.trim_start())
    })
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
        let conversion = Some(&entry.conversion).filter(|it| it.record == record.kind())?;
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
        let path = parts.into_iter().map(unreserved).collect::<Vec<_>>().join("/");
        return format!("{folder}/{}.dfn", path.rsplit_once('.').map_or(&*path, |(stem, _)| stem));
    }
    let group = if origin.group.is_empty() { folder } else { &origin.group };
    format!("{folder}/{}.dfn", group.split('/').map(safe_file_name).collect::<Vec<_>>().join("/"))
}

/// A name that Windows allows: `aux.dfn` becomes `aux_.dfn`, since it would be a device there.
fn unreserved(name: &str) -> String {
    let (stem, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    let is_device = is_device_name(stem.trim_end());
    let guard = |is_needed| if is_needed { "_" } else { "" };
    format!("{stem}{}{rest}{}", guard(is_device), guard(name.ends_with(['.', ' '])))
}
