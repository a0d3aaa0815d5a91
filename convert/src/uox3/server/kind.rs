//! How a kind of block is described: where it lives, how it is found and which tags it has.

use std::hash::{Hash, Hasher};

use compact_str::{CompactString, ToCompactString};

use super::{Block, Category, Conventions, Integer, Library, Tag, TagTable, TagsFn, Width};

/// What the headers of a kind look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Header {
    /// Any header that no other kind of the category claims: `[lich]`.
    Any,
    /// Exactly this one: `[ITEMTYPES]`.
    Exact(&'static str),
    /// A word and a name: `[LOOTLIST gems]`.
    Named(&'static str),
    /// A word and a number that is looked up as text, so must be in plain decimal: `[CARVE 3]`.
    Decimal(&'static str),
    /// A word and a number that is compared by value: `[CREATURE 0x11]` is `[CREATURE 17]`.
    Numbered(&'static str, Width),
}

/// What happens when blocks in different files have one header. In one file the last always wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duplicates {
    FirstWins,
    LastWins,
    /// All are applied to one record, later tags over earlier ones.
    Merged,
}

/// A kind of block. Each is a `static`, and is compared by its address.
#[derive(Debug)]
pub(crate) struct BlockKind {
    /// What a report calls it.
    pub(crate) label: &'static str,
    pub(crate) category: Category,
    pub(crate) header: Header,
    pub(crate) duplicates: Duplicates,
    /// Its tags. Without a table, its lines are not checked.
    pub(crate) tags: Option<TagsFn>,
    /// The tables of tags that the server recognises in this category and then does nothing with.
    /// Where it has any, it also drops every tag that has no value.
    pub(crate) shared_tags: &'static [TagsFn],
    /// Whether the table lists only some of the tags, so that others are not reported.
    pub(crate) is_partial: bool,
    /// Whether the server picks one of its lines at random.
    pub(crate) is_drawn_from: bool,
    /// Whether this shard's server passes over a block, as it does a spawn of another era.
    pub(crate) is_skipped: Option<fn(&Block<'_>, &Library<'_>) -> bool>,
    /// Where an export starts to look for a free number, for a record that has none.
    pub(crate) first_new_number: u32,
}

pub(crate) type KindRef = &'static BlockKind;

impl BlockKind {
    /// A kind with no tags, of which the first block loaded wins.
    pub(crate) const fn new(label: &'static str, category: Category, header: Header) -> Self {
        Self {
            label,
            category,
            header,
            duplicates: Duplicates::FirstWins,
            tags: None,
            shared_tags: &[],
            is_partial: false,
            is_drawn_from: false,
            is_skipped: None,
            // Above most stock numbers.
            first_new_number: 1000,
        }
    }

    pub(crate) fn table(&self) -> Option<&'static TagTable> {
        self.tags.map(|table| table())
    }

    /// The tag that the server takes a key for here, though it belongs to another kind.
    pub(crate) fn shared_tag(&self, key: &str) -> Option<&'static Tag> {
        self.shared_tags.iter().find_map(|table| table().named(key))
    }

    /// The word that its headers begin with.
    pub(crate) fn keyword(&self) -> Option<&'static str> {
        match self.header {
            Header::Any | Header::Exact(_) => None,
            Header::Named(word) | Header::Decimal(word) | Header::Numbered(word, _) => Some(word),
        }
    }

    /// Its header, if it has only one.
    pub(crate) fn exact_header(&self) -> Option<&'static str> {
        if let Header::Exact(header) = self.header { Some(header) } else { None }
    }

    fn has_keyword_of(&self, key: &str) -> bool {
        let rest = self.keyword().and_then(|keyword| key.strip_prefix(keyword));
        rest.is_some_and(|rest| rest.starts_with(char::is_whitespace))
    }

    /// The header of the block with this name: `gems` as a loot list is `LOOTLIST gems`.
    pub(crate) fn header_of(&self, name: &str) -> CompactString {
        self.keyword().map_or_else(|| name.into(), |word| CompactString::new(word) + " " + name)
    }

    /// The name that the server looks up for a tag's value: a number becomes plain decimal.
    pub(crate) fn lookup_name(&self, value: &str, conventions: &Conventions) -> CompactString {
        let number = || Integer::read(value, conventions.reads_octal()).map_or(0, |it| it.value);
        match self.header {
            Header::Decimal(_) => number().to_compact_string(),
            Header::Numbered(_, width) => width.wrap(number()).to_compact_string(),
            _ => value.into(),
        }
    }
}

impl PartialEq for BlockKind {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for BlockKind {}

impl Hash for BlockKind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

/// Every kind of block that is read.
pub(crate) struct Kinds {
    pub(crate) all: Vec<KindRef>,
    /// The kind of a block whose header means nothing in its category.
    pub(crate) unknown: KindRef,
}

impl Kinds {
    pub(crate) fn in_category(&self, category: Category) -> impl Iterator<Item = KindRef> {
        self.all.iter().copied().filter(move |kind| kind.category == category)
    }

    /// The category of a folder, if any of its blocks are read.
    pub(crate) fn category_of_folder(&self, name: &str) -> Option<Category> {
        Category::of_folder(name).filter(|&category| self.in_category(category).next().is_some())
    }

    /// The kind of the block whose header, as [`key_of`](super::key_of) gives it, is `key`.
    pub(crate) fn of(&self, category: Category, key: &str) -> KindRef {
        let claims = |kind: &KindRef| match kind.header {
            Header::Any => false,
            Header::Exact(header) => header == key,
            _ => kind.has_keyword_of(key),
        };
        let claimed = self.in_category(category).find(claims);
        let for_any = || self.in_category(category).find(|kind| kind.header == Header::Any);
        claimed.or_else(for_any).unwrap_or(self.unknown)
    }

    /// The only category in which the first word of a header has a meaning.
    pub(crate) fn category_of_header(&self, key: &str) -> Option<Category> {
        if !key.contains(char::is_whitespace) {
            return None;
        }
        let kinds = self.all.iter().filter(|kind| kind.has_keyword_of(key));
        let mut homes = kinds.map(|kind| kind.category);
        homes.next().filter(|&first| homes.all(|other| other == first))
    }
}
