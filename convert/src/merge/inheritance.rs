//! Making a merge right in the game, where a side has moved values between a record and its bases.
//!
//! Merging records as they are written is not enough then: an edit to a base no longer reaches an
//! heir, or gold that is now inherited is added to the gold that was edited. So the resolved
//! records are merged too, and a field that comes out differently is restated on its record.

use foldhash::HashMap;
use spellwright_schema::{Kind, Pack, Value};

use super::conventions::{is_spelling, is_structural, join_parallel_lists};
use super::fields::{Keys, changed_fields, entries, without};
use super::record::{MergedRecord, Outcome, for_each_reference};
use super::values::{self, Disagreement};
use super::{Reason, Three};

/// Each field that takes another's value where nothing sets it, with that other.
const IMPLIED: [(&str, &str); 4] = [
    ("hits", "strength"),
    ("stamina", "dexterity"),
    ("mana", "intelligence"),
    ("max_hits", "hits"),
];

/// What a field must come to, with inheritance resolved.
pub(super) struct Target {
    keys: Keys,
    pub(super) value: Option<Value>,
    /// The field that implied this value, and that it should go on following if that one changes.
    follows: Option<&'static str>,
    /// Whether MINE edited the field on this very record, so that missing it is a conflict.
    is_own_edit: bool,
    next: Remedy,
    /// The record before the first remedy, to go back to if none works.
    before: Option<Value>,
}

/// The ways to give a field its value, in the order that they are tried.
#[derive(Clone, Copy)]
enum Remedy {
    Overwrite,
    /// For a list that adds to its base's.
    LeaveOutInherited,
    /// With `replaces`.
    StartAfresh,
    GiveUp,
}

/// Replaces the disagreements between written records by those in the game, and returns what each
/// field that a side changed must come to.
pub(super) fn judge(
    kind: Kind,
    written: Three<&Value>,
    resolved: Three<&Value>,
    disagreements: &mut Vec<Disagreement>,
) -> Vec<Target> {
    let is_own_edit = |keys: &[_]| written.mine.field(keys) != written.base.field(keys);
    let (wanted, in_game) = values::merge(resolved);
    // Fields such as `mixins` are used up by resolving, so they can disagree only as written.
    disagreements.retain(|it| resolved.iter().all(|record| record.field(it.field()).is_none()));
    let mut left_to_inheritance = foldhash::HashSet::default();
    for disagreement in in_game.into_iter().filter(|it| !is_spelling(kind, &it.keys)) {
        let keys = disagreement.field();
        // A record that overrides an inherited value is meant to differ from its base.
        let is_override = written.base.field(keys).or(written.theirs.field(keys)).is_none();
        if !is_own_edit(keys) {
            left_to_inheritance.insert(keys.to_vec());
        } else if !is_override {
            disagreements.push(disagreement);
        }
    }
    let changed = [resolved.mine, resolved.theirs].map(|side| changed_fields(resolved.base, side));
    let targets = changed.into_iter().flatten().filter(|keys| {
        !is_structural(kind, keys)
            && keys[..] != ["variants"]
            && left_to_inheritance.insert(keys.clone())
    });
    let follows = |keys: &Keys| {
        let (_, source) = IMPLIED.into_iter().find(|(implied, _)| keys[..] == [*implied])?;
        let sides = [(written.mine, resolved.mine), (written.theirs, resolved.theirs)];
        let (written, resolved) =
            sides.into_iter().find(|(_, side)| side.field(keys) == wanted.field(keys))?;
        (written.field(keys).is_none() && resolved.field(keys) == resolved.get(source))
            .then_some(source)
    };
    let target = |keys: Keys| Target {
        follows: follows(&keys),
        value: wanted.field(&keys).cloned(),
        is_own_edit: is_own_edit(&keys),
        keys,
        next: Remedy::Overwrite,
        before: None,
    };
    targets.map(target).collect()
}

