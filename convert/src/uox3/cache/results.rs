//! What reading and checking each file of a shard gave, and which of that an edit has outdated.

use std::sync::{Arc, OnceLock};

use foldhash::HashSet;
use rayon::prelude::*;
use spellwright_schema::{Diagnostic, Id, Item, Kind, Limits, Pack, Record, SourceFile};

use crate::Reading;
use crate::uox3::kinds::race;
use crate::uox3::lint::{self, FileFindings};
use crate::uox3::read::{self, ids};
use crate::uox3::server::{
    Category, Changes, Dependency, DependencyKey, Duplicates, Library, Lineage, Memo,
    Prerequisites, TagName,
};
use crate::uox3::table::{Catalog, LineCounts, Shard, ShortIds};

#[derive(Default)]
struct FileResults {
    records: Memo<(Pack, LineCounts)>,
    findings: Memo<FileFindings>,
    /// [`Prerequisites::digest_of_file`] when its records were read.
    prerequisites: u64,
    /// Whether the last check of the pack saw these records.
    is_pack_checked: bool,
    /// Whether some of its blocks went into the [`MergedRecords`].
    has_merged_blocks: bool,
}

/// The records that several files may each give a part of, such as spells.
#[derive(Default)]
struct MergedRecords {
    records: Memo<(Pack, LineCounts)>,
    /// [`Catalog::reagents`] when they were read.
    reagents: Vec<(TagName, Id<Item>)>,
}

impl MergedRecords {
    fn get(&mut self, shard: Shard<'_>) -> (Pack, LineCounts) {
        let reagents = &shard.context.catalog.reagents;
        if self.reagents != *reagents {
            *self = Self { records: Memo::default(), reagents: reagents.clone() };
        }
        self.records.get_or_compute(|| read::read_merged_kinds(shard)).clone()
    }
}

pub(super) struct Results {
    short_ids: ShortIds,
    /// The ids that each file's blocks ask for, from which the catalog follows.
    claims: Vec<Vec<ids::Claim>>,
    catalog: Catalog,
    files: Vec<FileResults>,
    merged: MergedRecords,
    script_list_findings: OnceLock<Vec<Diagnostic>>,
    /// What has changed since the last [`Self::update`].
    changed_files: HashSet<usize>,
    changed_keys: HashSet<DependencyKey>,
    pack_findings: Vec<Diagnostic>,
}

impl Results {
    pub(super) fn new(library: &Library<'_>, short_ids: ShortIds) -> Self {
        Self {
            claims: library.files.iter().map(|_| Vec::new()).collect(),
            catalog: Catalog::default(),
            short_ids,
            files: library.files.iter().map(|_| FileResults::default()).collect(),
            merged: MergedRecords::default(),
            script_list_findings: OnceLock::new(),
            changed_files: (0..library.files.len()).collect(),
            changed_keys: HashSet::default(),
            pack_findings: Vec::new(),
        }
    }

    pub(super) fn note(&mut self, changes: Changes) {
        self.changed_files.extend(changes.files);
        self.changed_keys.extend(changes.keys);
    }

    /// The shard's records and its faults, as they are after the changes that were noted.
    pub(super) fn update(&mut self, library: &Library<'_>) -> (Reading, Vec<Diagnostic>) {
        let (lineage, ()) = rayon::join(|| Lineage::new(library), || self.update_ids(library));
        let prerequisites = Prerequisites::new(&lineage);
        self.forget_outdated(library, &prerequisites);

        let Self { files, catalog, short_ids, merged, script_list_findings, .. } = self;
        let records = |shard: Shard<'_>, at: usize| {
            files[at].records.get_or_compute(|| read::read_file(shard, at)).clone()
        };
        let findings = |at: usize| {
            files[at]
                .findings
                .get_or_compute(|| lint::check_file(library, &library.files[at]))
                .clone()
        };
        rayon::join(
            || {
                read::records_by_file(
                    library,
                    catalog,
                    short_ids,
                    &prerequisites,
                    &records,
                    |shard| merged.get(shard),
                )
            },
            || lint::check(library, &prerequisites, script_list_findings, findings),
        )
    }

    fn update_ids(&mut self, library: &Library<'_>) {
        // Races find their bonuses in the catalog, and not by a look-up.
        if self.catalog.skill_bonuses != race::bonuses_of_shard(library) {
            let is_race =
                |at: &usize| library.files[*at].blocks.iter().any(|it| it.kind == &race::KIND);
            self.changed_files.extend((0..library.files.len()).filter(is_race));
        }
        let of_file = |&at: &usize| (at, ids::claims_of(&library.files[at], &self.short_ids));
        let changed: Vec<usize> = self.changed_files.iter().copied().collect();
        let claims: Vec<_> = changed.par_iter().map(of_file).collect();
        let mut has_changed = false;
        for (at, claims) in claims {
            has_changed |= claims != self.claims[at];
            self.claims[at] = claims;
        }
        if has_changed {
            let old = std::mem::replace(&mut self.catalog, ids::settle(&self.claims));
            let names =
                old.names_not_as_in(&self.catalog).chain(self.catalog.names_not_as_in(&old));
            self.changed_keys.extend(names.map(Dependency::key));
        }
    }

    fn forget_outdated(&mut self, library: &Library<'_>, prerequisites: &Prerequisites<'_>) {
        let files = std::mem::take(&mut self.changed_files);
        let keys = std::mem::take(&mut self.changed_keys);
        let mut is_merged_outdated = self.merged.records.depends_on(&keys);
        for (at, file) in self.files.iter_mut().enumerate() {
            let digest = prerequisites.digest_of_file(at);
            if files.contains(&at)
                || file.prerequisites != digest
                || file.records.depends_on(&keys)
                || file.findings.depends_on(&keys)
            {
                let has_merged_blocks = library.files[at]
                    .blocks
                    .iter()
                    .any(|block| block.kind.duplicates == Duplicates::Merged);
                is_merged_outdated |= has_merged_blocks || file.has_merged_blocks;
                *file = FileResults {
                    prerequisites: digest,
                    has_merged_blocks,
                    ..FileResults::default()
                };
            }
        }
        if is_merged_outdated {
            self.merged = MergedRecords::default();
        }
    }

    /// Checks the pack that the last [`Self::update`] led to.
    pub(super) fn check_pack(
        &mut self,
        library: &Library<'_>,
        pack: &Pack,
        limits: &Limits,
    ) -> Vec<Diagnostic> {
        let files = || library.files.iter().zip(&self.files);
        // An item's record comes from its own block alone. Others are completed from the rest of
        // their folder, and spells from the items too.
        let unchecked = files().filter(|(_, results)| !results.is_pack_checked);
        let mut touched: HashSet<_> = unchecked.map(|(file, _)| file.category).collect();
        touched.remove(&Category::Items);
        let address = |file: &Arc<SourceFile>| Arc::as_ptr(file).addr();
        let unchanged: HashSet<usize> = files()
            .filter(|(file, results)| results.is_pack_checked && !touched.contains(&file.category))
            .map(|(file, _)| address(file.file))
            .collect();
        let is_unchanged = |record: &dyn Record| {
            let file = record.origin().span.as_ref().map(|span| address(span.file()));
            record.kind() != Kind::Spell && file.is_some_and(|file| unchanged.contains(&file))
        };
        self.pack_findings = pack.check_again(limits, &self.pack_findings, is_unchanged);
        self.files.iter_mut().for_each(|file| file.is_pack_checked = true);
        self.pack_findings.clone()
    }

    pub(super) fn forget_pack_check(&mut self) {
        self.files.iter_mut().for_each(|file| file.is_pack_checked = false);
    }
}
