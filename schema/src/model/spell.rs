//! Spells, of every system.

use std::collections::BTreeMap;

use compact_str::{CompactString, format_compact};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::value::{deserialize_parsed, is_default};
use crate::{
    AnareaSpell, CambridgeSpell, CdlibSpell, DeclaredName, Effect, Graphic, Id, Item, Legacy,
    Number, Origin, Requirement, Seconds, Skill, Sound, System, Table, Tactic, Window,
};

/// A spell. Only `key` and `system` are required; each rule set reads the fields that it knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spell {
    /// What the spell is called by; unique in its system.
    pub key: Id<Spell>,
    /// Its name for people.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The system that it belongs to.
    pub system: Id<System>,
    /// Its school, in lower case.
    pub school: Option<String>,
    /// The number that a UO client knows it by.
    pub id: Option<u16>,
    /// The book that holds it, among its system's `books`; without this, the first that its `id` fits.
    pub book: Option<DeclaredName>,
    /// Its circle, from 1. The circle gives the mana, delay and windows that the spell does not.
    pub circle: Option<u8>,
    /// Its level; the lowest, where classes differ.
    pub level: Option<i32>,
    /// Its level for each class, where they differ.
    #[serde(default, skip_serializing_if = "is_default")]
    pub levels: IndexMap<String, i32>,
    /// The classes that can learn it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: Vec<String>,
    /// The word that casts it in a MUD.
    pub verb: Option<String>,
    /// Its words of power.
    pub mantra: Option<String>,
    /// The mana that it costs.
    pub mana: Option<i32>,
    /// The stamina that it costs.
    pub stamina: Option<i32>,
    /// The hits that it costs.
    pub health: Option<i32>,
    /// The tithing points that it costs.
    pub tithing: Option<i32>,
    /// What it costs of the pools that systems declare, such as `{ rage = 20 }`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub costs: BTreeMap<DeclaredName, u32>,
    /// The items that a cast from a book uses up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reagents: Vec<Reagent>,
    /// Its components: a list of things, or a spell list's own words.
    pub components: Option<Components>,
    /// The skills and stats behind its success in a MUD, as `SS_` names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Vec<String>,
    /// Seconds from the start of the cast until it can take effect.
    pub cast_delay: Option<Seconds>,
    /// What the delay is multiplied by.
    pub cast_delay_scale: Option<Number>,
    /// Seconds from the end of the delay until the next cast.
    pub recovery_delay: Option<Seconds>,
    /// What the recovery is multiplied by.
    pub recovery_delay_scale: Option<Number>,
    /// Seconds from a success until its caster may begin it again.
    pub cooldown: Option<Seconds>,
    /// A name that it shares with other spells, so that the cooldown of one holds back them all.
    pub cooldown_group: Option<String>,
    /// The figure that its formulas read as `base_damage`: UOX3's `BASEDMG`.
    pub base_damage: Option<i32>,
    /// Seconds until a `damage` effect with no `after` lands: UOX3's `DAMAGEDELAY`. Formulas read
    /// it as `damage_delay`.
    pub damage_delay: Option<Seconds>,
    /// The script that runs it on its server. Such a spell is cast by its system's `script_casting`.
    pub server_script: Option<String>,
    /// The skill that it is cast by; Magery without it.
    pub cast_skill: Option<Skill>,
    /// The skill that every cast also trains; Evaluating Intelligence without it.
    pub scale_skill: Option<Skill>,
    /// The least casting skill, below which it fizzles. It gives the windows that the spell does not.
    pub required_skill: Option<Number>,
    /// The skill over which a cast from a book grows from sure failure to sure success.
    pub skill_window: Option<Window>,
    /// The same for a scroll.
    pub scroll_window: Option<Window>,
    /// What it is aimed at.
    pub target: Option<TargetKind>,
    /// Whether casting it is an attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub harmful: bool,
    /// Whether the target may resist it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resistable: bool,
    /// Whether a reflection turns it back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reflectable: bool,
    /// What must hold before anything is spent, in the order that it is checked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requires: Vec<Requirement>,
    /// When a creature thinks of casting it; without this, none does.
    pub tactic: Option<Tactic>,
    /// What sets it off, for magic that nobody casts: a potion, an ankh, a skill or a healer.
    pub activation: Option<crate::Activation>,
    /// `false` takes it out of the game.
    pub enabled: Option<bool>,
    /// The scroll that holds it.
    pub scroll: Option<Id<Item>>,
    /// The text shown with the target cursor.
    pub prompt: Option<String>,
    /// The caster's animation.
    pub action: Option<u16>,
    /// Its sound.
    pub sound: Option<Sound>,
    /// The graphic played on the target.
    pub effect_graphic: Option<Graphic>,
    /// How long that graphic plays, in frames.
    pub effect_duration: Option<u16>,
    /// The graphic that flies to the target.
    pub projectile: Option<Graphic>,
    /// How fast it flies.
    pub projectile_speed: Option<u16>,
    /// Its casting time, in its source's words.
    pub casting_time: Option<String>,
    /// Its range. Under `uo` it is a number of tiles, in place of the system's; elsewhere it is its
    /// source's words.
    #[serde(default, deserialize_with = "words_or_number")]
    #[schemars(extend("type" = ["string", "integer"]))]
    pub range: Option<String>,
    /// Its duration, in its source's words.
    pub duration: Option<String>,
    /// The area that it covers, in its source's words.
    pub area: Option<String>,
    /// The saving throw that it allows, in its source's words.
    pub saving_throw: Option<String>,
    /// Whether it can be cast as a ritual.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ritual: bool,
    /// Whether it needs concentration.
    #[serde(default, skip_serializing_if = "is_default")]
    pub concentration: bool,
    /// The LPC files that define it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objects: Vec<String>,
    /// Whether a MUD's players can cast it. Findings and the site keep to live spells.
    pub status: Option<crate::SpellStatus>,
    /// The MUD guild that it belongs to. This restricts no one; `cdlib.guild` does.
    pub guild: Option<String>,
    /// What it does, in prose.
    pub description: Option<String>,
    /// What changes when it is cast at a higher level, in prose.
    pub higher_levels: Option<String>,
    /// The tables in its description, which can be rolled on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Vec<Id<Table>>,
    /// The whole text of the form that it was read from.
    pub text: Option<String>,
    /// The other columns or labelled fields of its source, by their headings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: IndexMap<String, String>,
    /// For each class, the fields in which its row differs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class_fields: IndexMap<String, IndexMap<String, String>>,
    /// What the `cdlib` rule set needs.
    pub cdlib: Option<Box<CdlibSpell>>,
    /// What the `cambridge` rule set needs.
    pub cambridge: Option<Box<CambridgeSpell>>,
    /// What the `anarea` rule set needs.
    pub anarea: Option<Box<AnareaSpell>>,
    /// What the source said that no field holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legacy: Legacy,
    /// What it does, in order.
    #[serde(rename = "effect", default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

