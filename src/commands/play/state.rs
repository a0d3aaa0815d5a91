//! The file of `play --state`, which remembers the pack that it was played with.

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::{Arena, Venue};
use spellwright_schema::{Pack, Spell};

use crate::failure::Failure;
use crate::staged::Staged;

/// What tells an edited pack from a different one: its name, and a sample of its spells.
#[derive(Serialize, Deserialize)]
struct PackIdentity {
    name: String,
    spells: Vec<String>,
}

impl PackIdentity {
    const SAMPLE_SIZE: usize = 16;

    fn of(pack: &Pack) -> Self {
        let step = pack.spells.len().div_ceil(Self::SAMPLE_SIZE).max(1);
        let spells = pack.spells.iter().step_by(step).map(full_key).collect();
        Self { name: pack.manifest.name.clone(), spells }
    }

    /// Whether `pack` has the same name and at least half of the sampled spells.
    fn matches(&self, pack: &Pack) -> bool {
        let kept = pack.spells.iter().filter(|spell| self.spells.contains(&full_key(spell)));
        pack.manifest.name == self.name && 2 * kept.count() >= self.spells.len()
    }
}

fn full_key(spell: &Spell) -> String {
    format!("{}:{}", spell.system, spell.key)
}

/// The parts of a saved arena that say which pack it belongs to.
#[derive(Deserialize)]
struct Saved {
    engine: Json,
    /// The first release did not write this.
    played_with: Option<PackIdentity>,
}

pub(super) struct StateFile<'a> {
    path: &'a Path,
    book: &'a Arc<Rulebook>,
    identity: PackIdentity,
}

impl<'a> StateFile<'a> {
    pub(super) fn new(path: &'a Path, book: &'a Arc<Rulebook>) -> Self {
        Self { path, book, identity: PackIdentity::of(book.pack()) }
    }

    pub(super) fn exists(&self) -> bool {
        self.path.exists()
    }

    pub(super) fn cannot_open(&self, cause: impl Display) -> Failure {
        Failure::new(format_args!("cannot open {}: {cause}", self.path.display()))
    }

    /// Opens the arena. What a changed pack lacks is ended for good, so it must be an edit of
    /// the one that was played with and have no errors, unless `force` is set.
    pub(super) fn open<'v>(
        &self,
        venue: &'v Venue<'v>,
        has_errors: bool,
        force: bool,
    ) -> Result<Arena<'v>, Failure> {
        let text = fs::read_to_string(self.path).map_err(|cause| self.cannot_open(cause))?;
        let arena = Arena::restore(venue, &text).map_err(|cause| self.cannot_open(cause))?;
        let saved: Saved = serde_json::from_str(&text).map_err(|cause| self.cannot_open(cause))?;
        if force || self.book.wrote(&saved.engine.to_string()) {
            return Ok(arena);
        }
        match saved.played_with {
            _ if has_errors => Err(self.cannot_open(
                "the pack has changed since it was saved and has errors; mend them, or pass --force",
            )),
            Some(old) if !old.matches(self.book.pack()) => Err(self.cannot_open(format_args!(
                "it was saved with a different pack, `{}`; name that one, or pass --force to move it to this one",
                old.name
            ))),
            Some(_) => Ok(arena),
            None => Err(self.cannot_open(
                "it was saved with a different pack, or with this one before a change, and a save of the first release does not say which; if this is its pack, pass --force once",
            )),
        }
    }

    pub(super) fn save(&self, arena: &Arena<'_>) -> Result<(), Failure> {
        let text = serde_json::from_str(&arena.save()).and_then(|mut save: Map<String, Json>| {
            save.insert("played_with".into(), serde_json::to_value(&self.identity)?);
            serde_json::to_vec_pretty(&save)
        });
        let text = text.map_err(|cause| Failure::cannot("write", self.path)(cause.into()))?;
        Staged::new(self.path, &text)?.commit()
    }
}
