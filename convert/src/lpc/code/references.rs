//! Which files name, inherit or include which others.

use compact_str::CompactString;
use foldhash::HashSet;
use rayon::prelude::*;

use super::lexer::Kind;
use super::preprocess::Expanded;
use super::sources::{Parent, Sources};
use super::summary::Clue;
use super::syntax::Name;
use super::tokens::{Item, Macro, Token};
use crate::lpc::tree::FileId;

/// The files that one file refers to, once its macros are expanded.
#[derive(Default)]
pub(super) struct References {
    pub(super) parents: Vec<FileId>,
    pub(super) includes: Vec<FileId>,
    /// The other files whose paths stand in its code, as in a call of `clone_object`.
    pub(super) named: Vec<FileId>,
    /// The folders to whose paths its code adds a name that is no constant.
    pub(super) folders: Vec<CompactString>,
}

impl References {
    pub(super) fn of(
        sources: &Sources<'_>,
        file: FileId,
        expanded: &Expanded,
        parents: &[(Parent, Option<Name>)],
    ) -> Self {
        let source = |(parent, _): &(Parent, _)| match parent {
            Parent::Source(file) => Some(*file),
            _ => None,
        };
        let parents = parents.iter().filter_map(source).collect();
        let mut found = Self { parents, includes: expanded.includes.clone(), ..Self::default() };
        for statement in expanded.tokens.split(|token| token.is(";")) {
            let mut rest = statement;
            while let Some(start) =
                rest.iter().position(|it| it.kind == Kind::Text || it.is("inherit"))
                && rest[start].kind == Kind::Text
            {
                let is_loaded = matches!(&rest[..start], [.., function, open]
                    if open.is("(") && function.text.ends_with("_object"));
                let (text, length, goes_on) = concatenation(&rest[start..]);
                rest = &rest[start + length..];
                if text.contains(' ') || !(is_loaded || text.contains('/')) {
                    continue;
                }
                if goes_on {
                    found.folders.extend(text.rsplit_once('/').map(|(folder, _)| folder.into()));
                } else {
                    found.named.extend(sources.tree.find(&text, file).filter(|it| *it != file));
                }
            }
        }
        found
    }
}

/// Joins the strings with which the tokens begin. Gives the text, the number of tokens in it, and
/// whether something that is no string is added to it.
fn concatenation(tokens: &[Token]) -> (CompactString, usize, bool) {
    let (mut text, mut length, mut goes_on) = (CompactString::default(), 0, false);
    for (index, token) in tokens.iter().enumerate() {
        if token.kind == Kind::Text {
            text.push_str(&token.text);
            (length, goes_on) = (index + 1, false);
        } else if token.is("+") {
            goes_on = true;
        } else if !token.is(if goes_on { "(" } else { ")" }) {
            break;
        }
    }
    (text, length, goes_on)
}

/// The `.c` files that may refer to any of `targets`, by what the scan saw in them: the end of a
/// target's path, or a macro that a header defines by one.
pub(super) fn suspects(sources: &Sources<'_>, targets: &[FileId]) -> Vec<FileId> {
    let tree = sources.tree;
    let (headers, objects): (Vec<_>, Vec<_>) = tree.sources().partition(|it| tree.is_header(*it));
    let mut clues: HashSet<Clue> =
        targets.iter().flat_map(|target| Clue::of_file(tree.name(*target))).collect();
    let has_any = |file: FileId, clues: &HashSet<Clue>| {
        sources.summary(file).clues.iter().any(|clue| clues.contains(clue))
    };
    let mut new = clues.clone();
    while !new.is_empty() {
        let defined = |header: &FileId| {
            sources.items(*header).iter().filter_map(|item| match item {
                Item::Define(definition) if uses_any(definition, &new) => {
                    Some(Clue::of_macro(definition.name.as_bytes()))
                }
                _ => None,
            })
        };
        let touched = headers.par_iter().filter(|header| has_any(**header, &new));
        let macros: Vec<Clue> = touched.flat_map_iter(defined).collect();
        new = macros.into_iter().filter(|clue| clues.insert(*clue)).collect();
    }
    objects.into_par_iter().filter(|file| has_any(*file, &clues)).collect()
}

fn uses_any(definition: &Macro, clues: &HashSet<Clue>) -> bool {
    definition.body.iter().any(|token| match token.kind {
        Kind::Text => clues.contains(&Clue::of_path(token.text.as_bytes())),
        Kind::Name => clues.contains(&Clue::of_macro(token.text.as_bytes())),
        _ => false,
    })
}
