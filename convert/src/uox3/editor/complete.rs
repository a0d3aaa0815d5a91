//! Completing a header's keyword, a tag, or the name that a tag refers to.

use super::DfnView;
use crate::editor::{SuggestionKind, Suggestions};
use crate::uox3::kinds::{KINDS, npc};
use crate::uox3::lint::references;
use crate::uox3::server::{Block, BlockRef, Shape, TagTable, Target, ValueSpec};
use crate::uox3::syntax::span_in;

impl<'a> DfnView<'a> {
    /// The ways to go on from an offset. It reads only the part of the line before it.
    pub fn complete(self, offset: usize) -> Option<Suggestions> {
        let source = self.source();
        let line_start = source.line_range(source.line_of(offset)).start;
        let typed = source.text.get(line_start..offset)?.trim_ascii_start();
        if typed.contains("//") {
            return None;
        }
        if let Some(header) = typed.strip_prefix('[') {
            return Some(self.complete_header(header, offset));
        }
        let subject = self.block_above(offset)?;
        let is_after =
            |brace: Option<&str>| brace.is_some_and(|it| self.file.bytes(it).start < offset);
        if !is_after(subject.block.open) || is_after(subject.block.close) {
            return None;
        }
        let table = subject.block.kind.table()?;
        let tag_and_value = typed.split_once('=').and_then(|(key, value)| {
            Some((table.named(key.trim_ascii_end())?, value.trim_ascii_start()))
        });
        match tag_and_value.or_else(|| Some((table.whole_line()?, typed))) {
            Some((tag, value)) => self.complete_value(subject, value, &tag.value, offset),
            None => Some(self.complete_tag(table, typed, offset)),
        }
    }

    fn complete_header(self, typed: &str, offset: usize) -> Suggestions {
        let mut found = Suggestions::new(typed, offset);
        for kind in KINDS.in_category(self.file.category) {
            let word = kind.keyword().or(kind.exact_header()).filter(|word| !word.is_empty());
            word.into_iter()
                .for_each(|it| found.offer(it, SuggestionKind::Word, || kind.label.into()));
        }
        found
    }

    /// The tags that the shard's release knows, as it spells them.
    fn complete_tag(self, table: &TagTable, typed: &str, offset: usize) -> Suggestions {
        let (mut found, conventions) = (Suggestions::new(typed, offset), &self.library.conventions);
        for tag in table.all().iter().filter(|tag| tag.since.as_ref() <= Some(&conventions.release))
        {
            found.offer(tag.name_in(conventions).0, SuggestionKind::Key, || tag.meaning.into());
        }
        found
    }

    fn complete_value(
        self,
        subject: BlockRef<'a>,
        typed: &'a str,
        spec: &ValueSpec,
        offset: usize,
    ) -> Option<Suggestions> {
        if let Shape::Word(words) = spec.shape {
            let mut found = Suggestions::new(typed, offset);
            words.iter().for_each(|word| found.offer(word, SuggestionKind::Word, String::new));
            return Some(found);
        }
        let mut last = None;
        references::visit_value(subject, typed, spec, &mut |name, target| {
            let rest = typed.get(span_in(typed, name).end..).unwrap_or_default();
            let is_at_cursor = rest.is_empty() || (name.is_empty() && rest.trim_ascii().is_empty());
            last = is_at_cursor.then(|| (name, target.clone()));
        });
        let (name, target) = last?;
        let mut found = Suggestions::new(name, offset);
        match target {
            Target::Blocks(kinds) => {
                let blocks = self.library.blocks().map(|it| it.block);
                for block in blocks.filter(|it| kinds.contains(&it.kind) && !it.is_replaced()) {
                    found.offer(block.name(), SuggestionKind::Name, || caption(block).into());
                }
            }
            Target::Script => {
                let mut scripts: Vec<_> = self.library.scripts.iter().flatten().collect();
                scripts.sort_unstable();
                for (number, &path) in scripts {
                    found.offer(&number.to_string(), SuggestionKind::Name, || path.into());
                }
            }
            Target::DictionaryEntry => return None,
        }
        Some(found)
    }
}

/// What people call a block, where its header may be only a number.
fn caption<'a>(block: &Block<'a>) -> &'a str {
    block.last_value(npc::NAME).or(block.title()).unwrap_or(block.kind.label)
}
