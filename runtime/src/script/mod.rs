//! Spells that a script runs in place of their effects.

use spellwright_schema::{Pack, Spell};

use crate::step::{Done, Frame, Step};

/// A spell's script.
#[derive(Debug)]
pub(crate) enum Script {}

impl Script {
    pub(crate) fn of(_pack: &Pack, _spell: &Spell) -> Option<Self> {
        None
    }

    /// May refuse before anything is spent.
    pub(crate) fn check(&self, _step: &mut Step<'_>, _frame: &Frame) -> Done {
        match *self {}
    }

    /// Does what the spell does.
    pub(crate) fn cast(&self, _step: &mut Step<'_>, _frame: &mut Frame) -> Done {
        match *self {}
    }
}
