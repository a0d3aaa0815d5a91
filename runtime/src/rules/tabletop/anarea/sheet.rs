//! A caster's figures: MUL, spell points, break points and what it can learn.

use compact_str::CompactString;
use indexmap::IndexMap;
use spellwright_schema::{Characteristic, Discipline, Number, Spell};

use super::{Caster, Note, SECOND, lasting, own, tell};
use crate::rules::tabletop::in_units;
use crate::step::{Done, Frame, Step, Stop};

/// About how many figures a sheet has.
const FIGURES: usize = 48;

pub(super) struct Sheet {
    /// Every figure, by the name that formulas know it by.
    pub(super) frame: Frame,
    pub(super) max_sp: i64,
    pub(super) sp: i64,
    /// How many break points it is at or below.
    pub(super) drain: i64,
}

fn dotted(group: &str, name: &str) -> CompactString {
    CompactString::new(group) + "." + name
}

fn checked(value: Option<Number>) -> Done<Number> {
    value.ok_or_else(Stop::overflow)
}

impl Sheet {
    pub(super) fn of(step: &mut Step<'_>, caster: Caster<'_>) -> Done<Self> {
        let (id, rules) = (caster.id, caster.rules);
        let mut sheet = Self { frame: Frame::between(id, id), max_sp: 0, sp: 0, drain: 0 };
        sheet.frame.locals.reserve(FIGURES);
        sheet.characteristics(step, caster)?;
        let mut mul = Number::ZERO;
        for discipline in Discipline::ALL {
            let level = step.number_attribute(id, discipline.name()).unwrap_or_default();
            sheet.frame.set(dotted("caster", discipline.name()), level);
            mul = checked(mul.checked_add(level))?;
        }
        sheet.frame.set("caster.mul", mul);
        let at = step.eval(&rules.at, &sheet.frame)?;
        sheet.characteristic(step, caster, "at", at)?;
        let given = step.number_attribute(id, "sp_roll").map(Number::floor);
        let sp_roll = match given.or(caster.record(step)?.sp_roll) {
            Some(roll) => roll,
            None => {
                // The totals of real dice are meant for the cast, not for this.
                let forced = std::mem::take(&mut step.state.dice.forced);
                let roll = step.whole(&rules.sp_dice, &sheet.frame);
                step.state.dice.forced = forced;
                *caster.record(step)?.sp_roll.insert(roll?.into())
            }
        };
        sheet.frame.set("caster.sp_roll", sp_roll);
        sheet.max_sp = step.whole(&rules.max_sp, &sheet.frame)?.into();
        let record = caster.record(step)?;
        sheet.sp = sheet.max_sp.saturating_sub(record.spent.ceil());
        sheet.frame.set("caster.ist", in_units(record.interspell, SECOND).ceil());
        sheet.frame.set("caster.max_sp", sheet.max_sp);
        sheet.frame.set("caster.sp", sheet.sp);
        sheet.drain = sheet.break_points_reached(step, caster)?;
        if sheet.drain > 0 {
            sheet.characteristics(step, caster)?;
        }
        sheet.spell_levels(step, caster)?;
        Ok(sheet)
    }

    fn characteristics(&mut self, step: &mut Step<'_>, caster: Caster<'_>) -> Done {
        Characteristic::ALL.iter().try_for_each(|one| {
            let missing = || Stop::fault(format!("the caster has no `{}`", one.name()));
            let rested = step.number_attribute(caster.id, one.name()).ok_or_else(missing)?;
            let drain = if one.tires() { self.drain } else { 0 };
            self.characteristic(
                step,
                caster,
                one.name(),
                checked(rested.checked_sub(drain.into()))?,
            )
        })
    }

    fn characteristic(
        &mut self,
        step: &mut Step<'_>,
        caster: Caster<'_>,
        name: &str,
        value: Number,
    ) -> Done {
        let alone = Frame::between(caster.id, caster.id).with("value", value);
        let modifier = step.eval(&caster.rules.chmod, &alone)?;
        let half = step.eval(&caster.rules.chmod_half, &alone.with("chmod", modifier))?;
        for (group, figure) in [("caster", value), ("chmod", modifier), ("chmod_half", half)] {
            self.frame.set(dotted(group, name), figure);
        }
        Ok(())
    }

