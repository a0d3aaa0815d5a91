//! The tags that say which weather hurts a race, and how much.

use spellwright_schema::{Race, Weakness, Weather};

use super::Field;
use crate::uox3::kinds::prelude::*;

/// Each weather's tags: that it hurts, how much, and how often or how likely.
const NAMES: [(Weather, [&str; 3]); 7] = [
    (Weather::Light, ["LIGHTAFFECT", "LIGHTDAMAGE", "LIGHTSECS"]),
    (Weather::Rain, ["RAINAFFECT", "RAINDAMAGE", "RAINSECS"]),
    (Weather::Snow, ["SNOWAFFECT", "SNOWDAMAGE", "SNOWSECS"]),
    (Weather::Storm, ["STORMAFFECT", "STORMDAMAGE", "STORMSECS"]),
    (Weather::Heat, ["HEATAFFECT", "HEATDAMAGE", "HEATSECS"]),
    (Weather::Cold, ["COLDAFFECT", "COLDDAMAGE", "COLDSECS"]),
    (Weather::Lightning, ["LIGHTNINGAFFECT", "LIGHTNINGDAMAGE", "LIGHTNINGCHANCE"]),
];

pub(super) fn rows() -> impl Iterator<Item = Row<Race>> {
    NAMES.into_iter().flat_map(|(weather, [affect, damage, rate])| {
        let row =
            |name, value, meaning, field| (Tag::new(TagName(name), value, meaning), Some(field));
        let (rate_meaning, rate_field) = match weather {
            Weather::Lightning => ("The percent chance of being struck", chance(weather)),
            _ => ("Seconds between the times that this weather hurts", interval(weather)),
        };
        [
            row(affect, bare(), "This weather hurts it", harm(weather)),
            row(damage, required(I8), "The damage that this weather does", amount(weather)),
            row(rate, required(U8), rate_meaning, rate_field),
        ]
    })
}

fn harm(weather: Weather) -> Field {
    Field::set(move |race, _| {
        race.harmed_by.push(weather);
        race.harmed_by.sort();
        race.harmed_by.dedup();
    })
    .write(move |race, _| race.harmed_by.contains(&weather).then(String::new))
}

fn weakness(race: &mut Race, weather: Weather) -> &mut Weakness {
    race.weaknesses.entry(weather).or_default()
}

fn amount(weather: Weather) -> Field {
    Field::set(move |race, value| weakness(race, weather).damage = Codec::read(value))
        .write(move |race, context| race.weaknesses.get(&weather)?.damage?.write(context))
}

fn chance(weather: Weather) -> Field {
    Field::set(move |race, value| weakness(race, weather).chance = Codec::read(value))
        .write(move |race, context| race.weaknesses.get(&weather)?.chance?.write(context))
}

fn interval(weather: Weather) -> Field {
    Field::set(move |race, value| weakness(race, weather).every = value.whole_seconds())
        .write(move |race, _| race.weaknesses.get(&weather)?.every.map(whole_seconds))
}
