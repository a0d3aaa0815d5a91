//! Giving each comment of a block to the record, or to the field that its line fills.

use std::cell::OnceCell;
use std::ops::Range;

use compact_str::{CompactString, format_compact};
use foldhash::HashMap;
use spellwright_schema::{Comments, Kind, Stored, Value};

use super::{BlockReader, Context, IGNORED, Tagged, apply_line};
use crate::uox3::server::{DfnLine, Repeat, Target};
use crate::uox3::syntax::Line;

/// What starts a comment that silences a rule. It is about its own file, DFN or TOML, so it stays there.
pub(in crate::uox3) const DIRECTIVE: &str = "spellwright:";

/// What starts a comment on a header that gives the block's id, where the header cannot.
pub(in crate::uox3) const ID_MARK: &str = "pack id: ";

/// The id that a header's comment gives its block, if it gives one.
pub(in crate::uox3) fn marked_id<'a>(header: &Line<'a>) -> Option<&'a str> {
    header.comment()?.strip_prefix(ID_MARK)?.split_whitespace().next()
}

/// Where in a record a line went.
pub(in crate::uox3) enum Destination {
    /// The field at this dotted path.
    Field(CompactString),
    /// One more entry of the list at this path, with the value that the line alone gives it.
    Entry(CompactString, Value),
    /// The same place as the line above it, as a dye does.
    Previous,
    /// The same place as a line below it, as the first corner of an area does.
    Next,
    /// Nowhere that the pack shows, as a value that is the default does.
    Record,
}

/// A record that knows where its lines went.
pub(in crate::uox3) trait Commented {
    fn destination(&self, entry: &DfnLine<'_>, context: Context<'_>) -> Destination;
}

/// A line's field is the one that it changes in an empty record, so no table has to name it twice.
impl<T: Tagged + Stored> Commented for T {
    fn destination(&self, entry: &DfnLine<'_>, context: Context<'_>) -> Destination {
        let mut filled = T::default();
        if apply_line(&mut filled, entry, context) {
            return match changed_field(&T::default().to_value(), &filled.to_value()) {
                Some(field) => field,
                None if entry.tag().is_some_and(|tag| tag.is_remembered) => Destination::Next,
                None => Destination::Record,
            };
        }
        let key =
            entry.recognised().map_or_else(|| entry.key().to_uppercase(), |it| it.name.0.into());
        let is_kept = |key: &str| !self.legacy().get(key).is_empty();
        match entry.tag().and_then(|tag| T::table().field(tag)) {
            _ if is_kept(&key) => Destination::Field(format_compact!("legacy.{key}")),
            Some(_) if !is_kept(IGNORED) => Destination::Previous,
            _ => Destination::Record,
        }
    }
}

/// The innermost field of `after` that holds all that differs from `before`.
fn changed_field(before: &Value, after: &Value) -> Option<Destination> {
    let Value::Table(fields) = after else { return None };
    let (name, value) = fields.iter().find(|(name, value)| before.get(name) != Some(value))?;
    let (mut path, mut value) = (name.clone(), value);
    while let Value::Table(inner) = value {
        let [(name, only)] = inner.as_slice() else { break };
        (path, value) = (format_compact!("{path}.{name}"), only);
    }
    Some(match value {
        Value::List(entries) if entries.len() == 1 => Destination::Entry(path, entries[0].clone()),
        _ => Destination::Field(path),
    })
}

/// A line's comment, without any directive to Spellwright, unless that leaves nothing.
pub(in crate::uox3) fn comment_text<'a>(line: &Line<'a>) -> Option<&'a str> {
    let text = line.comment().filter(|text| !text.starts_with(ID_MARK))?;
    let text =
        text.find(DIRECTIVE).map_or(text, |at| text[..at].trim_end_matches(['/', ' ', '\t']));
    (!text.is_empty()).then_some(text)
}

/// Whether a line's comment is its value's text, as in `NAME=#//an orc`, which `legacy` keeps.
fn is_glossed(entry: &DfnLine<'_>) -> bool {
    entry.tag().is_some_and(|tag| tag.value.target == Some(Target::DictionaryEntry))
        && (entry.value() == "#" || entry.value().bytes().all(|byte| byte.is_ascii_digit()))
}

impl<'a> BlockReader<'a> {
    /// The lines whose comments are this block's: from the block above down to its `}`, and on to
    /// the end of the file if it is the last.
    fn commented_lines(&self) -> Range<usize> {
        let (tree, position) = (&self.file.tree, self.place.1);
        let end_of = |block: usize| tree.extent(&tree.blocks()[block]).end;
        let is_last = position + 1 == tree.blocks().len();
        let end = if is_last { tree.lines().len() } else { end_of(position) };
        position.checked_sub(1).map_or(0, end_of)..end
    }

