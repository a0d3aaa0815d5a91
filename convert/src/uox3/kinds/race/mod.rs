//! `[RACE n]`: the caps, bonuses, friends and foes of a race.

mod skill_bonuses;
mod weather;

use spellwright_schema::{Appetite, Gender, Hue, Id, Number, Race, Range};

use super::equip_list;
use super::prelude::*;
use crate::uox3::table::{was_read_from_uox3, write_rows};
pub(in crate::uox3) use skill_bonuses::{
    COMBAT_MODS, bonuses_for_export, bonuses_of_shard, is_skill_bonus,
};

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    first_new_number: 0,
    ..BlockKind::new("RACE", Category::Race, Header::Decimal("RACE"))
};

tags! { for Race:
    PARENTRACE (required(U16).of(&KIND)) .marks("base_id") "A race with a lower number, which is copied over the tags above"
        => Field::read(read_parent).write(|race, context| race.base_id.as_ref()?.write(context));
    NAME (text()) "Its name" => field!(name);
    PLAYERRACE (required(U8)) "Whether players may be of it" => field!(playable);
    STRCAP (required(U16)) "The most strength that it can gain" => field!(strength_cap);
    DEXCAP (required(U16)) "The most dexterity that it can gain" => field!(dexterity_cap);
    INTCAP (required(U16)) "The most intelligence that it can gain" => field!(intelligence_cap);
    HPMOD (percent()) "Percent added to its most hits" => field!(hits_percent);
    STAMMOD (percent()) "Percent added to its most stamina" => field!(stamina_percent);
    MANAMOD (percent()) "Percent added to its most mana" => field!(mana_percent);
    HEALTHREGENBONUS (required(I16)) .since(Release::V7) "A bonus to regaining hits" => field!(hits_regeneration);
    STAMINAREGENBONUS (required(I16)) .since(Release::V7) "A bonus to regaining stamina" => field!(stamina_regeneration);
    MANAREGENBONUS (required(I16)) .since(Release::V7) "A bonus to regaining mana" => field!(mana_regeneration);
    MAGICRESISTANCE (fraction()) "Points added to its Resisting Spells" => field!(magic_resistance);
    POISONRESISTANCE (fraction()) "Added to its resistance to poisoned blows" => field!(poison_resistance);
    ..skill_bonuses::rows();
    ALLSKILLSG (required(U8)) .since(Release::V7) "The entry of COMBAT MODS that is its bonus to every skill"
        => skill_bonuses::for_all();
    ALLSKILLSL (skill_bonuses::penalty()) .since(Release::V7) "Meant as a penalty to every skill; the server reads past its table";
    RACIALENEMY (required(U16).of(&KIND)) .adds() "The number of a race that it attacks"
        => Field::read(|race, value| Id::read(value).map(|other| relate(race, other, -1)))
            .write_each(|race, context| numbers_of(&race.enemies, context).collect());
    RACIALAID (required(U16).of(&KIND)) .adds() "The number of a race that it helps"
        => Field::read(|race, value| Id::read(value).map(|other| relate(race, other, 1)))
            .write_each(|race, context| numbers_of(&race.allies, context).collect());
    RACERELATION (parts(' ', [required(U16).of(&KIND), required(I8).within(-1, 1, "-1 is a foe, 0 neutral and 1 an ally")]))
        .adds() "A race's number, and -1, 0 or 1 for a foe, neither or an ally"
        => Field::read(|race, value| {
            value.read_part(0).zip(value.read_part(1)).map(|(other, stance)| relate(race, other, stance))
        })
        .write_each(|race, context| numbers_of(&race.neutrals, context).map(|it| it + " 0").collect());
    ALLOWEQUIPLIST (required(U8).of(&equip_list::KIND)) .adds() "A list of all that it may wear" => list!(allowed_equipment);
    BANEQUIPLIST (required(U8).of(&equip_list::KIND)) .adds() "A list of what it may not wear" => list!(banned_equipment);
    ARMORREST (required(U8)) "Bits of which an armour's class must share one" => field!(armor_classes);
    GENDER (word(&["MALE", "FEMALE"])) "The only gender that it has" => gender();
    SKINMIN (required(U16)) .adds() .remembered() "The first of the next range of skin hues" => Field::held();
    SKINMAX (required(U16)) .adds() .at_least(SKINMIN) "The last, which adds the range"
        => hues(SKINMIN, |race| &race.skin_hues, |race| &mut race.skin_hues);
    HAIRMIN (required(U16)) .adds() .remembered() "The first of the next range of hair hues" => Field::held();
    HAIRMAX (required(U16)) .adds() .at_least(HAIRMIN) "The last, which adds the range"
        => hues(HAIRMIN, |race| &race.hair_hues, |race| &mut race.hair_hues);
    BEARDMIN (required(U16)) .adds() .remembered() "The first of the next range of beard hues" => Field::held();
    BEARDMAX (required(U16)) .adds() .at_least(BEARDMIN) "The last, which adds the range"
        => hues(BEARDMIN, |race| &race.beard_hues, |race| &mut race.beard_hues);
    NOHAIR (bare()) .since(Release::V6) "It cannot have hair" => flag!(hair = Some(false));
    NOBEARD (bare()) "It cannot have a beard" => flag!(beard = Some(false));
    REQUIREBEARD (bare()) "It must have a beard" => flag!(beard = Some(true));
    BLOODCOLOUR (required(U16)) "The hue of its blood" => field!(blood_hue);
    HUNGER (appetite()) "Seconds for each step of hunger, and the loss when starving" => field!(hunger);
    THIRST (appetite()) "Seconds for each step of thirst, and the loss when parched" => field!(thirst);
    NIGHTVIS (required(U8)) "The light levels by which it sees better" => field!(night_vision);
    VISRANGE (required(I8)) "How far it sees, in tiles" => field!(sight_range);
    LANGUAGEMIN (required_skill()) "The Spirit Speak needed to understand it, in tenths" => in_tenths!(language_skill);
    ..weather::rows();
    LIGHTLEVEL (required(U8)) "The light level at which light hurts it" => field!(light_level);
    COLDLEVEL (required(U8)) "The temperature at which cold hurts it" => field!(cold_level);
    HEATLEVEL (required(U8)) "The temperature at which heat hurts it" => field!(heat_level);
}

