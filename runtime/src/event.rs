//! What the engine tells its host has happened.

use compact_str::CompactString;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Element, Id, Item, Mobile, Number, Pool, Skill, Spell, Window};

use crate::rules::{cdlib, tabletop};
use crate::{ItemId, Look, Millis, MobileId, Point, Refusal, Target};

/// An event and its time. As JSON it is one flat object: `{"at_ms": 500, "event": "damage", …}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Timed {
    /// When it happened.
    pub at_ms: Millis,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
}

/// Something to show, say or record. The world has already been changed to match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Event {
    /// A delay begins. The caster says the `words`, and makes the spell's gesture if `gesture`.
    CastBegan {
        caster: MobileId,
        spell: Id<Spell>,
        delay_ms: Millis,
        words: Option<CompactString>,
        gesture: bool,
    },
    /// The delay is over; answer with [`Command::Target`](crate::Command::Target).
    TargetWanted { caster: MobileId, spell: Id<Spell> },
    /// A mobile must pick; answer with [`Command::Answer`](crate::Command::Answer).
    Asked { mobile: MobileId, spell: Option<Id<Spell>>, options: Vec<CompactString> },
    /// A cast is over: there is one for each cast. On a success it comes before the effects, and
    /// is the moment for the spell's sound and graphics.
    CastEnded { caster: MobileId, spell: Id<Spell>, target: Target, outcome: Outcome },
    /// A command or a cast is refused. `text` is a spell's own wording, in place of the reason's.
    Refused { mobile: MobileId, reason: Refusal, cliloc: Option<u32>, text: Option<CompactString> },
    /// A formula or a script failed, and nothing of that step was done.
    Error { spell: Option<Id<Spell>>, message: String },
    /// The pack no longer has a spell that was at work. The events of its ending follow.
    SpellWithdrawn { spell: Id<Spell> },
    /// Mana, stamina or hits are paid.
    Paid { mobile: MobileId, pool: Pool, amount: i32 },
    /// Reagents, a scroll or another item are used up.
    Spent { mobile: MobileId, item: Id<Item>, amount: u32 },
    /// An item loses a charge, and has `charges` left.
    ChargeSpent { mobile: MobileId, item: ItemId, charges: u16 },
    /// A skill was tried, which is the host's chance to raise it.
    SkillTried { mobile: MobileId, skill: Skill, value: Number, window: Window, passed: bool },
    /// A target resists.
    Resisted { mobile: MobileId },
    /// A spell is turned back on its caster.
    Reflected { by: MobileId, caster: MobileId },
    /// An attack; with `crime`, on an innocent.
    Aggression { attacker: MobileId, victim: MobileId, crime: bool },
    /// A wound. `amount` may be more than the target had.
    Damage {
        target: MobileId,
        amount: i32,
        element: Option<Element>,
        source: Option<MobileId>,
        spell: Option<Id<Spell>>,
    },
    /// A gain. `amount` may be more than the target had room for.
    Healed { target: MobileId, pool: Pool, amount: i32, spell: Option<Id<Spell>> },
    /// A loss that is no wound.
    Drained { target: MobileId, pool: Pool, amount: i32 },
    /// A point comes back by itself.
    Regenerated { mobile: MobileId, pool: Pool },
    /// A named attribute changes, or a declared pool.
    Adjusted { mobile: MobileId, attribute: CompactString, by: Number },
    /// A status begins, or is lengthened. `value` is a buff's size or a poison's level.
    StatusBegan {
        mobile: MobileId,
        status: CompactString,
        value: Option<Number>,
        lasts_ms: Option<Millis>,
    },
    /// A status ends.
    StatusEnded { mobile: MobileId, status: CompactString, cause: Ending },
    /// A cure is tried on a poisoned target.
    CureTried { caster: MobileId, target: MobileId, cured: bool },
    /// A mobile takes a false look.
    Disguised { mobile: MobileId, look: Look },
    /// A hidden mobile is shown.
    Revealed { mobile: MobileId },
    /// A mobile dies.
    Died { mobile: MobileId, killer: Option<MobileId> },
    /// A ghost comes back to life.
    Resurrected { mobile: MobileId },
    /// A mobile is carried elsewhere.
    Teleported { mobile: MobileId, from: Point, to: Point },
    /// A mobile is knocked back or pulled.
    Pushed { mobile: MobileId, from: Point, to: Point },
    /// A creature is called.
    Summoned {
        creature: MobileId,
        template: Id<Mobile>,
        master: MobileId,
        at: Point,
        lasts_ms: Option<Millis>,
    },
    /// A summoned creature holds out against a dispel.
    HeldOut { creature: MobileId, caster: MobileId },
    /// A summoned creature goes away.
    Vanished { creature: MobileId, cause: Ending },
    /// Items are made for a mobile.
    Created { mobile: MobileId, item: Id<Item>, amount: u32 },
    /// A field's piece or a gate appears.
    Placed { item: ItemId, template: Id<Item>, at: Point, lasts_ms: Millis },
    /// A field's piece or a gate goes away.
    Removed { item: ItemId, cause: Ending },
    /// A spell does something to an item.
    ItemAltered { item: ItemId, how: Alteration },
    /// A book is opened, with a bit for each spell in it.
    BookOpened { mobile: MobileId, book: ItemId, spells: u64 },
    /// A scroll's spell is written in a book.
    SpellAdded { mobile: MobileId, book: ItemId, spell: Id<Spell> },
    /// A scroll is written, or spoilt.
    Inscribed { mobile: MobileId, spell: Id<Spell>, written: bool },
    /// A spell tells a mobile something.
    Message { to: MobileId, text: CompactString, cliloc: Option<u32> },
    /// A spell reports a number, such as how many missiles it throws.
    Reported { name: CompactString, value: Number, unit: Option<CompactString> },
    /// A spell leaves something for the host to do.
    Host {
        name: CompactString,
        caster: MobileId,
        target: Target,
        values: Box<IndexMap<String, Number>>,
    },
    /// What only the `cdlib` rule set tells.
    #[serde(untagged)]
    Cdlib(cdlib::Note),
    /// What only the tabletop rule sets tell.
    #[serde(untagged)]
    Tabletop(tabletop::Note),
}

