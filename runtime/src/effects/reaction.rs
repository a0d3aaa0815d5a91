//! Statuses that react to what happens to their bearer.

use spellwright_schema::{Element, React, Trigger};

use super::Wound;
use crate::state::Timer;
use crate::status::{ActiveStatus, StatusId};
use crate::step::{Done, Frame, Step, Stop};
use crate::{Ending, MobileId};

/// A copy of a reaction, with its status and the frame that it was begun in.
pub(super) type DueReaction = (StatusId, React, Frame);

impl Frame {
    fn reacting_to(self, amount: i32, other: Option<MobileId>, element: Option<Element>) -> Self {
        let mut frame = Self { other, ..self }.with("amount", amount);
        // The status may have been begun by a reaction to a wound of another element.
        frame.locals.retain(|(name, _)| !name.starts_with(Element::VARIABLE_PREFIX));
        if let Some(element) = element {
            frame.set(element.variable(), true);
        }
        frame
    }
}

impl Step<'_> {
    /// A reaction outside a status is ignored; `check` reports it. One that is on another mobile
    /// than the status's bearer is kept by a linked status on that mobile.
    pub(super) fn add_reaction(&mut self, react: &React, frame: &Frame) {
        let Some(mut id) = frame.status else { return };
        if frame.target != id.bearer {
            let Some(outer) = self.state.statuses.get(&id) else { return };
            let mut listener = ActiveStatus::new(&format!("{}_link", outer.name), frame);
            listener.linked = true;
            if !self.is_alive(frame.target) {
                return;
            }
            id = self.begin_status(frame.target, listener, None);
        }
        if let Some(status) = self.state.statuses.get_mut(&id) {
            status.reactions.push((react.clone(), frame.detached(id.bearer)));
        }
    }

    /// Runs a mobile's reactions to a trigger, oldest first, and returns the modified `amount`.
    #[inline]
    pub(crate) fn react(
        &mut self,
        bearer: MobileId,
        to: Trigger,
        amount: i32,
        other: Option<MobileId>,
    ) -> Done<i32> {
        self.react_to_wound(bearer, to, amount, other, None)
    }

    /// The same, with an element for their formulas to read.
    #[inline]
    pub(crate) fn react_to_wound(
        &mut self,
        bearer: MobileId,
        to: Trigger,
        amount: i32,
        other: Option<MobileId>,
        element: Option<Element>,
    ) -> Done<i32> {
        // Immunity to poison also holds against the poison of a reaction, such as a venomous blade's.
        match self.reacting && to != Trigger::Poisoned || self.state.statuses.is_empty() {
            true => Ok(amount),
            false => self.run_reactions(bearer, to, amount, other, element),
        }
    }

    #[inline(never)]
    fn run_reactions(
        &mut self,
        bearer: MobileId,
        to: Trigger,
        mut amount: i32,
        other: Option<MobileId>,
        element: Option<Element>,
    ) -> Done<i32> {
        let is_nested = self.reacting;
        for (id, mut react, frame) in self.reactions(bearer, to) {
            if is_nested {
                react.effects = Default::default();
            }
            amount =
                self.answer_with((id, react, frame), amount, other, element)?.unwrap_or(amount);
            if is_cancelled(to, amount) {
                break;
            }
        }
        Ok(amount)
    }

    /// A mobile's reactions to a trigger, oldest first.
    fn reactions(&self, bearer: MobileId, to: Trigger) -> Vec<DueReaction> {
        let mut due = Vec::new();
        for (id, status) in self.state.statuses_of(bearer) {
            let answers = status.reactions.iter().filter(|(react, _)| react.to == to);
            due.extend(answers.map(|(react, frame)| (id, react.clone(), frame.clone())));
        }
        due
    }

    /// Runs one reaction, and gives what `amount` becomes.
    fn answer_with(
        &mut self,
        (id, react, frame): DueReaction,
        amount: i32,
        other: Option<MobileId>,
        element: Option<Element>,
    ) -> Done<Option<i32>> {
        let (spell, frame) = (frame.spell, frame.reacting_to(amount, other, element));
        let was_reacting = std::mem::replace(&mut self.reacting, true);
        let answered = self.run_reaction(id, &react, frame);
        self.reacting = was_reacting;
        answered.map_err(|stop| stop.blaming(spell, Some(id)))
    }

    /// Lets an attacker's statuses change its blow. Gives the reactions that are left to run if it
    /// wounds. One that changes the blow has its `only` rolled here, and not again.
    pub(super) fn change_blow(
        &mut self,
        attacker: MobileId,
        blow: &mut Wound,
    ) -> Done<Vec<DueReaction>> {
        let mut left = Vec::new();
        for (id, mut react, frame) in self.reactions(attacker, Trigger::BlowDealt) {
            if react.becomes.is_some() || react.element.is_some() {
                let blame = |stop: Stop| stop.blaming(frame.spell, Some(id));
                let now = frame.clone().reacting_to(blow.amount, Some(blow.victim), blow.element);
                if !self.holds(react.only.take().as_ref(), &now).map_err(blame)? {
                    continue;
                }
                if let Some(becomes) = react.becomes.take() {
                    blow.amount = self.whole(&becomes, &now).map_err(blame)?;
                }
                blow.element = react.element.or(blow.element);
            }
            left.push((id, react, frame));
        }
        Ok(left)
    }

    /// Runs what [`Self::change_blow`] left, for the wound that the blow dealt.
    pub(super) fn answer_blow(&mut self, left: Vec<DueReaction>, dealt: &Wound) -> Done {
        left.into_iter().try_for_each(|due| {
            self.answer_with(due, dealt.amount, Some(dealt.victim), dealt.element).map(drop)
        })
    }

    fn run_reaction(&mut self, id: StatusId, react: &React, mut frame: Frame) -> Done<Option<i32>> {
        if !self.state.statuses.contains_key(&id) || !self.holds(react.only.as_ref(), &frame)? {
            return Ok(None);
        }
        let becomes = react.becomes.as_ref().map(|it| self.whole(it, &frame)).transpose()?;
        // A cost is worked out more than once for a cast, so asking for it changes nothing.
        if react.to != Trigger::ManaCost {
            self.run(&react.effects, &mut frame)?;
            if react.once {
                self.end_status(id, Ending::Used);
            }
        }
        Ok(becomes)
    }

    pub(crate) fn schedule_expiry_reaction(&mut self, react: React, frame: Frame) {
        let mut group = spellwright_schema::Effect::from(spellwright_schema::Action::Group {
            effects: react.effects,
        });
        group.when = react.only;
        self.schedule(0, Timer::Effects(Box::new(frame.with("amount", 0)), [group].into()));
    }
}

/// Whether nothing is left of a poison or a wound, so that no later reaction may bring it back.
fn is_cancelled(to: Trigger, amount: i32) -> bool {
    match to {
        Trigger::Poisoned => amount < 0,
        Trigger::MeleeTaken | Trigger::DamageTaken => amount <= 0,
        _ => false,
    }
}
