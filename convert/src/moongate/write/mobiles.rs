//! Mobiles in Moongate's terms.

use std::mem::take;

use foldhash::HashMap;
use rayon::prelude::*;
use spellwright_schema::{
    Body, Equipment, Gender, Graphic, Id, Kind, Legacy, Mobile, Movement, NameList, Number, Pick,
    Range, Record, Templates, Value, Visibility,
};

use super::{Context, Draft, Root, genders, lists, paths, scripts, templates};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{
    ANY, BLOOD_HUE, BY_GENDER, CIRCLES, CONTROL_SLOTS, FLEE_AT, GENDERS, NOT_NEGATIVE, PERCENT,
    RACES, RESISTANCES, SKILL, SOUNDS,
};
use crate::uox3::was_read_from_uox3;

type Bodies<'a> = HashMap<Graphic, &'a Body>;

pub(super) fn add(context: &Context<'_>, root: &mut Root) {
    let bodies = context.pack.bodies.iter().map(|body| (body.body, body)).collect();
    let [firsts, seconds] =
        [0, 1].map(|position| resolve(&Templates::choosing(&context.pack.mobiles, position)));
    let draft = |(at, (first, second)): (usize, (Mobile, Mobile))| {
        let second = (first != second).then(|| draft(at, second, &bodies, context));
        let mut first = draft(at, first, &bodies, context);
        second.and_then(|second| genders::merged(&first, &second)).unwrap_or_else(|| {
            templates::note_choices(&context.pack.mobiles[at], &mut first);
            first
        })
    };
    let drafts = firsts.into_par_iter().zip(seconds).enumerate().map(draft).collect();
    templates::add::<Mobile>(RootKind::Mobile, drafts, |it| paths::group(it), context, root);
}

/// The mobiles with all that they inherit, but with no pool that only follows from its stat: in
/// Moongate, too, an unset pool is the stat as rolled, and a written one is a roll of its own.
fn resolve(templates: &Templates<'_, Mobile>) -> Vec<Mobile> {
    let pool = |get: fn(&Mobile) -> Option<Range>| {
        // To UOX3 a most of 0 is no most at all.
        let is_set =
            |(pool, writer): &(Range, &Mobile)| pool.high != 0 || !was_read_from_uox3(*writer);
        templates
            .written(get)
            .into_iter()
            .map(move |found| found.filter(is_set).map(|(pool, _)| pool))
    };
    let pools = pool(|it| it.hits).zip(pool(|it| it.mana)).zip(pool(|it| it.stamina));
    let mut resolved = templates.resolve_all();
    for (mobile, ((hits, mana), stamina)) in resolved.iter_mut().zip(pools) {
        (mobile.hits, mobile.mana, mobile.stamina) = (hits, mana, stamina);
    }
    resolved
}

fn draft(at: usize, mut mobile: Mobile, bodies: &Bodies<'_>, context: &Context<'_>) -> Draft {
    let mut to = Draft::default();
    // Whatever names a draw names its list instead.
    if mobile.draw_from.is_some() {
        return to;
    }
    let mut kept = take(&mut mobile.legacy);
    let body = mobile.body.first().and_then(|body| bodies.get(body));
    to.put("id", Some(context.id_at(Kind::Mobile, at)));
    to.put("comment", mobile.comment.take());
    names(&mut to, &mut mobile, &mut kept, context);
    shape(&mut to, &mut mobile);
    take_hair_from_equipment(&mut to, &mut mobile, context);
    looks(&mut to, &mut mobile, context);
    stats(&mut to, &mut mobile, &kept);
    to.dice("karma", mobile.karma.take(), ANY, kept.get("karma"));
    to.dice("fame", mobile.fame.take(), NOT_NEGATIVE, kept.get("fame"));
    templates::loot(&mut to, take(&mut mobile.loot), context);
    to.dice("gold", mobile.gold.take(), NOT_NEGATIVE, kept.get("gold"));
    scripts::of_mobile(&mut to, &mut mobile, context);
    behaviour(&mut to, &mut mobile);
    to.restore(&mut kept, &["opens_doors"]);
    let of_body = body.and_then(|body| body.movement).filter(|it| *it != Movement::Land);
    to.put("movement", mobile.movement.take().or(of_body));
    skills(&mut to, &mut mobile, &kept);

    let mut sounds = Draft::default();
    let [own, of_body] =
        [Some(&take(&mut mobile.sounds)), body.map(|body| &body.sounds)].map(|it| Value::of(&it));
    for key in SOUNDS {
        if let Some(Value::Hex(sound)) = own.get(key).or(of_body.get(key)) {
            sounds.put(key, Some(sound));
        }
    }
    to.table("sounds", sounds);
    templates::tags(&mut to, take(&mut mobile.tags));
    to.tables(
        "equipment",
        take(&mut mobile.equipment).into_iter().map(|it| equipment(it, context)),
    );

    // Every mobile has a pack, and shops and taming have files of their own.
    (mobile.backpack, mobile.skill_to_tame, mobile.food) = Default::default();
    (mobile.shops, mobile.sells, mobile.buys, mobile.resells) = Default::default();
    kept.remove("taming");
    to.lose_rest(&mobile.to_value(), &kept);
    to
}

