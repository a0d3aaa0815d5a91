//! `[[loot]]`, `[[npc_list]]` and `[[names]]`.

use spellwright_schema::{
    Diagnostic, Id, Loot, LootEntry, NameList, NpcEntry, NpcList, Pack, Range, Stored,
};

use super::fields::Fields;
use crate::moongate::limits::{POSITIVE, STACK, is_blank};
use crate::moongate::nesting::Nesting;
use crate::moongate::rules::reference;

fn weight(from: &mut Fields<'_, '_>) -> Option<u32> {
    from.whole("weight", POSITIVE).filter(|weight| *weight != 1)
}

/// What an entry names. An id that leads nowhere goes to `legacy`, and leaves a blank.
fn outcome<T: Stored>(
    from: &mut Fields<'_, '_>,
    key: &'static str,
    legacy: &mut Option<String>,
) -> Option<Id<T>> {
    let id: String = from.get(key)?;
    let found = from.follow(&id);
    if found.is_none() {
        *legacy = Some(id);
    }
    found
}

pub(super) fn loot(from: &mut Fields<'_, '_>) -> Loot {
    let entry = |from: &mut Fields<'_, '_>| {
        if from.has("item_id") && from.has("loot_template_id") {
            from.refuse_table("an entry names an item or a table, not both");
        }
        let mut entry = LootEntry::default();
        (entry.weight, entry.comment) = (weight(from), from.get("comment"));
        entry.amount = from.range("amount", STACK).filter(|it| *it != Range::fixed(1));
        entry.item_id = outcome(from, "item_id", &mut entry.legacy);
        entry.loot_template_id = outcome(from, "loot_template_id", &mut entry.legacy);
        // Naming both is reported above, and would be again by the pack's rules.
        entry.loot_template_id.take_if(|_| entry.item_id.is_some());
        entry
    };
    let mut loot = Loot::default();
    (loot.id, loot.comment) = (from.id(), from.get("comment"));
    loot.entries = from.list("entries", entry).unwrap_or_default();
    loot.legacy = from.rest();
    loot
}

pub(super) fn npc_list(from: &mut Fields<'_, '_>) -> NpcList {
    let entry = |from: &mut Fields<'_, '_>| {
        if from.has("mobile_id") == from.has("npc_list_id") {
            from.refuse_table("an entry has exactly one of `mobile_id` and `npc_list_id`");
        }
        let mut entry = NpcEntry::default();
        entry.weight = weight(from);
        entry.mobile_id = outcome(from, "mobile_id", &mut entry.legacy);
        entry.npc_list_id = outcome(from, "npc_list_id", &mut entry.legacy);
        entry.npc_list_id.take_if(|_| entry.mobile_id.is_some());
        entry
    };
    let mut list = NpcList::default();
    (list.id, list.comment) = (from.id(), from.get("comment"));
    from.require_entries("entries");
    list.entries = from.list("entries", entry).unwrap_or_default();
    list.legacy = from.rest();
    list
}

pub(super) fn names(from: &mut Fields<'_, '_>) -> NameList {
    let mut list = NameList::default();
    list.id = from.id();
    let none_empty = |names: &Vec<String>| !names.iter().any(|name| is_blank(name));
    list.names = from.checked("names", none_empty, "no empty name").unwrap_or_default();
    list.legacy = from.rest();
    list
}

/// An entry's nested list, and its `legacy`.
type NestedEntry<'a, T> = (&'a mut Option<Id<T>>, &'a mut Option<String>);

/// Blanks each entry that makes a list contain itself, and returns the faults.
pub(super) fn break_loops(pack: &mut Pack) -> Vec<Diagnostic> {
    let mut faults = break_loops_in(&mut pack.loots, "loot_template_id", |list| {
        list.entries.iter_mut().map(|it| (&mut it.loot_template_id, &mut it.legacy)).collect()
    });
    faults.extend(break_loops_in(&mut pack.npc_lists, "npc_list_id", |list| {
        list.entries.iter_mut().map(|it| (&mut it.npc_list_id, &mut it.legacy)).collect()
    }));
    faults
}

fn break_loops_in<T: Stored>(
    lists: &mut [T],
    key: &str,
    entries: impl Fn(&mut T) -> Vec<NestedEntry<'_, T>>,
) -> Vec<Diagnostic> {
    let positions: foldhash::HashMap<Id<T>, usize> =
        lists.iter().enumerate().map(|(at, list)| (list.id().into(), at)).collect();
    let inner_lists = |list: &mut T| -> Vec<Option<usize>> {
        entries(list).into_iter().map(|(id, _)| positions.get(id.as_ref()?).copied()).collect()
    };
    let inner: Vec<_> = lists.iter_mut().map(inner_lists).collect();
    let nesting = Nesting::new(lists.len(), |at| inner[at].iter().flatten().copied().collect());
    let mut faults = Vec::new();
    for (at, list) in lists.iter_mut().enumerate() {
        let mut closers = Vec::new();
        for (position, (id, legacy)) in entries(list).into_iter().enumerate() {
            if inner[at][position].is_some_and(|inner| nesting.closes_loop(at, inner)) {
                *legacy = id.take().map(|id| id.to_string());
                closers.extend(legacy.clone().map(|id| (position, id)));
            }
        }
        faults.extend(closers.into_iter().map(|(position, id)| {
            let message = format!("{} contains itself, through its entry `{id}`", list.address());
            let at = list.origin().span_of(&format!("entries.{position}.{key}"));
            reference::RULE.at(at, message).help("remove that entry")
        }));
    }
    faults
}
