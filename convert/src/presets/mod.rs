//! The spells and systems that Spellwright brings itself.

mod base_roll;
mod bindings;
mod join;
mod supply;

use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashSet;
use include_dir::{Dir, File, include_dir};
use rayon::prelude::*;
use spellwright_schema::internal::name_below;
use spellwright_schema::{Files, InputError, Item, Pack, Profile, Spell};

pub(crate) use base_roll::{base_damage, damage_delay};
pub(crate) use join::{Source, StockFlag, corrected, join, stock_flag};
pub(crate) use supply::{is_as_supplied, reached_from};

use crate::{Preset, ReadOptions, Reading};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets");

/// The system of every UO spell.
pub(crate) const UO: &str = "uo";

fn files_below<'a>(folder: &'a Dir<'a>) -> Vec<&'a File<'a>> {
    folder.files().chain(folder.dirs().flat_map(files_below)).collect()
}

impl Preset {
    const COUNT: usize = 5;

    fn name(self) -> &'static str {
        match self {
            Self::Magery => "magery",
            Self::Necromancy => "necromancy",
            Self::Everyday => "everyday",
            Self::Cambridge => "cambridge",
            Self::Anarea => "anarea",
        }
    }

    /// The preset's records, read on first use.
    fn pack(self) -> Result<&'static Pack, InputError> {
        static PACKS: [Slot; Preset::COUNT] = [const { OnceLock::new() }; _];
        cached(&PACKS[self as usize], self.name(), &Pack::default())
    }

    /// The same for a server: under UOX3's profile, Magery has the `uox3` folder laid over it.
    fn pack_for(self, profile: Profile) -> Result<&'static Pack, InputError> {
        static UOX3: Slot = OnceLock::new();
        match (self, profile) {
            (Self::Magery, Profile::Uox3) => cached(&UOX3, "uox3", self.pack()?),
            _ => self.pack(),
        }
    }
}

type Slot = OnceLock<Result<Pack, String>>;

/// A folder laid over `base`, read once.
fn cached(slot: &'static Slot, folder: &str, base: &Pack) -> Result<&'static Pack, InputError> {
    // Reading inside `get_or_init` could deadlock, as rayon may run a second caller meanwhile.
    let fresh = slot.get().is_none().then(|| read(folder, base.clone()));
    let pack = slot.get_or_init(|| fresh.unwrap_or(Ok(Pack::default()))).as_ref();
    pack.map_err(|fault| InputError::Unusable(format!("the {folder} preset is faulty: {fault}")))
}

fn read(folder: &str, mut pack: Pack) -> Result<Pack, String> {
    let mut options = Files::default();
    options.encoding = Some(encoding_rs::UTF_8);
    let source = |file: &File<'_>| {
        let name = name_below(Path::new(folder), file.path());
        let path = format!("presets/{folder}/{name}");
        let holds_records = name.starts_with("data/") || name.starts_with("templates/");
        let credit =
            if holds_records { format!("source_file = \"{path}\"\n") } else { String::new() };
        options.decode(path.as_ref(), name, &[credit.as_bytes(), file.contents()].concat())
    };
    let files = FILES.get_dir(folder).map(files_below).unwrap_or_default();
    let faults = pack.layer_files(&files.into_par_iter().map(source).collect::<Vec<_>>());
    match faults.map_err(|error| error.to_string())?.first() {
        Some(fault) => Err(fault.to_string()),
        None => Ok(pack),
    }
}

/// The spells of Magery as UOX3 casts them, with the figures and flags of its stock data.
pub(crate) fn uox3_spells() -> Result<&'static [Spell], InputError> {
    Ok(&Preset::Magery.pack_for(Profile::Uox3)?.spells)
}

/// Gives a shard UOX3's system, if its spells have not brought it.
pub(crate) fn add_uox3_system(reading: &mut Reading) -> Result<(), InputError> {
    if !reading.pack.follows_uox3() {
        reading.pack.systems.extend_from_slice(&Preset::Magery.pack_for(Profile::Uox3)?.systems);
    }
    Ok(())
}

fn uox3_spell(id: u16) -> Result<Option<&'static Spell>, InputError> {
    Ok(uox3_spells()?.iter().find(|spell| spell.id == Some(id)))
}

/// The classic spell that has a UO spell's number.
pub(crate) fn classic_spell(spell: &Spell) -> Result<Option<&'static Spell>, InputError> {
    for preset in [Preset::Magery, Preset::Necromancy] {
        let found = preset.pack()?.spells.iter().find(|it| it.id.is_some() && it.id == spell.id);
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

/// The reagents, scrolls, books and other items of Magery and Necromancy.
pub(crate) fn classic_items() -> Result<Vec<Item>, InputError> {
    Ok([&Preset::Magery.pack()?.items[..], &Preset::Necromancy.pack()?.items].concat())
}

/// Adds the presets that `options` name. What the sources have already wins.
pub(crate) fn add(reading: &mut Reading, options: &ReadOptions) -> Result<(), InputError> {
    let profile = if reading.pack.follows_uox3() { Profile::Uox3 } else { Profile::Classic };
    for &preset in &options.presets {
        let from = preset.pack_for(profile)?;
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
        if preset == Preset::Everyday {
            bindings::apply(reading)?;
        }
        supply::bring(reading, preset, profile)?;
    }
    Ok(())
}
