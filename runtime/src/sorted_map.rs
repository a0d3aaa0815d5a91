//! An ordered map that is quick at its low end.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

/// A [`BTreeMap`] that keeps an entry outside the tree if its key is the least when it is added.
/// Such an entry comes and goes for a few instructions. It is the common case: the timer that is
/// due next, or the only cast that is under way.
#[derive(Clone, Debug)]
pub(crate) struct SortedMap<K, V> {
    /// Its key is below every key of the tree.
    least: Option<(K, V)>,
    tree: BTreeMap<K, V>,
}

impl<K: Ord, V> SortedMap<K, V> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.tree.len() + usize::from(self.least.is_some())
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.least.is_none() && self.tree.is_empty()
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: &K) -> Option<&V> {
        match &self.least {
            Some((least, value)) if least == key => Some(value),
            _ if self.tree.is_empty() => None,
            _ => self.tree.get(key),
        }
    }

    pub(crate) fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        match &mut self.least {
            Some((least, value)) if least == key => Some(value),
            _ => self.tree.get_mut(key),
        }
    }

    /// The value to change, which is made first if there is none.
    pub(crate) fn or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.tree.extend(self.least.take());
        self.tree.entry(key).or_default()
    }

    #[inline]
    pub(crate) fn contains_key(&self, key: &K) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    pub(crate) fn first_key(&self) -> Option<&K> {
        match &self.least {
            Some((key, _)) => Some(key),
            None if self.tree.is_empty() => None,
            None => self.tree.first_key_value().map(|(key, _)| key),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.least.iter().map(|(key, value)| (key, value)).chain(&self.tree)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &K> {
        self.iter().map(|(key, _)| key)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    #[inline]
    pub(crate) fn range<R: RangeBounds<K>>(&self, keys: R) -> impl Iterator<Item = (&K, &V)> {
        let least = self.least.as_ref().filter(|(key, _)| keys.contains(key));
        let others = if self.tree.is_empty() { Default::default() } else { self.tree.range(keys) };
        least.map(|(key, value)| (key, value)).into_iter().chain(others)
    }

    /// Gives the value that the key had.
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: K, value: V) -> Option<V> {
        if self.is_empty() {
            self.least = Some((key, value));
            return None;
        }
        self.insert_among_others((key, value))
    }

    #[inline(never)]
    fn insert_among_others(&mut self, (key, value): (K, V)) -> Option<V> {
        if let Some((_, old)) = self.least.as_mut().filter(|(least, _)| *least == key) {
            return Some(std::mem::replace(old, value));
        }
        if self.first_key().is_some_and(|first| *first <= key) {
            return self.tree.insert(key, value);
        }
        let (key, value) = self.least.replace((key, value))?;
        self.tree.insert(key, value)
    }

    #[inline]
    pub(crate) fn remove(&mut self, key: &K) -> Option<V> {
        match self.least.take_if(|(least, _)| least == key) {
            Some((_, value)) => Some(value),
            None => self.tree.remove(key),
        }
    }

    #[inline]
    pub(crate) fn pop_first(&mut self) -> Option<(K, V)> {
        self.least.take().or_else(|| self.tree.pop_first())
    }
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self { least: None, tree: BTreeMap::new() }
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for SortedMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self { least: None, tree: entries.into_iter().collect() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn it_behaves_as_a_tree_does(steps in prop::collection::vec((0..4, 0..6), 0..60)) {
            let (mut map, mut tree) = (SortedMap::default(), BTreeMap::new());
            for (value, (step, key)) in steps.into_iter().enumerate() {
                match step {
                    0 => prop_assert_eq!(map.remove(&key), tree.remove(&key)),
                    1 => prop_assert_eq!(map.pop_first(), tree.pop_first()),
                    _ => prop_assert_eq!(map.insert(key, value), tree.insert(key, value)),
                }
                prop_assert!(map.iter().eq(&tree) && map.range(key..).eq(tree.range(key..)));
                prop_assert_eq!((map.len(), map.get(&key)), (tree.len(), tree.get(&key)));
                prop_assert_eq!(map.first_key(), tree.keys().next());
            }
        }
    }
}
