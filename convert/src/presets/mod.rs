//! The spells and systems that Spellwright brings itself.

mod base_roll;
mod join;
mod supply;

use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashSet;
use include_dir::{Dir, File, include_dir};
use rayon::prelude::*;
use spellwright_schema::{Files, InputError, Item, Pack, Spell, name_below};

pub(crate) use base_roll::{base_damage, damage_delay};
pub(crate) use join::{Source, corrected, join};
pub(crate) use supply::{is_as_supplied, reached_from};

use crate::{Preset, ReadOptions, Reading};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets");

/// The system of every UO spell.
pub(crate) const UO: &str = "uo";

fn files_below<'a>(folder: &'a Dir<'a>) -> Vec<&'a File<'a>> {
    folder.files().chain(folder.dirs().flat_map(files_below)).collect()
}

impl Preset {
    fn name(self) -> &'static str {
        match self {
            Self::Magery => "magery",
            Self::Necromancy => "necromancy",
            Self::Cambridge => "cambridge",
            Self::Anarea => "anarea",
        }
    }

    /// The preset's records, read on first use.
    fn pack(self) -> Result<&'static Pack, InputError> {
        static PACKS: [OnceLock<Result<Pack, String>>; 4] = [const { OnceLock::new() }; 4];
        let slot = &PACKS[self as usize];
        // Reading inside `get_or_init` could deadlock, as rayon may run a second caller meanwhile.
        let fresh = slot.get().is_none().then(|| self.read());
        let pack = slot.get_or_init(|| fresh.unwrap_or(Ok(Pack::default()))).as_ref();
        pack.map_err(|fault| {
            InputError::Unusable(format!("the {} preset is faulty: {fault}", self.name()))
        })
    }

    fn read(self) -> Result<Pack, String> {
        let mut options = Files::default();
        options.encoding = Some(encoding_rs::UTF_8);
        let source = |file: &File<'_>| {
            let name = name_below(Path::new(self.name()), file.path());
            let path = format!("presets/{}/{name}", self.name());
            let holds_records = name.starts_with("data/") || name.starts_with("templates/");
            let credit =
                if holds_records { format!("source_file = \"{path}\"\n") } else { String::new() };
            options.decode(path.as_ref(), name, &[credit.as_bytes(), file.contents()].concat())
        };
        let files = FILES.get_dir(self.name()).map(files_below).unwrap_or_default();
        let mut pack = Pack::default();
        let faults = pack.layer_files(&files.into_par_iter().map(source).collect::<Vec<_>>());
        match faults.map_err(|error| error.to_string())?.first() {
            Some(fault) => Err(fault.to_string()),
            None => Ok(pack),
        }
    }
}

/// The classic spell that has a UO spell's number.
pub(crate) fn classic_spell(spell: &Spell) -> Result<Option<&'static Spell>, InputError> {
    let Some(id) = spell.id else { return Ok(None) };
    let preset = if id <= 64 { Preset::Magery } else { Preset::Necromancy };
    Ok(preset.pack()?.spells.iter().find(|classic| classic.id == spell.id))
}

/// The reagents, scrolls, books and other items of Magery and Necromancy.
pub(crate) fn classic_items() -> Result<Vec<Item>, InputError> {
    Ok([&Preset::Magery.pack()?.items[..], &Preset::Necromancy.pack()?.items].concat())
}

/// Adds the presets that `options` name. What the sources have already wins.
pub(crate) fn add(reading: &mut Reading, options: &ReadOptions) -> Result<(), InputError> {
    for &preset in &options.presets {
        let from = preset.pack()?;
        let spells = &reading.pack.spells;
        let keys: HashSet<_> = spells.iter().map(|spell| (&spell.system, &spell.key)).collect();
        let ids: HashSet<_> = spells.iter().filter_map(|it| Some((&it.system, it.id?))).collect();
        let is_new = |spell: &&Spell| {
            !keys.contains(&(&spell.system, &spell.key))
                && spell.id.is_none_or(|id| !ids.contains(&(&spell.system, id)))
        };
        let new: Vec<Spell> = from.spells.iter().filter(is_new).cloned().collect();
        reading.report.summary.push(format!(
            "The {} preset adds {} of its {} spells.",
            preset.name(),
            new.len(),
            from.spells.len()
        ));
        reading.pack.spells.extend(new);
        supply::bring(reading, preset)?;
    }
    Ok(())
}
