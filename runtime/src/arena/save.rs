//! A whole arena as text, and back.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::ground::{Ground, ThingKind};
use super::{Arena, ArenaError, Venue};
use crate::state::{END_OF_TIME, State};
use crate::{Engine, RestoreError};

/// The newest format that this release reads, and the one that it writes.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Save<G> {
    format: u32,
    arena: G,
    engine: Json,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl From<RestoreError> for ArenaError {
    fn from(error: RestoreError) -> Self {
        Self::new(error.to_string())
    }
}

impl<'a> Arena<'a> {
    /// Everything but the log, as JSON.
    pub fn save(&self) -> String {
        let engine = serde_json::from_str(&self.engine.save()).unwrap_or_default();
        let save = Save { format: FORMAT, arena: &self.ground, engine };
        // Only a map with keys that cannot be text can fail, and there is none.
        serde_json::to_string_pretty(&save).unwrap_or_default()
    }

    /// The arena that was saved. If the pack has changed since, its people, places and time are
    /// kept, the spells at work are ended, and the log says so.
    pub fn restore(venue: &'a Venue<'a>, save: &str) -> Result<Self, ArenaError> {
        let Version { format } = serde_json::from_str(save).map_err(RestoreError::from)?;
        if format > FORMAT {
            return Err(ArenaError::new(format!(
                "it is in state format {format}, and this Spellwright reads up to format {FORMAT}; \
                 upgrade Spellwright"
            )));
        }
        let Save::<Ground> { arena: mut ground, engine, .. } =
            serde_json::from_str(save).map_err(RestoreError::from)?;
        ground.reindex();
        let mut arena = match Engine::restore(venue.book.clone(), &engine.to_string()) {
            Ok(engine) => Self::of(venue, engine, ground),
            Err(RestoreError::OtherPack) => {
                let old = State::deserialize(&engine["state"]).map_err(RestoreError::from)?;
                Self::after_edit(venue, &old, ground)
            }
            Err(error) => return Err(error.into()),
        };
        arena.ground.now = arena.now();
        Ok(arena)
    }

    fn after_edit(venue: &'a Venue<'a>, old: &State, ground: Ground) -> Self {
        let mut state = State::new(0);
        (state.now, state.dice) = (old.now.min(END_OF_TIME), old.dice.clone());
        (state.tabletop, state.scripts) = (old.tabletop.lasting(), old.scripts.lasting());
        let mut arena = Self::of(venue, Engine::resume(venue.book.clone(), state), ground);
        arena.ground.end_spells();
        arena.set_regeneration(arena.ground.regeneration);
        arena.note(
            "the pack has changed since this was saved, so the spells that were at work have ended",
        );
        arena
    }
}

impl Ground {
    /// Removes the buffs, summons and fields whose timers were lost with the engine's state.
    fn end_spells(&mut self) {
        let everyone: Vec<_> =
            self.actors().map(|(mobile, it)| (mobile, it.flags.summoned)).collect();
        for (mobile, summoned) in everyone {
            if summoned {
                self.remove_actor(mobile);
            } else if let Some(actor) = self.actor_mut(mobile) {
                (actor.modifiers, actor.disguise, actor.flags.hidden) = ([0; 5], None, false);
                actor.question.clear();
                actor.trim_pools();
            }
        }
        let conjured =
            self.things().filter(|(_, thing)| matches!(thing.sort, ThingKind::Conjured { .. }));
        let conjured: Vec<_> = conjured.map(|(item, _)| item).collect();
        conjured.into_iter().for_each(|item| drop(self.take_thing(item)));
    }
}
