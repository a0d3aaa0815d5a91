//! Collecting a model's steps: constants are folded, and steps that no total needs are dropped.

use foldhash::HashMap;
use spellwright_schema::{BaseStats, Formula, Number, Range, UoRules};

use super::{MobileSkill, Model, Operand, Source, Step, TOP_SKILL, Total};

/// The stats of the arena's own caster and target.
const PLAYER_STATS: BaseStats = [100; 3];
/// A spell that needs more steps, or more random values at one time, gets no model.
const MOST_STEPS: usize = 20_000;
const MOST_LIVE: usize = 12;

pub(super) const YES: Operand = Operand::Constant(Number::ONE);
pub(super) const NO: Operand = Operand::Constant(Number::ZERO);

#[derive(Default)]
pub(super) struct Builder {
    steps: Vec<(Source, Range<Number>)>,
    skills: Vec<(MobileSkill, Operand)>,
    /// The formulas of [`Self::compute`], parsed.
    parsed: HashMap<&'static str, Formula>,
}

impl Builder {
    /// Bounds of a value that hold at all skills.
    pub(super) fn bounds(&self, operand: Operand) -> Range<Number> {
        match operand {
            Operand::Constant(value) => Range::fixed(value),
            Operand::Step(at) => self.steps[at].1,
        }
    }

    fn push(&mut self, source: Source, bounds: Range<Number>) -> Option<Operand> {
        if bounds.low == bounds.high {
            return Some(Operand::Constant(bounds.low));
        }
        self.steps.push((source, bounds));
        (self.steps.len() <= MOST_STEPS).then(|| Operand::Step(self.steps.len() - 1))
    }

    pub(super) fn skill(&mut self, skill: MobileSkill, rules: &UoRules) -> Option<Operand> {
        if let Some(&(_, known)) = self.skills.iter().find(|known| known.0 == skill) {
            return Some(known);
        }
        let effective = |base: u8| match rules.stat_weights.is_empty() {
            true => base.into(),
            false => rules.effective_skill(skill.skill, base.into(), PLAYER_STATS),
        };
        let table: Vec<Number> = (0..=TOP_SKILL).map(effective).collect();
        let bounds = Range::new(*table.iter().min()?, *table.iter().max()?);
        let operand = self.push(Source::Skill(skill, table), bounds)?;
        self.skills.push((skill, operand));
        Some(operand)
    }

    /// A step. `None` if it reads a table, or might divide by zero or overflow at some skills.
    pub(super) fn formula(
        &mut self,
        formula: &Formula,
        operands: Vec<Operand>,
        when: Operand,
    ) -> Option<Operand> {
        let bounds = formula.root().bounds(&|slot| Some(self.bounds(*operands.get(slot)?)))?;
        let bounds = match when {
            Operand::Constant(truth) if truth == Number::ZERO => return Some(NO),
            Operand::Constant(_) => bounds,
            Operand::Step(_) => {
                Range::new(bounds.low.min(Number::ZERO), bounds.high.max(Number::ZERO))
            }
        };
        self.push(Source::Formula { formula: formula.clone(), operands, when }, bounds)
    }

    /// A step of the engine's own arithmetic. `operands` are its variables in order of first use.
    pub(super) fn compute(&mut self, text: &'static str, operands: &[Operand]) -> Option<Operand> {
        if !self.parsed.contains_key(text) {
            self.parsed.insert(text, text.parse().ok()?);
        }
        let formula = self.parsed.get(text)?.clone();
        self.formula(&formula, operands.to_vec(), YES)
    }

    pub(super) fn finish(self, mut totals: [Total; 2]) -> Option<Model> {
        // For each step, the last that reads it. A total is read after all of them.
        let mut last_reader: Vec<Option<usize>> = vec![None; self.steps.len()];
        let mut sources: Vec<Source> = self.steps.into_iter().map(|step| step.0).collect();
        for read in totals.iter_mut().filter_map(|total| position(&mut total.value)) {
            last_reader[*read] = Some(usize::MAX);
        }
        for (at, source) in sources.iter_mut().enumerate().rev() {
            if last_reader[at].is_some() {
                reads(source).for_each(|read| _ = last_reader[*read].get_or_insert(at));
            }
        }

        let mut steps: Vec<Step> = Vec::new();
        let mut moved_to = vec![0; sources.len()];
        // The live random steps: each one's new position, and the old one of its last reader.
        let mut live: Vec<(usize, usize)> = Vec::new();
        for (at, mut source) in sources.into_iter().enumerate() {
            let Some(last) = last_reader[at] else { continue };
            let mut is_random =
                matches!(&source, Source::Formula { formula, .. } if formula.is_random());
            for read in reads(&mut source) {
                *read = moved_to[*read];
                is_random |= steps[*read].is_random;
            }
            moved_to[at] = steps.len();
            live.retain(|&(_, last)| last > at);
            live.extend(is_random.then_some((steps.len(), last)));
            if live.len() > MOST_LIVE {
                return None;
            }
            steps.push(Step { source, is_random, live: live.iter().map(|it| it.0).collect() });
        }
        for read in totals.iter_mut().filter_map(|total| position(&mut total.value)) {
            *read = moved_to[*read];
        }
        Some(Model { steps, totals })
    }
}

fn position(operand: &mut Operand) -> Option<&mut usize> {
    match operand {
        Operand::Step(at) => Some(at),
        Operand::Constant(_) => None,
    }
}

/// The positions of the steps that a step reads.
fn reads(source: &mut Source) -> impl Iterator<Item = &mut usize> {
    let operands = match source {
        Source::Formula { operands, when, .. } => Some(operands.iter_mut().chain([when])),
        Source::Skill(..) => None,
    };
    operands.into_iter().flatten().filter_map(position)
}
