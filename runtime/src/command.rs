//! What a host tells the engine.

use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Effects, Id, Number, System};

use crate::rules::{cdlib, tabletop};
use crate::save::Names;
use crate::{ItemId, MobileId, Point, Rulebook, SpellId};

/// Something that a mobile does, or that has happened in the host's world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Command {
    /// Begins a cast.
    Cast(Cast),
    /// Answers [`Event::TargetWanted`](crate::Event::TargetWanted).
    Target { caster: MobileId, target: Target },
    /// Gives a cast or a channel up, or puts the cursor away.
    Cancel { caster: MobileId },
    /// Answers [`Event::Asked`](crate::Event::Asked) with one of its options.
    Answer { mobile: MobileId, choice: CompactString },
    /// Runs effects free of any cost or check, as those of `spell` if one is given: a poisoned
    /// blade, a trap, a game master's wish.
    Apply { caster: MobileId, target: Target, spell: Option<SpellId>, effects: Effects },
    /// A weapon or a fist has hit for `damage`, after armor. The engine deals it.
    Strike {
        attacker: MobileId,
        victim: MobileId,
        damage: i32,
        #[serde(default)]
        ranged: bool,
    },
    /// Any other wound, such as a fall. The engine deals it.
    Harm { victim: MobileId, source: Option<MobileId>, damage: i32 },
    /// The host has moved a mobile a step. Ask [`Engine::can_move`](crate::Engine::can_move) first.
    Moved { mobile: MobileId },
    /// A mobile has lifted or equipped an item, which cancels its cast if `items_interrupt`.
    HandledItem { mobile: MobileId },
    /// The host has killed a mobile, or taken it out of the world for good. For one that may
    /// come back, use [`Engine::leave`](crate::Engine::leave).
    Gone { mobile: MobileId },
    /// A master lets a summoned creature go. One that obeys no order stays.
    Release { creature: MobileId },
    /// Ends a status, as a bandage ends `poison` or putting on an item ends `meditation`.
    EndStatus { mobile: MobileId, status: CompactString },
    /// A double click on a gate that a spell opened.
    UseGate { mobile: MobileId, gate: ItemId },
    /// A double click on a spellbook.
    OpenBook { mobile: MobileId, book: ItemId },
    /// A scroll is dropped on a spellbook.
    AddScroll { mobile: MobileId, book: ItemId, scroll: ItemId },
    /// Tries to write a scroll.
    Inscribe { scribe: MobileId, spell: SpellId },
    /// Tries to enter a trance, and turns regeneration on.
    Meditate { mobile: MobileId },
    /// Has the engine give a mobile back its hits, mana and stamina, or stop doing so. Send it
    /// again after lowering a gauge yourself.
    Regenerate { mobile: MobileId, on: bool },
    /// What only the `cdlib` rule set knows.
    Cdlib { actor: MobileId, order: cdlib::Order },
    /// What only the tabletop rule sets know.
    Tabletop { actor: MobileId, system: Id<System>, order: tabletop::Order },
}

impl Command {
    /// Reads a command, in which a spell is its `system:key` or a key that only one system has.
    pub fn from_json(book: &Arc<Rulebook>, json: &str) -> Result<Self, serde_json::Error> {
        Names::strict(book).during(|| serde_json::from_str(json)).0
    }

    /// The command as [`Self::from_json`] reads it.
    pub fn to_json(&self, book: &Arc<Rulebook>) -> String {
        // Only a map with keys that are not text can fail, and there is none.
        Names::strict(book).during(|| serde_json::to_string(self)).0.unwrap_or_default()
    }
}

/// A cast to begin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cast {
    /// Who casts.
    pub caster: MobileId,
    /// What.
    pub spell: SpellId,
    /// At what. Without it, the engine asks when the delay ends.
    pub target: Option<Target>,
    /// Further targets, for an Anarea spell that has several.
    #[serde(default)]
    pub others: Vec<MobileId>,
    /// From what.
    #[serde(default)]
    pub source: Source,
    /// The pick, for a spell with a list. Without it, the engine asks.
    pub choice: Option<CompactString>,
    /// Named numbers for the rule set, such as `time`.
    #[serde(default)]
    pub options: Vec<(CompactString, Number)>,
}

impl Cast {
    /// A cast from what the caster knows, at nothing yet.
    pub fn new(caster: MobileId, spell: SpellId) -> Self {
        let source = Source::Book;
        Self {
            caster,
            spell,
            target: None,
            others: Vec::new(),
            source,
            choice: None,
            options: Vec::new(),
        }
    }

    /// The same cast, aimed.
    #[must_use]
    pub fn at(self, target: impl Into<Target>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// The same cast, from another source.
    #[must_use]
    pub fn using(self, source: Source) -> Self {
        Self { source, ..self }
    }

    /// The value of an option.
    pub fn option(&self, name: &str) -> Option<Number> {
        self.options.iter().rev().find(|(known, _)| known == name).map(|(_, value)| *value)
    }
}

impl From<Cast> for Command {
    fn from(cast: Cast) -> Self {
        Self::Cast(cast)
    }
}

/// What a spell is cast from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// What the caster knows: a player's book, or a creature's own power.
    #[default]
    Book,
    /// A scroll in the caster's pack.
    Scroll(ItemId),
    /// A potion or wand that the caster carries: at once, with no mana or skill, using up the
    /// item or one of its charges.
    Object(ItemId),
    /// The same with no item.
    Free,
}

/// What a spell is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// Nothing.
    #[default]
    None,
    /// A player or creature.
    Mobile(MobileId),
    /// An item.
    Item(ItemId),
    /// A tile.
    Location(Point),
}

impl From<MobileId> for Target {
    fn from(mobile: MobileId) -> Self {
        Self::Mobile(mobile)
    }
}

impl From<ItemId> for Target {
    fn from(item: ItemId) -> Self {
        Self::Item(item)
    }
}

impl From<Point> for Target {
    fn from(place: Point) -> Self {
        Self::Location(place)
    }
}
