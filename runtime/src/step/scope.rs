//! Evaluating formulas against the world.

use compact_str::CompactString;
use spellwright_schema::internal::{DeclaredFigure, Property, Variable};
use spellwright_schema::{
    Element, EvalError, Formula, Lookup, Number, Role, Rules, Scope, Seconds, UoRules,
};

use super::memo::{Inputs, MOST_INPUTS, Memo};
use super::work::{cost, over_work_limit};
use super::{Done, Frame, Step, Stop};
use crate::{Attribute, ItemKind, Millis, MobileId, MobileView, Point, RejectedRoll};

impl Step<'_> {
    /// A formula's value. A failure is a fault that quotes the formula.
    pub(crate) fn eval(&mut self, formula: &Formula, frame: &Frame) -> Done<Number> {
        self.charge(cost::text(formula.as_str().len()));
        if self.state.dice.is_enumerating()
            && let Some(value) = FormulaScope::new(self, frame, formula).study()
        {
            return Ok(value);
        }
        if Memo::suits(formula)
            && let Some(value) = FormulaScope::new(self, frame, formula).remembered()
        {
            return Ok(value);
        }
        self.work_out(formula, frame)
    }

    #[inline(never)]
    fn work_out(&mut self, formula: &Formula, frame: &Frame) -> Done<Number> {
        let mut scope = FormulaScope::new(self, frame, formula);
        let value = formula.eval(&mut scope);
        match (scope.range_error, value) {
            (None, Ok(value)) => Ok(value),
            (Some(problem), _) => Err(fault_in(formula, problem)),
            (None, Err(EvalError::TooManyDice(_))) if self.work_left() == 0 => Err(Stop::fault(
                format!("the dice are {}", over_work_limit(self.book.limits.max_work)),
            )),
            (None, Err(error)) => Err(fault_in(formula, error)),
        }
    }

    /// The value of a formula that a spell may leave out.
    pub(crate) fn eval_or(
        &mut self,
        formula: Option<&Formula>,
        frame: &Frame,
        default: Number,
    ) -> Done<Number> {
        formula.map_or(Ok(default), |formula| self.eval(formula, frame))
    }

    /// Whether a condition holds; none always does.
    #[inline]
    pub(crate) fn holds(&mut self, condition: Option<&Formula>, frame: &Frame) -> Done<bool> {
        condition.map_or(Ok(true), |formula| Ok(self.eval(formula, frame)?.numerator() != 0))
    }

    /// A formula's value, rounded down.
    pub(crate) fn whole(&mut self, formula: &Formula, frame: &Frame) -> Done<i32> {
        let value = self.eval(formula, frame)?.floor().try_into();
        value.map_err(|_| fault_in(formula, EvalError::Overflow))
    }

    /// A formula's value in seconds, as milliseconds; below zero it is none.
    pub(crate) fn millis(&mut self, formula: &Formula, frame: &Frame) -> Done<Millis> {
        let seconds = Seconds::from_number(self.eval(formula, frame)?.max(Number::ZERO));
        let too_long = || fault_in(formula, EvalError::Overflow);
        seconds.map(Seconds::millis).ok_or_else(too_long)
    }

    /// The same for a time that a spell may leave out.
    pub(crate) fn millis_if(
        &mut self,
        time: Option<&Formula>,
        frame: &Frame,
    ) -> Done<Option<Millis>> {
        time.map(|formula| self.millis(formula, frame)).transpose()
    }

    /// A mobile's named attribute, if it is a number.
    pub(crate) fn number_attribute(&self, mobile: MobileId, name: &str) -> Option<Number> {
        match self.world.attribute(mobile, name)? {
            Attribute::Number(number) => Some(number),
            Attribute::Text(_) => None,
        }
    }

    /// The same, if it is a word.
    pub(crate) fn word_attribute(&self, mobile: MobileId, name: &str) -> Option<CompactString> {
        match self.world.attribute(mobile, name)? {
            Attribute::Text(word) => Some(word),
            Attribute::Number(_) => None,
        }
    }

    /// The next total of real dice, for a roll that is no formula.
    pub(crate) fn forced_roll(&mut self, least: i64, most: i64) -> Done<Option<i64>> {
        match self.state.dice.forced.pop_front() {
            Some(total) if !(least..=most).contains(&total) => {
                let rejected = RejectedRoll { total, least, most };
                self.buffer.rejected_roll.get_or_insert(rejected);
                Err(Stop::fault(rejected.to_string()))
            }
            total => Ok(total),
        }
    }
}

