//! The arena's world: an endless flat grid, and what stands on it.

mod actor;
mod cells;
mod host;
mod thing;

pub(super) use actor::{Actor, FISTS, Fight, Flags, MAN, Stack};
pub(super) use host::Host;
pub(super) use thing::{Remains, Thing, ThingKind, TrapKind};

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use spellwright_schema::Travel;

use super::ArenaError;
use super::activation::Healer;
use super::site::Site;
use crate::dice::Dice;
use crate::reuse::clone_by_field;
use crate::{ItemId, Millis, MobileId, Point};
use cells::Cells;

/// In an arena with walls nothing is visible beyond this, which bounds the cost of a sight check.
const LONGEST_SIGHT_LINE: u32 = 1024;

type ById<T> = IndexMap<u32, T, foldhash::fast::FixedState>;

/// The arena's world state: everything that the host, not the engine, owns.
#[derive(Serialize, Deserialize)]
pub(super) struct Ground {
    pub(super) dice: Dice,
    #[serde(skip)]
    pub(super) now: Millis,
    /// Who acts when a line names no one.
    pub(super) usual_actor: Option<MobileId>,
    /// Whether creatures fight back and hunt.
    pub(super) fights: bool,
    /// Whether hits, mana and stamina come back.
    pub(super) regeneration: bool,
    pub(super) land: Arc<Land>,
    /// The newest summon, and the newest item that a spell made.
    pub(super) summon: Option<u32>,
    pub(super) created: Option<u32>,
    last_id: u32,
    actors: ById<Actor>,
    things: ById<Thing>,
    labels: Arc<BTreeMap<u32, CompactString>>,
    /// The mobiles in a fight. Only these take turns, so idle ones cost no time.
    pub(super) fighters: BTreeMap<u32, Fight>,
    /// The mobiles that have logged out, each with its record from the engine.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) away: BTreeMap<u32, (Actor, String)>,
    /// The caster whose `roll=` gave the forced totals.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rolls_for: Option<MobileId>,
    /// The creatures that offer ghosts a spell, each with the ghosts nearby that have had its offer.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) healers: BTreeMap<u32, Healer>,
    /// Follow-up commands for the engine, queued during a step: items to use, and new mobiles.
    #[serde(skip)]
    pub(super) uses: Vec<(MobileId, ItemId)>,
    #[serde(skip)]
    pub(super) arrivals: Vec<MobileId>,
    #[serde(skip)]
    lookup: Lookup,
}

clone_by_field!(Ground {
    dice,
    now,
    usual_actor,
    fights,
    regeneration,
    land,
    summon,
    created,
    last_id,
    actors,
    things,
    labels,
    fighters,
    away,
    rolls_for,
    healers,
    uses,
    arrivals,
    lookup,
});

/// Indexes that a save leaves out and `reindex` rebuilds.
#[derive(Clone, Default)]
struct Lookup {
    names: Arc<BTreeMap<CompactString, u32>>,
    actors: Cells,
    things: Cells,
    /// Masters with their followers, and holders with their items.
    belongings: Arc<BTreeSet<(u32, u32)>>,
}

/// The terrain: walls, regions and landmarks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Land {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) site: Option<Site>,
    pub(super) walls: Vec<Rectangle>,
    pub(super) regions: Vec<Region>,
    pub(super) shrines: Vec<Point>,
    pub(super) altars: Vec<Point>,
    pub(super) parties: Vec<CompactString>,
}

/// A rectangle of tiles between two corners.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Rectangle(pub(super) Point, pub(super) Point);

impl Rectangle {
    pub(super) fn holds(self, at: Point) -> bool {
        let Self(a, b) = self;
        let between = |value: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&value);
        at.map == a.map && between(at.x, a.x, b.x) && between(at.y, a.y, b.y)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Region {
    pub(super) patch: Rectangle,
    pub(super) guarded: bool,
    pub(super) no_leaving: Vec<Travel>,
    pub(super) no_arriving: Vec<Travel>,
}

impl Ground {
    pub(super) fn new(dice: Dice) -> Self {
        Self {
            dice,
            now: 0,
            usual_actor: None,
            fights: true,
            regeneration: false,
            land: Arc::default(),
            summon: None,
            created: None,
            last_id: 0,
            actors: ById::default(),
            things: ById::default(),
            labels: Arc::default(),
            fighters: BTreeMap::new(),
            away: BTreeMap::new(),
            rolls_for: None,
            healers: BTreeMap::new(),
            uses: Vec::new(),
            arrivals: Vec::new(),
            lookup: Lookup::default(),
        }
    }

