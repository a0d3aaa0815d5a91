//! One TOML file into records.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use encoding_rs::Encoding;
use foldhash::HashMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::comments;
use super::fields::Parsed;
use super::patch::Patch;
use super::pieces::{self, Piece};
use super::typed::{self, Node};
use crate::check::structure::{invalid_value, unknown_key};
use crate::parallel::*;
use crate::record::{ForKind, Place};
use crate::write::{SOURCE_ENCODING, SOURCE_FILE, SOURCE_HEADER};
use crate::{
    Address, Comments, Diagnostic, Index, Kind, Origin, Pack, SourceFile, Span, Stored,
    did_you_mean,
};

const PIECES_PER_TASK: usize = 64;

/// What one file holds.
#[derive(Default)]
pub(super) struct Document<'a> {
    /// Its new records in order, in the parts that they were read in.
    pub(super) added: Vec<Pack>,
    pub(super) patches: Vec<Patch<'a>>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

pub(super) fn read<'a>(file: &'a Arc<SourceFile>, earlier: &Index<'_>) -> Document<'a> {
    match read_in_pieces(file, earlier) {
        Some(added) => Document { added, ..Document::default() },
        None => Reader::new(file, earlier).read_whole(),
    }
}

/// The records of a file that has no fault and no patch. The places in a piece's tree count from
/// the start of the piece, so a file with either, which must point into it, is left to be read whole.
fn read_in_pieces(file: &Arc<SourceFile>, earlier: &Index<'_>) -> Option<Vec<Pack>> {
    if system_named_by(&file.name).is_some() {
        return None;
    }
    let pieces = pieces::split(&file.text);
    // The first piece may name the source file of them all.
    let (first, rest) = pieces.split_at_checked(1)?;
    let first = Reader::new(file, earlier).read_pieces(first)?;
    let rest = rest.par_chunks(PIECES_PER_TASK).map(|run| {
        let reader = Reader { source: first.source.clone(), ..Reader::new(file, earlier) };
        Some(reader.read_pieces(run)?.added)
    });
    let mut parts: Vec<Pack> = rest.collect::<Option<_>>()?;
    parts.insert(0, first.added);
    Some(parts)
}

struct Reader<'a, 'p> {
    file: &'a Arc<SourceFile>,
    earlier: &'p Index<'p>,
    source: Arc<str>,
    /// The group of the kind that was read last, for its records to share.
    group: Option<(Kind, Arc<str>)>,
    /// Where the piece that is being read starts; `None` if the file is read whole.
    piece_start: Option<usize>,
    syntax_errors: Vec<usize>,
    /// By where each record starts.
    comments: HashMap<usize, Comments>,
    added: Pack,
    document: Document<'a>,
}

impl<'a, 'p> Reader<'a, 'p> {
    fn new(file: &'a Arc<SourceFile>, earlier: &'p Index<'p>) -> Self {
        Self {
            file,
            earlier,
            source: file.shared_name(),
            group: None,
            piece_start: None,
            syntax_errors: Vec::new(),
            comments: HashMap::default(),
            added: Pack::default(),
            document: Document::default(),
        }
    }

    /// `None` at the first fault or patch.
    fn read_pieces(mut self, pieces: &[Piece]) -> Option<Self> {
        self.added = Pack::with_room_for(pieces.iter().map(|piece| piece.kind));
        for piece in pieces {
            let text = self.file.text.get(piece.bytes.clone())?;
            let mut root = typed::parse_faultless(text)?;
            self.read_root(text, &mut root);
            self.piece_start = Some(piece.bytes.start);
            // A system notes the place of every field as it is read.
            let record = piece.record(root).filter(|_| piece.kind != Kind::System)?;
            self.read_kind(piece.kind, vec![record]);
            if !(self.document.diagnostics.is_empty() && self.document.patches.is_empty()) {
                return None;
            }
        }
        Some(self)
    }

    fn read_whole(mut self) -> Document<'a> {
        let mut root = typed::parse(self.file, &mut self.document.diagnostics);
        let spans = self.document.diagnostics.iter().filter_map(|found| found.span.as_ref());
        self.syntax_errors = spans.map(Span::line).collect();
        self.syntax_errors.sort_unstable();

