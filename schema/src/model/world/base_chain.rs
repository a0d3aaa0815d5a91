//! Inheritance for the kinds that have one base and no variants: spawns and races.

use foldhash::HashMap;

use crate::{Id, Stored};

/// A record that may start from one other of its kind.
pub(crate) trait SingleBase: Stored {
    fn base_id(&self) -> Option<&Id<Self>>;

    /// Takes from `base`, which is already resolved, what this record does not set.
    fn inherit(&mut self, base: &Self);
}

/// Each record's position with its base's, bases first. The link that closes a loop is left out,
/// and given in the second list.
fn links<T: SingleBase>(records: &[T]) -> [Vec<(usize, usize)>; 2] {
    let positions: HashMap<&str, usize> =
        records.iter().enumerate().rev().map(|(at, record)| (record.id(), at)).collect();
    let base_of = |at: usize| positions.get(records[at].base_id()?.as_str()).copied();
    let (mut ordered, mut loops) = (Vec::new(), Vec::new());
    // For each record, the one from which the walk up its bases first reached it.
    let mut reached_from = vec![None; records.len()];
    for start in 0..records.len() {
        let (chain_start, mut at) = (ordered.len(), start);
        while reached_from[at].is_none() {
            reached_from[at] = Some(start);
            let Some(base) = base_of(at) else { break };
            let list = if reached_from[base] == Some(start) { &mut loops } else { &mut ordered };
            list.push((at, base));
            at = base;
        }
        ordered[chain_start..].reverse();
    }
    [ordered, loops]
}

/// Each record that has a base with all that it inherits, by its position. Missing bases and loops,
/// which `check` reports, are skipped.
pub(crate) fn resolve_heirs<T: SingleBase>(records: &[T]) -> HashMap<usize, T> {
    let mut heirs = HashMap::default();
    let [ordered, _] = links(records);
    for (at, base) in ordered {
        let mut heir = records[at].clone();
        heir.inherit(heirs.get(&base).unwrap_or(&records[base]));
        heirs.insert(at, heir);
    }
    heirs
}

/// Every record with all that it inherits, in order.
pub(super) fn resolve<T: SingleBase>(records: &[T]) -> Vec<T> {
    let mut heirs = resolve_heirs(records);
    let resolved = |(at, record): (usize, &T)| heirs.remove(&at).unwrap_or_else(|| record.clone());
    records.iter().enumerate().map(resolved).collect()
}

/// For each loop of bases, the record that closes it and that record's base.
pub(crate) fn cycles<T: SingleBase>(records: &[T]) -> impl Iterator<Item = (&T, &T)> {
    let [_, loops] = links(records);
    loops.into_iter().map(|(heir, base)| (&records[heir], &records[base]))
}

/// Lays the named fields of `$heir` over those of `$base`, as templates do: a value that is set
/// overwrites, tables merge by key, and lists are added to.
macro_rules! inherit_fields {
    ($heir:ident from $base:ident: $($field:ident)*) => {$(
        let own = std::mem::replace(&mut $heir.$field, Clone::clone(&$base.$field));
        crate::model::Inherit::lay(&mut $heir.$field, &own);
    )*};
}
pub(super) use inherit_fields;
