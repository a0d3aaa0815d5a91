//! What new characters are given, in Moongate's terms.

use foldhash::HashMap;
use spellwright_schema::{Gender, Graphic, Kind, StartingItem, StartingItems, Value};

use super::{Context, Draft, Root};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::STACK;
use crate::moongate::names::UniqueNames;
use crate::uox3::{settings, was_read_from_uox3};

pub(in crate::moongate) const GOLD: Graphic = Graphic(0x0EED);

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
    add_gold_without_a_set(context, root);
}

fn entries(set: &StartingItems, context: &Context<'_>) -> Vec<Draft> {
    let mut repeats: HashMap<&str, usize> = HashMap::default();
    let mut entries = Vec::new();
    for given in &set.items {
        let id = given.item.as_deref().or(given.list.as_deref()).unwrap_or_default();
        let earlier = *repeats.entry(id).and_modify(|count| *count += 1).or_default();
        entries.push(entry(given, set.legacy.get(&format!("items.{id}")).get(earlier), context));
    }
    if set.common && was_read_from_uox3(set) {
        entries.splice(0..0, gold(context));
    }
    entries
}

/// The entry for the gold of UOX3's `STARTGOLD` setting.
fn gold(context: &Context<'_>) -> Option<Draft> {
    let amount = Some(settings::starting_gold(context.pack)).filter(|amount| *amount > 0)?;
    let coin = *context.items_with(GOLD).first()?;
    let mut to = Draft::default();
    to.list("items", [context.reference_at(Kind::Item, coin)]);
    to.whole("amount", Some(amount), STACK);
    to.put("equip", Some(false));
    Some(to)
}

/// UOX3 gives its gold even if the shard has no `[DEFAULT ALL]`, so a fresh root gets a common set
/// for it. A root that exists keeps its own.
fn add_gold_without_a_set(context: &Context<'_>, root: &mut Root) {
    let pack = context.pack;
    let mut sets = pack.starting_items.iter().filter(|set| was_read_from_uox3(*set));
    if sets.clone().any(|set| set.common) {
        return;
    }
    if let (Some(source), Some(gold), None) = (sets.next(), gold(context), context.target) {
        let mut to = Draft::default();
        to.put("common", Some(true));
        to.tables("items", vec![gold]);
        root.add(RootKind::StartingSet, "gold", RootKind::StartingSet.path(""), source, to);
    } else if settings::starting_gold(pack) != settings::STOCK_STARTING_GOLD {
        for section in pack.sections.iter().filter(|it| it.id == settings::ID) {
            root.leave_out(section, "STARTGOLD goes with [DEFAULT ALL], which the input lacks");
        }
    }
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