/// Restates fields until every record of one kind meets its targets. Bases go first, and one field
/// at a time, since that often settles their heirs and the fields that follow from it.
pub(super) fn meet_targets(kind: Kind, records: &mut [MergedRecord<'_>]) {
    let mut pending: Vec<_> =
        (0..records.len()).filter(|&at| !records[at].targets.is_empty()).collect();
    if pending.is_empty() {
        return;
    }
    let family = Family::new(kind, records);
    while !pending.is_empty() {
        let resolved = family.resolve(kind, records, &pending);
        let first_missed = |at: usize| {
            let actual = resolved.get(&at)?;
            records[at].targets.iter().position(|target| !target.is_met_by(actual))
        };
        let failing: Vec<_> =
            pending.iter().filter_map(|&at| Some((at, first_missed(at)?))).collect();
        let heirs = failing.iter().flat_map(|&(at, _)| &family.heirs[at]).copied();
        let must_wait = reachable(&family.heirs, heirs.collect());
        // In a loop of bases, which `check` reports, every record would wait for another.
        let ready: Vec<_> = failing.iter().filter(|&&(at, _)| !must_wait[at]).collect();
        if ready.is_empty() {
            break;
        }
        pending.retain(|&at| must_wait[at]);
        for &(at, target) in ready {
            try_next_remedy(&mut records[at], target, &resolved[&at]);
            pending.push(at);
        }
    }
}

impl Target {
    /// A base's entries come before its heir's, so the order of a list is no part of a target.
    fn is_met_by(&self, resolved: &Value) -> bool {
        match (resolved.field(&self.keys), self.value.as_ref()) {
            (actual, _) if self.follows.is_some_and(|source| resolved.get(source) == actual) => {
                true
            }
            (Some(Value::List(actual)), Some(Value::List(wanted))) => {
                actual.len() == wanted.len() && without(actual, wanted).is_empty()
            }
            (Some(actual), Some(Value::List(wanted))) => {
                wanted[..] == *std::slice::from_ref(actual)
            }
            (actual, wanted) => actual == wanted,
        }
    }
}

fn try_next_remedy(record: &mut MergedRecord<'_>, position: usize, resolved: &Value) {
    let Outcome::Combined(own) = &mut record.outcome else { return record.targets.clear() };
    let target = &mut record.targets[position];
    let before = target.before.get_or_insert_with(|| own.clone()).clone();
    let wanted = target.value.clone();
    match target.next {
        Remedy::Overwrite => {
            own.set_field(&target.keys, wanted);
            target.next = Remedy::LeaveOutInherited;
            record.restated.push(target.keys.clone());
        }
        Remedy::LeaveOutInherited => {
            if let Some(Value::List(wanted)) = &wanted {
                let inherited = without(entries(resolved.field(&target.keys)), wanted);
                own.set_field(&target.keys, Some(Value::List(without(wanted, &inherited))));
            }
            target.next = Remedy::StartAfresh;
        }
        Remedy::StartAfresh => {
            own.set_field(&target.keys, wanted);
            if let [key] = &target.keys[..] {
                let replaced = [entries(own.get("replaces")), &[Value::Text(key.clone())]].concat();
                own.set_field(&["replaces".into()], Some(Value::List(replaced)));
            }
            target.next = Remedy::GiveUp;
        }
        Remedy::GiveUp => return give_up(record, position, before),
    }
    if record.add_fields_to(&mut Pack::default()).is_none() {
        give_up(record, position, before);
    }
}

fn give_up(record: &mut MergedRecord<'_>, position: usize, before: Value) {
    let target = record.targets.remove(position);
    record.outcome = Outcome::Combined(before);
    record.restated.retain(|keys| *keys != target.keys);
    if target.is_own_edit {
        let values = record
            .versions
            .each_ref()
            .map(|version| version.as_ref()?.resolved.as_ref()?.field(&target.keys).cloned());
        let conflict = record.conflict(Reason::NowInherited, Some(&target.keys), values);
        record.conflicts.retain(|earlier| earlier.field != conflict.field);
        record.conflicts.push(conflict);
    }
}

/// Who inherits from whom among the merged records of one kind, by position.
struct Family {
    bases: Vec<Vec<usize>>,
    heirs: Vec<Vec<usize>>,
}

impl Family {
    fn new(kind: Kind, records: &[MergedRecord<'_>]) -> Self {
        let positions: HashMap<&str, usize> =
            records.iter().enumerate().map(|(at, it)| (it.identity.id.as_str(), at)).collect();
        let none = vec![Vec::new(); records.len()];
        let mut family = Self { bases: none.clone(), heirs: none };
        for (heir, record) in records.iter().enumerate() {
            let steps = ["base_id", "variants", "mixins"].map(|key| record.value()?.get(key));
            for step in steps.into_iter().flatten() {
                for_each_reference(step, kind, |named, id| {
                    if let Some(&base) = positions.get(id).filter(|_| named == kind) {
                        family.bases[heir].push(base);
                        family.heirs[base].push(heir);
                    }
                });
            }
        }
        family
    }

    /// Resolves some records as they now stand, with no more of the pack than they need.
    fn resolve(
        &self,
        kind: Kind,
        records: &[MergedRecord<'_>],
        wanted: &[usize],
    ) -> HashMap<usize, Value> {
        let is_needed = reachable(&self.bases, wanted.to_vec());
        let mut pack = Pack::default();
        let mut is_added =
            |at: &usize| is_needed[*at] && records[*at].add_fields_to(&mut pack).is_some();
        let added: Vec<_> = (0..records.len()).filter(&mut is_added).collect();
        let mut resolved = pack.resolved(kind);
        resolved.iter_mut().for_each(join_parallel_lists);
        added.into_iter().zip(resolved).collect()
    }
}

/// For each node of a graph, whether it is among `starts` or can be reached from one.
fn reachable(edges: &[Vec<usize>], mut starts: Vec<usize>) -> Vec<bool> {
    let mut is_reached = vec![false; edges.len()];
    while let Some(at) = starts.pop() {
        if !std::mem::replace(&mut is_reached[at], true) {
            starts.extend(&edges[at]);
        }
    }
    is_reached
}
