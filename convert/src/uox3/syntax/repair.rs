//! Reading a file with broken headers, braces or merge markers as its author meant it.

use std::ops::Range;

use super::{Block, Line, Role, Tree, is_header, is_structure};

/// What version control leaves of a merge conflict, as positions in [`Tree::lines`].
#[derive(Clone, Debug)]
pub(crate) struct Conflict {
    /// Its first marker.
    pub(crate) start: usize,
    /// The lines after the first side, through its last marker.
    rest: Range<usize>,
}

/// Whether a line is one of those that set off the sides of a merge conflict.
pub(crate) fn is_merge_marker(code: &str) -> bool {
    marker_of(code).is_some()
}

/// The character that a merge marker repeats.
fn marker_of(code: &str) -> Option<u8> {
    let (marker, label) = code.as_bytes().split_at_checked(7)?;
    let is_marker = matches!(marker[0], b'<' | b'|' | b'=' | b'>')
        && marker.iter().all(|byte| *byte == marker[0])
        && label.first().is_none_or(|next| *next == b' ' && marker[0] != b'=');
    is_marker.then_some(marker[0])
}

impl Tree<'_> {
    /// Its merge conflicts. A `<<<<<<<` or `>>>>>>>` that was left on its own counts as one.
    pub(crate) fn conflicts(&self) -> Vec<Conflict> {
        let (mut conflicts, mut is_open) = (Vec::<Conflict>::new(), false);
        for (at, line) in self.lines().iter().enumerate() {
            let Some(marker) = marker_of(line.code()) else { continue };
            match (marker, conflicts.last_mut().filter(|_| is_open)) {
                (b'<', _) | (b'>', None) => conflicts.push(Conflict { start: at, rest: at..at }),
                (_, Some(Conflict { rest, .. })) if rest.start == rest.end => *rest = at..at + 1,
                (_, Some(Conflict { rest, .. })) => rest.end = at + 1,
                (_, None) => continue,
            }
            is_open = marker != b'>';
        }
        conflicts
    }

    /// The tree that its author meant, if the server may read another. Of a merge conflict, only
    /// the first side is kept.
    pub(crate) fn repaired(&self) -> Option<Self> {
        let is_damaged = |line: &Line<'_>| match line.role {
            Role::Outside => !line.code().eq_ignore_ascii_case("EOF"),
            Role::Entry => is_structure(line.code()) || is_merge_marker(line.code()),
            role => role == Role::BeforeBrace,
        };
        if !self.lines().iter().any(is_damaged) {
            return None;
        }
        let mut lines = self.lines().to_vec();
        for Conflict { start, rest } in self.conflicts() {
            rest.chain([start]).for_each(|at| lines[at].role = Role::Unread);
        }
        let blocks = place_lines(&mut lines);
        Some(Self { text: self.text, lines, blocks })
    }
}

/// Gives each line with code the role that it was meant to have.
fn place_lines(lines: &mut [Line<'_>]) -> Vec<Block> {
    let has_code =
        |line: &Line<'_>| !matches!(line.role, Role::Blank | Role::TooLong | Role::Unread);
    let with_code: Vec<usize> = (0..lines.len()).filter(|&at| has_code(&lines[at])).collect();
    let mut blocks: Vec<Block> = Vec::new();
    // Whether a `{` with no header has come since the last header.
    let mut is_headless = false;
    for (index, &at) in with_code.iter().enumerate() {
        let code = lines[at].code();
        let next = with_code.get(index + 1).map_or("", |&next| lines[next].code());
        let is_inside = !is_headless && blocks.last().is_some_and(|block| block.close.is_none());
        if is_meant_as_header(code, next, is_inside) {
            blocks.push(Block { header: at, open: None, close: None, end: at + 1 });
            (lines[at].role, is_headless) = (Role::Header, false);
            continue;
        }
        let Some(block) = blocks.last_mut().filter(|_| !is_headless) else {
            lines[at].role = Role::Outside;
            continue;
        };
        let role = match (code.as_bytes().first(), is_inside) {
            (Some(b'{'), true) if block.open.is_none() => {
                change_roles(&mut lines[block.header..at], Role::Entry, Role::BeforeBrace);
                block.open = Some(at);
                Role::Open
            }
            (Some(b'{'), _) => {
                let is_doubled = block.open == index.checked_sub(1).map(|before| with_code[before]);
                is_headless = !is_doubled;
                Role::Outside
            }
            (Some(b'}'), _) => {
                // If it was closed already, that brace came too soon.
                change_roles(&mut lines[block.end..at], Role::Outside, Role::Entry);
                block.close = Some(at);
                Role::Close
            }
            (_, true) => Role::Entry,
            (_, false) => Role::Outside,
        };
        if role != Role::Outside {
            block.end = at + 1;
        }
        lines[at].role = role;
    }
    blocks
}

fn change_roles(lines: &mut [Line<'_>], from: Role, to: Role) {
    lines.iter_mut().filter(|line| line.role == from).for_each(|line| line.role = to);
}

/// A header, or one that has lost a bracket or gained text after it.
fn is_meant_as_header(code: &str, next: &str, is_inside: bool) -> bool {
    match code.starts_with('[') {
        true => is_header(code) || code.ends_with('{') || next.starts_with('{'),
        false => !is_inside && next.starts_with('{') && !code.contains(['[', '{', '}', '=']),
    }
}
