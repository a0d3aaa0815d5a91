//! A player or creature in the arena.

use std::collections::BTreeMap;
use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Id, Item, Mobile, Number, Pool, Race, Skill, Stat};

use crate::reuse::clone_by_field;
use crate::{Defenses, Gauge, Millis, MobileId, MobileView, Point};

/// The least and the most damage of a bare-handed blow.
pub(in crate::arena) const FISTS: (i32, i32) = (1, 8);
pub(in crate::arena) const MAN: u16 = 0x190;
const WOMAN: u16 = 0x191;
/// Men, women, elves and gargoyles.
const HUMAN_BODIES: [u16; 6] = [MAN, WOMAN, 0x25D, 0x25E, 0x29A, 0x29B];

macro_rules! flags {
    ($($flag:ident)*) => {
        /// A mobile's boolean properties.
        #[derive(Clone, Copy, Default, Serialize, Deserialize)]
        #[serde(default)]
        pub(in crate::arena) struct Flags {
            $(#[serde(skip_serializing_if = "std::ops::Not::not")] pub(in crate::arena) $flag: bool,)*
        }

        impl Flags {
            pub(in crate::arena) const NAMES: &[&str] = &[$(stringify!($flag)),*];

            pub(in crate::arena) fn named(&mut self, name: &str) -> Option<&mut bool> {
                match name {
                    $(stringify!($flag) => Some(&mut self.$flag),)*
                    _ => None,
                }
            }
        }
    };
}

flags! {
    dead player female hidden frozen staff guard invulnerable innocent murderer jailed mounted
    overloaded armed armored hands_full channeling pack_full undead summoned passive
}

#[derive(Default, Serialize, Deserialize)]
pub(in crate::arena) struct Actor {
    pub(in crate::arena) at: Point,
    pub(in crate::arena) flags: Flags,
    /// By [`Stat`], without buffs and curses.
    pub(in crate::arena) stats: [i32; 5],
    /// By [`Stat`], the sum of its buffs, its curses and the bonuses of what it wears.
    pub(in crate::arena) modifiers: [i32; 5],
    /// By [`Pool`], what it has.
    pub(in crate::arena) pools: [i32; 3],
    /// By [`Pool`], the most that it can have, where that does not follow a stat.
    pub(in crate::arena) limits: [Option<i32>; 3],
    pub(in crate::arena) criminal_until: Millis,
    /// The follower slots that its tame animals take.
    pub(in crate::arena) pets: u8,
    pub(in crate::arena) spell_circles: u8,
    pub(in crate::arena) party: Option<u32>,
    pub(in crate::arena) master: Option<MobileId>,
    pub(in crate::arena) pack: Vec<Stack>,
    /// How many items it has used up.
    pub(in crate::arena) spent: u32,
    pub(in crate::arena) disguise: Option<DisguiseLook>,
    /// The options of the question that it has been asked.
    pub(in crate::arena) question: Vec<CompactString>,
    pub(in crate::arena) traits: Arc<Traits>,
}

clone_by_field!(Actor {
    at,
    flags,
    stats,
    modifiers,
    pools,
    limits,
    criminal_until,
    pets,
    spell_circles,
    party,
    master,
    pack,
    spent,
    disguise,
    question,
    traits,
});

/// The parts of a mobile that seldom change, shared between trials until one changes them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::arena) struct Traits {
    pub(in crate::arena) template: Option<Id<Mobile>>,
    /// Unset means the male or the female human body.
    pub(in crate::arena) body: Option<u16>,
    /// Whether the pack calls its body human; without it, the arena's own list decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::arena) human: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::arena) defenses: Option<Defenses>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::arena) race: Option<Id<Race>>,
    /// By [`Pool`], the per cent that its race adds to a maximum that follows a stat.
    #[serde(default)]
    pub(in crate::arena) pool_percents: [i16; 3],
    /// The spell that it casts on ghosts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::arena) offers: Option<Id<spellwright_schema::Spell>>,
    pub(in crate::arena) hue: u16,
    pub(in crate::arena) damage: (i32, i32),
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::arena) weapon: Option<Id<Item>>,
    pub(in crate::arena) skills: BTreeMap<Skill, Number>,
    /// Its points in every skill that is not listed.
    pub(in crate::arena) other_skills: Number,
    pub(in crate::arena) numbers: BTreeMap<CompactString, Number>,
    #[serde(default)]
    pub(in crate::arena) protections: Vec<spellwright_schema::Protection>,
    pub(in crate::arena) words: BTreeMap<CompactString, CompactString>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::arena) struct DisguiseLook {
    pub(in crate::arena) body: Option<u16>,
    pub(in crate::arena) hue: Option<u16>,
    pub(in crate::arena) name: Option<CompactString>,
}

/// Items of one template in a pack.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::arena) struct Stack {
    pub(in crate::arena) template: Id<Item>,
    pub(in crate::arena) graphic: Option<spellwright_schema::Graphic>,
    pub(in crate::arena) amount: u32,
}

/// One side of a fight.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::arena) struct Fight {
    pub(in crate::arena) enemy: MobileId,
    /// The spell that it casts again and again, as `system:key`.
    pub(in crate::arena) spell: Option<CompactString>,
    pub(in crate::arena) next_thought: Millis,
    pub(in crate::arena) next_blow: Millis,
    pub(in crate::arena) next_cast: Millis,
    /// Turns in a row in which it could not come nearer to its enemy.
    pub(in crate::arena) thwarted: u8,
}

