//! The ids in the pack that an earlier conversion wrote, which a new one keeps.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Id, Pack, Spell, Table};

use crate::ReadOptions;

/// Where a pack has its tables and spells. The rest of it may be a whole shard, and is not read.
const PARTS: [&str; 3] = ["data/tables", "data/spells.toml", "data/spells"];

/// The tables and spells of the earlier pack; none if there is no such pack.
#[derive(Default)]
pub(super) struct Earlier {
    pack: Pack,
    /// Each source file with each system that its spells are in.
    systems: HashSet<(String, String)>,
}

impl Earlier {
    pub(super) fn load(options: &ReadOptions) -> Self {
        let Some(folder) = &options.earlier_pack else { return Self::default() };
        // The pack is no input of the run, so it stays out of the log that guards the inputs.
        let files = options.files.for_settings().with_new_log();
        let mut pack = Pack::default();
        for part in PARTS.map(|part| folder.join(part)).iter().filter(|part| part.exists()) {
            // A damaged pack gives the ids that it still has; `convert` must be able to replace it.
            _ = pack.layer(part, &files);
        }
        let source = |spell: &Spell| (spell.origin.file.to_string(), spell.system.to_string());
        let systems = pack.spells.iter().map(source).collect();
        Self { pack, systems }
    }

    /// Whether spells of `file` were in `system`.
    pub(super) fn has_system(&self, file: &str, system: &str) -> bool {
        self.systems.contains(&(file.to_owned(), system.to_owned()))
    }

    /// The earlier id of each table that had one. Rows tell apart the tables of one title in a
    /// file, and identify an untitled table, whose title is only its number, or one that has moved.
    pub(super) fn table_ids<'a>(
        &'a self,
        tables: &'a [Table],
        is_untitled: impl Fn(&Table) -> bool,
    ) -> Vec<Option<Id<Table>>> {
        let mut pairs = Pairs::new(&self.pack.tables, tables);
        pairs.by(|it| (&it.origin.file, &it.title, &it.grid), |_| true);
        pairs.by(|it| (&it.origin.file, &it.grid), is_untitled);
        pairs.by(|it| (&it.origin.file, &it.title), |_| true);
        pairs.by(|it| (&it.title, &it.grid), |_| true);
        pairs.found.iter().map(|old| old.map(|old| old.id.clone())).collect()
    }

    /// Gives a spell its earlier key back where a namesake that was read first has taken it.
    pub(super) fn restore_keys(&self, spells: &mut [Spell]) {
        if self.pack.spells.is_empty() {
            return;
        }
        let mut pairs = Pairs::new(&self.pack.spells, spells);
        pairs.by(|it| (&it.system, &it.origin.file, &it.name), |_| true);
        let keys: Vec<_> = pairs.found.iter().map(|old| old.map(|old| old.key.clone())).collect();
        let address = |spell: &Spell| (spell.system.clone(), spell.key.clone());
        let mut holders: HashMap<_, usize> = spells.iter().map(address).zip(0..).collect();
        for (position, key) in keys.into_iter().enumerate() {
            let Some(key) = key else { continue };
            let wanted = (spells[position].system.clone(), key.clone());
            let Some(&holder) = holders.get(&wanted) else { continue };
            spells[holder].key = std::mem::replace(&mut spells[position].key, key);
            holders.insert(address(&spells[holder]), holder);
            holders.insert(wanted, position);
        }
    }
}

/// Pairs each new record with at most one earlier record.
struct Pairs<'a, T> {
    old: &'a [T],
    new: &'a [T],
    is_paired: Vec<bool>,
    /// For each new record, the earlier one.
    found: Vec<Option<&'a T>>,
}

impl<'a, T> Pairs<'a, T> {
    fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self { old, new, is_paired: vec![false; old.len()], found: vec![None; new.len()] }
    }

    /// Pairs, in order, the records that are still single and have equal keys.
    fn by<K: Eq + Hash>(&mut self, key: impl Fn(&'a T) -> K, applies: impl Fn(&T) -> bool) {
        let (old, new) = (self.old, self.new);
        let mut single: HashMap<K, VecDeque<usize>> = HashMap::default();
        for (position, record) in old.iter().enumerate().filter(|(at, _)| !self.is_paired[*at]) {
            single.entry(key(record)).or_default().push_back(position);
        }
        if single.is_empty() {
            return;
        }
        for (record, found) in new.iter().zip(&mut self.found) {
            if found.is_none()
                && applies(record)
                && let Some(position) = single.get_mut(&key(record)).and_then(VecDeque::pop_front)
            {
                self.is_paired[position] = true;
                *found = old.get(position);
            }
        }
    }
}
