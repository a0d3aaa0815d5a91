//! The effects that make an item, or work on the one that is aimed at.

use spellwright_schema::{Action, Formula, Id, Item, Number};

use crate::step::{Done, Frame, Step, Stop};
use crate::{Alteration, Change, Event, ItemKind};

impl Step<'_> {
    pub(super) fn create(
        &mut self,
        items: &[Id<Item>],
        amount: Option<&Formula>,
        frame: &Frame,
    ) -> Done {
        let amount = self.eval_or(amount, frame, Number::ONE)?.floor().max(0);
        let (amount, mobile) = (amount.try_into().map_err(|_| Stop::overflow())?, frame.target);
        if let Some(item) =
            self.state.dice.pick(items).filter(|_| amount > 0 && self.view(mobile).is_some())
        {
            self.change(Change::Give { to: mobile, template: item.clone(), amount });
            self.emit(Event::Created { mobile, item: item.clone(), amount });
        }
        Ok(())
    }

    /// An item of another kind than the effect works on is left as it is.
    pub(super) fn alter_item(&mut self, action: &Action, frame: &Frame) -> Done {
        let Some(item) = frame.item().filter(|&item| self.world.item(item).is_some()) else {
            return Ok(());
        };
        let (change, how) = match (action, self.item_kind(frame)) {
            (Action::Mark {}, ItemKind::Rune { .. }) => {
                let Ok(place) = self.position_of(frame.caster.into()) else { return Ok(()) };
                (Change::Mark { item, place }, Alteration::Marked)
            }
            (Action::Lock {}, ItemKind::Container { .. }) => {
                (Change::Lock { item, locked: true }, Alteration::Locked)
            }
            (Action::Unlock {}, ItemKind::Container { .. }) => {
                (Change::Lock { item, locked: false }, Alteration::Unlocked)
            }
            (Action::Trap { power }, ItemKind::Container { .. }) => {
                let power = self.whole(power, frame)?.max(0);
                let how = if power > 0 { Alteration::Trapped } else { Alteration::Untrapped };
                (Change::Trap { item, power }, how)
            }
            (Action::Use {}, _) => (Change::Use { user: frame.caster, item }, Alteration::Used),
            (Action::Consume {}, _) => (Change::Consume { item }, Alteration::Consumed),
            _ => return Ok(()),
        };
        self.change(change);
        self.emit(Event::ItemAltered { item, how });
        Ok(())
    }
}
