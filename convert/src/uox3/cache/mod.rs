//! Keeping shards in memory between reads, for an editor.
//!
//! A read through the cache runs the same reader and rules as any other. It parses only the files
//! whose unsaved text has changed, and keeps each other file's records and findings until one of
//! the blocks that they looked up changes. The rules that span files run every time.

mod results;
mod shard;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use spellwright_schema::{Diagnostic, Files, InputError, Limits};

use super::editor::DfnView;
use crate::{ReadOptions, Reading};
use shard::KeptShard;

/// The UOX3 shards that were read with this as their [`ReadOptions::cache`]. Clones share them.
///
/// It follows unsaved text, and does not watch the disk: use a new one when a file changes there.
#[derive(Clone, Default)]
pub struct ShardCache(Arc<Mutex<Vec<KeptShard>>>);

impl ShardCache {
    /// Asks about the definition file at a canonical path, with the unsaved text of `files`.
    /// `None` if no shard that was read has that file.
    pub fn with_file<T>(
        &self,
        real: &Path,
        files: &Files,
        ask: impl FnOnce(DfnView<'_>) -> T,
    ) -> Option<T> {
        let mut shards = self.shards();
        let shard = shards.iter_mut().find(|shard| shard.position_of(real).is_some())?;
        shard.follow(files).ok()?;
        Some(ask(DfnView::new(shard.library(), shard.position_of(real)?)))
    }

    pub(super) fn read(&self, path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
        let mut shards = self.shards();
        let kept = shards.iter().position(|shard| shard.path() == path);
        let kept = kept.map(|at| shards.swap_remove(at));
        let mut shard = match kept.filter(|shard| shard.is_read_as(options)) {
            Some(shard) => shard,
            None => KeptShard::load(path, options)?,
        };
        shard.follow(&options.files)?;
        let reading = shard.read(options);
        shards.push(shard);
        reading
    }

    /// What `Pack::check` finds in the pack that was just read.
    pub(crate) fn check_pack(&self, reading: &Reading, limits: &Limits) -> Vec<Diagnostic> {
        match (self.shards().as_mut_slice(), reading.sources.as_slice()) {
            // With more sources, a later one may patch or replace any record.
            ([shard], [source]) if shard.path() == source => {
                shard.check_pack(&reading.pack, limits)
            }
            (shards, _) => {
                shards.iter_mut().for_each(KeptShard::forget_pack_check);
                reading.pack.check(limits)
            }
        }
    }

    /// A panic may have left a shard half updated, so nothing is kept after one.
    fn shards(&self) -> MutexGuard<'_, Vec<KeptShard>> {
        self.0.lock().unwrap_or_else(|poisoned| {
            self.0.clear_poison();
            let mut shards = poisoned.into_inner();
            shards.clear();
            shards
        })
    }
}

impl fmt::Debug for ShardCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShardCache").finish_non_exhaustive()
    }
}
