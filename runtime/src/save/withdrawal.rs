//! Ending what a spell left at work, once the pack no longer has that spell.

use std::collections::BTreeSet;

use spellwright_schema::Id;

use crate::state::Timer;
use crate::step::Step;
use crate::{Ending, Event, SpellId, rules};

impl Timer {
    /// The spell that keeps this timer going. A delayed effect or wound needs none: it holds all
    /// that it does, and may be what takes an earlier effect back.
    fn sustaining_spell(&self) -> Option<SpellId> {
        match self {
            Self::Repeat { frame, .. } => frame.spell,
            Self::Script(due) => due.1.spell,
            _ => None,
        }
    }
}

impl Step<'_> {
    pub(crate) fn end_withdrawn_spells(&mut self) {
        rules::cancel_orphaned_casts(self);
        let (book, mut withdrawn) = (self.book, BTreeSet::new());
        let mut is_withdrawn = |spell: Option<SpellId>| {
            let spell = spell.filter(|&spell| book.spell(spell).is_none());
            withdrawn.extend(spell);
            spell.is_some()
        };
        let state = &*self.state;
        let statuses = state.statuses.iter().map(|(&id, status)| (id, status.spell));
        let timers = state.timers.iter().map(|(&id, timer)| (id, timer.sustaining_spell()));
        let statuses = chosen(statuses, &mut is_withdrawn);
        let timers = chosen(timers, &mut is_withdrawn);
        let summons = chosen(state.summons.spells(), &mut is_withdrawn);
        let items = chosen(state.conjurations.spells(), &mut is_withdrawn);
        for spell in withdrawn {
            if let Some(spell) = self.state.withdrawn.key(spell).map(Id::new) {
                self.emit(Event::SpellWithdrawn { spell });
            }
        }
        statuses.into_iter().for_each(|status| self.end_status(status, Ending::Withdrawn));
        timers.into_iter().for_each(|timer| drop(self.take_timer(timer)));
        summons.into_iter().for_each(|creature| self.dismiss(creature, Ending::Withdrawn));
        items.into_iter().for_each(|item| self.remove_conjured(item, Ending::Withdrawn));
    }
}

fn chosen<T>(
    all: impl Iterator<Item = (T, Option<SpellId>)>,
    is_chosen: &mut impl FnMut(Option<SpellId>) -> bool,
) -> Vec<T> {
    all.filter_map(|(id, spell)| is_chosen(spell).then_some(id)).collect()
}
