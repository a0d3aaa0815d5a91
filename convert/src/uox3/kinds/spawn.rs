//! `[REGIONSPAWN n]`: an area that the server keeps stocked with NPCs or items.

use spellwright_schema::{Era, Id, Point, Range, Rectangle, Spawn};

use super::prelude::*;
use super::{item, loot, npc, npc_list};
use crate::uox3::server::{self, DfnLine, Library, Lineage, Node, Slots, era_name};
use crate::uox3::table::apply_line;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    is_skipped: Some(is_for_other_eras),
    ..BlockKind::new("REGIONSPAWN", Category::Spawn, Header::Numbered("REGIONSPAWN", U16))
};

/// A spawn without an area, which a region's `SPAWN` tag gives one.
pub(in crate::uox3) static PREDEFINED: BlockKind = BlockKind {
    tags: Some(tags),
    ..BlockKind::new("PREDEFINED_SPAWN", Category::Spawn, Header::Named("PREDEFINED_SPAWN"))
};

tags! { for Spawn:
    GET (shaped(Shape::Bases, U16).of(&KIND)) .adds() .since(Release::V7) .marks("base_id")
        "A spawn to copy, without what it spawns" => base();
    NAME (text()) "A label" => field!(name);
    // It has no slot, since a GET neither brings it nor overwrites it.
    ERAS (shaped(Shape::Names(','), I32)) .adds() .since(Release::V7) "The eras in which it exists" => eras();
    NPC (weighted_entry(&npc::KIND)) .adds() "An NPC to spawn" => mobiles();
    NPCLIST (name_of(&npc_list::KIND)) .adds() "A list of NPCs to spawn" => list!(npc_lists);
    ITEM (name_of(&item::KIND)) .adds() "An item to spawn" => list!(items);
    ITEMLIST (name_of(&loot::ITEM_LIST)) .adds() "A list of items to spawn" => list!(item_lists);
    MAXNPCS (required(U32)) .marks("max_npcs") "The most NPCs alive at once" => field!(max_npcs);
    MAXITEMS (required(U32)) .marks("max_items") "The most items there at once" => field!(max_items);
    X1 (required(I16)) .marks("area") "Its west edge" => edge(|area| &mut area.x1);
    Y1 (required(I16)) "Its north edge" => edge(|area| &mut area.y1);
    X2 (required(I16)) "Its east edge" => edge(|area| &mut area.x2);
    Y2 (required(I16)) "Its south edge" => edge(|area| &mut area.y2);
    WORLD (required(U8)) .marks("world") "The number of its map" => field!(world);
    INSTANCEID (required(U16)) "Its instance of that map" => field!(instance);
    EXCLUDEAREA (shaped(Shape::Commas(4), I16)) .adds() .since(Release::V7) .marks_entry("exclude")
        "A hole in its area: x1,y1,x2,y2" => list!(exclude);
    MINTIME (required(U8)) .marks("minutes") "The fewest minutes between rounds" => minutes(|range| &mut range.low);
    MAXTIME (required(U8)) .at_least(MINTIME) "The most minutes between rounds" => minutes(|range| &mut range.high);
    CALL (required(U16)) .marks("call") "Attempts in each round" => field!(call);
    PREFZ (required(I8)) "How far above the ground a surface may be" => field!(pref_z);
    DEFZ (required(I8)) .since(Release::V6) "A fixed height" => field!(z);
    ONLYOUTSIDE (on_off()) "1 keeps it out of buildings" => switch!(only_outside);
    FORCESPAWN (on_off()) .since(Release::V7) "1 lets NPCs appear where they could not stand" => switch!(force);
    ISSPAWNER (on_off()) .since(Release::V5) "1 makes its items spawners" => switch!(items_are_spawners);
    VALIDLANDPOS (shaped(Shape::Commas(3), I16)) .adds() "A spot on land that needs no check: x,y,z" => list!(land_spots);
    VALIDWATERPOS (shaped(Shape::Commas(3), I16)) .adds() "A spot on water that needs no check: x,y,z" => list!(water_spots);
}

/// Tags that fill one field together, so that a spawn which sets one must hold the others too.
const FIELD_GROUPS: [&[TagName]; 2] = [&[X1, Y1, X2, Y2], &[MINTIME, MAXTIME]];