    fn break_points_reached(&self, step: &mut Step<'_>, caster: Caster<'_>) -> Done<i64> {
        let points =
            caster.rules.break_points.iter().map(|it| step.whole(it, &self.frame).map(i64::from));
        let points = points.collect::<Done<Vec<i64>>>()?;
        let below = points.iter().min().map_or(0, |lowest| lowest.saturating_sub(self.sp).max(0));
        let further = below.checked_div(caster.rules.break_point_step.into()).unwrap_or(0);
        Ok(further.saturating_add(points.iter().filter(|&&point| point >= self.sp).count() as i64))
    }

    fn spell_levels(&mut self, step: &mut Step<'_>, caster: Caster<'_>) -> Done {
        let mut unfilled = step.eval(&caster.rules.sll, &self.frame)?;
        self.frame.set("caster.sll", unfilled);
        for (name, share) in caster.record(step)?.learnt.clone() {
            let spell = step.book.find(&name).and_then(|spell| step.book.spell(spell));
            let Some(spell) = spell.filter(|spell| spell.system == *caster.system) else {
                continue;
            };
            let takes = step.eval(
                own(spell).sll.as_ref().unwrap_or(&caster.rules.spell_sll),
                &self.with_spell(spell),
            )?;
            unfilled =
                checked(takes.checked_mul(share).and_then(|taken| unfilled.checked_sub(taken)))?;
        }
        self.frame.set("caster.usl", unfilled);
        Ok(())
    }

    fn figure(&self, name: &str) -> Number {
        self.frame.local(&dotted("caster", name)).unwrap_or_default()
    }

    /// Whether a characteristic is drained to nothing.
    pub(super) fn lacks(&self, characteristic: &str) -> bool {
        self.figure(characteristic) <= Number::ZERO
    }

    pub(super) fn is_incapable(&self) -> bool {
        Characteristic::ALL.iter().any(|one| one.tires() && self.lacks(one.name()))
    }

    /// The caster's level in a spell's discipline.
    pub(super) fn level_for(&self, spell: &Spell) -> Number {
        self.figure(discipline(spell).name())
    }

    /// The figures, with those of one spell.
    pub(super) fn with_spell(&self, spell: &Spell) -> Frame {
        self.frame
            .clone()
            .with("spell.level", spell.level.unwrap_or(0))
            .with("caster.level", self.level_for(spell))
    }
}

pub(super) fn discipline(spell: &Spell) -> Discipline {
    spell.school.as_deref().and_then(Discipline::named).unwrap_or(Discipline::OtherMagic)
}

pub(super) fn report(step: &mut Step<'_>, caster: Caster<'_>) -> Done {
    let sheet = Sheet::of(step, caster)?;
    let named = ["mul", "at", "sp", "max_sp", "ist", "sll", "usl"];
    let mut figures: IndexMap<String, Number> =
        named.map(|name| (name.to_owned(), sheet.figure(name))).into();
    figures.insert("drain".into(), sheet.drain.into());
    figures.insert("ult_modifier".into(), step.eval(&caster.rules.ult_modifier, &sheet.frame)?);
    figures.insert("concentration".into(), lasting::concentrations(step, caster)?.0.into());
    figures.insert(
        "max_concentration".into(),
        step.whole(&caster.rules.light_concentration, &sheet.frame)?.into(),
    );
    let record = caster.record(step)?;
    figures.insert(
        "part_sp".into(),
        checked(Number::from(record.spent.ceil()).checked_sub(record.spent))?,
    );
    for (name, share) in &record.learnt {
        let key = name.strip_prefix(&format!("{}:", caster.system));
        figures.extend(key.map(|key| (format!("learnt.{key}"), *share)));
    }
    let condition = sheet
        .is_incapable()
        .then(|| if sheet.lacks("wp") { "unconscious" } else { "incapable" }.into());
    tell(step, Note::Sheet { caster: caster.id, figures: Box::new(figures), condition });
    Ok(())
}
