//! The steps of a model for each effect that has them. They follow `effects/wound.rs` and
//! `rules/uo/mechanics.rs`; where they fall short, the probes disagree and the model is not used.

use foldhash::HashMap;
use spellwright_schema::internal::{Property, Variable};
use spellwright_schema::{
    Action, Area, AreaShape, Damage, DamageStage, Effect, Formula, Number, Pool, Range, Repeat,
    Resist, Role, TargetKind,
};

use super::build::{Builder, NO, YES};
use super::{MobileSkill, Model, Operand, Probes, Total};

/// Tiles between the arena's own caster and target.
const TILES_APART: i64 = 2;
/// The most repeats, or ticks of a poison, that are written out as steps.
const MOST_REPEATS: i64 = 40;

/// Variables that one formula reads in place of any others of their names.
type Given<'g> = &'g [(&'g str, Operand)];

pub(super) fn model(probes: &Probes<'_>) -> Option<Model> {
    let mut cast = Cast {
        probes,
        builder: Builder::default(),
        locals: HashMap::default(),
        is_on_target: probes.is_aimed(),
        dealt: NO,
        healed: NO,
        largest_wound: 0,
    };
    cast.effects(&probes.spell.effects, YES)?;
    let total = |value, most: i64| {
        let Range { low, high } = cast.builder.bounds(value).map(Number::floor);
        Total { value, bounds: Range::new(low.min(most), high.min(most)) }
    };
    // The dead take no more wounds.
    let most_damage = cast.largest_wound.saturating_add(i64::from(probes.hits) - 1);
    let totals = [total(cast.dealt, most_damage), total(cast.healed, i64::MAX)];
    cast.builder.finish(totals)
}

/// A cast, as far as its effects have been followed.
struct Cast<'p> {
    probes: &'p Probes<'p>,
    builder: Builder,
    locals: HashMap<&'p str, Operand>,
    /// Whether `target` means the arena's target here, and not the caster.
    is_on_target: bool,
    dealt: Operand,
    healed: Operand,
    largest_wound: i64,
}

fn constant(value: impl Into<Number>) -> Operand {
    Operand::Constant(value.into())
}

impl<'p> Cast<'p> {
    fn variable(&mut self, name: &str, meaning: &Variable) -> Option<Operand> {
        match *meaning {
            _ if let Some((role, skill)) = self.probes.declared.skill_in(meaning)
                && role != Role::Other =>
            {
                let is_targets = role == Role::Target && self.is_on_target;
                self.builder.skill(MobileSkill { is_targets, skill }, self.probes.rules)
            }
            Variable::Mobile(Role::Target, Property::Hits) if self.is_on_target => {
                self.builder.compute("hits - dealt", &[constant(self.probes.hits), self.dealt])
            }
            Variable::Circle => Some(constant(self.probes.spell.circle.unwrap_or(0))),
            _ => self.locals.get(name).copied().or_else(|| {
                let seen = self.probes.readings.get(name)?;
                (seen.low == seen.high).then_some(Operand::Constant(seen.low))
            }),
        }
    }

    fn eval(&mut self, formula: &Formula, given: Given<'_>, when: Operand) -> Option<Operand> {
        let operand = |(name, meaning)| match given.iter().find(|it| it.0 == name) {
            Some(&(_, operand)) => Some(operand),
            None => self.variable(name, meaning),
        };
        let operands = formula.variables().zip(formula.meanings()).map(operand);
        let operands = operands.collect::<Option<Vec<_>>>()?;
        self.builder.formula(formula, operands, when)
    }

    fn whole(&mut self, formula: &Formula, given: Given<'_>, when: Operand) -> Option<Operand> {
        let value = self.eval(formula, given, when)?;
        self.builder.compute("floor(value)", &[value])
    }

    /// `when` is 1 if the effects run, and 0 if they do not.
    fn effects(&mut self, effects: &'p [Effect], when: Operand) -> Option<()> {
        for effect in effects {
            let when = match &effect.when {
                Some(condition) => {
                    let holds = self.eval(condition, &[], when)?;
                    self.builder.compute("ceil(min(1, abs(holds)))", &[holds])?
                }
                None => when,
            };
            if when != NO {
                self.effect(effect, when)?;
            }
        }
        Some(())
    }

    /// Effects whose variables stay among themselves.
    fn inside(
        &mut self,
        effects: &'p [Effect],
        given: Option<(&'p str, Operand)>,
        when: Operand,
    ) -> Option<()> {
        let outer = self.locals.clone();
        self.locals.extend(given);
        self.effects(effects, when)?;
        self.locals = outer;
        Some(())
    }

    fn set(&mut self, name: &'p str, value: Operand, when: Operand) -> Option<()> {
        let value = match self.locals.get(name) {
            Some(&old) if when != YES => {
                self.builder.compute("if(runs, new, old)", &[when, value, old])?
            }
            _ => value,
        };
        self.locals.insert(name, value);
        Some(())
    }

    fn effect(&mut self, effect: &'p Effect, when: Operand) -> Option<()> {
        let hits_target = effect.on == Role::Target && self.is_on_target;
        match &effect.action {
            Action::Let { name, value, .. } | Action::Report { name, value, .. } => {
                let value = self.eval(value, &[], when)?;
                self.set(name, value, when)
            }
            Action::Heal(heal) if heal.pool == Pool::Hits => {
                let amount = self.eval(&heal.amount, &[], when)?;
                let bonus = heal.bonus.as_ref().map_or(Some(NO), |it| self.eval(it, &[], when))?;
                let sum = "healed + max(0, floor(amount + bonus))";
                self.healed = self.builder.compute(sum, &[self.healed, amount, bonus])?;
                Some(())
            }
            Action::Damage(damage) if hits_target => self.damage(damage, when),
            Action::Poison { level } if hits_target => self.poison(level, when),
            // Wounds to the caster are not counted, and the others change no hit points.
            Action::Damage(_)
            | Action::Poison { .. }
            | Action::Heal(_)
            | Action::Cure { .. }
            | Action::Disturb {}
            | Action::End { .. }
            | Action::Event { .. }
            | Action::Message { .. }
            | Action::Paralyze { .. }
            | Action::Reveal {} => Some(()),
            Action::Drain(drain) if drain.pool != Pool::Hits => Some(()),
            _ if effect.on != Role::Target => None,
            Action::Resist(resist) => {
                let resisted = self.resists(resist, when)?;
                self.set("resisted", resisted, when)
            }
            Action::Delay { effects, .. } | Action::Group { effects } => {
                self.inside(effects, None, when)
            }
            Action::Area(area) if area.shape == AreaShape::Circle && !area.around_altar => {
                self.area(area, when)
            }
            Action::Repeat(repeat) => self.repeat(repeat, when),
            _ => None,
        }
    }

    fn area(&mut self, area: &'p Area, when: Operand) -> Option<()> {
        let radius = self.whole(&area.radius, &[], YES)?;
        let is_around_caster = self.probes.spell.target.unwrap_or_default() == TargetKind::None;
        let away = constant(if is_around_caster { TILES_APART } else { 0 });
        let reaches = self.builder.compute("runs * (radius >= away)", &[when, radius, away])?;
        // The caster is a second victim of some areas, if they are wide enough.
        let most = self.probes.readings.get("victims").map_or(YES, |seen| constant(seen.high));
        let operands = [radius, constant(TILES_APART), most];
        let victims = self.builder.compute("if(radius >= apart, most, 1)", &operands)?;
        let outer = std::mem::replace(&mut self.is_on_target, true);
        self.inside(&area.effects, Some(("victims", victims)), reaches)?;
        self.is_on_target = outer;
        Some(())
    }

    /// Calls `each` with every count from 1 that `times` may reach, and whether it does.
    fn unroll(
        &mut self,
        times: Operand,
        mut each: impl FnMut(&mut Self, i64, Operand) -> Option<()>,
    ) -> Option<()> {
        let most =
            Some(self.builder.bounds(times).high.floor()).filter(|&it| it <= MOST_REPEATS)?;
        (1..=most).try_for_each(|count| {
            let runs = self.builder.compute("count <= times", &[constant(count), times])?;
            each(self, count, runs)
        })
    }

    fn repeat(&mut self, repeat: &'p Repeat, when: Operand) -> Option<()> {
        let times = self.whole(repeat.times.as_ref()?, &[], when)?;
        // Nested repeats of effects that make no steps would not meet the limit on steps.
        if repeat.effects.iter().any(|effect| !effect.lists().is_empty()) {
            return None;
        }
        self.unroll(times, |cast, tick, runs| {
            cast.inside(&repeat.effects, Some(("tick", constant(tick))), runs)
        })
    }

    fn resists(&mut self, resist: &Resist, when: Operand) -> Option<Operand> {
        let Probes { spell, rules, .. } = self.probes;
        if resist.window.is_some() {
            return None;
        }
        if resist.chance.is_none() && !(rules.always_resistable || spell.resistable) {
            return Some(NO);
        }
        let circle = resist.circle.map(|circle| ("circle", constant(circle)));
        let chance = resist.chance.as_ref().unwrap_or(&rules.resist_chance);
        let percent = self.eval(chance, circle.as_slice(), when)?;
        self.builder.compute("chance(percent / 100)", &[percent])
    }

    fn damage(&mut self, damage: &Damage, when: Operand) -> Option<()> {
        let rules = self.probes.rules;
        let mut amount = self.eval(&damage.amount, &[], when)?;
        for (text, formula) in [("a * times", &damage.times), ("a / shared", &damage.shared)] {
            if let Some(formula) = formula {
                let operand = self.eval(formula, &[], YES)?;
                amount = self.builder.compute(text, &[amount, operand])?;
            }
        }
        let is_rolled = !damage.direct && damage.skips != Some(DamageStage::Roll);
        let is_scaled = is_rolled && rules.damage_roll.is_empty();
        if is_scaled {
            let scalar = self.eval(&rules.damage_scalar, &[], YES)?;
            amount = self.builder.compute("amount * scalar", &[amount, scalar])?;
        } else if is_rolled {
            let resisted = self.resists(&Resist::default(), when)?;
            let advantage = self.eval(&rules.damage_advantage, &[], YES)?;
            amount = self.builder.compute("floor(value)", &[amount])?;
            for step in &rules.damage_roll {
                let given = [("amount", amount), ("resisted", resisted), ("advantage", advantage)];
                amount = self.whole(step, &given, when)?;
            }
        }
        if let Some(most) = &damage.at_most {
            let most = self.eval(most, &[], YES)?;
            amount = self.builder.compute("min(amount, most)", &[amount, most])?;
        }
        amount = if is_scaled {
            let share = constant(damage.resisted_share.unwrap_or(rules.resisted_share));
            let operands = [amount, self.resists(&Resist::default(), when)?, share];
            self.builder.compute("max(1, floor(amount * if(resisted, share, 1)))", &operands)?
        } else {
            self.builder.compute("floor(value)", &[amount])?
        };
        let lands = !damage.direct && damage.skips != Some(DamageStage::Landing);
        if lands && damage.lands_twice {
            amount = self.land(amount, when)?;
        }
        if let Some(then) = &damage.then {
            amount = self.whole(then, &[("amount", amount)], when)?;
        }
        if lands {
            amount = self.land(amount, when)?;
        }
        self.wound(amount, when)
    }

    fn land(&mut self, amount: Operand, when: Operand) -> Option<Operand> {
        let mut steps = self.probes.rules.damage_landing.iter();
        steps.try_fold(amount, |amount, step| self.whole(step, &[("amount", amount)], when))
    }

    fn wound(&mut self, amount: Operand, when: Operand) -> Option<()> {
        self.largest_wound = self.largest_wound.max(self.builder.bounds(amount).high.floor());
        let operands = [self.dealt, when, constant(self.probes.hits), amount];
        let sum = "dealt + runs * (dealt < hits) * max(0, amount)";
        self.dealt = self.builder.compute(sum, &operands)?;
        Some(())
    }

    fn poison(&mut self, level: &Formula, when: Operand) -> Option<()> {
        let rules = &self.probes.rules.poison;
        let level = self.whole(level, &[], when)?;
        let strongest = constant(rules.levels.len() as i64 - 1);
        let level = self.builder.compute("min(level, strongest)", &[level, strongest])?;
        for (number, poison) in (0_i32..).map(constant).zip(&rules.levels) {
            let is_it = "runs * (level >= number) * (level <= number)";
            let when = self.builder.compute(is_it, &[when, level, number])?;
            let ticks = match &poison.ticks {
                Some(ticks) => self.whole(ticks, &[], when)?,
                None => self.builder.compute("runs * ticks", &[when, constant(rules.ticks)])?,
            };
            let mut last = NO;
            self.unroll(ticks, |cast, tick, runs| {
                last = match &poison.damage {
                    Some(damage) => cast.whole(damage, &[], runs)?,
                    None => {
                        let again = if tick > 1 { constant(rules.repeat_chance) } else { NO };
                        let [least, most, hits] =
                            [poison.least, poison.most, cast.probes.hits].map(constant);
                        let share = constant(poison.share);
                        cast.builder.compute(
                            "runs * if(chance(again), last, \
                             clamp(floor(share * (hits - dealt)) + 1, least, most))",
                            &[runs, again, last, share, hits, cast.dealt, least, most],
                        )?
                    }
                };
                cast.wound(last, runs)
            })?;
        }
        Some(())
    }
}
