//! One file's blocks, each with its kind and each line with its tag.

use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use spellwright_schema::{SourceFile, Span};

use super::sources::Source;
use super::{Category, Header, KindRef, Kinds, ListLine, Repeat, Shape, Tag, TagName};
use crate::uox3::syntax::{self, Line, Role, Tree};

/// A definition file.
pub(crate) struct DfnFile<'a> {
    pub(crate) file: &'a Arc<SourceFile>,
    pub(crate) tree: Tree<'a>,
    /// Its path below its category's folder, without `.dfn`.
    pub(crate) group: &'a Arc<str>,
    /// Whether it is part of the input. The files around an input are read for references only.
    pub(crate) is_input: bool,
    /// That of its folder, or else what its name and blocks suggest.
    pub(crate) category: Category,
    /// The same blocks as [`Tree::blocks`], in the same order.
    pub(crate) blocks: Vec<Block<'a>>,
    /// The file as the server reads it, if this is a repair of it.
    unrepaired: Option<Box<Self>>,
}

/// Whether the server uses a block, where another has the same header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Used,
    /// A later block of the same file always replaces it.
    ReplacedInFile,
    /// Another file's block wins in our order of files. The server's order may differ.
    ReplacedByOtherFile,
}

/// A header and the entries between its braces.
#[derive(Debug)]
pub(crate) struct Block<'a> {
    /// The header's line, brackets included.
    pub(crate) line: &'a str,
    /// The header as written, without its brackets.
    pub(crate) header: &'a str,
    /// The header as the server compares it.
    pub(crate) key: CompactString,
    /// The number in a [`Header::Numbered`], as the server keeps it.
    pub(crate) number: Option<i64>,
    pub(crate) category: Category,
    pub(crate) kind: KindRef,
    /// The line that opens it, from its `{`; `None` if the file ends first.
    pub(crate) open: Option<&'a str>,
    /// The line that closes it, from its `}`; `None` if the file ends first.
    pub(crate) close: Option<&'a str>,
    pub(crate) entries: Vec<DfnLine<'a>>,
    pub(crate) standing: Standing,
    /// Whether the server passes over it, by [`BlockKind::is_skipped`](super::BlockKind) or because
    /// its header lacks a number. A GET can still run it.
    pub(crate) is_skipped: bool,
}

/// One line of a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DfnLine<'a> {
    /// All of it but its comment.
    pub(crate) line: &'a str,
    /// The length of [`Self::key`]. A line short enough to be read fits in 16 bits.
    key_length: u16,
    /// Where [`Self::value`] lies in `line`.
    value: (u16, u16),
    recognised: Option<&'static Tag>,
    is_misplaced: bool,
    position: u32,
}

impl<'a> DfnFile<'a> {
    /// With `repairs`, a broken header or brace is read as it was meant, so that it causes no
    /// further findings.
    pub(crate) fn new(source: &'a Source, kinds: &Kinds, repairs: bool) -> Self {
        let file = Self::of_tree(Tree::parse(&source.file.text), source, kinds);
        match repairs.then(|| file.tree.repaired()).flatten() {
            Some(tree) => {
                Self { unrepaired: Some(file.into()), ..Self::of_tree(tree, source, kinds) }
            }
            None => file,
        }
    }

    /// The file as the server reads it.
    pub(crate) fn unrepaired(&self) -> &Self {
        self.unrepaired.as_deref().unwrap_or(self)
    }

    /// The header of each block, as the server compares it, with its folder.
    pub(crate) fn headers(&self) -> impl Iterator<Item = (Category, &str)> {
        self.blocks.iter().map(|block| (block.category, block.key.as_str()))
    }

    fn of_tree(tree: Tree<'a>, source: &'a Source, kinds: &Kinds) -> Self {
        let usual = source.category.unwrap_or_else(|| guess_category(&source.file, &tree, kinds));
        let block = |node: &syntax::Block| {
            let (header, code) = (tree.header(node), |at: usize| tree.lines()[at].code());
            let key = key_of(header);
            let category = source.category.or_else(|| kinds.category_of_header(&key));
            let category = category.unwrap_or_else(|| category_by_tags(&tree, node, usual, kinds));
            let kind = kinds.of(category, &key);
            let mut entries = Vec::with_capacity(tree.extent(node).len().saturating_sub(3));
            entries.extend(tree.entries(node).map(|(at, line)| DfnLine::new(line, at, kind)));
            let (line, open, close) =
                (code(node.header), node.open.map(code), node.close.map(code));
            let (number, standing, is_skipped) = (None, Standing::Used, false);
            Block {
                line,
                header,
                key,
                number,
                category,
                kind,
                open,
                close,
                entries,
                standing,
                is_skipped,
            }
        };
        let blocks = tree.blocks().iter().map(block).collect();
        let Source { file, group, is_input, .. } = source;
        Self { file, tree, group, is_input: *is_input, category: usual, blocks, unrepaired: None }
    }

