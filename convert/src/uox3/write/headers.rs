//! The file and header of each record: those that it was read from, or new ones.

use spellwright_schema::{Index, InputError, Kind, Pack, Record, Rules, Templates, safe_file_name};

use crate::presets::{is_as_supplied, reached_from};
use crate::uox3::dfn::{BlockKind, Category, is_definition_file, key_of};
use crate::uox3::fields::REAGENTS;
use crate::uox3::ids::{Catalog, record_kind};
use crate::uox3::settings;

/// The last spell number that the server reads.
const LAST_SPELL: u16 = 68;

/// A record that becomes a block.
pub(super) struct Placed<'a> {
    pub(super) record: &'a dyn Record,
    /// Its position among the pack's records of its kind.
    pub(super) position: usize,
    pub(super) header: String,
    /// Its file, below `dfndata`.
    pub(super) path: String,
}

pub(super) fn was_read_from_uox3(record: &dyn Record) -> bool {
    is_definition_file(record.origin().file.as_ref().as_ref())
}

/// Every record that UOX3 has a block for, but those of a preset that only its spells need.
pub(super) fn place(pack: &Pack) -> Result<(Vec<Placed<'_>>, Catalog), InputError> {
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
    all.sort_by_key(|&(_, record)| !was_read_from_uox3(record));

    let mut placed = Vec::new();
    for (position, record) in all {
        let Some((category, kind)) = block_kind(record, position, &index) else { continue };
        let keyword = kind.home().1;
        let header = |name: &str| keyword.map_or(name.into(), |word| format!("{word} {name}"));
        let own = Some(record.origin().section.as_str()).filter(|own| {
            was_read_from_uox3(record)
                && is_plain(own)
                && BlockKind::of(category, &key_of(own)) == kind
        });
        let own_name = own.map(|own| match keyword {
            Some(_) => own.split_once(char::is_whitespace).map_or(own, |(_, name)| name.trim()),
            None => own,
        });
        let number = match kind {
            BlockKind::Spell => pack.spells[position].id.map(|id| id.to_string()),
            BlockKind::Creature => Some(format!("0x{:x}", pack.bodies[position].body.0)),
            _ => None,
        };
        let mut claim = |name: &str| match kind {
            BlockKind::Other => {
                catalog.insert(kind, &format!("{} {name}", category.folder()), record.id())
            }
            _ => catalog.insert(kind, name, record.id()),
        };
        let header = match (number, own.zip(own_name)) {
            (Some(number), _) => header(&number),
            (None, Some((own, name))) if claim(name) => own.to_owned(),
            _ => header(&new_names(record, kind).find(|name| claim(name)).unwrap_or_default()),
        };
        placed.push(Placed { record, position, header, path: path_of(record, category) });
    }

    let graphics = Templates::new(&pack.items).written(|item| item.item_id.first().copied());
    for id in pack.spells.iter().flat_map(|spell| &spell.reagents).map(|reagent| &reagent.template)
    {
        let graphic = index.position(Kind::Item, None, id).and_then(|at| Some(graphics[at]?.0));
        let tag = REAGENTS.iter().find(|(_, own)| Some(*own) == graphic);
        let new =
            tag.map(|(tag, _)| (*tag, id.clone())).filter(|new| !catalog.reagents.contains(new));
        catalog.reagents.extend(new);
    }
    Ok((placed, catalog))
}

fn is_plain(header: &str) -> bool {
    !header.is_empty() && !header.contains(['\n', '\r']) && !header.contains("//")
}

/// The names that a new record could have, best first. The server finds a carve table by number.
fn new_names(record: &dyn Record, kind: BlockKind) -> impl Iterator<Item = String> {
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let id: String = record.id().chars().map(safe).collect();
    let id = id
        .strip_prefix("item_list_")
        .filter(|_| kind == BlockKind::ItemList)
        .unwrap_or(&id)
        .to_owned();
    (1_u32..).map(move |n| match (kind, n) {
        (BlockKind::Carve, _) => (n + 999).to_string(),
        (_, 1) => id.clone(),
        _ => format!("{id}_{n}"),
    })
}

fn block_kind(
    record: &dyn Record,
    position: usize,
    index: &Index<'_>,
) -> Option<(Category, BlockKind)> {
    let pack = index.pack();
    let header = key_of(&record.origin().section);
    let read_as = |kind: BlockKind| {
        was_read_from_uox3(record) && BlockKind::of(kind.home().0, &header) == kind
    };
    let kind = match record.kind() {
        Kind::Section if record.id() == settings::ID => return None,
        Kind::Section => {
            let folder = record.id().split('_').next().and_then(Category::of_folder);
            return Some((folder?, BlockKind::Other));
        }
        Kind::Spell => {
            let spell = &pack.spells[position];
            let is_uo = matches!(index.get(&spell.system)?.rules, Rules::Uo(_));
            let is_read = spell.id? <= LAST_SPELL || was_read_from_uox3(record);
            (is_uo && is_read).then_some(BlockKind::Spell)?
        }
        Kind::Loot if read_as(BlockKind::LootList) => BlockKind::LootList,
        Kind::Loot => {
            let drawn = || pack.items.iter().filter_map(|item| item.draw_from.as_ref());
            let is_drawn = read_as(BlockKind::ItemList) || drawn().any(|id| *id == record.id());
            if is_drawn { BlockKind::ItemList } else { BlockKind::LootList }
        }
        Kind::NameList => {
            let used = || pack.items.iter().filter_map(|item| item.name_list.as_ref());
            let names_items =
                record.id().starts_with("item_names") || used().any(|id| *id == record.id());
            if names_items { BlockKind::ItemNames } else { BlockKind::NpcNames }
        }
        other => BlockKind::ALL.into_iter().find(|kind| record_kind(*kind) == other)?,
    };
    Some((kind.home().0, kind))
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
        let path = below.join("/");
        return format!("{folder}/{}.dfn", path.rsplit_once('.').map_or(&*path, |(stem, _)| stem));
    }
    let group = if origin.group.is_empty() { folder } else { &origin.group };
    format!("{folder}/{}.dfn", group.split('/').map(safe_file_name).collect::<Vec<_>>().join("/"))
}
