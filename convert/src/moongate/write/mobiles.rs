//! A resolved mobile in Moongate's terms.

use std::mem::take;

use foldhash::HashMap;
use spellwright_schema::{
    Ai, Body, Equipment, Gender, Graphic, Legacy, Mobile, Movement, Number, Range, Record, Value,
};

use super::items::{loot, tags, visibility};
use super::{Context, Draft, lists};
use crate::moongate::{
    ANY, BLOOD_HUE, BY_GENDER, CIRCLES, CONTROL_SLOTS, FLEE_AT, NOT_NEGATIVE, PERCENT, RACES, SKILL,
};

pub(super) fn draft(
    mut mobile: Mobile,
    context: &Context<'_>,
    bodies: &HashMap<Graphic, &Body>,
) -> Draft {
    let mut to = Draft::default();
    if let Some(list) = &mobile.draw_from {
        to.lose("draw_from", format!("{list}: the mobile is left out, and lists name that list"));
        return to;
    }
    let kept = take(&mut mobile.legacy);
    let body = mobile.body.first().and_then(|body| bodies.get(body));
    to.put("id", Some(&mobile.id));
    to.put("comment", mobile.comment.take());
    names(&mut to, &mut mobile, &kept, context);
    looks(&mut to, &mut mobile, context);
    stats(&mut to, &mut mobile, &kept);
    to.put("notoriety", mobile.notoriety.take());
    to.dice("karma", mobile.karma.take(), ANY, kept.get("karma"));
    to.dice("fame", mobile.fame.take(), NOT_NEGATIVE, kept.get("fame"));
    mobile.backpack = None;
    loot(&mut to, take(&mut mobile.loot));
    to.dice("gold", mobile.gold.take(), NOT_NEGATIVE, kept.get("gold"));
    behaviour(&mut to, &mut mobile);
    let of_body = body.and_then(|body| body.movement).filter(|it| *it != Movement::Land);
    to.put("movement", mobile.movement.take().or(of_body));
    skills(&mut to, &mut mobile, &kept);

    let mut sounds = Draft::default();
    let [own, of_body] =
        [Some(&take(&mut mobile.sounds)), body.map(|body| &body.sounds)].map(|it| Value::of(&it));
    for key in ["start_attack", "idle", "attack", "hurt", "death"] {
        if let Some(Value::Hex(sound)) = own.get(key).or(of_body.get(key)) {
            sounds.put(key, Some(sound));
        }
    }
    to.table("sounds", sounds);
    tags(&mut to, take(&mut mobile.tags));
    let worn = take(&mut mobile.equipment).into_iter().map(|worn| equipment(worn, context));
    let worn: Vec<_> = worn.map(|worn| to.absorb("equipment", worn)).collect();
    to.list("equipment", worn.into_iter().filter(|worn| worn.get("items").is_some()));
    to.lose_rest(&mobile.to_value(), &kept);
    to
}

fn names(to: &mut Draft, mobile: &mut Mobile, kept: &Legacy, context: &Context<'_>) {
    to.put("name", mobile.name.take());
    let is_usable = |id: &mut _| context.index.get(id).is_some_and(lists::has_names);
    let list = mobile.name_list.take_if(is_usable);
    let by_gender = kept.get("name_list").iter().find(|list| *list == BY_GENDER);
    to.put("name_list", list.as_deref().or(by_gender.map(String::as_str)));
    to.put("title", mobile.title.take());
}

fn looks(to: &mut Draft, mobile: &mut Mobile, context: &Context<'_>) {
    let bodies = take(&mut mobile.body);
    let race = RACES
        .iter()
        .find(|(_, own)| !bodies.is_empty() && bodies.iter().all(|it| own.contains(it)));
    if let Some((race, own)) = race {
        (mobile.race, mobile.gender) = (
            Some((*race).into()),
            Some(match own.map(|it| bodies.contains(&it)) {
                [true, true] => Gender::Random,
                [false, _] => Gender::Female,
                _ => Gender::Male,
            }),
        );
    } else {
        let body = to.first("body", &bodies);
        to.put("body", body.map(|body| body.0));
    }
    to.put_if("race", mobile.race.take(), |race| RACES.iter().any(|(name, _)| name == race));
    to.put("gender", mobile.gender.take());
    let of_list = mobile.skin_hue_list.as_ref().and_then(|list| context.hue_range(list));
    mobile.skin_hue_list.take_if(|_| of_list.is_some());
    to.hue("skin_hue", mobile.skin_hue.take().or(of_list));
    to.list("hair", take(&mut mobile.hair).iter().map(|style| Value::of(&style.0)));
    to.hue("hair_hue", mobile.hair_hue.take());
    to.list("beard", take(&mut mobile.beard).iter().map(|style| Value::of(&style.0)));
    to.hue("beard_hue", mobile.beard_hue.take());
}

