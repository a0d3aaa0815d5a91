//! Records that one side removed and the other still uses.

use compact_str::{CompactString, ToCompactString};
use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use spellwright_schema::{Formula, Kind, Value};

use super::Reason;
use super::conventions::era_bases;
use super::record::{MergedRecord, Outcome, for_each_reference};

/// Puts back each removed record that a merged one names, and all that it names in turn.
pub(super) fn restore_used(records: &mut [MergedRecord<'_>]) {
    let mut removed: HashMap<(Kind, CompactString), usize> = HashMap::default();
    let mut by_header: HashMap<(Kind, CompactString), usize> = HashMap::default();
    let mut pending = Vec::new();
    for (at, record) in records.iter().enumerate() {
        let (identity, versions) = (record.identity, &record.versions);
        if record.value().is_some() {
            pending.push(at);
        } else if versions.mine.is_some() || versions.theirs.is_some() {
            removed.insert((record.kind, identity.id.clone()), at);
            for version in versions.iter().flatten() {
                let header = version.record.origin().section.to_lowercase();
                by_header.insert((record.kind, header), at);
            }
            let in_system =
                identity.system.iter().map(|system| format!("{system}:{}", identity.id));
            removed.extend(in_system.map(|id| ((record.kind, id.into()), at)));
        }
    }
    if removed.is_empty() {
        return;
    }
    pending.reverse();
    let mut users: IndexMap<usize, IndexSet<usize>> = IndexMap::new();
    while let Some(user) = pending.pop() {
        let mut named = removed_era_bases(&records[user], &by_header, records);
        named.extend(names_in(&records[user]).iter().filter_map(|name| removed.get(name)));
        for used in named {
            let record = &mut records[used];
            if record.value().is_none() {
                let is_in_mine = record.versions.mine.is_some();
                record.outcome = if is_in_mine { Outcome::Mine } else { Outcome::Theirs };
                pending.push(used);
            }
            users.entry(used).or_default().insert(user);
        }
    }
    for (used, users) in users {
        let mut conflict = records[used].whole_conflict(Reason::StillUsed);
        conflict.used_by = users.into_iter().map(|user| records[user].label()).collect();
        records[used].conflicts = vec![conflict];
    }
}

/// The removed records that `user` inherits from in another era, where it names them by header.
/// A name that the removing side left in place dangled there already, and does not count.
fn removed_era_bases(
    user: &MergedRecord<'_>,
    by_header: &HashMap<(Kind, CompactString), usize>,
    records: &[MergedRecord<'_>],
) -> Vec<usize> {
    let removed_base = |header: CompactString| {
        let &base = by_header.get(&(user.kind, header.clone()))?;
        let is_in_mine = records[base].versions.mine.is_some();
        let remover = if is_in_mine { &user.versions.theirs } else { &user.versions.mine };
        let dangled = remover.as_ref().is_some_and(|it| era_bases(&it.written).contains(&header));
        (!dangled).then_some(base)
    };
    user.value().map(era_bases).unwrap_or_default().into_iter().filter_map(removed_base).collect()
}

/// The records that a merged record names, or will once it meets its targets.
fn names_in(record: &MergedRecord<'_>) -> Vec<(Kind, CompactString)> {
    let mut names = Vec::new();
    let targets = record.targets.iter().filter_map(|target| target.value.as_ref());
    for value in record.value().into_iter().chain(targets) {
        for_each_reference(value, record.kind, |kind, id| names.push((kind, id.into())));
    }
    let Some(merged) = record.value() else { return names };
    merged.for_each_leaf(|_, leaf| match leaf {
        // A server's number is valid without a record, so it counts only if a side began to use it.
        Value::Numbered(kind, number) if !is_on_both_sides(record, leaf) => {
            names.push((*kind, number.to_compact_string()));
        }
        Value::Formula(text) => {
            let formula = text.parse::<Formula>().unwrap_or_default();
            names.extend(formula.lookups().iter().map(|it| (Kind::Table, (*it.table).into())));
        }
        _ => {}
    });
    names
}

fn is_on_both_sides(record: &MergedRecord<'_>, number: &Value) -> bool {
    [&record.versions.mine, &record.versions.theirs].into_iter().all(|version| {
        let mut is_found = false;
        if let Some(version) = version {
            version.written.for_each_leaf(|_, leaf| is_found |= leaf == number);
        }
        is_found
    })
}
