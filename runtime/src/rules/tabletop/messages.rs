//! The commands and events of the tabletop rule sets.

use compact_str::CompactString;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Id, Number, Spell};

use crate::rules::Term;
use crate::{Millis, MobileId, SpellId};

/// A command that only the tabletop rules know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Order {
    /// Asks for a caster's figures, which come as [`Note::Sheet`].
    Report,
    /// Cambridge: the caster has just cast so many spell levels, in place of any before.
    SetLevelsCast(u32),
    /// Cambridge: the cleric has so many piety points left today.
    SetPiety(u32),
    /// Cambridge: ends a caster's insanity and its ban. Lost levels stay lost.
    Restore,
    /// Anarea: the caster has so many spell points.
    SetSpellPoints(i32),
    /// Anarea: the caster has so many seconds of interspell time.
    SetInterspell(u32),
    /// Anarea: the caster has learnt this share of a spell, from 0 to 1.
    SetLearnt { spell: SpellId, share: Number },
    /// Anarea: studies a spell until it is learnt, the day's hours are used, or `hours` have passed.
    Study { spell: SpellId, hours: Option<Number> },
    /// Anarea: what the caster does from now on, which sets how fast its points come back.
    Begin(Activity),
    /// Anarea: casts Extension on a running spell of which the actor is a caster.
    Extend { spell: SpellId, brackets: u32 },
    /// Anarea: joins the cast that another is making, and so may extend it.
    Join { leader: MobileId },
    /// Anarea: lets a running spell end.
    LetGo { spell: SpellId },
}

/// What an Anarea caster is doing between casts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Activity {
    /// Anything strenuous, which gives nothing back.
    Work,
    /// Prayer or preparing a Binding, which give nothing back either.
    Prayer,
    /// Light activity.
    #[default]
    Light,
    /// Resting quietly.
    Rest,
    /// Meditation, which needs the attribute `meditation_training`.
    Meditation,
    /// Sleep or unconsciousness.
    Sleep,
    /// Deep sleep or a coma.
    DeepSleep,
    /// A drugged trance.
    Trance,
}

/// An event that only the tabletop rules tell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Note {
    /// A cast's sum, term by term: `name` is `excess`, `prayer` or `throw`.
    Sum { caster: MobileId, name: CompactString, terms: Vec<Term>, total: i64 },
    /// A chart gives dice or words, which are `text`.
    Gives { name: CompactString, text: CompactString },
    /// A backfire is the effect `name`, at an `excess`.
    Backfire { caster: MobileId, name: CompactString, excess: Option<i64> },
    /// A caster goes insane: for `lasts_ms`, or without it for good.
    Insane {
        caster: MobileId,
        condition: CompactString,
        lasts_ms: Option<Millis>,
        levels_lost: u32,
        ban_ms: Millis,
    },
    /// `amount` of `what` is spent: `piety`, `sp`, `ip` or `wishes`. The host keeps the last two.
    PointsSpent { caster: MobileId, what: CompactString, amount: i64, left: Option<i64> },
    /// The break points that a caster is at or below, each taking 1 from five characteristics.
    Tired { caster: MobileId, drain: i64 },
    /// A counterspell lowers a Throw against its caster, `by` so much, to `throw`.
    Countered { target: MobileId, by: i64, throw: i64 },
    /// A spell is studied for `hours`, and `percent` of it is learnt.
    Studied { caster: MobileId, spell: Id<Spell>, hours: Number, percent: i64 },
    /// A running spell now ends `ends_ms`.
    Extended { caster: MobileId, spell: Id<Spell>, ends_ms: Millis },
    /// A caster's figures, and its insane condition if it has one.
    Sheet {
        caster: MobileId,
        figures: Box<IndexMap<String, Number>>,
        condition: Option<CompactString>,
    },
}
