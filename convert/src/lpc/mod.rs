//! LPC SPELLS forms and spell objects.

mod code;
mod exclude;
mod form;
mod keys;
mod link;
mod paths;
mod prose;
mod rules;
mod scan;
#[cfg(test)]
mod tests;
mod tree;
mod write;

use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use spellwright_schema::{InputError, SourceFile, Spell, SpellStatus};

use self::code::{Scanned, Sources};
use self::exclude::Exclusions;
use self::form::{Document, Form};
use self::scan::{Content, Entry};
use self::tree::Tree;
use crate::report::Importance;
use crate::{ReadOptions, Reading, Report};

pub(crate) use rules::RULES;
pub(crate) use write::{export, export_onto};

/// The byte ranges of the comments in a file of code. Forms and prose have none.
pub(crate) fn find_comments(file: &SourceFile) -> Vec<Range<usize>> {
    if tree::is_source(&file.name) { code::comment_ranges(&file.text) } else { Vec::new() }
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
            || match entry.read(&tree, &options.files) {
                Content::Code(code) => code.is_marked(),
                Content::Text(text) => matches!(text, Document::Forms(_) | Document::Template),
                _ => false,
            }
    };
    let files = &options.files;
    let has_spells = |domain: PathBuf| files.canonicalize(&domain.join("open/SPELLS")).is_ok();
    let domains = files.walk(&path.join("d")).max_depth(1).map(|domain| domain.path);
    domains.chain([path.to_owned()]).any(has_spells)
        || scan::entries(path, &options.files).take(MOST_SNIFFED).any(is_telling)
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
    let exclusions = Exclusions::new(&options.exclude)?;
    let mut tree = Tree::new(path, &options.files);
    let contents = scan::read_all(path, &tree, &options.files, &exclusions);
    let mut reading = Reading::default();
    let (mut forms, scanned) = sort_out(contents, &options.exclude, &mut tree, &mut reading.report);
    for Form { spell, .. } in &mut forms {
        (spell.status, spell.guild) = (Some(SpellStatus::Live), tree.guild(&spell.origin.file));
    }

    let sources = Sources::new(&tree, &options.files, scanned);
    let linked = if tree.has_source() {
        link::link(&mut forms, &code::survey(&sources), &sources, options.all_spells)
    } else {
        Default::default()
    };
    sources.discard_texts(|file| linked.reported.contains(&file));
    if forms.is_empty() && linked.formless.is_empty() {
        return Err(no_spells(path, &reading.report));
    }
    let (form_count, objects) = (forms.len(), account_of(&linked.formless, tree.has_source()));
    reading.diagnostics = linked.faults;
    reading.diagnostics.extend(rules::copied_form::faults(&forms));
    reading.diagnostics.extend(forms.iter_mut().flat_map(|form| std::mem::take(&mut form.faults)));
    let spells = forms.into_iter().map(|form| form.spell).chain(linked.formless).collect();
    reading.pack = keys::pack(spells, &tree, options.system.as_deref());

    let report = &mut reading.report;
    let (forms, systems) =
        (counted(form_count, "form"), counted(reading.pack.systems.len(), "system"));
    report.summary.push(format!("LPC: {forms} in {systems}. {objects}."));
    report.table(
        Importance::Decision,
        "Not compared with an object",
        "Nothing shows that these forms, or these figures of theirs, are true.",
        ["Form", "Verb", "Why"],
        linked.not_compared,
    );
    report.table(
        Importance::Decision,
        "Missing parents",
        "The input lacks a file that the spell inherits, so only what the others set was read.",
        ["Spell", "From", "Parent"],
        missing_parents(&reading.pack.spells),
    );
    report.table(
        Importance::Decision,
        "Filled in from objects",
        "The form lacks these, and the spell's object gives them.",
        ["Form", "Fields", "Object"],
        linked.filled,
    );
    report.table(
        Importance::Information,
        "Shared verbs",
        "Several spells have each of these verbs. Name one by its system and key.",
        ["Verb", "Spell", "Status", "From"],
        shared_verbs(&reading.pack.spells),
    );
    Ok(reading)
}

