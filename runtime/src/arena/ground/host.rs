//! The arena as the engine's [`World`].

use spellwright_schema::{BaseStats, BookKind, Id, Item, Number, Pool, Protection, Skill, Stat};

use super::actor::DisguiseLook;
use super::{Actor, Fight, Ground, Remains, Stack, Thing, ThingKind, TrapKind};
use crate::arena::fight::TURN_LENGTH;
use crate::arena::{Venue, races, site};
use crate::{
    Attribute, Bans, Change, Defenses, ItemId, ItemView, Landmark, Millis, MobileId, MobileView,
    Point, Supply, Tile, World,
};

/// How long a crime is remembered.
const CRIME_LASTS: Millis = 120_000;
/// How far a champion's area reaches from its altar.
const CHAMPION_REACH: u32 = 24;
/// The hits that the resurrected come back with.
const HITS_ON_RISING: i32 = 10;

pub(in crate::arena) struct Host<'h> {
    pub(in crate::arena) venue: &'h Venue<'h>,
    pub(in crate::arena) ground: &'h mut Ground,
}

impl World for Host<'_> {
    fn mobile(&self, mobile: MobileId) -> Option<MobileView> {
        self.ground.view(mobile)
    }

    fn skill(&self, mobile: MobileId, skill: Skill) -> Number {
        self.ground.actor(mobile).map(|actor| actor.skill(skill)).unwrap_or_default()
    }

    fn skill_bonus(&self, mobile: MobileId, skill: Skill) -> Number {
        let race = self.ground.actor(mobile).and_then(|actor| self.venue.race_of(actor));
        race.map(|race| races::skill_bonus(race, skill)).unwrap_or_default()
    }

    fn mobiles_near(&self, centre: Point, radius: u32, found: &mut Vec<MobileId>) {
        found.extend(self.ground.actors_near(centre, radius));
    }

    fn carried(&self, mobile: MobileId, supply: &Supply) -> u32 {
        let stacks = self.ground.actor(mobile).into_iter().flat_map(|actor| &actor.pack);
        let matching = stacks.filter(|stack| supply.matches(&stack.template, stack.graphic));
        matching.fold(0, |sum, stack| sum.saturating_add(stack.amount))
    }

    fn spells_known(&self, mobile: MobileId, book: BookKind) -> u64 {
        self.ground.books(mobile, book).fold(0, |known, (_, spells)| known | spells)
    }

    fn new_id(&mut self) -> u32 {
        self.ground.new_id()
    }

    fn item(&self, item: ItemId) -> Option<ItemView> {
        self.ground.thing(item).map(Thing::view)
    }

    fn attribute(&self, mobile: MobileId, name: &str) -> Option<Attribute> {
        let actor = self.ground.actor(mobile)?;
        let traits = &actor.traits;
        let always = matches!(name, "karma" | "fame").then_some(Number::ZERO);
        let own = traits.numbers.get(name).copied().or(always);
        let racial = self.venue.race_of(actor).and_then(|race| races::attribute_bonus(race, name));
        let sum = racial.and_then(|bonus| bonus.checked_add(own.unwrap_or_default()));
        let number = sum.or(own).map(Attribute::Number);
        number.or_else(|| traits.words.get(name).cloned().map(Attribute::Text))
    }

    fn protections(&self, mobile: MobileId, found: &mut Vec<Protection>) {
        let Some(actor) = self.ground.actor(mobile) else { return };
        let packed =
            actor.pack.iter().filter(|stack| stack.amount > 0).map(|stack| &stack.template);
        let carried = packed.chain(self.ground.held(mobile).map(|(_, thing)| &thing.template));
        found.extend(&actor.traits.protections);
        found.extend(
            carried
                .filter_map(|template| self.venue.protections.get(template.as_str()))
                .copied()
                .flatten(),
        );
    }

    fn base_stats(&self, mobile: MobileId) -> BaseStats {
        self.ground.actor(mobile).map_or([0; 3], |it| [it.stats[0], it.stats[1], it.stats[2]])
    }

    fn defenses(&self, mobile: MobileId) -> Defenses {
        self.ground.actor(mobile).map_or_else(Defenses::default, |actor| Defenses {
            weak_to: self.venue.race_of(actor).map(races::weaknesses).unwrap_or_default(),
            natural_armor: actor.stat(Stat::Armor),
            ..actor.traits.defenses.unwrap_or_default()
        })
    }

    fn tile(&self, at: Point) -> Tile {
        let mut tile = Tile { floor: self.ground.is_passable(at).then_some(0), ..Tile::default() };
        if let Some(region) = self.venue.region_at(self.ground.land.site.as_ref(), at) {
            site::apply_rules(region, &mut tile);
        }
        for region in self.ground.land.regions.iter().filter(|region| region.patch.holds(at)) {
            tile.guarded |= region.guarded;
            tile.no_leaving = region.no_leaving.iter().copied().fold(tile.no_leaving, Bans::with);
            tile.no_arriving =
                region.no_arriving.iter().copied().fold(tile.no_arriving, Bans::with);
        }
        tile
    }

    fn in_sight(&self, from: Point, to: Point) -> bool {
        self.ground.in_sight(from, to)
    }

    fn locate(&self, place: Point) -> Point {
        self.ground.land.site.as_ref().map_or(place, |site| site.locate(place))
    }

    fn landmark(&self, landmark: Landmark, from: Point) -> Option<Point> {
        let (places, reach) = match landmark {
            Landmark::Shrine => (&self.ground.land.shrines, u32::MAX - 1),
            Landmark::Altar => (&self.ground.land.altars, CHAMPION_REACH),
        };
        let near = places.iter().copied().filter(|place| place.distance(from) <= reach);
        near.min_by_key(|place| place.distance(from))
    }

    fn apply(&mut self, change: Change) {
        let ground = &mut *self.ground;
        match change {
            Change::SetPool { mobile, pool, value } => {
                ground.with(mobile, |actor| actor.pools[pool as usize] = value)
            }
            Change::Modify { mobile, stat, by } => ground.with(mobile, |actor| {
                let before = actor.modifiers[stat as usize];
                actor.modifiers[stat as usize] = before.saturating_add(by);
                // UOX3 cuts a pool when a buff ends. A curse cuts it only if its spell says so.
                if before > 0 || !self.venue.pack.follows_uox3() {
                    actor.trim_pools();
                }
            }),
            Change::EmptyHands { mobile } => ground.with(mobile, |actor| {
                (actor.flags.armed, actor.flags.hands_full) = (false, false);
            }),
            Change::Adjust { mobile, attribute, by } => ground.with(mobile, |actor| {
                let value = actor.traits_mut().numbers.entry(attribute).or_default();
                *value = value.checked_add(by).unwrap_or(*value);
            }),
            Change::Die { mobile, .. } => ground.kill(mobile),
            Change::Resurrect { mobile } => ground.raise(mobile),
            Change::Move { mobile, to } => ground.alter_actor(mobile, |actor| actor.at = to),
            Change::Hide { mobile, hidden } => {
                ground.with(mobile, |actor| actor.flags.hidden = hidden);
                if hidden {
                    ground.fighters.remove(&mobile.0);
                }
            }
            Change::Disguise { mobile, look } => ground.with(mobile, |actor| {
                actor.disguise =
                    look.map(|it| DisguiseLook { body: it.body, hue: it.hue, name: it.name });
            }),
            Change::Aggress { attacker, victim, crime } => ground.aggress(attacker, victim, crime),
            Change::Spawn { mobile, template, at, master, hunts, .. } => {
                let mut actor = self.venue.roll(&template, at, &mut ground.dice);
                (actor.master, actor.flags.summoned) = (Some(master), true);
                ground.label(mobile.0, &template);
                ground.put_actor(mobile.0, actor);
                ground.summon = Some(mobile.0);
                ground.arrivals.push(mobile);
                hunts.or(ground.enemy_of(master)).inspect(|&prey| ground.start_fight(mobile, prey));
            }
            Change::Vanish { mobile } => drop(ground.remove_actor(mobile)),
            Change::Take { from, supply, amount } => {
                ground.with(from, |actor| take(actor, &supply, amount))
            }
            Change::Give { to, template, amount } => self.give(to, template, amount),
            Change::Consume { item } => ground.consume(item),
            Change::SetCharges { item, charges } => {
                ground.alter_thing(item, |thing| thing.charges = Some(charges))
            }
            Change::Place { item, template, at, blocks } => {
                self.create(item.0, Thing::new(template, ThingKind::Conjured { blocks }, at))
            }
            Change::Remove { item } => drop(ground.take_thing(item)),
            Change::Use { user, item } => ground.uses.push((user, item)),
            Change::Mark { item, .. }
            | Change::Lock { item, .. }
            | Change::LockLevel { item, .. }
            | Change::Trap { item, .. }
            | Change::Write { book: item, .. } => {
                ground.alter_thing(item, |thing| apply_to_item(&mut thing.sort, &change))
            }
        }
    }
}

