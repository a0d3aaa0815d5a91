//! Loot tables, NPC lists and name lists in Moongate's terms.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{
    Id, Item, Legacy, Loot, LootEntry, NameList, NpcEntry, NpcList, Record, Value,
};

use super::{Context, Draft, Root};
use crate::moongate::{LOOT_AMOUNT, POSITIVE};

pub(super) fn add(context: &Context<'_>, root: &mut Root) {
    let pack = context.index.pack();
    for loot in &pack.loots {
        let entries = loot.entries.iter().map(|entry| loot_entry(entry, context));
        root.add(loot, list(loot, &loot.comment, &loot.legacy, entries));
    }
    let totals = total_weights(context);
    for npcs in &pack.npc_lists {
        let entries = npcs.entries.iter().map(|entry| npc_entry(entry, context, &totals));
        root.add(npcs, list(npcs, &None, &npcs.legacy, entries));
    }
    for names in &pack.name_lists {
        let mut to = Draft::default();
        if has_names(names) {
            to.put("id", Some(&names.id));
            to.list("names", names.names.iter().filter(|name| is_name(name)).map(Value::of));
        } else {
            to.lose("(all)", "left out: it has no names");
        }
        root.add(names, to);
    }
}

fn is_name(name: &str) -> bool {
    !name.trim().is_empty()
}

pub(super) fn has_names(list: &NameList) -> bool {
    list.names.iter().any(|name| is_name(name))
}

fn list(
    record: &dyn Record,
    comment: &Option<String>,
    legacy: &Legacy,
    entries: impl Iterator<Item = Draft>,
) -> Draft {
    let mut to = Draft::default();
    to.put("id", Some(record.id()));
    to.put("comment", comment.as_ref());
    let entries: Vec<_> = entries.map(|entry| to.absorb("entries", entry)).collect();
    to.list("entries", entries.into_iter().filter(|entry| !entry.fields().is_empty()));
    to.lose_rest(&Value::Table(Vec::new()), legacy);
    to
}

/// Starts an entry; one of no weight is never drawn, and so stays empty.
fn weighted(weight: u64, fill: impl FnOnce(&mut Draft)) -> Draft {
    let mut to = Draft::default();
    if weight > 0 {
        to.whole("weight", Some(i32::try_from(weight).unwrap_or(i32::MAX)), POSITIVE);
        fill(&mut to);
    }
    to
}

fn table_behind<'a>(item: &Id<Item>, context: &Context<'a>) -> Option<&'a Id<Loot>> {
    context.index.get(item)?.draw_from.as_ref()
}

fn loot_entry(entry: &LootEntry, context: &Context<'_>) -> Draft {
    weighted(entry.weight.unwrap_or(1).into(), |to| {
        let of_item = entry.item_id.as_ref().and_then(|item| table_behind(item, context));
        match (of_item.or(entry.loot_template_id.as_ref()), &entry.item_id) {
            (Some(table), _) => to.put("loot_template_id", Some(table)),
            (None, Some(item)) => to.set("item_id", context.item_id(item)),
            (None, None) => {}
        }
        to.put("comment", entry.comment.as_ref().or(entry.legacy.as_ref()));
        to.range("amount", entry.amount, LOOT_AMOUNT);
    })
}

/// The real items that an item may stand for, each once.
pub(super) fn items_behind<'a>(
    item: &'a Id<Item>,
    context: &Context<'a>,
    to: &mut Draft,
) -> Vec<&'a Id<Item>> {
    let Some(first) = table_behind(item, context) else { return vec![item] };
    let (mut waiting, mut seen) = (vec![first], HashSet::from_iter([first]));
    let (mut items, mut weights) = (Vec::new(), HashSet::default());
    while let Some(table) = waiting.pop() {
        for entry in context.index.get(table).into_iter().flat_map(|table| &table.entries) {
            let of_item = entry.item_id.as_ref().and_then(|item| table_behind(item, context));
            let inner = of_item.or(entry.loot_template_id.as_ref());
            waiting.extend(inner.filter(|inner| seen.insert(inner)));
            let plain = entry.item_id.as_ref().filter(|_| inner.is_none());
            weights.insert(plain.map(|_| entry.weight.unwrap_or(1)));
            items.extend(plain);
        }
    }
    if weights.len() > 1 || weights.contains(&None) {
        to.lose("items", format!("{first}: its items are equally likely, and there is no blank"));
    }
    items
}

/// The weight that each list's entries have together. A spliced list weighs that much in another.
fn total_weights<'a>(context: &Context<'a>) -> HashMap<&'a str, u64> {
    let spliced = |entry: &'a NpcEntry| {
        context.index.get(entry.npc_list_id.as_ref().filter(|_| entry.spliced)?)
    };
    let mut totals = HashMap::default();
    let mut waiting: Vec<(&NpcList, bool)> =
        context.index.pack().npc_lists.iter().map(|it| (it, false)).collect();
    while let Some((list, is_ready)) = waiting.pop() {
        if is_ready {
            let weight = |entry| {
                spliced(entry)
                    .map_or(entry.weight.unwrap_or(1).into(), |it: &NpcList| totals[&*it.id])
            };
            let total = list.entries.iter().map(weight).fold(0, u64::saturating_add);
            totals.insert(list.id.as_str(), total);
        } else if !totals.contains_key(list.id.as_str()) {
            totals.insert(list.id.as_str(), 0);
            waiting.push((list, true));
            waiting.extend(list.entries.iter().filter_map(spliced).map(|inner| (inner, false)));
        }
    }
    totals
}

fn npc_entry(entry: &NpcEntry, context: &Context<'_>, totals: &HashMap<&str, u64>) -> Draft {
    let of_mobile =
        entry.mobile_id.as_ref().and_then(|id| context.index.get(id)?.draw_from.as_ref());
    let inner = of_mobile.or(entry.npc_list_id.as_ref());
    if inner.is_none() && entry.mobile_id.is_none() {
        let mut to = Draft::default();
        to.lose("blank", format!("of weight {}: left out", entry.weight.unwrap_or(1)));
        return to;
    }
    let total = inner.filter(|_| entry.spliced).and_then(|inner| totals.get(inner.as_str()));
    weighted(total.copied().unwrap_or(entry.weight.unwrap_or(1).into()), |to| {
        to.put("npc_list_id", inner);
        to.put("mobile_id", entry.mobile_id.as_ref().filter(|_| inner.is_none()));
    })
}
