//! Leaving out unsound records, so that what remains has no error.

use foldhash::{HashMap, HashSet};

use super::structure::for_each_field;
use crate::{Address, Diagnostic, Index, Limits, Pack, Value};

impl Pack {
    /// Removes the records that `diagnostics` find errors in, later duplicates, and all that refer
    /// to what is gone, until [`Pack::check`] finds no error. Returns what was removed.
    pub fn remove_unsound(&mut self, diagnostics: &[Diagnostic], limits: &Limits) -> Vec<Address> {
        let mut removed = std::mem::take(&mut self.unreadable);
        let mut seen = HashSet::default();
        self.retain(|record| seen.insert(record.address()));
        let mut unsound = at_fault(diagnostics);
        loop {
            self.add_dependants(&mut unsound);
            let before = removed.len();
            self.retain(|record| {
                let gone = unsound.take(&record.address());
                let keep = gone.is_none();
                removed.extend(gone);
                keep
            });
            unsound = at_fault(&self.check(limits));
            let present =
                || self.all_records().iter().any(|record| unsound.contains(&record.address()));
            if unsound.is_empty() || (removed.len() == before && !present()) {
                return removed;
            }
        }
    }

    fn add_dependants(&self, unsound: &mut HashSet<Address>) {
        let index = Index::new(self);
        let mut users: HashMap<_, Vec<_>> = HashMap::default();
        let mut pending = Vec::new();
        for &kind in crate::Kind::ALL {
            for (position, record) in self.records(kind).into_iter().enumerate() {
                for_each_field(record, |_, leaf, _| {
                    if let Value::Id(named, id) = leaf {
                        let used = (*named, index.position(*named, record.system(), id));
                        users.entry(used).or_default().push((record, position));
                    }
                });
                if unsound.contains(&record.address()) {
                    pending.push((kind, Some(position)));
                }
            }
        }
        while let Some(gone) = pending.pop() {
            for (user, position) in users.remove(&gone).unwrap_or_default() {
                if unsound.insert(user.address()) {
                    pending.push((user.kind(), Some(position)));
                }
            }
        }
    }
}

fn at_fault(diagnostics: &[Diagnostic]) -> HashSet<Address> {
    diagnostics
        .iter()
        .filter(|found| found.is_error())
        .filter_map(|found| found.record.clone())
        .collect()
}
