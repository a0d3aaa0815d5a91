//! What is known of a value without running the code.

use std::rc::Rc;

use compact_str::CompactString;

use super::syntax::Name;
use crate::lpc::tree::FileId;

/// The most bytes of a string, or values in a collection, that are tracked.
pub(super) const LARGEST: usize = 2048;
/// With more alternatives than this, numbers become a range and other values unread.
const MOST_ALTERNATIVES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Value {
    Int(i64),
    Float(f64),
    Text(CompactString),
    /// A skill or stat, by the name of its constant.
    Skill(Name),
    Array(Rc<[Value]>),
    Mapping(Rc<[(Value, Value)]>),
    Function(Rc<Closure>),
    /// The object that is loaded from a path.
    Object(CompactString),
    ThisObject,
    Caster,
    /// Whom the spell is aimed at, who may be the caster.
    Target,
    /// The array of targets.
    Targets,
    /// What the player typed after the verb.
    Argument,
    /// Any whole number from the first to the second.
    Between(i64, i64),
    /// One of several values, by the branch that was taken. None of them is itself such a choice,
    /// computed or unread.
    OneOf(Rc<[Value]>),
    /// It depends on the caster or the cast. The text is a whole-number formula in the pack's
    /// language, in brackets unless it is a name or a call.
    Computed(Option<Rc<str>>),
    Unread,
    /// A setting that no call has set.
    #[default]
    Unset,
}

/// A function as a value, with the arguments that are bound already.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Closure {
    pub(super) name: Name,
    /// The file that named the function, whose private functions it may mean.
    pub(super) file: FileId,
    pub(super) bound: Vec<Option<Value>>,
}

impl Value {
    pub(super) const COMPUTED: Self = Self::Computed(None);

    pub(super) fn flag(is_set: bool) -> Self {
        Self::Int(is_set.into())
    }

    /// 1 or 0; either, if the answer is not known.
    pub(super) fn answer(answer: Option<bool>) -> Self {
        answer.map_or_else(|| Self::Int(0).join(Self::Int(1)), Self::flag)
    }

    /// The result of something that the reader does not work out, given what went into it.
    pub(super) fn unknown<'v>(inputs: impl IntoIterator<Item = &'v Self>) -> Self {
        if inputs.into_iter().any(Self::depends_on_cast) { Self::COMPUTED } else { Self::Unread }
    }

    pub(super) fn depends_on_cast(&self) -> bool {
        match self {
            Self::Caster | Self::Target | Self::Targets | Self::Argument | Self::Computed(_) => {
                true
            }
            Self::OneOf(values) | Self::Array(values) => values.iter().any(Self::depends_on_cast),
            _ => false,
        }
    }

    /// The value, or `Unread` if it is too large to track.
    pub(super) fn bounded(self) -> Self {
        if self.size() > LARGEST { Self::Unread } else { self }
    }

    pub(super) fn size(&self) -> usize {
        1 + match self {
            Self::Array(values) | Self::OneOf(values) => values.iter().map(Self::size).sum(),
            Self::Mapping(pairs) => {
                pairs.iter().map(|(key, value)| key.size() + value.size()).sum()
            }
            Self::Function(closure) => closure.bound.iter().flatten().map(Self::size).sum(),
            _ => 0,
        }
    }

    pub(super) fn alternatives(&self) -> &[Self] {
        match self {
            Self::OneOf(values) => values,
            single => std::slice::from_ref(single),
        }
    }

    /// Applies `convert` to each alternative.
    pub(super) fn map(&self, convert: impl FnMut(&Self) -> Self) -> Self {
        Self::any_of(self.alternatives().iter().map(convert)).unwrap_or(Self::Unread)
    }

    /// The value that is any one of `values`; `None` if there is none.
    pub(super) fn any_of(values: impl IntoIterator<Item = Self>) -> Option<Self> {
        values.into_iter().reduce(Self::join)
    }

    /// The value that is this on one branch and `other` on another.
    pub(super) fn join(self, other: Self) -> Self {
        match (&self, &other) {
            _ if self == other => return self,
            // A target that defaults to the caster, or is not found, is still the target.
            (Self::Target, rest) | (rest, Self::Target)
                if matches!(rest, Self::Caster | Self::Int(0)) =>
            {
                return Self::Target;
            }
            (Self::Computed(_) | Self::Unread, _) | (_, Self::Computed(_) | Self::Unread) => {
                return Self::unknown([&self, &other]);
            }
            _ => {}
        }
        let mut all = self.alternatives().to_vec();
        let is_new = |value: &&Self| !self.alternatives().contains(value);
        all.extend(other.alternatives().iter().filter(is_new).cloned());
        let choice = Self::OneOf(all.into());
        if choice.alternatives().len() <= MOST_ALTERNATIVES {
            return choice.bounded();
        }
        choice.bounds().map_or(Self::Unread, |(low, high)| Self::between(low, high))
    }

    pub(super) fn between(low: i64, high: i64) -> Self {
        if low == high { Self::Int(low) } else { Self::Between(low, high) }
    }

    /// The least and the greatest that it can be, if it is surely a whole number.
    pub(super) fn bounds(&self) -> Option<(i64, i64)> {
        self.alternatives().iter().try_fold((i64::MAX, i64::MIN), |(low, high), it| match *it {
            Self::Int(value) => Some((low.min(value), high.max(value))),
            Self::Between(least, most) => Some((low.min(least), high.max(most))),
            _ => None,
        })
    }

    /// Whether it counts as true, if that is certain.
    pub(super) fn truth(&self) -> Option<bool> {
        match self {
            Self::Int(value) => Some(*value != 0),
            Self::Float(value) => Some(*value != 0.0),
            Self::Between(low, high) => (*low > 0 || *high < 0).then_some(true),
            Self::OneOf(values) => {
                let first = values.first()?.truth()?;
                values.iter().all(|value| value.truth() == Some(first)).then_some(first)
            }
            Self::Text(_) | Self::Array(_) | Self::Mapping(_) | Self::Function(_) => Some(true),
            Self::ThisObject | Self::Caster | Self::Targets => Some(true),
            _ => None,
        }
    }

    /// Whether it is one plain value, so that it differs from any other such.
    pub(super) fn is_literal(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Float(_) | Self::Text(_))
    }

    pub(super) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn whole<T: TryFrom<i64>>(&self) -> Option<T> {
        match *self {
            Self::Int(value) => value.try_into().ok(),
            _ => None,
        }
    }

    /// A computed value with this formula, if there is one and it is short enough to be of use.
    pub(super) fn computed_by(formula: Option<String>) -> Self {
        const LONGEST_FORMULA: usize = 240;
        Self::Computed(formula.filter(|text| text.len() <= LONGEST_FORMULA).map(Into::into))
    }

    /// It as an operand of a formula.
    pub(super) fn term(&self) -> Option<String> {
        match self {
            Self::Int(value) if *value < 0 => Some(format!("({value})")),
            Self::Int(value) => Some(value.to_string()),
            Self::Between(low, high) if *low >= 0 => Some(format!("({low}..{high})")),
            Self::Computed(formula) => formula.as_deref().map(Into::into),
            _ => None,
        }
    }
}
