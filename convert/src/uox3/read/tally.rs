//! The report's account of what became of every line.

use std::collections::BTreeMap;

use spellwright_schema::Kind;

use crate::report::Importance;
use crate::uox3::kinds::conversion_of;
use crate::uox3::server::{KindRef, Library, TagName, era_name};
use crate::uox3::syntax::Role;
use crate::uox3::table::{Fate, LineCounts};
use crate::{DelayUnit, Report};

pub(super) fn report(counts: &LineCounts, library: &Library<'_>, report: &mut Report) {
    report.summary.push(summary(library));
    let is_skipped = |role| matches!(role, Role::Outside | Role::BeforeBrace | Role::TooLong);
    let lines = library.input_files().flat_map(|file| file.tree.lines());
    let total = |fate: Fate| counts.by_tag.values().map(|counts| counts[fate as usize]).sum();
    let rows = [
        ("Mapped to a field", total(Fate::Mapped)),
        ("Kept under legacy", total(Fate::Kept)),
        ("With no value, so that the server drops them too", total(Fate::Dropped)),
        (
            "In a block that the server never uses; each such block is a finding",
            counts.in_unused_blocks,
        ),
        (
            "Outside any block; each but EOF is a finding",
            lines.filter(|it| is_skipped(it.role())).count(),
        ),
    ];
    report.table(
        Importance::Statistics,
        "UOX3 lines",
        "Every line but headers, braces and comments. Comments go with their record or field.",
        ["What became of them", "Lines"],
        rows.map(|(fate, count)| [fate.into(), count.to_string()]),
    );
    let columns = ["Block", "Tag", "Meaning", "Mapped", "Kept", "No value"];
    report.table(Importance::Statistics, "UOX3 tags", "", columns, tag_rows(counts));
}

fn summary(library: &Library<'_>) -> String {
    let (conventions, count) = (&library.conventions, library.input_files().count());
    let release = match conventions.is_current() {
        true => "a current release".into(),
        false => format!("release {}", conventions.release),
    };
    let unit = if conventions.delay_unit == DelayUnit::Tenths { "tenths" } else { "seconds" };
    let (files, era) = (if count == 1 { "file" } else { "files" }, era_name(conventions.era));
    format!(
        "UOX3: {count} definition {files}, read as {release} in era {era}, with DELAY in {unit}."
    )
}

/// A row for each tag of each kind. Kinds that share a label share their rows.
fn tag_rows(counts: &LineCounts) -> impl Iterator<Item = [String; 6]> {
    let mut rows: BTreeMap<[&str; 3], [usize; 3]> = BTreeMap::new();
    for (&(kind, tag), more) in &counts.by_tag {
        let sums = rows.entry(describe(kind, tag)).or_default();
        sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    }
    rows.into_iter().map(|([label, tag, meaning], sums)| {
        let [mapped, kept, dropped] = sums.map(|count| count.to_string());
        [label.into(), tag.into(), meaning.into(), mapped, kept, dropped]
    })
}

/// The label of a kind, the name of a tag and its meaning.
fn describe(kind: KindRef, tag: Option<TagName>) -> [&'static str; 3] {
    let table = kind.table().filter(|table| table.whole_line().is_none());
    match (tag, table) {
        (Some(TagName(name)), _) => {
            let own = table.and_then(|table| table.named(name));
            [kind.label, name, own.map_or("Does nothing here", |tag| tag.meaning)]
        }
        (None, Some(_)) if conversion_of(kind).is_some_and(|it| it.record != Kind::Section) => {
            [kind.label, "(unknown tags)", ""]
        }
        (None, _) => [kind.label, "(entries)", ""],
    }
}
