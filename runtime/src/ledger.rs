//! A map whose changes can be taken back.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::push::push_in_place;
use crate::sorted_map::SortedMap;

/// State that a step changes, and that a failed step must leave as it was.
pub(crate) trait Undo {
    /// Keeps the changes since the last call, or takes them back.
    fn settle(&mut self, keep: bool);
}

/// Implements [`Undo`] and `Clone` for a struct whose fields all have them.
macro_rules! group_of_ledgers {
    ($type:ty { $($field:ident),* }) => {
        $crate::reuse::clone_by_field!($type { $($field),* });

        impl $crate::ledger::Undo for $type {
            #[inline(always)]
            fn settle(&mut self, keep: bool) {
                $($crate::ledger::Undo::settle(&mut self.$field, keep);)*
            }
        }
    };
}
pub(crate) use group_of_ledgers;

/// An ordered map that remembers what each change replaced. It reads as a [`SortedMap`].
#[derive(Debug)]
pub(crate) struct Ledger<K, V> {
    entries: SortedMap<K, V>,
    replaced: Vec<(K, Option<V>)>,
}

impl<K: Ord + Clone, V: Clone> Ledger<K, V> {
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: K, value: V) {
        let old = self.entries.insert(key.clone(), value);
        push_in_place(&mut self.replaced, (key, old));
    }

    pub(crate) fn remove(&mut self, key: &K) -> Option<V> {
        let old = self.entries.remove(key)?;
        push_in_place(&mut self.replaced, (key.clone(), Some(old.clone())));
        Some(old)
    }

    pub(crate) fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let value = self.entries.get_mut(key)?;
        self.replaced.push((key.clone(), Some(value.clone())));
        Some(value)
    }

    /// The value to change, which is made first if there is none.
    pub(crate) fn or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.replaced.push((key.clone(), self.entries.get(&key).cloned()));
        self.entries.or_default(key)
    }

    /// Takes the first entry if `wanted`, for good.
    #[inline]
    pub(crate) fn pop_first_if(&mut self, wanted: impl Fn(&K) -> bool) -> Option<(K, V)> {
        if wanted(self.entries.first_key()?) { self.entries.pop_first() } else { None }
    }
}

impl<K: Ord, V> Undo for Ledger<K, V> {
    #[inline(always)]
    fn settle(&mut self, keep: bool) {
        match keep {
            _ if self.replaced.is_empty() => {}
            true if std::mem::needs_drop::<(K, V)>() => self.drop_replaced(),
            true => self.replaced.clear(),
            false => self.take_back(),
        }
    }
}

impl<K: Ord, V> Ledger<K, V> {
    /// Out of line, since every step settles every ledger and changes only one or two.
    #[inline(never)]
    fn drop_replaced(&mut self) {
        self.replaced.clear();
    }

    #[cold]
    fn take_back(&mut self) {
        while let Some((key, old)) = self.replaced.pop() {
            match old {
                Some(value) => self.entries.insert(key, value),
                None => self.entries.remove(&key),
            };
        }
    }
}

impl<K, V> Deref for Ledger<K, V> {
    type Target = SortedMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl<K: Ord + Clone, V: Clone> Clone for Ledger<K, V> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), replaced: self.replaced.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !(self.entries.is_empty() && source.entries.is_empty()) {
            self.entries.clone_from(&source.entries);
        }
        if !(self.replaced.is_empty() && source.replaced.is_empty()) {
            self.replaced.clone_from(&source.replaced);
        }
    }
}

impl<K, V> Default for Ledger<K, V> {
    fn default() -> Self {
        Self { entries: SortedMap::default(), replaced: Vec::new() }
    }
}

/// A list of pairs, since JSON has only text for keys.
impl<K: Ord + Serialize, V: Serialize> Serialize for Ledger<K, V> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.entries.iter())
    }
}

impl<'de, K: Ord + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Ledger<K, V> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let entries = Vec::<(K, V)>::deserialize(from)?.into_iter().collect();
        Ok(Self { entries, replaced: Vec::new() })
    }
}
