//! What the scan keeps of each source file: enough to tell, without reading it again, that the
//! file cannot be a spell and cannot name one.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::lexer::{Kind, Lexer};
use super::library::CORE_FOLDERS;

/// The hash of a macro's name or of the end of a path. A collision only costs a needless look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Clue(u32);

#[derive(Debug, Default)]
pub(in crate::lpc) struct Summary {
    /// Whether it has a call that defines or registers a spell.
    pub(in crate::lpc) is_marked: bool,
    /// The macros that it may use, and the ends of the paths that it may write.
    pub(super) clues: Box<[Clue]>,
}

impl Clue {
    pub(super) fn of_macro(name: &[u8]) -> Self {
        Self(FixedState::default().hash_one(name) as u32)
    }

    /// Of the last two parts of a path, or of a bare file name.
    pub(super) fn of_path(path: &[u8]) -> Self {
        let path = path.strip_suffix(b".c").unwrap_or(path);
        let mut parts = path.rsplit(|byte| *byte == b'/');
        let file = parts.next().unwrap_or_default();
        let folder = parts.next().filter(|folder| !matches!(*folder, b"." | b".."));
        Self(FixedState::default().hash_one((folder.unwrap_or_default(), file)) as u32)
    }

    /// The clues that code leaves when it names the file with this name.
    pub(super) fn of_file(name: &str) -> [Self; 2] {
        [name, crate::lpc::tree::last_part(name)].map(|path| Self::of_path(path.as_bytes()))
    }
}

impl Summary {
    pub(in crate::lpc) fn of(source: &[u8]) -> Self {
        let (mut is_marked, mut clues) = (false, Vec::new());
        let mut before: [&[u8]; 2] = [b"", b""];
        for (kind, bytes) in Lexer::new(source) {
            let (start, text) = (bytes.start, &source[bytes]);
            match (kind, text) {
                (Kind::Comment, _) => continue,
                (Kind::Name, b"add_spell" | b"set_spell_name" | b"query_ability_map") => {
                    is_marked = true;
                }
                (Kind::Name, _) if is_macro_name(text) => clues.push(Clue::of_macro(text)),
                (Kind::Text, [_, path @ .., _]) if may_be_path(path, before) => {
                    clues.push(Clue::of_path(path));
                }
                (Kind::Mark, b"<") if before[1] == b"include" => {
                    let path = source[start + 1..].split(|byte| b">\n".contains(byte)).next();
                    clues.extend(path.map(Clue::of_path));
                }
                _ => {}
            }
            before = [before[1], text];
        }
        clues.sort_unstable();
        clues.dedup();
        Self { is_marked, clues: clues.into() }
    }
}

fn is_macro_name(name: &[u8]) -> bool {
    name.first().is_some_and(u8::is_ascii_uppercase)
}

/// Whether a string, after the two lexemes `before`, may be the end of a domain file's path.
fn may_be_path(text: &[u8], before: [&[u8]; 2]) -> bool {
    if memchr::memchr(b' ', text).is_some() {
        return false;
    }
    let takes_path = match before {
        [_, b"+" | b"inherit" | b"include"] => true,
        [function, b"("] => function.ends_with(b"_object") || is_macro_name(function),
        [_, previous] => is_macro_name(previous),
    };
    (takes_path || text.contains(&b'/') || text.ends_with(b".c"))
        && !CORE_FOLDERS.iter().any(|folder| text.starts_with(folder.as_bytes()))
}
