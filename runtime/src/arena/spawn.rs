//! Making mobiles and items.

use spellwright_schema::internal::slug;
use spellwright_schema::{
    BookKind, Gender, Graphic, Id, Mobile, Notoriety, Number, Pool, Range, Spell, Stat,
};

use super::ground::{Actor, MAN, Remains, Stack, Thing, ThingKind};
use super::{Arena, ArenaError, Done, Venue};
use crate::dice::Dice;
use crate::draw::MOST_NESTED_DRAWS;
use crate::{ItemId, MobileId, Point};

/// How many of each reagent the default caster has.
const DEFAULT_REAGENTS: u32 = 100;
/// What the default caster has in a declared pool that has no maximum.
const DEFAULT_POINTS: u32 = 100;
/// The body of the plain creature: an orc's.
const DEFAULT_BODY: u16 = 0x11;
pub(super) const TARGET_PLACE: Point = Point::new(2, 0);

/// The mobiles and items that need no template.
pub(super) const MOBILE_KINDS: [&str; 3] = ["caster", "player", "creature"];
pub(super) const ITEM_KINDS: [(&str, ThingKind); 8] = [
    ("container", ThingKind::Container { lock: None, trap: None, open: false }),
    ("door", ThingKind::Door { open: false }),
    ("boulder", ThingKind::Boulder),
    ("rune", ThingKind::Rune { mark: None }),
    ("moongate", ThingKind::Moongate),
    ("scroll", ThingKind::Scroll),
    ("book", ThingKind::Book { spells: 0 }),
    (
        "corpse",
        ThingKind::Corpse(Remains {
            fame: 0,
            player: false,
            summoned: false,
            undead: false,
            spent: false,
        }),
    ),
];

/// Words that paths and targets begin with, and so nothing can be called.
const RESERVED: [&str; 9] =
    ["arena", "cast", "cliloc", "count", "me", "none", "outcome", "refusal", "time"];

/// Gives a template UOX3's values for what it leaves unset.
fn fill_uox3_defaults(template: &mut Mobile) {
    if template.body.is_empty() {
        template.body = Graphic(MAN).into();
    }
    template.damage.get_or_insert(Range::fixed(1));
    template.armor.get_or_insert(Range::fixed(1));
}

