//! From what a user asks for to the engine's [`Cast`].

use compact_str::CompactString;
use spellwright_schema::internal::slug;
use spellwright_schema::{Action, Alternative, Number, Rules, TargetKind};

use super::line::figure;
use super::paths::point;
use super::venue::Castable;
use super::{Arena, ArenaError, Done};
use crate::rules::tabletop::PLANES;
use crate::{Cast, Command, ItemId, MobileId, Source, Target};

/// A cast that the user has asked for, which staging may still complete.
#[derive(Clone)]
pub(super) struct CastRequest<'a> {
    pub(super) spell: Castable<'a>,
    pub(super) caster: MobileId,
    pub(super) aim: Option<Target>,
    pub(super) others: Vec<MobileId>,
    pub(super) source: Source,
    pub(super) choice: Option<CompactString>,
    pub(super) options: Vec<(CompactString, Number)>,
}

impl<'a> CastRequest<'a> {
    pub(super) fn new(spell: Castable<'a>, caster: MobileId) -> Self {
        Self {
            spell,
            caster,
            aim: None,
            others: Vec::new(),
            source: Source::Book,
            choice: None,
            options: Vec::new(),
        }
    }

    /// Adds one of the options that the spell's rule set takes, such as `time=1/4`.
    pub(super) fn option(&mut self, key: &str, value: &str) -> Done {
        let known = self.spell.system.cast_options(self.spell.spell);
        if !known.iter().any(|option| option == key) {
            let what = format!("option for a cast of `{}` called", self.spell.spell.key);
            return Err(ArenaError::unknown(&what, key, known.iter().map(String::as_str)));
        }
        let plane =
            PLANES.iter().position(|plane| key == "plane" && plane.eq_ignore_ascii_case(value));
        let number = plane.map_or_else(|| figure(value), |plane| Ok(Number::from(plane as i64)))?;
        self.options.push((key.into(), number));
        Ok(())
    }

    /// Picks from the spell's list, by name or by position.
    pub(super) fn choose(&mut self, word: &str) -> Done {
        let (key, list) = (&self.spell.spell.key, self.spell.choices());
        if list.is_empty() {
            return Err(ArenaError::new(format!("`{key}` has no list to choose from")));
        }
        self.choice = Some(pick(word, list.iter().map(|option| option.name.as_str()))?);
        Ok(())
    }

    fn cast(&self) -> Cast {
        Cast {
            target: self.aim,
            others: self.others.clone(),
            source: self.source,
            choice: self.choice.clone(),
            options: self.options.clone(),
            ..Cast::new(self.caster, self.spell.id)
        }
    }
}

fn pick<'o>(word: &str, options: impl Iterator<Item = &'o str> + Clone) -> Done<CompactString> {
    let by_position = || options.clone().nth(word.parse::<usize>().ok()?.checked_sub(1)?);
    let found = options.clone().find(|option| slug(option) == slug(word)).or_else(by_position);
    found.map(Into::into).ok_or_else(|| ArenaError::unknown("choice", word, options))
}

impl<'a> Castable<'a> {
    /// The list that its caster picks from.
    pub(super) fn choices(&self) -> &'a [Alternative] {
        let list = self.spell.effects.iter().find_map(|effect| match &effect.action {
            Action::Choose { options } => Some(options.as_slice()),
            _ => None,
        });
        list.unwrap_or_default()
    }

    /// Spells from forms and tables seldom say what they are aimed at; those take a mobile.
    pub(super) fn target_kind(&self) -> TargetKind {
        let unstated =
            if matches!(self.rules, Rules::Uo(_)) { TargetKind::None } else { TargetKind::Mobile };
        self.spell.target.unwrap_or(unstated)
    }
}

impl<'a> Arena<'a> {
    /// Starts a cast, and gives whether the engine took it.
    pub(super) fn begin(&mut self, mut request: CastRequest<'a>) -> Done<bool> {
        self.supply_object(&mut request)?;
        request.spell.system.prepare(self, &mut request)?;
        Ok(self.command(request.cast()).is_ok())
    }

    /// Waits until the caster has recovered, casts, and runs until the spell has landed.
    pub(super) fn cast(&mut self, request: CastRequest<'a>) -> Done {
        let (caster, ready) = (request.caster, request.spell.system.ready_at(self, request.caster));
        if ready > self.now() && self.engine.casting(caster).is_none() {
            self.wait(ready - self.now())?;
        }
        if self.begin(request)? { self.finish_cast(caster) } else { Ok(()) }
    }

    /// Answers a mobile's question, by default with its first option.
    pub(super) fn answer(&mut self, mobile: MobileId, choice: Option<&str>) -> Done {
        let options = &self.actor(mobile)?.question;
        let choice = match choice {
            Some(word) if !options.is_empty() => pick(word, options.iter().map(|it| &**it))?,
            _ => options.first().cloned().unwrap_or_default(),
        };
        self.actor_mut(mobile)?.question.clear();
        match self.command(Command::Answer { mobile, choice }) {
            Ok(()) => self.finish_cast(mobile),
            Err(_) => Ok(()),
        }
    }

    /// What a user means by `me`, a name or `x,y`.
    pub(super) fn target_named(&self, actor: MobileId, word: &str) -> Done<Target> {
        if word.contains(',') {
            return point(word, self.actor(actor)?.at.map).map(Target::Location);
        }
        if ["me", "self"].iter().any(|me| word.eq_ignore_ascii_case(me)) {
            return Ok(actor.into());
        }
        let id = self.named(word)?;
        // What has gone is passed on as a mobile, so that it is the engine that refuses it.
        Ok(if self.ground.thing(ItemId(id)).is_some() {
            ItemId(id).into()
        } else {
            MobileId(id).into()
        })
    }

    /// A spell's aim when the caster has a mobile in mind.
    pub(super) fn aim_at_mobile(&self, spell: Castable<'_>, mobile: MobileId) -> Option<Target> {
        match spell.target_kind() {
            TargetKind::Mobile => Some(mobile.into()),
            TargetKind::Location => Some(self.ground.actor(mobile)?.at.into()),
            TargetKind::Item => None,
            TargetKind::None => Some(Target::None),
        }
    }

    /// Whom a cast is meant for when the line does not say: `target`, or for `target` the `caster`.
    pub(super) fn usual_target(&self, caster: MobileId) -> MobileId {
        let mut others = ["target", "caster"].into_iter().filter_map(|name| self.mobile(name).ok());
        others.find(|&other| other != caster).unwrap_or(caster)
    }
}