fn apply_to_item(sort: &mut ThingKind, change: &Change) {
    match (sort, change) {
        (ThingKind::Rune { mark }, &Change::Mark { place, .. }) => *mark = Some(place),
        (ThingKind::Container { lock, open, .. }, &Change::Lock { locked, .. }) => {
            (*lock, *open) = (locked.then_some(0), false)
        }
        (ThingKind::Container { trap, .. }, &Change::Trap { power, .. }) => {
            *trap = (power > 0).then_some(TrapKind::Magic { power })
        }
        (ThingKind::Container { lock, .. }, &Change::LockLevel { level, .. }) => {
            *lock = Some(level)
        }
        (ThingKind::Book { spells }, &Change::Write { spells: written, .. }) => *spells = written,
        _ => {}
    }
}

fn take(actor: &mut Actor, supply: &Supply, mut wanted: u32) {
    actor.spent = actor.spent.saturating_add(wanted);
    for stack in actor.pack.iter_mut().filter(|it| supply.matches(&it.template, it.graphic)) {
        let taken = wanted.min(stack.amount);
        stack.amount -= taken;
        wanted -= taken;
    }
}

impl Host<'_> {
    fn give(&mut self, to: MobileId, template: Id<Item>, amount: u32) {
        let Some(actor) = self.ground.actor_mut(to) else { return };
        if actor.flags.pack_full {
            let dropped = Thing { amount, ..Thing::new(template, ThingKind::Plain, actor.at) };
            let id = self.ground.new_id();
            return self.create(id, dropped);
        }
        let amount = actor.count(&template).saturating_add(amount);
        actor.stock(Stack { graphic: self.venue.graphic(&template), template, amount });
    }

    fn create(&mut self, id: u32, thing: Thing) {
        self.ground.label(id, &thing.template);
        self.ground.put_thing(id, Thing { graphic: self.venue.graphic(&thing.template), ..thing });
        self.ground.created = Some(id);
    }
}

