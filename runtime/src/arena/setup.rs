//! An arena made ready for one spell, as the commands `cast` and `simulate` need it.

use serde_json::{Map, Value as Json, json};
use spellwright_schema::{Activator, Pool, Spell};

use super::casting::CastRequest;
use super::spawn::TARGET_PLACE;
use super::venue::Castable;
use super::{Arena, ArenaError, Done, Entry, Venue};
use crate::reuse::clone_by_field;
use crate::{Event, Millis, MobileId, Outcome, Point, Source};

/// Who casts at whom, and how they differ from the usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The caster's template. Without it, a player with every stat and skill at 100, full books
    /// and ample reagents.
    pub caster: Option<String>,
    /// The target's template. Without it, a player with stats at 100 and no skills.
    pub target: Option<String>,
    /// Whether the spell is read from a scroll.
    pub scroll: bool,
    /// The pick from the spell's list. Without it, the first.
    pub choice: Option<String>,
    /// Paths and their values, in order. `cast.NAME` is an option of the cast.
    pub settings: Vec<(String, String)>,
}

impl Setup {
    /// An arena with the two in it, in which creatures fight back and gauges refill.
    pub fn arena<'a>(&self, venue: &'a Venue<'a>, seed: u64) -> Result<Arena<'a>, ArenaError> {
        self.populate(venue, seed, |arena| {
            self.add_caster(arena)?;
            self.add_target(arena).map(drop)
        })
    }

    /// The same with the two fighting each other, each with its spell if it has one. A target that
    /// has a spell and no template is the caster's equal in skills, books and reagents.
    pub(crate) fn duel<'a>(
        &self,
        venue: &'a Venue<'a>,
        spells: [Option<&str>; 2],
        seed: u64,
    ) -> Done<Arena<'a>> {
        self.populate(venue, seed, |arena| {
            let caster = self.add_caster(arena)?;
            let target = match (&self.target, spells[1]) {
                (None, Some(_)) => arena.add_builtin("target", "caster", TARGET_PLACE),
                _ => self.add_target(arena)?,
            };
            for (side, enemy, spell) in [(caster, target, spells[0]), (target, caster, spells[1])] {
                // Area spells spare innocent players, and neither side of a duel is one.
                arena.actor_mut(side)?.flags.innocent = false;
                arena.attack(side, enemy, spell)?;
            }
            Ok(())
        })
    }

    fn populate<'a>(
        &self,
        venue: &'a Venue<'a>,
        seed: u64,
        add_mobiles: impl FnOnce(&mut Arena<'a>) -> Done,
    ) -> Done<Arena<'a>> {
        let mut arena = Arena::empty(venue, seed);
        arena.ground.regeneration = true;
        add_mobiles(&mut arena)?;
        self.settings.iter().try_for_each(|(path, value)| arena.set_given(path, value))?;
        Ok(arena)
    }

    /// An arena with all that a spell needs, in which nothing else happens.
    pub fn stage<'a>(
        &self,
        venue: &'a Venue<'a>,
        spell: &str,
        seed: u64,
    ) -> Result<Staged<'a>, ArenaError> {
        self.stage_found(venue, venue.find_castable(spell)?, seed)
    }

    fn stage_found<'a>(
        &self,
        venue: &'a Venue<'a>,
        spell: Castable<'a>,
        seed: u64,
    ) -> Done<Staged<'a>> {
        let mut arena = Arena::empty(venue, seed);
        (arena.focus, arena.ground.fights) = (Some(spell.rules), false);
        let mut request = CastRequest::new(spell, self.add_caster(&mut arena)?);
        let target = match arena.summon_target(spell.spell, self.target.as_deref())? {
            Some(summon) => summon,
            None => self.add_target(&mut arena)?,
        };
        request.aim = arena.stage_prop(&request, target)?.map(Into::into);
        let paths: Vec<String> =
            self.settings.iter().map(|(path, _)| path.trim().to_lowercase()).collect();
        for (path, (_, value)) in paths.iter().zip(&self.settings) {
            match path.strip_prefix("cast.") {
                Some(key) => request.option(key, value).map_err(|error| error.setting(path))?,
                None => arena.set_given(path, value)?,
            }
        }
        if self.scroll {
            request.source = Source::Scroll(arena.hand_scroll(request.caster, spell.spell)?);
        }
        // The default caster is a player, who stands in for the creature.
        if self.caster.is_none()
            && spell.spell.activation.is_some_and(|how| how.by == Activator::Creature)
        {
            request.source = Source::Free;
        }
        self.choice.as_ref().map_or(Ok(()), |word| request.choose(word))?;
        let given: Vec<&str> = paths.iter().map(String::as_str).collect();
        arena.stage_scene(&mut request, target, &given)?;
        arena.supply_object(&mut request)?;
        spell.system.stage(&mut arena, &mut request, &given)?;
        arena.log.retain(|entry| matches!(entry, Entry::Staged(_)));
        Ok(Staged { arena, request, target })
    }

    fn add_caster(&self, arena: &mut Arena<'_>) -> Done<MobileId> {
        let caster = match &self.caster {
            Some(template) => arena.spawn("caster", template, Point::default())?,
            None => arena.add_builtin("caster", "caster", Point::default()),
        };
        arena.ground.usual_actor = Some(caster);
        Ok(caster)
    }

    fn add_target(&self, arena: &mut Arena<'_>) -> Done<MobileId> {
        match &self.target {
            Some(template) => arena.spawn("target", template, TARGET_PLACE),
            None => Ok(arena.add_builtin("target", "player", TARGET_PLACE)),
        }
    }

    /// Whether a mobile is rolled from a template, so that the scene differs from seed to seed.
    pub(crate) fn has_templates(&self) -> bool {
        self.caster.is_some() || self.target.is_some()
    }

    /// The same with its templates and region named by their ids, which are the quickest to find again.
    pub(crate) fn resolved(&self, venue: &Venue<'_>) -> Done<Self> {
        let id = |name: &String| {
            Ok(venue.mobile_template(name)?.map_or_else(|| name.clone(), |it| it.id.to_string()))
        };
        let [caster, target]: [Done<_>; 2] =
            [&self.caster, &self.target].map(|name| name.as_ref().map(id).transpose());
        let mut settings = self.settings.clone();
        for (_, name) in settings.iter_mut().filter(|(path, _)| path == "arena.region") {
            if let Ok(region) = venue.find_region(name) {
                *name = region.id.to_string();
            }
        }
        Ok(Self { caster: caster?, target: target?, settings, ..self.clone() })
    }
}

