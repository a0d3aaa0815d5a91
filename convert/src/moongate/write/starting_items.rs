//! What new characters are given, in Moongate's terms.

use foldhash::HashMap;
use spellwright_schema::{Gender, Graphic, Kind, StartingItem, StartingItems, Value};

use super::{Context, Draft, Root};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::STACK;
use crate::moongate::names::UniqueNames;
use crate::uox3::{settings, was_read_from_uox3};

pub(super) const GOLD: Graphic = Graphic(0x0EED);

pub(super) fn add(context: &Context<'_>, root: &mut Root) {
    let mut keys = UniqueNames::default();
    for set in &context.pack.starting_items {
        let (mut to, gender) = (Draft::default(), set.gender.filter(|it| *it != Gender::Random));
        let has_filter = set.skill.is_some() || set.race.is_some() || gender.is_some();
        to.put("common", Some(set.common));
        to.put("skill", set.skill);
        to.put("race", set.race);
        to.put("gender", gender);
        let key = keys.take(&Value::Table(to.fields.clone()).to_string(), '#');
        to.tables("items", entries(set, context));
        let mut unknown = set.legacy.clone();
        set.legacy
            .iter()
            .filter(|(tag, _)| tag.starts_with("items."))
            .for_each(|(tag, _)| unknown.remove(tag));
        to.lose_rest(&Value::Table(Vec::new()), &unknown);
        if set.items.is_empty() && to.get("items").is_none() {
            continue;
        } else if to.get("items").is_none() {
            to = Draft::left_out("it gives nothing");
        } else if set.skill.is_some_and(|skill| skill.is_declared()) {
            to = Draft::left_out("Moongate lacks its skill");
        } else if !set.common && !has_filter {
            to = Draft::left_out("it is for no one");
        }
        root.add(RootKind::StartingSet, &key, RootKind::StartingSet.path(""), set, to);
    }
}

fn entries(set: &StartingItems, context: &Context<'_>) -> Vec<Draft> {
    let mut repeats: HashMap<&str, usize> = HashMap::default();
    let mut entries = Vec::new();
    for given in &set.items {
        let id = given.item.as_deref().or(given.list.as_deref()).unwrap_or_default();
        let earlier = *repeats.entry(id).and_modify(|count| *count += 1).or_default();
        entries.push(entry(given, set.legacy.get(&format!("items.{id}")).get(earlier), context));
    }
    let amount = settings::starting_gold(context.pack);
    if let Some(&gold) = context
        .items_with(GOLD)
        .first()
        .filter(|_| set.common && was_read_from_uox3(set) && amount > 0)
    {
        let mut to = Draft::default();
        to.list("items", [context.reference_at(Kind::Item, gold)]);
        to.whole("amount", Some(amount), STACK);
        to.put("equip", Some(false));
        entries.insert(0, to);
    }
    entries
}

/// `kept` holds what a root's entry had beyond a pack's fields: a roll, a range of hues, a book.
fn entry(given: &StartingItem, kept: Option<&String>, context: &Context<'_>) -> Draft {
    let mut to = Draft::default();
    let drawn = match &given.list {
        Some(list) => context.drawn_from(list),
        None => context.drawn_by(&given.item),
    };
    to.list("items", drawn.items.iter().filter_map(|item| context.item(item)));
    if to.is_empty() {
        return to;
    }
    drawn.note_odds(&mut to);
    to.restore_table(kept);
    if to.get("amount").is_none() {
        to.whole("amount", given.amount.filter(|amount| *amount != 1), STACK);
    }
    if to.get("hue").is_none() {
        to.put("hue", given.hue.map(|hue| hue.0).filter(|hue| *hue != 0));
    }
    to.put("equip", Some(given.equip));
    to.put("newbie", given.newbie);
    to
}
