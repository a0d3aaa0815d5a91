//! What a name refers to, who else names that, and whether it can be renamed.

use std::ops::Range;

use spellwright_schema::{Files, Span};

use super::DfnView;
use crate::editor::{Mentions, Refusal};
use crate::uox3::kinds::npc;
use crate::uox3::lint::references;
use crate::uox3::server::{BlockRef, Category, Header, Integer, KindRef, Place, Target};
use crate::uox3::syntax::span_in;

/// The folders whose named blocks are found through other definitions. In the rest, the server's
/// own code asks for the names.
const RENAMABLE: [Category; 7] = [
    Category::Npc,
    Category::Items,
    Category::Colors,
    Category::Create,
    Category::Spawn,
    Category::House,
    Category::Skills,
];

impl<'a> DfnView<'a> {
    /// The name at an offset, and the line that defines it: the header of the block that the
    /// server uses, or an entry of the script list or the dictionary.
    pub fn definition(self, offset: usize) -> Option<(Range<usize>, Span)> {
        let (name, target) = self.name_at(offset)?;
        let library = self.library;
        let (entries, file) = match target {
            Target::Blocks(kinds) => {
                let BlockRef { file, block, .. } =
                    library.block_at(self.places(&kinds, name).next()?);
                return Some((self.file.bytes(name), file.span(block.line)));
            }
            Target::Script => (&library.scripts, &library.sources.scripts),
            Target::DictionaryEntry => (&library.dictionary, &library.sources.dictionary),
        };
        let number = Integer::read(name, library.conventions.reads_octal())?.value;
        let (text, file) = (entries.as_ref()?.get(&number.try_into().ok()?)?, file.as_ref()?);
        Some((self.file.bytes(name), Span::new(file, span_in(&file.text, text))))
    }

    /// Every mention of the block that is named at an offset, in any era and any letter case.
    pub fn mentions(self, offset: usize) -> Option<Mentions> {
        let place = self.place_named_at(offset)?;
        let kind = self.library.block_at(place).block.kind;
        let is_its = |name| self.library.place_of(kind, name) == Some(place);
        let alike =
            self.library.blocks().filter(|it| it.block.kind == kind && is_its(it.block.name()));
        let definitions = alike.map(|it| it.file.span(it.block.name())).collect();
        let mut references = Vec::new();
        self.for_each_reference(kind, |subject, name, _| {
            references.extend(is_its(name).then(|| subject.file.span(name)));
        });
        Some(Mentions { definitions, references })
    }

    /// Whether writing `new` at all the [`Self::mentions`] of an offset keeps what they mean.
    /// Without `new`, whether any name could.
    pub fn check_rename(
        self,
        offset: usize,
        new: Option<&str>,
        files: &Files,
    ) -> Result<(), Refusal> {
        let refuse = |sentence: String| Err(Refusal(sentence));
        let Some(place) = self.place_named_at(offset) else {
            return refuse("there is no block's name here".into());
        };
        let block = self.library.block_at(place).block;
        let (kind, old) = (block.kind, block.name());
        if !matches!(kind.header, Header::Any | Header::Named(_))
            || !RENAMABLE.contains(&block.category)
            || old.starts_with(|letter: char| letter.is_ascii_digit())
        {
            return refuse(format!(
                "the server itself may ask for [{}], so it keeps its name",
                block.header
            ));
        }
        self.check_scripts(old, files)?;
        self.check_section_ids(place)?;
        let Some(new) = new else { return Ok(()) };
        Refusal::unless_plain(new)?;

        // Where a tag can name blocks of several kinds, they share their names.
        let mut rivals = vec![kind];
        self.for_each_reference(kind, |_, name, kinds| {
            if name.eq_ignore_ascii_case(old) || name.eq_ignore_ascii_case(new) {
                rivals.extend(kinds);
            }
        });
        let mut taken = self.places(&rivals, new).chain(self.places(&rivals, old));
        match taken.find(|&other| other != place).map(|other| self.library.block_at(other)) {
            Some(BlockRef { file, block, .. }) => {
                let line = file.span(block.line).line();
                refuse(format!("that clashes with [{}] at {}:{line}", block.header, file.file.name))
            }
            None => Ok(()),
        }
    }

    fn check_scripts(self, name: &str, files: &Files) -> Result<(), Refusal> {
        let sources = self.library.sources;
        let Some(folder) = sources.scripts.as_ref().and_then(|list| list.path.parent()) else {
            return Ok(());
        };
        sources.script_files.iter().try_for_each(|script| {
            let file = files.with_new_log().read(&folder.join(script), script);
            let file = file.map_err(|cause| Refusal(cause.to_string()))?;
            Refusal::if_quoted(name, &format!("js/{script}"), &file.text)
        })
    }

    /// Refuses if another block passes for this one by its `SECTIONID`, which is free text.
    fn check_section_ids(self, place: Place) -> Result<(), Refusal> {
        let block = self.library.block_at(place).block;
        let name = block.name();
        let others = self.library.blocks_of(block.category);
        for other in others.filter(|other| other.block.key != block.key) {
            let mut ids = other.block.entries.iter().filter(|entry| entry.is(npc::SECTIONID));
            if let Some(entry) = ids.find(|entry| entry.text().eq_ignore_ascii_case(name)) {
                let line = other.file.span(entry.line).line();
                return Err(Refusal::named_at(name, &other.file.file.name, line));
            }
        }
        Ok(())
    }

    /// The name in a header or a value at an offset, and what it is the name of.
    fn name_at(self, offset: usize) -> Option<(&'a str, Target)> {
        let block = self.block_above(offset)?.block;
        if self.holds(block.line, offset) {
            return Some((block.name(), Target::Blocks(vec![block.kind])));
        }
        let ((subject, entry), mut found) = (self.entry_at(offset)?, None);
        references::visit(subject, entry, &mut |name, target| {
            if self.holds(name, offset) {
                found = Some((name, target.clone()));
            }
        });
        found
    }

    fn place_named_at(self, offset: usize) -> Option<Place> {
        let (name, Target::Blocks(kinds)) = self.name_at(offset)? else { return None };
        self.places(&kinds, name).next()
    }

    fn places(self, kinds: &[KindRef], name: &str) -> impl Iterator<Item = Place> {
        kinds.iter().filter_map(move |kind| self.library.place_of(kind, name))
    }

    /// Visits every name in the shard that may be that of a block of `kind`, with all the kinds
    /// that it may be.
    fn for_each_reference(
        self,
        kind: KindRef,
        mut visit: impl FnMut(BlockRef<'a>, &'a str, &[KindRef]),
    ) {
        for subject in self.library.blocks() {
            for entry in &subject.block.entries {
                references::visit(subject, entry, &mut |name, target| match target {
                    Target::Blocks(kinds) if kinds.contains(&kind) => visit(subject, name, kinds),
                    _ => {}
                });
            }
        }
    }
}
