//! One record through the merge: its three versions, and what becomes of them.

use compact_str::CompactString;
use foldhash::HashSet;
use rayon::prelude::*;
use spellwright_schema::{Kind, Origin, Pack, Record, Value};

use super::conventions::{
    is_structural, join_parallel_lists, settle_spellings, split_parallel_lists,
};
use super::fields::{Keys, changed_fields};
use super::identity::{Identity, Renamer, number_field};
use super::inheritance::{self, Target};
use super::values::{self, Disagreement};
use super::{Conflict, Reason, Three, comments};

/// A record as one input has it, with the merged ids.
pub(super) struct Version<'a> {
    pack: &'a Pack,
    position: usize,
    pub(super) record: &'a dyn Record,
    pub(super) written: Value,
    /// With all that it inherits, for the kinds that do.
    pub(super) resolved: Option<Value>,
    is_renamed: bool,
}

impl Version<'_> {
    fn in_game(&self) -> &Value {
        self.resolved.as_ref().unwrap_or(&self.written)
    }

    /// The fields that differ from an earlier version's in the game, if this record's own text
    /// differs at all.
    pub(super) fn edits_since(&self, earlier: &Self) -> Vec<Keys> {
        let mut edits = Vec::new();
        if self.written != earlier.written {
            edits = changed_fields(earlier.in_game(), self.in_game());
            edits.retain(|keys| !is_structural(self.record.kind(), keys));
        }
        edits
    }

    /// Whether this is some other record that has taken an earlier one's number: it has another
    /// name, and names none of the same records.
    fn replaces(&self, earlier: &Self) -> bool {
        if self.written.get("name") == earlier.written.get("name") {
            return false;
        }
        let named = |version: &Self| {
            let mut named = HashSet::default();
            for_each_reference(&version.written, self.record.kind(), |kind, id| {
                named.insert((kind, CompactString::from(id)));
            });
            named
        };
        let before = named(earlier);
        !before.is_empty() && before.is_disjoint(&named(self))
    }
}

/// Visits the kind and id of each record that a record of kind `own` must be able to find.
pub(super) fn for_each_reference<'v>(
    record: &'v Value,
    own: Kind,
    mut visit: impl FnMut(Kind, &'v str),
) {
    record.for_each_leaf(|path, leaf| match leaf {
        Value::Id(kind, id) if path != own.id_field() => visit(*kind, id),
        _ => {}
    });
}

/// A record of any of the inputs, and what the merged pack has for it.
pub(super) struct MergedRecord<'a> {
    pub(super) kind: Kind,
    pub(super) identity: &'a Identity,
    pub(super) versions: Three<Option<Version<'a>>>,
    pub(super) outcome: Outcome,
    pub(super) conflicts: Vec<Conflict>,
    /// What its fields must come to with inheritance resolved.
    pub(super) targets: Vec<Target>,
    /// The fields that were written on it so that they do.
    pub(super) restated: Vec<Keys>,
}

/// What the merged pack has for a record.
pub(super) enum Outcome {
    Removed,
    Mine,
    Theirs,
    Combined(Value),
}

/// Merges each record of a kind on its own.
pub(super) fn merge_kind<'a>(
    kind: Kind,
    identities: &'a [Identity],
    packs: Three<&'a Pack>,
    renamers: &Three<Renamer<'_>>,
) -> Vec<MergedRecord<'a>> {
    let records = packs.map(|pack| pack.records(kind));
    let resolved = packs.map(|pack| kind.inherits().then(|| pack.resolved(kind)));
    let inputs = packs.zip(records.each_ref()).zip(resolved.each_ref().zip(renamers.each_ref()));
    let merge_one = |identity: &'a Identity| {
        let versions = inputs.zip(identity.positions).map(|(input, position)| {
            let (((pack, records), (resolved, renamer)), position) = (input, position?);
            let record = records[position];
            let prepared = |mut value| {
                let is_renamed = renamer.rename(&mut value, record, identity);
                join_parallel_lists(&mut value);
                (value, is_renamed)
            };
            let (written, is_renamed) = prepared(record.to_value());
            let resolved = resolved.as_ref().map(|all| prepared(all[position].clone()).0);
            Some(Version { pack, position, record, written, resolved, is_renamed })
        });
        MergedRecord::new(kind, identity, versions)
    };
    identities.par_iter().map(merge_one).collect()
}

impl<'a> MergedRecord<'a> {
    fn new(kind: Kind, identity: &'a Identity, versions: Three<Option<Version<'a>>>) -> Self {
        let (conflicts, targets, restated) = Default::default();
        let outcome = Outcome::Removed;
        let mut merged = Self { kind, identity, versions, outcome, conflicts, targets, restated };
        let is_edited = |side: &Version<'_>, base| !side.edits_since(base).is_empty();
        let (outcome, reason) = match merged.versions.each_ref().map(Option::as_ref) {
            Three { base: Some(_), mine: Some(_), theirs: Some(_) } => merged.combine(),
            Three { base: Some(base), mine: Some(mine), theirs: None } if is_edited(mine, base) => {
                (Outcome::Mine, Some(Reason::RemovedAndChanged))
            }
            Three { base: Some(base), mine: None, theirs: Some(theirs) } => {
                (Outcome::Removed, is_edited(theirs, base).then_some(Reason::RemovedAndChanged))
            }
            Three { base: Some(_), .. } => (Outcome::Removed, None),
            Three { mine: Some(mine), theirs: Some(theirs), .. } if is_edited(mine, theirs) => {
                let reason =
                    if merged.is_numbered() { Reason::SameNumber } else { Reason::BothAdded };
                (Outcome::Mine, Some(reason))
            }
            Three { theirs: Some(_), .. } => (Outcome::Theirs, None),
            Three { .. } => (Outcome::Mine, None),
        };
        merged.outcome = outcome;
        merged.conflicts.extend(reason.map(|reason| merged.whole_conflict(reason)));
        merged
    }

