//! `[BESTSKILL n]` and `[DEFAULT …]`: what new characters are given.

use spellwright_schema::{Gender, Index, PlayerBody, Skill, StartingItem, StartingItems};

use super::prelude::*;
use super::{item, loot};
use crate::uox3::server::key_of;

pub(in crate::uox3) static BEST_SKILL: BlockKind = set_under(Header::Decimal("BESTSKILL"));
pub(in crate::uox3) static DEFAULT: BlockKind = set_under(Header::Named("DEFAULT"));

const fn set_under(header: Header) -> BlockKind {
    BlockKind {
        tags: Some(tags),
        is_skipped: Some(|block, _| id_and_set(block).is_none()),
        ..BlockKind::new("starting items", Category::Newbie, header)
    }
}

/// The name after `DEFAULT`, the id, and who gets the set.
const BODIES: [(&str, &str, PlayerBody, Gender); 6] = [
    ("MALE", "human_male", PlayerBody::Human, Gender::Male),
    ("FEMALE", "human_female", PlayerBody::Human, Gender::Female),
    ("ELF MALE", "elf_male", PlayerBody::Elf, Gender::Male),
    ("ELF FEMALE", "elf_female", PlayerBody::Elf, Gender::Female),
    ("GARG MALE", "gargoyle_male", PlayerBody::Gargoyle, Gender::Male),
    ("GARG FEMALE", "gargoyle_female", PlayerBody::Gargoyle, Gender::Female),
];
const EVERYONE: &str = "ALL";

/// What comes before the name of an item list, where one stands for an item.
const LIST_PREFIX: &str = "listobject";

tags! { for StartingItems:
    PACKITEM (entry(required(U16).within(1, i64::MAX, "an amount is 1 or more"))) .adds()
        "An item for the pack, how many, and 1 if it is kept on death"
        => Field::read(|set, value| read_item(value, false).map(|item| set.items.push(item)))
            .write_lines(|set, _, context| set.items.iter().filter_map(|it| line_of(it, context)).collect());
    EQUIPITEM (entry(required_hue())) .adds() "An item to wear, its hue, and 1 if it is kept on death"
        => Field::read(|set, value| read_item(value, true).map(|item| set.items.push(item)));
}

fn entry(second: ValueSpec) -> ValueSpec {
    parts(',', [text().looked_up_by(block_named), second, required(U8)])
}

fn block_named(value: &str) -> Option<(KindRef, &str)> {
    match value.split_at_checked(LIST_PREFIX.len()) {
        Some((start, list)) if start.eq_ignore_ascii_case(LIST_PREFIX) => {
            Some((&loot::ITEM_LIST, list))
        }
        _ => Some((&item::KIND, value)),
    }
}

fn read_item(value: &TagValue<'_>, equip: bool) -> Option<StartingItem> {
    let mut given = StartingItem::default();
    match block_named(value.part(0)?.text)? {
        (kind, _) if kind == &item::KIND => given.item = Some(value.read_part(0)?),
        _ => given.list = Some(value.read_part(0)?),
    }
    match equip {
        true => given.hue = value.read_part(1),
        false => given.amount = value.read_part(1).filter(|amount| *amount != 1),
    }
    (given.equip, given.newbie) = (equip, value.read_part(2));
    Some(given)
}

fn line_of(given: &StartingItem, context: Context<'_>) -> Option<Line> {
    let list = || Some(format!("{LIST_PREFIX}{}", given.list.as_ref()?.write(context)?));
    let name = given.item.as_ref().and_then(|item| item.write(context)).or_else(list)?;
    let (tag, second, usual) = match given.equip {
        true => (EQUIPITEM, given.hue.and_then(|hue| hue.write(context)), "0"),
        false => (PACKITEM, given.amount.map(|amount| amount.to_string()), "1"),
    };
    let value = match (second, given.newbie.map(u8::from)) {
        (None, None) => name,
        (Some(second), None) => format!("{name},{second}"),
        (second, Some(kept)) => format!("{name},{},{kept}", second.as_deref().unwrap_or(usual)),
    };
    Some((tag, value))
}

/// A block's id, and its set without the items; `None` if the server never asks for its header.
fn id_and_set(block: &Block<'_>) -> Option<(&'static str, StartingItems)> {
    let (name, mut set) = (key_of(block.name()), StartingItems::default());
    if block.kind == &BEST_SKILL {
        let number = name.parse().ok().filter(|number: &usize| number.to_string() == name)?;
        set.skill = Some(*Skill::ALL.get(number)?);
        return Some((set.skill?.name(), set));
    }
    if name == EVERYONE {
        set.common = true;
        return Some(("common", set));
    }
    let &(_, id, race, gender) = BODIES.iter().find(|body| body.0 == name)?;
    (set.race, set.gender) = (Some(race), Some(gender));
    Some((id, set))
}

/// The kind and name of the block that goes to the same characters as a set, if one does.
fn header_of(set: &StartingItems) -> Option<(KindRef, String)> {
    match (set.common, set.skill, set.race, set.gender) {
        (true, ..) => Some((&DEFAULT, EVERYONE.into())),
        (_, Some(skill), None, None) => Some((&BEST_SKILL, skill.number()?.to_string())),
        (_, None, Some(race), Some(gender)) => {
            let body = BODIES.iter().find(|body| (body.2, body.3) == (race, gender))?;
            Some((&DEFAULT, body.0.into()))
        }
        _ => None,
    }
}

impl Convert for StartingItems {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        (_, *self) = id_and_set(reader.block).unwrap_or_default();
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.starting_items, context)
    }

    fn id_claim(block: &Block<'_>, _: &DfnFile<'_>, _: &ShortIds) -> IdClaim {
        id_and_set(block).unwrap_or_default().0.to_owned().into()
    }

    fn written_as(&self, kind: KindRef, _: &Index<'_>) -> Option<Category> {
        (header_of(self)?.0 == kind).then_some(kind.category)
    }

    fn header_number(&self) -> Option<String> {
        header_of(self).map(|(_, name)| name)
    }
}
