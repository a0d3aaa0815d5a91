//! `[ITEM n]` in `create`: a crafting recipe.

use spellwright_schema::{Graphic, Id, Kind, Material, Recipe, RecipeSkill, Seconds, Skill};

use super::item;
use super::npc::skills;
use super::prelude::*;
use super::resource::{self, ItemGraphics};
use crate::uox3::server::Integer;
use crate::uox3::table::{in_parts, tenths, write_record};

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    duplicates: Duplicates::LastWins,
    tags: Some(tags),
    ..BlockKind::new("recipe", Category::Create, Header::Numbered("ITEM", U16))
};

const SPELLS_IN_CIRCLE: u16 = 8;

tags! { for Recipe:
    NAME (text()) "Its label in the menu" => field!(name);
    ID (required(U16)) .marks("graphic") "Its picture in the menu" => field!(graphic);
    COLOUR (required_hue()) "That picture's hue" => field!(hue);
    RESOURCE (parts(' ', [text().looked_up_by(resource::group_named), required(U8).within(1, i64::MAX, "an amount is 1 or more"), required_hue(), required(U32)]))
        .adds() .marks_entry("resources") "What it uses up: a resource or graphic, amount, hue and MORE"
        => list!(resources);
    SKILL (parts(' ', [required(U8).plausible(skills::NUMBER), required_skill(), required(U16).plausible(Plausible::Mastery)])) .mandatory()
        .adds() .marks_entry("skills") "A skill's number, and the tenths needed to try and to be sure"
        => list!(skills);
    SPELL (required(U16)) .marks("spell") "A spell that the crafter's book must hold: its circle, then its place from 0"
        => spell();
    MINRANK (required(U8)) .marks("min_rank") "The lowest quality" => field!(min_rank);
    MAXRANK (required(U8)) "The highest quality" => field!(max_rank);
    SOUND (required(U16)) "The sound of making it" => field!(sound);
    DELAY (required(I16)) .marks("delay") "The time to make it, in hundredths of a second" => delay();
    ADDITEM (parts(',', [name_of(&item::KIND), required(U16)])) .marks("makes") "What it makes, and how many"
        => product();
}

fn product() -> Field {
    Field::read(|recipe, value| {
        recipe.makes = Some(value.read_part(0)?);
        recipe.amount = value.read_part(1).filter(|amount| *amount != 1);
        Some(())
    })
    .write(|recipe, context| {
        let name = recipe.makes.as_ref()?.write(context)?;
        Some(recipe.amount.map(|amount| format!("{name},{amount}")).unwrap_or(name))
    })
}

fn delay() -> Field {
    Field::read(|recipe, value| {
        u64::try_from(value.number())
            .ok()
            .map(|it| recipe.delay = Some(Seconds::from_millis(it * 10)))
    })
    .write(|recipe, _| recipe.delay.map(|delay| in_parts(delay.to_number(), 100).to_string()))
}

/// Spells have no keys until all are read, so the field holds the number until `finish`.
fn spell() -> Field {
    Field::set(|recipe, value| {
        recipe.spell = Some(value.number()).filter(|it| *it != 0).map(|it| Id::new(it.to_string()));
    })
    .write(|recipe, context| {
        let (_, id) = context.catalog.header(Kind::Spell, recipe.spell.as_ref()?)?;
        let before = id.parse::<u16>().ok()?.checked_sub(1)?;
        let (circle, place) = (before / SPELLS_IN_CIRCLE + 1, before % SPELLS_IN_CIRCLE);
        Some((u32::from(circle) * 10 + u32::from(place)).to_string())
    })
}

/// The id of the spell that a `SPELL` value means: 10 is spell 1, and 87 is spell 64.
fn spell_id(written: &str) -> Option<u16> {
    let number: u16 = written.parse().ok()?;
    Some((number / 10).checked_sub(1)? * SPELLS_IN_CIRCLE + number % 10 + 1)
}

impl Codec for Material {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        let (what, mut material) = (value.part(0)?.text, Self::default());
        material.resource = value.context.catalog.id_by_name(&resource::KIND, what);
        if material.resource.is_none() {
            let number = Integer::read(what, value.context.conventions.reads_octal())?;
            material.graphic = Some(Graphic(U16.wrap(number.value).try_into().ok()?));
        }
        material.amount = value.read_part(1).filter(|amount| *amount != 1);
        // The server takes 0 to mean that nothing is asked.
        material.hue = value.read_part(2).filter(|hue| *hue != Default::default());
        material.more = value.read_part(3).filter(|more| *more != 0);
        Some(material)
    }

    fn write(&self, context: Context<'_>) -> Option<String> {
        let group = self.resource.as_ref().and_then(|group| group.write(context));
        let what = group.or_else(|| self.graphic?.write(context))?;
        let mut line = format!("{what} {}", self.amount.unwrap_or(1));
        if self.hue.is_some() || self.more.is_some() {
            line = format!("{line} {}", self.hue.unwrap_or_default().write(context)?);
        }
        Some(self.more.map(|more| format!("{line} {more}")).unwrap_or(line))
    }
}

impl Codec for RecipeSkill {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        let skill = *Skill::ALL.get(usize::from(value.read_part::<u8>(0)?))?;
        let points = |at, usual| tenths(value.read_part::<u16>(at).unwrap_or(usual).into());
        Some(Self { skill, min: points(1, 0), max: points(2, 1000) })
    }

    fn write(&self, _: Context<'_>) -> Option<String> {
        let [min, max] = [self.min, self.max].map(|points| in_parts(points, 10));
        Some(format!("{} {min} {max}", self.skill.number()?))
    }
}

impl Convert for Recipe {
    const IS_NUMBERED: bool = true;

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    /// The server knows a material by its graphic, so an item is written as that.
    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        let graphics = ItemGraphics::new(pack);
        Box::new(move |at, text| {
            let mut recipe = pack.recipes[at].clone();
            for material in &mut recipe.resources {
                material.graphic =
                    material.graphic.or_else(|| graphics.of(material.item.as_ref()?));
            }
            write_record(&recipe, context, text);
        })
    }

    fn finish(pack: &mut Pack, _: Shard<'_>) {
        for recipe in &mut pack.recipes {
            let Some(written) = recipe.spell.take() else { continue };
            let id = spell_id(&written);
            match pack.spells.iter().find(|spell| id.is_some() && spell.id == id) {
                Some(spell) => recipe.spell = Some(spell.key.clone()),
                None => recipe.legacy.push(SPELL.0, written.as_str()),
            }
        }
    }
}
