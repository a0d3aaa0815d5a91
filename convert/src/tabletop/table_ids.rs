//! The ids of a source's tables. None depends on the order in which files are read.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use spellwright_schema::internal::slug;
use spellwright_schema::{Diagnostic, Id, Pack, Table};

use super::earlier::Earlier;
use super::harvest::stem;
use super::rules::shared_table_name;
use super::spells::Unique;

/// The id that a table has if no other file wants it.
struct Claim {
    id: String,
    source: IdSource,
}

/// What a table's id is made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IdSource {
    Project,
    Title,
    /// Its file's name and its number there.
    Position,
}

/// Hands out working ids as tables are read, and the lasting ones once all files are known.
#[derive(Default)]
pub(super) struct TableIds {
    in_file: Unique<String>,
    in_source: Unique<()>,
    /// By working id.
    claims: HashMap<Id<Table>, Claim>,
}

impl TableIds {
    /// A working id for a table of `file` that would like to be called `wanted`.
    pub(super) fn claim(&mut self, file: &str, wanted: &str, source: IdSource) -> Id<Table> {
        let id = self.in_file.id(&file.to_owned(), wanted);
        let working = Id::new(self.in_source.id(&(), &id));
        self.claims.insert(working.clone(), Claim { id, source });
        working
    }

    /// Gives the tables their lasting ids: the project's, else those of the earlier pack. A new
    /// table whose id is taken, or is claimed by several files, has its file's name put in front,
    /// so that an id never passes from one table to another unnoticed.
    pub(super) fn settle(self, pack: &mut Pack, earlier: &Earlier) -> Vec<Diagnostic> {
        let source = |table: &Table| self.claims.get(&table.id).map(|claim| claim.source);
        let stored = earlier.table_ids(&pack.tables, |it| source(it) == Some(IdSource::Position));
        let mut rivals: IndexMap<&str, Vec<usize>> = IndexMap::new();
        let mut ids: Vec<Option<String>> = vec![None; pack.tables.len()];
        let mut taken = Unique::<()>::default();
        for (position, table) in pack.tables.iter().enumerate() {
            let Some(claim) = self.claims.get(&table.id) else { continue };
            rivals.entry(&claim.id).or_default().push(position);
            ids[position] = (claim.source == IdSource::Project).then(|| taken.id(&(), &claim.id));
        }
        let mut fixed: HashSet<String> = ids.iter().flatten().cloned().collect();
        for (id, stored) in ids.iter_mut().zip(stored).filter(|(id, _)| id.is_none()) {
            *id = stored.filter(|it| fixed.insert(it.to_string())).map(|it| taken.id(&(), &it));
        }
        // Ids that nobody disputes are handed out first, so that no made-up one displaces them.
        let is_disputed = |id: &str, claimants: usize| claimants > 1 || fixed.contains(id);
        rivals.sort_by_cached_key(|id, claimants| is_disputed(id, claimants.len()));
        for (&id, claimants) in &rivals {
            for &position in claimants {
                let table = &mut pack.tables[position];
                let lasting = ids[position].take().unwrap_or_else(|| {
                    if is_disputed(id, claimants.len()) {
                        taken.id(&(), &with_file(table, id))
                    } else {
                        taken.id(&(), id)
                    }
                });
                table.id = Id::new(lasting);
            }
        }
        // By id, since the order above depends on whether there is an earlier pack.
        rivals.sort_keys();
        let unowned = rivals.iter().filter(|(id, _)| !fixed.contains(**id));
        let warnings = unowned.filter_map(|(id, claimants)| {
            let tables: Vec<_> = claimants.iter().map(|&at| &pack.tables[at]).collect();
            shared_table_name::report(id, &tables)
        });
        warnings.collect()
    }
}

/// `dungeon_loot` for the `loot` of `dungeon.md`, and `loot_csv` for that of `loot.csv`.
fn with_file(table: &Table, id: &str) -> String {
    let file = table.origin.file.to_lowercase();
    let path = slug(stem(&file));
    match path.strip_suffix(id) {
        Some("") => slug(&file),
        Some(folder) if folder.ends_with('_') => path,
        _ => format!("{path}_{id}"),
    }
}
