//! Items in Moongate's terms.

use std::mem::take;

use rayon::prelude::*;
use spellwright_schema::{Item, Kind, Number, Range, Record, ServerScripts, TagValue, Value};

use super::ids::is_conjured;
use super::scripts::{self, kept_numbers};
use super::weapons::weapon_type;
use super::{Context, Draft, Root, paths, preset_maps, templates};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{NOT_NEGATIVE, POSITIVE, WEAPON_TYPES};
use crate::uox3::was_read_from_uox3;

const SHIELD: u16 = 107;

pub(super) fn add(context: &Context<'_>, root: &mut Root) {
    let registered = ServerScripts::new(&context.pack.server_scripts);
    let drafts = (0..context.items.len()).into_par_iter().map(|at| draft(at, &registered, context));
    let file_name = |item| paths::of_item(item, &context.shadowed);
    templates::add(RootKind::Item, drafts.collect(), file_name, context, root);
}

fn draft(at: usize, registered: &ServerScripts<'_>, context: &Context<'_>) -> Draft {
    let (mut to, mut item) = (Draft::default(), context.items[at].clone());
    // Whatever names a draw names its table or its items instead.
    if item.draw_from.is_some() {
        return to;
    }
    if is_conjured(&item) {
        item.movable = item.movable.or("false".parse().ok());
        item.decays = item.decays.or(Some(false));
    }
    scripts::take_kept_behaviour(&mut item);
    templates::note_choices(&context.pack.items[at], &mut to);
    let is_shield = item.item_type == Some(SHIELD);
    to.put("id", Some(context.id_at(Kind::Item, at)));
    to.put("item_id", Some(item.item_id.first().map_or(0, |graphic| graphic.0)));
    to.put("name", item.name.take().filter(|name| !name.is_empty()));
    to.put("comment", item.comment.take());
    to.put("rarity", item.rarity.take());
    scripts::of_item(&mut to, &mut item, registered, context);
    if was_read_from_uox3(&item) {
        infer_from_uox3(&mut item, is_shield, to.get("script_id") == Some(&Value::of("light")));
        if to.get("script_id") == Some(&Value::of("map_item")) {
            preset_maps::add_bounds(&mut item.tags);
        }
    }
    to.first("item_id", &take(&mut item.item_id));
    to.restore(&mut item.legacy, &["use_range"]);
    let of_list = context.hue_range(item.hue_list.take(), "hue_list", &mut to);
    to.hue("hue", item.hue.take().or(of_list));
    handling(&mut to, &mut item);
    wearing(&mut to, &mut item);
    to.put("max_items", item.max_items.take());
    to.whole("max_weight", item.max_weight.take().map(Number::ceil), NOT_NEGATIVE);
    templates::loot(&mut to, item.loot.take(), context);
    let kept = take(&mut item.legacy);
    to.dice("gold", item.gold.take(), NOT_NEGATIVE, kept.get("gold"));
    templates::tags(&mut to, item.tags.take());
    to.lose_rest(&item.to_value(), &kept);
    to.fields.shrink_to_fit();
    to
}

/// Fills in what UOX3 works out for itself and Moongate needs written.
fn infer_from_uox3(item: &mut Item, is_shield: bool, has_light_script: bool) {
    let of_graphic = item.item_id.first().and_then(|graphic| weapon_type(*graphic));
    item.weapon_type = item.weapon_type.take().or(of_graphic.map(Into::into));
    let is_light = has_light_script || kept_numbers(&item.legacy, "DIR").any(|shape| shape != 0);
    let is_in_both_hands = item.layer.and_then(|layer| layer.name()) == Some("two_handed");
    if is_in_both_hands && !is_shield && !is_light {
        item.two_handed_weapon.get_or_insert(true);
    }
    item.item_type.take_if(|_| is_shield);
    item.hue.take_if(|hue| *hue == Range::default());
    if let [low, high, ..] = kept_numbers(&item.legacy, "SPELLS").collect::<Vec<_>>()[..] {
        let mask = u64::from(high) << 32 | u64::from(low);
        item.tags.insert("spells".into(), TagValue::Text(mask.to_string().into()));
        item.legacy.remove("SPELLS");
    }
    // Shops write it on their lines.
    item.legacy.remove("RESTOCK");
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
    to.decimal("weight", item.weight.take(), NOT_NEGATIVE);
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
    templates::visibility(to, item.visibility.take());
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
