//! LPC SPELLS forms and spell objects.

mod form;
mod keys;
mod link;
mod object;
mod prose;
mod rules;
mod scan;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use indexmap::IndexMap;
use rayon::prelude::*;
use spellwright_schema::{Files, InputError, SourceFile, Spell};

use self::form::{Document, Form};
use self::object::Object;
use self::scan::{Content, Entry};
use self::tree::{Resolved, Tree};
use crate::report::Importance;
use crate::{ReadOptions, Reading, Report};

pub(crate) use rules::RULES;

/// The byte ranges of the comments in a file of code. Forms and prose have none.
pub(crate) fn find_comments(file: &SourceFile) -> Vec<Range<usize>> {
    if tree::is_source(&file.name) { object::comment_ranges(&file.text) } else { Vec::new() }
}

/// A mudlib shows itself long before this many files have been looked at.
const MOST_SNIFFED: usize = 2000;
/// A folder with more files that are not forms is listed as one line.
const MOST_LISTED: usize = 3;

/// Whether the file or folder at `path` is in this format. It is asked of every input, so it is cheap.
pub(crate) fn recognise(path: &Path, options: &ReadOptions) -> bool {
    let tree = Tree::new(path, &options.files);
    let is_telling = |entry: Entry| {
        entry.is_in_open_spells()
            || entry.is_lpc(&options.files)
            || matches!(
                entry.read(&tree, &options.files),
                Content::SpellCode(_) | Content::Text(Document::Forms(_) | Document::Template)
            )
    };
    let files = &options.files;
    let has_spells = |domain: PathBuf| files.canonicalize(&domain.join("open/SPELLS")).is_ok();
    let domains = files.walk(&path.join("d")).max_depth(1).map(|domain| domain.path);
    domains.chain([path.to_owned()]).any(has_spells)
        || scan::entries(path, &options.files).take(MOST_SNIFFED).any(is_telling)
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
    let entries: Vec<Entry> = scan::entries(path, &options.files).collect();
    let mut tree = Tree::new(path, &options.files);
    entries.iter().filter(|entry| entry.is_file()).for_each(|entry| tree.add(&entry.name));
    let contents: Vec<_> =
        entries.par_iter().map(|entry| entry.read(&tree, &options.files)).collect();

    let mut reading = Reading::default();
    let (mut forms, code) = sort_out(&entries, contents, &mut reading.report);
    let objects = read_objects(&code, &tree, &options.files);
    let linked = if tree.has_source() {
        link::link(&mut forms, &objects, &tree)
    } else {
        Default::default()
    };
    if forms.is_empty() && linked.formless.is_empty() {
        return Err(no_spells(path, &reading.report));
    }
    let counts = (forms.len(), linked.formless.len());
    reading.diagnostics = linked.faults;
    reading.diagnostics.extend(rules::copied_form::faults(&forms));
    reading.diagnostics.extend(forms.iter_mut().flat_map(|form| std::mem::take(&mut form.faults)));
    let spells = forms.into_iter().map(|form| form.spell).chain(linked.formless).collect();
    reading.pack = keys::pack(spells, &tree, options.system.as_deref());

    let report = &mut reading.report;
    report.summary.push(summary(counts, reading.pack.systems.len(), tree.has_source()));
    report.table(
        Importance::Decision,
        "Filled in from objects",
        "The form lacks these, and the spell's object gives them as plain values.",
        ["Form", "Fields", "Object"],
        linked.filled,
    );
    report.table(
        Importance::Information,
        "Shared verbs",
        "Several spells have each of these verbs. Name one by its system and key.",
        ["Verb", "Spell", "From"],
        shared_verbs(&reading.pack.spells),
    );
    Ok(reading)
}

/// Separates the forms and the spell code, and lists the rest in the report.
fn sort_out(
    entries: &[Entry],
    contents: Vec<Content>,
    report: &mut Report,
) -> (Vec<Form>, Vec<Arc<SourceFile>>) {
    let (mut forms, mut code) = (Vec::new(), Vec::new());
    let mut unrelated: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for (entry, content) in entries.iter().zip(contents) {
        let mut list = |reason: &str| report.not_read.push((entry.name.clone(), reason.into()));
        match content {
            Content::Text(Document::Forms(found)) => {
                forms.extend(found);
                report.files_read += 1;
            }
            Content::SpellCode(file) => {
                code.push(file);
                report.files_read += 1;
            }
            Content::OtherCode => report.files_read += 1,
            Content::Text(Document::Template) => list("it is a form that has not been filled in"),
            Content::Text(Document::Pointer) => list("it is a pointer to spells kept elsewhere"),
            Content::Text(Document::Note) => list("it is a note, not a form"),
            Content::Skipped(reason) => list(&reason),
            Content::Unrelated => {
                let folder = entry.name.rsplit_once('/').map_or(".", |(folder, _)| folder);
                unrelated.entry(folder).or_default().push(&entry.name);
            }
        }
    }
    for (folder, names) in unrelated {
        if names.len() > MOST_LISTED {
            let reason = format!("{} files here are neither forms nor LPC", names.len());
            report.not_read.push((format!("{folder}/"), reason));
        } else {
            let listed =
                names.into_iter().map(|name| (name.into(), "it is neither a form nor LPC".into()));
            report.not_read.extend(listed);
        }
    }
    (forms, code)
}

fn read_objects(code: &[Arc<SourceFile>], tree: &Tree, files: &Files) -> IndexMap<String, Object> {
    let headers: Mutex<HashMap<&str, Option<Arc<SourceFile>>>> = Mutex::default();
    let header = |path: &str, from: &SourceFile| {
        let Resolved::Source(name) = tree.resolve(path, &from.name) else { return None };
        let load = || files.read(&tree.folder.join(name), name).ok();
        headers.lock().ok()?.entry(name).or_insert_with(load).clone()
    };
    let read = |file: &Arc<SourceFile>| (file.name.clone(), object::read(file, header));
    code.par_iter().map(read).collect::<Vec<_>>().into_iter().collect()
}

fn no_spells(path: &Path, report: &Report) -> InputError {
    let first = report.not_read.iter().find(|(name, _)| name.contains("SPELLS"));
    let first = first.or(report.not_read.first().filter(|_| report.not_read.len() == 1));
    let detail = first.map(|(name, reason)| format!(" ({name}: {reason})")).unwrap_or_default();
    InputError::Unusable(format!(
        "nothing to read in {}: it holds no SPELLS form and no object that adds a spell{detail}",
        path.display()
    ))
}

fn summary((forms, formless): (usize, usize), systems: usize, has_source: bool) -> String {
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let objects = match (has_source, formless) {
        (false, _) => {
            "The input holds no LPC source, so no form was checked against its object".into()
        }
        (true, 0) => "Each spell object that was found has a form".into(),
        (true, _) => format!("The objects define {} with no form", counted(formless, "spell")),
    };
    format!("LPC: {} in {}. {objects}.", counted(forms, "form"), counted(systems, "system"))
}

fn shared_verbs(spells: &[Spell]) -> Vec<[String; 3]> {
    let mut by_verb: IndexMap<&str, Vec<&Spell>> = IndexMap::new();
    for spell in spells {
        by_verb.entry(spell.verb.as_deref().unwrap_or_default()).or_default().push(spell);
    }
    by_verb.retain(|_, sharing| sharing.len() > 1);
    let row = |verb: &str, spell: &Spell| {
        [verb.into(), format!("{}:{}", spell.system, spell.key), spell.origin.file.to_string()]
    };
    by_verb.iter().flat_map(|(verb, all)| all.iter().map(|spell| row(verb, spell))).collect()
}
