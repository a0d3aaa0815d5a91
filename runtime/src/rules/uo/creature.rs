//! How a creature picks its spells, by each spell's `tactic`.

use spellwright_schema::{Number, Purpose, Skill, UoRules};

use super::sequence::{is_frozen, mana_cost};
use crate::status::POISON;
use crate::step::{Done, Frame, Step};
use crate::{Cast, MobileId, MobileView, SpellId, rules};

/// A spell that a creature might cast now.
#[derive(Clone, Copy)]
struct Candidate {
    spell: SpellId,
    circle: u8,
    weight: u32,
    /// Whether the creature has its circle and its mana, and nothing else holds it back.
    fits: bool,
}

struct SpellChooser<'a> {
    rules: &'a UoRules,
    /// The creature is the caster, its prey the target.
    frame: Frame,
    highest_circle: i32,
    mana: i32,
}

/// Gives whether the creature keeps its place.
pub(crate) fn think(step: &mut Step<'_>, creature: MobileId, prey: MobileId) -> Done<bool> {
    let (Some(own), Some(hunted)) = (step.view(creature).copied(), step.view(prey).copied()) else {
        return Ok(false);
    };
    let rules = step.book.uo(None);
    if let Some(table) = &rules.creatures.table {
        return super::spell_table::think(step, table, creature, prey);
    }
    let is_wild = !own.dead && !own.player && own.owner.is_none();
    if !is_wild
        || own.spell_circles == 0
        || step.skill(None, creature, Skill::Magery) <= Number::ZERO
    {
        return Ok(false);
    }
    if is_busy(step, creature, &own) {
        return Ok(true);
    }
    if rules.circles.first().is_some_and(|first| own.mana.now < first.mana) {
        return Ok(false);
    }
    let in_reach = can_reach(step, &own, &hunted);
    if step.state.uo.recovers_at(creature).is_some_and(|pause_ends| step.now() < pause_ends) {
        return Ok(in_reach);
    }
    let frame = Frame::between(creature, prey);
    let highest_circle =
        step.whole(&rules.creatures.highest_circle, &frame)?.min(own.spell_circles.into());
    let chooser = SpellChooser {
        rules,
        frame: frame.with("circles", highest_circle),
        highest_circle,
        mana: own.mana.now,
    };
    let Some((spell, purpose)) = chooser.choose(step, in_reach)? else { return Ok(false) };

    let pause = step.millis(&rules.creatures.pause, &chooser.frame)?;
    let began = begin(step, &chooser.frame, spell, purpose)?;
    if began {
        step.state.uo.ready.insert(creature, step.state.now.saturating_add(pause));
    }
    Ok(began)
}

pub(super) fn can_reach(step: &Step<'_>, own: &MobileView, prey: &MobileView) -> bool {
    !prey.dead
        && !prey.hidden
        && own.position.distance(prey.position) <= step.book.uo(None).range.into()
        && step.world.in_sight(own.position, prey.position)
}

/// Whether a creature is casting, channelling or frozen.
pub(super) fn is_busy(step: &Step<'_>, creature: MobileId, own: &MobileView) -> bool {
    rules::casting(step.state, creature).is_some()
        || step.state.channel_of(creature).is_some()
        || is_frozen(step, creature, own)
}

fn is_for_itself(purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Cure | Purpose::Heal | Purpose::Buff)
}

/// Whether a spell's cooldown, its costs in declared pools and its own range allow a cast now.
pub(super) fn is_usable(
    step: &mut Step<'_>,
    frame: &Frame,
    spell: SpellId,
    purpose: Purpose,
) -> bool {
    let Some(prepared) = step.book.prepared(spell) else { return false };
    let range = prepared.spell.range_in_tiles().filter(|_| !is_for_itself(purpose));
    let is_near = range.is_none_or(|tiles| {
        let ends = [frame.caster, frame.target].map(|mobile| step.position_of(mobile.into()));
        matches!(ends, [Ok(own), Ok(prey)] if own.distance(prey) <= tiles.into())
    });
    is_near
        && rules::cooldown::ends_at(step.state, frame.caster, spell, prepared).is_none()
        && step.afford(frame.caster, &prepared.costs).is_ok()
}

/// Has the frame's caster cast at itself or at its prey, and gives whether the cast began.
pub(super) fn begin(
    step: &mut Step<'_>,
    frame: &Frame,
    spell: SpellId,
    purpose: Purpose,
) -> Done<bool> {
    let target = if is_for_itself(purpose) { frame.caster } else { frame.target };
    rules::begin(step, Cast::new(frame.caster, spell).at(target))?;
    Ok(rules::casting(step.state, frame.caster).is_some())
}

impl SpellChooser<'_> {
    fn choose(&self, step: &mut Step<'_>, in_reach: bool) -> Done<Option<(SpellId, Purpose)>> {
        if step.state.has(self.frame.caster, POISON)
            && let cure @ Some(_) = self.best(step, Purpose::Cure)?
        {
            return Ok(cure);
        }
        if !in_reach {
            return Ok(None);
        }
        let heal_chance = step.eval(&self.rules.creatures.heal_chance, &self.frame)?;
        if step.state.dice.chance(heal_chance)
            && let heal @ Some(_) = self.best(step, Purpose::Heal)?
        {
            return Ok(heal);
        }
        let purposes =
            self.rules.creatures.purposes.iter().map(|it| (it.purpose, it.weight.into()));
        let purpose = step.state.dice.weighted(&purposes.collect::<Vec<_>>());
        for purpose in purpose.into_iter().chain([Purpose::Damage]) {
            let weighted = self.candidates(step, purpose)?.into_iter().map(|it| (it, it.weight));
            match step.state.dice.weighted(&weighted.collect::<Vec<_>>()) {
                Some(drawn) if drawn.fits => return Ok(Some((drawn.spell, purpose))),
                Some(_) => break,
                None => {}
            }
        }
        self.best(step, Purpose::Damage)
    }

    /// The spell of the highest circle that fits.
    fn best(&self, step: &mut Step<'_>, purpose: Purpose) -> Done<Option<(SpellId, Purpose)>> {
        let fitting = self.candidates(step, purpose)?.into_iter().filter(|it| it.fits);
        Ok(fitting.min_by_key(|it| std::cmp::Reverse(it.circle)).map(|it| (it.spell, purpose)))
    }

    fn candidates(&self, step: &mut Step<'_>, purpose: Purpose) -> Done<Vec<Candidate>> {
        let mut found = Vec::new();
        for (spell, prepared) in step.book.prepared_spells() {
            let tactic = prepared.spell.tactic.as_ref().filter(|tactic| tactic.purpose == purpose);
            let (Some(tactic), Some(_)) = (tactic, prepared.uo()) else { continue };
            let weight = step.eval_or(tactic.weight.as_ref(), &self.frame, Number::ONE);
            let weight = weight.map_err(|stop| stop.blaming(Some(spell), None))?.floor();
            if weight > 0 && prepared.spell.is_enabled() && prepared.has_effect() {
                let circle = prepared.spell.circle.unwrap_or(1);
                let cost = mana_cost(step, self.frame.caster, prepared)?;
                let fits = i32::from(circle) <= self.highest_circle
                    && cost <= self.mana
                    && is_usable(step, &self.frame, spell, purpose);
                found.push(Candidate {
                    spell,
                    circle,
                    weight: weight.try_into().unwrap_or(u32::MAX),
                    fits,
                });
            }
        }
        Ok(found)
    }
}