fn names(to: &mut Draft, mobile: &mut Mobile, kept: &mut Legacy, context: &Context<'_>) {
    // These hold the dictionary numbers that the name and the title were looked up by.
    for (tag, text) in [("NAME", &mobile.name), ("TITLE", &mobile.title)] {
        if text.is_some() {
            kept.remove(tag);
        }
    }
    to.put("name", mobile.name.take());
    let is_usable = |id: &Id<NameList>| context.index.get(id).is_some_and(lists::has_names);
    let list = mobile.name_list.take_if(|id| is_usable(id)).and_then(|id| context.reference(&id));
    let has_both = || {
        context
            .pack
            .name_lists
            .iter()
            .filter(|it| GENDERS.contains(&&*it.id.to_lowercase()) && lists::has_names(it))
            .count()
            >= GENDERS.len()
    };
    let by_gender = kept.get("name_list").iter().find(|list| *list == BY_GENDER && has_both());
    to.link("name_list", list.or(by_gender.map(Value::of)));
    to.put("title", mobile.title.take());
}

/// Writes the body, or the race and gender that give it.
fn shape(to: &mut Draft, mobile: &mut Mobile) {
    let bodies = take(&mut mobile.body);
    let may_be_a_race = was_read_from_uox3(mobile) || mobile.race.is_some() || bodies.len() > 1;
    let race = RACES
        .iter()
        .find(|(_, own)| !bodies.is_empty() && bodies.iter().all(|it| own.contains(it)));
    if let Some((race, own)) = race.filter(|_| may_be_a_race) {
        mobile.gender = match own.map(|it| bodies.contains(&it)) {
            [true, true] => Some(Gender::Random),
            [false, _] => Some(Gender::Female),
            _ if mobile.race.is_some() && mobile.gender.is_none() => None,
            _ => Some(Gender::Male),
        };
        mobile.race = Some((*race).into());
    } else {
        let body = to.first("body", &bodies);
        to.put("body", body.map(|body| body.0));
    }
    to.put_if("race", mobile.race.take(), |race| RACES.iter().any(|(name, _)| name == race));
    to.put("gender", mobile.gender.take());
}

/// UOX3 equips hair and beards as items, and Moongate has fields for them.
fn take_hair_from_equipment(to: &mut Draft, mobile: &mut Mobile, context: &Context<'_>) {
    if !was_read_from_uox3(mobile) {
        return;
    }
    for mut worn in take(&mut mobile.equipment) {
        let drawn = context.drawn_by(worn.items.iter());
        let items = || drawn.items.iter().filter_map(|id| context.items.get(context.position(id)?));
        let is_all = |layer| {
            items().next().is_some()
                && items().all(|it| it.layer.and_then(|it| it.name()) == Some(layer))
        };
        let hair_hue = mobile.hair_hue;
        let (styles, hue) = match (is_all("hair"), is_all("facial_hair")) {
            (true, _) => (&mut mobile.hair, &mut mobile.hair_hue),
            (_, true) => (&mut mobile.beard, &mut mobile.beard_hue),
            _ => {
                mobile.equipment.push(worn);
                continue;
            }
        };
        *styles = Pick(items().filter_map(|item| item.item_id.first().copied()).collect());
        let list = worn.hair_hue_list.take().or(worn.hue_list.take());
        *hue = worn
            .hue
            .or(context.hue_range(list, "hair_hue", to))
            .or(hair_hue.filter(|_| worn.matches_hair));
    }
}

