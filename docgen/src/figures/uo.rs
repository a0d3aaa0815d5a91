//! The figures of a UO spell: its chance by skill, and its amounts by every skill that they read.

use std::collections::BTreeSet;

use spellwright_runtime::simulate::Odds;
use spellwright_runtime::simulate::model::{MobileSkill, Probes, TOP_SKILL};
use spellwright_schema::{Action, BaseStats, Effect, Number, Skill, Spell, UoRules, Window};

use super::{SAMPLES, Subject, export, has_amounts};
use crate::chart::{Chart, Curve, Explorer, Frames, Setting, Slider, Spread};
use crate::words::title_case;

/// The stats of the arena's own caster and target.
const PLAYER_STATS: BaseStats = [100; 3];
const SCENE: &str = "A successful cast on a player with stats at 100.";
/// The most skills that the amounts of a spell with no model are measured by.
const MOST_MEASURED_SKILLS: usize = 2;

pub(super) fn explorer(subject: &Subject<'_>, rules: &UoRules) -> Option<Explorer> {
    let spell = subject.spell;
    let own = MobileSkill { is_targets: false, skill: spell.cast_skill.unwrap_or(Skill::Magery) };
    let mut explorer = amounts(subject, rules, own).unwrap_or_else(|| Explorer {
        sliders: vec![slider(own)],
        charts: Vec::new(),
        model: None,
    });
    let windows = [
        ("From a book", rules.skill_window(spell)),
        ("From a scroll", spell.scroll.as_ref().and(rules.scroll_check(spell))),
    ];
    let curves: Vec<Curve> = windows
        .into_iter()
        .filter_map(|(label, it)| Some(curve(label, it?, spell, rules, &explorer.sliders)))
        .collect();
    if !curves.is_empty() {
        let mut chart = Chart::of_chance(&explorer.sliders, &curves);
        if !rules.stat_weights.is_empty() {
            chart.note =
                "By base skill. The check adds a bonus for stats, which are 100 here.".into();
        }
        explorer.charts.insert(0, chart);
    } else if explorer.model.is_none() && explorer.charts.iter().all(Chart::is_fixed) {
        explorer.sliders.clear();
    }
    Some(explorer)
}

/// The charts of damage and healing. The first slider is that of `own`, the casting skill.
fn amounts(subject: &Subject<'_>, rules: &UoRules, own: MobileSkill) -> Option<Explorer> {
    let spell = subject.spell;
    let hurts_or_heals = |action: &Action| {
        matches!(
            action,
            Action::Damage(_) | Action::Heal(_) | Action::Poison { .. } | Action::Cast { .. }
        )
    };
    // A field that rests between touches lasts for hundreds of them. Its sentences give one touch; a
    // chart of standing in it to the end would cost more than all the other spells together.
    let rests = |effect: &Effect| matches!(&effect.action, Action::Field(it) if it.rests.is_some());
    if subject.is_scripted {
        return measured(subject, own, &[own]);
    }
    if spell.effects.iter().any(rests) || !spell.does(hurts_or_heals) {
        return None;
    }
    let probes = Probes::of(subject.venue, spell, rules, &subject.budget).ok();
    let probes = probes.filter(Probes::has_amounts)?;
    modelled(&probes, own).or_else(|| measured(subject, own, probes.skills()))
}

/// `own`, then the caster's other skills, then the target's.
fn in_order(own: MobileSkill, read: impl Iterator<Item = MobileSkill>) -> Vec<MobileSkill> {
    let mut skills: Vec<_> = [own].into_iter().chain(read.filter(|&it| it != own)).collect();
    skills.sort_by_key(|skill| skill.is_targets);
    skills
}

/// Exact charts, which the browser works out again for any position of the sliders.
fn modelled(probes: &Probes<'_>, own: MobileSkill) -> Option<Explorer> {
    let model = probes.model()?;
    let skills = in_order(own, model.skills());
    let json = export::json(&model, &skills)?;
    let amounts = model.distributions(&MobileSkill::usual)?;
    let chart = |at: usize, name| {
        let spread = Frames::fixed(Spread::new(&amounts[at], true));
        let mut chart = Chart::of_amounts(name, &spread, Some(model.totals[at].bounds))?;
        chart.note = format!("{SCENE} Exact.");
        Some(chart)
    };
    Some(Explorer {
        charts: [chart(0, "damage"), chart(1, "healing")].into_iter().flatten().collect(),
        model: model.skills().next().map(|_| json),
        sliders: skills.into_iter().map(slider).collect(),
    })
}

/// Charts from casts, for a spell that has no model. `read` are the skills that may matter.
fn measured(subject: &Subject<'_>, own: MobileSkill, read: &[MobileSkill]) -> Option<Explorer> {
    let opening = Some(subject.odds(Odds::of, Vec::new(), SAMPLES)).filter(has_amounts)?;
    let read = &read[..read.len().min(MOST_MEASURED_SKILLS)];
    let skills = in_order(own, read.iter().copied().filter(|_| opening.is_exact));
    let by = (0..skills.len()).filter(|&at| read.contains(&skills[at])).collect();
    let sliders: Vec<Slider> = skills.into_iter().map(slider).collect();
    let odds_at = |setting: &Setting<'_>| {
        let settings = setting.iter().map(|(slider, base)| (slider.name.clone(), base.to_string()));
        subject.odds(Odds::of, settings.collect(), SAMPLES)
    };
    let charts = subject.amount_charts(&sliders, by, opening, odds_at, SCENE);
    Some(Explorer { sliders, charts, model: None })
}

fn slider(skill: MobileSkill) -> Slider {
    let owner = if skill.is_targets { "Target's " } else { "" };
    let label = format!("{owner}{}", title_case(skill.skill.name()));
    Slider::new(&skill.path(), &label, 0..=TOP_SKILL.into(), skill.usual().into())
}

fn curve(
    label: &'static str,
    window: Window,
    spell: &Spell,
    rules: &UoRules,
    sliders: &[Slider],
) -> Curve {
    let chance = |base| rules.cast_chance(spell, base, window, PLAYER_STATS).to_f64();
    let chances = Frames::along(sliders, 0, (0..=TOP_SKILL).map(|it| chance(it.into())).collect());
    if rules.skill_chance.is_some() || !rules.stat_weights.is_empty() {
        // Such a curve may bend anywhere.
        return Curve::through(label, &sliders[0], chances);
    }
    let least = spell.required_skill.unwrap_or_default();
    let just_below = least.checked_sub(Number::tenths(1)).unwrap_or(least);
    let bends = [Number::ZERO, just_below, least, window.low, window.high, TOP_SKILL.into()];
    let bends = BTreeSet::from(bends.map(|skill| skill.clamp(Number::ZERO, TOP_SKILL.into())));
    let points = bends.into_iter().map(|skill| (skill.to_f64(), chance(skill))).collect();
    Curve { label, points, chance: chances }
}