#[cold]
fn fault_in(formula: &Formula, problem: impl std::fmt::Display) -> Stop {
    Stop::fault(format!("{problem} in `{formula}`"))
}

struct FormulaScope<'s, 'a> {
    step: &'s mut Step<'a>,
    frame: &'s Frame,
    formula: &'s Formula,
    in_table: bool,
    /// Set when a forced total is outside the range of its dice.
    range_error: Option<String>,
}

impl<'s, 'a> FormulaScope<'s, 'a> {
    fn new(step: &'s mut Step<'a>, frame: &'s Frame, formula: &'s Formula) -> Self {
        Self { step, frame, formula, in_table: false, range_error: None }
    }

    /// Every property of a mobile that has left the world reads as 0.
    fn property(&mut self, role: Role, mobile: MobileId, property: &Property) -> Option<Number> {
        let power = self.frame.power.filter(|_| role == Role::Caster);
        Some(match property {
            Property::Named(name) if let Some(figure) = self.declared_figure(name) => {
                match figure {
                    DeclaredFigure::Skill(skill) => {
                        self.property(role, mobile, &Property::Skill(skill))?
                    }
                    DeclaredFigure::Pool(pool) => self.step.declared_points(mobile, pool).into(),
                    DeclaredFigure::Maximum(points) => points.into(),
                }
            }
            Property::Skill(_) if let Some(power) = power => power.into(),
            Property::Named(name) if let Some(power) = power.filter(|_| !is_optional(name)) => {
                power.into()
            }
            Property::Skill(skill) => self.step.skill(self.frame.spell, mobile, *skill),
            Property::Summoned => self.step.state.summons.get(mobile).is_some().into(),
            Property::Has(status) => self.step.state.has(mobile, status).into(),
            Property::IsCaster => (mobile == self.frame.caster).into(),
            Property::Named(name) => {
                let unset = (self.is_mud_spell() || is_optional(name)).then_some(Number::ZERO);
                self.step.number_attribute(mobile, name).or(unset)?
            }
            _ => self.step.view(mobile).map_or(Some(0), |view| of_view(view, property))?.into(),
        })
    }

    fn is_mud_spell(&self) -> bool {
        matches!(self.step.book.rules_for(self.frame.spell), Rules::Cdlib(_))
    }

    /// A MUD's skills are attributes of any name, which no other system's skill may hide.
    fn declared_figure(&self, name: &str) -> Option<DeclaredFigure> {
        let figure = self.step.book.declared.figure(name)?;
        (!(matches!(figure, DeclaredFigure::Skill(_)) && self.is_mud_spell())).then_some(figure)
    }

    /// From the caster, or an area's centre, to the target; in a reaction, across the blow.
    fn ends(&mut self) -> Option<(Point, Point)> {
        let frame = self.frame;
        let mut position = |mobile| self.step.view(mobile).map(|view| view.position);
        let from = frame.other.and_then(&mut position).or(frame.centre);
        let aimed_elsewhere = from.is_none() && frame.target == frame.caster;
        let to = if aimed_elsewhere { Some(frame.place) } else { position(frame.target) };
        Some((from.or_else(|| position(frame.caster))?, to?))
    }

    /// From the caster to the target, along one axis.
    fn offset(&mut self, axis: fn(Point) -> i32) -> Number {
        let ends = [self.frame.caster, self.frame.target];
        let [from, to] =
            ends.map(|it| self.step.view(it).map(|view| i64::from(axis(view.position))));
        from.zip(to).map_or(0, |(from, to)| to - from).into()
    }