/// The tags whose lines a GET adds to those of its own block.
const INHERITED_LISTS: [TagName; 3] = [EXCLUDEAREA, VALIDLANDPOS, VALIDWATERPOS];

fn era_named(name: &str) -> Option<Era> {
    server::ERAS.iter().find(|row| row.1.eq_ignore_ascii_case(name.trim_ascii())).map(|row| row.0)
}

fn is_for_other_eras(block: &Block<'_>, library: &Library<'_>) -> bool {
    let is_in_force = |name| era_named(name) == Some(library.conventions.era);
    block.last_value(ERAS).is_some_and(|names| !names.split(',').any(is_in_force))
}

/// The server skips a GET of the block itself.
fn base() -> Field {
    Field::read(|spawn, value| match value.reference()? {
        id if id == spawn.id => value.ignore(),
        id => {
            spawn.base_id = Some(id);
            Some(())
        }
    })
    .write(|spawn, context| spawn.base_id.as_ref()?.write(context))
}

fn eras() -> Field {
    Field::set(|spawn, value| {
        spawn.eras = value.text.split(',').filter_map(era_named).collect();
    })
    .write(|spawn, _| {
        let names: Vec<_> = spawn.eras.iter().map(|&era| era_name(era).to_uppercase()).collect();
        (!names.is_empty()).then(|| names.join(","))
    })
}

/// `[weight|]name`.
fn mobiles() -> Field {
    Field::read(|spawn, value| {
        let (weight, name) = match value.text.split_once('|') {
            Some((weight, name)) => (u32::read(&mut value.as_part(0, weight.trim_ascii())?)?, name),
            None => (1, value.text),
        };
        let mobile = value.context.catalog.id_by_name(&npc::KIND, name.trim_ascii())?;
        if weight != 1 {
            spawn.mobile_weights.resize(spawn.mobiles.len(), 1);
            spawn.mobile_weights.push(weight);
        }
        spawn.mobiles.push(mobile);
        Some(())
    })
    .write_each(|spawn, context| {
        let line = |(mobile, weight): (&Id<_>, u32)| {
            let name = mobile.write(context)?;
            Some(if weight == 1 { name } else { format!("{weight}|{name}") })
        };
        spawn.weighted_mobiles().filter_map(line).collect()
    })
}

fn edge(of: fn(&mut Rectangle) -> &mut i32) -> Field {
    Field::read(move |spawn, value| {
        i32::read(value).map(|tile| *of(spawn.area.get_or_insert_default()) = tile)
    })
    .write(move |spawn, context| of(&mut spawn.area?).write(context))
}

/// The pack has the minutes that the author meant. `check` says what the server makes of them.
fn minutes(end: fn(&mut Range<u32>) -> &mut u32) -> Field {
    Field::read(move |spawn, value| {
        let written = value.unwrapped_number();
        let minutes = written.try_into().or_else(|_| value.wrap(written).try_into()).ok()?;
        *end(spawn.minutes.get_or_insert_default()) = minutes;
        Some(())
    })
    .write(move |spawn, context| end(&mut spawn.minutes?).write(context))
}

impl Codec for Rectangle {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        value.coordinates::<4>().map(Self::from)
    }

    fn write(&self, _: Context<'_>) -> Option<String> {
        Some(format!("{},{},{},{}", self.x1, self.y1, self.x2, self.y2))
    }
}

impl Codec for Point {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        value.coordinates::<3>().map(Self::from)
    }

    fn write(&self, _: Context<'_>) -> Option<String> {
        Some(format!("{},{},{}", self.x, self.y, self.z))
    }
}

impl Convert for Spawn {
    const IS_NUMBERED: bool = true;

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.spawns, context)
    }

    fn finish(pack: &mut Pack, shard: Shard<'_>) {
        settle_inheritance(&mut pack.spawns, shard);
        for minutes in pack.spawns.iter_mut().filter_map(|spawn| spawn.minutes.as_mut()) {
            *minutes = Range::new(minutes.low.min(minutes.high), minutes.low.max(minutes.high));
        }
    }
}

