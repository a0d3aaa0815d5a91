//! Which parts of a line the server reads as numbers, and how.

use smallvec::SmallVec;
use spellwright_schema::{Diagnostic, Rule};

use super::Subject;
use crate::uox3::server::{Category, DfnLine, Integer, ListLine, Shape, ValueSpec, Width};

/// A word, and the whole number that the server reads at its start.
pub(super) type Word<'a> = (&'a str, Option<Integer<'a>>);

/// Text that the server reads as numbers.
pub(super) struct Field<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) entry: &'a DfnLine<'a>,
    pub(super) text: &'a str,
    /// Its description in the kind's table.
    pub(super) spec: &'a ValueSpec,
    /// The description's shape, or the one that it has for this text in this release.
    pub(super) shape: Shape,
    pub(super) width: Width,
    /// Every rule asks for them, so they are split and read once.
    words: SmallVec<[Word<'a>; 4]>,
}

impl<'a> Field<'a> {
    /// Its words as the server splits them, those that it never reads included.
    pub(super) fn words(&self) -> &[Word<'a>] {
        &self.words
    }

    /// Those that it reads.
    pub(super) fn words_read(&self) -> impl Iterator<Item = Word<'a>> {
        self.words.iter().copied().take(self.most())
    }

    fn split_words(&mut self) {
        let separator = if matches!(self.shape, Shape::Commas(_)) { ',' } else { ' ' };
        let keeps_empty = matches!(self.shape, Shape::Numbers(_) | Shape::Commas(_));
        for word in self.text.split([separator]).map(str::trim_ascii) {
            if keeps_empty || !word.is_empty() {
                self.words.push((word, self.integer(word)));
            }
        }
    }

    /// How many of its words the server reads.
    pub(super) fn most(&self) -> usize {
        match self.shape {
            Shape::Range | Shape::Pair => 2,
            Shape::Numbers(counts) => counts.last().copied().unwrap_or(usize::MAX),
            Shape::HexBytes(count) | Shape::Commas(count) => count,
            _ => 1,
        }
    }

    pub(super) fn integer(&self, word: &'a str) -> Option<Integer<'a>> {
        let octal = self.subject.library.conventions.reads_octal() && self.shape != Shape::Decimal;
        Integer::read(word, octal)
    }

    /// The whole numbers that the server reads, each with its word.
    pub(super) fn values(&self) -> impl Iterator<Item = (&'a str, i64)> {
        let is_whole = !matches!(self.shape, Shape::Fraction | Shape::HexBytes(_));
        let words = self.words.iter().take(if is_whole { self.most() } else { 0 });
        words.filter_map(|&(word, integer)| Some((word, integer?.value)))
    }

    /// Whether it is a spawn's list of coordinates with too many or too few, which is ignored.
    pub(super) fn is_ignored_for_its_count(&self) -> bool {
        self.subject.block.category == Category::Spawn
            && matches!(self.shape, Shape::Commas(count) if self.words.len() != count)
    }

    /// Whether it is all of a tag's value, and not a part such as an amount.
    pub(super) fn is_whole_value(&self) -> bool {
        self.entry.tag().is_some_and(|tag| std::ptr::eq(&tag.value, self.spec))
    }

    /// A finding that quotes the line.
    pub(super) fn report(&self, rule: &'static Rule, at: &str, fault: &str) -> Diagnostic {
        self.subject.report(
            rule,
            at,
            format_args!("in `{}`, {fault}", super::excerpt(self.entry.line)),
        )
    }
}

/// Calls `each` with every numeric part of a line.
pub(super) fn visit<'a>(
    subject: Subject<'a>,
    entry: &'a DfnLine<'a>,
    each: &mut impl FnMut(&Field<'a>),
) {
    let is_dropped = entry.lacks_value() && !subject.block.kind.shared_tags.is_empty();
    if let Some(tag) = entry.tag().filter(|_| !is_dropped) {
        visit_value(subject, entry, entry.text(), &tag.value, each);
    }
}

fn visit_value<'a>(
    subject: Subject<'a>,
    entry: &'a DfnLine<'a>,
    text: &'a str,
    spec: &'a ValueSpec,
    each: &mut impl FnMut(&Field<'a>),
) {
    let (shape, width) = match spec.shape {
        Shape::Bare | Shape::Text | Shape::Word(_) | Shape::Names(_) | Shape::Bases => return,
        // A line with no `=` has an empty value.
        Shape::Parts('=') => {
            let parts = [entry.key(), entry.value()].into_iter().zip(&spec.parts);
            return parts.for_each(|(text, part)| visit_value(subject, entry, text, part, each));
        }
        Shape::Parts(_) => {
            let missing = spec.parts[..spec.fewest_parts].get(spec.split(text).count());
            let parts = spec.split(text).chain(missing.map(|part| (&text[text.len()..], part)));
            return parts.for_each(|(text, part)| visit_value(subject, entry, text, part, each));
        }
        Shape::WeightedEntry => {
            let ListLine { weight, amount, .. } = ListLine::new(text);
            let parts = [weight, amount].into_iter().zip(&spec.parts);
            let present = parts.filter_map(|(text, part)| Some((text?, part)));
            return present.for_each(|(text, part)| visit_value(subject, entry, text, part, each));
        }
        Shape::NumberOrList if ListLine::new(text).nested.is_some() => return,
        Shape::NumberOrList => (Shape::Number, spec.width),
        Shape::NumberOrBytes if text.contains(' ') => (Shape::HexBytes(2), Width::U8),
        Shape::NumberOrBytes => (Shape::RequiredNumber, spec.width),
        Shape::Graphics if subject.library.conventions.has_random_id() => {
            (Shape::Numbers(&[]), spec.width)
        }
        Shape::Graphics => (Shape::Number, spec.width),
        shape => (shape, spec.width),
    };
    let mut field = Field { subject, entry, text, spec, shape, width, words: SmallVec::new() };
    field.split_words();
    each(&field);
}
