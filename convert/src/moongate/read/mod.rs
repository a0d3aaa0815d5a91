//! A Moongate root, or one of its files, as a pack.

mod fields;
mod ids;
mod records;
mod references;

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::de::IgnoredAny;
use spellwright_schema::{
    Diagnostic, InputError, Kind, Origin, Severity, SourceFile, Span, Stored, WalkEntry, from_toml,
};
use toml::de::{DeTable, DeValue};

use super::PLACES;
use super::rules::{reference, unknown_key, value};
use crate::presets::{self, Source};
use crate::report::Importance;
use crate::{ReadOptions, Reading};
use fields::{Fields, Node};

/// Text that only Spellwright's own TOML has, since the two formats share their layout.
const NATIVE_MARKS: [&str; 4] = ["#:schema", "\nsystem =", "[[spell.effect]]", "source_file ="];

/// Text by which a lone file is known, where no layout shows it.
const OWN_MARKS: [&str; 3] = ["\"1d", "\nitem_id =", "\nprompt ="];

/// The kind of record that a root keeps at a path, and the path below that kind's folder.
fn place_of(name: &str) -> Option<(Kind, &str)> {
    let stem = name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("toml"))?.0;
    PLACES.iter().find_map(|&(kind, place)| {
        let is_there = name.get(..place.len())?.eq_ignore_ascii_case(place);
        is_there.then(|| (kind, stem.get(place.len()..).unwrap_or_default()))
    })
}

pub(crate) fn recognise(path: &Path, options: &ReadOptions) -> bool {
    let files = &options.files;
    let has = |path: &Path, marks: &[&str]| {
        let file = files.read(path, "");
        file.is_ok_and(|file| marks.iter().any(|mark| file.text.contains(mark)))
    };
    if files.is_file(path) {
        let is_toml = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        return is_toml && has(path, &OWN_MARKS) && !has(path, &NATIVE_MARKS);
    }
    let is_in_root = |entry: &WalkEntry| {
        entry.depth > 1
            || ["data", "templates"].iter().any(|top| entry.name.eq_ignore_ascii_case(top))
    };
    let walk = files.walk(path).max_depth(5).filter_entry(is_in_root).files();
    let first: Vec<_> = walk.filter(|file| place_of(&file.name).is_some()).take(4).collect();
    !first.is_empty()
        && files.walk(path).max_depth(2).all(|entry| entry.name != "data/systems")
        && !first.iter().any(|file| has(&file.path, &NATIVE_MARKS))
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
    let files = &options.files;
    let (taken, left): (Vec<_>, Vec<_>) = files
        .walk(path)
        .files()
        .partition(|file| file.depth == 0 || place_of(&file.name).is_some());
    let parts = taken.par_iter().map(|file| files.read(&file.path, &file.name).map(read_file));
    let mut reading = Reading::default();
    for part in parts.collect::<Vec<_>>() {
        let part = part?;
        reading.pack.append(part.pack);
        reading.diagnostics.extend(part.diagnostics);
        reading.report.append(part.report);
    }
    reading.report.files_read = taken.len();
    let plural = if taken.len() == 1 { "" } else { "s" };
    reading.report.summary.push(format!("Moongate: {} file{plural}.", taken.len()));
    reading.report.not_read.extend(left.into_iter().map(|WalkEntry { name, .. }| {
        let is_script = name.to_lowercase().ends_with(".lua");
        let why = if is_script { "it needs Moongate's server" } else { "it is not about magic" };
        (name, why.to_owned())
    }));

    // A lone file cannot hold what it refers to, so that is no fault of the root's.
    let is_fatal = options.strict && files.is_dir(path);
    let severity = if is_fatal { reference::RULE.severity } else { Severity::Warning };
    let dangling = references::resolve(&mut reading.pack)?;
    reading.diagnostics.extend(dangling.into_iter().map(|fault| fault.severity(severity)));
    records::settle(&mut reading);
    presets::join(&mut reading, Source::Moongate)?;
    Ok(reading)
}

fn read_file(file: Arc<SourceFile>) -> Reading {
    let mut reading = Reading::default();
    let (root, errors) = DeTable::parse_recoverable(&file.text);
    if !errors.is_empty() {
        from_toml::<IgnoredAny>(&file, &mut reading.diagnostics);
    }
    let place = place_of(&file.name);
    let stem = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy();
    let group: Arc<str> = place.map_or(&*stem, |(_, group)| group).into();
    for (key, list) in root.into_inner() {
        let at = Span::new(&file, key.span());
        let kind = PLACES.iter().map(|(kind, _)| *kind).find(|kind| kind.name() == key.get_ref());
        let kind = kind.filter(|kind| place.is_none_or(|(expected, _)| expected == *kind));
        let (Some(kind), DeValue::Array(entries)) = (kind, list.into_inner()) else {
            let expected = place.map_or(Kind::Mobile, |(kind, _)| kind);
            let rule = if kind.is_some() { &value::RULE } else { &unknown_key::RULE };
            let fault =
                rule.at(at, format!("`{}` is not a list that this file holds", key.get_ref()));
            reading
                .diagnostics
                .push(fault.help(format!("start each record with `[[{expected}]]`")));
            continue;
        };
        for entry in entries {
            let origin = Origin::new(Span::new(&file, entry.span()), "", group.clone());
            let entry = Entry { file: &file, node: entry, origin, reading: &mut reading };
            match kind {
                Kind::Spell => entry.add(records::spell),
                Kind::Mobile => entry.add(records::mobile),
                Kind::Item => entry.add(records::item),
                Kind::Loot => entry.add(records::loot),
                Kind::NpcList => entry.add(records::npc_list),
                _ => entry.add(records::names),
            }
        }
    }
    reading
}

struct Entry<'a, 'i> {
    file: &'a Arc<SourceFile>,
    node: Node<'i>,
    origin: Origin,
    reading: &'a mut Reading,
}

impl Entry<'_, '_> {
    fn add<T: Stored>(self, read: fn(&mut Fields<'_, '_>) -> T) {
        let mut notes = fields::Notes::new(self.file, self.origin);
        let mut record = read(&mut Fields::new(self.node, &mut notes));
        notes.origin.section = record.id().into();
        *record.origin_mut() = notes.origin;
        let Reading { pack, diagnostics, report, .. } = self.reading;
        let blame = |mut fault: Diagnostic| {
            fault.record = Some(record.address());
            fault
        };
        diagnostics.extend(notes.faults.into_iter().map(blame));
        report.table(
            Importance::Decision,
            "Dice that became ranges",
            "A pack rolls these evenly between their ends. The dice stay under `legacy`, and an \
             export to Moongate writes them again.",
            ["Record", "Field", "Dice"],
            notes
                .uneven
                .into_iter()
                .map(|(field, dice)| [record.address().to_string(), field, dice]),
        );
        if !record.id().is_empty() {
            T::all_mut(pack).push(record);
        }
    }
}