    /// Where a slice of this file's text lies in it.
    pub(crate) fn bytes(&self, slice: &str) -> Range<usize> {
        self.tree.span(slice)
    }

    /// The same as a place for a finding.
    pub(crate) fn span(&self, slice: &str) -> Span {
        Span::new(self.file, self.bytes(slice))
    }

    /// The code of each line that has this role.
    pub(crate) fn lines_with(&self, role: Role) -> impl Iterator<Item = &'a str> {
        self.tree.lines().iter().filter(move |line| line.role() == role).map(Line::code)
    }

    /// The syntax of one of its entries.
    pub(crate) fn syntax_of(&self, entry: &DfnLine<'_>) -> &Line<'a> {
        &self.tree.lines()[entry.position()]
    }
}

impl<'a> Block<'a> {
    /// The header without the word for its kind: `lichLoot` of `[LOOTLIST lichLoot]`.
    pub(crate) fn name(&self) -> &'a str {
        let words = self.kind.keyword().into_iter().flat_map(|keyword| keyword.split(' '));
        words.fold(self.header, |rest, _| {
            rest.split_once(char::is_whitespace).map_or(rest, |(_, name)| name.trim_start())
        })
    }

    /// The words after its `{`, which the server drops and authors use as a title.
    pub(crate) fn title(&self) -> Option<&'a str> {
        Some(self.open?.strip_prefix('{')?.trim()).filter(|title| !title.is_empty())
    }

    /// Whether another block of the same header is used in its place.
    pub(crate) fn is_replaced(&self) -> bool {
        self.standing != Standing::Used
    }

    /// Whether a missing `}` has made the next block part of it.
    pub(crate) fn has_swallowed(&self) -> bool {
        self.entries.iter().any(|entry| syntax::is_structure(entry.line))
    }

    /// The value of its last line of a tag.
    pub(crate) fn last_value(&self, tag: TagName) -> Option<&'a str> {
        let entry = self.entries.iter().rfind(|entry| entry.is(tag) && !entry.value().is_empty());
        entry.map(DfnLine::value)
    }
}

impl<'a> DfnLine<'a> {
    pub(crate) fn new(syntax: &Line<'a>, position: usize, kind: KindRef) -> Self {
        let (line, (key, value)) = (syntax.code(), syntax.tag_and_value());
        let table = kind.table();
        let mut tag = table.and_then(|table| table.named(key));
        let mut misplaced = None;
        if tag.is_none() {
            let list_row = table.and_then(|table| table.whole_line());
            let is_nested_list = list_row.is_some_and(|row| row.value.shape != Shape::Text)
                && ListLine::new(line).nested.is_some();
            misplaced = kind.shared_tag(key).filter(|_| !is_nested_list);
            tag = list_row.filter(|_| misplaced.is_none());
        }
        let Range { start, end } = syntax::span_in(line, value);
        let (key_length, value) = (key.len() as u16, (start as u16, end as u16));
        let (recognised, is_misplaced) = (tag.or(misplaced), misplaced.is_some());
        let position = u32::try_from(position).unwrap_or(u32::MAX);
        Self { line, key_length, value, recognised, is_misplaced, position }
    }

