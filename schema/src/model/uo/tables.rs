//! The rows of the tables in Ultima Online's rules.

use crate::value::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{window, written};
use crate::{DeclaredName, Formula, Graphic, Number, Purpose, Seconds, Window};

/// What a circle gives the spells that do not say otherwise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Circle {
    /// The mana of a cast.
    pub mana: i32,
    /// Seconds of delay.
    pub cast_delay: Seconds,
    /// The window of a cast from a book.
    pub skill_window: Window,
    /// The window of a cast from a scroll.
    pub scroll_window: Window,
    /// The window of writing a scroll.
    pub inscription_window: Window,
}

impl Circle {
    pub(super) fn classic() -> Vec<Self> {
        let rows = [
            (4, "0.5", "0..40", "-50..-10", "0..40.1"),
            (6, "0.75", "10..50", "-30..10", "6.1..50.1"),
            (9, "1", "20..60", "0..40", "16.1..60.1"),
            (11, "1.25", "30..70", "10..50", "26.1..70.1"),
            (14, "1.5", "40..80", "20..60", "36.1..80.1"),
            (20, "1.75", "50..90", "30..70", "46.1..90.1"),
            (40, "2", "60..100", "40..80", "66.1..110.1"),
            (50, "2.25", "70..110", "50..90", "76.1..120.1"),
        ];
        let circle = |(mana, delay, book, scroll, inscription)| Self {
            mana,
            cast_delay: written(delay),
            skill_window: window(book),
            scroll_window: window(scroll),
            inscription_window: window(inscription),
        };
        rows.map(circle).into()
    }
}

/// A kind of spellbook. It holds up to 64 spells, a bit for each id from its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BookKind {
    /// What a spell's `book` calls it.
    pub name: Option<DeclaredName>,
    /// The graphic that such a book has.
    pub graphic: Graphic,
    /// The id of the spell in its lowest bit.
    pub first_id: u16,
}

impl BookKind {
    pub(super) fn classic() -> Vec<Self> {
        [(0x0EFA, 1), (0x2253, 101)]
            .map(|(graphic, first_id)| Self { name: None, graphic: Graphic(graphic), first_id })
            .into()
    }
}

/// One level of poison.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PoisonLevel {
    /// What it is called.
    pub name: String,
    /// The share of the victim's present hits that a tick takes, and one more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub share: Number,
    /// The least that a tick takes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub least: i32,
    /// The most that a tick takes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: i32,
    /// Seconds between ticks.
    pub every: Seconds,
    /// What a tick takes, in place of `share`, `least` and `most`. The victim is the `target`.
    pub damage: Option<Formula>,
    /// How many ticks wound, in place of the system's count.
    pub ticks: Option<Formula>,
}

impl PoisonLevel {
    pub(super) fn classic() -> Vec<Self> {
        let rows = [
            ("lesser", "0.025", 4, "3"),
            ("regular", "0.03125", 5, "3"),
            ("greater", "0.0625", 6, "3"),
            ("deadly", "0.125", 7, "4"),
            ("lethal", "0.25", 9, "5"),
        ];
        let level = |(name, share, least, every): (&str, _, _, _)| Self {
            name: name.into(),
            share: written(share),
            least,
            most: 26,
            every: written(every),
            damage: None,
            ticks: None,
        };
        rows.map(level).into()
    }
}

/// How often a creature casts for a purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PurposeWeight {
    /// The purpose.
    pub purpose: Purpose,
    /// Its weight among the others.
    pub weight: u16,
}

impl PurposeWeight {
    pub(super) fn classic() -> Vec<Self> {
        use Purpose::{Buff, Curse, Damage, Drain, Paralyze, Poison};
        [(Poison, 2), (Buff, 1), (Curse, 2), (Paralyze, 1), (Drain, 1), (Damage, 9)]
            .map(|(purpose, weight)| Self { purpose, weight })
            .into()
    }
}

/// How a creature finds its cell in the table of spells. The creature is the `caster`, its prey
/// the `target`, and `circles` its highest circle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SpellTable {
    /// The chance that it thinks of a spell at all.
    pub chance: Formula,
    /// The `health` that the next two read, beside a `roll` from 1 to 100.
    pub health: Formula,
    /// Whether its stance is `attack`.
    pub attacks: Formula,
    /// If not, whether it is `hinder`. Otherwise it is `recover`.
    pub hinders: Formula,
    /// The tier.
    pub tier: Formula,
}

/// A place where a spell may strike a human.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HitLocation {
    /// The place.
    pub part: BodyPart,
    /// How often it is struck, among the others.
    pub weight: u16,
    /// What the rating of the armor there is divided by, as it hinders mana's return.
    pub armor_divisor: Number,
}

/// A part of a human body that armor covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum BodyPart {
    Torso,
    Arms,
    Head,
    Legs,
    Neck,
    Hands,
}
