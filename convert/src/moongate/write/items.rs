//! A resolved item in Moongate's terms, and the fields that mobiles share with items.

use std::collections::BTreeMap;
use std::mem::take;

use spellwright_schema::{Item, Loot, Number, Record, Stack, TagValue, Value, Visibility};

use super::{Context, Draft};
use crate::moongate::{NOT_NEGATIVE, POSITIVE};

const WEAPON_TYPES: [&str; 8] =
    ["sword", "fencing", "thrown", "mace", "axe", "pole_arm", "crossbow", "bow"];

/// Moongate names a table once for each draw, so more than this would only bloat the file.
const MOST_DRAWS: i32 = 100;

pub(super) fn draft(mut item: Item, context: &Context<'_>) -> Draft {
    let mut to = Draft::default();
    if let Some(table) = &item.draw_from {
        to.lose("draw_from", format!("{table}: the item is left out, and loot names that table"));
        return to;
    }
    let kept = take(&mut item.legacy);
    to.set("id", context.item_id(&item.id));
    let graphic = to.first("item_id", &take(&mut item.item_id));
    to.put("item_id", Some(graphic.unwrap_or_default().0));
    to.put("name", item.name.take().filter(|name| !name.is_empty()));
    to.put("comment", item.comment.take());
    to.put("rarity", item.rarity.take());
    to.script_id(item.script_id.take().as_deref());
    let of_list = item.hue_list.as_ref().and_then(|list| context.hue_range(list));
    item.hue_list.take_if(|_| of_list.is_some());
    to.hue("hue", item.hue.take().or(of_list));
    handling(&mut to, &mut item);
    wearing(&mut to, &mut item);
    to.put("max_items", item.max_items.take());
    stones(&mut to, "max_weight", item.max_weight.take());
    loot(&mut to, take(&mut item.loot));
    to.dice("gold", item.gold.take(), NOT_NEGATIVE, kept.get("gold"));
    tags(&mut to, take(&mut item.tags));
    to.lose_rest(&item.to_value(), &kept);
    to
}

fn handling(to: &mut Draft, item: &mut Item) {
    let movable = item.movable.take().and_then(|movable| match movable.name() {
        Some("tile_default") => None,
        Some(switch @ ("true" | "false")) => Some(switch == "true"),
        _ => {
            to.lose("movable", format!("{movable}: written as true"));
            Some(true)
        }
    });
    to.put("movable", movable);
    stones(to, "weight", item.weight.take());
    to.range("amount", item.amount.take(), POSITIVE);
    to.put("stackable", item.stackable.take());
    to.put("dyeable", item.dyeable.take());
    let is_signed = |price: &u32| i32::try_from(*price).is_ok();
    to.put_if("buy_price", item.buy_price.take(), is_signed);
    to.put_if("sell_price", item.sell_price.take(), is_signed);
    to.put("decays", item.decays.take());
    to.put_if("decay_minutes", item.decay_minutes.take(), |minutes| {
        *minutes > 0 && is_signed(minutes)
    });
    to.put("loot_type", item.loot_type.take());
    visibility(to, item.visibility.take());
}

fn wearing(to: &mut Draft, item: &mut Item) {
    to.put_if("layer", item.layer.take().filter(|layer| layer.0 != 0), |layer| {
        layer.name().is_some()
    });
    to.put("two_handed_weapon", item.two_handed_weapon.take());
    to.put_if("weapon_type", item.weapon_type.take(), |name| WEAPON_TYPES.contains(&&**name));
    to.whole("damage_min", item.damage_min.take(), NOT_NEGATIVE);
    to.whole("damage_max", item.damage_max.take(), NOT_NEGATIVE);
    to.put("speed", item.speed.take());
    to.whole("strength_required", item.strength_required.take(), NOT_NEGATIVE);
    let most_hits = item.max_hits.take();
    item.hits.take_if(|hits| Some(*hits) == most_hits);
    for (key, roll) in [("armor_rating", item.armor_rating.take()), ("max_hits", most_hits)] {
        if let Some(roll) = roll.filter(|roll| roll.low != roll.high) {
            to.lose(key, format!("{roll}: written as {}", roll.high));
        }
        to.whole(key, roll.map(|roll| roll.high), NOT_NEGATIVE);
    }
}

fn stones(to: &mut Draft, key: &str, weight: Option<Number>) {
    let Some(weight) = weight else { return };
    let hundredths = weight.checked_mul(100.into()).map_or(0, |exact| exact.round().max(0));
    let written = Number::ratio(hundredths, 100).unwrap_or_default();
    if written != weight {
        to.lose(key, format!("{weight}: written as {written}"));
    }
    to.put(key, Some(written));
}

pub(super) fn visibility(to: &mut Draft, visibility: Option<Visibility>) {
    let is_known =
        |it: &Visibility| matches!(it.name(), Some("regular" | "game_master" | "administrator"));
    to.put_if("visibility", visibility, is_known);
}

pub(super) fn loot(to: &mut Draft, stacks: Vec<Stack<Loot>>) {
    let mut draws = Vec::new();
    for Stack { id, amount, .. } in stacks {
        let amount = amount.map(|end| end.max(1));
        let count = amount.low.midpoint(amount.high).min(MOST_DRAWS);
        if amount.high != count {
            to.lose("loot", format!("{amount} draws from {id}: always {count}"));
        }
        draws.extend((0..count).map(|_| Value::of(&id)));
    }
    to.list("loot", draws);
}

pub(super) fn tags(to: &mut Draft, tags: BTreeMap<String, TagValue>) {
    let mut table = Draft::default();
    tags.iter().for_each(|(name, value)| table.put(name, Some(value.to_string())));
    to.table("tags", table);
}
