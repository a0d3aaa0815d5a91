//! How a shard casts, beyond its `spells.dfn`: its `uox.ini`, its magic scripts and its release.

mod ini;
mod scripts;

use spellwright_schema::InputError;

use super::assumptions::magic_arrow_damage;
use super::server::{Library, Sources};
use crate::{Numbers, Preset, ReadOptions, Reading, presets};

/// Gives a shard's spells their effects and their system. The reader calls it last.
pub(super) fn add(
    reading: &mut Reading,
    library: &Library<'_>,
    sources: &Sources,
    options: &ReadOptions,
) -> Result<(), InputError> {
    let numbers = options.numbers.unwrap_or_default();
    presets::join(reading, presets::Source::Uox3(numbers))?;
    if let Some(list) = &sources.scripts {
        scripts::report(reading, list, &options.files)?;
    }
    add_system(reading, library, sources, options)
}

/// Gives a shard whose spells have their effects the system that its release and `uox.ini` make.
pub(super) fn add_system(
    reading: &mut Reading,
    library: &Library<'_>,
    sources: &Sources,
    options: &ReadOptions,
) -> Result<(), InputError> {
    let (pack, numbers) = (&reading.pack, options.numbers.unwrap_or_default());
    let wants_spells =
        options.presets.iter().any(|it| matches!(it, Preset::Magery | Preset::Necromancy));
    // The profile also says how lists are drawn, so a shard with lists has it without any spell.
    let has_play = !pack.spells.is_empty() || !pack.loots.is_empty() || !pack.npc_lists.is_empty();
    if numbers == Numbers::Classic || pack.is_empty() || !(has_play || wants_spells) {
        return Ok(());
    }
    presets::add_uox3_system(reading)?;
    ini::apply(reading, sources.ini.as_ref().map_or("", |ini| &ini.text), library.conventions.era);
    if !reading.pack.spells.is_empty() {
        reading.diagnostics.extend(magic_arrow_damage::check(&reading.pack));
        if !library.conventions.is_current() {
            let note = "Casts follow the current release's formulas; those of older releases were not observed.";
            reading.report.summary.push(note.into());
        }
    }
    Ok(())
}