impl Spell {
    /// Whether it is in the game.
    pub fn is_enabled(&self) -> bool {
        self.enabled != Some(false)
    }

    /// Its name, or its key if it has none.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.key } else { &self.name }
    }

    /// Its `range`, if that is a number of tiles: `6`, or `"6 tiles"`.
    pub fn range_in_tiles(&self) -> Option<u16> {
        let text = self.range.as_deref()?.trim();
        let (number, unit) = text.split_once(' ').unwrap_or((text, "tiles"));
        let is_tiles = ["tile", "tiles"].iter().any(|word| unit.trim().eq_ignore_ascii_case(word));
        number.parse().ok().filter(|_| is_tiles)
    }

    /// What it costs of `tithing` and of the declared pools, each pool once.
    pub fn declared_costs(&self) -> Vec<(DeclaredName, u32)> {
        let mut costs = self.costs.clone();
        if let Some(points @ 1..) = self.tithing {
            let cost = costs.entry(DeclaredName::tithing()).or_default();
            *cost = cost.saturating_add(points.unsigned_abs());
        }
        costs.into_iter().filter(|&(_, cost)| cost > 0).collect()
    }

    /// The name of the status that holds it back, if it has a cooldown or a group.
    pub fn cooldown_status(&self) -> Option<CompactString> {
        let own = self.cooldown.map(|_| self.key.as_str());
        Some(format_compact!("{}_cooldown", self.cooldown_group.as_deref().or(own)?))
    }
}

fn words_or_number<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    struct Text(#[serde(deserialize_with = "as_text")] String);

    fn as_text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
        deserialize_parsed(from, "a number, or text in quotes")
    }

    Ok(Option::<Text>::deserialize(from)?.map(|text| text.0))
}

/// An item that a cast uses up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Reagent {
    /// The item.
    pub template: Id<Item>,
    /// How many.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub amount: u32,
}

impl Reagent {
    /// `amount` of an item.
    pub fn new(template: Id<Item>, amount: u32) -> Self {
        Self { template, amount }
    }
}

fn one() -> u32 {
    1
}

fn is_one(amount: &u32) -> bool {
    *amount == 1
}

/// A spell's components.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected text in quotes, or a list of such")]
pub enum Components {
    /// Things that the caster must have.
    List(Vec<String>),
    /// A spell list's own words, such as `V, S, M (a feather)`.
    Text(String),
}

/// What a spell is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TargetKind {
    /// Nothing: it takes effect on or around the caster.
    #[default]
    None,
    /// A player or creature.
    Mobile,
    /// An item.
    Item,
    /// A tile.
    Location,
}
