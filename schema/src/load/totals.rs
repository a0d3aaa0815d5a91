//! A patch gives a template's final figure, the one that `show` prints. This cancels whatever the
//! template would otherwise add to it: what its bases give, and its own bonuses.

use toml::de::{DeArray, DeTable, DeValue};

use super::deserializer::deserialize;
use super::{typed, unset};
use crate::Gathered;

pub(super) const BASES: [&str; 3] = ["base_id", "variants", "mixins"];
const REPLACES: &str = "replaces";

/// Each figure, and a field of the same record that adjusts it.
const ADJUSTMENTS: [(&str, &str); 5] = [
    ("armor", "armor_bonus"),
    ("armor_rating", "armor_bonus"),
    ("damage", "damage_min"),
    ("damage", "damage_max"),
    ("resistances", "resistance_bonus"),
];

/// Prepares a mobile or item for a patch that sets `changes` and has taken away `removed`.
pub(super) fn prepare(record: &mut DeValue<'_>, changes: &DeTable<'_>, removed: &[String]) {
    for (figure, adjustment) in ADJUSTMENTS {
        match changes.get(figure).map(|value| value.get_ref()) {
            Some(DeValue::Table(parts)) => parts.keys().for_each(|part| {
                unset::remove(record, &format!("{adjustment}.{}", part.get_ref()));
            }),
            Some(_) => _ = unset::remove(record, adjustment),
            None => {}
        }
    }
    // An entry that names its bases is a whole definition, as when one pack is laid over another.
    let has_bases = |fields: &DeTable<'_>| BASES.iter().any(|key| fields.contains_key(*key));
    let DeValue::Table(fields) = record else { return };
    if has_bases(changes) || !has_bases(fields) {
        return;
    }
    // Tables merge key by key, in a patch as in inheritance.
    let set = changes.iter().filter(|(_, value)| !value.get_ref().is_table());
    let names =
        set.map(|(key, _)| key.get_ref().as_ref()).chain(removed.iter().map(String::as_str));
    let mut replaced = match fields.remove(REPLACES).map(|list| list.into_inner()) {
        Some(DeValue::Array(list)) => list,
        _ => DeArray::new(),
    };
    for name in names {
        let item = typed::unplaced(DeValue::String(name.to_owned().into()));
        let is_new = replaced.iter().all(|old| old.get_ref().as_str() != Some(name));
        if is_new && deserialize::<Gathered>(&item).is_ok() {
            replaced.push(item);
        }
    }
    fields.insert(typed::unplaced(REPLACES.into()), typed::unplaced(DeValue::Array(replaced)));
}
