//! Prompts to a player: choosing from a spell's list, and accepting a resurrection.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Alternative, Effects, Number};

use crate::step::{Done, Frame, Step, Stop, ensure};
use crate::{Cast, Change, Event, Millis, MobileId, Outcome, Refusal, rules};

const ACCEPT: &str = "accept";
const DECLINE: &str = "decline";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    Choice { cast: Cast, until: Millis },
    Life { frame: Frame, effects: Effects },
}

fn value_of(options: &[Alternative], position: usize) -> Number {
    let own = options.get(position).and_then(|option| option.value);
    own.unwrap_or_else(|| Number::from(position as i64 + 1))
}

impl Step<'_> {
    /// Puts a cast's pick in its frame. Without one, the caster is asked and the cast ends.
    #[inline]
    pub(crate) fn resolve_choice(&mut self, cast: &Cast, frame: &mut Frame) -> Done<bool> {
        let prepared = self.book.prepared(cast.spell).filter(|prepared| prepared.has_options);
        match prepared.and_then(|prepared| prepared.options()) {
            Some(options) => self.choose_among(options, cast, frame),
            None => Ok(true),
        }
    }

    #[inline(never)]
    fn choose_among(
        &mut self,
        options: &[Alternative],
        cast: &Cast,
        frame: &mut Frame,
    ) -> Done<bool> {
        if let Some(choice) = &cast.choice {
            let position =
                options.iter().position(|it| it.name == *choice).ok_or(Refusal::NoSuchChoice)?;
            ensure(self.holds(options[position].when.as_ref(), frame)?, Refusal::Unskilled)?;
            frame.choice = Some(position);
            frame.set("choice", value_of(options, position));
            return Ok(true);
        }
        let mut offered = Vec::new();
        for option in options {
            offered.extend(
                self.holds(option.when.as_ref(), frame)?.then(|| option.name.as_str().into()),
            );
        }
        ensure(!offered.is_empty(), Refusal::Unskilled)?;
        let until = self.now().saturating_add(self.book.uo(frame.spell).choice_lasts.millis());
        let again = Cast { target: Some(frame.aim), ..cast.clone() };
        self.state.questions.insert(cast.caster, Question::Choice { cast: again, until });
        self.emit(Event::Asked {
            mobile: cast.caster,
            spell: self.key(frame.spell),
            options: offered,
        });
        self.end_cast(cast.caster, cast.spell, frame.aim, Outcome::Asked);
        Ok(false)
    }

    /// Where no one could be asked, as in a spell that another casts, the first is taken.
    pub(super) fn run_choice(&mut self, options: &[Alternative], frame: &mut Frame) -> Done {
        let position = frame.choice.unwrap_or(0);
        frame.set("choice", value_of(options, position));
        let Some(option) = options.get(position) else { return Ok(()) };
        if let Some(id) = &option.place {
            let unknown = || Stop::fault(format!("there is no location `{id}`"));
            frame.place = self.world.locate(self.book.location(id).ok_or_else(unknown)?);
        }
        self.run_inside(&option.effects, frame)
    }

    pub(super) fn offer_resurrection(&mut self, effects: &Effects, frame: &Frame) {
        let mobile = frame.target;
        if self.view(mobile).is_some_and(|view| view.dead) {
            let offer = Question::Life { frame: frame.detached(mobile), effects: effects.clone() };
            self.state.questions.insert(mobile, offer);
            let options = vec![ACCEPT.into(), DECLINE.into()];
            self.emit(Event::Asked { mobile, spell: self.key(frame.spell), options });
        }
    }

    pub(crate) fn answer(&mut self, mobile: MobileId, choice: CompactString) -> Done {
        let view = self.mobile(mobile)?;
        match self.state.questions.remove(&mobile).ok_or(Refusal::NotAsked)? {
            Question::Choice { cast, until } => {
                ensure(self.now() <= until, Refusal::NotAsked)?;
                rules::begin(self, Cast { choice: Some(choice), ..cast })
            }
            Question::Life { .. } if choice == DECLINE => Ok(()),
            Question::Life { mut frame, effects } => {
                ensure(choice == ACCEPT, Refusal::NoSuchChoice)?;
                ensure(view.dead, Refusal::NotDead)?;
                rules::activation::check_offer(self, &frame, view.position)?;
                self.grounded(view.position).ok_or(Refusal::NoRoomToRise)?;
                self.change(Change::Resurrect { mobile });
                self.emit(Event::Resurrected { mobile });
                // The host gives the hits, so the effects wait until it has.
                frame.target = mobile;
                self.schedule(0, crate::state::Timer::Effects(Box::new(frame), effects));
                Ok(())
            }
        }
    }
}
