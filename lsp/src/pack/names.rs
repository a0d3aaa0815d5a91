//! What an id refers to, who else names that, and whether it can be renamed.

use std::ops::Range;

use spellwright_convert::editor::{Mentions, Refusal};
use spellwright_schema::{Attachment, Index, Kind, Pack, Record, SourceFile, Span, Uses};

use super::words::{Role, Word, is_of_a_name, occurrences, words};
use super::{PackView, word_at};

/// After these, a field or a whole record was not read, and a reference in it would be missed.
const LOADING_RULES: [&str; 4] = ["toml-syntax", "unknown-key", "missing-key", "invalid-value"];

/// A record that is named in the file.
struct Named<'a> {
    bytes: Range<usize>,
    record: &'a dyn Record,
    position: usize,
    index: Index<'a>,
}

impl Named<'_> {
    /// The field that holds its own id, then each field that refers to it.
    fn fields(&self) -> impl Iterator<Item = Span> {
        let kind = self.record.kind();
        let uses = Uses::of_kind(&self.index, kind);
        let users = uses.of(kind, self.position).iter();
        let users = users.map(|it| it.user.origin().span_of(&it.reference.path));
        let own = self.record.origin().span_of(kind.id_field());
        std::iter::once(own).chain(users).flatten().collect::<Vec<_>>().into_iter()
    }

    /// Where a TOML field spells its id out.
    fn spelt_in(&self, field: &Span) -> Vec<Span> {
        let file = field.file();
        let bytes = field.bytes().filter(|_| is_toml(file)).unwrap_or_default();
        let found = occurrences(&file.text[bytes.clone()], self.record.id());
        // A field that has no place of its own is given its record's header. A table is never in a
        // list, so that is a row of another's results, where the same word may be prose.
        let unspelt = if self.record.kind() == Kind::Table { "[" } else { "[[" };
        let found = found.filter(|_| !file.text[bytes.clone()].starts_with(unspelt));
        found.map(|it| Span::new(file, bytes.start + it.start..bytes.start + it.end)).collect()
    }
}

