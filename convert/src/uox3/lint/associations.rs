//! The three files of script associations. They are written as definitions are, so the same
//! rules apply to them through tables of their own.

use std::sync::Arc;

use spellwright_schema::SourceFile;

use super::{Found, check_file, duplicate_key, gather, missing_script, unread_block};
use crate::uox3::server::shape::{U8, U16, parts, required, text};
use crate::uox3::server::{
    BlockKind, Category, DfnFile, Header, Kinds, Library, Source, TagsFn, Target,
};
use crate::uox3::table::tags;

/// The files are in no folder of `dfndata`, and nothing looks their blocks up.
const CATEGORY: Category = Category::Misc;

static SCRIPT_LISTS: [BlockKind; 6] = [
    kind("SCRIPT_LIST", tags),
    kind("COMMAND_SCRIPTS", tags),
    kind("MAGIC_SCRIPTS", tags),
    kind("SKILLUSE_SCRIPTS", tags),
    kind("PACKET_SCRIPTS", tags),
    kind("CONSOLE_SCRIPTS", tags),
];
static BY_GRAPHIC: [BlockKind; 1] = [kind("ENVOKE", by_graphic::tags)];
static BY_TYPE: [BlockKind; 1] = [kind("ENVOKE", by_type::tags)];
static OTHER: BlockKind = BlockKind::new("other section", CATEGORY, Header::Any);

const fn kind(header: &'static str, tags: TagsFn) -> BlockKind {
    BlockKind { tags: Some(tags), ..BlockKind::new(header, CATEGORY, Header::Exact(header)) }
}

tags! {
    SCRIPT (parts('=', [required(U16), text()])) .whole_line() "A script's number, and its file";
}

mod by_graphic {
    use super::*;

    tags! {
        GRAPHIC (parts('=', [required(U16), required(U16).naming(Target::Script)])) .whole_line()
            "A graphic, and the script for using an item that has it";
    }
}

mod by_type {
    use super::*;

    tags! {
        TYPE (parts('=', [required(U8), required(U16).naming(Target::Script)])) .whole_line()
            "An item type, and the script for using an item that has it";
    }
}

pub(super) fn check(library: &Library<'_>) -> Found {
    let (sources, mut found) = (library.sources, Vec::new());
    let files = [
        (&sources.scripts, &SCRIPT_LISTS[..]),
        (&sources.graphic_scripts, &BY_GRAPHIC),
        (&sources.type_scripts, &BY_TYPE),
    ];
    for (file, kinds) in files {
        file.iter().for_each(|file| check_one(library, file, kinds, &mut found));
    }
    found
}

fn check_one(
    library: &Library<'_>,
    file: &Arc<SourceFile>,
    kinds: &'static [BlockKind],
    found: &mut Found,
) {
    let is_script_list = std::ptr::eq(kinds, &SCRIPT_LISTS[..]);
    let all = Kinds { all: kinds.iter().collect(), unknown: &OTHER };
    let source =
        Source { file: file.clone(), category: Some(CATEGORY), group: "".into(), is_input: true };
    let file = DfnFile::new(&source, &all, true);
    found.extend(gather(library, vec![(&file, check_file(library, &file))]));
    for subject in library.blocks_in(&file).filter(|it| it.block.kind == &OTHER) {
        found.push(unread_block::unknown_header(subject, kinds.iter(), "this file"));
    }
    duplicate_key::check(library, &file, found);
    if is_script_list {
        missing_script::check(library, &file, found);
    }
}
