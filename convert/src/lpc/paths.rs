//! What the words of a path say: that a file is archived, and whose it is.

const ARCHIVE_WORDS: [&str; 17] = [
    "archive",
    "archived",
    "old",
    "abandoned",
    "private",
    "examples",
    "unfinished",
    "development",
    "test",
    "removed",
    "backup",
    "discarded",
    "unused",
    "temp",
    "doc",
    "help",
    "recode",
];
/// Words of folders that sort a guild's files, and do not name the guild.
const GENERIC_WORDS: [&str; 32] = [
    "guild",
    "guilds",
    "spell",
    "spells",
    "obj",
    "objs",
    "object",
    "objects",
    "magic",
    "lib",
    "std",
    "new",
    "open",
    "common",
    "special",
    "specials",
    "abilities",
    "soul",
    "souls",
    "shadow",
    "items",
    "npc",
    "npcs",
    "living",
    "arm",
    "wep",
    "base",
    "sys",
    "src",
    "docs",
    "info",
    "w",
];

fn words(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '_', '.', '-']).filter(|word| !word.is_empty())
}

fn is_any(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_archive_word(word: &str) -> bool {
    let is_date = word.len() == 8 && word.bytes().all(|byte| byte.is_ascii_digit());
    is_date || is_any(word, &ARCHIVE_WORDS)
}

/// Whether a path has a word such as `old`, or a date.
pub(super) fn is_archived(path: &str) -> bool {
    words(path).any(is_archive_word)
}

/// The guild that the folders below a domain name: the one in `guilds`, or else the one that holds
/// the spells' folder, or else the first that is particular.
pub(super) fn guild(folders: &str) -> Option<&str> {
    let folders: Vec<&str> = folders.split('/').collect();
    let is_generic = |word: &str| is_archive_word(word) || is_any(word, &GENERIC_WORDS);
    let is_particular = |folder: &&&str| !words(folder).all(is_generic);
    let holding = |known: &[&str]| folders.iter().position(|folder| is_any(folder, known));
    let in_guilds = || folders[holding(&["guild", "guilds"])?..].iter().find(is_particular);
    let above_spells = || folders[..holding(&["spell", "spells"])?].iter().rfind(is_particular);
    let named_so = || folders.iter().filter(is_particular).find(|it| it.contains("guild"));
    let found = in_guilds().or_else(named_so).or_else(above_spells);
    found.or_else(|| folders.iter().find(is_particular)).copied()
}
