//! How a tag's value is written, and what it names. The functions here are the second column of
//! a kind's table.

pub(crate) use super::Width::{I8, I16, I32, U8, U16, U32};
use super::{KindRef, Width};

/// How the server reads a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The value is ignored; the tag is on whenever it is there.
    Bare,
    Text,
    /// One of these words, in any letter case.
    Word(&'static [&'static str]),
    /// The first number; 0 if there is none.
    Number,
    /// The same, in decimal only.
    Decimal,
    /// The first number; the server stops if there is none.
    RequiredNumber,
    /// A [`Shape::RequiredNumber`], or its old form of two hex bytes.
    NumberOrBytes,
    /// Two numbers that are rolled between, or one.
    Range,
    /// Two numbers in any order, or one for both.
    Pair,
    /// Numbers between single spaces, as many as one of these counts; any number if none is given.
    Numbers(&'static [usize]),
    /// Graphics to pick from, or only one in an old release.
    Graphics,
    /// This many bytes in hex without `0x`.
    HexBytes(usize),
    /// This many numbers between commas.
    Commas(usize),
    /// A decimal fraction; the server stops if there is none.
    Fraction,
    /// Names between this separator.
    Names(char),
    /// The blocks of which a GET runs one.
    Bases,
    /// `[weight|][LIST=]name[,amount]`.
    WeightedEntry,
    /// A number, or `LIST=name`.
    NumberOrList,
    /// [`ValueSpec::parts`] between this separator. Later parts may be left out.
    Parts(char),
}

/// What a value is the name or number of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// A block of any of these kinds.
    Blocks(Vec<KindRef>),
    /// An entry of `jse_fileassociations.scp`.
    Script,
    /// An entry of the dictionary, if the value is all digits.
    DictionaryEntry,
}

/// The numbers that make sense in the game, whatever the server accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plausible {
    /// Tenths of a skill point.
    Skill,
    /// The same, where it is the skill that never fails, and so is never low.
    Mastery,
    Hue,
    /// An `NPCAI` code.
    Behaviour,
    /// What a vendor asks, then what it pays.
    Prices,
    /// From the first to the second, with a sentence that says so.
    Within(i64, i64, &'static str),
}

/// Gives the kind and name of the block that some text names, if it names one.
pub(crate) type Lookup = fn(&str) -> Option<(KindRef, &str)>;

/// Everything that the rules and the reader know about a value.
#[derive(Clone, Debug)]
pub(crate) struct ValueSpec {
    pub(crate) shape: Shape,
    /// The size of the server's field for each number.
    pub(crate) width: Width,
    pub(crate) target: Option<Target>,
    /// In place of a target, where it depends on the text what is named.
    pub(crate) lookup: Option<Lookup>,
    /// For the first number, and for the later ones.
    pub(crate) plausible: [Option<Plausible>; 2],
    pub(crate) parts: Vec<ValueSpec>,
    /// How many of its parts the server cannot do without.
    pub(crate) fewest_parts: usize,
}

impl ValueSpec {
    pub(crate) fn naming(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The value names a block of this kind.
    pub(crate) fn of(self, kind: KindRef) -> Self {
        self.naming(Target::Blocks(vec![kind]))
    }

    pub(crate) fn looked_up_by(self, lookup: Lookup) -> Self {
        Self { lookup: Some(lookup), ..self }
    }

    pub(crate) fn with_at_least(self, fewest_parts: usize) -> Self {
        Self { fewest_parts, ..self }
    }

    pub(crate) fn plausible(self, every: Plausible) -> Self {
        self.first(every).second(every)
    }

    pub(crate) fn within(self, low: i64, high: i64, help: &'static str) -> Self {
        self.plausible(Plausible::Within(low, high, help))
    }

    pub(crate) fn first(mut self, plausible: Plausible) -> Self {
        self.plausible[0] = Some(plausible);
        self
    }

    pub(crate) fn second(mut self, plausible: Plausible) -> Self {
        self.plausible[1] = Some(plausible);
        self
    }

    /// The first kind of block that it may name.
    pub(crate) fn target_kind(&self) -> Option<KindRef> {
        match &self.target {
            Some(Target::Blocks(kinds)) => kinds.first().copied(),
            _ => None,
        }
    }

    /// The parts that `text` has, each with its description.
    pub(crate) fn split<'t>(&self, text: &'t str) -> impl Iterator<Item = (&'t str, &Self)> {
        let separator = if let Shape::Parts(separator) = self.shape { separator } else { ',' };
        text.splitn(self.parts.len(), separator).map(str::trim_ascii).zip(&self.parts)
    }
}

pub(crate) fn shaped(shape: Shape, width: Width) -> ValueSpec {
    ValueSpec {
        shape,
        width,
        target: None,
        lookup: None,
        plausible: [None; 2],
        parts: Vec::new(),
        fewest_parts: 0,
    }
}

pub(crate) fn bare() -> ValueSpec {
    shaped(Shape::Bare, I32)
}

pub(crate) fn text() -> ValueSpec {
    shaped(Shape::Text, I32)
}

pub(crate) fn word(words: &'static [&'static str]) -> ValueSpec {
    shaped(Shape::Word(words), I32)
}

pub(crate) fn number(width: Width) -> ValueSpec {
    shaped(Shape::Number, width)
}

pub(crate) fn required(width: Width) -> ValueSpec {
    shaped(Shape::RequiredNumber, width)
}

pub(crate) fn range(width: Width) -> ValueSpec {
    shaped(Shape::Range, width)
}

pub(crate) fn pair(width: Width) -> ValueSpec {
    shaped(Shape::Pair, width)
}

pub(crate) fn numbers(counts: &'static [usize], width: Width) -> ValueSpec {
    shaped(Shape::Numbers(counts), width)
}

pub(crate) fn fraction() -> ValueSpec {
    shaped(Shape::Fraction, I32)
}

pub(crate) fn hue() -> ValueSpec {
    number(U16).plausible(Plausible::Hue)
}

pub(crate) fn required_hue() -> ValueSpec {
    required(U16).plausible(Plausible::Hue)
}

/// Tenths of a skill point.
pub(crate) fn required_skill() -> ValueSpec {
    required(U16).plausible(Plausible::Skill)
}

/// A switch that is on only if it is exactly 1.
pub(crate) fn on_off() -> ValueSpec {
    required(I32).within(0, 1, "only 1 turns it on")
}

pub(crate) fn script() -> ValueSpec {
    number(U16).naming(Target::Script)
}

/// The name of a block of this kind.
pub(crate) fn name_of(kind: KindRef) -> ValueSpec {
    text().of(kind)
}

/// Values of different shapes between a separator.
pub(crate) fn parts(separator: char, parts: impl Into<Vec<ValueSpec>>) -> ValueSpec {
    ValueSpec { parts: parts.into(), ..shaped(Shape::Parts(separator), I32) }
}

/// `name`, `name,n` or `name,low high`.
pub(crate) fn stack_of(kind: KindRef) -> ValueSpec {
    parts(',', [name_of(kind), range(U16)])
}

/// A line of a weighted list. Its parts are the weight and the amount.
pub(crate) fn weighted_entry(kind: KindRef) -> ValueSpec {
    ValueSpec {
        parts: vec![number(I32).within(1, i64::MAX, "a weight is 1 or more"), range(U16)],
        ..shaped(Shape::WeightedEntry, I32).of(kind)
    }
}
