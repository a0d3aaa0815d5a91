//! The input's source files, each decoded, lexed and parsed at most once, on first use and from
//! any thread.

use std::sync::{Arc, OnceLock};

use spellwright_schema::{Files, SourceFile, Span};

use super::lexer::is_in_name;
use super::library::{self, Library};
use super::limits::Limit;
use super::parser;
use super::preprocess::{Expanded, preprocess};
use super::references::References;
use super::summary::Summary;
use super::syntax::{Declarations, Inherit, Name};
use super::tokens::{self, Item, Position};
use crate::lpc::tree::{FileId, Tree};

/// A source file as the scan left it.
#[derive(Default)]
pub(in crate::lpc) struct Scanned {
    /// Empty for a file that is excluded or cannot be read.
    summary: Summary,
    /// Kept for a header and for a marked file, since those are likely to be needed.
    bytes: Option<Vec<u8>>,
    is_refused: bool,
    parsed: OnceLock<Box<Parsed>>,
}

#[derive(Default)]
struct Parsed {
    text: OnceLock<Option<Arc<SourceFile>>>,
    items: OnceLock<Vec<Item>>,
    unit: OnceLock<Unit>,
    references: OnceLock<References>,
}

/// One file after preprocessing.
pub(super) struct Unit {
    pub(super) file: FileId,
    pub(super) code: Declarations,
    pub(super) parents: Vec<(Parent, Option<Name>)>,
    pub(super) limit: Option<Limit>,
    /// Whether it uses `LIVE_O_SPELL_ATTACK`, so that its spell takes a combat round.
    pub(super) attacks_in_round: bool,
}

/// What an `inherit` leads to.
pub(super) enum Parent {
    Source(FileId),
    Library(Library),
    /// A part of the mudlib that configures no spell.
    Plain,
    /// Its path, or the code that should give one.
    Missing(String),
}

pub(in crate::lpc) struct Sources<'a> {
    pub(in crate::lpc) tree: &'a Tree,
    files: &'a Files,
    /// By [`FileId`].
    scanned: Vec<Scanned>,
}

impl Scanned {
    pub(in crate::lpc) fn new(summary: Summary, bytes: Vec<u8>, is_header: bool) -> Self {
        let bytes = (is_header || summary.is_marked).then_some(bytes);
        Self { summary, bytes, ..Self::default() }
    }

    /// A file that must not be read, such as one that is binary or too large.
    pub(in crate::lpc) fn refused() -> Self {
        Self { is_refused: true, ..Self::default() }
    }

    pub(in crate::lpc) fn is_marked(&self) -> bool {
        self.summary.is_marked
    }
}

impl<'a> Sources<'a> {
    /// `scanned` has each of the tree's source files, in its order.
    pub(in crate::lpc) fn new(tree: &'a Tree, files: &'a Files, scanned: Vec<Scanned>) -> Self {
        Self { tree, files, scanned }
    }

    pub(super) fn summary(&self, file: FileId) -> &Summary {
        &self.scanned[file.index()].summary
    }

    fn parsed(&self, file: FileId) -> &Parsed {
        self.scanned[file.index()].parsed.get_or_init(Box::default)
    }

    fn text(&self, file: FileId) -> Option<&Arc<SourceFile>> {
        let load = || {
            let (scanned, name) = (&self.scanned[file.index()], self.tree.name(file));
            let path = self.tree.folder.join(name);
            let text = match &scanned.bytes {
                _ if scanned.is_refused => return None,
                Some(bytes) => self.files.decode(&path, name, bytes),
                None => self.files.read(&path, name).ok()?,
            };
            Some(text)
        };
        self.parsed(file).text.get_or_init(load).as_ref()
    }

    /// Takes the files that `is_kept` refuses out of the run's log, so that a file which was only
    /// consulted gives no finding about its encoding or its comments.
    pub(in crate::lpc) fn discard_texts(&self, is_kept: impl Fn(FileId) -> bool) {
        for file in self.tree.sources().filter(|file| !is_kept(*file)) {
            let parsed = self.scanned[file.index()].parsed.get();
            if let Some(Some(text)) = parsed.and_then(|parsed| parsed.text.get()) {
                self.files.discard(&text.path);
            }
        }
    }

