//! Differences that come from how a source or a release spells things, and are nobody's edit.

use compact_str::CompactString;
use spellwright_schema::{Kind, Number, Value};

use super::Three;
use super::fields::entries;
use super::values::Disagreement;
use crate::uox3;

const LEGACY: &str = "legacy";
const SPAWN_MOBILES: &str = "mobiles";
const SPAWN_WEIGHTS: &str = "mobile_weights";

/// Whether a field holds a source's own text: a `legacy` value, or the lines of a section.
pub(super) fn holds_source_text(keys: &[CompactString]) -> bool {
    keys.first().is_some_and(|key| key == LEGACY || key == "lines")
}

/// A line or value with one spelling for its tag, numbers and separators, and no comment.
pub(super) fn plain_source_text(text: &str) -> String {
    let code = text.split("//").next().unwrap_or_default();
    let (tag, value) = code.split_once('=').map_or((None, code), |(tag, value)| (Some(tag), value));
    let plain_word = |word: &str| {
        let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"));
        let number = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        number.map_or_else(|| word.to_owned(), |number| number.to_string())
    };
    let words = value.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let tag = tag.map(|tag| tag.trim().to_uppercase() + "=").unwrap_or_default();
    tag + &words.map(plain_word).collect::<Vec<_>>().join(" ")
}

pub(super) fn is_same_source_text(a: Option<&Value>, b: Option<&Value>) -> bool {
    match (a, b) {
        (Some(Value::Text(a)), Some(Value::Text(b))) => {
            plain_source_text(a) == plain_source_text(b)
        }
        (Some(Value::List(a)), Some(Value::List(b))) => {
            a.len() == b.len()
                && a.iter().zip(b).all(|(a, b)| is_same_source_text(Some(a), Some(b)))
        }
        _ => a == b,
    }
}

/// Whether a `legacy` value only keeps the spelling of something that a typed field holds.
pub(super) fn is_spelling(kind: Kind, keys: &[CompactString]) -> bool {
    matches!(keys, [legacy, tag, ..] if legacy == LEGACY && uox3::tag_has_field(kind, tag))
}

/// Whether a field says how a record is put together or written, and not what it is in the game.
pub(super) fn is_structural(kind: Kind, keys: &[CompactString]) -> bool {
    match keys {
        [key] => ["base_id", "comment", kind.id_field()].contains(&key.as_str()),
        // The bases of other eras, and lines that the server passes over.
        [legacy, tag] if legacy == LEGACY && (tag.starts_with("GET") || tag == "ignored") => true,
        _ => is_spelling(kind, keys),
    }
}

/// The headers that a record's GETs of single eras name, in lower case.
pub(super) fn era_bases(record: &Value) -> Vec<CompactString> {
    let mut headers = Vec::new();
    let legacy = record.get(LEGACY).map(Value::fields).unwrap_or_default();
    for (_, value) in legacy.iter().filter(|(tag, _)| tag.starts_with("GET")) {
        for line in std::iter::once(value).chain(value.entries()) {
            if let Value::Text(names) = line {
                let names = names.split_whitespace().map(str::to_lowercase);
                headers.extend(names.map(CompactString::from));
            }
        }
    }
    headers
}

/// Takes out of `merged` the spellings that no longer go with its fields, and out of
/// `disagreements` all that are only about spelling.
pub(super) fn settle_spellings(
    kind: Kind,
    records: Three<&Value>,
    merged: &mut Value,
    disagreements: &mut Vec<Disagreement>,
) {
    for spelling in disagreements.extract_if(.., |it| is_spelling(kind, &it.keys)) {
        if records.theirs.field(spelling.field()).is_none() {
            merged.set_field(spelling.field(), None);
        }
    }
    // `NAME=#` stands for the dictionary's name, so it cannot stay beside the other side's name.
    // The lines of a list stay, since they include any that no entry holds.
    for (side, other) in [(records.mine, records.theirs), (records.theirs, records.mine)] {
        for (tag, _) in side.get(LEGACY).map_or(&[][..], Value::fields) {
            let (keys, name) = ([LEGACY.into(), tag.clone()], tag.to_lowercase());
            let is_list = matches!(side.get(&name).or(merged.get(&name)), Some(Value::List(_)));
            if !is_list && merged.get(&name) != side.get(&name) && is_spelling(kind, &keys) {
                merged.set_field(&keys, other.field(&keys).cloned());
            }
        }
    }
}

/// Moves each of a spawn's `mobile_weights` into its entry of `mobiles`, so that they merge as one.
pub(super) fn join_parallel_lists(record: &mut Value) {
    let weights = entries(record.get(SPAWN_WEIGHTS));
    if weights.is_empty() {
        return;
    }
    let weighted = |(at, id): (usize, &Value)| match weights.get(at) {
        Some(weight) if *weight != Value::Number(Number::ONE) => {
            Value::Table(vec![("id".into(), id.clone()), ("weight".into(), weight.clone())])
        }
        _ => id.clone(),
    };
    let mobiles = entries(record.get(SPAWN_MOBILES)).iter().enumerate().map(weighted).collect();
    record.set_field(&[SPAWN_MOBILES.into()], Some(Value::List(mobiles)));
    record.set_field(&[SPAWN_WEIGHTS.into()], None);
}

/// Undoes [`join_parallel_lists`].
pub(super) fn split_parallel_lists(record: &mut Value) {
    let mobiles = entries(record.get(SPAWN_MOBILES));
    if !mobiles.iter().any(|entry| matches!(entry, Value::Table(_))) {
        return;
    }
    let one = Value::Number(Number::ONE);
    let ids = mobiles.iter().map(|entry| entry.get("id").unwrap_or(entry).clone()).collect();
    let weights = mobiles.iter().map(|entry| entry.get("weight").unwrap_or(&one).clone()).collect();
    record.set_field(&[SPAWN_MOBILES.into()], Some(Value::List(ids)));
    record.set_field(&[SPAWN_WEIGHTS.into()], Some(Value::List(weights)));
}
