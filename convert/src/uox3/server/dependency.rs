//! Records which blocks of other files some work looks up, so that its result can be kept until
//! an edit changes one of them.
//!
//! The look-ups note themselves, so a rule or a reader needs no code for this. It must only reach
//! other files through them, and not hand its work to another thread.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use compact_str::ToCompactString;
use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::{Block, KindRef, key_of};

/// Something that a result can depend on.
#[derive(Clone, Copy)]
pub(crate) enum Dependency<'a> {
    /// Which block has this name, if any, and that block's id.
    Name(KindRef, &'a str),
    /// The same for the name of this block.
    NameOf(&'a Block<'a>),
    /// The entries of the blocks that have this one's name.
    LinesOf(&'a Block<'a>),
}

/// The hash of a [`Dependency`]. A collision only repeats some work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DependencyKey(u64);

thread_local! {
    /// What the innermost [`Memo`] that is being computed on this thread has looked up.
    static NOTED: RefCell<Option<Vec<DependencyKey>>> = const { RefCell::new(None) };
}

impl Dependency<'_> {
    pub(crate) fn key(self) -> DependencyKey {
        let (kind, name) = match self {
            Self::Name(kind, name) => (kind, key_of(name)),
            Self::NameOf(block) | Self::LinesOf(block) => {
                let number = block.number.map(|number| number.to_compact_string());
                (block.kind, number.unwrap_or_else(|| key_of(block.name())))
            }
        };
        DependencyKey(FixedState::default().hash_one((
            matches!(self, Self::LinesOf(_)),
            kind,
            name,
        )))
    }

    /// Makes the result that is being computed, if any, depend on it.
    pub(crate) fn note(self) {
        NOTED.with_borrow_mut(|noted| noted.iter_mut().for_each(|keys| keys.push(self.key())));
    }
}

/// A result, with what it was computed from.
pub(crate) struct Memo<T>(OnceLock<(T, Vec<DependencyKey>)>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Memo<T> {
    pub(crate) fn get_or_compute(&self, compute: impl FnOnce() -> T) -> &T {
        let with_keys = || {
            // A thread that waits inside one computation may be given another meanwhile.
            let outer = NOTED.replace(Some(Vec::new()));
            let value = compute();
            let mut keys = NOTED.replace(outer).unwrap_or_default();
            keys.sort_unstable();
            keys.dedup();
            (value, keys)
        };
        &self.0.get_or_init(with_keys).0
    }

    pub(crate) fn depends_on(&self, changed: &HashSet<DependencyKey>) -> bool {
        let keys = self.0.get().map_or(&[][..], |(_, keys)| keys);
        !changed.is_empty() && keys.iter().any(|key| changed.contains(key))
    }
}