impl Fight {
    pub(in crate::arena) fn with(enemy: MobileId, next_thought: Millis) -> Self {
        Self { enemy, spell: None, next_thought, next_blow: 0, next_cast: 0, thwarted: 0 }
    }
}

const POOLS: [Pool; 3] = [Pool::Hits, Pool::Mana, Pool::Stamina];

impl Actor {
    /// Someone with stats at 100, no skills and bare fists.
    pub(in crate::arena) fn plain(at: Point) -> Self {
        let traits = Arc::new(Traits { damage: FISTS, ..Traits::default() });
        Self { at, stats: [100, 100, 100, 0, 0], pools: [100; 3], traits, ..Self::default() }
    }

    pub(in crate::arena) fn traits_mut(&mut self) -> &mut Traits {
        Arc::make_mut(&mut self.traits)
    }

    pub(in crate::arena) fn stat(&self, stat: Stat) -> i32 {
        let least = i32::from(!matches!(stat, Stat::Armor | Stat::Light));
        self.stats[stat as usize].saturating_add(self.modifiers[stat as usize]).max(least)
    }

    pub(in crate::arena) fn gauge(&self, pool: Pool) -> Gauge {
        let stat = match pool {
            Pool::Hits => Stat::Strength,
            Pool::Mana => Stat::Intelligence,
            Pool::Stamina => Stat::Dexterity,
        };
        let max = self.limits[pool as usize]
            .unwrap_or_else(|| self.with_race(pool, self.stat(stat)))
            .max(0);
        Gauge { now: self.pools[pool as usize].max(0), max }
    }

    /// The maximum that a stat gives a pool, with the bonus of its race.
    pub(in crate::arena) fn with_race(&self, pool: Pool, stat: i32) -> i32 {
        match self.traits.pool_percents[pool as usize] {
            0 => stat,
            percent => stat.saturating_add(stat.saturating_mul(percent.into()) / 100),
        }
    }

    /// Clamps its hits, mana and stamina to their maximums.
    pub(in crate::arena) fn trim_pools(&mut self) {
        self.pools = POOLS.map(|pool| self.gauge(pool)).map(|gauge| gauge.now.min(gauge.max));
    }

    /// Applies a change to its maximums; a pool that was full stays full.
    pub(in crate::arena) fn keeping_full(&mut self, change: impl FnOnce(&mut Self)) {
        let before = POOLS.map(|pool| (pool, self.gauge(pool)));
        change(self);
        self.pools = before.map(|(pool, old)| {
            let new = self.gauge(pool);
            if old.now == old.max { new.max } else { new.now.min(new.max) }
        });
    }

    pub(in crate::arena) fn skill(&self, skill: Skill) -> Number {
        self.traits.skills.get(&skill).copied().unwrap_or(self.traits.other_skills)
    }

    pub(in crate::arena) fn number(&self, name: &str) -> Number {
        self.traits.numbers.get(name).copied().unwrap_or_default()
    }

    pub(in crate::arena) fn body(&self) -> u16 {
        let worn = self.disguise.as_ref().and_then(|look| look.body);
        worn.or(self.traits.body).unwrap_or(if self.flags.female { WOMAN } else { MAN })
    }

    fn is_human(&self) -> bool {
        let has_own_body = self.disguise.as_ref().is_none_or(|look| look.body.is_none());
        self.traits
            .human
            .filter(|_| has_own_body)
            .unwrap_or_else(|| HUMAN_BODIES.contains(&self.body()))
    }

    pub(in crate::arena) fn view(&self, now: Millis, fighting: Option<MobileId>) -> MobileView {
        let (flags, criminal) = (self.flags, now < self.criminal_until);
        MobileView {
            position: self.at,
            hits: self.gauge(Pool::Hits),
            mana: self.gauge(Pool::Mana),
            stamina: self.gauge(Pool::Stamina),
            strength: self.stat(Stat::Strength),
            dexterity: self.stat(Stat::Dexterity),
            intelligence: self.stat(Stat::Intelligence),
            dead: flags.dead,
            player: flags.player,
            human: self.is_human(),
            female: flags.female,
            hidden: flags.hidden,
            frozen: flags.frozen,
            staff: flags.staff,
            guard: flags.guard,
            invulnerable: flags.invulnerable,
            innocent: flags.innocent && !criminal && !flags.murderer,
            criminal,
            murderer: flags.murderer,
            jailed: flags.jailed,
            mounted: flags.mounted,
            overloaded: flags.overloaded,
            armed: flags.armed,
            armored: flags.armored,
            hands_full: flags.hands_full,
            channeling: flags.channeling,
            followers: self.pets,
            spell_circles: self.spell_circles,
            party: self.party,
            owner: self.master,
            fighting,
        }
    }

    /// How many items of a template are in its pack.
    pub(in crate::arena) fn count(&self, template: &str) -> u32 {
        self.pack.iter().find(|stack| stack.template == template).map_or(0, |stack| stack.amount)
    }

    /// Puts a stack in its pack, in place of any of that template.
    pub(in crate::arena) fn stock(&mut self, stack: Stack) {
        self.pack.retain(|old| old.template != stack.template);
        self.pack.extend(Some(stack).filter(|stack| stack.amount > 0));
    }
}
