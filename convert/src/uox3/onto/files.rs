//! The new text of a server's files, and their bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use spellwright_schema::{InputError, OutputFile, SourceFile};

use super::lines::LineChange;
use super::plan::Update;
use crate::Export;
use crate::uox3::server::{DfnFile, Library, Place};
use crate::uox3::syntax::{Edit, Role, Tree};
use crate::uox3::table::{ID_MARK, comment_text};
use crate::uox3::write::blocks::WrittenBlock;
use crate::uox3::write::files::{SourceEncoding, add_new_file};
use crate::uox3::write::headers::Placed;

/// The changes to a server's files.
pub(super) struct FileEdits<'a> {
    library: &'a Library<'a>,
    /// By the file's position in the library.
    edits: BTreeMap<usize, Vec<Edit>>,
    /// The lines to add at the end of each file, by its path below the server's folder.
    appended: BTreeMap<String, Vec<String>>,
    /// The encoding that the records of those lines had, by the same paths.
    encodings: BTreeMap<String, SourceEncoding>,
}

/// A file with its changes made.
pub(super) struct EditedFile {
    /// Its path below the server's folder.
    pub(super) name: String,
    pub(super) text: String,
    former: Former,
}

/// What there was of a file before the export.
enum Former {
    File(Arc<SourceFile>),
    /// It is new. Its records may come from a file that was not in UTF-8.
    Nothing(Option<SourceEncoding>),
}

impl<'a> FileEdits<'a> {
    pub(super) fn new(library: &'a Library<'a>) -> Self {
        Self {
            library,
            edits: BTreeMap::new(),
            appended: BTreeMap::new(),
            encodings: BTreeMap::new(),
        }
    }

    /// Makes the changes to the entries of a record's blocks, and gives it its title.
    pub(super) fn update(&mut self, update: &Update<'_>, changes: &[LineChange<'_>]) {
        let files = &self.library.files;
        let entries_of = |&(file, at): &Place| {
            files[file].blocks[at].entries.iter().map(move |entry| (file, entry.position()))
        };
        let entries: Vec<_> = update.places.iter().flat_map(entries_of).collect();
        let opening = update
            .places
            .last()
            .and_then(|&(file, at)| Some((file, files[file].tree.blocks()[at].open?)));
        let Some(opening) = opening else { return };
        let mut edit = |(file, position): (usize, usize),
                        make: &dyn Fn(&Tree<'_>, usize) -> Edit| {
            self.edits.entry(file).or_default().push(make(&files[file].tree, position));
        };
        if update.new.title.is_some() && update.new.title != update.old.title {
            edit(opening, &|tree, at| tree.set_code(&tree.lines()[at], &update.new.opening()));
        }
        if let Some(label) = update.new.label().filter(|&it| Some(it) != update.old.label()) {
            let end = entries.first().map_or(opening.1 + 1, |&(_, position)| position);
            let header =
                update.places.last().map(|&(file, at)| files[file].tree.blocks()[at].header);
            edit(opening, &|tree, at| {
                let above_entries = tree.lines().get(header.unwrap_or(at)..end).unwrap_or_default();
                match above_entries.iter().find_map(comment_text) {
                    Some(old) => Edit { bytes: tree.span(old), text: label.into() },
                    None => tree.insert_at(at + 1, &format!("// {label}")),
                }
            });
        }
        for change in changes {
            match *change {
                LineChange::SetValue(entry, value) => {
                    edit(entries[entry], &|tree, at| tree.set_value(&tree.lines()[at], value));
                }
                LineChange::SetLine(entry, code) => {
                    edit(entries[entry], &|tree, at| tree.set_code(&tree.lines()[at], code));
                }
                LineChange::Remove(entry) => {
                    edit(entries[entry], &|tree, at| tree.remove_line(&tree.lines()[at]));
                }
                LineChange::Insert(below, line) => {
                    let above = below.checked_sub(1).map_or(opening, |entry| entries[entry]);
                    edit(above, &|tree, at| {
                        let model = tree.lines()
                            [at + usize::from(below == 0 && !entries.is_empty())..]
                            .first();
                        let text = model.map_or("", |line| line.text());
                        let indent = &text[..text.len() - text.trim_ascii_start().len()];
                        tree.insert_at(at + 1, &format!("{indent}{line}"))
                    });
                }
            }
        }
    }

    pub(super) fn remove(&mut self, places: BTreeSet<Place>) {
        for (file, at) in places {
            let tree = &self.library.files[file].tree;
            self.edits.entry(file).or_default().push(tree.remove_block(&tree.blocks()[at]));
        }
    }

    /// Adds each block, given with its text, at the end of its file, which may be a new one.
    pub(super) fn append<'b>(
        &mut self,
        blocks: impl Iterator<Item = (&'b WrittenBlock<'b>, String)>,
    ) {
        let files = &self.library.files;
        // Paths that differ only in case are one file on Windows.
        let mut names: HashMap<String, Option<String>> = files
            .iter()
            .map(|it| {
                (path_of(it).to_lowercase(), it.tree.can_append().then(|| it.file.name.clone()))
            })
            .collect();
        for (block, text) in blocks {
            let mut path = block.placed.path.clone();
            let name = loop {
                let new_name = || Some(self.name_of_new_file(&block.placed, &path));
                match names.entry(path.to_lowercase()).or_insert_with(new_name) {
                    Some(name) => break name.clone(),
                    None => path.insert_str(path.len() - ".dfn".len(), "_new"),
                }
            };
            if let Some(encoding) = SourceEncoding::of(block.placed.record) {
                self.encodings.entry(name.clone()).or_insert(encoding);
            }
            let lines = self.appended.entry(name).or_default();
            lines.extend((!lines.is_empty()).then(String::new));
            let (header, mark) = (format!("[{}]", block.placed.header), id_mark(&block.placed));
            let marked = |line: &str| format!("{line}{}", if line == header { &mark } else { "" });
            lines.extend(text.lines().map(marked));
        }
    }

    /// The path below the server's folder of a file that has this one below `dfndata`.
    fn name_of_new_file(&self, block: &Placed<'_>, path: &str) -> String {
        let files = &self.library.files;
        let sibling = files.iter().find(|file| file.category == block.key.0);
        let Some(model) = sibling.or(files.first()) else { return path.into() };
        let mut parts: Vec<_> = model.file.name.split('/').collect();
        parts.truncate(parts.len().saturating_sub(model.group.split('/').count()));
        let (folder, below) = path.split_once('/').unwrap_or(("", path));
        if let Some(last) = parts.last_mut().filter(|_| sibling.is_none()) {
            *last = folder;
        }
        parts.into_iter().chain([below]).collect::<Vec<_>>().join("/")
    }

    /// The files whose text changes.
    pub(super) fn into_files(mut self) -> Result<Vec<EditedFile>, InputError> {
        let mut edited = Vec::new();
        for (position, file) in self.library.files.iter().enumerate() {
            let name = file.file.name.clone();
            let (edits, appended) = (self.edits.remove(&position), self.appended.remove(&name));
            if edits.is_none() && appended.is_none() {
                continue;
            }
            let with_blocks = |text: String| {
                let Some(lines) = appended else { return Some(text) };
                let tree = Tree::parse(&text);
                tree.print_with(vec![tree.append_block(lines.iter().map(String::as_str))])
            };
            let text = file.tree.print_with(edits.unwrap_or_default()).and_then(with_blocks);
            let text = text.ok_or_else(|| refusal(&name, "two changes fall on one line"))?;
            if text != file.file.text {
                edited.push(EditedFile::replacing(file.file, text));
            }
        }
        let ending = self.library.files.first().map_or("\n", |file| file.tree.line_ending());
        edited.extend(self.appended.into_iter().map(|(name, lines)| {
            let text =
                lines.iter().map(String::as_str).chain(["", "EOF"]).flat_map(|it| [it, ending]);
            let former = Former::Nothing(self.encodings.remove(&name));
            EditedFile { name, text: text.collect(), former }
        }));
        Ok(edited)
    }
}

