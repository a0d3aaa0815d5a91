//! An engine's state as text, and back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::state::{END_OF_TIME, State};
use crate::{Engine, Rulebook};

/// The newest format of a save that this release reads, and the one that it writes.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Save<S> {
    format: u32,
    pack: String,
    state: S,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// Why a save cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// A later release wrote it.
    #[error("the save is in format {0}, but this release reads only up to format {FORMAT}")]
    Newer(u32),
    /// The pack's content is not what it was.
    #[error("the save was made with another pack, or with this one before it was changed")]
    OtherPack,
    /// It is not a save.
    #[error("the save is damaged: {0}")]
    Damaged(String),
}

impl From<serde_json::Error> for RestoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

fn fingerprint(book: &Rulebook) -> String {
    format!("{:016x}", book.fingerprint())
}

impl Engine {
    /// All its state as JSON, with the pack's fingerprint. Events not yet drained are not in it,
    /// and the host saves its own world.
    pub fn save(&self) -> String {
        let save = Save { format: FORMAT, pack: fingerprint(&self.book), state: &self.state };
        // Only a map with keys that are not text can fail, and a ledger is written as a list.
        serde_json::to_string(&save).unwrap_or_default()
    }

    /// The engine that was saved, at the time that it was saved.
    pub fn restore(book: Arc<Rulebook>, save: &str) -> Result<Self, RestoreError> {
        let Version { format } = serde_json::from_str(save)?;
        if format > FORMAT {
            return Err(RestoreError::Newer(format));
        }
        let Save::<State> { pack, state, .. } = serde_json::from_str(save)?;
        if pack != fingerprint(&book) {
            return Err(RestoreError::OtherPack);
        }
        if state.now > END_OF_TIME {
            return Err(RestoreError::Damaged("its clock is past the end of time".into()));
        }
        Ok(Self::resume(book, state))
    }
}