impl<'a> PackView<'a> {
    fn named_at(self, offset: usize) -> Option<Named<'a>> {
        let (pack, words) = (self.pack()?, words(&self.file.text));
        let word = word_at(&words, offset).filter(|word| word.role == Role::Value)?;
        let (kind, id, end) = match self.forms_of(&words, word)?.kind() {
            Some(kind) => (kind, word.text, word.bytes.end),
            // A formula names a table by a call.
            None => {
                let (before, after) =
                    word.text.split_at_checked(offset.checked_sub(word.bytes.start)?)?;
                let start = before.trim_end_matches(is_of_a_name).len();
                let end = word.text.len() - after.trim_start_matches(is_of_a_name).len();
                let is_argument = word.text[..start].contains('(');
                is_argument
                    .then(|| (Kind::Table, &word.text[start..end], word.bytes.start + end))?
            }
        };
        let mut own = words.iter().filter(|it| it.record == word.record && it.role == Role::Value);
        let system = own.find(|it| it.path == ["spell", "system"]).map(|it| it.text);
        let index = Index::new(pack);
        let position = index.position(kind, system, id)?;
        let record = pack.record(kind, position)?;
        // A spell's key may come after its system.
        Some(Named { bytes: end - record.id().len().min(id.len())..end, record, position, index })
    }

    /// The id at an offset, and the header of its record.
    pub(crate) fn definition(self, offset: usize) -> Option<(Range<usize>, Span)> {
        let named = self.named_at(offset)?;
        Some((named.bytes, named.record.origin().span.clone()?))
    }

    /// A field that does not spell the id out, as in another format, is mentioned as a whole.
    pub(crate) fn mentions(self, offset: usize) -> Option<Mentions> {
        let named = self.named_at(offset)?;
        let mut places = named.fields().map(|field| match named.spelt_in(&field) {
            spelt if spelt.is_empty() => vec![field],
            spelt => spelt,
        });
        let (definitions, mut references) = (places.next()?, places.flatten().collect::<Vec<_>>());
        references.dedup_by(|a, b| a.file().path == b.file().path && a.bytes() == b.bytes());
        Some(Mentions { definitions, references })
    }

    /// Whether writing `new` at all the [`Self::mentions`] of an offset keeps what they mean.
    /// Without `new`, whether any name could. `None` if no record is named there.
    pub(crate) fn check_rename(
        self,
        offset: usize,
        new: Option<&str>,
    ) -> Option<Result<(), Refusal>> {
        let (named, checked) = (self.named_at(offset)?, self.checked?);
        let (record, id) = (named.record, named.record.id());
        let place = |span: &Span| format!("{}:{}", span.file().name, span.line());
        let unread = || {
            let found = checked.findings.iter().find(|it| LOADING_RULES.contains(&it.rule.name))?;
            Some(format!("a field that cannot be read may name it, so mend this first: {found}"))
        };
        let fixed = || {
            if record.kind() == Kind::System {
                return Some(
                    "a system has the name of its file, which is not renamed from here".into(),
                );
            }
            let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| format!("the server knows {} by that number", record.address()))
        };
        let unspelt = || {
            let sources = record.origin().span.iter().filter(|span| !is_toml(span.file())).cloned();
            let field =
                sources.chain(named.fields()).find(|field| named.spelt_in(field).is_empty())?;
            Some(format!("{} has `{id}` in a form that cannot be edited from here", place(&field)))
        };
        let kept = || {
            let line = checked.files.iter().filter(|file| is_toml(file)).find_map(|file| {
                let bytes = kept_line_naming(file, id)
                    .filter(|_| record.origin().section.eq_ignore_ascii_case(id))?;
                Some(Span::new(file, bytes))
            })?;
            Some(format!(
                "{} keeps a server's line that may name `{id}`; change it there first",
                place(&line)
            ))
        };
        let clash = || {
            let taken = named.index.position(record.kind(), record.system(), new?);
            let other =
                self.pack()?.record(record.kind(), taken.filter(|&at| at != named.position)?)?;
            Some(format!("that clashes with {}", other.address()))
        };
        Some(match unread().or_else(fixed).or_else(unspelt).or_else(kept).or_else(clash) {
            Some(reason) => Err(Refusal(reason)),
            None => new.map_or(Ok(()), Refusal::unless_plain),
        })
    }
}

fn is_toml(file: &SourceFile) -> bool {
    file.has_extension("toml")
}

/// A line of a source that is kept as text, for an export to write again, and has `name` in it.
fn kept_line_naming(file: &SourceFile, name: &str) -> Option<Range<usize>> {
    let (text, name) = (file.text.to_ascii_lowercase(), name.to_ascii_lowercase());
    let words = text.contains(&name).then(|| words(&text))?;
    let names_it = |word: &&Word<'_>| {
        let is_kept = word.path.contains(&"legacy") || word.path == ["section", "lines"];
        let code = word.text.split("//").next().unwrap_or_default();
        is_kept && word.role == Role::Value && occurrences(code, &name).next().is_some()
    };
    words.iter().find(names_it).map(|word| word.bytes.clone())
}

/// Refuses if one of the user's own scripts or scenarios may mean the record called `name`.
pub(crate) fn refuse_if_attachments_name(
    pack: &Pack,
    name: &str,
    is_users: impl Fn(&SourceFile) -> bool,
) -> Result<(), Refusal> {
    for script in pack.scripts.iter().filter(|it| is_users(&it.file)) {
        if script.path == format!("scripts/spells/{name}.lua") {
            return Err(Refusal(format!(
                "{} is found by that name; rename the file first",
                script.path
            )));
        }
        Refusal::if_quoted(name, &script.path, &script.file.text)?;
    }
    for Attachment { path, file, .. } in pack.scenarios.iter().filter(|it| is_users(&it.file)) {
        let is_title = |word: &Word<'_>| word.path == ["scenario", "name"];
        let mut values =
            words(&file.text).into_iter().filter(|it| it.role == Role::Value && !is_title(it));
        if let Some(word) = values.find(|word| occurrences(word.text, name).next().is_some()) {
            return Err(Refusal::named_at(name, path, file.line_of(word.bytes.start)));
        }
    }
    Ok(())
}
