//! An NPC's name and title, which may stand for entries of the dictionary.

use foldhash::HashMap;
use spellwright_schema::{Mobile, Templates};

use super::{Field, NAME, NAMELIST};
use crate::uox3::table::TagValue;

const FIRST_BODY_NAME: u32 = 3000;

pub(super) fn name() -> Field {
    Field::set(|npc, value| {
        (npc.name, npc.name_list) = (dictionary_text(value), None);
        npc.legacy.remove(NAMELIST.0);
    })
    .write(|npc, _| npc.name.clone())
}

pub(super) fn clear_name(npc: &mut Mobile) {
    npc.name = None;
    npc.legacy.remove(NAME.0);
}

pub(super) fn title() -> Field {
    Field::set(|npc, value| {
        npc.title =
            if value.text == "#" { Some(value.text.into()) } else { dictionary_text(value) };
    })
    .write(|npc, _| npc.title.clone())
}

/// A literal, or what a number stands for. Without a dictionary, and for `#`, whose text depends
/// on the body that the NPC ends up with, the line's comment stands in.
pub(in crate::uox3::kinds) fn dictionary_text(value: &mut TagValue<'_>) -> Option<String> {
    if value.text != "#" && !value.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(value.name().into());
    }
    let text = match (value.context.dictionary, value.text.parse()) {
        (Some(dictionary), Ok(number)) => dictionary.get(&number).copied(),
        _ => Some(value.comment()).filter(|comment| !comment.is_empty()),
    };
    value.stands_for(text);
    text.map(Into::into)
}

/// Settles `NAME=#`: the dictionary's name for whichever body an NPC ends up with.
pub(super) fn name_by_body(mobiles: &mut [Mobile], dictionary: Option<&HashMap<u32, &str>>) {
    let Some(dictionary) = dictionary else { return };
    let templates = Templates::new(mobiles);
    let naming = templates.written(|fields| {
        let is_by_body = fields.legacy.get(NAME.0).last().is_some_and(|raw| raw.starts_with('#'));
        (is_by_body || fields.name.is_some() || fields.name_list.is_some()).then_some(is_by_body)
    });
    let bodies = templates.written(|fields| fields.body.first().copied());
    let renamed = |(at, mobile): (usize, &Mobile)| {
        let (_, writer) = naming[at].filter(|(is_by_body, _)| *is_by_body)?;
        // An heir with one base and no body of its own has the right name from that base.
        let differs =
            writer.id == mobile.id || !mobile.body.is_empty() || !mobile.mixins.is_empty();
        let (body, _) = bodies[at].filter(|_| differs)?;
        Some((at, dictionary.get(&(FIRST_BODY_NAME + u32::from(body.0))).copied()))
    };
    let renamed: Vec<_> = mobiles.iter().enumerate().filter_map(renamed).collect();
    for (at, name) in renamed {
        let mobile = &mut mobiles[at];
        mobile.name = name.filter(|name| !name.is_empty()).map(Into::into);
        mobile.legacy.remove(NAME.0);
        let raw = mobile.name.as_ref().map_or("#".into(), |name| format!("#//{name}"));
        mobile.legacy.push(NAME.0, raw);
    }
}
