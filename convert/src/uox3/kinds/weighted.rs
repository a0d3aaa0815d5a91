//! What the weighted lists of items and of NPCs have in common.

use spellwright_schema::{Kind, Range};

use super::npc_list;
use super::prelude::*;
use crate::uox3::server::{ListLine, Nested, TagsFn};

pub(super) const fn kind(list: Nested, category: Category, tags: TagsFn) -> BlockKind {
    BlockKind {
        tags: Some(tags),
        shared_tags: SHARED_TAGS,
        is_drawn_from: true,
        ..BlockKind::new(list.keyword(), category, Header::Named(list.keyword()))
    }
}

/// A line with its numbers read.
pub(super) struct WeightedLine<'a> {
    text: &'a str,
    pub(super) parts: ListLine<'a>,
    /// Unless it is 1.
    pub(super) weight: Option<u32>,
    pub(super) amount: Option<Range>,
}

impl<'a> WeightedLine<'a> {
    pub(super) fn read(value: &TagValue<'a>) -> Self {
        let parts = ListLine::new(value.text);
        let weight = parts.weight.and_then(|text| u32::read(&mut value.as_part(0, text)?));
        let amount = parts.amount.and_then(|text| value.as_part(1, text)?.range());
        Self { text: value.text, parts, weight: weight.filter(|weight| *weight != 1), amount }
    }

    /// The text to keep for a line that names no block. It still takes its share of the draw.
    pub(super) fn unresolved(&self) -> Option<String> {
        let without_weight = self.text.split_once('|').map_or(self.text, |(_, rest)| rest.trim());
        (!self.parts.is_blank()).then(|| without_weight.to_owned())
    }
}

/// `LOOTLIST=name` or the like.
pub(super) fn nested(record: Kind, id: &str, context: Context<'_>) -> Option<String> {
    let (kind, name) = context.catalog.header(record, id)?;
    Some(format!("{}={name}", kind.keyword()?))
}

/// A name that is spelt like a tag needs a weight, or the server would take it for one.
pub(super) fn line(weight: Option<u32>, name: Option<String>) -> String {
    let name = name.unwrap_or_else(|| "blank".into());
    match weight.or(npc_list::KIND.shared_tag(&name).map(|_| 1)) {
        Some(weight) => format!("{weight}|{name}"),
        None => name,
    }
}
