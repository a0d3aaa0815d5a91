//! The ids of a source's tables. None depends on the order in which files are read.

use foldhash::HashMap;
use indexmap::IndexMap;
use spellwright_schema::internal::slug;
use spellwright_schema::{Diagnostic, Id, Pack, Table};

use super::harvest::stem;
use super::rules::shared_table_name;
use super::spells::Unique;

/// The id that a table has if no other file wants it.
struct Claim {
    id: String,
    /// Whether a project gives the id.
    is_stated: bool,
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
    pub(super) fn claim(&mut self, file: &str, wanted: &str, is_stated: bool) -> Id<Table> {
        let id = self.in_file.id(&file.to_owned(), wanted);
        let working = Id::new(self.in_source.id(&(), &id));
        self.claims.insert(working.clone(), Claim { id, is_stated });
        working
    }

    /// Gives the tables their lasting ids. Where several files claim one, each table has its file's
    /// name put in front, so that the id never passes from one table to another unnoticed.
    pub(super) fn settle(self, pack: &mut Pack) -> Vec<Diagnostic> {
        let mut rivals: IndexMap<&str, Vec<(usize, bool)>> = IndexMap::new();
        for (position, table) in pack.tables.iter().enumerate() {
            if let Some(Claim { id, is_stated }) = self.claims.get(&table.id) {
                rivals.entry(id).or_default().push((position, *is_stated));
            }
        }
        // Ids that nobody disputes are handed out first, so that no made-up one displaces them.
        rivals.sort_by(|_, a, _, b| (a.len() > 1).cmp(&(b.len() > 1)));
        let mut taken = Unique::<()>::default();
        let mut warnings = Vec::new();
        for (id, claimants) in rivals {
            for &(position, is_stated) in &claimants {
                let table = &mut pack.tables[position];
                let keeps_it = is_stated || claimants.len() == 1;
                let wanted = if keeps_it { id.to_owned() } else { with_file(table, id) };
                table.id = Id::new(taken.id(&(), &wanted));
            }
            if claimants.iter().all(|(_, is_stated)| !is_stated) {
                let tables: Vec<_> = claimants.iter().map(|(at, _)| &pack.tables[*at]).collect();
                warnings.extend(shared_table_name::report(id, &tables));
            }
        }
        warnings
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
