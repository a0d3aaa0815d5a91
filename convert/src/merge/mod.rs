//! Three-way merging of packs: one pack with two sides' changes to a common base.

mod attachments;
mod comments;
mod conflict;
mod conventions;
mod fields;
mod identity;
mod inheritance;
mod line_up;
mod record;
mod removals;
mod report;
mod three;
mod values;

use rayon::prelude::*;
use spellwright_schema::{Kind, Pack, Section};

use crate::uox3::settings;
use crate::{Era, Report};
pub use conflict::{Conflict, Reason};
use identity::{Identities, Renamer};
pub use three::Three;

/// What a merge gave.
#[derive(Debug)]
#[non_exhaustive]
pub struct Merged {
    /// THEIRS with the changes of MINE. It has not been checked.
    pub pack: Pack,
    /// Where the two sides disagree, in the pack's order.
    pub conflicts: Vec<Conflict>,
    /// How many records MINE added, removed or changed.
    pub changed_records: usize,
    /// The conflicts, the changes of MINE, and the fields that had to be restated.
    pub report: Report,
}

/// The UOX3 era that a pack was read in. Read BASE and THEIRS in the era of MINE, or all that the
/// eras do differently would count as edits.
pub fn era_of(pack: &Pack) -> Option<Era> {
    settings::options(pack).era
}

/// Applies both sides' changes to the base: records by identity, tables by key and lists by entry.
pub fn merge(packs: Three<&Pack>) -> Merged {
    let identities = Identities::new(packs);
    let renamers = Renamer::for_each_input(packs, &identities);
    let of_kind = |&kind: &Kind| record::merge_kind(kind, identities.of(kind), packs, &renamers);
    let mut records: Vec<_> = Kind::ALL.par_iter().flat_map_iter(of_kind).collect();
    records.retain(|record| record.kind != Kind::Section || record.identity.id != settings::ID);
    removals::restore_used(&mut records);
    for of_kind in records.chunk_by_mut(|a, b| a.kind == b.kind) {
        inheritance::meet_targets(of_kind[0].kind, of_kind);
    }

    let mut pack = Pack::default();
    pack.manifest.name.clone_from(&packs.mine.manifest.name);
    records.iter().for_each(|record| record.add_to(&mut pack));
    pack.sections.extend(merged_settings(packs));
    let mut conflicts: Vec<_> = records.iter_mut().flat_map(|it| it.conflicts.drain(..)).collect();
    pack.scripts = attachments::merge("script", packs.map(|it| &it.scripts[..]), &mut conflicts);
    pack.scenarios =
        attachments::merge("scenario", packs.map(|it| &it.scenarios[..]), &mut conflicts);

    let mut report = Report::default();
    report::add_conflicts(&mut report, &conflicts);
    let changed_records = report::add_changes(&mut report, &records);
    Merged { pack, conflicts, changed_records, report }
}

/// The release and units that the merged pack is exported in are those of THEIRS, unless only MINE
/// has moved on from BASE. Its era is that of MINE.
fn merged_settings(packs: Three<&Pack>) -> Option<Section> {
    let sections =
        packs.map(|pack| pack.sections.iter().find(|section| section.id == settings::ID));
    let lines = sections.map(|section| {
        let lines = section.into_iter().flat_map(|section| &section.lines);
        lines.partition::<Vec<_>, _>(|line| line.starts_with("era="))
    });
    let releases = lines.each_ref().map(|(_, release)| release);
    let release = releases.changed_side(|a, b| a == b).unwrap_or(releases.theirs);
    let mut section = sections.theirs.or(sections.mine)?.clone();
    section.lines = lines.mine.0.iter().chain(release).map(|&line| line.clone()).collect();
    (!section.lines.is_empty()).then_some(section)
}
