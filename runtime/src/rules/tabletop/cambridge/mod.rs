//! The Cambridge system: one die gives an Excess, which says whether a spell works and how well.

mod cleric;
mod outcome;

pub(super) use outcome::take_effect;

use compact_str::CompactString;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use spellwright_schema::internal::{CambridgeCharts, Standing};
use spellwright_schema::{CambridgeRules, EvalError, Id, Number, System};

use super::{DAY, HOUR, Note, Order, SECOND, bad_option, frame_of, in_units, span, start, tell};
use crate::rulebook::PreparedSpell;
use crate::rules::{Term, sum};
use crate::step::{Done, Frame, Step, Stop, ensure};
use crate::{Cast, Millis, MobileId, Refusal};

/// What is remembered of a caster from cast to cast.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// Spell levels cast, each with when it stops counting.
    fatigue: Vec<(Millis, i64)>,
    banned_until: Millis,
    /// An insane condition, and when it ends.
    condition: Option<(CompactString, Option<Millis>)>,
    /// Piety spent, and the number of the refill period in which it was.
    piety_spent: (i64, u64),
}

impl Record {
    /// Every instant in it.
    pub(super) fn times(&mut self) -> impl Iterator<Item = &mut Millis> {
        let fatigue = self.fatigue.iter_mut().map(|(ends, _)| ends);
        let condition = self.condition.as_mut().and_then(|(_, ends)| ends.as_mut());
        fatigue.chain([&mut self.banned_until]).chain(condition)
    }

    fn levels_cast(&self, now: Millis) -> i64 {
        let counting = self.fatigue.iter().filter(|(ends, _)| now < *ends);
        counting.fold(0, |sum, (_, levels)| sum.saturating_add(*levels))
    }

    fn condition(&self, now: Millis) -> Option<&CompactString> {
        let (condition, ends) = self.condition.as_ref()?;
        ends.is_none_or(|ends| now < ends).then_some(condition)
    }
}

fn record(step: &Step<'_>, caster: MobileId) -> Record {
    step.state.tabletop.cambridge.get(&caster).cloned().unwrap_or_default()
}

fn unreadable(error: EvalError) -> Stop {
    Stop::fault(error.to_string())
}

/// A figure that the host must keep for every caster.
fn figure(step: &Step<'_>, caster: MobileId, name: &str) -> Done<i64> {
    let missing = || Stop::fault(format!("the caster has no `{name}`"));
    Ok(step.number_attribute(caster, name).ok_or_else(missing)?.floor())
}

fn is_prayer(prepared: &PreparedSpell, rules: &CambridgeRules) -> bool {
    prepared.spell.school.as_ref() == Some(&rules.clerics.school)
}

pub(super) fn begin(
    step: &mut Step<'_>,
    cast: Cast,
    prepared: &PreparedSpell,
    rules: &CambridgeRules,
) -> Done {
    let (record, now) = (record(step, cast.caster), step.now());
    let bars =
        |condition: &CompactString| rules.cannot_cast.iter().any(|word| condition.contains(word));
    ensure(!record.condition(now).is_some_and(bars), Refusal::Incapable)?;
    ensure(record.banned_until <= now, Refusal::Banned)?;
    ensure(figure(step, cast.caster, "level")? > 0, Refusal::Unskilled)?;
    let mut frame = frame_of(step, &cast, prepared)?;
    let delay = if is_prayer(prepared, rules) {
        cleric::offer(step, &cast, prepared, rules, &mut frame)?;
        rules.clerics.time.millis()
    } else {
        let level = prepared.spell.level.unwrap_or(0);
        ensure(level <= step.whole(&rules.max_level, &frame)?, Refusal::AboveLevel)?;
        span(casting_time_and_penalty(step, &cast, rules, &mut frame)?.0, SECOND)?
    };
    step.check_spell(&frame)?;
    if step.resolve_choice(&cast, &mut frame)? {
        start(step, cast, prepared, delay, None);
    }
    Ok(())
}

/// The seconds that a cast takes, and the penalty for taking no longer.
fn casting_time_and_penalty(
    step: &mut Step<'_>,
    cast: &Cast,
    rules: &CambridgeRules,
    frame: &mut Frame,
) -> Done<(Number, i64)> {
    let standard = step.eval(&rules.standard_time, frame)?;
    let Some(time) = cast.option("time").filter(|&time| time != standard) else {
        return Ok((standard, 0));
    };
    frame.set("cast.standard_time", standard);
    frame.set("cast.time", time);
    let penalty = match (time.numerator(), time.denominator()) {
        (1.., 1) => &rules.hurry_penalty,
        (1, 2..) => &rules.split_second_penalty,
        _ => {
            return Err(bad_option(format!(
                "A cast takes whole seconds or 1/2, 1/3, 1/4 … of one, not {time}."
            )));
        }
    };
    Ok((time, step.eval(penalty, frame)?.floor().max(0)))
}