    /// Rebuilds the indexes after a save is loaded.
    pub(super) fn reindex(&mut self) {
        let names = self.labels.iter().map(|(&id, name)| (name.clone(), id));
        self.lookup = Lookup { names: Arc::new(names.collect()), ..Lookup::default() };
        let (actors, things) = (std::mem::take(&mut self.actors), std::mem::take(&mut self.things));
        actors.into_iter().for_each(|(id, actor)| self.put_actor(id, actor));
        things.into_iter().for_each(|(id, thing)| self.put_thing(id, thing));
    }

    pub(super) fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    /// Gives something a name; one that is taken gets the thing's number after it.
    pub(super) fn label(&mut self, id: u32, name: &str) {
        let taken = self.lookup.names.get(name).is_some_and(|&other| self.keeps_name(other));
        let name = if taken { format_compact!("{name}_{id}") } else { name.into() };
        Arc::make_mut(&mut self.lookup.names).insert(name.clone(), id);
        Arc::make_mut(&mut self.labels).insert(id, name);
    }

    /// Forgets the names of one thing and of all that is newer, and gives their ids.
    pub(super) fn unlabel_from(&mut self, first: u32) -> Vec<u32> {
        let labels = Arc::make_mut(&mut self.labels).split_off(&first);
        for name in labels.values() {
            Arc::make_mut(&mut self.lookup.names).remove(name);
        }
        labels.into_keys().collect()
    }

    pub(super) fn exists(&self, id: u32) -> bool {
        self.actors.contains_key(&id) || self.things.contains_key(&id)
    }

    /// Whether something is in the world or may come back to it.
    pub(super) fn keeps_name(&self, id: u32) -> bool {
        self.exists(id) || self.away.contains_key(&id)
    }

    pub(super) fn id_of(&self, name: &str) -> Option<u32> {
        self.lookup.names.get(name).copied().or(match name {
            "summon" => self.summon,
            "created" => self.created,
            _ => None,
        })
    }

    pub(super) fn name_of(&self, id: u32) -> &str {
        self.labels.get(&id).map_or("someone", CompactString::as_str)
    }

    /// The names of all that is in the world.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.lookup.names.iter().filter(|&(_, &id)| self.exists(id)).map(|(name, _)| name.as_str())
    }

    pub(super) fn missing(&self, id: u32, wanted: &str) -> ArenaError {
        let name = self.name_of(id);
        ArenaError::new(match self.exists(id) {
            true => format!("`{name}` is not {wanted}"),
            false => format!("`{name}` is no longer in the arena"),
        })
    }

    #[inline]
    pub(super) fn actor(&self, mobile: MobileId) -> Option<&Actor> {
        Some(self.actors.get_index(self.place_of(mobile)?)?.1)
    }

    /// To change its place or its master, use [`Self::alter_actor`].
    #[inline]
    pub(super) fn actor_mut(&mut self, mobile: MobileId) -> Option<&mut Actor> {
        Some(self.actors.get_index_mut(self.place_of(mobile)?)?.1)
    }

    /// Where a mobile is in `actors`. The caster and the target come first, and need no hashing.
    #[inline]
    fn place_of(&self, MobileId(id): MobileId) -> Option<usize> {
        let among_first = self.actors.keys().take(2).position(|&known| known == id);
        among_first.or_else(|| self.actors.get_index_of(&id))
    }

    pub(super) fn thing(&self, item: ItemId) -> Option<&Thing> {
        self.things.get(&item.0)
    }

    /// Every mobile, oldest first.
    pub(super) fn actors(&self) -> impl Iterator<Item = (MobileId, &Actor)> {
        self.labels.keys().filter_map(|&id| Some((MobileId(id), self.actors.get(&id)?)))
    }

    /// Every item, oldest first.
    pub(super) fn things(&self) -> impl Iterator<Item = (ItemId, &Thing)> {
        self.labels.keys().filter_map(|&id| Some((ItemId(id), self.things.get(&id)?)))
    }

    pub(super) fn put_actor(&mut self, id: u32, actor: Actor) {
        self.lookup.actors.insert(actor.at, id);
        self.link(actor.master, id, true);
        if actor.traits.offers.is_some() {
            self.healers.entry(id).or_default();
        }
        self.actors.insert(id, actor);
    }

    pub(super) fn put_thing(&mut self, id: u32, thing: Thing) {
        if thing.holder.is_none() {
            self.lookup.things.insert(thing.at, id);
        }
        self.link(thing.holder, id, true);
        self.things.insert(id, thing);
    }

