//! A record as a plain tree of typed leaves. Writing, showing, comparing and following references
//! all work on this one form, so a new field needs no code of its own for any of them.

mod build;
mod layout;

use std::fmt::Write;

use compact_str::CompactString;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::{Kind, Number};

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

    /// The fields of a table; nothing for any other value.
    pub fn fields(&self) -> &[(CompactString, Self)] {
        match self {
            Self::Table(fields) => fields,
            _ => &[],
        }
    }

    pub(crate) fn into_fields(self) -> Vec<(CompactString, Self)> {
        match self {
            Self::Table(fields) => fields,
            _ => Vec::new(),
        }
    }

    /// Visits every value that is not a list or a table, with its dotted path.
    pub fn for_each_leaf<'a>(&'a self, mut visit: impl FnMut(&str, &'a Self)) {
        self.descend(&mut CompactString::default(), &mut visit);
    }

    fn descend<'a>(&'a self, path: &mut CompactString, visit: &mut impl FnMut(&str, &'a Self)) {
        let length = path.len();
        let dot = if length == 0 { "" } else { "." };
        match self {
            Self::List(items) => items.iter().enumerate().for_each(|(index, item)| {
                let _ = write!(path, "{dot}{index}");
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
        let mut text = String::new();
        write_entries(&mut text, &mut Vec::new(), self.fields());
        text.trim_start_matches('\n').to_owned()
    }
}

/// The JSON form: ranges as `[low, high]`, graphics as plain numbers.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => value.serialize(to),
            Self::Number(value) => value.serialize(to),
            Self::Hex(value) => value.serialize(to),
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
