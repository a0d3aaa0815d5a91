//! Real casts with fixed dice: they give a model its constants, and check it.

use foldhash::HashMap;
use spellwright_schema::internal::Declarations;
use spellwright_schema::{Number, Range, Role, Spell, TargetKind, UoRules};

use super::{MobileSkill, Model, effects};
use crate::arena::{ArenaError, Done, Setup, Venue};
use crate::dice::study::{Probe, Reading, Study};
use crate::simulate::WorkBudget;
use crate::simulate::casts::amounts;
use crate::simulate::odds::stage;
use crate::{MobileId, Outcome, Source};

/// Where the dice fall: at both ends, and away from any round chance between them.
const QUANTILES: [f64; 4] = [0.0, 0.3719, 0.6983, 0.9999];
/// The base skills of the casts after the usual ones. The skills take them in turn.
const CASTER_SKILLS: [[u8; 3]; 2] = [[7, 43, 29], [120, 113, 89]];
const TARGET_SKILLS: [u8; 2] = [97, 53];

/// What casts of one spell by the arena's own caster on its own target showed.
pub struct Probes<'a> {
    pub(super) spell: &'a Spell,
    pub(super) rules: &'a UoRules,
    pub(super) declared: Declarations,
    /// The least and the greatest value that was read for each variable but the skills.
    pub(super) readings: HashMap<String, Range<Number>>,
    /// The target's hits before the cast.
    pub(super) hits: i32,
    skills: Vec<MobileSkill>,
    casts: Vec<ProbeCast>,
}

struct ProbeCast {
    /// The skills that were not as usual.
    skills: Vec<(MobileSkill, u8)>,
    quantile: f64,
    amounts: [i64; 2],
}

impl<'a> Probes<'a> {
    /// Casts a spell a dozen times, with no cost and no roll.
    pub fn of(
        venue: &Venue<'_>,
        spell: &'a Spell,
        rules: &'a UoRules,
        budget: &WorkBudget,
    ) -> Result<Self, ArenaError> {
        let (readings, skills, casts) = Default::default();
        let declared = venue.rulebook().declared.clone();
        let mut probes = Self { spell, rules, declared, readings, hits: 0, skills, casts };
        probes.cast_with(Vec::new(), venue, budget)?;
        for (casters, targets) in CASTER_SKILLS.into_iter().zip(TARGET_SKILLS) {
            let base = |(&skill, casters): (&MobileSkill, u8)| {
                (skill, if skill.is_targets { targets } else { casters })
            };
            let skills = probes.skills.iter().zip(casters.into_iter().cycle()).map(base).collect();
            probes.cast_with(skills, venue, budget)?;
        }
        Ok(probes)
    }

    fn cast_with(
        &mut self,
        skills: Vec<(MobileSkill, u8)>,
        venue: &Venue<'_>,
        budget: &WorkBudget,
    ) -> Done {
        let settings = skills.iter().map(|(skill, base)| (skill.path(), base.to_string()));
        let setup = Setup { settings: settings.collect(), ..Setup::default() };
        let mut first = stage(venue, &setup, &format!("{}:{}", self.spell.system, self.spell.key))?;
        first.cast_from(Source::Free);
        self.hits = first.arena().get("target.hits")?.parse().unwrap_or_default();
        for quantile in QUANTILES {
            let mut staged = first.clone();
            let probe = Probe { quantile, readings: Vec::new() };
            staged.dice().study = Some(Box::new(Study::Probe(probe)));
            if budget.cast(&mut staged)? != Outcome::Success {
                continue;
            }
            self.casts.push(ProbeCast {
                skills: skills.clone(),
                quantile,
                amounts: amounts(&staged),
            });
            if let Some(Study::Probe(probe)) = staged.dice().study.take().as_deref() {
                probe.readings.iter().for_each(|reading| self.note(reading, staged.caster()));
            }
        }
        Ok(())
    }

    fn note(&mut self, Reading { formula, target, values }: &Reading, caster: MobileId) {
        // What an area does to its own caster is no part of the amounts.
        if *target == caster && self.reaches_target() {
            return;
        }
        for ((name, meaning), value) in formula.variables().zip(formula.meanings()).zip(values) {
            if let Some((role, skill)) = self.declared.skill_in(meaning) {
                let is_targets = role == Role::Target && *target != caster;
                let skill = MobileSkill { is_targets, skill };
                if !self.skills.contains(&skill) {
                    self.skills.push(skill);
                }
            } else if let (Some(value), Some(seen)) = (*value, self.readings.get_mut(name)) {
                *seen = Range::new(seen.low.min(value), seen.high.max(value));
            } else if let Some(value) = *value {
                self.readings.insert(name.into(), Range::fixed(value));
            }
        }
    }

    /// Whether the spell is aimed at a mobile.
    pub(super) fn is_aimed(&self) -> bool {
        self.spell.target == Some(TargetKind::Mobile)
    }

    fn reaches_target(&self) -> bool {
        self.is_aimed() || self.spell.harmful
    }

    /// The skills that the spell's formulas and its system's read.
    pub fn skills(&self) -> &[MobileSkill] {
        &self.skills
    }

    /// Whether any of the casts hurt or healed.
    pub fn has_amounts(&self) -> bool {
        self.casts.iter().any(|cast| cast.amounts != [0, 0])
    }

    /// The spell's model, if its effects have one and it gives the amounts of every cast.
    pub fn model(&self) -> Option<Model> {
        let model = effects::model(self)?;
        let agrees = |cast: &ProbeCast| {
            let base = |skill: MobileSkill| {
                cast.skills.iter().find(|it| it.0 == skill).map_or(skill.usual(), |it| it.1)
            };
            model.amounts_at(&base, cast.quantile) == Some(cast.amounts)
        };
        (!self.casts.is_empty() && self.casts.iter().all(agrees)).then_some(model)
    }
}
