//! What the files cannot hold: whatever differs when they are read back.

use foldhash::HashMap;
use spellwright_schema::{Index, InputError, Kind, Pack, Record, Rules};

use crate::diff::{Change, Verb, compare};
use crate::uox3::kinds::{KINDS, section};
use crate::uox3::server::{Library, Lineage, Prerequisites, Sources};
use crate::uox3::table::{Catalog, ShortIds};
use crate::uox3::{casting, read, settings};
use crate::{Export, Loss, Numbers, ReadOptions, presets};

/// The records of some files, unchecked. They have the ids in `catalog`, or else their own.
pub(in crate::uox3) fn read_back(
    sources: &Sources,
    catalog: Option<Catalog>,
    options: &ReadOptions,
) -> Result<Pack, InputError> {
    let (library, short_ids) = (Library::new(sources, &KINDS, options), ShortIds::new()?);
    let catalog = catalog.unwrap_or_else(|| read::ids::assign(&library, &short_ids));
    let lineage = Lineage::new(&library);
    let mut again = read::records(&library, catalog, &short_ids, &Prerequisites::new(&lineage));
    presets::join(&mut again, presets::Source::Uox3(Numbers::Shard))?;
    casting::add_system(&mut again, &library, sources, &ReadOptions::default())?;
    Ok(again.pack)
}

/// Notes how `again`, which was read back, differs from the records of `pack` that `was_exported`.
pub(in crate::uox3) fn find(
    pack: &Pack,
    mut again: Pack,
    was_exported: impl Fn(&dyn Record) -> bool,
    export: &mut Export,
) -> Result<(), InputError> {
    align_spells(pack, &mut again);

    let supplied = presets::is_as_supplied()?;
    let index = Index::new(pack);
    let by_kind: HashMap<_, _> = Kind::ALL.iter().map(|&kind| (kind, pack.records(kind))).collect();
    let record_of = |change: &Change| {
        let kind = change.kind.parse::<Kind>().ok().filter(|kind| *kind != Kind::Spell)?;
        Some(by_kind[&kind][index.position(kind, None, &change.id)?])
    };
    let is_unwritten = |change: &Change| record_of(change).is_some_and(&supplied);
    for change in compare(pack, &again) {
        if change.id == settings::ID || record_of(&change).is_some_and(|it| !was_exported(it)) {
            continue;
        }
        let field = change.field.as_deref().and_then(|path| path.split('.').next());
        let (field, detail) = match (change.change, field) {
            (Verb::Removed, _) if record_of(&change).is_some_and(section::is_shadowed) => {
                ("(shadowed)", "no other exported block has its header, so it may be used".into())
            }
            (Verb::Removed, _) if !is_unwritten(&change) => {
                ("(all of it)", "UOX3 has no block for it".into())
            }
            (Verb::Changed, _) if is_implied_one(&change) => continue,
            (Verb::Changed, Some(field)) if field != "legacy" => (field, change.to_string()),
            _ => continue,
        };
        let record = format!("{} `{}`", change.kind, change.id);
        export.losses.push(Loss { record, field: field.into(), detail });
    }
    Ok(())
}

/// Whether a list entry's weight or amount of 1 came back unset, which means the same.
fn is_implied_one(change: &Change) -> bool {
    let keys: Vec<_> = change.field.iter().flat_map(|path| path.split('.')).collect();
    matches!(keys[..], ["entries", _, "weight" | "amount"])
        && change.new.is_none()
        && change.old.as_ref().is_some_and(|old| old.to_string() == "1")
}

/// The server knows a spell by its number, and has no circle table to leave a value to.
fn align_spells(pack: &Pack, again: &mut Pack) {
    let index = Index::new(pack);
    for spell in &mut again.spells {
        let same = pack.spells.iter().filter(|old| old.id == spell.id).find_map(|old| {
            let Rules::Uo(rules) = &index.get(&old.system)?.rules else { return None };
            Some((old, rules))
        });
        let Some((old, rules)) = same else { continue };
        spell.key.clone_from(&old.key);
        let is_kept = |reagent| spell.reagents.contains(reagent);
        if old.reagents.len() == spell.reagents.len() && old.reagents.iter().all(is_kept) {
            spell.reagents.clone_from(&old.reagents);
        }
        if old.recovery_delay.is_none() && spell.recovery_delay == Some(rules.recovery_delay) {
            spell.recovery_delay = None;
        }
    }
}
