//! What the engine tells a C host has happened.

use spellwright_runtime::{Event, Timed};
use spellwright_schema::{Id, Pool, Spell};

use crate::values::id_or_none;
use crate::{SW_NONE, SwText};

/// The events that come as fields. `sw_engine_event_json` gives the whole of any event.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum SwEventKind {
    /// Any other event.
    Other = 0,
    /// `mobile` begins `spell`, and says `text`.
    CastBegan = 1,
    /// The cast of `spell` by `mobile` is over, and `text` is its outcome.
    CastEnded = 2,
    /// `mobile` loses `amount` hits to `spell`, from `source`.
    Damage = 3,
    /// `mobile` gains `amount` hits by `spell`.
    Healed = 4,
}

/// Something to show, say or record. Its kind says which fields count.
#[repr(C)]
pub struct SwEvent {
    /// When it happened.
    pub at_ms: u64,
    /// What happened.
    pub kind: SwEventKind,
    /// To whom.
    pub mobile: u32,
    /// Who is to blame, or `SW_NONE`.
    pub source: u32,
    /// How much.
    pub amount: i32,
    /// A spell's key; empty if there is none.
    pub spell: SwText,
    /// Words, or an outcome.
    pub text: SwText,
}

impl From<&Timed> for SwEvent {
    fn from(timed: &Timed) -> Self {
        let new = |kind, mobile, spell: Option<&Id<Spell>>| Self {
            at_ms: timed.at_ms,
            kind,
            mobile,
            source: SW_NONE,
            amount: 0,
            spell: spell.map_or("", Id::as_str).into(),
            text: SwText::default(),
        };
        match &timed.event {
            Event::CastBegan { caster, spell, words, .. } => Self {
                text: words.as_deref().unwrap_or_default().into(),
                ..new(SwEventKind::CastBegan, caster.0, Some(spell))
            },
            Event::CastEnded { caster, spell, outcome, .. } => Self {
                text: outcome.name().into(),
                ..new(SwEventKind::CastEnded, caster.0, Some(spell))
            },
            Event::Damage { target, amount, source, spell, .. } => Self {
                amount: *amount,
                source: id_or_none(*source),
                ..new(SwEventKind::Damage, target.0, spell.as_ref())
            },
            Event::Healed { target, pool: Pool::Hits, amount, spell } => {
                Self { amount: *amount, ..new(SwEventKind::Healed, target.0, spell.as_ref()) }
            }
            _ => new(SwEventKind::Other, SW_NONE, None),
        }
    }
}
