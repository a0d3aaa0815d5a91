//! Loot tables, NPC lists and name lists in Moongate's terms.

use spellwright_schema::{Kind, Legacy, LootEntry, NameList, NpcEntry, Value};

use super::{Context, Draft, Root, is_item_list, paths};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{POSITIVE, STACK, is_blank};
use crate::moongate::nesting::Nesting;

const LOOP: &str = "would make the list contain itself: left out";

pub(super) fn has_names(list: &NameList) -> bool {
    !list.names.iter().all(|name| is_blank(name))
}

pub(super) fn add_names(context: &Context<'_>, root: &mut Root) {
    for (at, list) in context.pack.name_lists.iter().enumerate() {
        let (id, mut to) = (context.id_at(Kind::NameList, at), Draft::default());
        to.put("id", Some(id));
        to.list("names", list.names.iter().filter(|name| !is_blank(name)).map(Value::of));
        let to = if has_names(list) { to } else { Draft::left_out("it has no names") };
        root.add(RootKind::Names, &id.to_lowercase(), RootKind::Names.path(""), list, to);
    }
}

fn list(id: &str, comment: Option<&String>, legacy: &Legacy, entries: Vec<Draft>) -> Draft {
    let mut to = Draft::default();
    to.put("id", Some(id));
    to.put("comment", comment);
    to.tables("entries", entries);
    to.lose_rest(&Value::Table(Vec::new()), legacy);
    to
}

/// Starts an entry; one of no weight is never drawn, and so stays empty.
fn weighted(weight: u64, fill: impl FnOnce(&mut Draft)) -> Draft {
    let mut to = Draft::default();
    if weight > 0 {
        to.whole("weight", Some(weight), POSITIVE);
        fill(&mut to);
    }
    to
}

fn dropped(what: &str, why: &str) -> Draft {
    let mut to = Draft::default();
    to.lose(what, why);
    to
}

pub(super) fn add_loot(context: &Context<'_>, root: &mut Root) {
    let tables = &context.pack.loots;
    let inner = |entry: &LootEntry| {
        let of_item = entry.item_id.as_ref().and_then(|item| context.table_behind(item));
        context.position(of_item.or(entry.loot_template_id.as_ref())?)
    };
    let nesting =
        Nesting::new(tables.len(), |at| tables[at].entries.iter().filter_map(inner).collect());
    for (at, table) in tables.iter().enumerate() {
        let entry = |entry: &LootEntry| match inner(entry) {
            Some(inner) if nesting.closes_loop(at, inner) => dropped(&tables[inner].id, LOOP),
            inner => weighted(entry.weight.unwrap_or(1).into(), |to| {
                to.link(
                    "loot_template_id",
                    inner.map(|inner| context.reference_at(Kind::Loot, inner)),
                );
                to.link(
                    "item_id",
                    entry
                        .item_id
                        .as_ref()
                        .filter(|_| inner.is_none())
                        .and_then(|it| context.item(it)),
                );
                to.put("comment", entry.comment.as_ref().or(entry.legacy.as_ref()));
                to.range("amount", entry.amount, STACK);
            }),
        };
        let id = context.id_at(Kind::Loot, at);
        let draft = list(
            id,
            table.comment.as_ref(),
            &table.legacy,
            table.entries.iter().map(entry).collect(),
        );
        let path = paths::original(RootKind::Loot, table)
            .unwrap_or_else(|| paths::named(RootKind::Loot, &id.replace('/', "_")));
        if let Some(record) = root.add(RootKind::Loot, id, path, table, draft) {
            record.is_optional |= is_item_list(table);
        }
    }
}

/// Returns whether each list is written: Moongate refuses one that has no entries.
pub(super) fn add_npc_lists(context: &Context<'_>, root: &mut Root) -> Vec<bool> {
    let lists = &context.pack.npc_lists;
    let inner = |entry: &NpcEntry| {
        let of_mobile =
            entry.mobile_id.as_ref().and_then(|id| context.index.get(id)?.draw_from.as_ref());
        context.position(of_mobile.or(entry.npc_list_id.as_ref())?)
    };
    let nesting =
        Nesting::new(lists.len(), |at| lists[at].entries.iter().filter_map(inner).collect());
    // The weight that each list's entries have together. A spliced list weighs that much in another.
    let mut totals = vec![0_u64; lists.len()];
    let mut drafts = vec![Draft::default(); lists.len()];
    for &at in &nesting.order {
        let mut total = 0_u64;
        let entry = |entry: &NpcEntry| {
            let own_weight = u64::from(entry.weight.unwrap_or(1));
            let (key, id, weight) = match (inner(entry), &entry.mobile_id) {
                (Some(inner), _) if nesting.closes_loop(at, inner) => {
                    return dropped(&lists[inner].id, LOOP);
                }
                (Some(inner), _) if totals[inner] == 0 => {
                    return dropped(&lists[inner].id, "is empty: left out");
                }
                (Some(inner), _) => {
                    let weight = if entry.spliced { totals[inner] } else { own_weight };
                    ("npc_list_id", Some(context.reference_at(Kind::NpcList, inner)), weight)
                }
                (None, Some(mobile)) => ("mobile_id", context.reference(mobile), own_weight),
                (None, None) => {
                    return dropped(
                        entry.legacy.as_deref().unwrap_or("a blank"),
                        "is no mobile: left out",
                    );
                }
            };
            total = total.saturating_add(weight);
            weighted(weight, |to| to.link(key, id))
        };
        let entries = lists[at].entries.iter().map(entry).collect();
        totals[at] = total;
        drafts[at] = match total {
            0 => Draft::left_out("it names no mobile, and Moongate refuses an empty list"),
            _ => list(context.id_at(Kind::NpcList, at), None, &lists[at].legacy, entries),
        };
    }
    for (at, (list, draft)) in lists.iter().zip(drafts).enumerate() {
        root.add(
            RootKind::NpcList,
            context.id_at(Kind::NpcList, at),
            paths::of_npc_list(list),
            list,
            draft,
        );
    }
    totals.into_iter().map(|total| total > 0).collect()
}
