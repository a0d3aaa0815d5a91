//! Casting by the rules of the CD and Genesis mudlibs.

use serde::{Deserialize, Serialize};

use super::RuleSet;
use crate::ledger::Undo;
use crate::rulebook::Entry;
use crate::step::{Done, Step};
use crate::{Cast, MobileId, Refusal, SpellId};

/// A command that only these rules know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {}

/// An event that only these rules tell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Note {}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Timer {}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {}

impl Undo for State {
    fn settle(&mut self, _keep: bool) {}
}

pub(super) struct Cdlib;

impl RuleSet for Cdlib {
    fn begin(&self, _step: &mut Step<'_>, _cast: Cast, _entry: &Entry) -> Done {
        Err(Refusal::NoRules.into())
    }

    fn casting(&self, _state: &crate::state::State, _mobile: MobileId) -> Option<SpellId> {
        None
    }

    fn abandon(&self, _step: &mut Step<'_>, _caster: MobileId) {}
}

pub(crate) fn obey(_step: &mut Step<'_>, _actor: MobileId, order: Order) -> Done {
    match order {}
}

pub(crate) fn fire(_step: &mut Step<'_>, _mobile: MobileId, timer: Timer) -> Done {
    match timer {}
}

pub(crate) fn moved(_step: &mut Step<'_>, _mobile: MobileId) {}
