//! What each rule set adds to the arena: its paths, staging, verbs and sentences.

mod uo;

use serde_json::{Map, Value as Json};
use spellwright_schema::{Rules, Spell};

use super::casting::Wish;
use super::verbs::Verb;
use super::{Arena, Done};
use crate::state::State;
use crate::{Event, Millis, MobileId};

pub(super) const ALL: &[&dyn System] = &[&uo::Uo];

/// A rule set as the arena sees it. It is consulted only when the pack has a system that it serves.
pub(super) trait System: Sync {
    /// Whether these are its rules.
    fn serves(&self, rules: &Rules) -> bool;

    /// Its keys below a mobile, such as `level` in `caster.level`, for completion and suggestions.
    fn keys(&self, _arena: &Arena<'_>) -> Vec<String> {
        Vec::new()
    }

    /// Sets a key of a mobile, and gives whether it is one of its own. The arena sees the key too.
    fn set(&self, _arena: &mut Arena<'_>, _who: MobileId, _key: &str, _value: &str) -> Done<bool> {
        Ok(false)
    }

    /// Sets a whole path that starts with no mobile or item, and gives whether it is its own.
    fn set_other(&self, _arena: &mut Arena<'_>, _path: &str, _value: &str) -> Done<bool> {
        Ok(false)
    }

    /// The value of a key of a mobile. It is asked before the arena is.
    fn get(&self, _arena: &Arena<'_>, _who: MobileId, _key: &str) -> Option<String> {
        None
    }

    /// What `look` shows of a mobile, a line each; nothing for one that it has no record of.
    /// Of two verbs with one name, that of a rule set with a record of the actor is used.
    fn sheet(&self, _arena: &Arena<'_>, _who: MobileId) -> Vec<String> {
        Vec::new()
    }

    /// The `NAME`s that `--set cast.NAME=…` and `cast SPELL NAME=…` may give for a spell.
    fn cast_options(&self, _spell: &Spell) -> Vec<String> {
        Vec::new()
    }

    /// Sets up what a spell needs, for the commands `cast` and `simulate`, and
    /// says so with `arena.note`. The user's `--set` paths, `given`, are set already.
    fn stage<'a>(&self, _arena: &mut Arena<'a>, _wish: &mut Wish<'a>, _given: &[&str]) -> Done {
        Ok(())
    }

    /// The last word on every cast, just before the engine gets it.
    fn prepare<'a>(&self, _arena: &mut Arena<'a>, _wish: &mut Wish<'a>) -> Done {
        Ok(())
    }

    /// When a mobile has recovered from its last cast.
    fn ready_at(&self, _arena: &Arena<'_>, _who: MobileId) -> Millis {
        0
    }

    /// Whether it gives a mobile its mana back itself, so that UO's regeneration must not.
    fn regenerates(&self, _arena: &Arena<'_>, _who: MobileId) -> bool {
        false
    }

    /// Its own verbs.
    fn verbs(&self) -> &'static [Verb] {
        &[]
    }

    /// The sentence, of one line or more, for an event; an empty one leaves it out of the
    /// timeline. It is asked before the arena's own wording.
    fn sentence(&self, _arena: &Arena<'_>, _event: &Event) -> Option<String> {
        None
    }

    /// Adds what an event contributes to the top level of `cast --json`.
    fn summarise(&self, _event: &Event, _summary: &mut Map<String, Json>) {}

    /// Copies what outlasts an edit of the pack from a saved engine's state to a fresh one. Spell
    /// numbers in the old state no longer mean anything.
    fn carry_over(&self, _old: &State, _new: &mut State) {}
}
