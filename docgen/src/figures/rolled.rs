//! The figures of the MUD and tabletop systems, in which one roll gives both success and power.

use std::cell::RefCell;

use spellwright_runtime::simulate::Odds;
use spellwright_schema::{CambridgeRules, CambridgeStat, Characteristic, MudSkill};

use super::alike::Amount;
use super::{SAMPLES, Settings, Subject, has_amounts};
use crate::chart::{Chart, Curve, Explorer, Frames, Setting, Slider};

/// A tabletop caster's stats: a gifted one's, on the usual 3d6.
const STAT: i32 = 16;
/// The casts at each step where even the chance of success has too many ways to go through.
const CHANCE_SAMPLES: u64 = 200;

pub(super) fn cdlib(subject: &Subject<'_>) -> Option<Explorer> {
    let named = subject.spell.skills.iter().filter(|it| MudSkill::of(it) != MudSkill::Stat);
    let paths: Vec<_> = named.map(|it| format!("caster.{}", MudSkill::short_name(it))).collect();
    if paths.is_empty() {
        return None;
    }
    let slider = Slider::new("skills", "Skills", 0..=100, 100);
    let note = "Each skill that the spell names, with stats at 100 and mana enough.";
    explorer(subject, slider, &paths, vec![("cast.mana".into(), "0".into())], note)
}

pub(super) fn cambridge(subject: &Subject<'_>, rules: &CambridgeRules) -> Option<Explorer> {
    let mut fixed = stats(CambridgeStat::ALL.iter().map(|stat| stat.name()));
    let school = subject.spell.school.clone().filter(|school| rules.schools.contains_key(school));
    fixed.extend(school.map(|school| ("caster.speciality".into(), school)));
    by_level(subject, fixed, "A rested specialist with every stat at 16, in no hurry.")
}

pub(super) fn anarea(subject: &Subject<'_>) -> Option<Explorer> {
    let mut fixed = stats(Characteristic::ALL.iter().map(|one| one.name()));
    // The roll for a caster's spell points is no part of a cast. This is the average of its 2d4.
    fixed.push(("caster.sp_roll".into(), "5".into()));
    by_level(subject, fixed, "A rested caster with every characteristic at 16.")
}

fn stats<'n>(names: impl Iterator<Item = &'n str>) -> Settings {
    names.map(|name| (format!("caster.{name}"), STAT.to_string())).collect()
}

fn by_level(subject: &Subject<'_>, fixed: Settings, note: &str) -> Option<Explorer> {
    let slider = Slider::new("caster.level", "Caster level", 1..=20, 10);
    explorer(subject, slider, &["caster.level".into()], fixed, note)
}

/// Whole casts at each step of one slider, which sets all of `paths`.
fn explorer(
    subject: &Subject<'_>,
    slider: Slider,
    paths: &[String],
    fixed: Settings,
    note: &str,
) -> Option<Explorer> {
    let settings = |value: i32| -> Settings {
        let moved = paths.iter().map(|path| (path.clone(), value.to_string()));
        fixed.iter().cloned().chain(moved).collect()
    };
    let mut sliders = vec![slider];
    let chances = Frames::measure(&sliders, vec![0], 1, |setting: &Setting<'_>| {
        let at = setting[0].1;
        (subject.group)
            .and_then(|group| group.chance(subject.venue, at, || settings(at), CHANCE_SAMPLES))
            .unwrap_or_else(|| subject.odds(Odds::of_success, settings(at), CHANCE_SAMPLES))
    });
    let steps = (sliders[0].min..).zip(chances.all());
    let castable: Vec<i32> = steps.filter(|(_, odds)| odds.success > 0.0).map(|it| it.0).collect();
    let usual = sliders[0].start;
    sliders[0].start = *castable.iter().find(|&&step| step >= usual).or(castable.last())?;

    let chance = Frames::along(&sliders, 0, chances.all().iter().map(|it| it.success).collect());
    let mut success = Chart::of_chance(&sliders, &[Curve::through("Success", &sliders[0], chance)]);
    success.note = match chances.all().iter().all(|odds| odds.is_exact || odds.casts == 0) {
        true => note.into(),
        false => format!("{note} Estimated from {CHANCE_SAMPLES} casts at each step."),
    };
    let mut charts = vec![success];
    let amount = RefCell::new(Amount::of(subject.spell));
    let by_formula = |at: i32| {
        let inputs = subject.group?.inputs(subject.venue, at, || settings(at))?;
        amount.borrow_mut().as_mut()?.odds(&inputs)
    };
    let amounts_at = |at: i32| {
        by_formula(at).unwrap_or_else(|| subject.odds(Odds::of_attempt, settings(at), SAMPLES))
    };
    let does_anything = subject.is_scripted || !subject.spell.effects.is_empty();
    if let Some(opening) = does_anything.then(|| amounts_at(sliders[0].start)).filter(has_amounts) {
        let odds_at = |setting: &Setting<'_>| amounts_at(setting[0].1);
        let scene = "A successful cast.";
        charts.extend(subject.amount_charts(&sliders, vec![0], opening, odds_at, scene));
    }
    Some(Explorer { sliders, charts, model: None })
}
