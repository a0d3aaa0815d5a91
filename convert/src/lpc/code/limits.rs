//! How far the reader follows code. Past a limit, the figures of the spell concerned are unread.

use std::fmt;

/// Tokens and directives handled in preprocessing one file.
pub(super) const MOST_TOKENS: usize = 1_000_000;
pub(super) const MOST_INCLUDE_DEPTH: usize = 32;
/// Macros within macros, and brackets or statements within one another.
pub(super) const MOST_NESTING: usize = 64;
/// Files that one object inherits, directly or not.
pub(super) const MOST_ANCESTORS: usize = 128;
/// Statements and expressions walked for one spell.
pub(super) const MOST_STEPS: usize = 200_000;
/// Calls, statements and expressions being walked at once.
pub(super) const MOST_WALK_DEPTH: usize = 256;
/// Rounds of a loop that are walked one by one. A longer loop leaves what it changes unknown.
pub(super) const MOST_ROUNDS: usize = 512;

/// A limit that was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lpc) enum Limit {
    Tokens,
    IncludeDepth,
    Nesting,
    Ancestors,
    InheritanceCycle,
    Steps,
    WalkDepth,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tokens => write!(f, "its code expands to over {MOST_TOKENS} tokens"),
            Self::IncludeDepth => write!(f, "its includes nest over {MOST_INCLUDE_DEPTH} deep"),
            Self::Nesting => write!(f, "its macros nest over {MOST_NESTING} deep"),
            Self::Ancestors => write!(f, "it inherits over {MOST_ANCESTORS} files"),
            Self::InheritanceCycle => write!(f, "its parents inherit each other in a cycle"),
            Self::Steps => write!(f, "its code takes over {MOST_STEPS} steps to follow"),
            Self::WalkDepth => write!(f, "its calls and brackets nest over {MOST_WALK_DEPTH} deep"),
        }
    }
}
