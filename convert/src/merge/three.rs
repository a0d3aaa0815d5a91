//! One thing as each of the three inputs has it.

use serde::Serialize;

/// A value for each input of a merge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Three<T> {
    /// For what both sides started from.
    pub base: T,
    /// For the side that wins conflicts.
    pub mine: T,
    /// For the other side.
    pub theirs: T,
}

impl<T> Three<T> {
    /// Applies `change` to each.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Three<U> {
        Three { base: change(self.base), mine: change(self.mine), theirs: change(self.theirs) }
    }

    /// Borrows each.
    pub fn each_ref(&self) -> Three<&T> {
        Three { base: &self.base, mine: &self.mine, theirs: &self.theirs }
    }

    /// Each with its name: `base`, `mine` and `theirs`.
    pub fn named(self) -> [(&'static str, T); 3] {
        [("base", self.base), ("mine", self.mine), ("theirs", self.theirs)]
    }

    pub(super) fn zip<U>(self, other: Three<U>) -> Three<(T, U)> {
        Three {
            base: (self.base, other.base),
            mine: (self.mine, other.mine),
            theirs: (self.theirs, other.theirs),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        [&self.base, &self.mine, &self.theirs].into_iter()
    }
}

impl<T> Three<Option<T>> {
    /// All three, if each input has one.
    pub(super) fn all(self) -> Option<Three<T>> {
        Some(Three { base: self.base?, mine: self.mine?, theirs: self.theirs? })
    }
}

impl<T: Copy> Three<T> {
    /// The side that changed, or `None` if both did and disagree.
    pub(super) fn changed_side(self, is_same: impl Fn(T, T) -> bool) -> Option<T> {
        if is_same(self.mine, self.base) || is_same(self.mine, self.theirs) {
            Some(self.theirs)
        } else {
            is_same(self.theirs, self.base).then_some(self.mine)
        }
    }
}