/// Separates the forms and the code, tells the tree of both, and lists the rest in the report.
fn sort_out(
    contents: impl Iterator<Item = (Entry, Content)>,
    patterns: &[String],
    tree: &mut Tree,
    report: &mut Report,
) -> (Vec<Form>, Vec<Scanned>) {
    let (mut forms, mut code) = (Vec::new(), Vec::new());
    let mut excluded = vec![0; patterns.len()];
    let mut unrelated: IndexMap<String, Vec<String>> = IndexMap::new();
    for (entry, content) in contents {
        let mut list = |reason: &str| report.not_read.push((entry.name.clone(), reason.into()));
        let mut scanned = Scanned::refused();
        match content {
            Content::Text(Document::Forms(found)) => {
                forms.extend(found);
                report.files_read += 1;
            }
            Content::Code(found) => {
                scanned = found;
                report.files_read += 1;
            }
            // It is still there to be inherited or included.
            Content::Excluded(pattern) => {
                scanned = Scanned::default();
                excluded[pattern] += 1;
            }
            Content::Text(Document::Template) => list("it is a form that has not been filled in"),
            Content::Text(Document::Ledger) => {
                list("it holds several spells that cannot be told apart")
            }
            Content::Text(Document::Pointer) => list("it is a pointer to spells kept elsewhere"),
            Content::Text(Document::Note) => list("it is a note, not a form"),
            Content::Skipped(reason) => list(&reason),
            Content::Unrelated => {
                let folder = entry.name.rsplit_once('/').map_or(".", |(folder, _)| folder);
                unrelated.entry(folder.into()).or_default().push(entry.name);
                continue;
            }
        }
        if entry.is_file() && !tree::is_source(&entry.name) {
            tree.add_text(&entry.name);
        } else if entry.is_file() && tree.add_source(entry.name) {
            code.push(scanned);
        }
    }
    for (pattern, count) in patterns.iter().zip(excluded) {
        let reason = format!("the project excludes {} by this pattern", counted(count, "file"));
        report.not_read.push((pattern.clone(), reason));
    }
    for (folder, names) in unrelated {
        if names.len() > MOST_LISTED {
            let reason = format!("{} files here are neither forms nor LPC", names.len());
            report.not_read.push((format!("{folder}/"), reason));
        } else {
            let listed =
                names.into_iter().map(|name| (name, "it is neither a form nor LPC".into()));
            report.not_read.extend(listed);
        }
    }
    (forms, code)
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

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A sentence on the spells that have only an object.
fn account_of(formless: &[Spell], has_source: bool) -> String {
    use SpellStatus::*;
    if !has_source {
        return "The input holds no LPC source, so no form was checked against its object".into();
    } else if formless.is_empty() {
        return "Each spell object that was found has a form".into();
    }
    let share = |status| {
        let count = formless.iter().filter(|spell| spell.status == Some(status)).count();
        (count > 0).then(|| format!("{count} {status}"))
    };
    let shares: Vec<_> =
        [Live, Unregistered, Archived, Template].into_iter().filter_map(share).collect();
    let spells = counted(formless.len(), "spell");
    format!("The objects define {spells} with no form: {}", shares.join(", "))
}

fn missing_parents(spells: &[Spell]) -> impl Iterator<Item = [String; 3]> {
    spells.iter().flat_map(|spell| {
        let parents = spell.cdlib.iter().flat_map(|own| &own.missing_parents);
        parents.map(|parent| [full_key(spell), spell.origin.file.to_string(), parent.clone()])
    })
}

fn full_key(spell: &Spell) -> String {
    format!("{}:{}", spell.system, spell.key)
}

fn shared_verbs(spells: &[Spell]) -> Vec<[String; 4]> {
    let mut by_verb: IndexMap<&str, Vec<&Spell>> = IndexMap::new();
    for spell in spells {
        by_verb.entry(spell.verb.as_deref().unwrap_or_default()).or_default().push(spell);
    }
    by_verb.retain(|_, sharing| sharing.len() > 1);
    let row = |verb: &str, spell: &Spell| {
        let status = spell.status.map(|status| status.to_string()).unwrap_or_default();
        [verb.into(), full_key(spell), status, spell.origin.file.to_string()]
    };
    by_verb.iter().flat_map(|(verb, all)| all.iter().map(|spell| row(verb, spell))).collect()
}