    /// The value of a variable. The kinds that rule sets read most come first, and take no call.
    #[inline(always)]
    fn read(&mut self, slot: usize) -> Option<Number> {
        let frame = self.frame;
        match self.formula.meanings().get(slot)? {
            &Variable::Mobile(role, Property::Skill(skill)) if frame.power.is_none() => {
                let Some(mobile) = frame.mobile(role) else { return Some(Number::ZERO) };
                Some(self.step.skill(frame.spell, mobile, skill))
            }
            Variable::Circle => {
                let of_spell = || self.step.book.spell(frame.spell?)?.circle;
                Some(frame.circle.or_else(of_spell).unwrap_or(0).into())
            }
            Variable::Local if let Some(value) = frame.local(self.formula.variable(slot)) => {
                Some(value)
            }
            _ => self.read_rarer(slot),
        }
    }

    #[inline(never)]
    fn read_rarer(&mut self, slot: usize) -> Option<Number> {
        let (formula, frame, book) = (self.formula, self.frame, self.step.book);
        let (name, spell) = (formula.variable(slot), || book.spell(frame.spell?));
        match formula.meanings().get(slot) {
            // A rule set may give a mobile's figure itself, such as `caster.max_sp`.
            Some(Variable::Mobile(_, Property::Named(_)))
                if let given @ Some(_) = frame.local(name) =>
            {
                given
            }
            Some(Variable::Mobile(role, property)) => match frame.mobile(*role) {
                Some(mobile) => self.property(*role, mobile, property),
                None => Some(Number::ZERO),
            },
            Some(Variable::BaseDamage) => frame
                .local(name)
                .or_else(|| Some(spell().and_then(|it| it.base_damage).unwrap_or(0).into())),
            Some(Variable::DamageDelay) => frame.local(name).or_else(|| {
                Some(spell().and_then(|it| it.damage_delay).unwrap_or_default().to_number())
            }),
            Some(Variable::OffsetX) => Some(self.offset(|at| at.x)),
            Some(Variable::OffsetY) => Some(self.offset(|at| at.y)),
            Some(Variable::Distance) => {
                Some(self.ends().map_or(0, |(from, to)| from.distance(to)).into())
            }
            Some(Variable::StraightDistance) => {
                self.ends().map_or(Some(Number::ZERO), straight_distance)
            }
            Some(Variable::ItemFame) => Some(match self.step.item_kind(frame) {
                ItemKind::Corpse(corpse) => corpse.fame.into(),
                _ => Number::ZERO,
            }),
            Some(Variable::ItemLockLevel) => Some(match self.step.item_kind(frame) {
                ItemKind::Container { lock: Some(level), .. } => level.into(),
                _ => Number::ZERO,
            }),
            Some(Variable::ItemTrapPower) => {
                let item = frame.item().and_then(|item| self.step.world.item(item));
                Some(item.map_or(0, |item| item.trap_power).into())
            }
            Some(Variable::Local) => {
                name.starts_with(Element::VARIABLE_PREFIX).then_some(Number::ZERO)
            }
            Some(Variable::Circle) | None => None,
        }
    }

    /// The value of a formula that [`Memo::suits`]; `None` if it fails, or a variable has no value.
    #[inline]
    fn remembered(&mut self) -> Option<Number> {
        let (formula, mut inputs) = (self.formula, [Number::ZERO; MOST_INPUTS]);
        let inputs = inputs.get_mut(..formula.meanings().len())?;
        for (slot, input) in inputs.iter_mut().enumerate() {
            *input = self.read(slot)?;
        }
        self.step.memo().result(formula, inputs, || formula.eval(&mut Inputs(inputs)).ok())
    }

