//! What each kind of effect does, under every rule set.

mod area;
mod channel;
mod conjure;
mod items;
mod lasting;
mod modifiers;
mod poison;
mod pools;
mod push;
mod question;
mod reaction;
mod require;
mod shapes;
mod summon;
mod wound;

pub(crate) use crate::WoundKind;
pub(crate) use conjure::Conjurations;
pub(crate) use question::Question;
pub(crate) use summon::Summons;
pub(crate) use wound::{Wound, points, times};

use indexmap::IndexMap;
use spellwright_schema::{Action, Destination, Effect, Formula, Interruption, Number, Window};

use crate::state::Timer;
use crate::status::{PARALYSIS, REFLECTION};
use crate::step::{Done, Frame, Step, Stop};
use crate::{Alteration, Change, Ending, Event, Landmark, MobileId, Point, SpellId, Target, rules};

/// One step runs at most this many effects, so that no pack can stall its host.
const MOST_EFFECTS: u32 = 100_000;
/// How deep effects may lie inside each other, through every spell that they cast.
const MOST_NESTING: u32 = 96;
/// How many spells deep one may cast another.
const LONGEST_CHAIN: u8 = 16;

impl Step<'_> {
    /// Resolves a successful cast: aggression, then reflection, then its script or effects.
    pub(crate) fn run_spell(&mut self, frame: &mut Frame) -> Done {
        let book = self.book;
        let Some(prepared) = frame.spell.and_then(|spell| book.prepared(spell)) else {
            return Ok(());
        };
        let (caster, target) = (frame.caster, frame.target);
        if prepared.spell.harmful && target != caster {
            self.record_aggression(caster, target);
            let reflection =
                self.state.status(target, REFLECTION).filter(|_| prepared.spell.reflectable);
            if let Some((reflection, _)) = reflection {
                self.emit(Event::Reflected { by: target, caster });
                self.end_status(reflection, Ending::Used);
                frame.reflector = Some(target);
                (frame.target, frame.aim, frame.reflected) = (caster, caster.into(), true);
                frame.place = self.position_of(frame.aim).unwrap_or(frame.place);
            }
        }
        match &prepared.script {
            Some(script) => script.cast(self, frame),
            None => self.run(&prepared.spell.effects, frame),
        }
    }

    /// Runs effects in order. The variables that they set stay in the frame.
    pub(crate) fn run(&mut self, effects: &[Effect], frame: &mut Frame) -> Done {
        self.nesting += 1;
        frame.named_target = None;
        let done = effects.iter().try_for_each(|effect| self.run_one(effect, frame));
        self.nesting -= 1;
        done.map_err(|stop| stop.blaming(frame.spell, frame.status))
    }

    /// The same, with their variables kept to themselves.
    fn run_inside(&mut self, effects: &[Effect], frame: &mut Frame) -> Done {
        let known = frame.locals.len();
        let done = self.run(effects, frame);
        frame.locals.truncate(known);
        done
    }

    fn run_one(&mut self, effect: &Effect, frame: &mut Frame) -> Done {
        match frame.cost_of_chained_let(effect) {
            Some(units) if self.effects_run < MOST_EFFECTS => {
                self.effects_run += 1;
                self.charge(units);
                self.check_work()?;
            }
            _ => self.check_limits(frame)?,
        }
        if !self.holds(effect.when.as_ref(), frame)? {
            return Ok(());
        }
        let Some(subject) = frame.mobile(effect.on) else { return Ok(()) };
        let target = std::mem::replace(&mut frame.target, subject);
        frame.named_target = Some(target).filter(|&target| target != subject);
        let done = self.act(&effect.action, frame);
        (frame.target, frame.named_target) = (target, None);
        done
    }

    fn check_limits(&mut self, frame: &Frame) -> Done {
        self.effects_run += 1;
        let problem = match () {
            () if self.effects_run > MOST_EFFECTS => format!("{MOST_EFFECTS} effects at once"),
            () if self.nesting > MOST_NESTING => {
                format!("{MOST_NESTING} effects inside each other")
            }
            () => return self.charge_effect(frame),
        };
        Err(Stop::fault(format!("the spell is over the limit of {problem}")))
    }

    fn act(&mut self, action: &Action, frame: &mut Frame) -> Done {
        let target = frame.target;
        match action {
            Action::Damage(damage) => self.damage(damage, frame)?,
            Action::Heal(heal) => self.heal(heal, frame)?,
            Action::Drain(drain) => self.drain(drain, frame)?,
            Action::Modify(modify) => self.modify(modify, frame)?,
            Action::Adjust { attribute, by } => {
                let by = self.eval(by, frame)?;
                self.adjust(target, attribute, by);
            }
            Action::Resist(resist) => {
                frame.named_target = None;
                let resisted = self.resists(resist, frame)?;
                frame.set("resisted", resisted);
            }
            Action::Check { skill, low, high } => {
                let window = Window { low: self.eval(low, frame)?, high: self.eval(high, frame)? };
                let passed = rules::uo::try_skill(self, frame.spell, frame.caster, *skill, window);
                frame.set("passed", passed);
            }
            Action::Poison { level } => self.poison(level, frame)?,
            Action::Cure { chance } => self.cure(chance, frame)?,
            Action::Paralyze { lasts } => self.paralyze(lasts, frame)?,
            Action::Disturb {} => self.interrupt(target, None, true)?,
            Action::Hide { lasts } => self.hide(lasts, frame)?,
            Action::Reveal {} => self.reveal(target),
            Action::Reflect { lasts } => self.reflect(lasts.as_ref(), frame)?,
            Action::Disguise(disguise) => self.disguise(disguise, frame)?,
            Action::Status(status) => self.named_status(status, frame)?,
            Action::React(react) => self.add_reaction(react, frame),
            Action::End { status } => self.end_named(target, status, Ending::Broken),
            Action::Resurrect { effects } => self.offer_resurrection(effects, frame),
            Action::Teleport { to } => self.teleport_to(*to, frame),
            Action::Push { tiles } => self.push(tiles, frame)?,
            Action::Gate { item, lasts } => self.open_gates(item, lasts, frame)?,
            Action::Field(field) => self.lay_field(field, frame)?,
            Action::Summon(summon) => self.summon(summon, frame)?,
            Action::Dispel {} => self.dispel(frame)?,
            Action::Create { items, amount } => self.create(items, amount.as_ref(), frame)?,
            Action::Area(area) => self.area(area, frame)?,
            Action::Chain(chain) => self.chain(chain, frame)?,
            Action::Channel(channel) => self.channel(channel, frame)?,
            Action::Delay { after, effects } => match self.millis(after, frame)? {
                0 => self.run_inside(effects, frame)?,
                after => {
                    let later = Timer::Effects(Box::new(frame.on(target)), effects.clone());
                    self.schedule_within(frame.status, after, later);
                }
            },
            Action::Repeat(repeat) => self.repeat(repeat, frame)?,
            Action::Group { effects } => self.run_inside(effects, frame)?,
            Action::Choose { options } => self.run_choice(options, frame)?,
            Action::Cast { spell, with } => {
                let (name, with) = (spell, self.eval_all(with, frame)?);
                let unknown = || Stop::fault(format!("there is no spell `{name}` to cast"));
                let spell = self.book.find_from(frame.spell, name).ok_or_else(unknown)?;
                let mut inner = self.chained(spell, frame)?;
                with.into_iter().for_each(|(name, value)| inner.set(name, value));
                self.run_spell(&mut inner)?;
            }
            Action::Let { name, value, .. } => {
                let value = self.eval(value, frame)?;
                frame.set(name.as_str(), value);
            }
            Action::Report { name, value, unit } => {
                let (value, unit) = (self.eval(value, frame)?, unit.as_deref().map(Into::into));
                frame.set(name.as_str(), value);
                self.emit(Event::Reported { name: name.into(), value, unit });
            }
            Action::Message { text, cliloc } => {
                self.emit(Event::Message { to: target, text: text.into(), cliloc: *cliloc });
            }
            Action::Event { name, values } => {
                let values = self.eval_all(values, frame)?;
                self.hand_to_host(name, values, frame);
            }
            Action::Mark {} => self.mark_rune(frame),
            Action::Lock { level } => self.lock(level.as_ref(), frame)?,
            Action::Unlock {} => self.set_lock(false, frame),
            Action::Trap { power } => self.set_trap(power, frame)?,
            Action::Use {} => self.alter_item(frame, Alteration::Used, |item| Change::Use {
                user: frame.caster,
                item,
            }),
            Action::Consume {} => {
                self.alter_item(frame, Alteration::Consumed, |item| Change::Consume { item })
            }
        }
        Ok(())
    }

    fn eval_all(
        &mut self,
        formulas: &IndexMap<String, Formula>,
        frame: &Frame,
    ) -> Done<IndexMap<String, Number>> {
        formulas.iter().map(|(name, it)| Ok((name.clone(), self.eval(it, frame)?))).collect()
    }

    /// The frame of a spell that another casts.
    pub(crate) fn chained(&self, spell: SpellId, frame: &Frame) -> Done<Frame> {
        if frame.depth >= LONGEST_CHAIN {
            return Err(Stop::fault(format!("spells cast each other over {LONGEST_CHAIN} deep")));
        }
        let (spell, depth) = (Some(spell), frame.depth + 1);
        Ok(Frame { spell, depth, choice: None, ..frame.on(frame.target) })
    }

    pub(crate) fn hand_to_host(
        &mut self,
        name: &str,
        values: IndexMap<String, Number>,
        frame: &Frame,
    ) {
        let target =
            if frame.target == frame.caster { frame.aim } else { Target::Mobile(frame.target) };
        self.emit(Event::Host {
            name: name.into(),
            caster: frame.caster,
            target,
            values: Box::new(values),
        });
    }

    /// Ends a mobile's paralysis, and lets its rule set decide whether its cast is interrupted.
    fn interrupt(&mut self, mobile: MobileId, wound: Option<WoundKind>, frees: bool) -> Done {
        if frees {
            self.end_named(mobile, PARALYSIS, Ending::Broken);
        }
        rules::disturb(self, mobile, wound)
    }

    fn teleport_to(&mut self, to: Destination, frame: &Frame) {
        let place = match to {
            Destination::Shrine => (self.position_of(frame.target.into()).ok())
                .and_then(|from| self.world.landmark(Landmark::Shrine, from)),
            Destination::Caster => self.position_of(frame.caster.into()).ok(),
            Destination::Place => Some(frame.place),
        };
        if let Some(place) = place {
            self.teleport(frame.target, place);
        }
    }

    fn teleport(&mut self, mobile: MobileId, to: Point) {
        let to = self.grounded(to).unwrap_or(to);
        if let Some(view) = self.view_mut(mobile) {
            let from = std::mem::replace(&mut view.position, to);
            self.change(Change::Move { mobile, to });
            self.emit(Event::Teleported { mobile, from, to });
            self.break_statuses(mobile, Interruption::Move);
        }
    }
}