/// A GET runs where it stands, but a base comes first. So each spawn with a GET is made to hold
/// just what the server ends up with that its base does not give.
fn settle_inheritance(spawns: &mut [Spawn], shard: Shard<'_>) {
    let lineage = shard.prerequisites.lineage();
    let heir = |(position, spawn): (usize, &Spawn)| {
        let is_heir = spawn.base_id.is_some() || !spawn.legacy.get(GET.0).is_empty();
        let header = is_heir.then(|| spawn.origin.section.split_whitespace().nth(1))??;
        Some((position, lineage.number_of(shard.library.place_of(&KIND, header)?)))
    };
    let heirs: Vec<_> = spawns.iter().enumerate().filter_map(heir).collect();
    let written = lineage.slots(heirs.iter().map(|&(_, block)| block));
    for (position, block) in heirs {
        let (spawn, Node { subject, gets }) = (&mut spawns[position], &lineage.nodes[block]);
        let target = |get: &server::Get<'_>| get.targets().find(|&target| target != block);
        let mut bases: Vec<_> = gets.iter().filter_map(|it| Some((it, target(it)?))).collect();
        let Some(&(last_get, last_base)) = bases.last() else { continue };
        let below_get = &subject.block.entries[last_get.position + 1..];

        let mut settled = Spawn::default();
        let mut inherited = None;
        // A block of another era is no record, so what it gives is copied.
        if !lineage.nodes[last_base].subject.block.is_skipped {
            (settled.base_id, inherited) = (spawn.base_id.take(), written.of(last_base));
            bases.pop();
        }
        let copied = blocks_run_by(lineage, bases.iter().map(|&(_, base)| base));
        let lists = copied.flat_map(|it| &it.entries).chain(&subject.block.entries);
        let lists = lists.filter(|entry| INHERITED_LISTS.iter().any(|&tag| entry.is(tag)));
        let pools = [NPC, NPCLIST, ITEM, ITEMLIST];
        let pools = below_get.iter().filter(|entry| pools.iter().any(|&tag| entry.is(tag)));
        // A GET resets the instance, even if its block names none.
        let instance = below_get.iter().rfind(|entry| entry.is(INSTANCEID));
        let instance = instance.or_else(|| written.of(last_base)?.get(&INSTANCEID).copied());
        let values = written.of(block).into_iter().flat_map(|own| not_inherited(own, inherited));
        let values = values.filter(|entry| !entry.is(INSTANCEID) || instance.is_some());
        for entry in values.chain(lists).chain(pools) {
            apply_line(&mut settled, entry, shard.context);
        }

        let unresolved = gets.iter().filter(|get| get.targets().next().is_none());
        spawn.legacy.remove(GET.0);
        unresolved.for_each(|get| spawn.legacy.push(GET.0, get.entry.value()));
        let old = std::mem::replace(spawn, settled);
        (spawn.id, spawn.eras, spawn.legacy, spawn.origin) =
            (old.id, old.eras, old.legacy, old.origin);
    }
}

/// These blocks and all that they GET, bases first.
fn blocks_run_by<'a>(
    lineage: &Lineage<'a>,
    roots: impl ExactSizeIterator<Item = usize>,
) -> impl Iterator<Item = &'a Block<'a>> {
    let all = if roots.len() == 0 { Vec::new() } else { lineage.bases_first(roots, None, |_| {}) };
    all.into_iter().map(|block| lineage.nodes[block].subject.block)
}

/// The lines in force that a base does not give, with the others that share their fields.
fn not_inherited<'a>(
    own: &Slots<'a>,
    inherited: Option<&Slots<'a>>,
) -> impl Iterator<Item = &'a DfnLine<'a>> {
    let place = |slots: &Slots<'a>, slot| slots.get(&slot).map(|&entry| std::ptr::from_ref(entry));
    let differs = move |slot| place(own, slot) != inherited.and_then(|base| place(base, slot));
    let is_needed = move |slot: TagName| match FIELD_GROUPS.iter().find(|it| it.contains(&slot)) {
        Some(group) => group.iter().copied().any(differs),
        None => differs(slot),
    };
    own.iter().filter(move |(slot, _)| is_needed(**slot)).map(|(_, entry)| *entry)
}
