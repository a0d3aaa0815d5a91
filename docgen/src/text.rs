//! A line of text with links in it, before any format's escaping.

use std::fmt;
use std::ops::{Add, AddAssign};
use std::sync::Arc;

use minijinja::value::{Object, ObjectRepr};
use serde::{Serialize, Serializer};

use crate::place::Link;

/// Words, links and formulas. Nothing in it is ever read as markup.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Text(Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Span {
    Words(String),
    Code(String),
    /// A figure or a remark that follows a name.
    Aside(String),
    Link(String, Link),
    Styled(String, Style),
}

/// The emphasis that a description gives some words.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub(crate) is_bold: bool,
    pub(crate) is_italic: bool,
    /// Whether they are a superscript.
    pub(crate) is_raised: bool,
}

impl Span {
    pub(crate) fn words(&self) -> &str {
        match self {
            Self::Words(words)
            | Self::Code(words)
            | Self::Aside(words)
            | Self::Link(words, _)
            | Self::Styled(words, _) => words,
        }
    }

    /// The same kind of span with other words.
    fn saying(&self, words: &str) -> Self {
        match self {
            Self::Words(_) => Self::Words(words.into()),
            Self::Code(_) => Self::Code(words.into()),
            Self::Aside(_) => Self::Aside(words.into()),
            Self::Link(_, link) => Self::Link(words.into(), link.clone()),
            Self::Styled(_, style) => Self::Styled(words.into(), *style),
        }
    }
}

impl Text {
    pub(crate) fn link(words: impl Into<String>, to: impl Into<Link>) -> Self {
        Self(vec![Span::Link(words.into(), to.into())])
    }

    pub(crate) fn code(code: impl fmt::Display) -> Self {
        Self(vec![Span::Code(code.to_string())])
    }

    pub(crate) fn styled(words: String, style: Style) -> Self {
        if style == Style::default() {
            words.into()
        } else {
            Self(vec![Span::Styled(words, style)])
        }
    }

    /// Its first span with other words.
    pub(crate) fn relabelled(&self, words: &str) -> Self {
        Self(self.0.first().map(|span| span.saying(words)).into_iter().collect())
    }

    /// The part between two byte offsets of its words.
    pub(crate) fn slice(&self, bytes: std::ops::Range<usize>) -> Self {
        let mut offset = 0;
        let part = |span: &Span| {
            let words = span.words();
            let [start, end] =
                [bytes.start, bytes.end].map(|at| at.saturating_sub(offset).min(words.len()));
            offset += words.len();
            words.get(start..end).filter(|part| !part.is_empty()).map(|part| span.saying(part))
        };
        Self(self.0.iter().filter_map(part).collect())
    }

    pub(crate) fn aside(words: impl Into<String>) -> Self {
        let words = words.into();
        Self(if words.is_empty() {
            Vec::new()
        } else {
            vec![Span::Words(" ".into()), Span::Aside(words)]
        })
    }

    pub(crate) fn spans(&self) -> &[Span] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|span| span.words().is_empty())
    }

    /// The parts that are not empty, with `between` between them.
    pub(crate) fn join(parts: impl IntoIterator<Item = impl Into<Self>>, between: &str) -> Self {
        let parts = parts.into_iter().map(Into::into).filter(|part| !part.is_empty());
        parts.reduce(|all, part| all + between + part).unwrap_or_default()
    }

    /// "a, b and c", with `last` as its final joint.
    pub(crate) fn series(parts: impl IntoIterator<Item = impl Into<Self>>, last: &str) -> Self {
        let mut parts: Vec<Self> = parts.into_iter().map(Into::into).collect();
        let end = parts.pop().unwrap_or_default();
        Self::join([Self::join(parts, ", "), end], &format!(" {last} "))
    }

    pub(crate) fn capitalised(mut self) -> Self {
        if let Some(Span::Words(words)) = self.0.first_mut() {
            *words = crate::words::capitalised(words);
        }
        self
    }
}

impl<T: Into<Text>> AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        for span in more.into().0 {
            match (self.0.last_mut(), span) {
                (Some(Span::Words(words)), Span::Words(next)) => words.push_str(&next),
                (_, span) => self.0.push(span),
            }
        }
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self(if words.is_empty() { Vec::new() } else { vec![Span::Words(words)] })
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Self {
        words.clone().into()
    }
}

impl<T: Into<Text>> From<Option<T>> for Text {
    fn from(text: Option<T>) -> Self {
        text.map(Into::into).unwrap_or_default()
    }
}

/// The words alone.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(span.words()))
    }
}

/// A template prints it with its links; a filter sees the words alone.
impl Object for Text {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.spans() {
            [] => "".serialize(to),
            [Span::Words(words)] => words.serialize(to),
            _ => minijinja::Value::from_object(self.clone()).serialize(to),
        }
    }
}

/// Joins anything that is text into one [`Text`].
macro_rules! text {
    ($($part:expr),* $(,)?) => { $crate::text::Text::default() $(+ $part)* };
}

pub(crate) use text;
