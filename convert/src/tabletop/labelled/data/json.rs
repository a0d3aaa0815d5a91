//! JSON and JSON Lines into trees.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use spellwright_schema::InputError;

use super::node::{Map, Node};
use crate::tabletop::grid::Budget;

/// Each value of the file: one for JSON, and one a line for JSON Lines.
pub(super) fn parse<'a>(budget: &Budget<'a>) -> Result<Vec<Node<'a>>, InputError> {
    let values = serde_json::Deserializer::from_str(&budget.file.text).into_iter::<Node<'a>>();
    let checked = |value: Result<Node<'a>, serde_json::Error>| {
        let value =
            value.map_err(|cause| budget.refuse(format_args!("is not valid JSON: {cause}")))?;
        budget.nesting(value.depth()).map(|()| value)
    };
    values.map(checked).collect()
}

impl<'a> Deserialize<'a> for Node<'a> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

fn text_of<'a, E>(value: impl ToString) -> Result<Node<'a>, E> {
    Ok(Node::Text(value.to_string().into()))
}

impl<'a> Visitor<'a> for NodeVisitor {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<Node<'a>, E> {
        self.visit_borrowed_str("")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Node<'a>, E> {
        self.visit_borrowed_str(if value { "true" } else { "false" })
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Node<'a>, E> {
        text_of(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Node<'a>, E> {
        text_of(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Node<'a>, E> {
        text_of(value)
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Node<'a>, E> {
        text_of(value)
    }

    fn visit_borrowed_str<E: Error>(self, value: &'a str) -> Result<Node<'a>, E> {
        Ok(Node::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Node<'a>, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Node<'a>, A::Error> {
        let mut map = Map::default();
        while let Some((Node::Text(key), value)) = entries.next_entry()? {
            // serde gives no positions, but a key without escapes is a slice of the file.
            if let Cow::Borrowed(key) = key {
                map.place.get_or_insert(key);
            }
            map.entries.push((key, value));
        }
        Ok(Node::Map(map))
    }
}