/// The bonuses of a caster's stats and speciality for a school.
fn bonuses(
    step: &Step<'_>,
    caster: MobileId,
    school: &str,
    rules: &CambridgeRules,
    charts: &CambridgeCharts,
) -> Done<Vec<Term>> {
    let unknown = || Stop::fault(format!("the system has no school `{school}`"));
    let mut terms = Vec::new();
    for &stat in rules.schools.get(school).ok_or_else(unknown)? {
        let value = figure(step, caster, stat.name())?;
        let name = format!("{} {value}", stat.name().to_uppercase());
        terms.push(Term::new(name, charts.stat_bonus(stat, value).map_err(unreadable)?));
    }
    let speciality = step
        .word_attribute(caster, "speciality")
        .filter(|it| rules.schools.contains_key(it.as_str()));
    let (name, standing) = match speciality.filter(|it| *it != rules.general_school) {
        _ if step.word_attribute(caster, "race").is_some_and(|race| race == "wiri") => {
            ("Wiri", Standing::Wiri(school))
        }
        None => ("generalist", Standing::Generalist),
        Some(own) if own == school => ("own school", Standing::OwnSchool),
        Some(_) if school == rules.general_school => ("general spell", Standing::GeneralSpell),
        Some(_) => ("other school", Standing::OtherSchool),
    };
    terms.push(Term::new(name, charts.specialisation(standing).map_err(unreadable)?));
    Ok(terms)
}

pub(super) fn finish(
    step: &mut Step<'_>,
    cast: &Cast,
    prepared: &PreparedSpell,
    rules: &CambridgeRules,
) -> Done {
    let (caster, spell) = (cast.caster, &prepared.spell);
    let mut frame = frame_of(step, cast, prepared)?;
    if !step.resolve_choice(cast, &mut frame)? {
        return Ok(());
    }
    if is_prayer(prepared, rules) {
        return cleric::pray(step, cast, prepared, rules, frame);
    }
    let charts = step.book.cambridge_charts(&spell.system).ok_or(Refusal::NoRules)?;
    let (level, levels_cast) =
        (figure(step, caster, "level")?, record(step, caster).levels_cast(step.now()));
    let school = spell.school.as_deref().unwrap_or(&rules.general_school);
    let mut terms = bonuses(step, caster, school, rules, charts)?;
    terms.push(Term::new(rules.die.as_str(), step.whole(&rules.die, &frame)?));
    terms.push(Term::new("caster level", level));
    terms.push(Term::new("difficulty", -i64::from(step.whole(&rules.difficulty, &frame)?)));
    terms.push(Term::new("haste", -casting_time_and_penalty(step, cast, rules, &mut frame)?.1));
    terms.push(Term::new("fatigue", -charts.fatigue(level, levels_cast).map_err(unreadable)?));
    let excess = sum::total(&terms);
    tell(step, Note::Sum { caster, name: "excess".into(), terms, total: excess });
    add_fatigue(step, caster, spell.level.unwrap_or(0).into(), rules, &frame)?;
    frame.set("cast.excess", excess);
    outcome::resolve(step, cast, prepared, rules, charts, frame, excess)
}

fn add_fatigue(
    step: &mut Step<'_>,
    caster: MobileId,
    levels: i64,
    rules: &CambridgeRules,
    frame: &Frame,
) -> Done {
    let now = step.now();
    let ends = now.saturating_add(span(step.eval(&rules.fatigue_hours, frame)?, HOUR)?);
    let fatigue = &mut step.state.tabletop.cambridge.or_default(caster).fatigue;
    fatigue.retain(|(ends, _)| now < *ends);
    fatigue.push((ends, levels));
    Ok(())
}

pub(super) fn run_command(
    step: &mut Step<'_>,
    caster: MobileId,
    system: &Id<System>,
    rules: &CambridgeRules,
    order: Order,
) -> Done {
    let frame = Frame::between(caster, caster).with("spell.level", 0);
    match order {
        Order::SetLevelsCast(levels) => {
            step.state.tabletop.cambridge.or_default(caster).fatigue.clear();
            add_fatigue(step, caster, levels.into(), rules, &frame)
        }
        Order::SetPiety(points) => cleric::set_piety(step, caster, points.into(), rules),
        Order::Restore => {
            let record = step.state.tabletop.cambridge.or_default(caster);
            (record.condition, record.banned_until) = (None, 0);
            Ok(())
        }
        Order::Report => {
            let charts = step.book.cambridge_charts(system).ok_or(Refusal::NoRules)?;
            let (record, now, level) =
                (record(step, caster), step.now(), figure(step, caster, "level")?);
            let levels_cast = record.levels_cast(now);
            let fatigue = if level > 0 {
                charts.fatigue(level, levels_cast).map_err(unreadable)?
            } else {
                0
            };
            let mut figures: IndexMap<String, Number> = IndexMap::from([
                ("max_level".into(), step.whole(&rules.max_level, &frame)?.into()),
                ("levels_cast".into(), levels_cast.into()),
                ("fatigue".into(), fatigue.into()),
                ("piety".into(), cleric::piety(step, caster, rules)?.into()),
                (
                    "banned_days".into(),
                    in_units(record.banned_until.saturating_sub(now), DAY).ceil().into(),
                ),
            ]);
            for school in rules.schools.keys() {
                let bonus = sum::total(&bonuses(step, caster, school, rules, charts)?);
                figures.insert(format!("bonus.{school}"), bonus.into());
            }
            tell(
                step,
                Note::Sheet {
                    caster,
                    figures: Box::new(figures),
                    condition: record.condition(now).cloned(),
                },
            );
            Ok(())
        }
        _ => Err(Refusal::NoRules.into()),
    }
}