    /// Its row in the table of the block's kind.
    pub(crate) fn tag(&self) -> Option<&'static Tag> {
        self.recognised.filter(|_| !self.is_misplaced)
    }

    /// Failing that, a tag that the server recognises here and does nothing with.
    pub(crate) fn misplaced(&self) -> Option<&'static Tag> {
        self.recognised.filter(|_| self.is_misplaced)
    }

    /// Its position in [`Tree::lines`].
    pub(crate) fn position(&self) -> usize {
        self.position as usize
    }

    /// What comes before the first `=`.
    pub(crate) fn key(&self) -> &'a str {
        &self.line[..self.key_length.into()]
    }

    /// What lies between that and any second `=`. It may be empty.
    pub(crate) fn value(&self) -> &'a str {
        &self.line[self.value.0.into()..self.value.1.into()]
    }

    /// Whether a second `=` hides some of it from the server.
    pub(crate) fn is_cut(&self) -> bool {
        usize::from(self.value.1) < self.line.len()
    }

    /// The same line, read as another tag.
    pub(crate) fn with_tag(&self, tag: Option<&'static Tag>) -> Self {
        Self { recognised: tag, is_misplaced: false, ..*self }
    }

    /// Whether it is this tag of its block's kind.
    pub(crate) fn is(&self, name: TagName) -> bool {
        self.name() == Some(name)
    }

    pub(crate) fn name(&self) -> Option<TagName> {
        self.tag().map(|tag| tag.name)
    }

    /// The tag that the server takes it for, whether or not that does anything here.
    pub(crate) fn recognised(&self) -> Option<&'static Tag> {
        self.recognised
    }

    /// The text that its tag describes: its value, or all of a list's line.
    pub(crate) fn text(&self) -> &'a str {
        if self.tag().is_some_and(|tag| tag.is_whole_line) { self.line } else { self.value() }
    }

    /// Whether its tag takes a value, and it has none.
    pub(crate) fn lacks_value(&self) -> bool {
        self.text().is_empty() && self.recognised().is_some_and(|tag| !tag.is_bare())
    }

    /// Everything after the first `=`, with what a second one hides from the server.
    pub(crate) fn whole_value(&self) -> &'a str {
        &self.line[self.value.0.into()..]
    }

    /// The slot whose value it replaces. A tag that accumulates or takes no value has none.
    pub(crate) fn slot(&self) -> Option<TagName> {
        match self.tag().filter(|tag| !tag.is_bare() && !self.value().is_empty())?.repeat {
            Repeat::Replaces(slot) => Some(slot),
            Repeat::Adds => None,
        }
    }
}

/// A header or a reference to one, as the server compares it.
pub(crate) fn key_of(header: &str) -> CompactString {
    let mut key = CompactString::new(header);
    let is_kept = |after_space: &mut bool, is_space: bool| {
        !(std::mem::replace(after_space, is_space) && is_space)
    };
    let mut after_space = true;
    if !header.bytes().all(|byte| is_kept(&mut after_space, byte.is_ascii_whitespace())) {
        after_space = true;
        key.retain(|letter| is_kept(&mut after_space, letter.is_ascii_whitespace()));
    }
    key.make_ascii_uppercase();
    key
}

/// Whether a key is a tag of the NPCs or the items.
fn is_tag_of(category: Category, key: &str, kinds: &Kinds) -> bool {
    let kind = kinds.in_category(category).find(|kind| kind.header == Header::Any);
    kind.and_then(|kind| kind.table()?.named(key)).is_some()
}

/// What a file outside any `dfndata` holds, going by its name, headers and tags.
fn guess_category(file: &SourceFile, tree: &Tree<'_>, kinds: &Kinds) -> Category {
    let mut votes = [0_usize; Category::ALL.len()];
    for block in tree.blocks() {
        if let Some(category) = kinds.category_of_header(&key_of(tree.header(block))) {
            votes[category as usize] += 1;
            continue;
        }
        for (_, line) in tree.entries(block) {
            let (key, _) = line.tag_and_value();
            let [on_npc, on_item] =
                [Category::Npc, Category::Items].map(|category| is_tag_of(category, key, kinds));
            votes[Category::Npc as usize] += usize::from(on_npc && !on_item);
            votes[Category::Items as usize] += usize::from(on_item && !on_npc);
        }
    }
    votes[Category::Items as usize] += usize::from(file.name.to_lowercase().contains("item"));
    let all = Category::ALL.iter().rev().copied();
    all.max_by_key(|&category| votes[category as usize]).unwrap_or(Category::Npc)
}

/// The category of a block with a plain header in such a file.
fn category_by_tags(
    tree: &Tree<'_>,
    block: &syntax::Block,
    usual: Category,
    kinds: &Kinds,
) -> Category {
    let templates = [Category::Npc, Category::Items];
    let is_template_tag = |key| templates.iter().any(|&category| is_tag_of(category, key, kinds));
    let is_template =
        || tree.entries(block).any(|(_, line)| is_template_tag(line.tag_and_value().0));
    if !templates.contains(&usual) && is_template() { Category::Npc } else { usual }
}
