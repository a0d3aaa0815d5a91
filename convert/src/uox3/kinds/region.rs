//! `[REGION n]`: a named part of the world, with its rules.

use spellwright_schema::{Id, OreChance, Range, Rectangle, Region, Season, TradeGood};

use super::prelude::*;
use super::{music, npc_list, ore, race, spawn};
use crate::uox3::table::{ends, in_parts, tenths};

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    ..BlockKind::new("REGION", Category::Regions, Header::Numbered("REGION", U16))
};

const SEASON_NAMES: &[&str] = &["Spring", "Summer", "Autumn", "Winter", "Desolation"];
const SEASONS: [Season; 5] =
    [Season::Spring, Season::Summer, Season::Autumn, Season::Winter, Season::Desolation];

tags! { for Region:
    NAME (text()) .remembered() "Shown on entering and leaving" => field!(name);
    WORLD (required(U8)) .marks("world") "The number of its map" => plain!(world);
    INSTANCEID (required(U16)) "Its instance of that map" => plain!(instance);
    PARENTREGION (required(U16).of(&KIND)) .since(Release::V5) "Makes it a sub-region, which changes only the music"
        => parent();
    DISABLED (on_off()) .since(Release::V7) "1 switches it off" => switch!(disabled);
    GUARDED (on_off()) "1 lets guards answer calls" => switch!(guarded);
    GUARDLIST (name_of(&npc_list::KIND)) "The list that its guards come from" => field!(guard_list);
    GUARDOWNER (text()) "Whose protection it is under" => field!(guard_owner);
    GUARDNUM (text()) .adds() "No longer used";
    MARK (on_off()) "1 allows Mark" => switch!(mark);
    GATE (on_off()) "1 allows Gate Travel" => switch!(gate);
    RECALL (on_off()) "1 allows Recall" => switch!(recall);
    TELEPORT (on_off()) "0 forbids Teleport" => switch!(teleport);
    MAGICDAMAGE (on_off()) "1 allows harmful spells" => switch!(magic_damage);
    SAFEZONE (on_off()) "1 forbids combat and hostile magic" => switch!(safe_zone);
    DUNGEON (on_off()) "1 gives it a dungeon's light, and no houses" => switch!(dungeon);
    HOUSING (on_off()) .since(Release::V4) "1 allows houses, unless it is guarded" => switch!(housing);
    ESCORTS (on_off()) "1 makes it a destination of escorts; a later 0 does not undo that"
        => Field::set(|region, value| region.escorts |= value.number() == 1)
            .write(|region, _| region.escorts.then(|| "1".into()));
    MUSICLIST | MIDILIST (required(U16).looked_up_by(music::list_named)) "The number of its music list, or 0" => music();
    ABWEATH (required(U8).looked_up_by(super::weather::climate_named)) "The number of its weather" => field!(weather);
    APPEARANCE (word(SEASON_NAMES)) "Its season, with a capital first letter" => field!(season);
    RACE (required(U16).of(&race::KIND)) "The race whose town it is" => field!(race);
    SCRIPT (required(U16).naming(Target::Script)) .adds() .marks("scripts") "The number of a script"
        => Field::read(|region, value| u16::read(value).map(|script| region.scripts.extend([script])))
            .write_each(|region, _| region.scripts.iter().map(u16::to_string).collect());
    OREPREF (parts(',', [name_of(&ore::KIND), required(U16)])) .adds() "An ore that is found here, and its weight"
        => list!(ores);
    CHANCEFORBIGORE (required(U8)) .marks("big_ore_chance") "The percent chance of mining five ore" => field!(big_ore_chance);
    GOOD (required(I32)) .adds() .remembered() "The class of goods that the next tags price" => goods();
    BUYABLE (required(I32)) .adds() "The change to their buying price, in thousandths"
        => of_good(|good, value| good.buy_percent = Some(tenths(value.number())));
    SELLABLE (required(I32)) .adds() "The change to their selling price, in thousandths"
        => of_good(|good, value| good.sell_percent = Some(tenths(value.number())));
    RANDOMVALUE (pair(I32)) .adds() "The range of their random price rate"
        => of_good(|good, value| good.random_value = random_value(value));
    X1 (required(I16)) .adds() .remembered() "The west edge of the next area" => Field::held();
    Y1 (required(I16)) .adds() .remembered() "The north edge of the next area" => Field::held();
    X2 (required(I16)) .adds() .remembered() "The east edge of the next area" => Field::held();
    Y2 (required(I16)) .adds() .marks_entry("areas") "The south edge, which adds the area" => areas();
    SPAWN (name_of(&spawn::PREDEFINED)) .adds() "A predefined spawn for the area above";
}

