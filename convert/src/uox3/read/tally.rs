//! The account of what became of every line.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::report::Importance;
use crate::uox3::dfn::{Block, BlockKind, Library, era_name};
use crate::uox3::fields::Fate;
use crate::{DelayUnit, Report};

/// Lines by their kind of block and their tag, counted for each [`Fate`].
#[derive(Default)]
pub(super) struct Tally {
    lines: HashMap<(BlockKind, Option<&'static str>), [usize; 3]>,
    /// The lines of blocks that the server never uses.
    passed_over: usize,
}

fn label(kind: BlockKind) -> &'static str {
    match kind {
        BlockKind::Npc => "NPC",
        BlockKind::Item => "item",
        BlockKind::Other => "other section",
        _ => kind.home().1.unwrap_or_default(),
    }
}

impl Tally {
    pub(super) fn count(&mut self, kind: BlockKind, tag: Option<&'static str>, fate: Fate) {
        self.lines.entry((kind, tag)).or_default()[fate as usize] += 1;
    }

    pub(super) fn pass_over(&mut self, block: &Block<'_>) {
        self.passed_over += block.entries.len();
    }

    pub(super) fn add(&mut self, other: Self) {
        for (key, counts) in other.lines {
            let own = self.lines.entry(key).or_default();
            own.iter_mut().zip(counts).for_each(|(own, more)| *own += more);
        }
        self.passed_over += other.passed_over;
    }

    pub(super) fn report(&self, library: &Library<'_>, report: &mut Report) {
        let conventions = &library.conventions;
        let asked = || library.files.iter().filter(|file| file.is_asked);
        let release = match conventions.is_current() {
            true => "a current release".into(),
            false => format!("release {}", conventions.release),
        };
        let unit = if conventions.delay_unit == DelayUnit::Tenths { "tenths" } else { "seconds" };
        let files = if asked().count() == 1 { "file" } else { "files" };
        report.summary.push(format!(
            "UOX3: {} definition {files}, read as {release} in era {}, with DELAY in {unit}.",
            asked().count(),
            era_name(conventions.era)
        ));

        let outside =
            asked().filter(|file| file.category.is_converted()).map(|file| file.dropped.len());
        let total = |fate: Fate| self.lines.values().map(|counts| counts[fate as usize]).sum();
        let rows = [
            ("Mapped to a field", total(Fate::Mapped)),
            ("Kept under legacy", total(Fate::Kept)),
            ("With no value, so that the server drops them too", total(Fate::Reported)),
            (
                "In a block that the server never uses; each such block is a finding",
                self.passed_over,
            ),
            ("Outside any block; each but EOF is a finding", outside.sum()),
        ];
        report.table(
            Importance::Statistics,
            "UOX3 lines",
            "Every line but headers, braces and comments. Comments are not carried over.",
            ["What became of them", "Lines"],
            rows.map(|(fate, count)| [fate.into(), count.to_string()]),
        );

        let row = |(&(kind, tag), counts): (&(BlockKind, Option<&str>), &[usize; 3])| {
            let has_tags = matches!(
                kind,
                BlockKind::Npc | BlockKind::Item | BlockKind::Spell | BlockKind::Creature
            );
            let tag = tag.unwrap_or(if has_tags { "(unknown tags)" } else { "(entries)" });
            let [mapped, kept, dropped] = counts.map(|count| count.to_string());
            [label(kind).into(), tag.into(), mapped, kept, dropped]
        };
        let mut rows: Vec<_> = self.lines.iter().map(row).collect();
        rows.sort();
        report.table(
            Importance::Statistics,
            "UOX3 tags",
            "",
            ["Block", "Tag", "Mapped", "Kept", "No value"],
            rows,
        );

        let unconverted = asked().filter(|file| !file.category.is_converted());
        let folder =
            |name: &str, group: &str| name.rfind(group).map_or(name, |at| &name[..at]).to_owned();
        let folders: BTreeSet<_> =
            unconverted.map(|file| folder(&file.file.name, file.group)).collect();
        let why = "only the NPCs and items that it names are checked";
        report.not_read.extend(folders.into_iter().map(|folder| (folder, why.into())));
    }
}
