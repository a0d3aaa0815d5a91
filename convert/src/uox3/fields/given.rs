//! A value as the server reads it.

use spellwright_schema::{Id, Number, Range};

use super::Context;
use crate::uox3::dfn::{BlockKind, Entry, Integer, Width};

/// The server cuts a name to this many bytes.
const LONGEST_NAME: usize = 127;

/// The value of one line. Reading it notes whether anything of its text is lost.
pub(in crate::uox3) struct Given<'a> {
    pub(super) text: &'a str,
    pub(super) comment: &'a str,
    /// The kind of block that it is in.
    pub(super) owner: BlockKind,
    pub(super) context: Context<'a>,
    whole: &'a str,
    width: Width,
    raw: Option<String>,
}

impl<'a> Given<'a> {
    pub(in crate::uox3) fn new(
        entry: &Entry<'a>,
        owner: BlockKind,
        width: Width,
        context: Context<'a>,
    ) -> Self {
        let (text, comment, whole) = (entry.value, entry.comment, entry.whole_value());
        let raw = (whole != text).then(|| whole.to_owned());
        Self { text, comment, owner, context, whole, width, raw }
    }

    /// Part of a line of a list.
    pub(in crate::uox3) fn of_text(text: &'a str, width: Width, context: Context<'a>) -> Self {
        Self { text, comment: "", owner: BlockKind::Other, context, whole: text, width, raw: None }
    }

    /// The text as written, if what was read of it does not say it all.
    pub(super) fn raw(self) -> Option<String> {
        self.raw
    }

    pub(super) fn lossy_if(&mut self, is_lossy: bool) {
        if is_lossy && self.raw.is_none() {
            self.raw = Some(self.whole.to_owned());
        }
    }

    /// Keeps a dictionary reference, with the text that it stands for as its comment.
    pub(super) fn stands_for(&mut self, text: Option<&str>) {
        self.raw = Some(text.map_or(self.text.into(), |text| format!("{}//{text}", self.text)));
    }

    pub(super) fn integer(&mut self, word: &str, limit: Width) -> Option<i64> {
        let number = Integer::read(word, self.context.conventions.reads_octal());
        let number = number.filter(|number| limit.wrap(number.value) == number.value);
        let is_plain = |number: Integer<'_>| {
            number.rest.is_empty() && (number.radix != 8 || number.value.abs() < 8)
        };
        self.lossy_if(!number.is_some_and(is_plain));
        Some(number?.value)
    }

    /// What is left of a number in the server's field.
    pub(super) fn wrap(&mut self, value: i64) -> i64 {
        self.lossy_if(self.width.wrap(value) != value);
        self.width.wrap(value)
    }

    /// The first number, or 0.
    pub(in crate::uox3) fn number(&mut self) -> i64 {
        let value = self.integer(self.text, Width::I32).unwrap_or(0);
        self.wrap(value)
    }

    /// Two numbers as written, or one for both.
    pub(super) fn two(&mut self) -> [i64; 2] {
        let (first, second) = self.text.split_once(' ').unwrap_or((self.text, self.text));
        [first, second].map(|word| self.integer(word.trim_ascii(), Width::I32).unwrap_or(0))
    }

    pub(super) fn pair(&mut self) -> [i64; 2] {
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
    pub(super) fn words(&mut self) -> Option<Vec<i64>> {
        let words = self.text.split(' ');
        let word = |word| self.integer(word, Width::I32).map(|value| self.wrap(value));
        words.map(word).collect()
    }

    /// The decimal fraction that it starts with.
    pub(super) fn fraction(&mut self) -> Option<Number> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let text = self.text.strip_prefix('+').unwrap_or(self.text);
        let (whole, rest) = text.split_at(digits(text));
        let part = rest.strip_prefix('.').map_or("", |rest| &rest[..digits(rest).min(6)]);
        self.lossy_if(rest.len() > part.len() + 1 || (!rest.is_empty() && part.is_empty()));
        format!("0{whole}.{part}0").parse().ok().filter(|_| whole.len() + part.len() > 0)
    }

    pub(super) fn name(&mut self) -> &'a str {
        self.lossy_if(self.text.len() > LONGEST_NAME);
        &self.text[..self.text.floor_char_boundary(LONGEST_NAME)]
    }

    /// The block that it names, if there is one.
    pub(super) fn reference<T>(&self, kind: BlockKind) -> Option<Id<T>> {
        self.context.catalog.id(kind, self.text)
    }
}
