//! The rules that UOX3 sources are checked by. A rule is one file; `numbers` and `references`
//! find, from the tables of `kinds`, the numbers and names that several of them look at.

mod numbers;
mod references;

mod backward_range;
mod block_after_eof;
mod byte_order_mark;
mod dangling_reference;
mod duplicate_header;
mod dye_without_item;
mod empty_list;
mod empty_value;
mod era_gap;
mod fatal_value;
mod get_cycle;
mod get_overwrites;
mod ignored_value;
mod implausible_value;
mod line_too_long;
mod list_line_is_tag;
mod malformed_number;
mod misplaced_tag;
mod missing_brace;
mod missing_holder;
mod nested_lootlist;
mod never_cast;
mod number_wraps;
mod overwritten_tag;
mod stray_text;
mod tags_beside_list;
mod text_after_brace;
mod text_after_header;
mod unclosed_block;
mod unknown_tag;
mod unknown_word;
mod unread_block;

use rayon::prelude::*;
use spellwright_schema::{Diagnostic, Rule};

use super::kinds;
use super::server::{BlockRef, DfnFile, DfnLine, Library, Lineage, Prerequisites};
use super::syntax::{Edit, is_header, is_structure};

pub(crate) static RULES: &[&Rule] = &[
    &backward_range::RULE,
    &block_after_eof::RULE,
    &byte_order_mark::RULE,
    &dangling_reference::RULE,
    &duplicate_header::RULE,
    &dye_without_item::RULE,
    &empty_list::RULE,
    &empty_value::RULE,
    &era_gap::RULE,
    &fatal_value::RULE,
    &get_cycle::RULE,
    &get_overwrites::RULE,
    &ignored_value::RULE,
    &implausible_value::RULE,
    &line_too_long::RULE,
    &list_line_is_tag::RULE,
    &malformed_number::RULE,
    &misplaced_tag::RULE,
    &missing_brace::RULE,
    &missing_holder::RULE,
    &nested_lootlist::RULE,
    &number_wraps::RULE,
    &overwritten_tag::RULE,
    &stray_text::RULE,
    &tags_beside_list::RULE,
    &text_after_brace::RULE,
    &text_after_header::RULE,
    &never_cast::RULE,
    &unclosed_block::RULE,
    &unknown_tag::RULE,
    &unknown_word::RULE,
    &unread_block::RULE,
];

/// Where the rules' examples lie.
mod example {
    pub(super) const NPCS: &str = "dfndata/npc/rats.dfn";
    pub(super) const ITEMS: &str = "dfndata/items/goods.dfn";
    pub(super) const SPELLS: &str = "dfndata/spells/spells.dfn";
}

type Found = Vec<Diagnostic>;

/// The block that a rule is looking at.
type Subject<'a> = BlockRef<'a>;

impl<'a> Subject<'a> {
    /// Its lines, but for the header and brace of a block that it has swallowed.
    fn entries(self) -> impl Iterator<Item = &'a DfnLine<'a>> {
        self.block.entries.iter().filter(|entry| !is_structure(entry.line))
    }

    fn is_template(self) -> bool {
        kinds::is_template(self.block.kind)
    }

    /// A finding at a slice of its text. The message names the block, so that a baseline can tell
    /// one block's fault from the same line in another.
    fn report(self, rule: &'static Rule, at: &str, fault: impl std::fmt::Display) -> Diagnostic {
        rule.at(self.file.span(at), format!("[{}]: {fault}", excerpt(self.block.header)))
    }

    /// Gives a finding the fix that deletes an entry: its line, or all of that but a comment.
    fn deleting(self, entry: &DfnLine<'_>, found: Diagnostic) -> Diagnostic {
        let Edit { bytes, text } = self.file.tree.remove_line(self.file.syntax_of(entry));
        found.fix(bytes, text)
    }
}

/// The start of some text, short enough for a message.
fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(80)]
}

/// Every fault in the files of the input.
pub(super) fn check(
    library: &Library<'_>,
    lineage: &Lineage<'_>,
    prerequisites: &Prerequisites<'_>,
) -> Vec<Diagnostic> {
    let of_files = || {
        let asked = library.files.par_iter().filter(|file| file.is_input);
        let (found, dangling): (Vec<_>, Vec<_>) =
            asked.map(|file| check_file(library, file)).unzip();
        let mut found: Found = found.into_iter().flatten().collect();
        dangling_reference::report(library, dangling.into_iter().flatten(), &mut found);
        found
    };
    let (mut found, across) = rayon::join(of_files, || check_across_blocks(library, lineage));
    found.extend(across);
    missing_holder::check(lineage, prerequisites, &mut found);
    found
}

fn check_file<'a>(
    library: &'a Library<'a>,
    file: &'a DfnFile<'a>,
) -> (Found, Vec<dangling_reference::Dangling<'a>>) {
    let (mut found, mut dangling) = (Vec::new(), Vec::new());
    for check in [
        block_after_eof::check,
        byte_order_mark::check,
        line_too_long::check,
        missing_brace::check,
        stray_text::check,
    ] {
        check(file, &mut found);
    }
    for subject in library.blocks_in(file) {
        for check in [
            dye_without_item::check,
            empty_list::check,
            overwritten_tag::check,
            tags_beside_list::check,
            text_after_brace::check,
            never_cast::check,
            unclosed_block::check,
            unread_block::check,
        ] {
            check(subject, &mut found);
        }
        for entry in subject.entries() {
            check_entry(subject, entry, &mut found);
            dangling_reference::collect(subject, entry, &mut dangling);
        }
    }
    (found, dangling)
}

fn check_entry<'a>(subject: Subject<'a>, entry: &'a DfnLine<'a>, found: &mut Found) {
    // A line that the server passes over has no further faults.
    let passed_over = unknown_tag::check(subject, entry)
        .or_else(|| misplaced_tag::check(subject, entry))
        .or_else(|| empty_value::check(subject, entry))
        .or_else(|| list_line_is_tag::check(subject, entry));
    if passed_over.is_some() {
        return found.extend(passed_over);
    }
    found.extend(ignored_value::check(subject, entry));
    found.extend(unknown_word::check(subject, entry));
    numbers::visit(subject, entry, &mut |field| {
        let fault = fatal_value::check(field)
            .or_else(|| malformed_number::check(field))
            .or_else(|| backward_range::check(field))
            .or_else(|| number_wraps::check(field))
            .or_else(|| implausible_value::check(field));
        found.extend(fault);
    });
}

fn check_across_blocks(library: &Library<'_>, lineage: &Lineage<'_>) -> Found {
    let mut found = Vec::new();
    duplicate_header::check(library, &mut found);
    nested_lootlist::check(library, &mut found);
    for check in [era_gap::check, get_cycle::check, get_overwrites::check] {
        check(lineage, &mut found);
    }
    found
}