/// A file's path below `dfndata`.
pub(super) fn path_of(file: &DfnFile<'_>) -> String {
    format!("{}/{}.dfn", file.category.folder(), file.group)
}

/// The comment for a new block's header, if reading that header would give another id.
fn id_mark(block: &Placed<'_>) -> String {
    let id = block.record.id();
    if block.has_fixed_header || block.header.rsplit(' ').next() == Some(id) {
        return String::new();
    }
    format!(" // {ID_MARK}{}", id.replace(['\n', '\r'], " "))
}

pub(super) fn refusal(file: &str, why: impl std::fmt::Display) -> InputError {
    InputError::Unusable(format!("cannot change {file}: {why}; no file was changed"))
}

impl EditedFile {
    pub(super) fn replacing(original: &Arc<SourceFile>, text: String) -> Self {
        Self { name: original.name.clone(), text, former: Former::File(original.clone()) }
    }

    /// Adds it to an export, in the encoding that it had. `on_disk` reads the bytes that it has now, and
    /// `record_with` names a record that has some text.
    pub(super) fn encode_into(
        self,
        export: &mut Export,
        on_disk: impl Fn(&SourceFile) -> Result<Vec<u8>, InputError>,
        record_with: impl Fn(&str) -> String,
    ) -> Result<(), InputError> {
        let too_long = |text: &'_ str| -> Option<String> {
            let tree = Tree::parse(text);
            tree.lines().iter().find(|line| line.role() == Role::TooLong).map(|it| it.text().into())
        };
        let old_text = if let Former::File(file) = &self.former { &file.text } else { "" };
        if let Some(line) = too_long(&self.text).filter(|line| !old_text.contains(line)) {
            let record =
                record_with(line.split_once('=').map_or(&*line, |(_, value)| value).trim());
            let why =
                format!("{record} has a line so long that the server would stop reading there");
            return Err(refusal(&self.name, why));
        }
        let original = match self.former {
            Former::File(file) => file,
            Former::Nothing(encoding) => {
                add_new_file(self.name, self.text, encoding, export);
                return Ok(());
            }
        };
        let encoding = original.encoding.name();
        if original.encode(&original.text) != Some(on_disk(&original)?) {
            let why = format!(
                "it is not all {encoding}, so other bytes would change too (--encoding may help)"
            );
            return Err(refusal(&self.name, why));
        }
        let Some(bytes) = original.encode(&self.text) else {
            let mut letters = self.text.matches(|letter: char| !letter.is_ascii());
            let letter =
                letters.find(|letter| original.encode(letter).is_none()).unwrap_or_default();
            let why = format!(
                "it is in {encoding}, which cannot hold the `{letter}` in {}",
                record_with(letter)
            );
            return Err(refusal(&self.name, why));
        };
        export.files.push(OutputFile::new(self.name, bytes));
        Ok(())
    }
}