    pub(super) fn take_actor(&mut self, id: u32) -> Option<Actor> {
        let actor = self.actors.swap_remove(&id)?;
        self.lookup.actors.remove(actor.at, id);
        self.link(actor.master, id, false);
        Some(actor)
    }

    pub(super) fn take_thing(&mut self, item: ItemId) -> Option<Thing> {
        let thing = self.things.swap_remove(&item.0)?;
        self.lookup.things.remove(thing.at, item.0);
        self.link(thing.holder, item.0, false);
        Some(thing)
    }

    /// Takes a mobile out of the world, with what it holds.
    pub(super) fn remove_actor(&mut self, mobile: MobileId) -> Option<Actor> {
        let held: Vec<ItemId> = self.held(mobile).map(|(item, _)| item).collect();
        held.into_iter().for_each(|item| drop(self.take_thing(item)));
        self.fighters.remove(&mobile.0);
        self.healers.remove(&mobile.0);
        self.take_actor(mobile.0)
    }

    pub(super) fn alter_actor(&mut self, mobile: MobileId, change: impl FnOnce(&mut Actor)) {
        if let Some(mut actor) = self.take_actor(mobile.0) {
            change(&mut actor);
            self.put_actor(mobile.0, actor);
        }
    }

    pub(super) fn alter_thing(&mut self, item: ItemId, change: impl FnOnce(&mut Thing)) {
        if let Some(mut thing) = self.take_thing(item) {
            change(&mut thing);
            self.put_thing(item.0, thing);
        }
    }

    fn link(&mut self, owner: Option<MobileId>, id: u32, linked: bool) {
        let Some(MobileId(owner)) = owner else { return };
        let belongings = Arc::make_mut(&mut self.lookup.belongings);
        if linked {
            belongings.insert((owner, id));
        } else {
            belongings.remove(&(owner, id));
        }
    }

    fn belongings(&self, MobileId(owner): MobileId) -> impl Iterator<Item = u32> {
        self.lookup.belongings.range((owner, 0)..=(owner, u32::MAX)).map(|&(_, id)| id)
    }

    pub(super) fn held(&self, holder: MobileId) -> impl Iterator<Item = (ItemId, &Thing)> {
        self.belongings(holder).filter_map(|id| Some((ItemId(id), self.things.get(&id)?)))
    }

    pub(super) fn followers(&self, master: MobileId) -> impl Iterator<Item = MobileId> {
        self.belongings(master).filter(|id| self.actors.contains_key(id)).map(MobileId)
    }

    pub(super) fn actors_near(&self, centre: Point, radius: u32) -> impl Iterator<Item = MobileId> {
        self.lookup.actors.near(centre, radius).map(MobileId)
    }

    pub(super) fn items_at(&self, at: Point) -> impl Iterator<Item = ItemId> {
        self.lookup.things.near(at, 0).map(ItemId)
    }

    pub(super) fn things_at(&self, at: Point) -> impl Iterator<Item = &Thing> {
        self.lookup.things.near(at, 0).filter_map(|id| self.things.get(&id))
    }

    /// The number of a party, which is made if it is new.
    pub(super) fn party_named(&mut self, name: &str) -> u32 {
        let parties = &mut Arc::make_mut(&mut self.land).parties;
        let known = parties.iter().position(|party| party.eq_ignore_ascii_case(name));
        known.unwrap_or_else(|| {
            parties.push(name.into());
            parties.len() - 1
        }) as u32
    }

    pub(super) fn is_wall(&self, at: Point) -> bool {
        self.land.walls.iter().any(|wall| wall.holds(at))
    }

    /// Whether neither a wall nor an item fills a tile.
    pub(super) fn is_passable(&self, at: Point) -> bool {
        !self.is_wall(at) && !self.things_at(at).any(Thing::blocks)
    }

    /// Whether no wall stands on the tiles between two places.
    pub(super) fn in_sight(&self, from: Point, to: Point) -> bool {
        let length = from.distance(to);
        let between = |step: u32| {
            let along = |from: i32, to: i32| {
                let (span, length) = (i64::from(to) - i64::from(from), i64::from(length));
                (2 * span * i64::from(step) + length).div_euclid(2 * length) as i32
            };
            from.offset(along(from.x, to.x), along(from.y, to.y))
        };
        from.map == to.map
            && (self.land.walls.is_empty()
                || length <= LONGEST_SIGHT_LINE
                    && !(1..length).any(|step| self.is_wall(between(step))))
    }
}
