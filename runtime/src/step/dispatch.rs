//! Handing each command and timer to the code for it.

use super::{Done, Step, Stop};
use crate::effects::{Wound, WoundKind};
use crate::rules::{self, cdlib, tabletop, uo};
use crate::state::Timer;
use crate::{Command, Ending, MobileId, Refusal};

impl Step<'_> {
    #[inline]
    pub(crate) fn run_command(&mut self, command: Command) -> Done {
        let (actor, done) = match command {
            Command::Cast(cast) => return rules::begin(self, cast),
            Command::Target { caster, target } => (caster, uo::aim(self, caster, target)),
            Command::Cancel { caster } => (caster, rules::cancel(self, caster)),
            Command::Answer { mobile, choice } => (mobile, self.answer(mobile, choice)),
            Command::Apply { caster, target, spell, effects } => {
                let names = self.book.declared.check_effects(&effects);
                names.map_err(|fault| Stop::fault(format!("{fault}; {}", fault.help)))?;
                let frame = self.frame(spell, caster, target);
                (caster, frame.and_then(|mut frame| self.run(&effects, &mut frame)))
            }
            Command::Strike { attacker, victim, damage, ranged } => {
                (attacker, self.strike(attacker, victim, damage, ranged))
            }
            Command::Harm { victim, source, damage } => {
                let wound = Wound::new(victim, damage, source, WoundKind::Direct);
                (victim, self.mobile(victim).and_then(|_| self.wound(wound)).map(drop))
            }
            Command::Moved { mobile } => (mobile, self.on_moved(mobile)),
            Command::HandledItem { mobile } => (mobile, uo::handled_item(self, mobile)),
            Command::Gone { mobile } => {
                self.clear_mobile(mobile);
                rules::on_removed(self, mobile);
                return Ok(());
            }
            Command::Release { creature } => (creature, self.release(creature)),
            Command::EndStatus { mobile, status } => {
                self.end_named(mobile, &status, Ending::Broken);
                (mobile, self.mobile(mobile).map(drop))
            }
            Command::UseGate { mobile, gate } => (mobile, self.use_gate(mobile, gate)),
            Command::OpenBook { mobile, book } => (mobile, uo::open_book(self, mobile, book)),
            Command::AddScroll { mobile, book, scroll } => {
                (mobile, uo::add_scroll(self, mobile, book, scroll))
            }
            Command::Inscribe { scribe, spell } => (scribe, uo::inscribe(self, scribe, spell)),
            Command::Meditate { mobile } => (mobile, uo::meditate(self, mobile)),
            Command::Regenerate { mobile, on } => (mobile, uo::regenerate(self, mobile, on)),
            Command::Cdlib { actor, order } => (actor, cdlib::run_command(self, actor, order)),
            Command::Tabletop { actor, system, order } => {
                (actor, tabletop::run_command(self, actor, &system, order))
            }
        };
        self.tell_refusal(actor, done).map(drop)
    }

    pub(crate) fn fire(&mut self, timer: Timer) -> Done {
        match timer {
            Timer::Wound(wound) => self.wound(wound).map(drop)?,
            Timer::Effects(mut frame, effects) => self.run(&effects, &mut frame)?,
            Timer::Repeat { frame, repeat, tick, times } => {
                self.tick(frame, repeat, tick, times)?
            }
            Timer::StatusEnds(status) => self.expire_status(status),
            Timer::PoisonTick { status, tick, last } => {
                self.poison_tick(status, tick, last)
                    .map_err(|it| it.blaming(None, Some(status)))?;
            }
            Timer::RulebookChanged => self.end_withdrawn_spells(),
            Timer::CutPool(mobile, pool) => self.cut_pool(mobile, pool),
            Timer::SummonEnds(creature) => self.dismiss(creature, Ending::Expired),
            Timer::ConjurationEnds(item) => self.expire_conjured(item),
            Timer::FieldTick(piece) => self.field_tick(piece)?,
            Timer::FieldRested(mobile, spell) => self.field_rested(mobile, spell),
            Timer::GateCarries(mobile) => self.carry_through_gate(mobile),
            Timer::Script(mut due) => crate::script::fire(self, &due.0, &mut due.1)?,
            Timer::Uo(mobile, timer) => uo::fire(self, mobile, timer)?,
            Timer::Cdlib(mobile, timer) => cdlib::fire(self, mobile, timer)?,
            Timer::Tabletop(mobile, timer) => tabletop::fire(self, mobile, timer)?,
        }
        Ok(())
    }

    fn release(&mut self, creature: MobileId) -> Done {
        let summoned = self.state.summons.get(creature).ok_or(Refusal::Gone)?;
        super::ensure(!summoned.ignores_orders, Refusal::IgnoresOrders)?;
        self.dismiss(creature, Ending::Broken);
        Ok(())
    }
}
