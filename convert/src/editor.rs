//! What an editor can ask about a place in a file. [`ShardCache::with_file`] answers for UOX3
//! definitions.
//!
//! [`ShardCache::with_file`]: crate::ShardCache::with_file

use std::ops::Range;

use spellwright_schema::Span;

pub use crate::uox3::editor::DfnView;

/// What a [`Suggestion`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuggestionKind {
    /// A tag or a key.
    Key,
    /// The name of a block or a record.
    Name,
    /// One of a fixed list of words.
    Word,
}

/// One way to complete a word.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// The whole word.
    pub text: String,
    /// What it stands for.
    pub kind: SuggestionKind,
    /// A few words about it.
    pub detail: String,
}

/// The ways to complete the word before the cursor.
#[derive(Clone, Debug)]
pub struct Suggestions {
    /// The bytes of that word.
    pub replaced: Range<usize>,
    /// Those that start with the word, then those that have it further on, each in the order given.
    groups: [Vec<Suggestion>; 2],
    typed: String,
}

impl Suggestions {
    /// An editor asks again as the word grows, so more of a group than this is never needed.
    pub const MOST: usize = 300;

    /// None yet, for the word `typed` that ends at `cursor`.
    pub fn new(typed: &str, cursor: usize) -> Self {
        let replaced = cursor.saturating_sub(typed.len())..cursor;
        Self { replaced, groups: Default::default(), typed: typed.to_ascii_lowercase() }
    }

    /// Adds `text` if it holds the typed word in any letter case, and is not here already.
    pub fn offer(&mut self, text: &str, kind: SuggestionKind, detail: impl FnOnce() -> String) {
        let Some(start) = text.to_ascii_lowercase().find(&self.typed) else { return };
        let group = &mut self.groups[usize::from(start > 0)];
        if group.len() < Self::MOST && group.iter().all(|other| other.text != text) {
            group.push(Suggestion { text: text.into(), kind, detail: detail() });
        }
    }

    /// All of them, best first.
    pub fn iter(&self) -> impl Iterator<Item = &Suggestion> {
        self.groups.iter().flatten()
    }
}

/// Every place where one block or record is named.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// Where the name is given to it, and to any duplicate of it.
    pub definitions: Vec<Span>,
    /// Where others name it.
    pub references: Vec<Span>,
}

/// Why a name cannot be changed, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl Refusal {
    /// Refuses a new name that could be read as more than a name, or as a number. Letters must
    /// be ASCII: UOX3 compares names as bytes, and a shard's files may differ in encoding.
    pub fn unless_plain(name: &str) -> Result<(), Self> {
        let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
        let sentence = "a name must start with a letter, and have only letters from A to Z, digits, `_` and `-`";
        if is_plain { Ok(()) } else { Err(Self(sentence.into())) }
    }

    /// Refuses if a script has `name` in quotes, alone or before a comma and an amount, since only
    /// its author knows what that means.
    pub fn if_quoted(name: &str, script: &str, text: &str) -> Result<(), Self> {
        let is_quoted = |line: &str| {
            let mut words =
                line.split(['"', '\'', '`']).skip(1).flat_map(|it| it.split(',').next());
            words.any(|it| it.eq_ignore_ascii_case(name))
        };
        text.lines()
            .position(is_quoted)
            .map_or(Ok(()), |at| Err(Self::named_at(name, script, at + 1)))
    }

    /// The refusal for a line that may hold a reference, in a file that is not edited.
    pub fn named_at(name: &str, file: &str, line: usize) -> Self {
        Self(format!(
            "{file}:{line} may name `{name}` too, and is not edited for you; change it there first"
        ))
    }
}
