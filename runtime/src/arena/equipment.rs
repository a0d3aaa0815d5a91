//! What a mobile wears and wields.

use std::borrow::Cow;

use spellwright_schema::{Gender, Id, Item, Mobile, Stat};

use super::ground::{Actor, FISTS};
use super::paths::unless_none;
use super::{Arena, ArenaError, Done, Venue};
use crate::MobileId;
use crate::dice::Dice;
use crate::draw::MOST_NESTED_DRAWS;

impl Venue<'_> {
    /// The items that a creature appears in. Of two for one layer, it wears the first.
    pub(super) fn roll_equipment(
        &self,
        template: &Mobile,
        female: bool,
        dice: &mut Dice,
    ) -> Vec<Cow<'_, Item>> {
        let other_gender = Some(if female { Gender::Male } else { Gender::Female });
        let mut worn: Vec<Cow<'_, Item>> = Vec::new();
        for piece in template.equipment.iter().filter(|piece| piece.gender != other_gender) {
            let item = dice.pick(&piece.items).and_then(|id| self.roll_item(id, dice));
            let is_free = |item: &Cow<'_, Item>| {
                item.layer.is_none() || worn.iter().all(|other| other.layer != item.layer)
            };
            worn.extend(item.filter(is_free));
        }
        worn
    }

    /// An item template with its lists drawn and its variants picked.
    fn roll_item(&self, id: &Id<Item>, dice: &mut Dice) -> Option<Cow<'_, Item>> {
        let mut item = self.resolved_item(id)?;
        for _ in 0..MOST_NESTED_DRAWS {
            let Some(list) = &item.draw_from else { break };
            item = self.resolved_item(self.lists.draw_item(list, dice)?)?;
        }
        if item.variants.is_empty() {
            return Some(Cow::Borrowed(item));
        }
        self.items
            .roll(&item.id, |count| dice.between(0, count as i64 - 1) as usize)
            .map(Cow::Owned)
    }
}

impl Actor {
    /// Adds the stat bonuses of worn items. They count as modifiers, so its natural stats stay.
    pub(super) fn wear(&mut self, worn: &[Cow<'_, Item>]) {
        for item in worn {
            for (stat, bonus) in [
                (Stat::Strength, item.strength_bonus),
                (Stat::Dexterity, item.dexterity_bonus),
                (Stat::Intelligence, item.intelligence_bonus),
            ] {
                let modifier = &mut self.modifiers[stat as usize];
                *modifier = modifier.saturating_add(bonus.unwrap_or(0).into());
            }
        }
    }
}

impl Arena<'_> {
    /// Hands a mobile a weapon, whose damage its blows then deal. `none` leaves it its fists.
    pub(super) fn wield(&mut self, who: MobileId, name: &str) -> Done {
        let venue = self.venue;
        let template = unless_none(name, |name| venue.item_id(name))?;
        let damage = template.as_ref().map_or(Ok(FISTS), |id| {
            let item = venue.roll_item(id, &mut self.ground.dice);
            let damage =
                item.and_then(|item| Some((item.damage_min, item.damage_max.or(item.damage_min)?)));
            let no_weapon = || ArenaError::new(format!("`{id}` is no weapon: it has no damage"));
            damage.map(|(least, most)| (least.unwrap_or(most), most)).ok_or_else(no_weapon)
        })?;
        let actor = self.actor_mut(who)?;
        (actor.flags.armed, actor.flags.hands_full) = (template.is_some(), template.is_some());
        actor.traits_mut().damage = damage;
        actor.traits_mut().weapon = template;
        Ok(())
    }
}
