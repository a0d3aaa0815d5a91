//! Anarea's general rules of magic-using.

mod cast;
mod lasting;
mod sheet;
mod study;
mod throw;

pub(super) use cast::{Plan, abort, begin, finish};
pub(super) use study::end_study;
pub(crate) use throw::PLANES;

use std::collections::BTreeMap;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{AnareaRules, AnareaSpell, Id, Number, Spell, System};

use super::{Activity, Note, Order, SECOND, tell};
use crate::step::{Done, Step, Stop, ensure};
use crate::{Millis, MobileId, Refusal};
use sheet::Sheet;

const MINUTE: Millis = 60_000;

/// What is remembered of a caster. Time is accounted for only when the record is next needed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The time up to which it is accounted for.
    since: Millis,
    sp_roll: Option<i64>,
    /// The spell points below its most, less the part of one that has come back.
    spent: Number,
    interspell: Millis,
    activity: Activity,
    /// The share of each spell that is learnt, by `system:key`.
    learnt: BTreeMap<CompactString, Number>,
    study: Option<study::Study>,
    /// A day's number, and the time that was spent learning on it.
    studied: (u64, Millis),
    running: Vec<lasting::SpellHold>,
    ward: Option<throw::Ward>,
}

impl Record {
    /// Every instant in it.
    pub(super) fn times(&mut self) -> impl Iterator<Item = &mut Millis> {
        let holds = self.running.iter_mut().filter_map(|hold| hold.until.as_mut());
        holds.chain([&mut self.since]).chain(self.ward.as_mut().map(|ward| &mut ward.until))
    }
}

/// A caster of one system.
#[derive(Clone, Copy)]
struct Caster<'a> {
    id: MobileId,
    system: &'a Id<System>,
    rules: &'a AnareaRules,
}

fn address(spell: &Spell) -> CompactString {
    compact_str::format_compact!("{}:{}", spell.system, spell.key)
}

fn own(spell: &Spell) -> &AnareaSpell {
    static PLAIN: std::sync::LazyLock<AnareaSpell> = std::sync::LazyLock::new(AnareaSpell::default);
    spell.anarea.as_deref().unwrap_or(&PLAIN)
}

impl Caster<'_> {
    /// Its record, brought up to now.
    fn record<'s>(self, step: &'s mut Step<'_>) -> Done<&'s mut Record> {
        let (now, is_casting) = (step.now(), step.state.tabletop.casts.contains_key(&self.id));
        let record = step.state.tabletop.anarea.or_default(self.id);
        let elapsed = now.saturating_sub(std::mem::replace(&mut record.since, now));
        if is_casting {
            return Ok(record);
        }
        record.interspell = record.interspell.saturating_sub(elapsed);
        let recovery = &self.rules.recovery;
        let minutes = match record.activity {
            _ if record.study.is_some() => 0,
            Activity::Work | Activity::Prayer => 0,
            Activity::Light => recovery.light,
            Activity::Rest => recovery.rest,
            Activity::Meditation => recovery.meditation,
            Activity::Sleep => recovery.sleep,
            Activity::DeepSleep => recovery.deep_sleep,
            Activity::Trance => recovery.trance,
        };
        if minutes > 0 && record.spent > Number::ZERO {
            let regained =
                super::in_units(elapsed, Millis::from(minutes) * MINUTE).min(record.spent);
            record.spent = record.spent.checked_sub(regained).ok_or_else(Stop::overflow)?;
        }
        Ok(record)
    }

    /// Spends spell points, with the interspell time and the tiredness that they bring.
    fn spend(self, step: &mut Step<'_>, points: i64) -> Done {
        let before = Sheet::of(step, self)?.drain;
        let record = self.record(step)?;
        record.spent = record.spent.checked_add(points.into()).ok_or_else(Stop::overflow)?;
        let seconds = points.unsigned_abs().saturating_mul(self.rules.ist_per_sp.into());
        record.interspell = record.interspell.saturating_add(seconds.saturating_mul(SECOND));
        let sheet = Sheet::of(step, self)?;
        tell(
            step,
            Note::PointsSpent {
                caster: self.id,
                what: "sp".into(),
                amount: points,
                left: Some(sheet.sp),
            },
        );
        if sheet.drain > before {
            tell(step, Note::Tired { caster: self.id, drain: sheet.drain });
        }
        if sheet.lacks("wp") {
            self.record(step)?.activity = Activity::Sleep;
        }
        Ok(())
    }

    /// One whose constitution is drained to nothing dies, once its cast has had its effect.
    fn die_if_drained(self, step: &mut Step<'_>) -> Done {
        if Sheet::of(step, self)?.lacks("co") {
            step.die(self.id, None);
        }
        Ok(())
    }
}

pub(super) fn run_command(
    step: &mut Step<'_>,
    id: MobileId,
    system: &Id<System>,
    rules: &AnareaRules,
    order: Order,
) -> Done {
    let caster = Caster { id, system, rules };
    let spell_of = |spell| {
        step.book.spell(spell).filter(|it| it.system == *system).ok_or(Refusal::UnknownSpell)
    };
    match order {
        Order::Report => sheet::report(step, caster),
        Order::SetSpellPoints(points) => {
            let spent = Sheet::of(step, caster)?.max_sp - i64::from(points);
            caster.record(step)?.spent = spent.into();
            caster.die_if_drained(step)
        }
        Order::SetInterspell(seconds) => {
            caster.record(step)?.interspell = Millis::from(seconds) * SECOND;
            Ok(())
        }
        Order::SetLearnt { spell, share } => {
            let name = address(spell_of(spell)?);
            caster.record(step)?.learnt.insert(name, share.clamp(Number::ZERO, Number::ONE));
            Ok(())
        }
        Order::Study { spell, hours } => {
            spell_of(spell)?;
            study::begin(step, caster, spell, hours)
        }
        Order::Begin(activity) => {
            let is_trained = step
                .number_attribute(id, "meditation_training")
                .is_some_and(|it| it.numerator() != 0);
            ensure(is_trained || activity != Activity::Meditation, Refusal::Unskilled)?;
            end_study(step, id)?;
            caster.record(step)?.activity = activity;
            if matches!(activity, Activity::Sleep | Activity::DeepSleep | Activity::Trance) {
                lasting::stop_concentrating(step, caster)?;
            }
            Ok(())
        }
        Order::Extend { spell, brackets } => {
            spell_of(spell)?;
            lasting::begin_extension(step, caster, spell, brackets)
        }
        Order::Join { leader } => cast::join(step, caster, leader),
        Order::LetGo { spell } => lasting::stop_spell(step, caster, spell),
        _ => Err(Refusal::NoRules.into()),
    }
}
