//! The values that scripts save on a mobile, an item or the world.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::ledger::{Ledger, group_of_ledgers};
use crate::{ItemId, MobileId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Owner {
    World,
    Mobile(MobileId),
    Item(ItemId),
}

/// A fraction is kept as its bits, which a save cannot round.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Property {
    Flag(bool),
    Whole(i64),
    Fraction(u64),
    Text(CompactString),
}

pub(super) type Key = (Owner, CompactString);

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Properties {
    values: Ledger<Key, Property>,
    /// The bytes that an owner's properties take, counted when one is first set.
    #[serde(skip)]
    sizes: Ledger<Owner, u64>,
}

group_of_ledgers!(Properties { values, sizes });

impl Properties {
    fn of(&self, owner: Owner) -> impl Iterator<Item = (&Key, &Property)> {
        let from_first = self.values.range((owner, CompactString::default())..);
        from_first.take_while(move |(key, _)| key.0 == owner)
    }

    pub(super) fn remove_owner(&mut self, owner: Owner) -> Vec<(CompactString, Property)> {
        let keys: Vec<Key> = self.of(owner).map(|(key, _)| key.clone()).collect();
        self.sizes.remove(&owner);
        keys.into_iter().filter_map(|key| self.values.remove(&key).map(|it| (key.1, it))).collect()
    }

    pub(super) fn add_owner(&mut self, owner: Owner, values: Vec<(CompactString, Property)>) {
        self.sizes.remove(&owner);
        values.into_iter().for_each(|(name, value)| self.values.insert((owner, name), value));
    }
}

/// What setting a property came to.
#[cfg(feature = "lua")]
pub(super) struct Written {
    /// The bytes that were copied or counted.
    pub(super) bytes_handled: u64,
    /// The size of all the owner's properties, if it has grown.
    pub(super) grown_to: Option<u64>,
}

#[cfg(feature = "lua")]
impl Properties {
    pub(super) fn get(&self, key: &Key) -> Option<&Property> {
        self.values.get(key)
    }

    /// Sets a property, or with `None` removes it.
    pub(super) fn set(&mut self, key: Key, value: Option<Property>) -> Written {
        let (owner, known) = (key.0, self.sizes.get(&key.0).copied());
        let before =
            known.unwrap_or_else(|| self.of(owner).map(|(key, value)| size(key, value)).sum());
        let [old, new] = [self.values.get(&key), value.as_ref()]
            .map(|value| value.map_or(0, |value| size(&key, value)));
        match value {
            Some(value) => self.values.insert(key, value),
            None => drop(self.values.remove(&key)),
        }
        match before.saturating_sub(old) + new {
            0 => drop(self.sizes.remove(&owner)),
            after => self.sizes.insert(owner, after),
        }
        Written {
            bytes_handled: old + new + if known.is_some() { 0 } else { before },
            grown_to: (new > old).then(|| before + new - old),
        }
    }
}

/// The bytes that a property counts for.
#[cfg(feature = "lua")]
fn size((_, name): &Key, value: &Property) -> u64 {
    const OVERHEAD: usize = 64;
    let text = if let Property::Text(text) = value { text.len() } else { 0 };
    (OVERHEAD + name.len() + text) as u64
}
