//! The rules that UOX3 sources are checked by. A rule is one file; `numbers` and `references`
//! find, from the tables of `kinds`, the numbers and names that several of them look at.

mod associations;
mod numbers;
pub(super) mod references;

mod backward_range;
mod block_after_eof;
mod byte_order_mark;
mod dangling_reference;
mod discarded_entry;
mod dropped_maximum;
mod duplicate_header;
mod duplicate_key;
mod dye_without_item;
mod empty_list;
mod empty_value;
mod era_gap;
mod fatal_value;
mod get_cycle;
mod get_overwrites;
mod ignored_value;
mod implausible_value;
mod incomplete_rectangle;
mod ini_setting;
mod line_count;
mod line_too_long;
mod list_line_is_tag;
mod malformed_number;
mod merge_conflict;
mod misplaced_tag;
mod missing_block;
mod missing_brace;
mod missing_holder;
mod missing_script;
mod missing_tag;
mod nested_lootlist;
mod never_cast;
mod number_wraps;
mod numbering_gap;
mod overwritten_tag;
mod reversed_limits;
mod spawn_list_entry;
mod stray_text;
mod tag_order;
mod tags_beside_list;
mod text_after_brace;
mod text_after_header;
mod timer_wraps;
mod unclosed_block;
mod unknown_body;
mod unknown_tag;
mod unknown_word;
mod unread_block;
mod unread_file;
mod wrong_deed;

use std::sync::OnceLock;

use rayon::prelude::*;
use spellwright_schema::{Diagnostic, Rule};

use super::kinds;
use super::server::{
    BlockRef, DfnFile, DfnLine, Integer, Library, Lineage, Prerequisites, TagName,
};
use super::syntax::{Edit, is_header, is_merge_marker, is_structure};

pub(crate) static RULES: &[&Rule] = &[
    &backward_range::RULE,
    &block_after_eof::RULE,
    &byte_order_mark::RULE,
    &dangling_reference::RULE,
    &discarded_entry::RULE,
    &dropped_maximum::RULE,
    &duplicate_header::RULE,
    &duplicate_key::RULE,
    &dye_without_item::RULE,
    &empty_list::RULE,
    &empty_value::RULE,
    &era_gap::RULE,
    &fatal_value::RULE,
    &get_cycle::RULE,
    &get_overwrites::RULE,
    &ignored_value::RULE,
    &implausible_value::RULE,
    &incomplete_rectangle::RULE,
    &ini_setting::RULE,
    &line_count::RULE,
    &line_too_long::RULE,
    &list_line_is_tag::RULE,
    &malformed_number::RULE,
    &merge_conflict::RULE,
    &misplaced_tag::RULE,
    &missing_block::RULE,
    &missing_brace::RULE,
    &missing_holder::RULE,
    &missing_script::RULE,
    &missing_tag::RULE,
    &nested_lootlist::RULE,
    &never_cast::RULE,
    &number_wraps::RULE,
    &numbering_gap::RULE,
    &overwritten_tag::RULE,
    &reversed_limits::RULE,
    &spawn_list_entry::RULE,
    &stray_text::RULE,
    &tag_order::RULE,
    &tags_beside_list::RULE,
    &text_after_brace::RULE,
    &text_after_header::RULE,
    &timer_wraps::RULE,
    &unclosed_block::RULE,
    &unknown_body::RULE,
    &unknown_tag::RULE,
    &unknown_word::RULE,
    &unread_block::RULE,
    &unread_file::RULE,
    &wrong_deed::RULE,
];

