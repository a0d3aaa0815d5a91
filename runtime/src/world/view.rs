//! The host's answers. Each starts from its `default()`, so a host sets only what it has.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Element, Graphic, Id, Item, Number, Pool, Spell, Travel};

use super::{MobileId, Point};

/// Hits, mana or stamina.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gauge {
    /// What it has.
    pub now: i32,
    /// The most that it can have.
    pub max: i32,
}

impl Gauge {
    /// A gauge at its most.
    pub const fn full(max: i32) -> Self {
        Self { now: max, max }
    }
}

/// A player or creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MobileView {
    /// Where it stands.
    pub position: Point,
    /// Its hit points.
    pub hits: Gauge,
    /// Its mana.
    pub mana: Gauge,
    /// Its stamina.
    pub stamina: Gauge,
    /// Its strength, with every [`Change::Modify`](super::Change::Modify).
    pub strength: i32,
    /// Its dexterity, likewise.
    pub dexterity: i32,
    /// Its intelligence, likewise.
    pub intelligence: i32,
    /// Whether it is dead.
    pub dead: bool,
    /// Whether a person plays it. Any other mobile casts as a creature.
    pub player: bool,
    /// Whether it has a human body.
    pub human: bool,
    /// Whether it is female.
    pub female: bool,
    /// Whether it is hidden.
    pub hidden: bool,
    /// Whether the host has frozen it. The engine keeps track of paralysis itself.
    pub frozen: bool,
    /// Whether it is a game master.
    pub staff: bool,
    /// Whether it is a town guard.
    pub guard: bool,
    /// Whether nothing can hurt it.
    pub invulnerable: bool,
    /// Whether its name is blue.
    pub innocent: bool,
    /// Whether it is a criminal.
    pub criminal: bool,
    /// Whether it is a murderer.
    pub murderer: bool,
    /// Whether it is in jail.
    pub jailed: bool,
    /// Whether it rides.
    pub mounted: bool,
    /// Whether it is too loaded to move.
    pub overloaded: bool,
    /// Whether it holds a weapon.
    pub armed: bool,
    /// Whether it wears armor.
    pub armored: bool,
    /// Whether it has no hand free.
    pub hands_full: bool,
    /// Whether all that it holds is a spellbook or channels spells.
    pub channeling: bool,
    /// The follower slots that its tame animals take. The engine counts its summons.
    pub followers: u8,
    /// The highest circle that it casts as a creature; 0 if it casts nothing by itself.
    pub spell_circles: u8,
    /// The host's number for its party.
    pub party: Option<u32>,
    /// Its master.
    pub owner: Option<MobileId>,
    /// Whom it fights.
    pub fighting: Option<MobileId>,
}

impl MobileView {
    /// One of its gauges.
    pub fn gauge(&self, pool: Pool) -> Gauge {
        match pool {
            Pool::Hits => self.hits,
            Pool::Mana => self.mana,
            Pool::Stamina => self.stamina,
        }
    }

    /// The same, to change.
    pub fn gauge_mut(&mut self, pool: Pool) -> &mut Gauge {
        match pool {
            Pool::Hits => &mut self.hits,
            Pool::Mana => &mut self.mana,
            Pool::Stamina => &mut self.stamina,
        }
    }
}

/// The value of a mobile's named attribute.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attribute {
    /// A number, which formulas can read.
    Number(Number),
    /// A word, such as a caster's speciality.
    Text(CompactString),
}

/// A kind of item that is counted and spent: a reagent or a blank scroll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Supply {
    /// Its template.
    pub template: Id<Item>,
    /// That template's graphic.
    pub graphic: Option<Graphic>,
}

impl Supply {
    /// Whether an item counts as this supply: it has its graphic, or else its template.
    pub fn matches(&self, template: &str, graphic: Option<Graphic>) -> bool {
        match (self.graphic, graphic) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self.template == template,
        }
    }
}