    fn lex(&self, file: FileId) -> Vec<Item> {
        self.text(file).map(|source| tokens::items(&source.text, file)).unwrap_or_default()
    }

    /// The tokens of a file that others include.
    pub(super) fn items(&self, file: FileId) -> &[Item] {
        self.parsed(file).items.get_or_init(|| self.lex(file))
    }

    /// The header that an `#include` in the file `from` names: beside it, or else in `/sys`.
    pub(super) fn header(&self, path: &str, from: FileId) -> Option<FileId> {
        let in_sys = || self.tree.find(&format!("/sys/{path}"), from);
        self.tree.find(path, from).or_else(|| if path.starts_with('/') { None } else { in_sys() })
    }

    fn expand(&self, file: FileId) -> Expanded {
        preprocess(self, file, &self.lex(file))
    }

    pub(super) fn unit(&self, file: FileId) -> &Unit {
        let parsed = self.parsed(file);
        parsed.unit.get_or_init(|| {
            let expanded = self.expand(file);
            let mut code = parser::declarations(&expanded.tokens, true);
            let mut parents = self.parents(std::mem::take(&mut code.inherits), file);
            // Included code that is missing hides as much as a missing parent does.
            let missing = expanded.missing_code.iter().filter(|path| !library::is_known(path));
            parents.extend(missing.map(|path| (Parent::Missing(path.clone()), None)));
            parsed.references.get_or_init(|| References::of(self, file, &expanded, &parents));
            let attacks_in_round = expanded.tokens.iter().any(|token| {
                token.text.trim_start_matches('_').eq_ignore_ascii_case("LIVE_O_SPELL_ATTACK")
            });
            Unit { file, code, parents, limit: expanded.limit, attacks_in_round }
        })
    }

    /// The files that a file names. This does not parse its functions.
    pub(super) fn references(&self, file: FileId) -> &References {
        self.parsed(file).references.get_or_init(|| {
            let expanded = self.expand(file);
            let inherits = parser::declarations(&expanded.tokens, false).inherits;
            References::of(self, file, &expanded, &self.parents(inherits, file))
        })
    }

    fn parents(&self, inherits: Vec<Inherit>, file: FileId) -> Vec<(Parent, Option<Name>)> {
        let parent = |Inherit { path, label }| match path {
            Err(code) => (Parent::Missing(code), label),
            Ok(path) => {
                let stem = crate::lpc::tree::last_part(&path).trim_end_matches(".c");
                (self.parent(&path, file), label.or_else(|| Some(stem.into())))
            }
        };
        inherits.into_iter().map(parent).collect()
    }

    fn parent(&self, written: &str, child: FileId) -> Parent {
        let found = self.tree.find(written, child);
        let path = found.map_or_else(|| rooted(written), |file| self.path(file));
        match (Library::at(&path), found) {
            (Some(library), _) => Parent::Library(library),
            _ if library::is_known(&path) => Parent::Plain,
            (None, Some(file)) if self.text(file).is_some() => Parent::Source(file),
            (None, _) => Parent::Missing(path),
        }
    }

    /// The path by which the running game knows a file, without its `.c`.
    pub(super) fn path(&self, file: FileId) -> String {
        self.tree.mud_path(self.tree.name(file)).trim_end_matches(".c").into()
    }

    /// The name that is written at a position.
    pub(super) fn span(&self, at: Position) -> Option<Span> {
        let (source, start) = (self.text(at.file)?, at.offset as usize);
        let rest = source.text.as_bytes().get(start..)?;
        let length = rest.iter().take_while(|byte| is_in_name(**byte)).count();
        Some(Span::new(source, start..start + length))
    }
}

/// A path as the driver takes it: from the root, with no doubled slash, `..` or `.c`.
fn rooted(path: &str) -> String {
    let steps = crate::lpc::tree::without_dots(path.trim_end_matches(".c").split('/'));
    format!("/{}", steps.join("/"))
}