        if let Some(name) = system_named_by(&self.file.name) {
            if !root.contains_key("name") {
                root.insert(
                    typed::unplaced("name".into()),
                    typed::unplaced(DeValue::String(name.into())),
                );
            }
            let system = Spanned::new(self.file.line_range(1), DeValue::Table(root));
            self.comments.insert(system.span().start, comments::of_file(&self.file.text, &system));
            self.read_kind(Kind::System, vec![system]);
            return self.finish();
        }
        self.read_root(&self.file.text, &mut root);
        for (key, value) in root {
            let (at, key) = (Span::new(self.file, key.span()), key.into_inner());
            let kind = Kind::ALL.iter().find(|kind| kind.name() == key);
            let fault = match (kind, value.into_inner()) {
                (Some(&kind), DeValue::Array(entries)) => {
                    self.read_kind(kind, entries.into_iter().collect());
                    continue;
                }
                (Some(_), _) => invalid_value::RULE
                    .at(at, format!("`{key}` must be a list of records"))
                    .help(format!("start each one with `[[{key}]]`, in double brackets")),
                (None, _) => {
                    let hint = did_you_mean(
                        &key,
                        Kind::ALL.iter().map(|kind| kind.name()).chain([SOURCE_FILE]),
                    );
                    unknown_key::RULE.at(at, format!("unknown key `{key}`")).help(hint.unwrap_or(
                        "a file holds records such as `[[spell]]` and `[[mobile]]`".into(),
                    ))
                }
            };
            self.document.diagnostics.push(fault);
        }
        self.finish()
    }

    fn finish(self) -> Document<'a> {
        Document { added: vec![self.added], ..self.document }
    }

    /// Takes what a text has besides its records: their comments, and the name of their source.
    fn read_root(&mut self, text: &str, root: &mut DeTable<'_>) {
        self.comments = comments::by_record(text, root);
        if let Some(source) = self.take_text(root, SOURCE_FILE) {
            self.source = source.into();
        }
    }

    fn group(&mut self, kind: Kind) -> Arc<str> {
        self.group.take_if(|(known, _)| *known != kind);
        self.group.get_or_insert_with(|| (kind, group_of(kind, &self.file.name))).1.clone()
    }

    fn read_kind(&mut self, kind: Kind, entries: Vec<Node<'a>>) {
        kind.dispatch(Entries { reader: self, entries });
    }

    fn take_text(&mut self, table: &mut DeTable<'_>, key: &str) -> Option<String> {
        let value = table.remove(key)?;
        let text = value.get_ref().as_str().map(str::to_owned);
        if text.is_none() {
            let fault = invalid_value::RULE
                .at(Span::new(self.file, value.span()), format!("`{key}` must be text"));
            self.document.diagnostics.push(fault.help("put it in quotes"));
        }
        text
    }

    fn read_entry<T: Stored>(&mut self, mut entry: Node<'a>, next_start: usize) {
        let offset = self.piece_start.unwrap_or(0);
        let span = Span::new(self.file, offset + entry.span().start..offset + entry.span().end);
        let text_of = |key| {
            entry.get_ref().get(key).and_then(|value| value.get_ref().as_str()).map(Into::into)
        };
        let system = text_of("system").filter(|_| T::KIND == Kind::Spell);
        let address = text_of(T::KIND.id_field()).map(|id| Address { kind: T::KIND, system, id });

        let mut origin = Origin::default();
        (origin.file, origin.group) = (self.source.clone(), self.group(T::KIND));
        origin.comments = self.comments.remove(&entry.span().start).unwrap_or_default();
        origin.section = address.as_ref().map(|address| address.id.clone()).unwrap_or_default();
        if let DeValue::Table(fields) = entry.get_mut() {
            if let Some(file) = self.take_text(fields, SOURCE_FILE) {
                origin.file = file.into();
            }
            if let Some(header) = self.take_text(fields, SOURCE_HEADER) {
                origin.section = header.into();
            }
            if let Some(label) = self.take_text(fields, SOURCE_ENCODING) {
                origin.encoding = Encoding::for_label_no_replacement(label.as_bytes());
                if origin.encoding.is_none() {
                    let fault = format!("`{label}` is not an encoding");
                    let fault = invalid_value::RULE.at(span.clone(), fault);
                    self.document
                        .diagnostics
                        .push(fault.help("try `windows-1252`, or remove the key"));
                }
            }
        }
        if let Some(address) = &address {
            match Patch::target(self.earlier, address, &span) {
                Ok(None) => {}
                Ok(Some(position)) => {
                    self.document.patches.push(Patch {
                        file: self.file,
                        kind: T::KIND,
                        position,
                        entry,
                        comments: origin.comments,
                    });
                    return;
                }
                Err(fault) => {
                    self.document.diagnostics.push(*fault);
                    return;
                }
            }
        }
        if let (Kind::System, DeValue::Table(fields)) = (T::KIND, entry.get_mut())
            && !fields.contains_key("rules")
        {
            fields.insert(
                typed::unplaced("rules".into()),
                typed::unplaced(DeValue::String("none".into())),
            );
        }
        if T::KIND == Kind::System {
            super::fields::mark(&mut origin, self.file, &entry);
        } else {
            origin.parsed = Some(self.piece_start.map_or(Parsed::WithFile, |_| Parsed::Alone));
        }

        let mut faults = Vec::new();
        let record: Option<T> = typed::mending(entry, self.file, &mut faults);
        origin.lost_a_field = !faults.is_empty();
        if !self.syntax_errors.is_empty() {
            self.blame_syntax_errors(&span, next_start, address.as_ref(), &mut faults);
        }
        self.document.diagnostics.extend(
            faults.into_iter().map(|fault| Diagnostic { record: address.clone(), ..fault }),
        );
        match record {
            Some(mut record) => {
                origin.span = Some(span);
                *record.origin_mut() = origin;
                T::all_mut(&mut self.added).push(record);
            }
            None => self.added.unreadable.extend(address),
        }
    }

    /// An entry with a syntax error is unsound, and what the parser guessed there is no new fault.
    fn blame_syntax_errors(
        &mut self,
        start: &Span,
        end: usize,
        address: Option<&Address>,
        faults: &mut Vec<Diagnostic>,
    ) {
        let last_line = if end == usize::MAX { end } else { self.file.line_of(end) };
        let [from, to] = [start.line(), last_line]
            .map(|line| self.syntax_errors.partition_point(|&at| at < line));
        let lines = self.syntax_errors.get(from..to).unwrap_or_default();
        let on_bad_line =
            |span: &Span| span.line() == start.line() || lines.binary_search(&span.line()).is_ok();
        if !lines.is_empty() {
            faults.retain(|fault| !fault.span.as_ref().is_some_and(on_bad_line));
            // `typed::parse` gives its errors first and in line order.
            self.document.diagnostics[from..to]
                .iter_mut()
                .for_each(|fault| fault.record = address.cloned());
        }
    }
}

struct Entries<'r, 'a, 'p> {
    reader: &'r mut Reader<'a, 'p>,
    entries: Vec<Node<'a>>,
}

impl ForKind for Entries<'_, '_, '_> {
    type Output = ();

    fn run<T: Stored>(self) {
        T::all_mut(&mut self.reader.added).reserve_exact(self.entries.len());
        let mut entries = self.entries.into_iter().peekable();
        while let Some(entry) = entries.next() {
            let next_start = entries.peek().map_or(usize::MAX, |next| next.span().start);
            self.reader.read_entry::<T>(entry, next_start);
        }
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn below<'n>(name: &'n str, folder: &str) -> Option<&'n str> {
    let (start, rest) = name.split_at_checked(folder.len())?;
    rest.strip_prefix('/').filter(|_| start.eq_ignore_ascii_case(folder))
}

fn system_named_by(name: &str) -> Option<&str> {
    below(name, "data/systems").map(stem)
}

fn group_of(kind: Kind, name: &str) -> Arc<str> {
    match kind.place() {
        Place::Folder(folder) => stem(below(name, folder).unwrap_or(name)).into(),
        Place::File(_) => Arc::default(),
    }
}