impl Event {
    /// The number of the text that a UO client shows for it, to the mobile that it names first.
    pub fn cliloc(&self) -> Option<u32> {
        Some(match self {
            Self::Refused { cliloc, .. } | Self::Message { cliloc, .. } => return *cliloc,
            Self::CastEnded { outcome: Outcome::Fizzle, .. } => 502_632,
            Self::CastEnded { outcome: Outcome::Disturbed, .. } => 500_641,
            Self::Resisted { .. } => 501_783,
            Self::CureTried { caster, target, cured: true } if caster == target => 1_010_059,
            Self::CureTried { cured: true, .. } => 1_010_058,
            Self::CureTried { cured: false, .. } => 1_010_060,
            Self::HeldOut { .. } => 1_010_084,
            Self::Inscribed { written: true, .. } => 501_629,
            Self::Inscribed { written: false, .. } => 501_630,
            Self::StatusBegan { status, .. } if status == crate::status::MEDITATION => 501_851,
            Self::StatusEnded { status, cause: Ending::Expired, .. } => match status.as_str() {
                crate::status::POISON => 502_136,
                crate::status::MEDITATION => 501_846,
                _ => return None,
            },
            _ => return None,
        })
    }
}

macro_rules! outcomes {
    ($($(#[$doc:meta])* $outcome:ident $name:literal,)*) => {
        /// How a cast ended.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Outcome {
            $($(#[$doc])* #[serde(rename = $name)] $outcome,)*
        }

        impl Outcome {
            /// Its name in JSON.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$outcome => $name,)* }
            }
        }
    };
}

outcomes! {
    /// The spell took effect.
    Success "success",
    /// The skill check failed.
    Fizzle "fizzle",
    /// It was not allowed.
    Refused "refused",
    /// A wound or a curse broke it.
    Disturbed "disturbed",
    /// The caster gave it up, died or left.
    Cancelled "cancelled",
    /// It opened a list to choose from; the answer casts it again.
    Asked "asked",
    /// A formula or a script failed.
    Error "error",
    /// The roll fell short, harmlessly.
    Nothing "nothing",
    /// The roll fell short, and the spell turned on its caster.
    Backfire "backfire",
    /// The roll fell so short that it cost the caster its mind.
    Insanity "insanity",
}

/// Why something that lasts has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// Its time was up.
    Expired,
    /// Another took its place.
    Replaced,
    /// It did what it was for.
    Used,
    /// A wound, a step, a spell or the host ended it.
    Broken,
    /// A cure or a dispel ended it.
    Dispelled,
    /// Its bearer, its master or its prey died or left.
    Death,
    /// The pack no longer has its spell.
    Withdrawn,
}

/// What a spell did to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Alteration {
    Marked,
    Locked,
    Unlocked,
    Trapped,
    Untrapped,
    Used,
    Consumed,
}