/// Where the rules' examples lie.
mod example {
    pub(super) const NPCS: &str = "dfndata/npc/rats.dfn";
    pub(super) const ITEMS: &str = "dfndata/items/goods.dfn";
    pub(super) const SPELLS: &str = "dfndata/spells/spells.dfn";
    pub(super) const SPAWNS: &str = "dfndata/spawn/camps.dfn";
    pub(super) const REGIONS: &str = "dfndata/regions/regions.dfn";
    pub(super) const RACES: &str = "dfndata/race/races.dfn";
    pub(super) const HOUSES: &str = "dfndata/house/houses.dfn";
    pub(super) const SCRIPT_LIST: &str = "js/jse_fileassociations.scp";
    pub(super) const INI: (&str, &str) = ("uox.ini", "CORESHARDERA=lbr\n");
}

type Found = Vec<Diagnostic>;

/// The block that a rule is looking at.
type Subject<'a> = BlockRef<'a>;

impl<'a> Subject<'a> {
    /// Its lines, but for the header and brace of a block that it has swallowed, and merge markers.
    fn entries(self) -> impl Iterator<Item = &'a DfnLine<'a>> {
        self.block
            .entries
            .iter()
            .filter(|entry| !is_structure(entry.line) && !is_merge_marker(entry.line))
    }

    /// Its last line of a tag.
    fn last(self, tag: TagName) -> Option<&'a DfnLine<'a>> {
        self.block.entries.iter().rfind(|entry| entry.is(tag))
    }

    /// The whole number that the server reads in some text.
    fn number(self, text: &str) -> Option<i64> {
        Integer::read(text, self.library.conventions.reads_octal()).map(|number| number.value)
    }

    /// Whether it has a line that may be a tag that it lacks, misspelt. That has its own finding.
    fn has_unknown_tag(self) -> bool {
        self.entries().any(|entry| entry.tag().is_none())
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

/// What the rules find in one file. They reach other files only through [`Library`]'s look-ups.
#[derive(Clone)]
pub(super) struct FileFindings {
    found: Found,
    /// The blocks that name something missing. Their hints depend on the whole shard.
    dangling_blocks: Vec<usize>,
}

/// Every fault in the files of the input. `of_file` gives [`check_file`]'s result for the file at
/// a position. `of_script_lists` keeps the faults that no definition can affect.
pub(super) fn check(
    library: &Library<'_>,
    prerequisites: &Prerequisites<'_>,
    of_script_lists: &OnceLock<Found>,
    of_file: impl Fn(usize) -> FileFindings + Sync,
) -> Vec<Diagnostic> {
    let of_files = || {
        let asked = library.files.par_iter().enumerate().filter(|(_, file)| file.is_input);
        gather(library, asked.map(|(at, file)| (file, of_file(at))).collect())
    };
    let lineage = prerequisites.lineage();
    let (mut found, across) = rayon::join(of_files, || check_across_blocks(library, lineage));
    found.extend(across);
    missing_holder::check(lineage, prerequisites, &mut found);
    // The files beside `dfndata` belong to no one part of it.
    if library.files.iter().all(|file| file.is_input) {
        found.extend_from_slice(of_script_lists.get_or_init(|| associations::check(library)));
        ini_setting::check(library, &mut found);
    }
    found
}

/// The faults that concern a reader of the content: errors, and files that the server passes over.
pub(super) fn check_errors(library: &Library<'_>) -> Vec<Diagnostic> {
    let of_file = |file| {
        let mut found = Vec::new();
        merge_conflict::check(DfnFile::unrepaired(file), &mut found);
        for subject in library.blocks_in(file) {
            for entry in subject.entries().filter(|entry| fatal_value::may_apply(entry)) {
                if passed_over(subject, entry).is_none() {
                    numbers::visit(subject, entry, &mut |it| found.extend(fatal_value::check(it)));
                }
            }
        }
        found
    };
    let files = library.files.par_iter().filter(|file| file.is_input);
    let mut found = files.flat_map_iter(of_file).collect();
    unread_file::check(library.sources, &mut found);
    found
}

/// The findings of some files together, with their dangling references reported.
fn gather<'a>(library: &'a Library<'a>, files: Vec<(&'a DfnFile<'a>, FileFindings)>) -> Found {
    let (mut found, mut dangling) = (Vec::new(), Vec::new());
    for (file, own) in files {
        found.extend(own.found);
        for at in own.dangling_blocks {
            dangling_reference::collect(
                Subject { library, file, block: &file.blocks[at] },
                &mut dangling,
            );
        }
    }
    dangling_reference::report(library, dangling.into_iter(), &mut found);
    found
}

pub(super) fn check_file<'a>(library: &'a Library<'a>, file: &'a DfnFile<'a>) -> FileFindings {
    let (mut found, mut dangling_blocks) = (Vec::new(), Vec::new());
    check_structure(library, file.unrepaired(), &mut found);
    for (at, subject) in library.blocks_in(file).enumerate() {
        for check in [
            dye_without_item::check,
            empty_list::check,
            overwritten_tag::check,
            tags_beside_list::check,
            missing_tag::check,
            incomplete_rectangle::check,
            timer_wraps::check,
            reversed_limits::check,
            never_cast::check,
            unread_block::check,
        ] {
            check(subject, &mut found);
        }
        found.extend(
            [line_count::check, tag_order::check, wrong_deed::check]
                .iter()
                .filter_map(|check| check(subject)),
        );
        for entry in subject.entries() {
            check_entry(subject, entry, &mut found);
        }
        let mut dangling = Vec::new();
        dangling_reference::collect(subject, &mut dangling);
        dangling_blocks.extend((!dangling.is_empty()).then_some(at));
    }
    FileFindings { found, dangling_blocks }
}

