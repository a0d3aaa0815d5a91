//! A whole arena as text and back, and mobiles that log out and in.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::ground::{Ground, Host};
use super::{Arena, ArenaError, Done, Venue};
use crate::{Engine, MobileId, RestoreError};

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

    /// The arena that was saved. If the pack has changed since, what its deleted spells left at
    /// work is ended, and the log says so.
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
        let engine = engine.to_string();
        let mut arena = Self::of(venue, Engine::restore(venue.book.clone(), &engine)?, ground);
        arena.ground.now = arena.now();
        if !venue.book.wrote(&engine) {
            arena.note("the pack has changed since this was saved");
            arena.wait(0)?;
        }
        Ok(arena)
    }

    pub(super) fn log_out(&mut self, mobile: MobileId) -> Done {
        let (now, mut host) = (self.now(), Host { venue: self.venue, ground: &mut self.ground });
        let left = self.engine.leave(&mut host, now, mobile);
        self.collect_events();
        let record = left.map_err(|refusal| ArenaError::new(refusal.to_string()))?;
        self.ground.fighters.remove(&mobile.0);
        if let Some(mut actor) = self.ground.take_actor(mobile.0) {
            actor.question.clear();
            self.ground.away.insert(mobile.0, (actor, record));
        }
        self.tell(format!("{} logs out", self.name(mobile)));
        Ok(())
    }

    pub(super) fn log_in(&mut self, name: &str) -> Done {
        let mobile = MobileId(self.named(name)?);
        let not_away = || ArenaError::new(format!("`{name}` has not logged out"));
        let (actor, record) = self.ground.away.remove(&mobile.0).ok_or_else(not_away)?;
        self.ground.put_actor(mobile.0, actor);
        self.tell(format!("{} logs in", self.name(mobile)));
        let (now, mut host) = (self.now(), Host { venue: self.venue, ground: &mut self.ground });
        self.engine.enter(&mut host, now, mobile, &record, None)?;
        self.collect_events();
        Ok(())
    }
}