/// The server never follows the number, so one that names no region still makes a sub-region.
fn parent() -> Field {
    Field::set(|region, value| {
        region.parent = Some(value.reference().unwrap_or_else(|| region.id.clone()));
    })
    .write(|region, context| region.parent.as_ref()?.write(context))
}

fn music() -> Field {
    Field::read(|region, value| {
        region.music = if value.number() == 0 { None } else { Some(value.reference()?) };
        Some(())
    })
    .write(|region, context| {
        region.music.as_ref()?.write(context).filter(|name| name.parse::<u16>().is_ok())
    })
}

fn areas() -> Field {
    Field::read(|region, value| {
        let [x1, y1, x2] = [X1, Y1, X2].map(|tag| value.held(tag).unwrap_or(0));
        region.areas.push(Rectangle { x1, y1, x2, y2: i32::read(value)? });
        Some(())
    })
    .write_lines(|region, _, _| region.areas.iter().copied().flat_map(area_lines).collect())
}

pub(super) fn area_lines(area: Rectangle) -> [Line; 4] {
    [(X1, area.x1), (Y1, area.y1), (X2, area.x2), (Y2, area.y2)]
        .map(|(tag, tile)| (tag, tile.to_string()))
}

fn goods() -> Field {
    Field::read(|region, value| {
        let mut good = TradeGood::default();
        good.good = Codec::read(value)?;
        region.goods.push(good);
        Some(())
    })
    .write_lines(|region, _, _| {
        let lines = |good: &TradeGood| {
            [
                Some((GOOD, good.good.to_string())),
                good.buy_percent.map(|change| (BUYABLE, in_parts(change, 10).to_string())),
                good.sell_percent.map(|change| (SELLABLE, in_parts(change, 10).to_string())),
                good.random_value.map(|rate| (RANDOMVALUE, ends(rate.low, rate.high))),
            ]
        };
        region.goods.iter().flat_map(lines).flatten().collect()
    })
}

/// A tag about the latest `GOOD`. A `NAME` between them leaves it with none.
fn of_good(set: fn(&mut TradeGood, &mut TagValue<'_>)) -> Field {
    Field::read(move |region, value| match region.goods.last_mut() {
        Some(good) if value.latest_of(&[GOOD, NAME]).is_some_and(|(tag, _)| tag == GOOD) => {
            set(good, value);
            Some(())
        }
        _ => value.ignore(),
    })
}

/// The server zeroes a reversed range.
fn random_value(value: &mut TagValue<'_>) -> Option<Range> {
    let [low, high] = value.pair();
    Some(Range::new(low.try_into().ok()?, high.try_into().ok()?)).filter(|_| low <= high)
}

impl Codec for Season {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        SEASONS.get(SEASON_NAMES.iter().position(|name| *name == value.text)?).copied()
    }

    fn write(&self, _: Context<'_>) -> Option<String> {
        SEASON_NAMES.get(SEASONS.iter().position(|season| season == self)?).map(|&it| it.into())
    }
}

impl Codec for OreChance {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        let mut chance = Self::default();
        chance.ore = Id::read(&mut value.part(0)?)?;
        chance.weight = value.read_part(1);
        Some(chance)
    }

    fn write(&self, context: Context<'_>) -> Option<String> {
        let name = self.ore.write(context)?;
        Some(self.weight.map(|weight| format!("{name},{weight}")).unwrap_or(name))
    }
}

impl Convert for Region {
    const IS_NUMBERED: bool = true;

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
        let number = reader.block.number.and_then(|number| number.try_into().ok());
        self.number = number.filter(|_| number != self.effective_number());
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.regions, context)
    }

    fn header_number(&self) -> Option<String> {
        self.effective_number().map(|number| number.to_string())
    }
}
