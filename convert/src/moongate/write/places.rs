//! Spawns and locations in Moongate's terms.

use std::mem::take;

use spellwright_schema::{Facet, Kind, Point, Record, Rectangle, Spawn, Value};

use super::draft::kept_value;
use super::record::members;
use super::templates::MOST_REPEATS;
use super::{Context, Draft, Root, paths};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{HEIGHT, NOT_NEGATIVE, POSITIVE, SIXTEEN_BITS, is_blank};
use crate::moongate::names::UniqueNames;

/// The name of the map that a record is on, or why Moongate has no place for it.
pub(super) fn map_name(world: Facet, instance: u16) -> Result<&'static str, &'static str> {
    let name = world.name().ok_or("Moongate has no such map")?;
    if instance == 0 { Ok(name) } else { Err("Moongate has no instances of a map") }
}

const CORNERS: [&str; 4] = ["x1", "y1", "x2", "y2"];

fn area(area: Rectangle) -> Value {
    let corners: [i32; 4] = area.sorted().into();
    Value::Table(
        CORNERS.into_iter().zip(corners).map(|(key, it)| (key.into(), Value::of(&it))).collect(),
    )
}

/// An area of a root without its unknown keys, which `--onto` would take for ours to remove.
fn corners_only(area: &Value) -> Value {
    let corners = area.fields().iter().filter(|(key, _)| CORNERS.contains(&key.as_str()));
    Value::Table(corners.cloned().collect())
}

/// `is_written` tells which of the pack's NPC lists the root has.
pub(super) fn add_spawns(is_written: &[bool], context: &Context<'_>, root: &mut Root) {
    let mut ids = UniqueNames::default();
    for (written, mut spawn) in context.pack.spawns.iter().zip(context.pack.spawns_in_force()) {
        let map =
            map_name(spawn.world.take().unwrap_or_default(), spawn.instance.take().unwrap_or(0));
        let pools = [npcs(&mut spawn, is_written, context), items(&mut spawn, context)];
        let pools: Vec<Draft> = pools.into_iter().flatten().collect();
        let map = match map {
            Ok(_) if pools.is_empty() => Err("it names nothing that can appear, or has no maximum"),
            Ok(_) if spawn.area == Some(Rectangle::default()) => Err("it has no area"),
            map => map,
        };
        let Ok(map) = map.inspect_err(|why| root.leave_out(written, why)) else { continue };

        let is_numbered = spawn.id.bytes().all(|byte| byte.is_ascii_digit());
        let id = if is_numbered { format!("{map}_{}", spawn.id) } else { spawn.id.to_string() };
        let file = paths::file_name(written);
        let file = file.strip_prefix(&format!("spawn_{map}_")).unwrap_or(file);
        let path = paths::original(RootKind::Spawn, written)
            .filter(|it| it.contains(&format!("spawns/{map}/")));
        let path = path.unwrap_or_else(|| paths::named(RootKind::Spawn, &format!("{map}/{file}")));
        let name = spawn.name.take();
        let mut shared = Some(placing(spawn));
        let fields = shared.as_ref().map(|it| it.fields.clone()).unwrap_or_default();
        // Moongate's spawn has NPCs or items, so one with both becomes two.
        for pool in pools {
            let (id, mut to) = (ids.take(&id, '_'), Draft::default());
            to.put("id", Some(&id));
            to.put("map", Some(map));
            to.put("name", name.as_ref());
            to.fields.reserve_exact(pool.fields.len() + fields.len());
            to.fields.extend(pool.fields.into_iter().chain(fields.clone()));
            to.losses.extend(
                pool.losses.into_iter().chain(shared.take().into_iter().flat_map(|it| it.losses)),
            );
            root.add(RootKind::Spawn, &id, path.clone(), written, to);
        }
    }
}

fn with_maximum(mut pool: Draft, most: Option<u32>) -> Option<Draft> {
    let most = most.filter(|&most| most > 0 && !pool.is_empty())?;
    pool.whole("max", Some(most), POSITIVE);
    Some(pool)
}

