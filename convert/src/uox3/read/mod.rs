//! Turning a shard's blocks into records.

pub(super) mod ids;
mod needed;
mod scripts;
mod tally;

use rayon::prelude::*;
use spellwright_schema::{Kind, Pack};

use super::kinds::{ENTRIES, conversion_of, item, npc, race, section, server_script, spawn, spell};
use super::server::{Block, Duplicates, Library, Place, Prerequisites, Standing};
use super::table::{Catalog, Context, LineCounts, Shard, ShortIds};
use super::{assumptions, settings};
use crate::Reading;

/// Files are read in batches of this many, so that few records are held twice on their way into
/// the pack.
const FILES_A_THREAD: usize = 24;

/// More templates than the presets can add.
const ROOM_FOR_PRESETS: usize = 256;

/// Every record of the input's files, and those that they need from the files around them.
pub(super) fn records(
    library: &Library<'_>,
    mut catalog: Catalog,
    short_ids: &ShortIds,
    prerequisites: &Prerequisites<'_>,
) -> Reading {
    records_by_file(library, &mut catalog, short_ids, prerequisites, &read_file, read_merged_kinds)
}

/// Gives the records of the file at a position, as [`read_file`] does.
type FileReader<'a> = &'a (dyn Fn(Shard<'_>, usize) -> (Pack, LineCounts) + Sync);

/// The same, where the caller may have some of the records already.
pub(super) fn records_by_file(
    library: &Library<'_>,
    catalog: &mut Catalog,
    short_ids: &ShortIds,
    prerequisites: &Prerequisites<'_>,
    read_file: FileReader<'_>,
    read_merged_kinds: impl FnOnce(Shard<'_>) -> (Pack, LineCounts),
) -> Reading {
    catalog.reagents.clear();
    let mut reading = Reading::default();
    let pack = &mut reading.pack;
    catalog.skill_bonuses = race::bonuses_of_shard(library);
    let context = context_of(library, catalog);
    let is_whole_shard = library.files.iter().all(|file| file.is_input);
    let (mut counts, server_scripts) = rayon::join(
        || read_files(Shard { library, prerequisites, short_ids, context }, pack, read_file),
        || is_whole_shard.then(|| server_script::read(library.sources, &library.conventions)),
    );
    pack.server_scripts = server_scripts.unwrap_or_default();

    // Spells name their reagents by graphic, so merged kinds are read once the items are known.
    catalog.reagents.extend(spell::reagents_of_shard(&pack.items, short_ids));
    let shard = Shard { library, prerequisites, short_ids, context: context_of(library, catalog) };
    let (merged, counted) = read_merged_kinds(shard);
    pack.append(merged);
    counts.add(counted);
    let mut finished = Vec::new();
    for conversion in ENTRIES.iter().map(|entry| &entry.conversion) {
        if !finished.contains(&conversion.record) {
            finished.push(conversion.record);
            (conversion.finish)(pack, shard);
        }
    }

    needed::drop_the_rest(library, pack);
    if !pack.is_empty() {
        pack.sections.extend(settings::record(library));
    }
    tally::report(&counts, library, &mut reading.report);
    scripts::report(library, &mut reading.report);
    reading.diagnostics = assumptions::check(library);
    reading
}

fn context_of<'a>(library: &'a Library<'a>, catalog: &'a Catalog) -> Context<'a> {
    Context { conventions: &library.conventions, catalog, dictionary: library.dictionary.as_ref() }
}

/// Reads the kinds that have one block to a record, a file to a thread.
fn read_files(shard: Shard<'_>, pack: &mut Pack, read_file: FileReader<'_>) -> LineCounts {
    let files = &shard.library.files;
    make_room(shard.library, pack);
    let (mut counts, positions) = (LineCounts::default(), Vec::from_iter(0..files.len()));
    for batch in positions.chunks(FILES_A_THREAD * rayon::current_num_threads()) {
        let parts: Vec<_> = batch.par_iter().map(|&at| read_file(shard, at)).collect();
        for ((part, counted), &at) in parts.into_iter().zip(batch) {
            pack.append(part);
            if files[at].is_input {
                counts.add(counted);
            }
        }
    }
    counts
}

/// Sizes the pack's long lists for all of a shard's records, so that they are never moved.
fn make_room(library: &Library<'_>, pack: &mut Pack) {
    let blocks = || library.files.iter().flat_map(|file| &file.blocks);
    let is_used = |block: &&Block<'_>| !block.is_replaced() && !block.is_skipped;
    let count_of = |kind| blocks().filter(|block| block.kind == kind).filter(is_used).count();
    pack.items.reserve(count_of(&item::KIND) + ROOM_FOR_PRESETS);
    pack.mobiles.reserve(count_of(&npc::KIND) + ROOM_FOR_PRESETS);
    pack.spawns.reserve(count_of(&spawn::KIND));
    let is_section = |block: &&Block<'_>| {
        !is_used(block) || conversion_of(block.kind).is_some_and(|it| it.record == Kind::Section)
    };
    // One more is for the settings.
    pack.sections.reserve(blocks().filter(is_section).count() + 1);
}

pub(super) fn read_file(shard: Shard<'_>, position: usize) -> (Pack, LineCounts) {
    let (mut pack, mut counts) = (Pack::default(), LineCounts::default());
    let blocks = &shard.library.files[position].blocks;
    if let Some(first) = blocks.first().and_then(|block| conversion_of(block.kind)) {
        (first.reserve)(&mut pack, blocks.len());
    }
    for (at, block) in blocks.iter().enumerate() {
        let Some(conversion) = conversion_of(block.kind) else { continue };
        let reader = &mut shard.reader((position, at), &mut counts);
        match block.standing {
            Standing::ReplacedInFile => reader.counts.in_unused_blocks += block.entries.len(),
            Standing::ReplacedByOtherFile => pack.sections.push(section::read_shadowed(reader)),
            Standing::Used if block.is_skipped => pack.sections.push(section::read_skipped(reader)),
            Standing::Used if block.kind.duplicates == Duplicates::Merged => {}
            Standing::Used => (conversion.read)(reader, &mut pack),
        }
    }
    (pack, counts)
}

pub(super) fn read_merged_kinds(shard: Shard<'_>) -> (Pack, LineCounts) {
    let (mut pack, mut counts) = (Pack::default(), LineCounts::default());
    for entry in ENTRIES.iter().filter(|entry| entry.kind.duplicates == Duplicates::Merged) {
        let conversion = &entry.conversion;
        let is_wanted = |block: &Block<'_>| {
            block.kind == entry.kind && !block.is_replaced() && !block.is_skipped
        };
        // The input's recipes and ores may lead to a numbered record of the files around it.
        let files = shard.library.files.iter().enumerate();
        let files = files.filter(|(_, file)| file.is_input || conversion.is_numbered);
        let mut places: Vec<Place> = Vec::new();
        for (position, file) in files {
            let wanted = file.blocks.iter().enumerate().filter(|(_, block)| is_wanted(block));
            places.extend(wanted.map(|(at, _)| (position, at)));
        }
        (conversion.read_merged)(&places, shard, &mut counts, &mut pack);
    }
    (pack, counts)
}
