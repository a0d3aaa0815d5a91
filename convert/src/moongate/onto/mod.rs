//! Installing a pack into a root that exists.
//!
//! The root is read and put through the writer too, so that what it has and what it should have
//! are compared in one form. Only where they differ is a file edited, and however the root spells a
//! value, one that means the same stays as it is.

mod editor;
mod file;
mod kept;
mod matching;
mod plan;
mod salvage;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use spellwright_schema::{Files, InputError, OutputFile, Pack, SourceFile, Span};

use super::rules::unknown_key;
use super::write::record::Provenance;
use super::write::{Root, Target, summarise};
use crate::{Export, ReadOptions, Reading};
use plan::Change;

fn read_strictly(root: &Path, files: &Files) -> Result<Reading, InputError> {
    let options =
        ReadOptions { files: files.with_new_log(), strict: true, ..ReadOptions::default() };
    let mut reading = super::read(root, &options)?;
    reading.diagnostics.extend(reading.pack.check(&files.limits));
    Ok(reading)
}

/// The files of `root` that must change or be added for it to hold the pack's records.
pub(crate) fn export_onto(
    pack: &Pack,
    root: &Path,
    files: &Files,
    prune: bool,
) -> Result<Export, InputError> {
    if !["data", "templates"].iter().any(|folder| files.is_dir(&root.join(folder))) {
        let root = root.display();
        return Err(InputError::Unusable(format!(
            "{root} is no Moongate root: it has neither `data` nor `templates`"
        )));
    }
    let before = read_strictly(root, files)?;
    if let Some(fault) = before.diagnostics.iter().find(|it| it.rule.name == "toml-syntax") {
        return Err(InputError::Unusable(format!(
            "the root cannot be edited until this is mended: {fault}"
        )));
    }
    let paths: HashMap<String, String> =
        files.walk(root).files().map(|it| (it.name.to_lowercase(), it.name)).collect();
    let target = Target::new(&before.pack, paths.values().map(String::as_str));
    let mut had = Root::of(&before.pack, Some(&target))?;
    // What the writer cannot say of the root's own records stays in its files, so it is not lost.
    let unwritten: HashSet<_> = had.take_all_losses().into_iter().collect();
    let mut had = had.records;
    had.retain(|record| record.provenance != Provenance::Supplied);
    let mut wanted = Root::of(pack, Some(&target))?;
    kept::forget_implied_scripts(&mut had, &before.pack, &wanted.records);
    kept::complete_partial_shard(&mut wanted.records, pack, &had);
    let mut lost = wanted.take_all_losses();
    lost.retain(|loss| !unwritten.contains(loss));
    let plan = plan::Plan::new(&had, wanted.records, &target, prune);

    let mut by_file: BTreeMap<String, (&str, Vec<Change<'_>>)> = BTreeMap::new();
    for (path, change) in plan.changes() {
        by_file.entry(path.to_lowercase()).or_insert_with(|| (path, Vec::new())).1.push(change);
    }
    let mut unknown_keys: HashMap<&str, Vec<&Span>> = HashMap::default();
    let faults = before.diagnostics.iter().filter(|it| it.rule.name == unknown_key::RULE.name);
    for place in faults.filter_map(|fault| fault.span.as_ref()) {
        unknown_keys.entry(&place.file().name).or_default().push(place);
    }
    let edit = |(lower_case, (path, changes)): (String, (&str, Vec<Change<'_>>))| {
        let file = match paths.get(&lower_case) {
            Some(path) => files.read(&root.join(path), path)?,
            None => SourceFile::from_text(path, ""),
        };
        let unknown_keys = unknown_keys.get(file.name.as_str()).map_or(&[][..], Vec::as_slice);
        Ok((file::apply(&file, &changes, unknown_keys)?, file))
    };
    let results: Vec<Result<_, InputError>> = by_file.into_par_iter().map(edit).collect();
    let mut edited = Vec::new();
    for result in results {
        let ((text, lost_in_file), file) = result?;
        lost.extend(lost_in_file);
        if text != file.text {
            edited.push((text, file));
        }
    }
    refuse_new_errors(root, files, &before, &edited)?;

    let output = |(text, file): (String, Arc<SourceFile>)| {
        OutputFile::new(
            file.name.as_str(),
            if file.has_bom { format!("\u{FEFF}{text}") } else { text },
        )
    };
    let files = edited.into_iter().map(output).collect();
    Ok(Export { files, only_on_server: plan.only_in_root(prune), ..summarise(lost) })
}

/// Reads the root as it would be, so that no edit can keep a server from starting.
fn refuse_new_errors(
    root: &Path,
    files: &Files,
    before: &Reading,
    edited: &[(String, Arc<SourceFile>)],
) -> Result<(), InputError> {
    if edited.is_empty() {
        return Ok(());
    }
    let mut files = files.clone();
    edited.iter().for_each(|(text, file)| files.set_unsaved(&root.join(&file.name), text.as_str()));
    let known: HashSet<&str> = before
        .diagnostics
        .iter()
        .filter(|it| it.is_error())
        .map(|fault| fault.message.as_str())
        .collect();
    match read_strictly(root, &files)?
        .diagnostics
        .iter()
        .find(|it| it.is_error() && !known.contains(it.message.as_str()))
    {
        Some(fault) => Err(InputError::Unusable(format!(
            "nothing was changed, as Moongate would not start afterwards: {fault}"
        ))),
        None => Ok(()),
    }
}