fn npcs(spawn: &mut Spawn, is_written: &[bool], context: &Context<'_>) -> Option<Draft> {
    let (mut to, mut mobiles, mut lists) =
        (Draft::default(), Vec::new(), take(&mut spawn.npc_lists));
    for (id, weight) in spawn.weighted_mobiles() {
        // A listed mobile weighs 1, so a heavier one is listed again.
        let repeats = weight.min(MOST_REPEATS.unsigned_abs());
        if repeats < weight {
            to.lose("mobile_weights", format!("{weight} for {id}: written as {repeats}"));
        }
        match context.index.get(id).and_then(|mobile| mobile.draw_from.clone()) {
            Some(list) => lists.push(list),
            None => mobiles.extend((0..repeats).filter_map(|_| context.reference(id))),
        }
    }
    (spawn.mobiles, spawn.mobile_weights) = Default::default();
    to.list("mobile_ids", mobiles);
    let lists = lists.iter().filter_map(|list| context.position(list)).filter(|&at| is_written[at]);
    to.list("npc_list_ids", lists.map(|at| context.reference_at(Kind::NpcList, at)));
    with_maximum(to, spawn.max_npcs.take())
}

fn items(spawn: &mut Spawn, context: &Context<'_>) -> Option<Draft> {
    let mut items = context.drawn_by(&take(&mut spawn.items)).items;
    items
        .extend(take(&mut spawn.item_lists).iter().flat_map(|list| context.drawn_from(list).items));
    let mut to = Draft::default();
    to.list("item_ids", items.into_iter().filter_map(|item| context.item(item)));
    with_maximum(to, spawn.max_items.take())
}

/// When and where a spawn's things appear.
fn placing(mut spawn: Spawn) -> Draft {
    let (mut to, mut kept) = (Draft::default(), take(&mut spawn.legacy));
    let minutes = spawn.minutes.take().unwrap_or_default();
    to.whole("min_minutes", Some(minutes.low.min(minutes.high)), NOT_NEGATIVE);
    to.whole("max_minutes", Some(minutes.low.max(minutes.high)), NOT_NEGATIVE);
    to.whole("call", spawn.call.take(), POSITIVE);
    to.put("pref_z", spawn.pref_z.take());
    to.put("z", spawn.z.take());
    to.put("only_outside", spawn.only_outside.take().filter(|only| *only));
    // A pack has room for the first of a root's areas, and the reader kept the others.
    let all = kept.get("areas").last().and_then(|text| kept_value(text));
    let others = members(all.as_ref()).iter().skip(1).map(corners_only);
    to.list("areas", spawn.area.take().map(area).into_iter().chain(others));
    to.list("exclude", take(&mut spawn.exclude).into_iter().map(area));
    kept.remove("areas");
    spawn.eras.clear();
    spawn.force.take_if(|force| !*force);
    spawn.items_are_spawners.take_if(|are| !*are);
    to.lose_rest(&spawn.to_value(), &kept);
    to
}

pub(super) fn add_locations(context: &Context<'_>, root: &mut Root) {
    let mut keys = UniqueNames::default();
    for place in &context.pack.locations {
        let Point { x, y, z } = place.location;
        let is_on_a_map =
            SIXTEEN_BITS.contains(&x) && SIXTEEN_BITS.contains(&y) && HEIGHT.contains(&z);
        let map = match map_name(place.world, place.instance) {
            Ok(_) if !is_on_a_map || place.location == Point::default() => {
                Err("Moongate refuses its point")
            }
            map => map,
        };
        let Ok(map) = map.inspect_err(|why| root.leave_out(place, why)) else { continue };
        let name = place.name.clone().filter(|name| !is_blank(name));
        let name = name.unwrap_or_else(|| format!("Location {}", place.id));
        let parts =
            place.category.iter().flat_map(|path| path.split('/')).filter(|it| !is_blank(it));
        let category = parts.collect::<Vec<_>>().join("/");
        let mut to = Draft::default();
        to.put("map", Some(map));
        to.put("name", Some(&name));
        to.put("category", Some(&category).filter(|path| !path.is_empty()));
        to.put("location", Some(format!("({x}, {y}, {z})")));
        to.lose_rest(&Value::Table(Vec::new()), &place.legacy);
        let key = keys.take(&format!("{map}/{category}/{name}"), '#');
        root.add(RootKind::Location, &key, RootKind::Location.path(""), place, to);
    }
}
