//! The effects that make an item, or work on the one that is aimed at.

use spellwright_schema::{Formula, Id, Item, Number};

use crate::step::{Done, Frame, Step, Stop};
use crate::{Alteration, Change, Event, ItemId, ItemKind};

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

    pub(super) fn mark_rune(&mut self, frame: &Frame) {
        if let ItemKind::Rune { .. } = self.item_kind(frame)
            && let Ok(place) = self.position_of(frame.caster.into())
        {
            self.alter_item(frame, Alteration::Marked, |item| Change::Mark { item, place });
        }
    }

    pub(super) fn lock(&mut self, level: Option<&Formula>, frame: &Frame) -> Done {
        self.set_lock(true, frame);
        if let (Some(level), Some(item), ItemKind::Container { .. }) =
            (level, frame.item(), self.item_kind(frame))
        {
            let level = self.whole(level, frame)?;
            self.change(Change::LockLevel { item, level });
        }
        Ok(())
    }

    pub(super) fn set_lock(&mut self, locked: bool, frame: &Frame) {
        if let ItemKind::Container { .. } = self.item_kind(frame) {
            let how = if locked { Alteration::Locked } else { Alteration::Unlocked };
            self.alter_item(frame, how, |item| Change::Lock { item, locked });
        }
    }

    pub(super) fn set_trap(&mut self, power: &Formula, frame: &Frame) -> Done {
        if let ItemKind::Container { .. } = self.item_kind(frame) {
            let power = self.whole(power, frame)?.max(0);
            let how = if power > 0 { Alteration::Trapped } else { Alteration::Untrapped };
            self.alter_item(frame, how, |item| Change::Trap { item, power });
        }
        Ok(())
    }

    /// Changes the item that the spell is aimed at, if that item still exists.
    pub(super) fn alter_item(
        &mut self,
        frame: &Frame,
        how: Alteration,
        change: impl FnOnce(ItemId) -> Change,
    ) {
        if let Some(item) = frame.item().filter(|&item| self.world.item(item).is_some()) {
            self.change(change(item));
            self.emit(Event::ItemAltered { item, how });
        }
    }
}
