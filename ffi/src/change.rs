//! What the engine tells a C host to do.

use std::ffi::c_char;

use spellwright_runtime::{Change, MobileId};
use spellwright_schema::{Pool, Stat};

use crate::values::id_or_none;
use crate::{SW_NONE, SwPoint, SwSupply};

/// The changes that come as fields. Later releases add none: a new change comes as JSON.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum SwChangeKind {
    /// Any other change, in `json`.
    Json = 0,
    /// Its hits are now `amount`.
    SetHits = 1,
    /// Its mana is now `amount`.
    SetMana = 2,
    /// Its stamina is now `amount`.
    SetStamina = 3,
    /// `amount` is added to its strength. The opposite change comes later, so do not clamp the sum.
    AddStrength = 4,
    /// The same for its dexterity.
    AddDexterity = 5,
    /// The same for its intelligence.
    AddIntelligence = 6,
    /// `amount` of `supply` leaves its pack.
    Take = 7,
    /// It is now at `to`.
    Move = 8,
    /// It dies, killed by `other`.
    Die = 9,
    /// It is the aggressor of `other`, and a criminal if `amount` is 1.
    Aggress = 10,
}

/// One change to the host's world. Its kind says which fields count.
#[repr(C)]
pub struct SwChange {
    /// What is to be done.
    pub kind: SwChangeKind,
    /// To whom.
    pub mobile: u32,
    /// The other party, or `SW_NONE`.
    pub other: u32,
    /// A value, a difference or a count.
    pub amount: i64,
    /// A place.
    pub to: SwPoint,
    /// What is taken.
    pub supply: SwSupply,
    /// The change, NUL-terminated, if its kind is `SW_CHANGE_KIND_JSON`; else null.
    pub json: *const c_char,
}

impl SwChange {
    fn new(kind: SwChangeKind, mobile: MobileId, amount: impl Into<i64>) -> Self {
        Self {
            kind,
            mobile: mobile.0,
            other: SW_NONE,
            amount: amount.into(),
            to: SwPoint::default(),
            supply: SwSupply::default(),
            json: std::ptr::null(),
        }
    }

    pub(crate) fn from_json(json: *const c_char) -> Self {
        Self { json, ..Self::new(SwChangeKind::Json, MobileId(SW_NONE), 0) }
    }

    /// `None` for a change that has no fields of its own.
    pub(crate) fn typed(change: &Change) -> Option<Self> {
        use SwChangeKind as Kind;
        Some(match *change {
            Change::SetPool { mobile, pool: Pool::Hits, value } => {
                Self::new(Kind::SetHits, mobile, value)
            }
            Change::SetPool { mobile, pool: Pool::Mana, value } => {
                Self::new(Kind::SetMana, mobile, value)
            }
            Change::SetPool { mobile, pool: Pool::Stamina, value } => {
                Self::new(Kind::SetStamina, mobile, value)
            }
            Change::Modify { mobile, stat: Stat::Strength, by } => {
                Self::new(Kind::AddStrength, mobile, by)
            }
            Change::Modify { mobile, stat: Stat::Dexterity, by } => {
                Self::new(Kind::AddDexterity, mobile, by)
            }
            Change::Modify { mobile, stat: Stat::Intelligence, by } => {
                Self::new(Kind::AddIntelligence, mobile, by)
            }
            Change::Take { from, ref supply, amount } => {
                Self { supply: supply.into(), ..Self::new(Kind::Take, from, amount) }
            }
            Change::Move { mobile, to } => {
                Self { to: to.into(), ..Self::new(Kind::Move, mobile, 0) }
            }
            Change::Die { mobile, killer } => {
                Self { other: id_or_none(killer), ..Self::new(Kind::Die, mobile, 0) }
            }
            Change::Aggress { attacker, victim, crime } => {
                Self { other: victim.0, ..Self::new(Kind::Aggress, attacker, crime) }
            }
            _ => return None,
        })
    }
}
