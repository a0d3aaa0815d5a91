//! `[[set]]`: what new characters are given.

use spellwright_schema::{Id, Item, Loot, LootEntry, StartingItem, StartingItems, Value};

use super::fields::Fields;
use crate::moongate::limits::{GENDERS, RACES, STACK};
use crate::moongate::names::UniqueNames;
use crate::moongate::values;

/// Reads a set. Each of its entries that picks among several items adds a list to `lists`.
pub(super) fn set(
    from: &mut Fields<'_, '_>,
    ids: &mut UniqueNames,
    lists: &mut Vec<Loot>,
) -> StartingItems {
    let mut set = StartingItems::default();
    let has_filter = ["skill", "race", "gender"].iter().any(|key| from.has(key));
    (set.common, set.skill) = (from.get("common").unwrap_or(false), from.skill("skill"));
    set.race = from.word("race", &RACES.map(|(name, _)| name));
    set.gender = from.word("gender", &GENDERS);
    if !set.common && !has_filter {
        from.refuse_table("a set is `common`, or has a `skill`, `race` or `gender`");
    }
    let filters = [Value::of(&set.skill), Value::of(&set.race), Value::of(&set.gender)];
    let words = filters
        .iter()
        .filter_map(|it| if let Value::Text(word) = it { Some(word.as_str()) } else { None });
    let id = if has_filter { words.collect::<Vec<_>>().join("_") } else { "common".into() };
    set.id = ids.take(if id.is_empty() { "set" } else { &id }, '_').as_str().into();

    from.require_entries("items");
    let mut list_of = |items: Vec<Id<Item>>| {
        let mut list = Loot::default();
        list.id = format!("starting_items.{}", ids.take(&set.id, '_')).as_str().into();
        list.entries.extend(items.into_iter().map(|item| {
            let mut entry = LootEntry::default();
            entry.item_id = Some(item);
            entry
        }));
        let id = list.id.clone();
        lists.push(list);
        id
    };
    let items = from.entries("items", |from| entry(from, &mut list_of));
    (set.items, set.legacy) = (items, from.rest());
    set
}

fn entry(
    from: &mut Fields<'_, '_>,
    list_of: &mut impl FnMut(Vec<Id<Item>>) -> Id<Loot>,
) -> Option<StartingItem> {
    let mut entry = StartingItem::default();
    let mut kept = from.peek(&["amount", "hue", "book_template", "book_values"]);
    let (amount, hue) = (from.dice("amount", STACK), from.parsed("hue", values::hue));
    (entry.amount, entry.hue) = (amount.map(|it| it.low.unsigned_abs()), hue.map(|it| it.low));
    (entry.equip, entry.newbie) = (from.get("equip").unwrap_or(false), from.get("newbie"));
    let book = from.get::<String>("book_template");
    let has_values = from.get::<toml::Table>("book_values").is_some_and(|it| !it.is_empty());
    if has_values && book.is_none() {
        from.refuse("book_values", "they need a `book_template`");
    }
    from.require_entries("items");
    let mut items = from.references("items")?;
    match items.len() {
        0 | 1 => entry.item = Some(items.pop()?),
        _ => entry.list = Some(list_of(items)),
    }
    kept.retain(|key, _| match key {
        "amount" => amount.is_some_and(|it| it.low != it.high),
        "hue" => hue.is_some_and(|it| it.low != it.high),
        "book_values" => has_values,
        _ => true,
    });
    if !kept.is_empty() {
        let id = entry.item.as_deref().or(entry.list.as_deref())?;
        from.keep(&format!("items.{id}"), &toml::Value::Table(kept).to_string());
    }
    Some(entry)
}
