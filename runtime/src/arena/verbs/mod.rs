//! The actions that `play` and scenarios share.

mod acting;
mod asking;
mod building;

use super::{Arena, ArenaError, Done, Line, systems};
use crate::MobileId;

/// One action.
pub(super) struct Verb {
    /// Its name, then what it takes. Only one with a `=` in this is given options.
    pub(super) usage: &'static str,
    pub(super) about: &'static str,
    pub(super) run: fn(&mut Arena<'_>, MobileId, &Line) -> Done,
}

impl Verb {
    pub(super) fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

const GROUPS: [(&str, &[Verb]); 3] =
    [("Acting", acting::VERBS), ("Building", building::VERBS), ("Asking", asking::VERBS)];

const SYNONYMS: [(&str, &str); 6] = [
    ("?", "help"),
    ("status", "look"),
    ("show", "get"),
    ("move", "walk"),
    ("go", "walk"),
    ("abort", "cancel"),
];

fn own_verbs() -> impl Iterator<Item = &'static Verb> {
    GROUPS.into_iter().flat_map(|(_, verbs)| verbs)
}

fn canonical_verb(word: &str) -> &str {
    SYNONYMS.iter().find(|(synonym, _)| *synonym == word).map_or(word, |(_, name)| name)
}

fn unknown<'v>(word: &str, known: impl Iterator<Item = &'v Verb>) -> ArenaError {
    let hint = spellwright_schema::internal::did_you_mean(word, known.map(Verb::name));
    let hint = hint.unwrap_or_else(|| "`help` lists them".to_owned());
    ArenaError::new(format!("there is no action `{word}`; {hint}"))
}

/// Refuses a verb that no rule set knows.
pub(crate) fn check_verb(word: &str) -> Done {
    let all = || own_verbs().chain(systems::ALL.iter().flat_map(|system| system.verbs()));
    if all().any(|verb| verb.name() == canonical_verb(word)) {
        Ok(())
    } else {
        Err(unknown(word, all()))
    }
}

impl<'a> Arena<'a> {
    /// Carries out a line such as `cast fireball at target`. What it causes goes in the log.
    pub fn perform(&mut self, text: &str) -> Result<(), ArenaError> {
        let Some(line) = Line::parse(text)? else { return Ok(()) };
        let actor = match &line.actor {
            Some(name) => self.mobile(name)?,
            None => self.ground.usual_actor.unwrap_or(MobileId(0)),
        };
        let verb = self.verb(canonical_verb(&line.verb), actor)?;
        if let Some((key, _)) = line.options.first().filter(|_| !verb.usage.contains('=')) {
            return Err(ArenaError::new(format!("`{key}=` does not fit `{}`", verb.usage)));
        }
        self.check_limits()?;
        self.drop_stale_rolls(matches!(verb.name(), "cast" | "begin" | "use"));
        (verb.run)(self, actor, &line)?;
        self.greet_ghosts();
        Ok(())
    }

    pub(super) fn verbs(&self) -> impl Iterator<Item = &'static Verb> + use<'a> {
        own_verbs().chain(self.systems().flat_map(|system| system.verbs()))
    }

    /// Of two verbs with one name, that of a rule set with a record of the actor comes first.
    fn verb(&self, word: &str, actor: MobileId) -> Done<&'static Verb> {
        let named = |verb: &&Verb| verb.name() == word;
        let preferred = self.systems().find_map(|system| {
            system.verbs().iter().find(named).filter(|_| !system.sheet(self, actor).is_empty())
        });
        preferred.or_else(|| self.verbs().find(named)).ok_or_else(|| unknown(word, self.verbs()))
    }
}
