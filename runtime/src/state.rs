//! All that an engine remembers, which is what a save holds.

use serde::{Deserialize, Serialize};
use spellwright_schema::{Effects, Pool, Repeat};

use crate::dice::Dice;
use crate::effects::{Conjurations, Question, Summons, Wound};
use crate::ledger::{Ledger, Undo};
use crate::reuse::clone_by_field;
use crate::rules::{cdlib, tabletop, uo};
use crate::save::WithdrawnSpells;
use crate::status::{ActiveStatus, StatusId};
use crate::step::Frame;
use crate::{ItemId, Millis, MobileId, SpellId, script};

/// The clock stops here, so that adding any length of time to it cannot overflow.
pub(crate) const END_OF_TIME: Millis = 1 << 62;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) now: Millis,
    pub(crate) dice: Dice,
    /// The last number given to a timer or a status.
    serial: u64,
    pub(crate) timers: Ledger<TimerId, Timer>,
    pub(crate) statuses: Ledger<StatusId, ActiveStatus>,
    /// Whether a skill or a resistance has ever been buffed or cursed. Until then, reading one
    /// searches no statuses.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_had_modifiers: bool,
    pub(crate) questions: Ledger<MobileId, Question>,
    pub(crate) summons: Summons,
    pub(crate) conjurations: Conjurations,
    pub(crate) uo: uo::State,
    pub(crate) cdlib: cdlib::State,
    pub(crate) tabletop: tabletop::State,
    pub(crate) scripts: script::State,
    #[serde(skip)]
    pub(crate) withdrawn: WithdrawnSpells,
}

clone_by_field!(State {
    now,
    dice,
    serial,
    timers,
    statuses,
    has_had_modifiers,
    questions,
    summons,
    conjurations,
    uo,
    cdlib,
    tabletop,
    scripts,
    withdrawn,
});

impl State {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            now: 0,
            dice: Dice::new(seed),
            serial: 0,
            timers: Ledger::default(),
            statuses: Ledger::default(),
            has_had_modifiers: false,
            questions: Ledger::default(),
            summons: Summons::default(),
            conjurations: Conjurations::default(),
            uo: uo::State::default(),
            cdlib: cdlib::State::default(),
            tabletop: tabletop::State::default(),
            scripts: script::State::default(),
            withdrawn: WithdrawnSpells::default(),
        }
    }

    /// Keeps later numbers above one that another engine gave.
    pub(crate) fn reserve_serial(&mut self, serial: u64) {
        self.serial = self.serial.max(serial);
    }

    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }
}

impl Undo for State {
    #[inline(always)]
    fn settle(&mut self, keep: bool) {
        self.timers.settle(keep);
        self.statuses.settle(keep);
        self.questions.settle(keep);
        self.summons.settle(keep);
        self.conjurations.settle(keep);
        self.uo.settle(keep);
        self.cdlib.settle(keep);
        self.tabletop.settle(keep);
        self.scripts.settle(keep);
    }
}

/// Timers fire by time, and at one time in the order that they were set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TimerId {
    pub(crate) at: Millis,
    pub(crate) serial: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Timer {
    Wound(Wound),
    Effects(Box<Frame>, Effects),
    Repeat {
        frame: Box<Frame>,
        repeat: Box<Repeat>,
        tick: u32,
        times: Option<u32>,
    },
    StatusEnds(StatusId),
    PoisonTick {
        status: StatusId,
        tick: u16,
        last: Option<i32>,
    },
    /// What the rulebook no longer has is ended.
    RulebookChanged,
    /// A pool is cut to the maximum that the host has worked out since.
    CutPool(MobileId, Pool),
    SummonEnds(MobileId),
    ConjurationEnds(ItemId),
    FieldTick(ItemId),
    FieldRested(MobileId, Option<SpellId>),
    GateCarries(MobileId),
    Script(Box<(script::TimerName, Frame)>),
    Uo(MobileId, uo::Timer),
    Cdlib(MobileId, cdlib::Timer),
    Tabletop(MobileId, tabletop::Timer),
}