impl Venue<'_> {
    /// The template that appears for one that may be a draw from an NPC list.
    fn drawn_template<'t>(&'t self, mut id: &'t Id<Mobile>, dice: &mut Dice) -> &'t Id<Mobile> {
        for _ in 0..MOST_NESTED_DRAWS {
            let list = self.index.get(id).and_then(|template| template.draw_from.as_ref());
            let Some(drawn) = list.and_then(|list| self.lists.draw_mobile(list, dice)) else {
                break;
            };
            id = drawn;
        }
        id
    }

    /// A creature from a template, with every list drawn and every range and variant rolled.
    pub(super) fn roll(&self, id: &Id<Mobile>, at: Point, dice: &mut Dice) -> Actor {
        let id = self.drawn_template(id, dice);
        let pick = |count: usize| dice.between(0, count as i64 - 1) as usize;
        let mut template = self.mobiles.roll(id, pick).unwrap_or_default();
        if self.follows_uox3 {
            fill_uox3_defaults(&mut template);
        }
        let mut actor = Actor::plain(at);
        let traits = actor.traits_mut();
        traits.template = Some(id.clone());
        traits.offers = template.offers.take();
        traits.body = Some(dice.pick(&template.body).map_or(DEFAULT_BODY, |body| body.0));
        for (&skill, range) in &template.skills {
            let tenths = |end: Number| end.checked_mul(Number::whole(10)).unwrap_or(end).floor();
            let points = Number::ratio(dice.between(tenths(range.low), tenths(range.high)), 10);
            traits.skills.insert(skill, points.unwrap_or_default());
        }
        let mut roll = |range: Option<Range>| {
            range.map(|range| dice.between(range.low.into(), range.high.into()) as i32)
        };
        for (name, range) in [("karma", template.karma), ("fame", template.fame)] {
            traits.numbers.insert(name.into(), Number::whole(roll(range).unwrap_or(0).into()));
        }
        traits.numbers.extend(template.tithing.map(|points| ("tithing".into(), points.into())));
        let pools = template.pools.iter();
        traits.numbers.extend(pools.map(|(pool, &points)| (pool.as_str().into(), points.into())));
        traits.damage = template.damage.map_or(traits.damage, |range| (range.low, range.high));
        let stats = [template.strength, template.dexterity, template.intelligence];
        let [strength, dexterity, intelligence] = stats.map(|stat| roll(stat).unwrap_or(1));
        actor.stats = [strength, dexterity, intelligence, roll(template.armor).unwrap_or(0), 0];
        // A pool that the template leaves to a stat takes that stat's roll, not a second one.
        // UOX3 keeps a maximum in 16 bits, and one that wraps below zero counts as unset.
        let is_kept = |&limit: &i32| !self.follows_uox3 || limit <= i16::MAX.into();
        let mut own_limit =
            |pool, stat| if pool == stat { None } else { roll(pool).filter(is_kept) };
        let own_limits = [
            (own_limit(template.hits, template.strength), Stat::Strength, Pool::Hits),
            (own_limit(template.mana, template.intelligence), Stat::Intelligence, Pool::Mana),
            (own_limit(template.stamina, template.dexterity), Stat::Dexterity, Pool::Stamina),
        ];
        actor.spell_circles = template.spell_circles.unwrap_or(0);
        actor.flags.female = match template.gender {
            Some(Gender::Random) => dice.between(0, 1) == 1,
            gender => gender == Some(Gender::Female),
        };
        actor.flags.innocent = template.notoriety == Some(Notoriety::Innocent);
        actor.flags.murderer = template.notoriety == Some(Notoriety::Murderer);
        actor.flags.invulnerable = template.notoriety == Some(Notoriety::Invulnerable);
        actor.flags.guard = template.script_id.as_deref() == Some("guard");
        let race = template.race.as_deref().unwrap_or_default();
        actor.flags.undead =
            race.eq_ignore_ascii_case("undead") || template.tags.contains_key("undead");
        actor.join_race(self.race_numbered(template.race_id));
        let worn = self.roll_equipment(&template, actor.flags.female, dice);
        self.add_defenses(&mut actor, &template, &worn, dice);
        actor.wear(&worn);
        let with_worn = |stat: Stat| match actor.modifiers[stat as usize] {
            0 => actor.stats[stat as usize],
            _ => actor.stat(stat),
        };
        let [hits, mana, stamina] = own_limits
            .map(|(own, stat, pool)| own.unwrap_or(actor.with_race(pool, with_worn(stat))));
        actor.limits = [hits.max(1), mana, stamina].map(Some);
        actor.pools = [i32::MAX; 3];
        actor.trim_pools();
        actor
    }

    /// The template that a user means; `None` for a kind of the arena's own.
    pub(super) fn mobile_template(&self, kind: &str) -> Done<Option<&Mobile>> {
        match self.index.get::<Mobile>(&Id::new(kind)) {
            None if MOBILE_KINDS.iter().any(|own| own.eq_ignore_ascii_case(kind)) => Ok(None),
            None => Ok(Some(self.index.find(kind)?)),
            exact => Ok(exact),
        }
    }
}

