//! The figures behind a spell's charts. The engine casts the spell in the arena at every position
//! of the sliders, so the site holds no rules of its own.

use std::sync::Arc;

use spellwright_schema::{
    Action, Formula, MudSkill, Pack, Property, Role, Rules, Skill, Spell, UoRules, Value, Variable,
};

use crate::book::Book;
use crate::chart::{Chart, Curve, Explorer, Frames, Setting, Slider, Spread};
use crate::words::{capitalised, spaced, title_case};

/// The most casts for one position of the sliders, and for the one that a page opens with.
const CASTS: u32 = 96;
const OPENING_CASTS: u32 = 4000;

pub(crate) struct Laboratory(Option<Arc<()>>);

impl Laboratory {
    pub(crate) fn new(_pack: &Pack) -> Self {
        Self(None)
    }
}

pub(crate) fn explorer(_book: &Book<'_>, _spell: &Spell) -> Option<Explorer> {
    None
}
