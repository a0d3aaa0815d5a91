//! A UO spell's damage and healing as a list of formulas over the skills of its caster and target.
//!
//! A [`Model`] gives the exact distribution at any skills without casting, and is small enough for
//! a web page to evaluate. The engine stays the judge: a model is given out only if it reproduces
//! every one of the [`Probes`], which are real casts. This module is shared with the site generator,
//! and is no part of the public interface.

mod build;
mod effects;
mod probes;

pub use probes::Probes;

use std::collections::BTreeMap;

use foldhash::HashMap;
use spellwright_schema::internal::Outcomes;
use spellwright_schema::{EvalError, Formula, Number, Range, Scope, Skill};

use crate::dice::study::Probe;

/// The highest base skill that a model covers. The lowest is 0.
pub const TOP_SKILL: u8 = 120;
/// The most work of one distribution, so that a browser can repeat it while a slider moves.
const MOST_WORK: u64 = 600_000;

/// A skill of the caster or of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MobileSkill {
    /// Whether it is the target's.
    pub is_targets: bool,
    /// Which skill.
    pub skill: Skill,
}

impl MobileSkill {
    /// Its path in the arena, such as `caster.magery`.
    pub fn path(self) -> String {
        format!("{}.{}", if self.is_targets { "target" } else { "caster" }, self.skill.name())
    }

    /// Its base value in the arena's own caster or target.
    pub fn usual(self) -> u8 {
        if self.is_targets { 0 } else { 100 }
    }
}

/// What a variable of a step stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    /// A number.
    Constant(Number),
    /// The value of an earlier step, by its position.
    Step(usize),
}

/// One value of a model.
#[derive(Debug)]
pub struct Step {
    /// How it is worked out.
    pub source: Source,
    /// Whether it depends on any dice.
    pub is_random: bool,
    /// The random steps up to this one whose values are still needed after it.
    pub live: Vec<usize>,
}

/// How the value of a step is worked out.
#[derive(Debug)]
pub enum Source {
    /// A skill, with its effective value for each base value from 0.
    Skill(MobileSkill, Vec<Number>),
    /// A formula, which counts as 0 and rolls nothing while `when` is 0.
    Formula {
        /// The formula.
        formula: Formula,
        /// One for each of its variables.
        operands: Vec<Operand>,
        /// Its condition.
        when: Operand,
    },
}

/// The damage or the healing of a cast.
#[derive(Clone, Copy, Debug)]
pub struct Total {
    /// Its value.
    pub value: Operand,
    /// Bounds that hold at all skills.
    pub bounds: Range<i64>,
}

/// Steps that are worked out in order.
#[derive(Debug)]
pub struct Model {
    /// The steps.
    pub steps: Vec<Step>,
    /// The damage, then the healing.
    pub totals: [Total; 2],
}

/// The base value of each skill.
type BaseSkills<'a> = &'a dyn Fn(MobileSkill) -> u8;

impl Model {
    /// The skills that the amounts depend on.
    pub fn skills(&self) -> impl Iterator<Item = MobileSkill> {
        self.steps.iter().filter_map(|step| match step.source {
            Source::Skill(skill, _) => Some(skill),
            Source::Formula { .. } => None,
        })
    }

    /// The probability of each amount of damage and of healing. `None` if that is too much work.
    pub fn distributions(&self, skills: BaseSkills<'_>) -> Option<[BTreeMap<i64, f64>; 2]> {
        let mut work = MOST_WORK;
        self.run(skills, |formula, values| {
            work = work.checked_sub(1)?;
            match formula.is_random() {
                true => formula.outcomes(values, &mut work),
                false => AtQuantile { values, quantile: 0.0 }.outcome(formula),
            }
        })
    }

    /// The damage and the healing when every draw falls at one quantile.
    fn amounts_at(&self, skills: BaseSkills<'_>, quantile: f64) -> Option<[i64; 2]> {
        let totals =
            self.run(skills, |formula, values| AtQuantile { values, quantile }.outcome(formula))?;
        let [damage, healing] = totals.map(|amounts| amounts.into_keys().next());
        Some([damage?, healing?])
    }

    /// Carries the joint distribution of the live random values through the steps. Cases that come
    /// to agree on those are merged, which keeps their number small.
    fn run(
        &self,
        skills: BaseSkills<'_>,
        mut outcomes: impl FnMut(&Formula, &[Option<Number>]) -> Option<Outcomes>,
    ) -> Option<[BTreeMap<i64, f64>; 2]> {
        // The values of the steps; for a random one, its value in the case at hand.
        let mut values = vec![Number::ZERO; self.steps.len()];
        let mut cases: Vec<(Vec<Number>, f64)> = vec![(Vec::new(), 1.0)];
        let mut live: &[usize] = &[];
        let mut work = MOST_WORK;
        for (at, step) in self.steps.iter().enumerate() {
            let mut evaluate = |values: &[Number]| match &step.source {
                Source::Skill(skill, table) => {
                    table.get(usize::from(skills(*skill))).copied().map(Outcomes::sure)
                }
                Source::Formula { when, .. } if when.value(values) == Number::ZERO => {
                    Some(Outcomes::sure(Number::ZERO))
                }
                Source::Formula { formula, operands, .. } => {
                    let operands = operands.iter().map(|operand| Some(operand.value(values)));
                    outcomes(formula, &operands.collect::<Vec<_>>())
                }
            };
            if !step.is_random {
                values[at] = evaluate(&values)?.as_slice().first()?.0;
                continue;
            }
            let mut next: Vec<(Vec<Number>, f64)> = Vec::new();
            let mut positions: HashMap<Vec<Number>, usize> = HashMap::default();
            let mut kept = Vec::new();
            for (case, weight) in &cases {
                live.iter().zip(case).for_each(|(&step, &value)| values[step] = value);
                for &(value, chance) in evaluate(&values)?.as_slice() {
                    work = work.checked_sub(1)?;
                    values[at] = value;
                    kept.clear();
                    kept.extend(step.live.iter().map(|&step| values[step]));
                    if let Some(&position) = positions.get(&kept) {
                        next[position].1 += weight * chance;
                    } else {
                        positions.insert(kept.clone(), next.len());
                        next.push((kept.clone(), weight * chance));
                    }
                }
            }
            (cases, live) = (next, &step.live);
        }
        let mut amounts = [BTreeMap::new(), BTreeMap::new()];
        for (case, weight) in &cases {
            live.iter().zip(case).for_each(|(&step, &value)| values[step] = value);
            for (amounts, total) in amounts.iter_mut().zip(self.totals) {
                *amounts.entry(total.value.value(&values).floor()).or_default() += weight;
            }
        }
        Some(amounts)
    }
}

impl Operand {
    fn value(self, steps: &[Number]) -> Number {
        match self {
            Self::Constant(value) => value,
            Self::Step(at) => steps[at],
        }
    }
}

/// A scope in which the dice fall as a probe's do.
struct AtQuantile<'a> {
    values: &'a [Option<Number>],
    quantile: f64,
}

impl AtQuantile<'_> {
    fn outcome(mut self, formula: &Formula) -> Option<Outcomes> {
        formula.eval(&mut self).ok().map(Outcomes::sure)
    }
}

impl Scope for AtQuantile<'_> {
    fn variable(&mut self, slot: usize, name: &str) -> Result<Number, EvalError> {
        let value = self.values.get(slot).copied().flatten();
        value.ok_or_else(|| EvalError::UnknownVariable(name.into()))
    }

    fn between(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(Probe::pick(self.quantile, high.abs_diff(low)))
    }
}
