//! Comments that silence a rule for a line, a block or a file.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::Arc;

use spellwright_schema::{Diagnostic, SourceFile, Span};
use toml_parser::lexer::TokenKind;

use super::{unknown_rule, unused_suppression};
use crate::commands::explain::find_rule;

const MARK: &str = "spellwright:";

struct Suppression {
    lines: RangeInclusive<usize>,
    comment: Span,
}

/// Removes the findings that comments allow and returns how many. Adds a finding for each comment
/// that is misspelt or allows nothing.
pub(super) fn apply(files: &[Arc<SourceFile>], findings: &mut Vec<Diagnostic>) -> usize {
    let mut suppressions: BTreeMap<(&Path, &str), Vec<Suppression>> = BTreeMap::new();
    let mut faults = Vec::new();
    for file in files.iter().filter(|file| file.text.contains(MARK)) {
        let Some(outline) = Outline::of(file) else { continue };
        for comment in &outline.comments {
            for (rule, suppression) in outline.suppressions(comment, &mut faults) {
                suppressions.entry((&file.path, rule)).or_default().push(suppression);
            }
        }
    }
    if suppressions.is_empty() && faults.is_empty() {
        return 0;
    }
    let mut allowed = vec![false; findings.len()];
    let mut places: BTreeMap<(&Path, &str), Vec<(usize, usize)>> = BTreeMap::new();
    for (position, found) in findings.iter().enumerate() {
        let Some(span) = &found.span else { continue };
        let lines = places.entry((&span.file().path, found.rule.name)).or_default();
        lines.push((span.line(), position));
    }
    for ((path, rule), mut suppressions) in suppressions {
        // Findings are in file order, so one sweep serves every comment about a rule.
        let places = places.get(&(path, rule)).map_or(&[][..], Vec::as_slice);
        suppressions.sort_by_key(|suppression| *suppression.lines.start());
        let mut swept = 0;
        for Suppression { lines, comment } in suppressions {
            let start = places.partition_point(|(line, _)| line < lines.start());
            let end = places.partition_point(|(line, _)| line <= lines.end());
            if start >= end {
                faults.push(unused_suppression::report(comment, rule));
            }
            for &(_, position) in places.get(start.max(swept)..end).unwrap_or_default() {
                allowed[position] = true;
            }
            swept = swept.max(end);
        }
    }
    let before = findings.len();
    let mut allowed = allowed.into_iter();
    findings.retain(|_| allowed.next() != Some(true));
    let suppressed = before - findings.len();
    findings.extend(faults);
    Diagnostic::sort(findings);
    suppressed
}

/// As much of a file's shape as a comment's reach depends on.
struct Outline<'a> {
    file: &'a Arc<SourceFile>,
    /// The bytes of each comment after its opener.
    comments: Vec<Range<usize>>,
    /// The lines that hold more than a comment.
    code: Vec<usize>,
    /// The lines on which a block or a record starts.
    headers: Vec<usize>,
}

impl<'a> Outline<'a> {
    fn of(file: &'a Arc<SourceFile>) -> Option<Self> {
        let mut outline =
            Self { file, comments: Vec::new(), code: Vec::new(), headers: Vec::new() };
        match file.path.extension()?.to_ascii_lowercase().to_str()? {
            "toml" => outline.read_toml(),
            "dfn" => outline.read_dfn(),
            _ => return None,
        }
        Some(outline)
    }

    fn read_dfn(&mut self) {
        for line in 1..=self.file.line_of(self.file.text.len()) {
            let bytes = self.file.line_range(line);
            let text = &self.file.text[bytes.clone()];
            let opener = text.find("//");
            // A suppression may follow a remark, as in `NAME=#//an orc // spellwright: …`.
            let last = text.find(MARK).and_then(|mark| text[..mark].rfind("//"));
            self.comments.extend(last.map(|at| bytes.start + at + 2..bytes.end));
            let code = text[..opener.unwrap_or(text.len())].trim();
            self.code.extend((!code.is_empty()).then_some(line));
            self.headers.extend(code.starts_with('[').then_some(line));
        }
    }

    fn read_toml(&mut self) {
        let text = &self.file.text;
        let mut depth = 0_usize;
        for token in toml_parser::Source::new(text).lex() {
            let (start, end) = (token.span().start(), token.span().end());
            let line = self.file.line_of(start);
            match token.kind() {
                TokenKind::Whitespace | TokenKind::Newline | TokenKind::Eof => continue,
                TokenKind::Comment => {
                    self.comments.push(start + 1..end);
                    continue;
                }
                TokenKind::LeftSquareBracket => {
                    // `[[spell.effect]]` is part of the record above it.
                    let starts_line = depth == 0 && self.code.last() != Some(&line);
                    let name = || text[start..].split([']', '\n']).next().unwrap_or_default();
                    self.headers.extend((starts_line && !name().contains('.')).then_some(line));
                    depth += 1;
                }
                TokenKind::RightSquareBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            self.code.extend((self.code.last() != Some(&line)).then_some(line));
        }
    }

    fn suppressions(
        &self,
        comment: &Range<usize>,
        faults: &mut Vec<Diagnostic>,
    ) -> Vec<(&'static str, Suppression)> {
        let text = self.file.text.get(comment.clone()).unwrap_or_default().trim_start();
        let Some(directive) = text.strip_prefix(MARK) else { return Vec::new() };
        let comment = Span::new(self.file, comment.end - text.len()..comment.end);
        let parts = directive.split_once('(').and_then(|(verb, rest)| {
            Some((self.reach(verb.trim(), comment.line())?, rest.split_once(')')?.0))
        });
        let Some((lines, names)) = parts.filter(|(_, names)| !names.trim().is_empty()) else {
            faults.push(unknown_rule::malformed(comment));
            return Vec::new();
        };
        let mut suppressions = Vec::new();
        for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            let comment = comment.clone();
            match find_rule(name) {
                Ok(rule) => {
                    suppressions.push((rule.name, Suppression { lines: lines.clone(), comment }));
                }
                Err(unknown) => faults.push(unknown_rule::misnamed(comment, &unknown)),
            }
        }
        suppressions
    }

    /// The lines that a comment on `line` speaks for. One on a line of its own is about the next.
    fn reach(&self, verb: &str, line: usize) -> Option<RangeInclusive<usize>> {
        let next = self.code.partition_point(|&code| code < line);
        let subject = self.code.get(next).copied().unwrap_or(line);
        match verb {
            "allow" => Some(subject..=subject),
            "allow-block" => {
                let (before, after) =
                    self.headers.split_at(self.headers.partition_point(|&at| at <= subject));
                Some(*before.last().unwrap_or(&1)..=after.first().map_or(usize::MAX, |at| at - 1))
            }
            "allow-file" => Some(1..=usize::MAX),
            _ => None,
        }
    }
}
