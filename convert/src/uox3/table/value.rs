//! A value as the server reads it.

use spellwright_schema::{Id, Number, Range, Seconds};

use super::{Codec, Context};
use crate::uox3::server::{DfnLine, Integer, LONGEST_NAME, Shape, Tag, TagName, ValueSpec, Width};
use crate::uox3::syntax::{Line, split_entry};

/// The value of one line, or a part of it. Reading it notes whether anything of its text is lost.
pub(in crate::uox3) struct TagValue<'a> {
    pub(in crate::uox3) text: &'a str,
    pub(in crate::uox3) context: Context<'a>,
    /// The latest line above it of each [`Tag::remembered`] tag, the most recent last.
    pub(super) remembered: &'a [&'a DfnLine<'a>],
    pub(super) syntax: Option<&'a Line<'a>>,
    pub(super) is_ignored: bool,
    spec: &'a ValueSpec,
    /// With what follows a second `=`.
    whole: &'a str,
    kept_comment: &'a str,
    raw: Option<String>,
}

impl<'a> TagValue<'a> {
    fn new(text: &'a str, whole: &'a str, spec: &'a ValueSpec, context: Context<'a>) -> Self {
        let raw = (whole != text).then(|| whole.to_owned());
        let (remembered, syntax, is_ignored) = (&[][..], None, false);
        Self { text, context, remembered, syntax, is_ignored, spec, whole, kept_comment: "", raw }
    }

    pub(in crate::uox3) fn of_line(
        entry: &DfnLine<'a>,
        tag: &'a Tag,
        context: Context<'a>,
    ) -> Self {
        let whole = if tag.is_whole_line { entry.line } else { entry.whole_value() };
        Self::new(entry.text(), whole, &tag.value, context)
    }

    /// A value that `legacy` keeps, with its comment if it has one.
    pub(in crate::uox3) fn of_kept(
        raw: &'a str,
        spec: &'a ValueSpec,
        context: Context<'a>,
    ) -> Self {
        let (whole, comment) = raw.split_once("//").unwrap_or((raw, ""));
        let (whole, kept_comment) = (whole.trim_ascii(), comment.trim_ascii());
        Self { kept_comment, ..Self::new(split_entry(whole).0, whole, spec, context) }
    }

    /// One of its [`ValueSpec::parts`], if the line has it.
    pub(in crate::uox3) fn part(&self, index: usize) -> Option<Self> {
        let (text, spec) = self.spec.split(self.text).nth(index)?;
        Some(Self::new(text, text, spec, self.context))
    }

    /// One of its parts as a field's type, if the line has it.
    pub(in crate::uox3) fn read_part<V: Codec>(&self, index: usize) -> Option<V> {
        V::read(&mut self.part(index)?)
    }

    /// Some of its text, to be read as the whole is.
    pub(in crate::uox3) fn with_text(&self, text: &'a str) -> Self {
        Self::new(text, text, self.spec, self.context)
    }

    /// Some of its text, to be read as one of its [`ValueSpec::parts`].
    pub(in crate::uox3) fn as_part(&self, index: usize, text: &'a str) -> Option<Self> {
        Some(Self::new(text, text, self.spec.parts.get(index)?, self.context))
    }

    /// The latest line above it of any [`Tag::remembered`] tag.
    pub(in crate::uox3) fn latest_remembered(&self) -> Option<(TagName, Self)> {
        let entry = self.remembered.last()?;
        entry.tag().map(|tag| (tag.name, Self::of_line(entry, tag, self.context)))
    }

    /// The latest line above it of any of these remembered tags.
    pub(in crate::uox3) fn latest_of(&self, tags: &[TagName]) -> Option<(TagName, Self)> {
        let entry = self.remembered.iter().rfind(|entry| tags.iter().any(|&tag| entry.is(tag)))?;
        entry.tag().map(|tag| (tag.name, Self::of_line(entry, tag, self.context)))
    }

    /// The value of the latest line above it of a remembered tag.
    pub(in crate::uox3) fn held<V: Codec>(&self, tag: TagName) -> Option<V> {
        V::read(&mut self.latest_of(&[tag])?.1)
    }

    /// Whether there is anything to read: an empty value is no number and no name.
    pub(super) fn is_readable(&self) -> bool {
        !self.text.is_empty() || matches!(self.spec.shape, Shape::Bare | Shape::Word(_))
    }