impl ArenaError {
    fn setting(self, path: &str) -> Self {
        Self::new(format!("cannot set `{path}`: {self}"))
    }
}

impl Arena<'_> {
    fn set_given(&mut self, path: &str, value: &str) -> Done {
        self.set(path, value).map_err(|error| error.setting(path))
    }
}

/// A cast that is ready to be made.
pub struct Staged<'a> {
    arena: Arena<'a>,
    request: CastRequest<'a>,
    target: MobileId,
}

clone_by_field!(Staged<'_> { arena, request, target });

impl<'a> Staged<'a> {
    /// The arena. Before the cast its log holds what was staged.
    pub fn arena(&self) -> &Arena<'a> {
        &self.arena
    }

    /// The same, to change.
    pub fn arena_mut(&mut self) -> &mut Arena<'a> {
        &mut self.arena
    }

    /// The spell.
    pub fn spell(&self) -> &'a Spell {
        self.request.spell.spell
    }

    /// The caster.
    pub fn caster(&self) -> MobileId {
        self.request.caster
    }

    /// The mobile called `target`, whether or not the spell is aimed at it.
    pub fn target(&self) -> MobileId {
        self.target
    }

    pub(crate) fn cast_from(&mut self, source: Source) {
        self.request.source = source;
    }

    pub(crate) fn dice(&mut self) -> &mut crate::dice::Dice {
        &mut self.arena.engine.state.dice
    }

    /// Becomes the scene of `first` with other dice. Mobiles from templates are rolled again.
    pub(crate) fn restage(&mut self, first: &Self, setup: &Setup, seed: u64) -> Done {
        if setup.has_templates() {
            // Copied over, to keep the engine's buffers and the results that it remembers.
            self.clone_from(&setup.stage_found(first.arena.venue, first.request.spell, seed)?);
        } else {
            self.clone_from(first);
            self.arena.reseed(seed);
        }
        Ok(())
    }

    /// Casts, takes whatever the spell offers, and then waits for `watch`, or without it until
    /// all that ends within the hour has ended.
    pub fn cast(&mut self, watch: Option<Millis>) -> Result<Outcome, ArenaError> {
        let (arena, caster) = (&mut self.arena, self.request.caster);
        arena.cast(self.request.clone())?;
        for mobile in [caster, self.target] {
            if let Some(first) = arena.ground.actor(mobile).and_then(|it| it.question.first()) {
                arena.tell(format!("{} chooses {first}", arena.name(mobile)));
                arena.answer(mobile, None)?;
            }
        }
        let outcome = arena.last.outcome;
        match watch {
            Some(millis) => arena.wait(millis)?,
            None => arena.run_until_effects_end()?,
        }
        outcome.ok_or_else(|| ArenaError::new("the cast never ended"))
    }

    /// What `spellwright cast --json` prints of a cast that has been made.
    pub fn to_json(&self, outcome: Outcome) -> Map<String, Json> {
        let (arena, spell) = (&self.arena, self.spell());
        let gauges = |mobile| {
            let now = |pool| arena.ground.actor(mobile).map_or(0, |it| it.gauge(pool).now);
            json!({ "hits": now(Pool::Hits), "mana": now(Pool::Mana) })
        };
        let mut summary = Map::new();
        summary.insert("spell".into(), spell.key.as_str().into());
        summary.insert("system".into(), spell.system.as_str().into());
        summary.insert("outcome".into(), outcome.name().into());
        let (mut staged, mut events) = (Vec::new(), Vec::new());
        for entry in &arena.log {
            match entry {
                Entry::Staged(text) => staged.push(Json::from(text.as_str())),
                Entry::Event(timed) => {
                    self.request.spell.system.summarise(&timed.event, &mut summary);
                    if let Event::Refused { reason, cliloc, .. } = &timed.event {
                        let refusal = json!({ "reason": reason, "cliloc": cliloc });
                        summary.entry("refusal").or_insert(refusal);
                    }
                    events.push(arena.event_json(timed));
                }
                _ => {}
            }
        }
        summary.insert("staged".into(), staged.into());
        summary.insert("events".into(), events.into());
        summary.insert("caster".into(), gauges(self.request.caster));
        summary.insert("target".into(), gauges(self.target));
        summary
    }
}
