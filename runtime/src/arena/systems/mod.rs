//! What each rule set adds to the arena: its paths, staging, verbs and sentences.

mod anarea;
mod cambridge;
mod cdlib;
mod tabletop;
mod uo;

use serde_json::{Map, Value as Json};
use spellwright_schema::{Number, Rules, Spell};

use super::casting::CastRequest;
use super::verbs::Verb;
use super::{Arena, ArenaError, Done};
use crate::{Event, Millis, MobileId, Term};

pub(super) const ALL: &[&dyn System] =
    &[&uo::Uo, &cdlib::Cdlib, &cambridge::Cambridge, &anarea::Anarea];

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
    fn stage<'a>(
        &self,
        _arena: &mut Arena<'a>,
        _request: &mut CastRequest<'a>,
        _given: &[&str],
    ) -> Done {
        Ok(())
    }

    /// Adjusts every cast just before the engine gets it.
    fn prepare<'a>(&self, _arena: &mut Arena<'a>, _request: &mut CastRequest<'a>) -> Done {
        Ok(())
    }

    /// When a mobile has recovered from its last cast.
    fn ready_at(&self, _arena: &Arena<'_>, _who: MobileId) -> Millis {
        0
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
}

impl<'a> Arena<'a> {
    /// The system of a rule set that a mobile last cast by, or else the one in focus, or the first.
    fn system_for(
        &self,
        rules: &dyn System,
        word: &str,
        who: MobileId,
    ) -> Done<&'a spellwright_schema::System> {
        let last = self.actor(who)?.traits.words.get(word);
        let served = || self.venue.pack.systems.iter().filter(|it| rules.serves(&it.rules));
        let found = (served().find(|it| last.is_some_and(|name| it.name == name.as_str())))
            .or_else(|| {
                served().find(|it| self.focus.is_some_and(|focus| std::ptr::eq(focus, &it.rules)))
            })
            .or_else(|| served().next());
        found.ok_or_else(|| ArenaError::new(format!("the pack has no {word} system")))
    }

    /// Gives a mobile a number that it lacks.
    fn default_number(&mut self, who: MobileId, name: &str, value: impl Into<Number>) -> Done {
        if self.actor(who)?.traits.numbers.contains_key(name) {
            Ok(())
        } else {
            self.set_number(who, name, value.into())
        }
    }

    /// Whether a mobile is of the built-in kind `caster`, who has all that any spell needs.
    fn is_default_caster(&self, who: MobileId) -> bool {
        self.ground.actor(who).is_some_and(|actor| actor.traits.other_skills > Number::ZERO)
    }

    /// Says which of the caster's figures the user has left to the arena.
    fn note_defaults(
        &mut self,
        who: MobileId,
        names: impl IntoIterator<Item: AsRef<str>>,
        given: &[&str],
    ) -> Done {
        let (actor, name) = (self.actor(who)?, self.name(who));
        let mut left: Vec<String> = Vec::new();
        for key in names {
            let (key, told) =
                (key.as_ref(), format!("{} {}", key.as_ref(), actor.number(key.as_ref())));
            if !given.contains(&format!("{name}.{key}").as_str()) && !left.contains(&told) {
                left.push(told);
            }
        }
        if !left.is_empty() {
            self.note(format!("{name} has {}", left.join(", ")));
        }
        Ok(())
    }
}

/// A sum on one line: `+2 INT 17, +14 d20, -12 difficulty`.
fn terms_text(terms: &[Term]) -> String {
    let term = |term: &Term| format!("{:+} {}", term.value, term.name);
    terms.iter().map(term).collect::<Vec<_>>().join(", ")
}
