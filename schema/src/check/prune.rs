//! Leaving out unsound records, so that what remains has no error.

use foldhash::HashSet;

use crate::{Address, Diagnostic, Index, Kind, Limits, Pack, Use, Uses};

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
        let uses = Uses::new(&Index::new(self));
        let mut pending = Vec::new();
        for &kind in Kind::ALL {
            let records = self.records(kind).into_iter().enumerate();
            let gone = records.filter(|(_, record)| unsound.contains(&record.address()));
            pending.extend(gone.map(|(position, _)| (kind, position)));
        }
        while let Some((kind, position)) = pending.pop() {
            for Use { user, position, reference } in uses.of(kind, position) {
                if !reference.is_optional && unsound.insert(user.address()) {
                    pending.push((user.kind(), *position));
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
