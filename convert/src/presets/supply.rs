//! Copying into a pack what a preset's spells need and the source lacks, so that it stands alone.

use std::cell::LazyCell;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Address, Index, InputError, Kind, Pack, Profile, Record};

use crate::report::Importance;
use crate::{Preset, Reading};

/// A record's kind and id.
type RecordKey = (Kind, String);

/// The records other than spells that one cannot do without.
fn needs(record: &dyn Record) -> Vec<RecordKey> {
    let required = record.references().into_iter().filter(|it| !it.is_optional);
    required.filter(|it| it.kind != Kind::Spell).map(|it| (it.kind, it.id.into())).collect()
}

/// The records that those for which `is_root` holds refer to, at any remove.
pub(crate) fn reached_from(pack: &Pack, is_root: impl Fn(&dyn Record) -> bool) -> HashSet<Address> {
    let index = Index::new(pack);
    let by_kind: HashMap<_, _> = Kind::ALL.iter().map(|&kind| (kind, pack.records(kind))).collect();
    let mut open = pack.all_records();
    open.retain(|&record| is_root(record));
    let mut reached = HashSet::default();
    while let Some(record) = open.pop() {
        for (kind, id) in needs(record) {
            let found = index.position(kind, None, &id).and_then(|at| by_kind.get(&kind)?.get(at));
            open.extend(found.filter(|&&it| reached.insert(it.address()) && !is_root(it)));
        }
    }
    reached
}

/// A test of whether a record is one that a UO preset brought, and has not been edited since.
pub(crate) fn is_as_supplied() -> Result<impl Fn(&dyn Record) -> bool, InputError> {
    let packs = [
        Preset::Magery.pack()?,
        Preset::Necromancy.pack()?,
        Preset::Everyday.pack()?,
        Preset::Magery.pack_for(Profile::Uox3)?,
    ];
    let mut supplied = HashMap::<Address, Vec<&dyn Record>>::default();
    for record in packs.into_iter().flat_map(Pack::all_records) {
        supplied.entry(record.address()).or_default().push(record);
    }
    Ok(move |record: &dyn Record| {
        let mut versions = supplied.get(&record.address()).into_iter().flatten();
        record.origin().file.starts_with("presets/")
            && versions.any(|it| it.to_value() == record.to_value())
    })
}

/// The records of a preset that serve its whole system: the system itself, its tables, and the
/// templates, such as a spellbook, that none of its other records name.
fn general(preset: Preset) -> Result<&'static [RecordKey], InputError> {
    static KNOWN: [OnceLock<Vec<RecordKey>>; Preset::COUNT] = [const { OnceLock::new() }; _];
    let pack = preset.pack()?;
    Ok(KNOWN[preset as usize].get_or_init(|| general_records(pack)))
}

fn general_records(preset: &Pack) -> Vec<RecordKey> {
    let records = preset.all_records();
    let named: HashSet<RecordKey> = records.iter().flat_map(|&record| needs(record)).collect();
    let own = records.iter().map(|record| (record.kind(), record.id().to_owned()));
    own.filter(|own| match own.0 {
        Kind::Spell => false,
        Kind::System | Kind::Table => true,
        _ => !named.contains(own),
    })
    .collect()
}

pub(super) fn bring(
    reading: &mut Reading,
    preset: Preset,
    profile: Profile,
) -> Result<(), InputError> {
    let from = preset.pack()?;
    let systems: Vec<&str> = from.systems.iter().map(|system| system.name.as_str()).collect();
    let spells =
        reading.pack.spells.iter().filter(|spell| systems.contains(&spell.system.as_str()));
    let mut wanted: Vec<RecordKey> =
        spells.flat_map(|spell| needs(spell)).chain(general(preset)?.iter().cloned()).collect();

    // The UO presets lend each other templates: a shard's Magery may use Necromancy's reagents.
    let lender = match preset {
        Preset::Magery => Some(Preset::Necromancy),
        Preset::Necromancy => Some(Preset::Magery),
        _ => None,
    };
    for preset in [Some(preset), lender].into_iter().flatten() {
        if !wanted.is_empty() {
            wanted = copy(reading, preset, profile, wanted)?;
        }
    }
    let pack = &mut reading.pack;
    for (own, offered) in
        [(&mut pack.scripts, &from.scripts), (&mut pack.scenarios, &from.scenarios)]
    {
        let new: Vec<_> = offered
            .iter()
            .filter(|new| own.iter().all(|it| it.path != new.path))
            .cloned()
            .collect();
        own.extend(new);
        own.sort_by(|a, b| a.path.cmp(&b.path));
    }
    Ok(())
}

/// Copies the wanted records that the pack lacks, with those that they name in turn. Returns the
/// references to records that the preset lacks.
fn copy(
    reading: &mut Reading,
    preset: Preset,
    profile: Profile,
    mut wanted: Vec<RecordKey>,
) -> Result<Vec<RecordKey>, InputError> {
    let from = preset.pack_for(profile)?;
    let (has, offers) = (LazyCell::new(|| Index::new(&reading.pack)), Index::new(from));
    let (mut taken, mut unmet) = (HashSet::<Address>::default(), Vec::new());
    while let Some((kind, id)) = wanted.pop() {
        match offers.position(kind, None, &id) {
            Some(_) if has.position(kind, None, &id).is_some() => {}
            Some(at) => {
                let record = from.records(kind)[at];
                if taken.insert(record.address()) {
                    wanted.extend(needs(record));
                }
            }
            None => unmet.push((kind, id)),
        }
    }
    drop(has);
    if taken.is_empty() {
        return Ok(unmet);
    }
    let mut new = from.clone();
    new.retain(|record| taken.contains(&record.address()));
    (new.scripts, new.scenarios) = Default::default();
    reading.report.table(
        Importance::Decision,
        "Brought by a preset",
        "The spells need these, and the source has no record of their ids.",
        ["Record", "Preset"],
        new.all_records().iter().map(|record| [record.address().to_string(), preset.name().into()]),
    );
    reading.pack.append(new);
    Ok(unmet)
}