fn percent() -> ValueSpec {
    required(I16).within(-99, 10_000, "it is a percent, which the server keeps above -100")
}

fn appetite() -> ValueSpec {
    parts(',', [required(U16), required(I16)])
}

/// Races are read in order, so only a lower number has anything to copy.
fn read_parent(race: &mut Race, value: &mut TagValue<'_>) -> Option<()> {
    let parent = value.reference()?;
    if race.id.parse().is_ok_and(|own: i64| value.number() >= own) {
        return value.ignore();
    }
    race.forget_inherited_fields();
    race.base_id = Some(parent);
    Some(())
}

fn relate(race: &mut Race, other: Id<Race>, stance: i8) {
    let mut lists = [&mut race.enemies, &mut race.neutrals, &mut race.allies];
    lists.iter_mut().for_each(|list| list.retain(|known| *known != other));
    lists[usize::from(stance >= 0) + usize::from(stance > 0)].push(other);
}

fn numbers_of(races: &[Id<Race>], context: Context<'_>) -> impl Iterator<Item = String> {
    races.iter().filter_map(move |race| race.write(context))
}

/// The server takes any word but `FEMALE` for male.
fn gender() -> Field {
    Field::set(|race, value| {
        let is_female = value.text.eq_ignore_ascii_case("FEMALE");
        race.gender = Some(if is_female { Gender::Female } else { Gender::Male });
    })
    .write(|race, _| match race.gender? {
        Gender::Male => Some("MALE".into()),
        Gender::Female => Some("FEMALE".into()),
        _ => None,
    })
}

type Hues = Vec<Range<Hue>>;

fn hues(first: TagName, get: fn(&Race) -> &Hues, get_mut: fn(&mut Race) -> &mut Hues) -> Field {
    Field::read(move |race, value| {
        let (low, high) = (value.held(first).unwrap_or(0), u16::read(value)?);
        get_mut(race).push(Range::new(low.min(high), low.max(high)).map(Hue));
        Some(())
    })
    .write_lines(move |race, last, context| {
        let ends = get(race).iter().flat_map(|range| [(first, range.low), (last, range.high)]);
        ends.filter_map(|(tag, hue)| Some((tag, hue.write(context)?))).collect()
    })
}

impl Codec for Number {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        match value.text.strip_prefix('-') {
            Some(size) => value.with_text(size).fraction().map(|size| -size),
            None => value.fraction(),
        }
    }

    fn write(&self, _: Context<'_>) -> Option<String> {
        Some(self.to_string())
    }
}

/// One number alone switches it off.
impl Codec for Appetite {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        let mut appetite = Self::default();
        appetite.loss = value.read_part(1);
        appetite.every = appetite.loss.and(value.part(0)?.whole_seconds());
        Some(appetite)
    }

    fn write(&self, _: Context<'_>) -> Option<String> {
        let line = |every| format!("{},{}", whole_seconds(every), self.loss.unwrap_or(0));
        Some(self.every.map_or("0".into(), line))
    }
}

impl Convert for Race {
    const IS_NUMBERED: bool = true;

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    /// `ALLSKILLSG` comes last, since any tag below it that the server does not know would reset
    /// every bonus.
    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        Box::new(move |at, text| {
            let race = &pack.races[at];
            write_rows(
                race,
                |_| was_read_from_uox3(race),
                |row| row != ALLSKILLSG.0,
                context,
                text,
            );
            write_rows(race, |_| false, |row| row == ALLSKILLSG.0, context, text);
        })
    }
}
