//! What the files cannot hold: whatever differs when they are read back.

use spellwright_schema::{Index, InputError, Kind, Pack, Rules, SourceFile};

use super::files::DfnOutput;
use crate::diff::{Change, Verb, compare};
use crate::uox3::kinds::{KINDS, section};
use crate::uox3::read;
use crate::uox3::server::{Library, Lineage, Prerequisites, Sources};
use crate::uox3::table::{Catalog, ShortIds};
use crate::{Export, Loss, Numbers, ReadOptions, presets};

pub(super) fn find(
    pack: &Pack,
    files: &[DfnOutput<'_>],
    script_files: &[(String, String)],
    catalog: Catalog,
    options: &ReadOptions,
    export: &mut Export,
) -> Result<(), InputError> {
    let mut sources =
        Sources::of_files(files.iter().map(|file| SourceFile::from_text(&file.path, &file.text)));
    [sources.scripts, sources.graphic_scripts, sources.type_scripts] = std::array::from_fn(|at| {
        script_files.get(at).map(|(path, text)| SourceFile::from_text(path, text))
    });
    let library = Library::new(&sources, &KINDS, options);
    let lineage = Lineage::new(&library);
    let prerequisites = Prerequisites::new(&lineage);
    let mut again = read::records(&library, catalog, &ShortIds::new()?, &prerequisites);
    presets::join(&mut again, presets::Source::Uox3(Numbers::Shard))?;
    align_spells(pack, &mut again.pack);

    let supplied = presets::is_as_supplied()?;
    let index = Index::new(pack);
    let record_of = |change: &Change| {
        let kind = change.kind.parse::<Kind>().ok().filter(|kind| *kind != Kind::Spell)?;
        Some(pack.records(kind)[index.position(kind, None, &change.id)?])
    };
    let is_unwritten = |change: &Change| record_of(change).is_some_and(&supplied);
    for change in compare(pack, &again.pack) {
        let field = change.field.as_deref().and_then(|path| path.split('.').next());
        let (field, detail) = match (change.change, field) {
            (Verb::Removed, _) if record_of(&change).is_some_and(section::is_shadowed) => {
                ("(shadowed)", "no other exported block has its header, so it may be used".into())
            }
            (Verb::Removed, _) if !is_unwritten(&change) => {
                ("(all of it)", "UOX3 has no block for it".into())
            }
            (Verb::Changed, Some(field)) if field != "legacy" => (field, change.to_string()),
            _ => continue,
        };
        let record = format!("{} `{}`", change.kind, change.id);
        export.losses.push(Loss { record, field: field.into(), detail });
    }
    Ok(())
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
