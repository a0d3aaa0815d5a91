//! A patch's `unset`: the fields that it takes away, since TOML cannot say "nothing".

use std::cell::OnceCell;
use std::sync::Arc;

use foldhash::HashMap;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use super::deserializer::{Problem, deserialize};
use super::totals::BASES;
use super::typed::{self, Node};
use crate::check::structure::{invalid_value, unknown_key};
use crate::declarations::{Declarations, Mention};
use crate::{AnyPool, Diagnostic, Kind, Pack, Skill, SourceFile, Span, Stored};

pub(super) const KEY: &str = "unset";

/// A field that `unset` names and the record does not set itself, though it may inherit it.
pub(super) struct Absent {
    kind: Kind,
    position: usize,
    path: String,
    at: Span,
}

/// Removes from `record`, the `T` at `position`, the dotted paths in `list`, and returns them. A
/// path that no `T` can have is a fault; one that this record merely lacks is added to `absent`.
pub(super) fn apply<T: Stored>(
    position: usize,
    record: &mut Node<'_>,
    list: &Node<'_>,
    file: &Arc<SourceFile>,
    faults: &mut Vec<Diagnostic>,
    absent: &mut Vec<Absent>,
) -> Vec<String> {
    let paths: Vec<String> = typed::mending(list.clone(), file, faults).unwrap_or_default();
    for item in list.get_ref().as_array().into_iter().flatten() {
        let Some(path) = item.get_ref().as_str() else { continue };
        if remove(record.get_mut(), path) {
            continue;
        }
        let at = Span::new(file, item.span());
        match why_no_field::<T>(record, path) {
            Some(help) => faults.push(not_a_field(path, at, help)),
            None => absent.push(Absent { kind: T::KIND, position, path: path.into(), at }),
        }
    }
    paths
}

fn not_a_field(path: &str, at: Span, help: String) -> Diagnostic {
    unknown_key::RULE.at(at, format!("`{KEY}` names `{path}`, which is not a field")).help(help)
}

/// The skill or pool that a path ends in, if it leads into a table of them.
fn name_in(path: &str) -> Option<Mention> {
    let (table, name) = path.split_once('.')?;
    match table {
        "skills" | "skill_bonuses" | "stat_weights" if Skill::named(name).is_none() => {
            Some(Mention::Skill(Skill::Declared(name.parse().ok()?)))
        }
        "pools" | "costs" => Some(Mention::Pool(AnyPool::Declared(name.parse().ok()?))),
        _ => None,
    }
}

/// Reports the fields that their records still inherit once a whole layer is on. A record cannot
/// say that it lacks a value of its base, so `unset` has done nothing to them.
pub(super) fn refuse_inherited(pack: &Pack, absent: Vec<Absent>, faults: &mut Vec<Diagnostic>) {
    let (mut by_kind, declared) = (HashMap::default(), Declarations::of(pack));
    for Absent { kind, position, path, at } in absent {
        // A system may declare any name, so the type alone cannot tell a misspelt one.
        if let Some(Err(fault)) = name_in(&path).map(|name| declared.check(name)) {
            faults.push(not_a_field(&path, at, fault.help));
            continue;
        }
        let (records, resolved) =
            by_kind.entry(kind).or_insert_with(|| (pack.records(kind), OnceCell::new()));
        let own = records[position].to_value();
        let has_bases = BASES.iter().any(|key| own.get(key).is_some());
        if !has_bases || own.at(&path).is_some() {
            continue;
        }
        if resolved.get_or_init(|| pack.resolved(kind))[position].at(&path).is_some() {
            let id = records[position].id();
            let message =
                format!("`{KEY}` cannot take away `{path}`, which `{id}` does not set itself");
            let help =
                "give it the value that you want, or unset it in the base that it comes from";
            faults.push(invalid_value::RULE.at(at, message).help(help));
        }
    }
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
