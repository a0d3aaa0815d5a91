//! `resolve_task`, and the skills that go into it.

use spellwright_schema::{MudSkill, Spell};

use super::{MudSpell, Note, assume, level};
use crate::rules::{Term, sum};
use crate::step::{Done, Step};
use crate::{Event, MobileId};

const DIE: i64 = 500;
/// The library's weights, in per cent: an element and a form count most.
const MAIN_WEIGHT: i64 = 70;
const SIDE_WEIGHT: i64 = 20;
const LIBRARY_SKILLS: [&str; 2] = ["SS_ELEMENT_FIRE", "SS_FORM_TRANSMUTATION"];
const LIBRARY_STATS: [&str; 3] = ["SS_INT", "SS_WIS", "SS_DIS"];
const HARDER_PER_POINT: i64 = 50;

/// Skills whose average counts, by this many per cent.
pub(super) type Weighted = (Vec<String>, i64);

/// Every skill and stat that a spell names, as a host knows them.
pub(crate) fn skills_of(spell: &Spell) -> impl Iterator<Item = String> {
    let tables = spell.cdlib.iter().flat_map(|own| [&own.weights, &own.minimums, &own.requires]);
    let named = spell.skills.iter().chain(tables.flat_map(|table| table.keys()));
    let formulas = spell.cdlib.iter().flat_map(|own| [&own.mana_formula, &own.cast_delay_formula]);
    let variables = formulas.flatten().flat_map(|formula| formula.variables());
    let read = variables.filter_map(|name| name.strip_prefix("caster."));
    let read = read.filter(|name| MudSkill::is_short_name(name)).map(Into::into);
    named.map(|skill| MudSkill::short_name(skill)).chain(read)
}

/// The weighted skills of a spell's roll. Each assumed default is reported in an event.
fn weights(step: &mut Step<'_>, form: MudSpell<'_>) -> Vec<Weighted> {
    if !form.own.weights.is_empty() {
        let own = form.own.weights.iter();
        return own
            .map(|(skill, weight)| (vec![MudSkill::short_name(skill)], (*weight).into()))
            .collect();
    }
    let mut listed: Vec<&str> = form.spell.skills.iter().map(String::as_str).collect();
    if listed.is_empty() && !form.own.cantrip {
        assume(step, "skills", LIBRARY_SKILLS.join(", "));
        listed.extend(LIBRARY_SKILLS);
    }
    if !listed.iter().any(|skill| MudSkill::of(skill) == MudSkill::Stat) {
        assume(step, "stats", LIBRARY_STATS.join(", "));
        listed.extend(LIBRARY_STATS);
    }
    let of_kind = |kind| {
        listed.iter().filter(move |it| MudSkill::of(it) == kind).map(|it| MudSkill::short_name(it))
    };
    let main =
        [MudSkill::Element, MudSkill::Form].map(|kind| (of_kind(kind).collect(), MAIN_WEIGHT));
    let side =
        of_kind(MudSkill::Other).chain(of_kind(MudSkill::Stat)).map(|it| (vec![it], SIDE_WEIGHT));
    let all: Vec<Weighted> =
        main.into_iter().chain(side).filter(|it: &Weighted| !it.0.is_empty()).collect();
    let told: Vec<String> =
        all.iter().map(|(names, weight)| format!("{} {weight}%", names.join("/"))).collect();
    assume(step, "weights", told.join(", "));
    all
}

pub(super) fn difficulty(step: &Step<'_>, caster: MobileId, form: MudSpell<'_>) -> i64 {
    let short = |(skill, least): (&String, &u16)| {
        (i64::from(*least) - level(step, caster, &MudSkill::short_name(skill))).max(0)
    };
    let base = form.own.difficulty.unwrap_or(form.rules.difficulty());
    i64::from(base) + HARDER_PER_POINT * form.own.minimums.iter().map(short).sum::<i64>()
}

/// The caster's roll; above 0 is a success.
pub(super) fn attempt(step: &mut Step<'_>, caster: MobileId, form: MudSpell<'_>) -> Done<i64> {
    if form.own.difficulty.is_none() {
        assume(step, "difficulty", form.rules.difficulty());
    }
    let (weights, difficulty) = (weights(step, form), difficulty(step, caster, form));
    if let Some(result) = enumerated_result(step, caster, &weights, difficulty) {
        return Ok(result);
    }
    let terms = roll(step, caster, &weights)?;
    let result = result(sum::total(&terms), difficulty);
    step.emit(Event::Cdlib(Note::Task { caster, terms, difficulty, result }));
    Ok(result)
}

/// While exact odds are computed, the result is one draw: the two dice fall in 250,000 ways.
fn enumerated_result(
    step: &mut Step<'_>,
    caster: MobileId,
    weights: &[Weighted],
    difficulty: i64,
) -> Option<i64> {
    step.state.dice.enumeration()?;
    let bonus = sum::total(&bonuses(step, caster, weights));
    let enumeration = step.state.dice.enumeration()?;
    let best = if enumeration.follows_effects() { i64::MAX } else { 1 };
    let outcome = |dice: i64| {
        let pairs = DIE - (dice - DIE).abs();
        let result = result(bonus.saturating_add(dice), difficulty).clamp(0, best);
        (result.into(), pairs as f64 / (DIE * DIE) as f64)
    };
    Some(enumeration.choose(|_| Some((1..2 * DIE).map(outcome).collect()))?.floor())
}

/// The dice, then each bonus.
pub(super) fn roll(step: &mut Step<'_>, living: MobileId, weights: &[Weighted]) -> Done<Vec<Term>> {
    let dice = match step.forced_roll(1, 2 * DIE - 1)? {
        Some(total) => total,
        None => step.state.dice.between(0, DIE - 1) - step.state.dice.between(0, DIE - 1) + DIE,
    };
    Ok([Term::new("roll", dice)].into_iter().chain(bonuses(step, living, weights)).collect())
}

fn bonuses(step: &Step<'_>, living: MobileId, weights: &[Weighted]) -> Vec<Term> {
    let bonus = |(names, weight): &Weighted| {
        let average = names.iter().map(|name| level(step, living, name)).sum::<i64>()
            / names.len().max(1) as i64;
        Term::new(names.join("/"), 2 * (weight * average / 100))
    };
    weights.iter().map(bonus).collect()
}

pub(super) fn result(total: i64, difficulty: i64) -> i64 {
    if difficulty == 0 {
        total
    } else {
        total.saturating_sub(difficulty).saturating_mul(100) / difficulty
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn successes(bonus: i64, difficulty: i64) -> usize {
        let pairs = (0..DIE).flat_map(|a| (0..DIE).map(move |b| a - b + DIE));
        pairs.filter(|roll| result(roll + bonus, difficulty) > 0).count()
    }

    #[test]
    fn so_many_of_the_250000_pairs_of_dice_succeed() {
        assert_eq!([successes(216, 500), successes(216, 750)], [208_384, 105_111]);
        assert_eq!([200, 500, 800].map(|task| successes(0, task)), [229_699, 122_760, 18_528]);
    }
}
