//! `priority.nfo`, by which a shard says which of its files should win.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use spellwright_schema::{Files, InputError, SourceFile};

use super::library::settings;
use super::sources::Source;
use super::{Duplicates, Integer, Kinds};

const NAME: &str = "priority.nfo";

/// Reorders the files of each category so that the one with the highest priority wins, and
/// returns the priority files of the input.
pub(super) fn apply(
    sources: &mut [Source],
    kinds: &Kinds,
    files: &Files,
) -> Result<Vec<Arc<SourceFile>>, InputError> {
    let mut of_input = Vec::new();
    for sources in sources.chunk_by_mut(|a, b| a.category == b.category) {
        let Some(category) = sources[0].category else { continue };
        let mut priorities = HashMap::default();
        let folders: BTreeSet<_> = sources.iter().flat_map(folders_of).collect();
        for (folder, name, is_input) in folders {
            let path = folder.join(NAME);
            if files.is_file(&path) {
                let file =
                    files.read(&path, name.join(NAME).to_string_lossy().replace('\\', "/"))?;
                priorities.extend(settings(&file.text).filter_map(|(name, number)| {
                    Some((name.to_lowercase(), Integer::read(number, false)?.value))
                }));
                of_input.extend(is_input.then_some(file));
            }
        }
        if priorities.is_empty() {
            continue;
        }
        let usual = priorities.get("defaultpriority").copied().unwrap_or(0);
        let main_kind = kinds.in_category(category).next();
        let first_wins = main_kind.is_some_and(|kind| kind.duplicates == Duplicates::FirstWins);
        sources.sort_by_cached_key(|source| {
            let name = source.file.name.rsplit('/').next().unwrap_or_default().to_lowercase();
            let priority = priorities.get(&name).copied().unwrap_or(usual);
            if first_wins { -priority } else { priority }
        });
    }
    Ok(of_input)
}

/// The path and name of each folder from a file's own up to its category's, and whether the file
/// is part of the input.
fn folders_of(source: &Source) -> impl Iterator<Item = (&Path, &Path, bool)> {
    let both = source.file.path.ancestors().zip(Path::new(&source.file.name).ancestors());
    let folders = both.skip(1).take(source.group.split('/').count());
    folders.map(|(path, name)| (path, name, source.is_input))
}