/// An item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ItemView {
    /// Its template.
    pub template: Id<Item>,
    /// Its graphic, which tells a scroll's spell and a book's kind.
    pub graphic: Option<Graphic>,
    /// Where it lies, if no one carries it.
    pub position: Point,
    /// Who wears it or has it in its pack, at any depth.
    pub carrier: Option<MobileId>,
    /// Whether it is in a bag inside that pack.
    pub in_bag: bool,
    /// The charges that it has left. Without this, those of a new item of its template, if any.
    pub charges: Option<u16>,
    /// What spells can do with it.
    pub kind: ItemKind,
    /// How strong its trap is: the skill at which Remove Trap begins to have a chance.
    pub trap_power: i32,
}

/// What spells can do with an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ItemKind {
    /// Nothing.
    #[default]
    Plain,
    /// A double click does something: a door or a lever.
    Usable,
    /// One of the world's own moongates.
    Moongate,
    /// A recall rune.
    Rune {
        /// The place that it is marked with.
        mark: Option<Point>,
    },
    /// A spellbook.
    Book {
        /// A bit for each spell in it.
        spells: u64,
    },
    /// A container.
    Container {
        /// How hard its lock is, if it is locked.
        lock: Option<i32>,
        /// Its trap.
        trap: Option<Trap>,
    },
    /// A corpse.
    Corpse(Corpse),
}

/// The trap of a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trap {
    /// One that a spell set.
    Magic,
    /// Any other.
    Mundane,
}

/// Whose a corpse is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Corpse {
    /// The fame that it had.
    pub fame: i32,
    /// Whether it was a player.
    pub player: bool,
    /// Whether it was summoned.
    pub summoned: bool,
    /// Whether it was undead.
    pub undead: bool,
    /// Whether a spell has used it.
    pub spent: bool,
}

/// The ground and the region rules at a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tile {
    /// The height of the ground at or below the place; `None` for a wall or an impassable item.
    pub floor: Option<i32>,
    /// Whether it is in a guarded town.
    pub guarded: bool,
    /// Whether a region here forbids harmful spells.
    pub no_harm: bool,
    /// The travel that any region here forbids out of it.
    pub no_leaving: Bans,
    /// The travel that any region here forbids into it.
    pub no_arriving: Bans,
}

impl Tile {
    /// Open ground at a height, with no rules.
    pub fn open(floor: i32) -> Self {
        Self { floor: Some(floor), ..Self::default() }
    }
}

/// A set of kinds of travel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Travel>", into = "Vec<Travel>")]
pub struct Bans(u32);

impl Bans {
    /// The set with one more.
    #[must_use]
    pub const fn with(self, travel: Travel) -> Self {
        Self(self.0 | 1 << travel as u32)
    }

    /// Whether the set has one.
    pub const fn has(self, travel: Travel) -> bool {
        self.0 & 1 << travel as u32 != 0
    }
}

impl From<Vec<Travel>> for Bans {
    fn from(banned: Vec<Travel>) -> Self {
        banned.into_iter().fold(Self::default(), Self::with)
    }
}

impl From<Bans> for Vec<Travel> {
    fn from(bans: Bans) -> Self {
        let all = [Travel::Teleport, Travel::Recall, Travel::Gate, Travel::Mark];
        all.into_iter().filter(|&travel| bans.has(travel)).collect()
    }
}

/// A wound that is about to land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WoundView<'a> {
    /// Who is hurt.
    pub victim: MobileId,
    /// How much, which is at least 1.
    pub amount: i32,
    /// Its element.
    pub element: Option<Element>,
    /// Who is to blame.
    pub source: Option<MobileId>,
    /// The key of the spell behind it.
    pub spell: Option<&'a Id<Spell>>,
    /// What caused it.
    pub kind: WoundKind,
}

/// What caused a wound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WoundKind {
    /// A `damage` effect.
    #[default]
    Spell,
    /// A `damage` effect marked `direct`, a rule set's own penalty, or the host's `Harm` command.
    Direct,
    /// A tick of poison.
    Poison,
    /// A weapon or a fist.
    Blow,
}

/// A place that spells ask the host for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Landmark {
    /// The nearest shrine.
    Shrine,
    /// The altar of the champion area that the place is in.
    Altar,
}