    /// The first comment from its header down to its first entry, for a field to hold.
    pub(in crate::uox3) fn take_opening_comment(&mut self) -> Option<&'a str> {
        let tree = &self.file.tree;
        let extent = tree.extent(&tree.blocks()[self.place.1]);
        let end = self.block.entries.first().map_or(extent.end, |entry| entry.position());
        let comment = |line: usize| Some((line, comment_text(&tree.lines()[line])?));
        let (line, text) = (extent.start..end).find_map(comment)?;
        self.taken_comment = Some(line);
        Some(text)
    }

    /// Adds the block's comments. One above or beside a line goes to that line's field.
    pub(super) fn add_comments<T: Stored + Commented>(&self, record: &T, comments: &mut Comments) {
        let (tree, entries) = (&self.file.tree, &self.block.entries);
        if let Some(title) = self.block.title().filter(|_| !self.is_title_taken.get()) {
            comments.add("", title);
        }
        let open = tree.blocks()[self.place.1].open.unwrap_or(usize::MAX);
        let (mut paths, mut next_entry) = (FieldPaths::new(record, entries, self.context), 0);
        for line in self.commented_lines().filter(|&line| self.taken_comment != Some(line)) {
            let Some(text) = comment_text(&tree.lines()[line]) else { continue };
            next_entry += entries[next_entry..].partition_point(|entry| entry.position() < line);
            let Some(entry) = entries.get(next_entry).filter(|_| line > open) else {
                comments.add("", text);
                continue;
            };
            let is_beside = entry.position() == line;
            if is_beside && is_glossed(entry) {
                continue;
            }
            match paths.of(next_entry) {
                // The pack does not show the line, so the comment needs it to make sense.
                "" if is_beside => comments.add("", &format!("{}: {text}", entry.line)),
                path => comments.add(path, text),
            }
        }
    }
}

/// The dotted path of the field that each line of a block fills, worked out from the top as far
/// as is asked.
struct FieldPaths<'a, T> {
    record: &'a T,
    /// The record's fields, once they are needed.
    fields: OnceCell<Value>,
    entries: &'a [DfnLine<'a>],
    context: Context<'a>,
    /// The position of the first line that has not been looked at.
    next: usize,
    /// The path of the last line that was.
    latest: CompactString,
    list_lengths: HashMap<CompactString, usize>,
}

impl<'a, T: Stored + Commented> FieldPaths<'a, T> {
    fn new(record: &'a T, entries: &'a [DfnLine<'a>], context: Context<'a>) -> Self {
        let (fields, latest, list_lengths) = Default::default();
        Self { record, fields, entries, context, next: 0, latest, list_lengths }
    }

    /// The path for the line at `position`. Lines must be asked for from the top down.
    fn of(&mut self, position: usize) -> &str {
        let mut is_settled = self.next > position;
        while let Some(entry) = self.entries.get(self.next).filter(|_| !is_settled) {
            self.next += 1;
            is_settled = self.next > position;
            let adds = T::KIND == Kind::Section
                || entry.tag().is_some_and(|tag| tag.repeat == Repeat::Adds);
            // Further up, only the lines of lists matter: they decide the positions of entries.
            if !adds && self.next < position {
                continue;
            }
            match self.record.destination(entry, self.context) {
                Destination::Entry(list, value) if adds => {
                    let length = self.list_lengths.entry(list.clone()).or_default();
                    let counted = std::mem::replace(length, *length + 1);
                    let sorted = is_settled.then(|| self.place_in_set(&list, &value));
                    self.latest = format_compact!("{list}.{}", sorted.flatten().unwrap_or(counted));
                }
                Destination::Entry(path, _) | Destination::Field(path) => self.latest = path,
                Destination::Previous => {}
                Destination::Next => (self.latest, is_settled) = ("".into(), false),
                Destination::Record => self.latest.clear(),
            }
        }
        &self.latest
    }

    /// Where a script's number is in its list, which is sorted and so not in the order of lines.
    fn place_in_set(&self, list: &str, entry: &Value) -> Option<usize> {
        let Value::Numbered(..) = entry else { return None };
        let fields = self.fields.get_or_init(|| self.record.to_value());
        let Value::List(all) = fields.at(list)? else { return None };
        all.iter().position(|known| known == entry)
    }
}

/// The dotted path of the field that each line of a record's block says, or `""` for none.
pub(super) fn line_paths<T: Stored + Commented>(
    record: &T,
    entries: &[DfnLine<'_>],
    context: Context<'_>,
) -> Vec<CompactString> {
    let mut paths = FieldPaths::new(record, entries, context);
    (0..entries.len()).map(|at| paths.of(at).into()).collect()
}
