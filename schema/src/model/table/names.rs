//! Finding a table by the names that people give it: `Loot`, `the loot table`, `Table F`,
//! `dungeon#Loot`.

use std::cell::OnceCell;
use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::leading_dice;
use crate::{Pack, Table, slug};

/// What a name leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedTable {
    /// The table at this position in the pack.
    One(usize),
    /// Tables in several files, of which these are two.
    Several(usize, usize),
}

/// How well a name fits a table, from the best down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// A table keeps its id when another of the same title is added, and so its references.
    Id,
    Title,
    /// The `Table F` of `Magic Item Table F`, or the title after the name of the file.
    Label,
    File,
}

/// The tables of a pack, by every name that a result may call them.
pub struct TableNames<'a> {
    pack: &'a Pack,
    everywhere: HashMap<String, (Fit, NamedTable)>,
    /// By file and name. A result means the table in its own file, where there is one.
    by_file: HashMap<(&'a str, String), usize>,
    has_dice: Vec<OnceCell<bool>>,
    spells: OnceCell<HashSet<String>>,
}

impl<'a> TableNames<'a> {
    /// Indexes the pack's tables.
    pub fn new(pack: &'a Pack) -> Self {
        let mut names = Self {
            pack,
            everywhere: HashMap::default(),
            by_file: HashMap::default(),
            has_dice: vec![OnceCell::new(); pack.tables.len()],
            spells: OnceCell::new(),
        };
        for (position, table) in pack.tables.iter().enumerate() {
            let file: &str = &table.origin.file;
            let path = file.rsplit_once('.').map_or(file, |(path, _)| path);
            let files = [path, last_segment(path)];
            names.add(key(&table.id), Fit::Id, position);
            // The section is the whole caption, of which the title has lost the `Table 3:`.
            for title in [&*table.id, &*table.title, &*table.origin.section] {
                let labels = label_in(title).map(|label| (Fit::Label, label));
                for (fit, key) in [(Fit::Title, key(title))].into_iter().chain(labels) {
                    names.by_file.entry((file, key.clone())).or_insert(position);
                    names.add(key, fit, position);
                }
                for file in files {
                    names.add(key(&format!("{file} {title}")), Fit::Label, position);
                }
            }
            for file in files {
                names.add(key(file), Fit::File, position);
            }
        }
        names
    }

    fn add(&mut self, key: String, fit: Fit, position: usize) {
        let file = |position: usize| &self.pack.tables[position].origin.file;
        match self.everywhere.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert((fit, NamedTable::One(position))),
            Entry::Occupied(mut entry) => match *entry.get() {
                (best, _) if fit < best => *entry.get_mut() = (fit, NamedTable::One(position)),
                (best, NamedTable::One(first)) if fit == best && file(first) != file(position) => {
                    entry.get_mut().1 = NamedTable::Several(first, position);
                }
                _ => {}
            },
        }
    }

    /// The pack's tables, in the order that positions count them.
    pub fn tables(&self) -> &'a [Table] {
        &self.pack.tables
    }

    /// The table that a name means in a result of the table at `from`. The name may be a link's
    /// target, such as `dungeon.md#Loot`.
    pub fn find(&self, name: &str, from: Option<usize>) -> Option<NamedTable> {
        let (page, part) = name.split_once(['#', '^']).unwrap_or((name, ""));
        let page = [".md", ".html", ".csv", ".txt"]
            .iter()
            .find_map(|extension| page.strip_suffix(extension))
            .unwrap_or(page);
        let in_page = |page: &str| self.find_words(&format!("{page} {part}"), from);
        let found = in_page(page).or_else(|| in_page(last_segment(page)));
        // Obsidian's `Note#^block` names a block, which is taken to be the note's table.
        found.or_else(|| self.find_words(last_segment(page), from).filter(|_| name.contains('^')))
    }

    fn find_words(&self, name: &str, from: Option<usize>) -> Option<NamedTable> {
        let key = Some(key(name)).filter(|key| !key.is_empty())?;
        let file = from.and_then(|from| self.tables().get(from)).map(|from| &*from.origin.file);
        let nearby = file.and_then(|file| self.by_file.get(&(file, key.clone())).copied());
        nearby.map(NamedTable::One).or_else(|| self.everywhere.get(&key).map(|(_, found)| *found))
    }

    /// Whether the table at a position says what is rolled on it.
    pub(super) fn has_dice(&self, position: usize) -> bool {
        *self.has_dice[position].get_or_init(|| self.tables()[position].has_dice())
    }

    pub(super) fn is_spell(&self, name: &str) -> bool {
        let all = || self.pack.spells.iter().map(|spell| key(spell.title())).collect();
        self.spells.get_or_init(all).contains(&key(last_segment(name)))
    }
}

fn last_segment(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether a word numbers a table: `F`, `3`, `2b`, `IV`.
pub(super) fn is_label(word: &str) -> bool {
    const LONGEST: usize = 5;
    let is_roman = word.chars().all(|letter| "ivxIVX".contains(letter));
    let has_digit = word.contains(|letter: char| letter.is_ascii_digit());
    (1..=LONGEST).contains(&word.len()) && (word.len() == 1 || is_roman || has_digit)
}

/// A name's words in lower case, without its dice.
fn words(name: &str) -> Vec<String> {
    let is_dice = |word: &str| leading_dice(word).is_some_and(|(_, rest)| rest.is_empty());
    let words = slug(&name.to_lowercase());
    words.split('_').filter(|word| !word.is_empty() && !is_dice(word)).map(String::from).collect()
}

/// The key of `Table 3-1` in `Table 3-1: Omens`.
fn label_in(title: &str) -> Option<String> {
    let words = words(title.split(':').next()?);
    let after = &words[words.iter().position(|word| word == "table")? + 1..];
    let label = &after[..after.iter().take_while(|word| is_label(word)).count()];
    (!label.is_empty()).then(|| format!("table {}", label.join(" ")))
}

/// A name without what people vary: `the Gem table` and `d20 Random Gems` have one key.
fn key(name: &str) -> String {
    let mut words = words(name);
    words.retain(|word| word != "the");
    let is_only_label = matches!(words.as_slice(), [first, label @ ..]
        if first == "table" && !label.is_empty() && label.iter().all(|word| is_label(word)));
    if is_only_label {
        return words.join(" ");
    }
    words.retain(|word| !matches!(word.as_str(), "table" | "tables" | "tabelle" | "random"));
    let key = words.join(" ");
    key.strip_suffix('s').map(String::from).unwrap_or(key)
}
