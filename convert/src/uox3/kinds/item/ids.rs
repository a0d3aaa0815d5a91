//! The id of an item, which for a header such as `[0x0f7a]` comes from its name.

use spellwright_schema::Graphic;
use spellwright_schema::internal::slug;

use super::{ID, NAME};
use crate::uox3::server::{Block, Integer};
use crate::uox3::table::{IdClaim, ShortIds, prefixed_id};

const LONGEST_NAME_IN_ID: usize = 48;

/// `group` is the block's file, which names an item that has no name of its own.
pub(super) fn claim(block: &Block<'_>, group: &str, short_ids: &ShortIds) -> IdClaim {
    if !block.key.starts_with("0X") {
        return claim_by_header(block, short_ids);
    }
    if let Some(id) = graphic(block.header).and_then(|graphic| short_ids.id_of(graphic)) {
        return IdClaim { id: id.to_string(), rank: 0 };
    }
    let name = block.last_value(NAME).map(|name| slug(&singular(name))).filter(|it| !it.is_empty());
    let name = name.unwrap_or_else(|| slug(group.rsplit('/').next().unwrap_or_default()));
    let name = ["a_", "an_"].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(&name);
    let name = name[..name.floor_char_boundary(LONGEST_NAME_IN_ID)].trim_end_matches('_');
    let id = format!("{name}_{}", slug(&block.header.to_lowercase()));
    id.trim_start_matches('_').to_owned().into()
}

/// A short id always means that reagent, scroll or book, never a second name for one.
fn claim_by_header(block: &Block<'_>, short_ids: &ShortIds) -> IdClaim {
    let id = slug(block.header);
    if !id.contains(char::is_alphabetic) {
        return prefixed_id("item", block.header).into();
    }
    let Some(reserved_for) = short_ids.graphic_of(&id) else { return id.into() };
    match block.last_value(ID).map(graphic) {
        Some(own) if own == Some(reserved_for) => IdClaim { id, rank: 2 },
        Some(_) => (id + "_item").into(),
        None => (id + "_alias").into(),
    }
}

fn graphic(text: &str) -> Option<Graphic> {
    let number = Integer::read(text, false).filter(|number| number.rest.is_empty())?;
    u16::try_from(number.value).ok().map(Graphic)
}

/// `loa%ves/f% of bread` for one of them.
fn singular(name: &str) -> String {
    let parts = name.split('%').enumerate();
    let one = |(at, part): (usize, &'_ str)| match at % 2 {
        0 => part.to_owned(),
        _ => part.split_once('/').map_or("", |(_, one)| one).to_owned(),
    };
    parts.map(one).collect()
}
