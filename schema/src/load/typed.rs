//! TOML into a model type, with every fault at the place where it is written.

use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::deserializer::{Mismatch, Problem, deserialize};
use crate::check::structure::{invalid_value, missing_key, toml_syntax, unknown_key};
use crate::{Diagnostic, Origin, SourceFile, Span, did_you_mean};

pub(super) type Node<'i> = Spanned<DeValue<'i>>;

/// Each fault costs a fresh reading of its record, so a hopeless one is given up on.
const MOST_FAULTS: usize = 50;

/// The keys that say which variant a table is; without them it cannot be read at all.
const TAGS: [&str; 2] = ["kind", "rules"];

/// Reads a whole TOML file as a `T`, adding every fault to `diagnostics`. Faulty fields are left
/// out where the type allows it. The [`Origin`] tells where each field was written.
pub fn from_toml<T: DeserializeOwned>(
    file: &Arc<SourceFile>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(T, Origin)> {
    let before = diagnostics.len();
    let root = Spanned::new(file.line_range(1), DeValue::Table(parse(file, diagnostics)));
    if diagnostics.len() > before {
        return None;
    }
    let mut origin = Origin::new(Span::new(file, root.span()), "", "");
    super::fields::mark(&mut origin, file, &root);
    Some((mending(root, file, diagnostics)?, origin))
}

/// Parses as much as can be, with one syntax error for each line that has any, in line order.
/// Those that follow from an unclosed bracket are left out.
pub(super) fn parse<'i>(
    file: &'i Arc<SourceFile>,
    diagnostics: &mut Vec<Diagnostic>,
) -> DeTable<'i> {
    let (root, errors) = DeTable::parse_recoverable(&file.text);
    let mut errors: Vec<_> =
        errors.iter().map(|error| (Span::new(file, error.span().unwrap_or(0..0)), error)).collect();
    errors.sort_by_key(|(span, _)| span.line());
    errors.dedup_by_key(|(span, _)| span.line());
    let unclosed = errors.first().and_then(|_| unclosed_bracket(file));
    if let Some(bracket) = &unclosed {
        // Each later line is an error too, but only the first may say something new.
        errors.truncate(errors.partition_point(|(span, _)| span.line() < bracket.line()) + 1);
    }
    let unclosed = unclosed.filter(|it| errors.iter().all(|(span, _)| span.line() != it.line()));
    let first = diagnostics.len();
    diagnostics.extend(errors.into_iter().map(|(span, error)| {
        let help = "text, ranges and formulas go in quotes, and a table names each key once";
        toml_syntax::RULE.at(span, error.message().trim().replace('\n', ", ")).help(help)
    }));
    diagnostics.extend(unclosed.map(|bracket| {
        let help = "close it, so that the rest of the file can be read";
        toml_syntax::RULE.at(bracket, "this list or table is never closed").help(help)
    }));
    diagnostics[first..].sort_by_key(|found| found.span.as_ref().map(Span::line));
    with_unified_line_ends(root.into_inner(), &file.text)
}

/// Parses a text that has no syntax error.
pub(super) fn parse_faultless(text: &str) -> Option<DeTable<'_>> {
    Some(with_unified_line_ends(DeTable::parse(text).ok()?.into_inner(), text))
}

fn with_unified_line_ends<'i>(mut root: DeTable<'i>, source: &str) -> DeTable<'i> {
    if source.contains('\r') {
        root.iter_mut().for_each(|(_, value)| unify_line_ends(value, source));
    }
    root
}

/// The opening bracket of a list or an inline table that is still open at the end of the file.
fn unclosed_bracket(file: &Arc<SourceFile>) -> Option<Span> {
    let (mut depth, mut start, mut previous) = (0_usize, 0, TokenKind::Newline);
    let tokens = toml_parser::Source::new(&file.text).lex();
    for token in tokens.filter(|token| token.kind() != TokenKind::Whitespace) {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket if depth > 0 => depth += 1,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket
                if previous == TokenKind::Equals =>
            {
                (depth, start) = (1, token.span().start());
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            _ => {}
        }
        previous = token.kind();
    }
    (depth > 0).then(|| Span::new(file, start..start + 1))
}

/// A text of several lines is the same text whichever line ends its file was saved with.
fn unify_line_ends(node: &mut Node<'_>, source: &str) {
    let span = node.span();
    match node.get_mut() {
        DeValue::String(text) if source.get(span).is_some_and(|raw| raw.contains("\r\n")) => {
            *text = text.replace("\r\n", "\n").into();
        }
        DeValue::Table(fields) => fields.iter_mut().for_each(|(_, it)| unify_line_ends(it, source)),
        DeValue::Array(items) => items.iter_mut().for_each(|it| unify_line_ends(it, source)),
        _ => {}
    }
}

/// A key or value that no file holds.
pub(super) fn unplaced<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}