impl Arena<'_> {
    pub(super) fn add_default_pair(&mut self) {
        self.ground.usual_actor = Some(self.add_builtin("caster", "caster", Point::default()));
        self.add_builtin("target", "player", TARGET_PLACE);
    }

    /// Adds a `caster`, a `player`, a `creature`, or one of a template.
    pub(super) fn spawn(&mut self, name: &str, kind: &str, at: Point) -> Done<MobileId> {
        let venue = self.venue;
        let Some(template) = venue.mobile_template(kind)? else {
            return Ok(self.add_builtin(name, &kind.to_lowercase(), at));
        };
        let actor = venue.roll(&template.id, at, &mut self.ground.dice);
        Ok(self.add_actor(name, actor))
    }

    pub(super) fn add_builtin(&mut self, name: &str, kind: &str, at: Point) -> MobileId {
        let (venue, mut actor) = (self.venue, Actor::plain(at));
        actor.join_race(venue.race_numbered(None::<u16>));
        if kind == "creature" {
            (actor.limits, actor.flags.passive) = ([Some(100); 3], true);
            actor.traits_mut().body = Some(DEFAULT_BODY);
            return self.add_actor(name, actor);
        }
        (actor.flags.player, actor.flags.innocent) = (true, true);
        if kind == "player" {
            return self.add_actor(name, actor);
        }
        actor.traits_mut().other_skills = Number::whole(100);
        for (pool, rules) in venue.book.declared.pools() {
            let points = rules.max.unwrap_or(DEFAULT_POINTS);
            actor.traits_mut().numbers.insert(pool.as_str().into(), points.into());
        }
        let stack = |id: &Id<_>| Stack {
            template: id.clone(),
            graphic: venue.graphic(id),
            amount: DEFAULT_REAGENTS,
        };
        actor.pack = venue.reagents.iter().map(stack).collect();
        let caster = self.add_actor(name, actor);
        for &kind in &venue.books {
            self.give_book(caster, kind, u64::MAX);
        }
        caster
    }

    fn add_actor(&mut self, name: &str, actor: Actor) -> MobileId {
        let id = self.ground.new_id();
        self.ground.label(id, name);
        self.ground.put_actor(id, actor);
        self.ground.arrivals.push(MobileId(id));
        self.collect_events();
        MobileId(id)
    }

    pub(super) fn add_thing(&mut self, name: &str, thing: Thing) -> ItemId {
        let id = self.ground.new_id();
        self.ground.label(id, name);
        self.ground.put_thing(id, thing);
        ItemId(id)
    }

    /// An item of one of the arena's own kinds, or a plain one of a template.
    pub(super) fn make_thing(&self, kind: &str, at: Point) -> Done<Thing> {
        let own = ITEM_KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(kind));
        let Some(&(name, sort)) = own else {
            if let Some(book) = self.venue.book_named(kind) {
                let empty = Thing::new(Id::new(kind), ThingKind::Book { spells: 0 }, at);
                return Ok(Thing { graphic: Some(book.graphic), ..empty });
            }
            let kinds = || ITEM_KINDS.map(|(name, _)| name).join(", ");
            let template = self.venue.item_id(kind).map_err(|error| {
                ArenaError::new(format!("{error} (the arena's own are {})", kinds()))
            })?;
            let graphic = self.venue.graphic(&template);
            return Ok(Thing { graphic, ..Thing::new(template, ThingKind::Plain, at) });
        };
        let book = self.venue.books.first().filter(|_| matches!(sort, ThingKind::Book { .. }));
        Ok(Thing { graphic: book.map(|book| book.graphic), ..Thing::new(Id::new(name), sort, at) })
    }

    pub(super) fn give_book(&mut self, to: MobileId, kind: BookKind, spells: u64) -> ItemId {
        let book = Thing::new(Id::new("book"), ThingKind::Book { spells }, Point::default());
        let name = format!("{}_book", self.name(to));
        self.add_thing(&name, Thing { graphic: Some(kind.graphic), holder: Some(to), ..book })
    }

    pub(super) fn scroll_of(&self, spell: &Spell) -> Done<Thing> {
        let missing = || ArenaError::new(format!("`{}` has no scroll in this pack", spell.key));
        let template = spell.scroll.clone().ok_or_else(missing)?;
        let graphic = self.venue.graphic(&template);
        Ok(Thing { graphic, ..Thing::new(template, ThingKind::Scroll, Point::default()) })
    }

    /// A scroll of a spell that a mobile holds. Without one it is handed one.
    pub(super) fn hand_scroll(&mut self, to: MobileId, spell: &Spell) -> Done<ItemId> {
        let scroll = Thing { holder: Some(to), ..self.scroll_of(spell)? };
        if let Some((held, _)) = self.ground.held(to).find(|(_, it)| it.template == scroll.template)
        {
            return Ok(held);
        }
        let packed = self.actor_mut(to)?.pack.iter_mut();
        match packed.filter(|it| it.amount > 0).find(|it| it.template == scroll.template) {
            Some(stack) => stack.amount -= 1,
            None => self.note(format!("{} has a scroll of {}", self.name(to), spell.title())),
        }
        Ok(self.add_thing("scroll", scroll))
    }

    /// A name that a user has picked, if it can be used and is free.
    pub(super) fn fresh_name(&self, name: &str) -> Done<String> {
        let name = name.to_lowercase();
        let usable = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '\'');
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(usable) {
            let hint = slug(&name);
            return Err(ArenaError::new(format!(
                "`{name}` cannot be a name: use one word that starts with a letter, such as `a_{hint}`"
            )));
        }
        let taken = self.ground.id_of(&name).is_some_and(|id| self.ground.keeps_name(id));
        match taken || RESERVED.contains(&name.as_str()) {
            true => Err(ArenaError::new(format!("the name `{name}` is taken"))),
            false => Ok(name),
        }
    }

    /// The nearest free tile to a place that has no mobile on it.
    pub(super) fn free_tile_near(&self, centre: Point) -> Point {
        const FURTHEST: i32 = 12;
        let square =
            |r: i32| (-r..=r).flat_map(move |y| (-r..=r).map(move |x| centre.offset(x, y)));
        let ring = |r: i32| square(r).filter(move |at| at.distance(centre) == r.unsigned_abs());
        let is_free = |&at: &Point| {
            self.ground.is_passable(at) && self.ground.actors_near(at, 0).next().is_none()
        };
        (0..=FURTHEST).flat_map(ring).find(is_free).unwrap_or(centre)
    }
}
