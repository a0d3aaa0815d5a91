//! The fields of an item that a tag does not simply set.

use spellwright_schema::{Item, LootType, Number, Range};

use super::Field;
use crate::uox3::table::{Codec, ends, in_parts};

pub(super) fn name() -> Field {
    Field::set(|item, value| {
        let name = if value.text == "#" { "" } else { value.name() };
        (item.name, item.name_list) = (Some(name.into()), None);
    })
    .write(|item, _| item.name.as_deref().map(|it| if it.is_empty() { "#" } else { it }.into()))
}

pub(super) fn graphic() -> Field {
    Field::read(|item, value| Codec::read(value).map(|graphics| item.item_id = graphics))
        .write(|item, context| item.item_id.write(context))
}

/// Only 1 turns it on.
pub(super) fn decay() -> Field {
    Field::set(|item, value| {
        let number = value.number();
        value.lossy_if(!matches!(number, 0 | 1));
        item.decays = Some(number == 1);
    })
    .write(|item, context| item.decays?.write(context))
}

/// The server skips a durability that starts at 0.
pub(super) fn hits() -> Field {
    Field::read(|item, value| value.range().filter(|it| it.low > 0).map(|it| item.hits = Some(it)))
        .write(|item, context| item.hits?.write(context))
}

pub(super) fn max_hits() -> Field {
    Field::read(|item, value| i32::read(value).map(|most| item.max_hits = Some(Range::fixed(most))))
        .write(|item, _| item.max_hits.map(|roll| roll.high.to_string()))
}

/// The server skips an amount of 0.
pub(super) fn amount() -> Field {
    Field::read(|item, value| {
        i32::read(value).filter(|count| *count > 0).map(|it| item.amount = Some(Range::fixed(it)))
    })
    .write(|item, _| item.amount.map(|roll| roll.low.to_string()))
}

fn damage_range(item: &Item) -> Option<(i32, i32)> {
    item.damage_min.zip(item.damage_max).filter(|(low, high)| (0..=*high).contains(low))
}

/// Whether one `DAMAGE` can say both ends of its damage.
pub(super) fn has_damage_range(item: &Item) -> bool {
    damage_range(item).is_some()
}

pub(super) fn damage() -> Field {
    Field::read(|item, value| {
        let roll = value.range()?;
        (item.damage_min, item.damage_max) = (Some(roll.low), Some(roll.high));
        Some(())
    })
    .write(|item, _| damage_range(item).map(|(low, high)| ends(low, high)))
}

/// A weight, which the server keeps in hundredths.
pub(super) fn stones(
    get: fn(&Item) -> Option<Number>,
    get_mut: fn(&mut Item) -> &mut Option<Number>,
) -> Field {
    Field::set(move |item, value| *get_mut(item) = Number::ratio(value.number(), 100))
        .write(move |item, _| Some(in_parts(get(item)?, 100).to_string()))
}

/// With no selling price above 0, it sells for what it costs.
pub(super) fn prices() -> Field {
    Field::set(|item, value| {
        let [buy, sell] = value.two();
        value.lossy_if(sell <= 0 && sell != buy);
        let prices = [buy, if sell > 0 { sell } else { buy }];
        [item.buy_price, item.sell_price] = prices.map(|price| value.wrap(price).try_into().ok());
    })
    .write(|item, _| {
        let buy = item.buy_price.or(item.sell_price)?;
        Some(ends(buy, item.sell_price.unwrap_or(buy)))
    })
}

pub(super) fn newbie() -> Field {
    Field::flag(
        |item| matches!(item.loot_type, Some(LootType::Newbied | LootType::Blessed)),
        |item| item.loot_type = Some(LootType::Newbied),
    )
}
