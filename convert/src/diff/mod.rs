//! What changed in the game between two packs.

mod fields;

use std::fmt;

use foldhash::HashMap;
use serde::Serialize;
use spellwright_schema::{Attachment, Kind, Pack, Record, Value};

use fields::FieldChange;

/// How a record inherits; changing only that changes nothing in the game.
const BASE: &str = "base_id";

/// One difference between two packs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What happened.
    pub change: Verb,
    /// The kind of record, or `script`.
    pub kind: &'static str,
    /// Its id; `system:key` for a spell whose key is in several systems.
    pub id: String,
    /// The dotted path of the field that changed.
    pub field: Option<String>,
    /// The field's value before, if it had one.
    pub old: Option<Value>,
    /// Its value now, if it has one.
    pub new: Option<Value>,
    /// The records that inherit this same change.
    pub inherited_by: Vec<String>,
}

/// What happened to a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verb {
    /// It is new.
    Added,
    /// Its id is gone, which breaks whatever names it.
    Removed,
    /// It is there still, and differs.
    Changed,
}

impl Change {
    fn new(change: Verb, kind: &'static str, id: &str) -> Self {
        Self {
            change,
            kind,
            id: id.into(),
            field: None,
            old: None,
            new: None,
            inherited_by: Vec::new(),
        }
    }
}

/// Everything after the record's id: `magery 70..80 → 90..100`.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(field) = &self.field else {
            return write!(f, "{}", format!("{:?}", self.change).to_lowercase());
        };
        let field = field.strip_prefix("skills.").unwrap_or(field);
        let [old, new] = [&self.old, &self.new]
            .map(|value| value.as_ref().map_or("(none)".into(), fields::brief));
        write!(f, "{field} {old} → {new}")?;
        match self.inherited_by.as_slice() {
            [] => Ok(()),
            [heir] => write!(f, " (inherited by {heir})"),
            heirs => write!(f, " (inherited by {} others)", heirs.len()),
        }
    }
}

/// Compares two packs with inheritance resolved, ignoring order and where records came from.
/// A change that records inherit is given once, at the base that they take it from.
pub fn compare(old: &Pack, new: &Pack) -> Vec<Change> {
    let mut changes = Vec::new();
    for &kind in Kind::ALL {
        let (before, after) = rayon::join(|| Side::new(old, kind), || Side::new(new, kind));
        compare_kind(kind, &before, &after, &mut changes);
    }
    compare_scripts(old, new, &mut changes);
    changes
}

type Key<'a> = (Option<&'a str>, &'a str);

fn key(record: &dyn Record) -> Key<'_> {
    (record.system(), record.id())
}

/// One pack's records of one kind.
struct Side<'a> {
    records: Vec<&'a dyn Record>,
    resolved: Vec<Value>,
    positions: HashMap<Key<'a>, usize>,
    shared_ids: HashMap<&'a str, usize>,
}

impl<'a> Side<'a> {
    fn new(pack: &'a Pack, kind: Kind) -> Self {
        let records = pack.records(kind);
        let positions =
            records.iter().enumerate().map(|(position, &record)| (key(record), position)).collect();
        let mut shared_ids = HashMap::default();
        for record in records.iter().filter(|record| record.system().is_some()) {
            *shared_ids.entry(record.id()).or_default() += 1;
        }
        Self { resolved: pack.resolved(kind), records, positions, shared_ids }
    }

    fn name(&self, position: usize) -> String {
        match key(self.records[position]) {
            (Some(system), id) if self.shared_ids.get(id) > Some(&1) => format!("{system}:{id}"),
            (_, id) => id.to_owned(),
        }
    }

    fn base_of(&self, position: usize) -> Option<usize> {
        let written = self.records[position].to_value();
        let Value::Id(_, base) = written.get(BASE)? else { return None };
        self.positions.get(&(None, base.as_str())).copied()
    }
}

fn compare_kind(kind: Kind, before: &Side<'_>, after: &Side<'_>, changes: &mut Vec<Change>) {
    let only_in = |side: &Side<'_>, other: &Side<'_>, verb| -> Vec<Change> {
        let alone = (0..side.records.len())
            .filter(|&at| !other.positions.contains_key(&key(side.records[at])));
        alone.map(|at| Change::new(verb, kind.name(), &side.name(at))).collect()
    };
    changes.extend(only_in(before, after, Verb::Removed));
    changes.extend(only_in(after, before, Verb::Added));

    let differences =
        |(record, resolved): (&&dyn Record, &Value)| match before.positions.get(&key(*record)) {
            Some(&was) => fields::compare(&before.resolved[was], resolved),
            None => Vec::new(),
        };
    let by_record: Vec<Vec<FieldChange>> =
        after.records.iter().zip(&after.resolved).map(differences).collect();
    let bases: Vec<_> = by_record
        .iter()
        .enumerate()
        .map(|(at, all)| all.first().and_then(|_| after.base_of(at)))
        .collect();
    let mut heirs: HashMap<(usize, &str), Vec<String>> = HashMap::default();
    let mut own = Vec::new();
    for (position, all) in by_record.iter().enumerate() {
        for change in all {
            let with_same =
                |&at: &usize| bases[at].filter(|&base| by_record[base].contains(change));
            match std::iter::successors(Some(position), with_same).take(bases.len()).last() {
                Some(base) if base != position => {
                    heirs.entry((base, &change.path)).or_default().push(after.name(position))
                }
                _ => own.push((position, change)),
            }
        }
    }
    changes.extend(own.into_iter().map(|(position, change)| Change {
        field: Some(change.path.clone()),
        old: change.old.clone(),
        new: change.new.clone(),
        inherited_by: heirs.get(&(position, change.path.as_str())).cloned().unwrap_or_default(),
        ..Change::new(Verb::Changed, kind.name(), &after.name(position))
    }));
}

fn compare_scripts(old: &Pack, new: &Pack, changes: &mut Vec<Change>) {
    let change = |verb, script: &Attachment| Change::new(verb, "script", &script.path);
    let gone = old.scripts.iter().filter(|script| new.script(&script.path).is_none());
    changes.extend(gone.map(|script| change(Verb::Removed, script)));
    changes.extend(new.scripts.iter().filter_map(|script| {
        match old.script(&script.path) {
            None => Some(change(Verb::Added, script)),
            Some(was) => was
                .file
                .text
                .lines()
                .ne(script.file.text.lines())
                .then(|| change(Verb::Changed, script)),
        }
    }));
}
