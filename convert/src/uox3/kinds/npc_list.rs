//! `[NPCLIST x]`: a weighted draw of NPCs.

use spellwright_schema::{Kind, NpcEntry, NpcList};

use super::npc;
use super::prelude::*;
use super::weighted::{self, WeightedLine};
use crate::uox3::server::Nested;

pub(in crate::uox3) static KIND: BlockKind = weighted::kind(Nested::Npcs, Category::Npc, tags);

tags! { for NpcList:
    ENTRY (weighted_entry(&npc::KIND)) .whole_line() .marks_entry("entries") "An NPC, or another list"
        => Field::set(|list, value| list.entries.push(read_entry(value)))
            .write_each(|list, context| list.entries.iter().map(|it| line_of(it, context)).collect());
}

fn read_entry(value: &TagValue<'_>) -> NpcEntry {
    let (line, catalog) = (WeightedLine::read(value), value.context.catalog);
    let mut entry = NpcEntry::default();
    entry.weight = line.weight;
    match line.parts.nested {
        Some(Nested::Npcs) => entry.npc_list_id = catalog.id_by_name(&KIND, line.parts.name),
        None => entry.mobile_id = catalog.id_by_name(&npc::KIND, line.parts.name),
        _ => {}
    }
    entry.spliced = entry.npc_list_id.is_some() && line.parts.weight.is_none();
    if entry.mobile_id.is_none() && entry.npc_list_id.is_none() {
        entry.legacy = line.unresolved();
    }
    entry
}

fn line_of(entry: &NpcEntry, context: Context<'_>) -> String {
    let mobile = entry.mobile_id.as_ref().and_then(|id| id.write(context));
    let list =
        entry.npc_list_id.as_ref().and_then(|id| weighted::nested(Kind::NpcList, id, context));
    let weight = entry.weight.or((list.is_some() && !entry.spliced).then_some(1));
    weighted::line(weight, mobile.or(list).or_else(|| entry.legacy.clone()))
}

impl Convert for NpcList {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        (self.id, self.comment) = (reader.id(), reader.title());
        reader.read_list(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.npc_lists, context)
    }
}
