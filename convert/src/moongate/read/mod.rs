//! A Moongate root, or one of its files, as a pack.

mod crafts;
mod fields;
mod file;
mod ids;
mod lists;
mod places;
mod regions;
mod shops;
mod spells;
mod starting_items;
mod taming;
mod templates;

use std::path::Path;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::de::IgnoredAny;
use spellwright_schema::internal::{WalkEntry, from_toml};
use spellwright_schema::{Diagnostic, InputError, Kind, Severity};
use toml::de::DeTable;

use super::layout::RootKind;
use super::rules::reference;
use crate::presets::{self, Source};
use crate::{ReadOptions, Reading};
use fields::Dangling;
use file::Contents;
use ids::RootIds;
pub(super) use regions::PRESERVED as PRESERVED_REGION_KEYS;

/// Text that only Spellwright's own TOML has, since the two formats share their layout.
const NATIVE_MARKS: [&str; 4] = ["#:schema", "\nsystem =", "[[spell.effect]]", "source_file ="];

/// Text by which a lone file is known, where no layout shows it.
const OWN_MARKS: [&str; 3] = ["\"1d", "\nitem_id =", "\nprompt ="];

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
    let first: Vec<_> =
        walk.filter(|file| RootKind::of_path(&file.name).is_some()).take(4).collect();
    !first.is_empty()
        && files.walk(path).max_depth(2).all(|entry| entry.name != "data/systems")
        && !first.iter().any(|file| has(&file.path, &NATIVE_MARKS))
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
    let files = &options.files;
    let (taken, left): (Vec<_>, Vec<_>) = files
        .walk(path)
        .files()
        .partition(|file| file.depth == 0 || RootKind::of_path(&file.name).is_some());
    let texts: Vec<_> = taken.par_iter().map(|file| files.read(&file.path, &file.name)).collect();
    let texts = texts.into_iter().collect::<Result<Vec<_>, _>>()?;
    let parsed: Vec<_> =
        texts.par_iter().map(|file| DeTable::parse_recoverable(&file.text)).collect();

    let mut contents = Contents::default();
    for (file, _) in texts.iter().zip(&parsed).filter(|(_, (_, errors))| !errors.is_empty()) {
        from_toml::<IgnoredAny>(file, &mut contents.reading.diagnostics);
    }
    let documents: Vec<_> = parsed.iter().map(|(document, _)| document.get_ref()).collect();
    let ids = RootIds::new(&documents, &presets::classic_items()?);
    let parts =
        texts.par_iter().zip(parsed).map(|(file, (it, _))| file::read(file, it.into_inner(), &ids));
    parts.collect::<Vec<_>>().into_iter().for_each(|part| contents.append(part));
    let Contents { mut reading, dangling, vendors, tamed } = contents;

    reading.report.files_read = taken.len();
    let plural = if taken.len() == 1 { "" } else { "s" };
    reading.report.summary.push(format!("Moongate: {} file{plural}.", taken.len()));
    reading.report.not_read.extend(left.into_iter().map(|WalkEntry { name, .. }| {
        let is_script = name.to_lowercase().ends_with(".lua");
        let why =
            if is_script { "it needs Moongate's server" } else { "a pack has no such records" };
        (name, why.to_owned())
    }));

    // A lone file cannot hold what it refers to, so that is no fault of the root's.
    let is_fatal = options.strict && files.is_dir(path);
    let severity = if is_fatal { reference::RULE.severity } else { Severity::Warning };
    let Reading { pack, diagnostics, .. } = &mut reading;
    let broken = dangling_faults(dangling, &ids).into_iter().chain(lists::break_loops(pack));
    diagnostics.extend(broken.map(|fault| fault.severity(severity)));
    diagnostics.extend(spells::repeated_numbers(&pack.spells));
    diagnostics.extend(shops::settle(&mut pack.mobiles, &vendors));
    diagnostics.extend(taming::settle(pack, &tamed));
    templates::settle(&mut pack.mobiles);
    presets::join(&mut reading, Source::Moongate)?;
    Ok(reading)
}

fn dangling_faults(dangling: Vec<(String, Dangling)>, ids: &RootIds) -> Vec<Diagnostic> {
    let mut suggestions = HashMap::default();
    let fault = |(owner, Dangling { kind, id, at }): (String, Dangling)| {
        let near = suggestions.entry(kind).or_insert_with(|| ids.suggestions(kind));
        let meant = ids.meant(kind, &id, near);
        let kind = if kind == Kind::NameList { "name list" } else { kind.name() };
        let help = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("add that {kind}, or remove the reference"),
        };
        let owner = if owner.is_empty() { "an entry".into() } else { format!("`{owner}`") };
        reference::RULE
            .at(at, format!("{owner} names the {kind} `{id}`, which the root lacks"))
            .help(help)
    };
    dangling.into_iter().map(fault).collect()
}
