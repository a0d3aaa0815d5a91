//! Effects with a duration, and repeating effects.

use spellwright_schema::{Disguise, Effect, Formula, Overlap, Repeat, Status};

use crate::state::Timer;
use crate::status::{ActiveStatus, Cleanup, INVISIBILITY, PARALYSIS, REFLECTION, StatusId};
use crate::step::{Done, Frame, Step, Stop};
use crate::{Change, Ending, Event, Look, Millis, MobileId, rules};

impl Step<'_> {
    /// A second paralysis does not extend the first.
    pub(super) fn paralyze(&mut self, lasts: &Formula, frame: &Frame) -> Done {
        let (lasts, target) = (self.millis(lasts, frame)?, frame.target);
        if self.can_be_hurt(target) && !self.state.has(target, PARALYSIS) {
            rules::disturb(self, target, None)?;
            self.begin_status(target, ActiveStatus::new(PARALYSIS, frame), Some(lasts));
        }
        Ok(())
    }

    pub(super) fn hide(&mut self, lasts: &Formula, frame: &Frame) -> Done {
        let (lasts, mobile) = (self.millis(lasts, frame)?, frame.target);
        let Some(view) = self.view_mut(mobile).filter(|view| !view.dead) else { return Ok(()) };
        view.hidden = true;
        self.end_named(mobile, INVISIBILITY, Ending::Replaced);
        self.change(Change::Hide { mobile, hidden: true });
        let status = ActiveStatus::new(INVISIBILITY, frame).with_cleanup(Cleanup::Hide);
        self.begin_status(mobile, status, Some(lasts));
        Ok(())
    }

    pub(super) fn reflect(&mut self, lasts: Option<&Formula>, frame: &Frame) -> Done {
        let lasts = self.millis_if(lasts, frame)?;
        if self.apply_stacking(frame.target, REFLECTION, Overlap::Replace, lasts) {
            self.begin_status(frame.target, ActiveStatus::new(REFLECTION, frame), lasts);
        }
        Ok(())
    }

    pub(super) fn named_status(&mut self, status: &Status, frame: &Frame) -> Done {
        let lasts = self.millis_if(status.lasts.as_ref(), frame)?;
        let value = status.value.as_ref().map(|value| self.eval(value, frame)).transpose()?;
        if !self.apply_stacking(frame.target, &status.name, status.stacking, lasts) {
            return Ok(());
        }
        let mut running = ActiveStatus::new(&status.name, frame);
        (running.value, running.linked) = (value, status.linked);
        running.broken_by.clone_from(&status.broken_by);
        let id = self.begin_status(frame.target, running, lasts);
        self.run_within_status(id, &status.effects, frame)
    }

    pub(super) fn disguise(&mut self, disguise: &Disguise, frame: &Frame) -> Done {
        let (lasts, mobile) = (Some(self.millis(&disguise.lasts, frame)?), frame.target);
        if !self.apply_stacking(mobile, &disguise.name, disguise.stacking, lasts) {
            return Ok(());
        }
        self.end_statuses(mobile, Ending::Replaced, |status| status.undo == Cleanup::Disguise);
        let female = self.view(mobile).is_some_and(|view| view.female);
        let list = disguise.female_names.as_ref().filter(|_| female).or(disguise.names.as_ref());
        let names = list.map(|list| self.book.names(list)).unwrap_or_default();
        let look = Look {
            body: self.graphic(disguise.body.as_ref(), frame)?,
            hue: self.graphic(disguise.hue.as_ref(), frame)?,
            name: self.state.dice.pick(names).map(Into::into),
        };
        let status = ActiveStatus::new(&disguise.name, frame).with_cleanup(Cleanup::Disguise);
        let id = self.begin_status(mobile, status, lasts);
        self.change(Change::Disguise { mobile, look: Some(look.clone()) });
        self.emit(Event::Disguised { mobile, look });
        self.run_within_status(id, &disguise.effects, frame)
    }

    fn graphic(&mut self, formula: Option<&Formula>, frame: &Frame) -> Done<Option<u16>> {
        let Some(formula) = formula else { return Ok(None) };
        let value = self.whole(formula, frame)?;
        let range_error = |_| Stop::fault(format!("{value} is no body or hue, in `{formula}`"));
        value.try_into().map(Some).map_err(range_error)
    }

    /// Deals with a status of this name that is there already, and gives whether a new one begins.
    fn apply_stacking(
        &mut self,
        bearer: MobileId,
        name: &str,
        stacking: Overlap,
        lasts: Option<Millis>,
    ) -> bool {
        let Some((old, _)) = self.state.status(bearer, name) else { return self.is_alive(bearer) };
        match stacking {
            Overlap::Keep => {}
            Overlap::Extend => self.extend_status(old, lasts),
            Overlap::Toggle => self.end_named(bearer, name, Ending::Broken),
            Overlap::Add => return true,
            Overlap::Replace => {
                self.end_named(bearer, name, Ending::Replaced);
                return true;
            }
        }
        false
    }

    fn run_within_status(&mut self, status: StatusId, effects: &[Effect], frame: &Frame) -> Done {
        self.run(effects, &mut Frame { status: Some(status), ..frame.on(status.bearer) })
    }

    pub(super) fn repeat(&mut self, repeat: &Repeat, frame: &Frame) -> Done {
        let times = repeat.times.as_ref().map(|times| self.whole(times, frame)).transpose()?;
        let times = times.map(|times| times.max(0).unsigned_abs());
        let before = frame.on(frame.target).with("tick", 0);
        let first = self.millis(repeat.first.as_ref().unwrap_or(&repeat.every), &before)?;
        let (frame, repeat) = (Box::new(frame.on(frame.target)), Box::new(repeat.clone()));
        match first {
            _ if times == Some(0) => {}
            0 => self.tick(frame, repeat, 1, times)?,
            _ => self.schedule_within(
                frame.status,
                first,
                Timer::Repeat { frame, repeat, tick: 1, times },
            ),
        }
        Ok(())
    }

    pub(crate) fn tick(
        &mut self,
        frame: Box<Frame>,
        repeat: Box<Repeat>,
        mut tick: u32,
        times: Option<u32>,
    ) -> Done {
        let blame = |stop: Stop| stop.blaming(frame.spell, frame.status);
        while self.keeps_channel(&frame)
            && self.is_alive(frame.target)
            && frame.status.is_none_or(|id| self.state.statuses.contains_key(&id))
        {
            self.check_limits(&frame).map_err(blame)?;
            let mut now = frame.on(frame.target).with("tick", tick);
            self.run_inside(&repeat.effects, &mut now)?;
            if times.is_some_and(|times| tick >= times) {
                break;
            }
            tick = tick.saturating_add(1);
            if let gap @ 1.. = self.millis(&repeat.every, &now).map_err(blame)? {
                self.schedule_within(
                    frame.status,
                    gap,
                    Timer::Repeat { frame, repeat, tick, times },
                );
                break;
            }
        }
        Ok(())
    }
}
