//! `[LOOTLIST x]` and `[ITEMLIST x]`: weighted draws of items.

use spellwright_schema::internal::slug;
use spellwright_schema::{Index, Kind, Loot, LootEntry, Range};

use super::prelude::*;
use super::weighted::{self, WeightedLine};
use super::{KINDS, item, nested_kind};
use crate::uox3::server::{Nested, key_of};
use crate::uox3::table::was_read_from_uox3;

pub(in crate::uox3) static LOOT_LIST: BlockKind =
    weighted::kind(Nested::Loot, Category::Items, tags);
pub(in crate::uox3) static ITEM_LIST: BlockKind =
    weighted::kind(Nested::Items, Category::Items, tags);

/// What the id of an item list starts with.
pub(in crate::uox3) const ITEM_LIST_PREFIX: &str = "item_list";

tags! { for Loot:
    ENTRY (weighted_entry(&item::KIND)) .whole_line() .marks_entry("entries") "An item, another list or `blank`"
        => Field::set(|list, value| list.entries.push(read_entry(value)))
            .write_each(|list, context| list.entries.iter().map(|it| line_of(it, context)).collect());
}

fn read_entry(value: &TagValue<'_>) -> LootEntry {
    let (line, catalog) = (WeightedLine::read(value), value.context.catalog);
    let mut entry = LootEntry::default();
    entry.weight = line.weight;
    match line.parts.nested {
        Some(nested @ (Nested::Items | Nested::Loot)) => {
            entry.loot_template_id = catalog.id_by_name(nested_kind(nested), line.parts.name);
        }
        None if !line.parts.is_blank() => {
            entry.item_id = catalog.id_by_name(&item::KIND, line.parts.name);
        }
        _ => {}
    }
    if entry.item_id.is_some() || entry.loot_template_id.is_some() {
        entry.amount = line.amount.filter(|amount| *amount != Range::fixed(1));
    } else {
        entry.legacy = line.unresolved();
    }
    entry
}

fn line_of(entry: &LootEntry, context: Context<'_>) -> String {
    let item = entry.item_id.as_ref().and_then(|id| id.write(context));
    let nested = || weighted::nested(Kind::Loot, entry.loot_template_id.as_ref()?, context);
    let named = item.or_else(nested).map(|name| {
        match entry.amount.and_then(|amount| amount.write(context)) {
            Some(amount) => format!("{name},{amount}"),
            None => name,
        }
    });
    weighted::line(entry.weight, named.or_else(|| entry.legacy.clone()))
}

impl Convert for Loot {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        (self.id, self.comment) = (reader.id(), reader.title());
        reader.read_list(self);
        // The server draws evenly only from a list with no weight at all, not even a 1.
        let has_weight = reader.block.entries.iter().any(|entry| entry.line.contains('|'));
        if has_weight && self.entries.iter().all(|entry| entry.weight.is_none()) {
            self.entries.iter_mut().for_each(|entry| entry.weight = Some(1));
        }
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.loots, context)
    }

    fn id_claim(block: &Block<'_>, _: &DfnFile<'_>, _: &ShortIds) -> IdClaim {
        match slug(block.name()) {
            _ if block.kind == &ITEM_LIST => prefixed_id(ITEM_LIST_PREFIX, block.name()),
            name if name.contains(char::is_alphabetic) => name,
            _ => prefixed_id("loot", block.name()),
        }
        .into()
    }

    /// A list stays what it was. A new one is an item list if an item draws from it.
    fn written_as(&self, kind: KindRef, index: &Index<'_>) -> Option<Category> {
        let read_as = KINDS.of(Category::Items, &key_of(&self.origin.section));
        let drawn = || index.pack().items.iter().filter_map(|item| item.draw_from.as_ref());
        let own = match read_as {
            _ if was_read_from_uox3(self) && [&LOOT_LIST, &ITEM_LIST].contains(&read_as) => read_as,
            _ if drawn().any(|id| *id == self.id) => &ITEM_LIST,
            _ => &LOOT_LIST,
        };
        (kind == own).then_some(kind.category)
    }
}
