//! `[RANDOMNAME x]`: names to draw from. NPCs and items each have their own.

use spellwright_schema::internal::slug;
use spellwright_schema::{Index, NameList};

use super::npc::dictionary_text;
use super::prelude::*;
use crate::uox3::syntax::is_structure;

pub(in crate::uox3) static FOR_NPCS: BlockKind = names_in(Category::Npc);
pub(in crate::uox3) static FOR_ITEMS: BlockKind = names_in(Category::Items);

const fn names_in(category: Category) -> BlockKind {
    BlockKind {
        tags: Some(tags),
        shared_tags: SHARED_TAGS,
        is_drawn_from: true,
        ..BlockKind::new("RANDOMNAME", category, Header::Named("RANDOMNAME"))
    }
}

const ITEM_NAMES: &str = "item_names";

/// The ids of the stock lists 1 to 20.
#[rustfmt::skip]
const STOCK_IDS: [&str; 20] = [
    "male", "female", "orc", "lizardman", "daemon", "ratman", "balron", "bird", "ethereal_warrior",
    "centaur", "pixie", "list_12", "fire_gargoyle", "dark_father", "darknight_creeper", "impaler",
    "shadow_knight", "golem_controller", "savage", "ancient_lich",
];

tags! { for NameList:
    NAME (text().naming(Target::DictionaryEntry)) .whole_line() "A name, or a dictionary number"
        => Field::set(|list, value| list.names.push(dictionary_text(value).unwrap_or_else(|| value.text.into())))
            .write_each(|list, _| list.names.clone());
}

/// Keeps the lines of a list that has dictionary numbers, so that an export has them too.
fn keep_numbers(list: &mut NameList, block: &Block<'_>) {
    let read = block.entries.iter().filter(|entry| entry.is(NAME) && !is_structure(entry.line));
    let lines = read.map(|entry| entry.line).zip(&list.names);
    if lines.clone().all(|(line, name)| line == name) {
        return;
    }
    for (line, name) in lines {
        list.legacy
            .push(NAME.0, if line == name { line.into() } else { format!("{line}//{name}") });
    }
}

impl Convert for NameList {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        (self.id, self.comment) = (reader.id(), reader.title());
        reader.read_list(self);
        keep_numbers(self, reader.block);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.name_lists, context)
    }

    fn id_claim(block: &Block<'_>, _: &DfnFile<'_>, _: &ShortIds) -> IdClaim {
        let name = slug(block.name());
        let stock = name.parse().ok().and_then(|n: usize| STOCK_IDS.get(n.checked_sub(1)?));
        match stock {
            _ if block.kind == &FOR_ITEMS => prefixed_id(ITEM_NAMES, block.name()),
            Some(id) => (*id).into(),
            None if name.contains(char::is_alphabetic) => name,
            None => prefixed_id(Self::ID_PREFIX, block.name()),
        }
        .into()
    }

    fn written_as(&self, kind: KindRef, index: &Index<'_>) -> Option<Category> {
        let used = || index.pack().items.iter().filter_map(|item| item.name_list.as_ref());
        let names_items = || self.id.starts_with(ITEM_NAMES) || used().any(|id| *id == self.id);
        (kind == &FOR_NPCS || names_items()).then_some(kind.category)
    }
}