fn stats(to: &mut Draft, mobile: &mut Mobile, kept: &Legacy) {
    // Both formats take an unset pool from its stat.
    let own = |pool: &mut Option<Range>, stat| pool.take().filter(|pool| Some(*pool) != stat);
    let rolls = [
        ("hits", own(&mut mobile.hits, mobile.strength)),
        ("mana", own(&mut mobile.mana, mobile.intelligence)),
        ("stamina", own(&mut mobile.stamina, mobile.dexterity)),
        ("damage", mobile.damage.take()),
        ("armor", mobile.armor.take()),
    ];
    let stats = [
        ("strength", mobile.strength.take()),
        ("dexterity", mobile.dexterity.take()),
        ("intelligence", mobile.intelligence.take()),
    ];
    for (key, roll) in stats.into_iter().chain(rolls) {
        to.dice(key, roll, NOT_NEGATIVE, kept.get(key));
    }
}

fn behaviour(to: &mut Draft, mobile: &mut Mobile) {
    let script_id = mobile.script_id.take();
    mobile.ai.take_if(|ai| script_id.as_deref().and_then(Ai::of_script) == Some(*ai));
    // A mobile with no script stands still, which is what `idle` means.
    to.script_id(script_id.as_deref().filter(|id| *id != "idle"));
    let guild = mobile.npc_guild.take().filter(|guild| guild.0 != 0);
    to.put_if("npc_guild", guild, |guild| guild.name().is_some());
    to.whole("flee_at", mobile.flee_at.take().filter(|at| *at != 0), FLEE_AT);
    to.whole("blood_hue", mobile.blood_hue.take(), BLOOD_HUE);
    to.whole("control_slots", mobile.control_slots.take(), CONTROL_SLOTS);
    to.whole("spell_circles", mobile.spell_circles.take().filter(|top| *top != 0), CIRCLES);
    to.whole("bleed_chance", mobile.bleed_chance.take(), PERCENT);
    visibility(to, mobile.visibility.take());
}

fn skills(to: &mut Draft, mobile: &mut Mobile, kept: &Legacy) {
    let (from, mut resistances) = (take(&mut mobile.resistances), Draft::default());
    let rolls = [from.physical, from.fire, from.cold, from.poison, from.energy];
    for (key, roll) in ["physical", "fire", "cold", "poison", "energy"].into_iter().zip(rolls) {
        resistances.dice(key, roll, PERCENT, kept.get(&format!("resistances.{key}")));
    }
    to.table("resistances", resistances);

    let mut skills = Draft::default();
    for (skill, points) in take(&mut mobile.skills) {
        let whole = points.map(|end| i32::try_from(end.floor()).unwrap_or(i32::MAX));
        if whole.map(Number::from) != points {
            skills.lose(skill.name(), format!("{points}: tenths are cut"));
        }
        skills.dice(skill.name(), Some(whole), SKILL, kept.get(&format!("skills.{skill}")));
    }
    to.table("skills", skills);
}

fn equipment(mut worn: Equipment, context: &Context<'_>) -> Draft {
    let mut to = Draft::default();
    let items = take(&mut worn.items);
    let items: Vec<_> =
        items.iter().flat_map(|item| lists::items_behind(item, context, &mut to)).collect();
    to.list("items", items.into_iter().map(|item| context.item_id(item)));
    let of_list = worn.hue_list.as_ref().and_then(|list| context.hue_range(list));
    worn.hue_list.take_if(|_| of_list.is_some());
    to.hue("hue", worn.hue.take().or(of_list));
    to.put_if("gender", worn.gender.take(), |gender| *gender != Gender::Random);
    to.lose_rest(&Value::of(&worn), &Legacy::default());
    to
}
