//! A patch's `unset`: the fields that it takes away, since TOML cannot say "nothing".

use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use super::deserializer::{Problem, deserialize};
use super::typed::{self, Node};
use crate::check::structure::unknown_key;
use crate::{Diagnostic, SourceFile, Span};

pub(super) const KEY: &str = "unset";

/// Removes from `record` the dotted paths in `list`, and returns them. A path that no `T` can have
/// is a fault; one that this record merely lacks is not.
pub(super) fn apply<T: DeserializeOwned>(
    record: &mut Node<'_>,
    list: &Node<'_>,
    file: &Arc<SourceFile>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<String> {
    let paths: Vec<String> = typed::mending(list.clone(), file, faults).unwrap_or_default();
    for item in list.get_ref().as_array().into_iter().flatten() {
        let Some(path) = item.get_ref().as_str() else { continue };
        if !remove(record.get_mut(), path)
            && let Some(help) = why_no_field::<T>(record, path)
        {
            let message = format!("`{KEY}` names `{path}`, which is not a field");
            faults.push(unknown_key::RULE.at(Span::new(file, item.span()), message).help(help));
        }
    }
    paths
}

/// Removes the field at a dotted path. Returns whether it was there.
pub(super) fn remove(value: &mut DeValue<'_>, path: &str) -> bool {
    let DeValue::Table(fields) = value else { return false };
    fields.remove(path).is_some()
        || path.split_once('.').is_some_and(|(key, rest)| {
            fields.get_mut(key).is_some_and(|inner| remove(inner.get_mut(), rest))
        })
}

/// Asks the type itself: gives a copy of the record a value at `path`, and sees whether it is the
/// key, rather than the value, that is refused.
fn why_no_field<T: DeserializeOwned>(record: &Node<'_>, path: &str) -> Option<String> {
    let mut trial = record.clone();
    let mut node = &mut trial;
    for key in path.split('.') {
        let DeValue::Table(fields) = node.get_mut() else {
            return Some(
                "only a table's fields can be named with a dot; unset the whole field".into(),
            );
        };
        if !fields.contains_key(key) {
            let empty = typed::unplaced(DeValue::Table(DeTable::new()));
            fields.insert(typed::unplaced(key.to_owned().into()), empty);
        }
        node = fields.get_mut(key)?;
    }
    let mismatch = deserialize::<T>(&trial).err()?;
    let is_unknown = mismatch.is_in_key || matches!(mismatch.problem, Problem::UnknownKey { .. });
    is_unknown.then(|| match &mismatch.problem {
        Problem::Invalid(reason) => reason.clone(),
        problem => typed::help(problem),
    })
}