impl Ground {
    pub(in crate::arena) fn view(&self, mobile: MobileId) -> Option<MobileView> {
        Some(self.actor(mobile)?.view(self.now, self.enemy_of(mobile)))
    }

    pub(in crate::arena) fn enemy_of(&self, mobile: MobileId) -> Option<MobileId> {
        self.fighters.get(&mobile.0).map(|fight| fight.enemy)
    }

    /// The books of a kind at the top of a mobile's pack, with their spells.
    pub(in crate::arena) fn books(
        &self,
        mobile: MobileId,
        kind: BookKind,
    ) -> impl Iterator<Item = (ItemId, u64)> {
        self.held(mobile).filter_map(move |(item, thing)| match thing.sort {
            ThingKind::Book { spells } if !thing.in_bag && thing.graphic == Some(kind.graphic) => {
                Some((item, spells))
            }
            _ => None,
        })
    }

    fn with(&mut self, mobile: MobileId, change: impl FnOnce(&mut Actor)) {
        self.actor_mut(mobile).map(change);
    }

    /// A summon leaves the world. Any other stays, dead, so that it can be asked about, and leaves
    /// a corpse.
    pub(in crate::arena) fn kill(&mut self, mobile: MobileId) {
        let Some(actor) = self.actor_mut(mobile).filter(|actor| !actor.flags.dead) else { return };
        (actor.flags.dead, actor.flags.hidden, actor.pools[Pool::Hits as usize]) = (true, false, 0);
        let (at, flags, fame) = (actor.at, actor.flags, actor.number("fame").floor());
        self.fighters.remove(&mobile.0);
        if flags.summoned {
            return drop(self.remove_actor(mobile));
        }
        let fame = fame.clamp(0, i32::MAX.into()) as i32;
        let remains =
            Remains { fame, player: flags.player, undead: flags.undead, ..Remains::default() };
        let id = self.new_id();
        self.label(id, &format!("{}_corpse", self.name_of(mobile.0)));
        self.put_thing(id, Thing::new(Id::new("corpse"), ThingKind::Corpse(remains), at));
    }

    pub(in crate::arena) fn raise(&mut self, mobile: MobileId) {
        self.with(mobile, |actor| {
            (actor.flags.dead, actor.pools[Pool::Hits as usize]) = (false, HITS_ON_RISING);
        });
        self.arrivals.push(mobile);
    }

    fn consume(&mut self, item: ItemId) {
        let Some(mut thing) = self.take_thing(item) else { return };
        match &mut thing.sort {
            ThingKind::Corpse(remains) => remains.spent = true,
            _ => thing.amount = thing.amount.saturating_sub(1),
        }
        if let Some(holder) = thing.holder {
            self.with(holder, |actor| actor.spent = actor.spent.saturating_add(1));
        }
        if thing.amount > 0 {
            self.put_thing(item.0, thing);
        }
    }

    pub(in crate::arena) fn aggress(&mut self, attacker: MobileId, victim: MobileId, crime: bool) {
        let until = self.now.saturating_add(CRIME_LASTS);
        if crime {
            self.with(attacker, |actor| actor.criminal_until = actor.criminal_until.max(until));
        }
        if self.fights {
            self.start_fight(victim, attacker);
            for (master, enemy) in [(victim, attacker), (attacker, victim)] {
                let guards: Vec<MobileId> = self.followers(master).collect();
                guards.into_iter().for_each(|guard| self.start_fight(guard, enemy));
            }
        }
    }

    /// Makes a creature attack, unless it is fighting already or the enemy is itself or its master.
    fn start_fight(&mut self, creature: MobileId, enemy: MobileId) {
        let willing = self.actor(creature).is_some_and(|it| {
            !(it.flags.player || it.flags.passive || it.flags.dead || it.master == Some(enemy))
        });
        if willing && creature != enemy {
            let fight = Fight::with(enemy, self.now.saturating_add(TURN_LENGTH));
            self.fighters.entry(creature.0).or_insert(fight);
        }
    }
}