fn looks(to: &mut Draft, mobile: &mut Mobile, context: &Context<'_>) {
    let of_list = context.hue_range(mobile.skin_hue_list.take(), "skin_hue_list", to);
    to.hue("skin_hue", mobile.skin_hue.take().or(of_list));
    to.list("hair", take(&mut mobile.hair).iter().map(|style| Value::of(&style.0)));
    to.hue("hair_hue", mobile.hair_hue.take());
    to.list("beard", take(&mut mobile.beard).iter().map(|style| Value::of(&style.0)));
    to.hue("beard_hue", mobile.beard_hue.take());
}

fn stats(to: &mut Draft, mobile: &mut Mobile, kept: &Legacy) {
    // A pool that is only said to start at some figure has that as its most.
    let pool = |most: &mut Option<Range>, start: &mut Option<Range>| {
        let pool = most.take().or(*start);
        start.take_if(|start| Some(*start) == pool);
        pool
    };
    let rolls = [
        ("strength", mobile.strength.take()),
        ("dexterity", mobile.dexterity.take()),
        ("intelligence", mobile.intelligence.take()),
        ("hits", pool(&mut mobile.hits, &mut mobile.starting_hits)),
        ("mana", pool(&mut mobile.mana, &mut mobile.starting_mana)),
        ("stamina", pool(&mut mobile.stamina, &mut mobile.starting_stamina)),
        ("damage", mobile.damage.take()),
        ("armor", mobile.armor.take()),
    ];
    for (key, roll) in rolls {
        to.dice(key, roll, NOT_NEGATIVE, kept.get(key));
    }
}

fn behaviour(to: &mut Draft, mobile: &mut Mobile) {
    let guild = mobile.npc_guild.take().filter(|guild| guild.0 != 0);
    to.put_if("npc_guild", guild, |guild| guild.name().is_some());
    to.whole("flee_at", mobile.flee_at.take().filter(|at| *at != 0), FLEE_AT);
    to.whole("blood_hue", mobile.blood_hue.take(), BLOOD_HUE);
    to.whole(
        "control_slots",
        mobile.control_slots.take().filter(|slots| *slots != 0),
        CONTROL_SLOTS,
    );
    to.whole("spell_circles", mobile.spell_circles.take().filter(|top| *top != 0), CIRCLES);
    to.whole("bleed_chance", mobile.bleed_chance.take(), PERCENT);
    // A creature that hides is still there for players to find.
    let is_hiding = |it: &mut Visibility| it.name().is_some_and(|name| name.ends_with("hidden"));
    if let Some(hiding) = mobile.visibility.take_if(is_hiding) {
        to.lose("visibility", format!("{hiding}: it is seen"));
    }
    templates::visibility(to, mobile.visibility.take());
}

fn skills(to: &mut Draft, mobile: &mut Mobile, kept: &Legacy) {
    let (from, mut resistances) = (take(&mut mobile.resistances), Draft::default());
    let rolls = [from.physical, from.fire, from.cold, from.poison, from.energy];
    for (key, roll) in RESISTANCES.into_iter().zip(rolls) {
        resistances.dice(key, roll, PERCENT, kept.get(&format!("resistances.{key}")));
    }
    to.table("resistances", resistances);

    let mut skills = Draft::default();
    for (skill, points) in take(&mut mobile.skills) {
        if skill.is_declared() {
            skills.lose(skill.name(), format!("{points}: Moongate lacks this skill"));
            continue;
        }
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
    let drawn = context.drawn_by(take(&mut worn.items).iter());
    to.list("items", drawn.items.iter().filter_map(|item| context.item(item)));
    if to.is_empty() {
        return to;
    }
    drawn.note_odds(&mut to);
    let of_list = context.hue_range(worn.hue_list.take(), "hue_list", &mut to);
    to.hue("hue", worn.hue.take().or(of_list));
    to.put("gender", worn.gender.take().filter(|gender| *gender != Gender::Random));
    to.lose_rest(&Value::of(&worn), &Legacy::default());
    to
}
