//! A map whose changes can be taken back.

use std::collections::BTreeMap;
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// State that a step changes, and that a failed step must leave as it was.
pub(crate) trait Undo {
    /// Keeps the changes since the last call, or takes them back.
    fn settle(&mut self, keep: bool);
}

/// An ordered map that remembers what each change replaced. It reads as a [`BTreeMap`].
#[derive(Clone, Debug)]
pub(crate) struct Ledger<K, V> {
    entries: BTreeMap<K, V>,
    replaced: Vec<(K, Option<V>)>,
}

impl<K: Ord + Clone, V: Clone> Ledger<K, V> {
    pub(crate) fn insert(&mut self, key: K, value: V) {
        let old = self.entries.insert(key.clone(), value);
        self.replaced.push((key, old));
    }

    pub(crate) fn remove(&mut self, key: &K) -> Option<V> {
        let old = self.entries.remove(key)?;
        self.replaced.push((key.clone(), Some(old.clone())));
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
        self.entries.entry(key).or_default()
    }

    /// Takes the first entry if `wanted`, for good.
    pub(crate) fn pop_first_if(&mut self, wanted: impl Fn(&K) -> bool) -> Option<(K, V)> {
        Some(self.entries.first_entry().filter(|first| wanted(first.key()))?.remove_entry())
    }
}

impl<K: Ord, V> Undo for Ledger<K, V> {
    #[inline(always)]
    fn settle(&mut self, keep: bool) {
        if !self.replaced.is_empty() {
            self.settle_changes(keep);
        }
    }
}

impl<K: Ord, V> Ledger<K, V> {
    #[inline(never)]
    fn settle_changes(&mut self, keep: bool) {
        if keep {
            return self.replaced.clear();
        }
        while let Some((key, old)) = self.replaced.pop() {
            match old {
                Some(value) => self.entries.insert(key, value),
                None => self.entries.remove(&key),
            };
        }
    }
}

impl<K, V> Deref for Ledger<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl<K, V> Default for Ledger<K, V> {
    fn default() -> Self {
        Self { entries: BTreeMap::new(), replaced: Vec::new() }
    }
}

/// A list of pairs, since JSON has only text for keys.
impl<K: Serialize, V: Serialize> Serialize for Ledger<K, V> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(&self.entries)
    }
}

impl<'de, K: Ord + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Ledger<K, V> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let entries = Vec::<(K, V)>::deserialize(from)?.into_iter().collect();
        Ok(Self { entries, replaced: Vec::new() })
    }
}
