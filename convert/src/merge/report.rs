//! The tables of a merge's `report.md`.

use super::fields::Keys;
use super::record::MergedRecord;
use super::{Conflict, Three};
use crate::Report;
use crate::report::Importance;

pub(super) fn add_conflicts(report: &mut Report, conflicts: &[Conflict]) {
    let rows = conflicts.iter().map(|conflict| {
        let Three { base, mine, theirs } = conflict.written_values();
        [conflict.to_string(), conflict.explanation(), base, mine, theirs]
    });
    let intro = "Edit the merged pack wherever you want something other than what was kept.";
    let columns = ["Where", "What happened", "BASE", "MINE", "THEIRS"];
    report.table(Importance::ManualWork, "Conflicts", intro, columns, rows);
}

/// Lists what MINE did to BASE, and returns the number of records concerned.
pub(super) fn add_changes(report: &mut Report, records: &[MergedRecord<'_>]) -> usize {
    let restated = records.iter().filter(|record| !record.restated.is_empty());
    report.table(
        Importance::Decision,
        "Restated",
        "A side moved these fields between a record and its bases, so the record now sets them itself.",
        ["Record", "Fields"],
        restated.map(|record| [record.label(), listed(&record.restated)]),
    );
    let change = |record: &MergedRecord<'_>| match (&record.versions.base, &record.versions.mine) {
        (None, None) => None,
        (None, Some(_)) => Some("added".to_owned()),
        (Some(_), None) => Some("removed".to_owned()),
        (Some(base), Some(mine)) => {
            Some(listed(&mine.edits_since(base))).filter(|it| !it.is_empty())
        }
    };
    let changes: Vec<_> =
        records.iter().filter_map(|record| change(record).map(|it| [record.label(), it])).collect();
    let count = changes.len();
    let intro = "What MINE did to BASE. All of it is in the pack, but for any conflicts.";
    report.table(Importance::Information, "Changes in MINE", intro, ["Record", "Change"], changes);
    count
}

fn listed(fields: &[Keys]) -> String {
    fields.iter().map(|keys| keys.join(".")).collect::<Vec<_>>().join(", ")
}