    /// The text after `//` on its line.
    pub(in crate::uox3) fn comment(&self) -> &'a str {
        self.syntax.and_then(Line::comment).unwrap_or(self.kept_comment)
    }

    /// Says that the line does nothing where it stands, so that it is kept whole.
    pub(in crate::uox3) fn ignore<T>(&mut self) -> Option<T> {
        self.is_ignored = true;
        None
    }

    /// The text as written, if what was read of it does not say it all.
    pub(super) fn into_raw(self) -> Option<String> {
        self.raw
    }

    /// Whether reading it has lost some of its text.
    pub(in crate::uox3) fn is_lossy(&self) -> bool {
        self.raw.is_some()
    }

    pub(in crate::uox3) fn lossy_if(&mut self, is_lossy: bool) {
        if is_lossy && self.raw.is_none() {
            self.raw = Some(self.whole.to_owned());
        }
    }

    /// Keeps a dictionary reference, with the text that it stands for as its comment.
    pub(in crate::uox3) fn stands_for(&mut self, text: Option<&str>) {
        self.raw = Some(text.map_or(self.text.into(), |text| format!("{}//{text}", self.text)));
    }

    fn integer(&mut self, word: &str, limit: Width) -> Option<i64> {
        let number = Integer::read(word, self.context.conventions.reads_octal());
        let number = number.filter(|number| limit.wrap(number.value) == number.value);
        let is_plain = |number: Integer<'_>| {
            number.rest.is_empty() && (number.radix != 8 || number.value.abs() < 8)
        };
        self.lossy_if(!number.is_some_and(is_plain));
        Some(number?.value)
    }

    /// What is left of a number in the server's field.
    pub(in crate::uox3) fn wrap(&mut self, value: i64) -> i64 {
        self.lossy_if(self.spec.width.wrap(value) != value);
        self.spec.width.wrap(value)
    }

    /// The first number, or 0.
    pub(in crate::uox3) fn number(&mut self) -> i64 {
        let value = self.unwrapped_number();
        self.wrap(value)
    }

    /// The same as it is written, even if the server's field is too small for it.
    pub(in crate::uox3) fn unwrapped_number(&mut self) -> i64 {
        self.integer(self.text, Width::I32).unwrap_or(0)
    }

    /// The first number as seconds, unless it is negative.
    pub(in crate::uox3) fn whole_seconds(&mut self) -> Option<Seconds> {
        Seconds::from_number(self.number().into())
    }

    /// Exactly `N` numbers between commas.
    pub(in crate::uox3) fn coordinates<const N: usize>(&mut self) -> Option<[i32; N]> {
        let words = self.text.split(',').map(str::trim_ascii);
        let read =
            |word| self.integer(word, Width::I32).and_then(|it| self.wrap(it).try_into().ok());
        words.map(read).collect::<Option<Vec<i32>>>()?.try_into().ok()
    }

    /// Two numbers as written, or one for both.
    pub(in crate::uox3) fn two(&mut self) -> [i64; 2] {
        let (first, second) = self.text.split_once(' ').unwrap_or((self.text, self.text));
        [first, second].map(|word| self.integer(word.trim_ascii(), Width::I32).unwrap_or(0))
    }

    pub(in crate::uox3) fn pair(&mut self) -> [i64; 2] {
        self.two().map(|value| self.wrap(value))
    }

    /// A roll. A negative start makes the tag do nothing.
    pub(in crate::uox3) fn range(&mut self) -> Option<Range> {
        let [first, second] = self.two();
        self.lossy_if(second < first);
        let low = if self.context.conventions.swaps_ranges() { first.min(second) } else { first };
        let [low, high] = [low, first.max(second)].map(|end| (end >= 0).then(|| self.wrap(end)));
        let low = i32::try_from(low?.max(0)).ok()?;
        Some(Range::new(low, i32::try_from(high?).ok()?.max(low)))
    }

    /// Numbers between single spaces.
    pub(in crate::uox3) fn numbers(&mut self) -> Option<Vec<i64>> {
        let words = self.text.split(' ');
        let word = |word| self.integer(word, Width::I32).map(|value| self.wrap(value));
        words.map(word).collect()
    }

    /// The decimal fraction that it starts with.
    pub(in crate::uox3) fn fraction(&mut self) -> Option<Number> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let text = self.text.strip_prefix('+').unwrap_or(self.text);
        let (whole, rest) = text.split_at(digits(text));
        let part = rest.strip_prefix('.').map_or("", |rest| &rest[..digits(rest).min(6)]);
        self.lossy_if(rest.len() > part.len() + 1 || (!rest.is_empty() && part.is_empty()));
        format!("0{whole}.{part}0").parse().ok().filter(|_| whole.len() + part.len() > 0)
    }

    pub(in crate::uox3) fn name(&mut self) -> &'a str {
        self.lossy_if(self.text.len() > LONGEST_NAME);
        &self.text[..self.text.floor_char_boundary(LONGEST_NAME)]
    }

    /// The block that it names, if there is one.
    pub(in crate::uox3) fn reference<T>(&self) -> Option<Id<T>> {
        let (kind, name) = match self.spec.lookup {
            Some(lookup) => lookup(self.text)?,
            None => (self.spec.target_kind()?, self.text),
        };
        self.context.catalog.id_by_name(kind, &kind.lookup_name(name, self.context.conventions))
    }

    /// A whole number, unless the text has none or too large a one.
    pub(in crate::uox3) fn number_if_any(&mut self) -> Option<i64> {
        self.integer(self.text, self.spec.width)
    }
}