/// The rules about headers and braces, for a file as the server reads it.
fn check_structure<'a>(library: &'a Library<'a>, file: &'a DfnFile<'a>, found: &mut Found) {
    byte_order_mark::check(file, found);
    line_too_long::check(file, found);
    // The two sides of a conflict need not have matching braces.
    if merge_conflict::check(file, found) {
        return;
    }
    for check in [block_after_eof::check, missing_brace::check, stray_text::check] {
        check(file, found);
    }
    for subject in library.blocks_in(file) {
        text_after_brace::check(subject, found);
        unclosed_block::check(subject, found);
    }
}

/// The finding for a line that the server passes over. Such a line has no further faults.
fn passed_over(subject: Subject<'_>, entry: &DfnLine<'_>) -> Option<Diagnostic> {
    unknown_tag::check(subject, entry)
        .or_else(|| misplaced_tag::check(subject, entry))
        .or_else(|| empty_value::check(subject, entry))
        .or_else(|| list_line_is_tag::check(subject, entry))
}

fn check_entry<'a>(subject: Subject<'a>, entry: &'a DfnLine<'a>, found: &mut Found) {
    if let Some(fault) = passed_over(subject, entry) {
        return found.push(fault);
    }
    found.extend(ignored_value::check(subject, entry));
    found.extend(discarded_entry::check(subject, entry));
    found.extend(unknown_word::check(subject, entry));
    numbers::visit(subject, entry, &mut |field| {
        let fault = fatal_value::check(field)
            .or_else(|| malformed_number::check(field))
            .or_else(|| backward_range::check(field))
            .or_else(|| dropped_maximum::check(field))
            .or_else(|| number_wraps::check(field))
            .or_else(|| implausible_value::check(field))
            .or_else(|| unknown_body::check(field));
        found.extend(fault);
    });
}

fn check_across_blocks(library: &Library<'_>, lineage: &Lineage<'_>) -> Found {
    let mut found = Vec::new();
    for check in [
        duplicate_header::check,
        missing_block::check,
        nested_lootlist::check,
        numbering_gap::check,
        spawn_list_entry::check,
    ] {
        check(library, &mut found);
    }
    unread_file::check(library.sources, &mut found);
    for check in [era_gap::check, get_cycle::check, get_overwrites::check, missing_tag::check_items]
    {
        check(lineage, &mut found);
    }
    found
}
