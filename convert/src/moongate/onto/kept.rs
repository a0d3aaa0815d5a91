//! What stays of a root's record when the input has that record too.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Pack, Templates, Value};

use crate::moongate::layout::RootKind;
use crate::moongate::read::PRESERVED_REGION_KEYS;
use crate::moongate::write::record::{
    Field, Fields, Provenance, RootRecord, field, members, set_field, text,
};
use crate::moongate::write::{BEHAVIOURS, GOLD, Target};
use crate::uox3::settings::STOCK_STARTING_GOLD;
use crate::uox3::was_read_from_uox3;

/// The keys that UOX3 has no tag for, or that Moongate's authors fill in by hand. A shard's record
/// that lacks one leaves the root's alone.
#[rustfmt::skip]
const MOONGATES_OWN_KEYS: &[&str] = &[
    "comment", "rarity", "use_range", "opens_doors", "weapon_type", "two_handed_weapon",
    "decay_minutes", "loot_type", "npc_guild", "control_slots", "blood_hue", "bleed_chance",
];

/// The writer gives `shopkeeper` to every mobile that keeps a shop. Where the root's file lacks it
/// and a shard has that vendor too, this makes `had` lack it as well, so that it gets written.
pub(super) fn forget_implied_scripts(had: &mut [RootRecord], root: &Pack, wanted: &[RootRecord]) {
    let is_shards =
        |it: &&RootRecord| it.kind == RootKind::Mobile && it.provenance == Provenance::Uox3;
    let of_shard: HashSet<&str> = wanted.iter().filter(is_shards).map(|it| &*it.key).collect();
    let scripts = Templates::new(&root.mobiles).written(|mobile| mobile.script_id.as_deref());
    let unscripted = root.mobiles.iter().zip(scripts).filter(|(_, script)| script.is_none());
    let unscripted: HashSet<&str> = unscripted.map(|(mobile, _)| mobile.id.as_str()).collect();
    for record in had.iter_mut().filter(|it| it.kind == RootKind::Mobile) {
        if unscripted.contains(&*record.key) && of_shard.contains(&*record.key) {
            record.fields.retain(|(key, _)| key != "script_id");
        }
    }
}

/// A few files of a shard lack the bases, loot and sounds that their templates get from the others.
/// So if the input is only part of a shard, which the lack of a gold coin shows, its items and
/// mobiles keep each of the root's values that they do not set.
pub(super) fn complete_partial_shard(wanted: &mut [RootRecord], input: &Pack, had: &[RootRecord]) {
    if input.items.iter().any(|it| was_read_from_uox3(it) && it.item_id.first() == Some(&GOLD)) {
        return;
    }
    let templates = had.iter().filter(|it| matches!(it.kind, RootKind::Item | RootKind::Mobile));
    let templates: HashMap<_, _> = templates.map(|it| ((it.kind, &*it.key), it)).collect();
    let no_graphic = Value::of(&0_u16);
    for record in wanted.iter_mut().filter(|it| it.provenance == Provenance::Uox3) {
        if let Some(theirs) = templates.get(&(record.kind, &*record.key)).copied() {
            record.fields.retain(|(key, value)| key != "item_id" || *value != no_graphic);
            record.fields = overlaid(&theirs.fields, &record.fields);
        }
    }
}

/// `theirs` with `ours` laid over them, key by key in inner tables too.
fn overlaid(theirs: &[Field], ours: &[Field]) -> Fields {
    let mut fields = theirs.to_vec();
    for (key, value) in ours {
        let value = match (field(theirs, key), value) {
            (Some(Value::Table(old)), Value::Table(new)) => Value::Table(overlaid(old, new)),
            _ => value.clone(),
        };
        set_field(&mut fields, key, value);
    }
    fields
}

/// Keeps what a root's record says and a UOX3 shard cannot.
pub(super) fn keep_moongates_own(wanted: &mut RootRecord, had: &RootRecord, target: &Target) {
    for (key, value) in &had.fields {
        let ours = field(&wanted.fields, key);
        let kept = match (had.kind, key.as_str()) {
            (RootKind::Mobile, "script_id")
                if text(Some(value)).is_some_and(|it| BEHAVIOURS.contains(&it)) =>
            {
                // A shard that says nothing of a vendor's script may still rely on the root's shop.
                Some(value.clone())
                    .filter(|_| ours.is_none() && text(Some(value)) == Some("shopkeeper"))
            }
            (_, "script_id") => Some(value.clone()),
            (_, "tags") => {
                Some(Value::Table(overlaid(value.fields(), ours.map_or(&[], Value::fields))))
            }
            (RootKind::StartingSet, "items") => Some(with_gold_and_books(ours, had, target)),
            (RootKind::Region, "areas") => ours.map(|ours| with_heights(ours, value)),
            (RootKind::Shop, "buy") => ours.map(|ours| with_keys(ours, value, &["hue", "name"])),
            (RootKind::Loot, "entries") => ours.map(|ours| with_keys(ours, value, &["comment"])),
            _ if ours.is_some() => None,
            (RootKind::Region, key) if PRESERVED_REGION_KEYS.contains(&key) => Some(value.clone()),
            (RootKind::Spell, "cast_delay_scale") if !target.has_necromancy() => {
                Some(value.clone())
            }
            (_, key) => MOONGATES_OWN_KEYS.contains(&key).then(|| value.clone()),
        };
        kept.into_iter().for_each(|kept| set_field(&mut wanted.fields, key, kept));
    }
}

