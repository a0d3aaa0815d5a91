//! A race's skill bonuses, which its tags give as positions in `[COMBAT MODS]`.

use std::sync::LazyLock;

use spellwright_schema::{Number, Race, Skill};

use super::Field;
use crate::uox3::kinds::npc::skills::tagged_skills;
use crate::uox3::kinds::prelude::*;
use crate::uox3::server::{Conventions, Integer, Library, key_of};
use crate::uox3::syntax::split_entry;
use crate::uox3::table::{in_parts, tenths};

const HEADER: &str = "COMBAT MODS";

pub(in crate::uox3) static COMBAT_MODS: BlockKind =
    BlockKind::new(HEADER, Category::Race, Header::Exact(HEADER));

/// The bonuses, in thousandths, of a shard that lists fewer than four.
const USUAL_BONUSES: [u8; 4] = [0, 50, 100, 200];

/// Each skill's tags for a bonus and for a penalty.
static NAMES: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
    let names = |(_, tag)| ['G', 'L'].map(|letter| format!("{tag}{letter}"));
    tagged_skills().map(names).collect()
});

pub(super) fn rows() -> impl Iterator<Item = Row<Race>> {
    Skill::ALL.iter().zip(NAMES.iter()).flat_map(|(&skill, [bonus, penalty])| {
        let tag = |name: &'static String, value, meaning| Tag::new(TagName(name), value, meaning);
        [
            (
                tag(bonus, required(U8), "The entry of COMBAT MODS that is its bonus to a skill"),
                Some(for_one(skill)),
            ),
            (
                tag(
                    penalty,
                    self::penalty(),
                    "Meant as a penalty to a skill; the server reads past its table",
                ),
                None,
            ),
        ]
    })
}

/// Whether a race's tag takes a position in `[COMBAT MODS]`.
pub(in crate::uox3) fn is_skill_bonus(tag: TagName) -> bool {
    tag == super::ALLSKILLSG || NAMES.iter().any(|[bonus, _]| bonus == tag.0)
}

/// Below `ALLSKILLSG`, the server gives this bonus to every skill too.
fn for_one(skill: Skill) -> Field {
    Field::read(move |race, value| {
        let percent = read_bonus(value)?;
        match &mut race.all_skills_bonus {
            Some(all) => *all = percent,
            None => race.skill_bonuses.extend([(skill, percent)]),
        }
        Some(())
    })
    .write(move |race, context| position_of(*race.skill_bonuses.get(&skill)?, context))
}

pub(super) fn for_all() -> Field {
    Field::read(|race, value| read_bonus(value).map(|it| race.all_skills_bonus = Some(it)))
        .then(|race| race.skill_bonuses.clear())
        .write(|race, context| position_of(race.all_skills_bonus?, context))
}

fn read_bonus(value: &mut TagValue<'_>) -> Option<Number> {
    let position = usize::from(u8::read(value)?);
    value.context.catalog.skill_bonuses.get(position).map(|&bonus| tenths(bonus.into()))
}

fn position_of(percent: Number, context: Context<'_>) -> Option<String> {
    let mut bonuses = context.catalog.skill_bonuses.iter();
    bonuses.position(|&it| i64::from(it) == in_parts(percent, 10)).map(|at| at.to_string())
}

/// The bonuses that a shard's races can name.
pub(in crate::uox3) fn bonuses_of_shard(library: &Library<'_>) -> Vec<u8> {
    let place = library.place_of(&COMBAT_MODS, HEADER);
    let entries = place.iter().flat_map(|&place| &library.block_at(place).block.entries);
    bonuses(entries.map(|entry| entry.value()), &library.conventions)
}

/// The same for the shard that a pack becomes.
pub(in crate::uox3) fn bonuses_for_export(pack: &Pack, conventions: &Conventions) -> Vec<u8> {
    let section = pack.sections.iter().find(|it| key_of(&it.origin.section) == HEADER);
    let lines = section.iter().flat_map(|section| &section.lines);
    bonuses(lines.map(|line| split_entry(line).1), conventions)
}

/// The block's values are a count, and then that many bonuses.
fn bonuses<'a>(values: impl Iterator<Item = &'a str>, conventions: &Conventions) -> Vec<u8> {
    let number = |text| Integer::read(text, conventions.reads_octal()).map_or(0, |it| it.value);
    let mut numbers = values.map(|text| u8::try_from(U8.wrap(number(text))).unwrap_or_default());
    match numbers.next().map(usize::from) {
        Some(count) if count >= USUAL_BONUSES.len() => numbers.take(count).collect(),
        _ => USUAL_BONUSES.into(),
    }
}

/// The value of a tag such as `MAGERYL`.
pub(super) fn penalty() -> ValueSpec {
    required(U8).within(0, 0, "a server bug reads a penalty from past its table; remove the line")
}
