//! The tags that are named after skills.

use spellwright_schema::{Mobile, Range, Skill};

use super::Field;
use crate::uox3::kinds::prelude::*;
use crate::uox3::table::{ends, in_parts, tenths};

/// In the order of [`Skill::ALL`].
#[rustfmt::skip]
const NAMES: [&str; Skill::ALL.len()] = [
    "ALCHEMY", "ANATOMY", "ANIMALLORE", "ITEMID", "ARMSLORE", "PARRYING", "BEGGING",
    "BLACKSMITHING", "BOWCRAFT", "PEACEMAKING", "CAMPING", "CARPENTRY", "CARTOGRAPHY", "COOKING",
    "DETECTINGHIDDEN", "ENTICEMENT", "EVALUATINGINTEL", "HEALING", "FISHING", "FORENSICS",
    "HERDING", "HIDING", "PROVOCATION", "INSCRIPTION", "LOCKPICKING", "MAGERY", "MAGICRESISTANCE",
    "TACTICS", "SNOOPING", "MUSICIANSHIP", "POISONING", "ARCHERY", "SPIRITSPEAK", "STEALING",
    "TAILORING", "TAMING", "TASTEID", "TINKERING", "TRACKING", "VETERINARY", "SWORDSMANSHIP",
    "MACEFIGHTING", "FENCING", "WRESTLING", "LUMBERJACKING", "MINING", "MEDITATION", "STEALTH",
    "REMOVETRAP", "NECROMANCY", "FOCUS", "CHIVALRY", "BUSHIDO", "NINJITSU", "SPELLWEAVING",
    "IMBUING", "MYSTICISM", "THROWING",
];

/// Through a bug, the server reads only one number for these, and rolls from -1 up to it.
pub(in crate::uox3) const READ_AS_ONE_NUMBER: [TagName; 2] =
    [TagName("LOCKPICKING"), TagName("ITEMID")];

/// The numbers that stand for skills.
pub(in crate::uox3::kinds) const NUMBER: Plausible =
    Plausible::Within(0, NAMES.len() as i64 - 1, "skills are numbered from 0 to 57");

/// Every skill that the server has, with its tag.
pub(in crate::uox3::kinds) fn tagged_skills() -> impl Iterator<Item = (Skill, TagName)> {
    Skill::ALL.iter().copied().zip(NAMES.map(TagName))
}

pub(in crate::uox3::kinds) fn rows() -> impl Iterator<Item = Row<Mobile>> {
    tagged_skills().map(|(skill, name)| {
        let value = if READ_AS_ONE_NUMBER.contains(&name) { number(U16) } else { pair(U16) };
        let mut tag = Tag::new(name, value.plausible(Plausible::Skill), "A skill, in tenths");
        // The table is built once, and lives as long as the program.
        tag.marks = Some(format!("skills.{skill}").leak());
        tag.old_name =
            (skill == Skill::RemoveTrap).then_some((TagName("REMOVETRAPS"), Release::V4W));
        (tag, Some(field_of(skill)))
    })
}

fn field_of(skill: Skill) -> Field {
    Field::set(move |npc, value| {
        let [first, second] = value.pair();
        npc.skills.insert(skill, Range::new(first.min(second), first.max(second)).map(tenths));
    })
    .write(move |npc, _| {
        let points = npc.skills.get(&skill)?;
        Some(ends(in_parts(points.low, 10), in_parts(points.high, 10)))
    })
}

pub(super) fn read_by_number(npc: &mut Mobile, value: &mut TagValue<'_>) -> Option<()> {
    let [number, points] = value.pair();
    let skill = Skill::ALL.get(usize::try_from(number).ok()?)?;
    npc.skills.insert(*skill, Range::fixed(tenths(points)));
    Some(())
}