/// A shard's starting items, with the root's books. If the gold that heads a common set is only
/// UOX3's default, the root's takes its place.
fn with_gold_and_books(ours: Option<&Value>, had: &RootRecord, target: &Target) -> Value {
    let is_gold = |entry: &Value| match members(entry.get("items")) {
        [only] => text(Some(only)).is_some_and(|id| target.is_gold(id)),
        _ => false,
    };
    let (mut entries, theirs) = (members(ours).to_vec(), members(had.get("items")));
    if had.get("common") == Some(&Value::Bool(true))
        && entries.first().is_some_and(is_gold)
        && entries[0].get("amount") == Some(&Value::of(&STOCK_STARTING_GOLD))
        && let Some(gold) = theirs.iter().find(|entry| is_gold(entry))
    {
        entries[0] = gold.clone();
    }
    entries.extend(theirs.iter().filter(|it| it.get("book_template").is_some()).cloned());
    Value::List(entries)
}

/// A region's areas, each with the heights that the root has for the same bounds.
fn with_heights(ours: &Value, theirs: &Value) -> Value {
    let limited: HashMap<&str, &Value> = members(Some(theirs))
        .iter()
        .filter_map(|area| Some((text(area.get("bounds"))?, area)))
        .collect();
    let areas = members(Some(ours)).iter().map(|area| {
        text(Some(area)).and_then(|bounds| limited.get(bounds).copied()).unwrap_or(area).clone()
    });
    Value::List(areas.collect())
}

/// The item or table that a line of a shop or of a loot table names; empty for a blank.
fn subject(line: &Value) -> &str {
    let keys = ["item", "item_id", "loot_template_id"];
    keys.into_iter().find_map(|key| text(line.get(key))).unwrap_or_default()
}

/// A list's lines, each with those `keys` that only the root's line for the same thing has.
fn with_keys(ours: &Value, theirs: &Value, keys: &[&str]) -> Value {
    let mut unused: HashMap<&str, VecDeque<&Value>> = HashMap::default();
    for line in members(Some(theirs)) {
        unused.entry(subject(line)).or_default().push_back(line);
    }
    let lines = members(Some(ours)).iter().map(|line| {
        let same = unused.get_mut(subject(line)).and_then(VecDeque::pop_front);
        let kept = same
            .into_iter()
            .flat_map(Value::fields)
            .filter(|(key, _)| keys.contains(&key.as_str()) && line.get(key).is_none());
        Value::Table(line.fields().iter().chain(kept).cloned().collect())
    });
    Value::List(lines.collect())
}

/// Adds to a craft the root's recipes that it has none of the same name or product for.
pub(super) fn keep_other_recipes(wanted: &mut RootRecord, had: &RootRecord) {
    let mut groups = members(wanted.get("group")).to_vec();
    let marks = |recipe: &Value| {
        ["name", "item"].map(|key| (key, text(recipe.get(key)).map(str::to_owned)))
    };
    let ours: HashSet<_> =
        groups.iter().flat_map(|it| members(it.get("recipe"))).flat_map(marks).collect();
    for group in members(had.get("group")) {
        let others = members(group.get("recipe"))
            .iter()
            .filter(|it| !marks(it).iter().any(|mark| ours.contains(mark)));
        let others: Vec<Value> = others.cloned().collect();
        if others.is_empty() {
            continue;
        }
        let same = groups.iter().position(|it| it.get("name") == group.get("name"));
        let recipes = [members(same.and_then(|at| groups[at].get("recipe"))), &others].concat();
        let mut fields = group.fields().to_vec();
        set_field(&mut fields, "recipe", Value::List(recipes));
        match same {
            Some(at) => groups[at] = Value::Table(fields),
            None => groups.push(Value::Table(fields)),
        }
    }
    set_field(&mut wanted.fields, "group", Value::List(groups));
}
