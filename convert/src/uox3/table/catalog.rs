//! The id that each block has in a pack, and the way back from an id to a header.

use compact_str::{CompactString, ToCompactString, format_compact};
use foldhash::HashMap;
use spellwright_schema::{Graphic, Id, InputError, Item, Kind};

use crate::presets;
use crate::uox3::server::{Block, Category, Dependency, KindRef, TagName, key_of};

const BLANK_SCROLL: Graphic = Graphic(0x0E34);

/// The fixed ids of reagents, scrolls and books.
pub(in crate::uox3) struct ShortIds {
    by_graphic: HashMap<Graphic, Id<Item>>,
    by_id: HashMap<CompactString, Graphic>,
}

impl ShortIds {
    pub(in crate::uox3) fn new() -> Result<Self, InputError> {
        let is_supply = |item: &&Item| {
            matches!(item.script_id.as_deref(), None | Some("spell_scroll" | "spellbook"))
        };
        let items = presets::classic_items()?;
        let pair = |item: &Item| Some((*item.item_id.first()?, item.id.clone()));
        let blank = (BLANK_SCROLL, "blank_scroll".into());
        let by_graphic: HashMap<_, Id<Item>> =
            items.iter().filter(is_supply).filter_map(pair).chain([blank]).collect();
        let by_id = by_graphic.iter().map(|(graphic, id)| (id.as_str().into(), *graphic)).collect();
        Ok(Self { by_graphic, by_id })
    }

    pub(in crate::uox3) fn id_of(&self, graphic: Graphic) -> Option<&Id<Item>> {
        self.by_graphic.get(&graphic)
    }

    pub(in crate::uox3) fn graphic_of(&self, id: &str) -> Option<Graphic> {
        self.by_id.get(id).copied()
    }
}

/// FNV-1a, cut to six hex digits. It is part of ids, so it must never change.
pub(in crate::uox3) fn id_hash(text: &str) -> u32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    text.bytes().fold(0x811C_9DC5, step) >> 8
}

/// Which id each header has, and which header each id.
#[derive(Clone, Default)]
pub(in crate::uox3) struct Catalog {
    ids: HashMap<(KindRef, CompactString), CompactString>,
    headers: HashMap<(Kind, CompactString), (KindRef, CompactString)>,
    /// The items that each reagent tag stands for, the usual one first.
    pub(in crate::uox3) reagents: Vec<(TagName, Id<Item>)>,
    /// The skill bonuses, in thousandths, that races name by position.
    pub(in crate::uox3) skill_bonuses: Vec<u8>,
}

/// The name by which a block is told from others of its kind.
pub(in crate::uox3) fn catalog_name(block: &Block<'_>) -> CompactString {
    match block.number {
        Some(number) => number.to_compact_string(),
        None => catalog_name_of(block.kind, block.category, block.name()),
    }
}

/// The same for a block that has this name after its keyword.
pub(in crate::uox3) fn catalog_name_of(
    kind: KindRef,
    category: Category,
    name: &str,
) -> CompactString {
    // The kind of unknown headers is found in several folders.
    if category == kind.category {
        name.into()
    } else {
        format_compact!("{} {name}", category.folder())
    }
}

impl Catalog {
    /// A catalog for reading, from each block's kind, [`key_of`] its name, and id.
    pub(in crate::uox3) fn of_ids(
        ids: impl IntoIterator<Item = ((KindRef, CompactString), CompactString)>,
    ) -> Self {
        Self { ids: ids.into_iter().collect(), ..Self::default() }
    }

    /// Notes that a record is written as a block of this kind and name. Returns false if another
    /// has that name already.
    pub(in crate::uox3) fn insert(
        &mut self,
        kind: KindRef,
        name: &str,
        record: (Kind, &str),
    ) -> bool {
        let key = (kind, key_of(name));
        if self.ids.contains_key(&key) {
            return false;
        }
        self.ids.insert(key, record.1.into());
        self.headers.insert((record.0, record.1.into()), (kind, name.into()));
        true
    }

    /// The id of the block of a kind that has this name.
    pub(in crate::uox3) fn id_by_name<T>(&self, kind: KindRef, name: &str) -> Option<Id<T>> {
        Dependency::Name(kind, name).note();
        self.ids.get(&(kind, key_of(name))).map(|id| Id::new(id.clone()))
    }

    /// The names that `other` lacks, or gives another id.
    pub(in crate::uox3) fn names_not_as_in(
        &self,
        other: &Self,
    ) -> impl Iterator<Item = Dependency<'_>> {
        let changed = self.ids.iter().filter(|&(key, id)| other.ids.get(key) != Some(id));
        changed.map(|((kind, name), _)| Dependency::Name(kind, name))
    }

    /// The kind of block that a record is written as, and its name there.
    pub(in crate::uox3) fn header(&self, kind: Kind, id: &str) -> Option<(KindRef, &str)> {
        self.headers.get(&(kind, id.into())).map(|(kind, name)| (*kind, name.as_str()))
    }
}
