//! A record as a plain tree of typed leaves. Writing, showing, comparing and following references
//! all work on this one form, so a new field needs no code of its own for any of them.

mod build;
mod comment_tree;
mod layout;

use compact_str::{CompactString, ToCompactString};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::{Comments, Kind, Number};

pub(crate) use comment_tree::CommentTree;
pub(crate) use layout::{write_entries, write_header};

/// The newtype names by which values tell the tree builder what they are.
pub(crate) mod marker {
    pub(crate) const HEX: &str = "$hex";
    pub(crate) const RANGE: &str = "$range";
    pub(crate) const WINDOW: &str = "$window";
    pub(crate) const FORMULA: &str = "$formula";
}

/// A record, or a part of one. Unset fields are absent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A number.
    Number(Number),
    /// A graphic, hue or sound.
    Hex(u16),
    /// Text, or a word from a fixed list.
    Text(CompactString),
    /// The id of a record.
    Id(Kind, CompactString),
    /// A server's own number for a record, which the pack may or may not have.
    Numbered(Kind, u16),
    /// The text of a formula.
    Formula(CompactString),
    /// The low and high ends of a roll.
    Range(Box<[Value; 2]>),
    /// The low and high ends of a skill window.
    Window(Box<[Value; 2]>),
    /// A list.
    List(Vec<Value>),
    /// Named fields, in the order that they are written.
    Table(Vec<(CompactString, Value)>),
}

impl Value {
    /// The tree of any model type. A value that is unset gives an empty table.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Self {
        value.serialize(build::Builder).ok().flatten().unwrap_or(Self::Table(Vec::new()))
    }

    /// A field of a table.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.fields().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The value at a dotted path, such as `loot.0.id`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        let (mut value, mut rest) = (self, path);
        while !rest.is_empty() {
            (_, value, rest) = child_at(value, rest)?;
        }
        Some(value)
    }

    /// The fields of a table; nothing for any other value.
    pub fn fields(&self) -> &[(CompactString, Self)] {
        match self {
            Self::Table(fields) => fields,
            _ => &[],
        }
    }

    /// The entries of a list; nothing for any other value.
    pub fn entries(&self) -> &[Self] {
        match self {
            Self::List(entries) => entries,
            _ => &[],
        }
    }

    /// The field that some keys lead to, through tables only. Unlike a dotted path, a key may hold
    /// any text.
    pub fn field(&self, keys: &[CompactString]) -> Option<&Self> {
        keys.iter().try_fold(self, |table, key| table.get(key))
    }

    /// Sets such a field, making the tables around it, or with `None` takes it away.
    pub fn set_field(&mut self, keys: &[CompactString], value: Option<Self>) {
        let (Self::Table(fields), Some((key, rest))) = (self, keys.split_first()) else { return };
        match (fields.iter().position(|(name, _)| name == key), value) {
            (None, None) => {}
            (Some(at), None) if rest.is_empty() => drop(fields.remove(at)),
            (Some(at), Some(value)) if rest.is_empty() => fields[at].1 = value,
            (Some(at), value) => fields[at].1.set_field(rest, value),
            (None, Some(value)) => {
                let wrap = |inner, key: &CompactString| Self::Table(vec![(key.clone(), inner)]);
                fields.push((key.clone(), rest.iter().rev().fold(value, wrap)));
            }
        }
    }

    pub(crate) fn into_fields(self) -> Vec<(CompactString, Self)> {
        match self {
            Self::Table(fields) => fields,
            _ => Vec::new(),
        }
    }

    /// Visits every value that is not a list or a table, with its dotted path.
    #[doc(hidden)]
    pub fn for_each_leaf<'a>(&'a self, mut visit: impl FnMut(&str, &'a Self)) {
        self.descend(&mut CompactString::default(), &mut visit);
    }

    fn descend<'a>(&'a self, path: &mut CompactString, visit: &mut impl FnMut(&str, &'a Self)) {
        let length = path.len();
        let dot = if length == 0 { "" } else { "." };
        match self {
            Self::List(items) => items.iter().enumerate().for_each(|(index, item)| {
                path.push_str(dot);
                path.push_str(&index.to_compact_string());
                item.descend(path, visit);
                path.truncate(length);
            }),
            Self::Table(fields) => fields.iter().for_each(|(key, value)| {
                path.push_str(dot);
                path.push_str(key);
                value.descend(path, visit);
                path.truncate(length);
            }),
            leaf => visit(path, leaf),
        }
    }

    /// A table as a TOML document, laid out as packs are.
    pub fn to_toml(&self) -> String {
        self.to_commented_toml(&Comments::default())
    }

    /// The same with comments, each above its field.
    #[doc(hidden)]
    pub fn to_commented_toml(&self, comments: &Comments) -> String {
        let comments = CommentTree::new(comments, self.fields());
        let mut text = String::new();
        comments.write_own(&mut text, "");
        write_entries(&mut text, &mut Vec::new(), self.fields(), &comments);
        text.trim_start_matches('\n').to_owned()
    }
}

/// One step down a dotted path: the child's position, the child, and the rest of the path.
type Step<'v, 'p> = Option<(usize, &'v Value, &'p str)>;

fn child_at<'v, 'p>(value: &'v Value, path: &'p str) -> Step<'v, 'p> {
    let Value::List(items) = value else { return field_at(value.fields(), path) };
    let (position, rest) = path.split_once('.').unwrap_or((path, ""));
    let position = position.parse().ok()?;
    Some((position, items.get(position)?, rest))
}

/// A key may hold dots itself, so each is tried as the start of the path.
fn field_at<'v, 'p>(fields: &'v [(CompactString, Value)], path: &'p str) -> Step<'v, 'p> {
    fields.iter().enumerate().find_map(|(position, (key, value))| {
        let rest = path.strip_prefix(key.as_str())?;
        Some((position, value, if rest.is_empty() { rest } else { rest.strip_prefix('.')? }))
    })
}

/// The JSON form: ranges as `[low, high]`, graphics as plain numbers.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => value.serialize(to),
            Self::Number(value) => value.serialize(to),
            Self::Hex(value) | Self::Numbered(_, value) => value.serialize(to),
            Self::Text(text) | Self::Id(_, text) | Self::Formula(text) => text.serialize(to),
            Self::Range(ends) | Self::Window(ends) => ends.serialize(to),
            Self::List(items) => items.serialize(to),
            Self::Table(fields) => {
                let mut map = to.serialize_map(Some(fields.len()))?;
                fields.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
                map.end()
            }
        }
    }
}