    /// Merges a record that all three inputs have. A reason is for a conflict about all of it.
    fn combine(&mut self) -> (Outcome, Option<Reason>) {
        let Some(versions) = self.versions.each_ref().map(Option::as_ref).all() else {
            return (Outcome::Removed, None);
        };
        let Three { base, mine, theirs } = versions;
        if mine.written == base.written && mine.resolved == base.resolved {
            return (Outcome::Theirs, None);
        }
        let is_replaced = self.is_numbered()
            && [mine, theirs].iter().all(|side| !side.edits_since(base).is_empty())
            && [mine, theirs].iter().any(|side| side.replaces(base) && mine.replaces(theirs));
        if is_replaced {
            return (Outcome::Mine, Some(Reason::SameNumber));
        }
        let written = versions.map(|version| &version.written);
        let (mut merged, mut disagreements) = values::merge(written);
        settle_spellings(self.kind, written, &mut merged, &mut disagreements);
        let is_new_text = merged != mine.written && merged != theirs.written;
        if is_new_text && add_value(&mut Pack::default(), self.kind, &merged).is_none() {
            return (Outcome::Mine, Some(Reason::BothChanged));
        }
        if let Some(resolved) = versions.map(|version| version.resolved.as_ref()).all() {
            self.targets = inheritance::judge(self.kind, written, resolved, &mut disagreements);
        }
        self.conflicts = disagreements.into_iter().map(|it| self.field_conflict(it)).collect();
        (Outcome::Combined(merged), None)
    }

    fn is_numbered(&self) -> bool {
        let is_number = |word: &str| word.parse::<u32>().is_ok();
        self.versions.iter().flatten().any(|version| {
            let header = &version.record.origin().section;
            is_number(&self.identity.id)
                || header.split_once(' ').is_some_and(|(_, name)| is_number(name))
                || number_field(self.kind).is_some_and(|key| version.written.get(key).is_some())
        })
    }

    pub(super) fn conflict(
        &self,
        reason: Reason,
        field: Option<&[CompactString]>,
        values: Three<Option<Value>>,
    ) -> Conflict {
        let (kind, id) = (self.kind.name(), self.identity.id.to_string());
        let field = field.filter(|keys| !keys.is_empty()).map(|keys| keys.join("."));
        Conflict { kind, id, field, reason, values, used_by: Vec::new() }
    }

    fn field_conflict(&self, disagreement: Disagreement) -> Conflict {
        self.conflict(Reason::BothChanged, Some(&disagreement.keys), disagreement.values)
    }

    pub(super) fn whole_conflict(&self, reason: Reason) -> Conflict {
        let written = |version: &Option<Version<'_>>| Some(version.as_ref()?.written.clone());
        self.conflict(reason, None, self.versions.each_ref().map(written))
    }

    /// `kind id`.
    pub(super) fn label(&self) -> String {
        format!("{} {}", self.kind, self.identity.id)
    }

    /// Its merged fields, unless it is removed.
    pub(super) fn value(&self) -> Option<&Value> {
        match &self.outcome {
            Outcome::Removed => None,
            Outcome::Mine => Some(&self.versions.mine.as_ref()?.written),
            Outcome::Theirs => Some(&self.versions.theirs.as_ref()?.written),
            Outcome::Combined(value) => Some(value),
        }
    }

    /// Adds it to `pack` with no origin of its own yet. Returns nothing if it is removed, or if its
    /// fields make no record.
    pub(super) fn add_fields_to<'p>(&self, pack: &'p mut Pack) -> Option<&'p mut Origin> {
        let value = self.value()?;
        let mut versions = self.versions.iter().flatten();
        match versions.find(|version| !version.is_renamed && version.written == *value) {
            Some(same) => pack.add_copy(same.pack, self.kind, same.position),
            None => add_value(pack, self.kind, value),
        }
    }

    /// Adds it to `pack`, in its merged file and with its merged comments, unless it is removed.
    pub(super) fn add_to(&self, pack: &mut Pack) {
        let (Some(value), Some(origin)) = (self.value(), self.add_fields_to(pack)) else { return };
        let mut versions = self.versions.each_ref().map(Option::as_ref);
        if matches!(self.outcome, Outcome::Mine) {
            (versions.base, versions.theirs) = (None, None);
        }
        let origins = versions.map(|version| version.map(|version| version.record.origin()));
        let is_same_file =
            |a: Option<&Origin>, b: Option<&Origin>| a.map(|it| &it.group) == b.map(|it| &it.group);
        let moved_to = origins.changed_side(is_same_file).flatten();
        if let Some(place) = moved_to.or(origins.theirs).or(origins.mine) {
            origin.clone_from(place);
        }
        origin.comments = comments::merge(versions, value);
    }
}

fn add_value<'p>(pack: &'p mut Pack, kind: Kind, value: &Value) -> Option<&'p mut Origin> {
    let mut value = value.clone();
    split_parallel_lists(&mut value);
    pack.add_value(kind, &value)
}
