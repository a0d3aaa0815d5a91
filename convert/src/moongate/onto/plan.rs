//! What each record of a root is to become.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Address, Value};

use super::kept::{keep_moongates_own, keep_other_recipes};
use super::matching::counterparts;
use crate::moongate::layout::RootKind;
use crate::moongate::nesting::Nesting;
use crate::moongate::write::record::{Field, Provenance, RootRecord, members, set_field, text};
use crate::moongate::write::{Target, reached};

/// The files of templates and tables that Moongate's code and scripts need and no shard has.
#[rustfmt::skip]
const MOONGATES_OWN_FILES: &[&str] = &[
    "items/bank", "items/blood_splash", "items/books", "items/corpse", "items/death",
    "items/decorations", "items/test_kits", "items/magic/fields", "items/food/halloween",
    "items/misc/ethereal-statues", "items/misc/holiday_decorations", "items/misc/winter_gifts",
    "loots/fillable_containers", "loots/jail", "loots/treasure_chests", "spawns/felucca/jail",
];

/// One change to a file.
pub(super) enum Change<'a> {
    /// A new record, at the end of the file.
    Add(RootKind, Vec<Cow<'a, Field>>),
    /// A new record, above one that is there.
    Insert {
        before: &'a RootRecord,
        fields: &'a [Field],
    },
    Edit {
        had: &'a RootRecord,
        wanted: &'a RootRecord,
        base: Base<'a>,
    },
    Remove(&'a RootRecord),
}

/// What an edited record inherits.
#[derive(Clone, Copy)]
pub(super) enum Base<'a> {
    /// It has no base.
    None,
    /// It keeps its base, which will have these fields.
    Kept(&'a [Field]),
    /// It loses its base, which will have a field that it must not.
    Dropped,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// The input has it too.
    Shared,
    /// Only the root has it.
    Kept,
    Removed,
}

pub(super) struct Plan<'a> {
    had: &'a [RootRecord],
    /// The records of `had` as they are to be, then the new ones.
    records: Vec<RootRecord>,
    fates: Vec<Fate>,
    /// For a new region, the position of the root's region that it must come before. Where regions
    /// of one priority overlap, Moongate takes the earlier.
    successors: HashMap<usize, usize>,
}

