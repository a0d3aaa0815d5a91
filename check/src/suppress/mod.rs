//! Comments that silence a rule for a line, a block or a file.

mod outline;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::Arc;

use spellwright_schema::{Diagnostic, SourceFile, Span};

use crate::rules::{find_rule, unknown_rule, unused_suppression};
use outline::Outline;

const MARK: &str = "spellwright:";

/// One rule that one comment allows.
struct Suppression {
    rule: &'static str,
    lines: RangeInclusive<usize>,
    comment: Span,
}

/// Removes the findings that comments allow and returns how many. Adds a finding for each comment
/// that is misspelt or allows nothing. `findings` are in file order, before and after.
pub(crate) fn apply(files: &[Arc<SourceFile>], findings: &mut Vec<Diagnostic>) -> usize {
    let mut suppressions: BTreeMap<(&Path, &str), Vec<Suppression>> = BTreeMap::new();
    let mut comment_faults = Vec::new();
    for file in files.iter().filter(|file| file.text.contains(MARK)) {
        let Some(outline) = Outline::of(file) else { continue };
        for comment in &outline.comments {
            for suppression in parse(file, &outline, comment, &mut comment_faults) {
                suppressions.entry((&file.path, suppression.rule)).or_default().push(suppression);
            }
        }
    }
    if suppressions.is_empty() && comment_faults.is_empty() {
        return 0;
    }
    // For each file and rule, the line of each finding and its index in `findings`.
    let mut places: BTreeMap<(&Path, &str), Vec<(usize, usize)>> = BTreeMap::new();
    for (index, found) in findings.iter().enumerate() {
        let Some(span) = &found.span else { continue };
        places.entry((&span.file().path, found.rule.name)).or_default().push((span.line(), index));
    }
    let mut is_allowed = vec![false; findings.len()];
    for (file_and_rule, mut suppressions) in suppressions {
        let places = places.get(&file_and_rule).map_or(&[][..], Vec::as_slice);
        // With both lists in line order, no finding is visited twice however comments overlap.
        suppressions.sort_by_key(|suppression| *suppression.lines.start());
        let mut visited = 0;
        for Suppression { rule, lines, comment } in suppressions {
            let start = places.partition_point(|(line, _)| line < lines.start());
            let end = places.partition_point(|(line, _)| line <= lines.end());
            if start >= end {
                comment_faults.push(unused_suppression::report(comment, rule));
            }
            for &(_, index) in places.get(start.max(visited)..end).unwrap_or_default() {
                is_allowed[index] = true;
            }
            visited = visited.max(end);
        }
    }
    let before = findings.len();
    let mut is_allowed = is_allowed.into_iter();
    findings.retain(|_| is_allowed.next() != Some(true));
    let suppressed = before - findings.len();
    findings.extend(comment_faults);
    Diagnostic::sort(findings);
    suppressed
}

/// The suppressions in a comment such as `spellwright: allow(a, b) reason`; none in any other.
fn parse(
    file: &Arc<SourceFile>,
    outline: &Outline,
    comment: &Range<usize>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<Suppression> {
    let text = file.text.get(comment.clone()).unwrap_or_default().trim_start();
    let Some(directive) = text.strip_prefix(MARK) else { return Vec::new() };
    let comment = Span::new(file, comment.end - text.len()..comment.end);
    let parts = directive.split_once('(').and_then(|(verb, rest)| {
        let lines = match verb.trim() {
            "allow" => outline.line_meant_by(comment.line()),
            "allow-block" => outline.block_meant_by(comment.line()),
            "allow-file" => 1..=usize::MAX,
            _ => return None,
        };
        Some((lines, rest.split_once(')')?.0))
    });
    let Some((lines, names)) = parts.filter(|(_, names)| !names.trim().is_empty()) else {
        faults.push(unknown_rule::malformed(comment));
        return Vec::new();
    };
    let mut suppressions = Vec::new();
    for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
        let (lines, comment) = (lines.clone(), comment.clone());
        match find_rule(name) {
            Ok(rule) => suppressions.push(Suppression { rule: rule.name, lines, comment }),
            Err(unknown) => faults.push(unknown_rule::misnamed(comment, &unknown)),
        }
    }
    suppressions
}
