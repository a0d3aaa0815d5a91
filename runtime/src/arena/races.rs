//! What a mobile's race gives it.

use spellwright_schema::internal::slug;
use spellwright_schema::{Number, Race, Skill, Weather};

use super::ground::Actor;
use super::paths::unless_none;
use super::{Arena, ArenaError, Done, Venue};
use crate::{ByElement, MobileId};

/// UOX3 never takes a maximum down by more than this per cent.
const LARGEST_PENALTY: i16 = -99;

impl Venue<'_> {
    /// The race of a template's `race_id`. Under UOX3, a mobile without one is of race 0.
    pub(super) fn race_numbered(&self, number: Option<impl ToString>) -> Option<&Race> {
        match number {
            Some(number) => self.races.get(number.to_string().as_str()),
            None => self.races.get("0").filter(|_| self.follows_uox3),
        }
    }

    pub(super) fn find_race(&self, name: &str) -> Done<&Race> {
        let wanted = slug(name);
        let is_named = |race: &&Race| race.name.as_deref().is_some_and(|it| slug(it) == wanted);
        let found = self.races.get(name).or_else(|| self.races.values().find(is_named));
        let names = self.races.values().map(|race| race.name.as_deref().unwrap_or(&race.id));
        found.ok_or_else(|| ArenaError::unknown("race", name, names))
    }

    pub(super) fn race_of(&self, actor: &Actor) -> Option<&Race> {
        self.races.get(actor.traits.race.as_ref()?.as_str())
    }
}

/// The per cent that a race adds to a skill.
pub(super) fn skill_bonus(race: &Race, skill: Skill) -> Number {
    race.skill_bonuses.get(&skill).copied().or(race.all_skills_bonus).unwrap_or_default()
}

/// What a race adds to a named attribute.
pub(super) fn attribute_bonus(race: &Race, name: &str) -> Option<Number> {
    match name {
        "magic_resistance" => race.magic_resistance,
        "mana_regeneration" => race.mana_regeneration.map(Number::from),
        _ => None,
    }
}

pub(super) fn weaknesses(race: &Race) -> ByElement<bool> {
    let [fire, cold, energy] =
        [Weather::Heat, Weather::Cold, Weather::Lightning].map(|it| race.harmed_by.contains(&it));
    ByElement { fire, cold, poison: false, energy }
}

impl Actor {
    pub(super) fn join_race(&mut self, race: Option<&Race>) {
        let percents = race.map(|it| [it.hits_percent, it.mana_percent, it.stamina_percent]);
        let percents = percents.unwrap_or_default().map(|it| it.unwrap_or(0).max(LARGEST_PENALTY));
        self.keeping_full(|actor| {
            actor.traits_mut().race = race.map(|race| race.id.clone());
            actor.traits_mut().pool_percents = percents;
        });
    }
}

impl Arena<'_> {
    pub(super) fn set_race(&mut self, who: MobileId, name: &str) -> Done {
        let venue = self.venue;
        let race = unless_none(name, |name| venue.find_race(name))?;
        self.actor_mut(who)?.join_race(race);
        Ok(())
    }
}
