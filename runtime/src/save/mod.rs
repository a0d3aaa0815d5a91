//! An engine's state as text and back, under the same pack or a changed one.

mod departure;
mod names;
mod withdrawal;

pub(crate) use names::{Names, WithdrawnSpells};

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ledger::Undo;
use crate::state::{END_OF_TIME, State, Timer, TimerId};
use crate::{Engine, MobileId, Rulebook, World};

/// The newest format that this release reads, and the one that it writes. Format 1 gave each spell
/// as its position in the pack.
const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Save<S> {
    format: u32,
    pack: String,
    state: S,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
    #[serde(default)]
    pack: String,
}

impl Header {
    fn of(text: &str) -> Result<Self, RestoreError> {
        match serde_json::from_str(text)? {
            Self { format, .. } if format > FORMAT => Err(RestoreError::Newer(format)),
            header => Ok(header),
        }
    }
}

/// Why a save, or the record of a mobile that left, cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// A later release wrote it.
    #[error("the save is in format {0}, but this release reads only up to format {FORMAT}")]
    Newer(u32),
    /// It is not a save.
    #[error("the save is damaged: {0}")]
    Damaged(String),
    /// The mobile that is to enter is not in the host's world.
    #[error("mobile {} is not in the world; add it before it enters", .0.0)]
    Absent(MobileId),
    /// The mobile that is to enter has statuses in this engine, as if it had entered already.
    #[error("mobile {} has statuses here already", .0.0)]
    Present(MobileId),
}

impl From<serde_json::Error> for RestoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

fn fingerprint(book: &Rulebook) -> String {
    format!("{:016x}", book.fingerprint())
}

impl Rulebook {
    /// Whether an engine's save was made with a pack of exactly this content.
    pub fn wrote(&self, save: &str) -> bool {
        Header::of(save).is_ok_and(|header| header.pack == fingerprint(self))
    }
}

impl State {
    /// Makes the next step end what the rulebook no longer has, before any other timer fires.
    fn schedule_withdrawal(&mut self) {
        self.timers.insert(TimerId { at: 0, serial: 0 }, Timer::RulebookChanged);
        self.timers.settle(true);
    }
}

impl Engine {
    /// All its state as JSON. Events not yet drained are not in it, and the host saves its own world.
    pub fn save(&self) -> String {
        self.to_json(&Save { format: FORMAT, pack: fingerprint(&self.book), state: &self.state })
    }

    /// The engine that was saved, at the time that it was saved. If the pack has changed, the first
    /// call that is given the world ends what can no longer exist, as [`Self::swap_rulebook`] does.
    pub fn restore(book: Arc<Rulebook>, save: &str) -> Result<Self, RestoreError> {
        let is_same_pack = Header::of(save)?.pack == fingerprint(&book);
        let mut names = Names::lenient(&book, &WithdrawnSpells::default());
        names.trusts_numbers = is_same_pack;
        let (save, withdrawn) = names.during(|| serde_json::from_str::<Save<State>>(save));
        let mut state = save?.state;
        if state.now > END_OF_TIME {
            return Err(RestoreError::Damaged("its clock is past the end of time".into()));
        }
        state.withdrawn = withdrawn;
        if !is_same_pack {
            state.schedule_withdrawal();
        }
        Ok(Self::resume(book, state))
    }

    /// Goes on under another rulebook. What a deleted spell left at work ends, with its changes
    /// taken back and an event. [`SpellId`](crate::SpellId)s of the old rulebook must be found again.
    pub fn swap_rulebook(
        &mut self,
        world: &mut dyn World,
        book: Arc<Rulebook>,
    ) -> Result<(), RestoreError> {
        let text = self.to_json(&self.state);
        let names = Names::lenient(&book, &WithdrawnSpells::default());
        let (state, withdrawn) = names.during(|| serde_json::from_str::<State>(&text));
        (self.state, self.book) = (state?, book);
        self.state.withdrawn = withdrawn;
        self.state.schedule_withdrawal();
        self.buffer.unload_scripts();
        self.advance_to(world, self.now());
        Ok(())
    }

    fn to_json(&self, value: &impl Serialize) -> String {
        let names = Names::lenient(&self.book, &self.state.withdrawn);
        // Only a map with keys that are not text can fail, and a ledger is written as a list.
        names.during(|| serde_json::to_string(value)).0.unwrap_or_default()
    }
}