    /// Shows the formula to a study of the dice, which may supply its value.
    #[cold]
    fn study(&mut self) -> Option<Number> {
        let (formula, target) = (self.formula, self.frame.mobile(Role::Target)?);
        let mut study = self.step.state.dice.study.take()?;
        let values = || (0..formula.meanings().len()).map(|slot| self.read(slot)).collect();
        let value = study.formula(formula, target, values);
        self.step.state.dice.study = Some(study);
        value
    }

    fn forced(&mut self, least: i64, most: i64) -> Option<i64> {
        self.step.forced_roll(least, most).unwrap_or_else(|stop| {
            if let Stop::Fault(fault) = stop {
                self.range_error = Some(fault.message);
            }
            Some(least)
        })
    }
}

/// The attributes that are 0 until the host says otherwise.
fn is_optional(name: &str) -> bool {
    matches!(name, "karma" | "fame")
        || name.starts_with("custom.")
        || UoRules::ATTRIBUTES.contains(&name)
}

fn of_view(view: &MobileView, property: &Property) -> Option<i32> {
    Some(match property {
        Property::Strength => view.strength,
        Property::Dexterity => view.dexterity,
        Property::Intelligence => view.intelligence,
        Property::Hits => view.hits.now,
        Property::MaxHits => view.hits.max,
        Property::Mana => view.mana.now,
        Property::MaxMana => view.mana.max,
        Property::Stamina => view.stamina.now,
        Property::MaxStamina => view.stamina.max,
        Property::Player => view.player.into(),
        Property::Human => (view.player || view.human).into(),
        Property::Female => view.female.into(),
        Property::Guard => view.guard.into(),
        Property::Criminal => view.criminal.into(),
        Property::Murderer => view.murderer.into(),
        Property::HandsFull => view.hands_full.into(),
        Property::Armed => view.armed.into(),
        Property::Summoned
        | Property::IsCaster
        | Property::Skill(_)
        | Property::Has(_)
        | Property::Named(_) => {
            return None;
        }
    })
}

fn straight_distance((from, to): (Point, Point)) -> Option<Number> {
    let square = |a: i32, b: i32| i64::from(a.abs_diff(b)).checked_pow(2);
    Number::from(square(from.x, to.x)?.checked_add(square(from.y, to.y)?)?).checked_sqrt()
}

impl Scope for FormulaScope<'_, '_> {
    #[inline]
    fn variable(&mut self, slot: usize, name: &str) -> Result<Number, EvalError> {
        self.read(slot).ok_or_else(|| EvalError::UnknownVariable(name.into()))
    }

    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.step.charge(cost::DIE);
        self.step.state.dice.between(low, high)
    }

    fn range(&mut self, low: i64, high: i64) -> i64 {
        self.forced(low, high).unwrap_or_else(|| self.between(low, high))
    }

    // The evaluator has checked that `count × sides` fits.
    fn dice(&mut self, count: u64, sides: i64) -> i64 {
        let forced = (count > 0).then(|| self.forced(count as i64, count as i64 * sides));
        forced.flatten().unwrap_or_else(|| (0..count).map(|_| self.between(1, sides)).sum())
    }

    fn lookup(&mut self, lookup: &Lookup, key: Number) -> Result<Number, EvalError> {
        let chart = self.step.book.chart(&lookup.table).filter(|_| !self.in_table);
        let missing = || EvalError::Lookup(format!("the table `{}` cannot be read", lookup.table));
        let formula = &chart.ok_or_else(missing)?.amount(key, lookup.column.as_deref())?;
        self.step.charge(cost::LOOKUP + cost::text(formula.as_str().len()));
        let mut cell =
            FormulaScope { in_table: true, ..FormulaScope::new(self.step, self.frame, formula) };
        let value = formula.eval(&mut cell);
        self.range_error = self.range_error.take().or(cell.range_error);
        value
    }

    /// Zero once the work is used up, which ends a formula of many large rolls.
    fn max_dice(&self) -> u64 {
        if self.step.work_left() == 0 { 0 } else { self.step.book.limits.max_dice }
    }
}
