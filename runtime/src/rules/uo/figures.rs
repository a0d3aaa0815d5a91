//! A spell's numbers under its system's rules, worked out once for all its casts.

use spellwright_schema::{BookKind, Spell, UoRules, Window};

use crate::Millis;

pub(crate) struct Figures {
    pub(super) mana: i32,
    pub(super) cast_delay: Millis,
    pub(super) recovery: Millis,
    /// How many tiles away its target may be.
    pub(super) range: u16,
    /// The kind of book that holds it, and its bit there.
    pub(super) book_slot: Option<(BookKind, u64)>,
    /// The window that decides a cast from a book.
    pub(super) skill_window: Option<Window>,
}

impl Figures {
    pub(crate) fn of(spell: &Spell, rules: &UoRules) -> Self {
        Self {
            mana: rules.mana(spell),
            cast_delay: rules.cast_delay(spell).millis(),
            recovery: rules.recovery(spell).millis(),
            range: rules.range_of(spell),
            book_slot: rules.book_slot(spell),
            skill_window: rules.skill_window(spell),
        }
    }
}