fn path_in_root(record: &RootRecord) -> &str {
    record.source.as_ref().map_or(&record.path, |span| &span.file().name)
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        had: &'a [RootRecord],
        wanted: Vec<RootRecord>,
        target: &Target,
        prune: bool,
    ) -> Self {
        let counterparts = counterparts(had, &wanted);
        let mut plan = Self {
            had,
            records: had.to_vec(),
            fates: vec![Fate::Kept; had.len()],
            successors: HashMap::default(),
        };
        let mut new_regions = Vec::new();
        for (mut record, same) in wanted.into_iter().zip(counterparts) {
            let Some(at) = same else {
                if record.kind == RootKind::Region {
                    new_regions.push(plan.records.len());
                }
                plan.records.push(record);
                plan.fates.push(Fate::Shared);
                continue;
            };
            let earlier =
                new_regions.drain(..).filter(|&new: &usize| plan.records[new].path == record.path);
            plan.successors.extend(earlier.map(|new| (new, at)));
            plan.fates[at] = Fate::Shared;
            if record.provenance == Provenance::Uox3 {
                keep_moongates_own(&mut record, &had[at], target);
            }
            if record.kind == RootKind::Craft && !prune {
                keep_other_recipes(&mut record, &had[at]);
            }
            if record.provenance != Provenance::Supplied {
                plan.records[at].fields = record.fields;
            }
        }
        plan.settle_vendors_and_pets();
        if prune {
            plan.prune();
        }
        plan
    }

    fn shared(&self, kind: RootKind) -> impl Iterator<Item = &RootRecord> {
        let all = self.records.iter().zip(&self.fates);
        all.filter(move |(it, fate)| it.kind == kind && **fate == Fate::Shared).map(|(it, _)| it)
    }

    /// Shops and taming name their mobiles. A vendor that the input gives a shop leaves any other,
    /// and what is said of a mobile that only the root has stays.
    fn settle_vendors_and_pets(&mut self) {
        let vendors = |shop: &RootRecord| members(shop.get("vendors")).to_vec();
        let id = |vendor: &Value| text(Some(vendor)).unwrap_or_default().to_owned();
        let mobiles: HashSet<String> =
            self.shared(RootKind::Mobile).map(|it| it.key.clone()).collect();
        let employed: HashSet<String> =
            self.shared(RootKind::Shop).flat_map(vendors).map(|it| id(&it)).collect();
        let knows_taming = self.shared(RootKind::Taming).next().is_some();
        for ((had, record), fate) in self.had.iter().zip(&mut self.records).zip(&mut self.fates) {
            let staff: Vec<Value> = match (had.kind, *fate) {
                (RootKind::Shop, Fate::Shared) => vendors(record)
                    .into_iter()
                    .chain(vendors(had).into_iter().filter(|it| !mobiles.contains(&id(it))))
                    .collect(),
                (RootKind::Shop, _) => {
                    vendors(had).into_iter().filter(|it| !employed.contains(&id(it))).collect()
                }
                (RootKind::Taming, Fate::Kept) if knows_taming && mobiles.contains(&had.key) => {
                    *fate = Fate::Removed;
                    continue;
                }
                _ => continue,
            };
            set_field(&mut record.fields, "vendors", Value::List(staff));
        }
    }

    /// Removes the root's other records of the kinds that the input has, unless Moongate itself or
    /// a record that stays needs them.
    fn prune(&mut self) {
        let is_inputs = |(it, fate): &(&RootRecord, &Fate)| {
            **fate == Fate::Shared && it.provenance != Provenance::Supplied
        };
        let kinds: HashSet<_> =
            self.records.iter().zip(&self.fates).filter(is_inputs).map(|(it, _)| it.kind).collect();
        for (record, fate) in self.records.iter_mut().zip(&self.fates) {
            let file = path_in_root(record)
                .strip_prefix("templates/")
                .and_then(|it| it.strip_suffix(".toml"));
            let is_moongates = file.is_some_and(|file| MOONGATES_OWN_FILES.contains(&file));
            // A craft is a file, and the other kinds leave theirs in place.
            let can_go =
                kinds.contains(&record.kind) && record.kind != RootKind::Craft && !is_moongates;
            record.is_optional = *fate == Fate::Removed || (*fate == Fate::Kept && can_go);
        }
        let stays = reached(&self.records.iter().collect::<Vec<_>>(), |record| !record.is_optional);
        self.fates
            .iter_mut()
            .zip(stays)
            .filter(|(_, stays)| !stays)
            .for_each(|(fate, _)| *fate = Fate::Removed);
    }

    /// The records that the root has and the input lacks: those that are pruned, or else those kept.
    pub(super) fn only_in_root(&self, prune: bool) -> Vec<Address> {
        let listed = if prune { Fate::Removed } else { Fate::Kept };
        let others = self
            .had
            .iter()
            .zip(&self.fates)
            .filter(|(it, fate)| **fate == listed && it.kind != RootKind::Taming);
        others.map(|(record, _)| record.address.clone()).collect()
    }

    /// Each change, with the path of its file.
    pub(super) fn changes(&self) -> Vec<(&str, Change<'_>)> {
        let positions: HashMap<_, _> = self
            .records
            .iter()
            .enumerate()
            .map(|(at, it)| ((it.kind, it.key.as_str()), at))
            .collect();
        let base_of = |at: usize| {
            let record = &self.records[at];
            positions.get(&(record.kind, record.base.as_deref()?)).copied()
        };
        // An heir that only the root has follows its base, so what it ends up with is not known here.
        let mut is_changed = vec![false; self.records.len()];
        let mut is_unknown = is_changed.clone();
        for at in Nesting::new(self.records.len(), |at| base_of(at).into_iter().collect()).order {
            is_unknown[at] =
                self.fates[at] == Fate::Kept && base_of(at).is_some_and(|base| is_changed[base]);
            is_changed[at] = is_unknown[at]
                || self.had.get(at).is_some_and(|had| had.fields != self.records[at].fields);
        }

        let change = |(at, record): (usize, &'_ RootRecord)| -> Option<(usize, Base<'_>)> {
            let base = match base_of(at) {
                None => Base::None,
                Some(base)
                    if is_unknown[base] || !record.can_inherit(&self.records[base].fields) =>
                {
                    Base::Dropped
                }
                Some(base) => Base::Kept(&self.records[base].fields),
            };
            let is_touched = is_changed[at] || base_of(at).is_some_and(|base| is_changed[base]);
            (at >= self.had.len()
                || self.fates[at] == Fate::Removed
                || (is_touched && !is_unknown[at]))
                .then_some((at, base))
        };
        let changes = self.records.iter().enumerate().filter_map(change).map(|(at, base)| {
            let wanted = &self.records[at];
            if let Some(before) = self.successors.get(&at).map(|&next| &self.had[next]) {
                return (path_in_root(before), Change::Insert { before, fields: &wanted.fields });
            }
            match (self.had.get(at), base) {
                (Some(had), _) if self.fates[at] == Fate::Removed => {
                    (path_in_root(had), Change::Remove(had))
                }
                (Some(had), _) => (path_in_root(had), Change::Edit { had, wanted, base }),
                (None, Base::Kept(base)) => {
                    (wanted.path.as_str(), Change::Add(wanted.kind, wanted.own_fields(Some(base))))
                }
                (None, _) => {
                    (wanted.path.as_str(), Change::Add(wanted.kind, wanted.own_fields(None)))
                }
            }
        });
        changes.collect()
    }
}
