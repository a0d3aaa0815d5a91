//! A spell's numbers: its own where it has them, else its circle's.

use super::{BookKind, Circle, UoRules};
use crate::{Number, Pack, Rules, Seconds, Spell, Window};

fn scaled(time: Seconds, scale: Option<Number>) -> Seconds {
    scale
        .and_then(|scale| Seconds::from_number(time.to_number().checked_mul(scale)?))
        .unwrap_or(time)
}

impl UoRules {
    /// The row of a spell's circle.
    pub fn circle(&self, spell: &Spell) -> Option<&Circle> {
        self.circles.get(usize::from(spell.circle?).checked_sub(1)?)
    }

    /// The mana that a spell costs.
    pub fn mana(&self, spell: &Spell) -> i32 {
        spell.mana.or_else(|| Some(self.circle(spell)?.mana)).unwrap_or(0)
    }

    /// A spell's delay, with its `cast_delay_scale`.
    pub fn cast_delay(&self, spell: &Spell) -> Seconds {
        let base = spell.cast_delay.or_else(|| Some(self.circle(spell)?.cast_delay));
        let base = base.unwrap_or_default();
        scaled(base, spell.cast_delay_scale)
    }

    /// A spell's recovery, with its `recovery_delay_scale`.
    pub fn recovery(&self, spell: &Spell) -> Seconds {
        scaled(spell.recovery_delay.unwrap_or(self.recovery_delay), spell.recovery_delay_scale)
    }

    /// The window of a cast from a book; a spell with none never fizzles.
    pub fn skill_window(&self, spell: &Spell) -> Option<Window> {
        let above = |low: Number| Some(Window { low, high: low.checked_add(self.window_width)? });
        (spell.skill_window)
            .or_else(|| spell.required_skill.and_then(above))
            .or_else(|| Some(self.circle(spell)?.skill_window))
    }

    /// The window of a cast from a scroll.
    pub fn scroll_window(&self, spell: &Spell) -> Option<Window> {
        let below = |high: Number| Some(Window { low: high.checked_sub(self.window_width)?, high });
        (spell.scroll_window)
            .or_else(|| spell.required_skill.and_then(below))
            .or_else(|| Some(self.circle(spell)?.scroll_window))
            .or(spell.skill_window)
    }

    /// The kind of book that holds a spell, and its bit there. A spell that fits no book needs none.
    pub fn book_slot(&self, spell: &Spell) -> Option<(BookKind, u64)> {
        let id = spell.id?;
        let bit = |book: &BookKind| 1_u64.checked_shl(id.checked_sub(book.first_id)?.into());
        let mut books =
            self.books.iter().filter(|it| spell.book.is_none() || it.name == spell.book);
        books.find_map(|book| Some((*book, bit(book)?)))
    }
}

impl Pack {
    /// The spells, each with the numbers that it takes from its circle.
    pub(crate) fn spells_in_force(&self) -> Vec<Spell> {
        let mut spells = self.spells.clone();
        for system in &self.systems {
            let Rules::Uo(rules) = &system.rules else { continue };
            for spell in spells.iter_mut().filter(|spell| spell.system == system.name) {
                (spell.skill_window, spell.scroll_window) =
                    (rules.skill_window(spell), rules.scroll_window(spell));
                (spell.mana, spell.cast_delay) =
                    (Some(rules.mana(spell)), Some(rules.cast_delay(spell)));
                spell.cast_delay_scale = None;
            }
        }
        spells
    }
}
