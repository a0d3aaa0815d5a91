//! The host's part in magic that nobody casts: fixtures underfoot, and healers that watch for ghosts.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use spellwright_schema::{Activation, Activator};

use super::casting::CastRequest;
use super::ground::Thing;
use super::paths::place_text;
use super::{Arena, Done};
use crate::{Cast, ItemId, MobileId, Source};

/// What a creature that `offers` a spell remembers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Healer {
    /// The ghosts within its reach that have had its offer.
    greeted: BTreeSet<MobileId>,
}

impl<'a> Arena<'a> {
    /// How an item is used, if it is a fixture.
    pub(super) fn fixture(&self, item: ItemId) -> Option<Activation> {
        let book = self.venue.book;
        let (spell, _) = book.object_magic(&self.ground.thing(item)?.template)?;
        book.spell(spell)?.activation.filter(|how| how.by == Activator::Fixture)
    }

    /// A player uses the fixtures, such as a moongate, that it has stepped on.
    pub(super) fn use_fixtures_underfoot(&mut self, mobile: MobileId) {
        let Some(player) = self.ground.actor(mobile).filter(|it| it.flags.player) else { return };
        let underfoot = self.ground.items_at(player.at);
        let used: Vec<ItemId> =
            underfoot.filter(|&item| self.fixture(item).is_some_and(|how| how.on_step)).collect();
        used.into_iter().for_each(|item| self.operate(mobile, item));
    }

    /// Gives a cast of a potion's or a fixture's spell the item that it needs: one within reach,
    /// or else a new one.
    pub(super) fn supply_object(&mut self, request: &mut CastRequest<'a>) -> Done {
        let (spell, user, venue) = (request.spell, request.caster, self.venue);
        let Some(how) = spell.spell.activation.filter(|how| how.by.is_object()) else {
            return Ok(());
        };
        if request.source != Source::Book {
            return Ok(());
        }
        let holds_spell =
            |template: &str| venue.book.object_magic(template).is_some_and(|it| it.0 == spell.id);
        let at_hand = self.ground.things().find(|&(item, thing)| {
            holds_spell(&thing.template)
                && thing.holder.is_none_or(|holder| holder == user)
                && self.tiles_to_item(user, item) <= how.reach.into()
        });
        if let Some((item, _)) = at_hand {
            request.source = Source::Object(item);
            return Ok(());
        }
        let Some(template) = venue.pack.items.iter().rev().find(|item| holds_spell(&item.id))
        else {
            request.source = Source::Free;
            return Ok(());
        };
        let (at, name) = (self.actor(user)?.at, venue.item_name(&template.id));
        let holder = (how.by == Activator::Item).then_some(user);
        self.note(match holder {
            Some(_) => format!("{} has one {name}", self.name(user)),
            None => format!("there is one {name} at {}", place_text(at)),
        });
        let thing = Thing { holder, ..self.make_thing(&template.id, at)? };
        request.source = Source::Object(self.add_thing(&template.id, thing));
        Ok(())
    }

    /// Each healer casts its spell once on every ghost that has come within reach. One that it
    /// cannot serve yet, for lack of sight or time, is served as soon as it can be.
    pub(super) fn greet_ghosts(&mut self) {
        if self.ground.healers.is_empty() || !self.ground.fights {
            return;
        }
        let healers: Vec<u32> = self.ground.healers.keys().copied().collect();
        for healer in healers {
            self.greet_ghosts_near(MobileId(healer));
        }
    }

    fn greet_ghosts_near(&mut self, healer: MobileId) -> Option<()> {
        let (actor, book) = (self.ground.actor(healer)?, self.venue.book);
        let spell = book.find(actor.traits.offers.as_ref()?)?;
        let reach = book.spell(spell)?.activation.map_or(book.uo(Some(spell)).range, |it| it.reach);
        let is_ghost = |&it: &MobileId| {
            self.ground.actor(it).is_some_and(|other| other.flags.player && other.flags.dead)
        };
        let at = actor.at;
        let ghosts: BTreeSet<_> =
            self.ground.actors_near(at, reach.into()).filter(is_ghost).collect();
        let mut greeted = &self.ground.healers.get(&healer.0)?.greeted & &ghosts;
        for ghost in &ghosts - &greeted {
            // Tried on a copy first, so that a healer that must wait does not fill the log. The
            // usual reasons to wait are tested without one, since they last for many turns.
            let offer = Cast::new(healer, spell).at(ghost);
            let is_ready = self.engine.cooldown_ends(healer, spell).is_none();
            let sees = self.ground.actor(ghost).is_some_and(|it| self.ground.in_sight(at, it.at));
            if is_ready && sees && self.without_log().command(offer.clone()).is_ok() {
                self.order(offer);
                greeted.insert(ghost);
            }
        }
        self.ground.healers.insert(healer.0, Healer { greeted });
        Some(())
    }
}