/// Deserialises `entry`; at each fault it reports, drops what is at fault, and tries again.
pub(super) fn mending<T: DeserializeOwned>(
    mut entry: Node<'_>,
    file: &Arc<SourceFile>,
    faults: &mut Vec<Diagnostic>,
) -> Option<T> {
    let mut explained: Vec<String> = Vec::new();
    for _ in 0..MOST_FAULTS {
        let Mismatch { problem, mut path, .. } = match deserialize(&entry) {
            Ok(value) => return Some(value),
            Err(mismatch) => mismatch,
        };
        if !matches!(problem, Problem::MissingKey(_)) {
            narrow(&entry, &mut path, &|trial| {
                deserialize::<T>(&trial).is_err_and(|other| other.problem == problem)
            });
        }
        let (key, place) = describe(&entry, &path);
        match &problem {
            // A key that was dropped or misspelt has been reported already.
            Problem::MissingKey(missing) if explained.iter().any(|known| known == missing) => {}
            _ => faults.push(explain(&problem, key.as_ref(), place, file)),
        }
        if let Problem::UnknownKey { word, known } = &problem {
            explained.extend(crate::nearest(word, known.iter().copied()).map(str::to_owned));
        }
        explained.extend(key.map(|key| key.0));
        let (last, parent) = path.split_last()?;
        retain(node_at(&mut entry, parent)?, |index, _| index != *last);
    }
    None
}

fn children<'n, 'i>(
    node: &'n Node<'i>,
) -> Vec<(Option<&'n Spanned<toml::de::DeString<'i>>>, &'n Node<'i>)> {
    match node.get_ref() {
        DeValue::Table(fields) => fields.iter().map(|(key, value)| (Some(key), value)).collect(),
        DeValue::Array(items) => items.iter().map(|item| (None, item)).collect(),
        _ => Vec::new(),
    }
}

fn node_at<'n, 'i>(node: &'n mut Node<'i>, path: &[usize]) -> Option<&'n mut Node<'i>> {
    path.iter().try_fold(node, |node, &index| match node.get_mut() {
        DeValue::Table(fields) => fields.iter_mut().nth(index).map(|(_, value)| value),
        DeValue::Array(items) => items.get_mut(index),
        _ => None,
    })
}

/// Keeps the children for whose position and key `keep` is true.
fn retain(node: &mut Node<'_>, keep: impl Fn(usize, &str) -> bool) {
    match node.get_mut() {
        DeValue::Table(fields) => {
            let all = std::mem::take(fields).into_iter().enumerate();
            *fields = all
                .filter(|(index, (key, _))| keep(*index, key.get_ref()))
                .map(|(_, field)| field)
                .collect();
        }
        DeValue::Array(items) => {
            let all = std::mem::replace(items, toml::de::DeArray::new()).into_iter().enumerate();
            *items = all.filter(|(index, _)| keep(*index, "")).map(|(_, item)| item).collect();
        }
        _ => {}
    }
}

/// Serde reads a tagged table from a buffer that has no spans, so a fault in one is placed only at
/// the table. This finds the shortest run of its children that still fails, and goes into the last.
fn narrow(entry: &Node<'_>, path: &mut Vec<usize>, still_fails: &dyn Fn(Node<'_>) -> bool) {
    loop {
        let count = node_at(&mut entry.clone(), path).map_or(0, |node| children(node).len());
        let passes_with = |kept: &usize| {
            let mut trial = entry.clone();
            if let Some(node) = node_at(&mut trial, path) {
                retain(node, |index, key| index < *kept || TAGS.contains(&key));
            }
            !still_fails(trial)
        };
        if count == 0 {
            return;
        }
        match (0..count).collect::<Vec<_>>().partition_point(passes_with) {
            0 => return,
            shortest => path.push(shortest - 1),
        }
    }
}

/// The innermost key on `path` with its span, and the span of the value at its end.
fn describe(entry: &Node<'_>, path: &[usize]) -> (Option<(String, Range<usize>)>, Range<usize>) {
    let (mut node, mut named, mut place) = (entry, None, entry.span());
    for &index in path {
        let Some(&(key, child)) = children(node).get(index) else { break };
        named = key.map(|key| (key.get_ref().to_string(), key.span())).or(named);
        place = Some(child.span()).filter(|span| !span.is_empty()).unwrap_or(place);
        node = child;
    }
    (named, place)
}

fn explain(
    problem: &Problem,
    key: Option<&(String, Range<usize>)>,
    place: Range<usize>,
    file: &Arc<SourceFile>,
) -> Diagnostic {
    let at = Span::new(file, place);
    let field = key.map(|key| format!("`{}`: ", key.0)).unwrap_or_default();
    let finding = match problem {
        Problem::MissingKey(_) => missing_key::RULE.at(at, problem.to_string()),
        Problem::UnknownKey { word, .. } => {
            let own = key.filter(|key| key.0 == *word).map(|key| Span::new(file, key.1.clone()));
            unknown_key::RULE.at(own.unwrap_or(at), problem.to_string())
        }
        Problem::UnknownName { .. } | Problem::Invalid(_) => {
            invalid_value::RULE.at(at, format!("{field}{problem}"))
        }
    };
    finding.help(help(problem))
}

/// How to mend a problem.
pub(super) fn help(problem: &Problem) -> String {
    let hint = |word, known: &[&str], noun: &str| {
        did_you_mean(word, known.iter().copied())
            .unwrap_or_else(|| format!("the {noun} here are {}", known.join(", ")))
    };
    match problem {
        Problem::MissingKey(key) => format!("add a line `{key} = …`"),
        Problem::UnknownKey { word, known } => hint(word, known, "keys"),
        Problem::UnknownName { word, known } => hint(word, known, "names"),
        Problem::Invalid(_) => "correct the value, or remove the line to take the default".into(),
    }
}
