//! Which records of the three inputs are one record, and the id that it has after the merge.
//!
//! An id may come from a name, which a side can change. A UOX3 server knows a record by its header,
//! and a client knows a spell by its number, so those count too.

use compact_str::{CompactString, format_compact};
use foldhash::{HashMap, HashSet};
use spellwright_schema::{Index, Kind, Pack, Record, Value};

use super::Three;
use super::line_up::{Pairing, Row, line_up};
use crate::uox3::was_read_from_uox3;

/// One record, in whichever inputs have it.
pub(super) struct Identity {
    pub(super) positions: Row,
    /// A spell's system after the merge.
    pub(super) system: Option<CompactString>,
    pub(super) id: CompactString,
}

/// The identities of every kind, in merged order.
pub(super) struct Identities(HashMap<Kind, Vec<Identity>>);

/// A record, with the merged name of its system.
struct Candidate<'a> {
    record: &'a dyn Record,
    system: Option<&'a str>,
}

impl Identities {
    pub(super) fn new(packs: Three<&Pack>) -> Self {
        let systems = identify(Kind::System, packs, &Three::default());
        let mut renamed: Three<HashMap<&str, &str>> = Three::default();
        for system in &systems {
            let names = packs.zip(system.positions);
            let names = names.map(|(pack, at)| Some((pack.systems[at?].id(), system.id.as_str())));
            renamed.base.extend(names.base);
            renamed.mine.extend(names.mine);
            renamed.theirs.extend(names.theirs);
        }
        Self(Kind::ALL.iter().map(|&kind| (kind, identify(kind, packs, &renamed))).collect())
    }

    pub(super) fn of(&self, kind: Kind) -> &[Identity] {
        self.0.get(&kind).map_or(&[], Vec::as_slice)
    }
}

/// The field that holds the number by which a server or client knows a record, if not its id.
pub(super) fn number_field(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Spell => Some("id"),
        Kind::Region => Some("number"),
        Kind::Body => Some("body"),
        _ => None,
    }
}

fn identify<'a>(
    kind: Kind,
    packs: Three<&'a Pack>,
    systems: &Three<HashMap<&str, &'a str>>,
) -> Vec<Identity> {
    let candidates = packs.zip(systems.each_ref()).map(|(pack, systems)| {
        let candidate = |record: &'a dyn Record| {
            let system = record.system().map(|name| systems.get(name).copied().unwrap_or(name));
            Candidate { record, system }
        };
        pack.records(kind).into_iter().map(candidate).collect::<Vec<_>>()
    });
    let candidates = candidates.each_ref().map(Vec::as_slice);
    let identity = |positions: Row| {
        let found = candidates.zip(positions).map(|(all, at)| all.get(at?));
        let ids = found.map(|found| found.map(|found| found.record.id()));
        let id = ids.changed_side(|a, b| a == b).flatten().or(ids.mine).or(ids.theirs).or(ids.base);
        let system = found.iter().flatten().find_map(|found| found.system);
        Identity { positions, system: system.map(Into::into), id: id.unwrap_or_default().into() }
    };
    let rows = line_up(candidates, |pairing| pair(kind, pairing));
    let mut identities: Vec<_> = rows.into_iter().map(identity).collect();
    make_ids_unique(&mut identities, candidates.theirs);
    identities
}

fn pair(kind: Kind, pairing: &mut Pairing<'_, Candidate<'_>>) {
    pairing.by(|it| Some((it.system, it.record.id(), it.record.origin().section.as_str())));
    // Sections of different folders may share a header, and their ids are made of both.
    if kind != Kind::Section {
        pairing.by(|it| {
            let words = it.record.origin().section.split_whitespace().map(str::to_uppercase);
            was_read_from_uox3(it.record).then(|| words.collect::<Vec<_>>())
        });
    }
    pairing.by(|it| Some((it.system, it.record.id())));
    if let Some(number) = number_field(kind) {
        pairing.by(|it| Some((it.system, it.record.to_value().get(number)?.to_string())));
    }
    // The system of a spell list or a mudlib is named after its file or folder.
    if kind == Kind::System && !pairing.is_of_additions {
        pairing.last_two();
    }
}

/// Where a renaming has given two records one id, the record that has it in THEIRS keeps it.
fn make_ids_unique(identities: &mut [Identity], theirs: &[Candidate<'_>]) {
    let their_id = |identity: &Identity| Some(theirs[identity.positions.theirs?].record.id());
    let mut claims: Vec<_> = identities.iter_mut().collect();
    claims.sort_by_key(|it| (their_id(it) != Some(&it.id), it.positions.mine.is_none()));
    let (mut taken, mut suffix) = (HashSet::default(), 1_usize);
    for identity in claims {
        let wanted = identity.id.clone();
        while !taken.insert((identity.system.clone(), identity.id.clone())) {
            suffix += 1;
            identity.id = format_compact!("{wanted}_{suffix}");
        }
    }
}

/// Rewrites one input's references with the ids that their records have after the merge.
pub(super) struct Renamer<'a> {
    index: Index<'a>,
    /// Only the records whose id or system changes, by kind and position in this input.
    renamed: HashMap<(Kind, usize), &'a Identity>,
}

impl<'a> Renamer<'a> {
    pub(super) fn for_each_input(packs: Three<&'a Pack>, all: &'a Identities) -> Three<Self> {
        type Side = fn(&Row) -> Option<usize>;
        let sides: Three<Side> =
            Three { base: |row| row.base, mine: |row| row.mine, theirs: |row| row.theirs };
        packs.zip(sides).map(|(pack, side)| {
            let mut renamed = HashMap::default();
            for &kind in Kind::ALL {
                let records = pack.records(kind);
                renamed.extend(all.of(kind).iter().filter_map(|identity| {
                    let at = side(&identity.positions)?;
                    let is_same = records[at].id() == identity.id
                        && records[at].system() == identity.system.as_deref();
                    (!is_same).then_some(((kind, at), identity))
                }));
            }
            Self { index: Index::new(pack), renamed }
        })
    }

    /// Renames `value`, which is a form of `record`. Returns whether anything changed.
    pub(super) fn rename(&self, value: &mut Value, record: &dyn Record, own: &Identity) -> bool {
        if self.renamed.is_empty() {
            return false;
        }
        let Value::Table(fields) = value else { return false };
        let mut is_changed = false;
        for (key, value) in fields {
            match value {
                Value::Id(_, id) if key == record.kind().id_field() => {
                    is_changed |= *id != own.id;
                    id.clone_from(&own.id);
                }
                _ => is_changed |= self.rename_references(value, record.system()),
            }
        }
        is_changed
    }

    fn rename_references(&self, value: &mut Value, system: Option<&str>) -> bool {
        let either =
            |so_far: bool, inner: &mut Value| self.rename_references(inner, system) | so_far;
        match value {
            Value::List(items) => items.iter_mut().fold(false, either),
            Value::Table(fields) => fields.iter_mut().map(|(_, value)| value).fold(false, either),
            Value::Id(kind, id) => {
                let position = self.index.position(*kind, system, id);
                let Some(target) = position.and_then(|at| self.renamed.get(&(*kind, at))) else {
                    return false;
                };
                *id = match &target.system {
                    Some(system) if id.contains(':') => format_compact!("{system}:{}", target.id),
                    _ => target.id.clone(),
                };
                true
            }
            _ => false,
        }
    }
}
