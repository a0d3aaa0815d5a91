//! Findings for people. A rule with many findings is cut short, so that it does not bury the rest.

use std::collections::BTreeMap;
use std::io;

use spellwright_schema::Diagnostic;

use crate::terminal::{self, Out};

/// A rule with up to this many findings of one level has them all printed.
const MOST_IN_FULL: usize = 20;
/// How many are printed of a rule that has more.
const SAMPLE: usize = 5;

pub(super) fn write(findings: &[Diagnostic], show_all: bool, out: Out<'_>) -> io::Result<()> {
    let group = |found: &Diagnostic| (found.severity, found.rule.name);
    let mut totals: BTreeMap<_, usize> = BTreeMap::new();
    for found in findings {
        *totals.entry(group(found)).or_default() += 1;
    }
    totals.retain(|_, total| *total > MOST_IN_FULL && !show_all);

    let mut seen: BTreeMap<_, usize> = BTreeMap::new();
    for found in findings {
        let count = seen.entry(group(found)).or_default();
        *count += 1;
        if *count <= SAMPLE || !totals.contains_key(&group(found)) {
            writeln!(out, "{}\n", terminal::render(found))?;
        }
    }
    if totals.is_empty() {
        return Ok(());
    }
    writeln!(out, "Not shown; --rule RULE prints all of one rule, and --all everything:")?;
    for ((severity, rule), total) in totals.into_iter().rev() {
        writeln!(out, "{:>7} more {severity}[{rule}]", total - SAMPLE)?;
    }
    writeln!(out)
}
