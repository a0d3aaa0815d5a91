//! Putting a record's comments above the lines that they are about.

use foldhash::HashMap;
use spellwright_schema::Pack;

use super::blocks::WrittenBlock;
use crate::uox3::kinds::conversion_of;
use crate::uox3::server::DfnLine;
use crate::uox3::syntax::Tree;
use crate::uox3::table::{Context, DIRECTIVE};

/// A comment is broken after this many bytes, far below the length at which the server stops.
const LONGEST_LINE: usize = 1000;

/// All the lines of a block of `pack`, with its record's comments.
pub(in crate::uox3) fn commented_text(
    block: &WrittenBlock<'_>,
    pack: &Pack,
    context: Context<'_>,
) -> String {
    let (text, placed) = (block.text(), &block.placed);
    let comments = &placed.record.origin().comments;
    if comments.is_empty() {
        return text;
    }
    let tree = Tree::parse(&text);
    let entries = tree.blocks().iter().flat_map(|block| tree.entries(block));
    let entries: Vec<_> = entries.map(|(at, line)| DfnLine::new(line, at, placed.kind)).collect();
    let conversion =
        conversion_of(placed.kind).filter(|_| comments.iter().any(|it| !it.0.is_empty()));
    let paths = conversion.map(|it| (it.line_paths)(placed.position, pack, &entries, context));

    // The first line of each field, and of each field around it.
    let mut first_lines = HashMap::default();
    for (path, entry) in paths.iter().flatten().zip(&entries) {
        enclosing(path).for_each(|path| _ = first_lines.entry(path).or_insert(entry.position()));
    }
    let mut above = vec![String::new(); tree.lines().len()];
    for (path, comment) in comments.iter() {
        let line = enclosing(path).find_map(|path| first_lines.get(path).copied());
        push_comment(&mut above[line.unwrap_or(0)], comment);
    }
    above.iter().zip(tree.lines()).flat_map(|(above, line)| [above, line.whole()]).collect()
}

/// `loot.2.amount`, `loot.2` and `loot`.
fn enclosing(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.rsplit_once('.')?.0))
        .filter(|path| !path.is_empty())
}

fn push_comment(text: &mut String, comment: &str) {
    for mut line in comment.split(['\n', '\r']).filter(|it| !it.trim_start().starts_with(DIRECTIVE))
    {
        while !line.is_empty() {
            let (part, rest) = line.split_at(line.floor_char_boundary(LONGEST_LINE));
            text.extend(["// ", part, "\n"]);
            line = rest;
        }
    }
}
