//! The ids that a root defines, gathered before any record is read so that references can be
//! judged where they are written.

use foldhash::{HashMap, HashSet};
use spellwright_schema::internal::{NameIndex, nearest};
use spellwright_schema::{Graphic, Id, Item, Kind};
use toml::de::{DeTable, DeValue};

use crate::moongate::names::{graphic_and_name, without_graphic};

/// The kinds that records refer to: the name of their table, and their key that holds the id.
const NAMED_KINDS: [(Kind, &str, &str); 7] = [
    (Kind::Item, "item", "id"),
    (Kind::Mobile, "mobile", "id"),
    (Kind::Loot, "loot", "id"),
    (Kind::NpcList, "npc_list", "id"),
    (Kind::NameList, "names", "id"),
    (Kind::Resource, "resource", "id"),
    (Kind::Spell, "spell", "key"),
];

pub(super) struct RootIds {
    /// For each kind, the id in the pack of each id that a reference may write.
    by_kind: HashMap<Kind, HashMap<String, String>>,
    /// The root's items, by their ids without a graphic in front.
    items_by_name: HashMap<String, String>,
    /// The presets' reagents, scrolls and books.
    classic: HashMap<Graphic, Id<Item>>,
}

/// Only the ids of name lists are blind to letter case.
fn as_compared(kind: Kind, id: &str) -> String {
    if kind == Kind::NameList { id.to_lowercase() } else { id.to_owned() }
}

fn ids_in<'a>(document: &'a DeTable<'_>, table: &str, key: &str) -> Vec<&'a str> {
    let Some(DeValue::Array(records)) = document.get(table).map(|list| list.get_ref()) else {
        return Vec::new();
    };
    records.iter().filter_map(|record| record.get_ref().get(key)?.get_ref().as_str()).collect()
}

impl RootIds {
    pub(super) fn new(documents: &[&DeTable<'_>], classic_items: &[Item]) -> Self {
        let graphics = classic_items.iter().rev();
        let classic =
            graphics.filter_map(|it| Some((*it.item_id.first()?, it.id.clone()))).collect();
        let mut ids =
            Self { by_kind: HashMap::default(), items_by_name: HashMap::default(), classic };
        for (kind, table, key) in NAMED_KINDS {
            let written: Vec<_> = documents.iter().flat_map(|it| ids_in(it, table, key)).collect();
            let own = written.iter().map(|id| (as_compared(kind, id), (*id).to_owned()));
            ids.by_kind.insert(kind, own.collect());
            if kind == Kind::Item {
                ids.index_items(&written);
            }
        }
        ids
    }

    /// Gives the root's reagents and scrolls the short ids that they have in every pack.
    fn index_items(&mut self, written: &[&str]) {
        let mut taken: HashSet<&str> = written.iter().copied().collect();
        for &id in written {
            self.items_by_name.entry(without_graphic(id).into()).or_insert_with(|| id.into());
            let short = graphic_and_name(id).and_then(|(graphic, name)| {
                let short = self.classic.get(&graphic)?;
                let is_scroll = short.ends_with("_scroll") && name.ends_with("_scroll");
                Some(short.as_str()).filter(|short| *short == name || is_scroll)
            });
            if let Some(short) = short.filter(|short| taken.insert(short)) {
                self.by_kind.entry(Kind::Item).or_default().insert(id.into(), short.into());
            }
        }
    }

    /// The pack's id of the record that a reference names.
    pub(super) fn find(&self, kind: Kind, id: &str) -> Option<&str> {
        self.by_kind.get(&kind)?.get(&as_compared(kind, id)).map(String::as_str)
    }

    /// The preset's item that an id in either style means.
    pub(super) fn classic(&self, id: &str) -> Option<&Id<Item>> {
        match graphic_and_name(id) {
            Some((graphic, _)) => self.classic.get(&graphic),
            None => self.classic.values().find(|classic| **classic == id),
        }
    }

    /// Every id of a kind as the root writes it, ready to suggest one from.
    pub(super) fn suggestions(&self, kind: Kind) -> NameIndex<'_> {
        NameIndex::new(
            self.by_kind.get(&kind).into_iter().flat_map(|ids| ids.keys().map(String::as_str)),
        )
    }

    /// The id that a dangling one was probably meant as: its other style, or a near spelling.
    pub(super) fn meant<'a>(
        &'a self,
        kind: Kind,
        id: &str,
        near: &NameIndex<'a>,
    ) -> Option<&'a str> {
        let other_style =
            self.items_by_name.get(without_graphic(id)).filter(|_| kind == Kind::Item);
        other_style.map(String::as_str).or_else(|| nearest(id, near.around(id)))
    }
}
