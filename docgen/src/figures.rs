//! The figures behind a spell's charts. The engine casts the spell in the arena at every position
//! of the sliders, so the site holds no rules of its own.

use std::collections::BTreeSet;

use spellwright_runtime::Outcome;
use spellwright_runtime::arena::{Setup, Venue};
use spellwright_runtime::simulate::{Distribution, Odds, Trials, WorkBudget};
use spellwright_schema::internal::{Property, Variable};
use spellwright_schema::{
    Action, BaseStats, CambridgeStat, Characteristic, DamageStage, Effect, Formula, MudSkill,
    Number, Record, Role, Rules, Skill, Spell, UoRules, Value, Window,
};

use crate::book::Book;
use crate::chart::{Chart, Curve, Explorer, Frames, Setting, Slider, Spread};
use crate::page::Block;
use crate::words::{spaced, title_case};

/// Where a spell has too many ways to go through: the casts for one position of the sliders, and
/// for the one that a page opens with.
const CASTS: u64 = 64;
const OPENING_CASTS: u64 = 2000;
/// The casts for each position where success is a roll of dice.
const ROLLED_CASTS: u64 = 200;
/// A tabletop caster's stats: a gifted one's, on the usual 3d6.
const STAT: i32 = 16;
const TOP_SKILL: i32 = 120;
/// The work that each cast may take without touching its spell's limit. A page takes thousands.
const ALLOWANCE: u64 = 3000;
/// The stats of the arena's own caster and target.
const PLAYER_STATS: BaseStats = [100; 3];

/// One spell, and what its casts are made in.
struct Subject<'a> {
    venue: &'a Venue<'a>,
    /// `system:key`.
    name: String,
    budget: WorkBudget,
}

impl Subject<'_> {
    fn odds(&self, setup: &Setup, samples: u64) -> Option<Odds> {
        Odds::of(self.venue, setup, &self.name, samples, &self.budget).ok()
    }
}

/// A spell's sliders and charts, or a note on why it has none.
pub(crate) fn block(book: &Book<'_>, spell: &Spell) -> Option<Block> {
    let (venue, name) = (book.venue, format!("{}:{}", spell.system, spell.key));
    let subject = Subject { venue, name, budget: WorkBudget::new(venue, ALLOWANCE) };
    let explorer = explorer(book, spell, &subject);
    if subject.budget.is_exceeded() {
        let note = "There are no charts, because casting this spell often enough for them is over \
                    the limit on work or events. Raise it with --max-work or --max-events.";
        return Some(Block::Note(note.into()));
    }
    explorer.map(|explorer| Block::Explorer(Box::new(explorer)))
}

fn explorer(book: &Book<'_>, spell: &Spell, subject: &Subject<'_>) -> Option<Explorer> {
    match book.venue.rulebook().rules_of(&spell.system).filter(|_| spell.is_enabled())? {
        Rules::Uo(rules) => uo(subject, spell, rules, book.is_scripted(spell)),
        Rules::Cdlib(_) => {
            let named = spell.skills.iter().filter(|it| MudSkill::of(it) != MudSkill::Stat);
            let paths: Vec<String> =
                named.map(|it| format!("caster.{}", MudSkill::short_name(it))).collect();
            let slider = Slider::new("skills", "Skills", (0..=100).step_by(20), 100);
            let note = "Each skill that the spell names, with stats at 100.";
            rolled(subject, slider, &paths, Vec::new(), note).filter(|_| !paths.is_empty())
        }
        Rules::Cambridge(rules) => {
            let mut fixed = stats(CambridgeStat::ALL.iter().map(|stat| stat.name()));
            let school = spell.school.clone().filter(|school| rules.schools.contains_key(school));
            fixed.extend(school.map(|school| ("caster.speciality".into(), school)));
            by_level(subject, fixed, "A rested specialist with every stat at 16, in no hurry.")
        }
        Rules::Anarea(_) => {
            let fixed = stats(Characteristic::ALL.iter().map(|one| one.name()));
            by_level(subject, fixed, "A rested caster with every characteristic at 16.")
        }
        Rules::None {} => None,
    }
}

fn stats<'n>(names: impl Iterator<Item = &'n str>) -> Vec<(String, String)> {
    names.map(|name| (format!("caster.{name}"), STAT.to_string())).collect()
}

fn setup(settings: impl IntoIterator<Item = (String, String)>) -> Setup {
    let mut setup = Setup::default();
    setup.settings.extend(settings);
    setup
}

fn by_level(subject: &Subject<'_>, fixed: Vec<(String, String)>, note: &str) -> Option<Explorer> {
    let slider =
        Slider::new("caster.level", "Caster level", [1, 2, 3, 4, 6, 8, 10, 12, 15, 20], 10);
    rolled(subject, slider, &["caster.level".into()], fixed, note)
}

/// Whole casts at each step of one slider, which sets all of `paths`.
fn rolled(
    subject: &Subject<'_>,
    slider: Slider,
    paths: &[String],
    fixed: Vec<(String, String)>,
    note: &str,
) -> Option<Explorer> {
    let sliders = vec![slider];
    let casts = Frames::measure(&sliders, vec![0], |setting: &Setting<'_>, _| {
        let moved = setting
            .iter()
            .flat_map(|(_, value)| paths.iter().map(move |path| (path.clone(), value.to_string())));
        let setup = setup(fixed.iter().cloned().chain(moved));
        Trials::new(ROLLED_CASTS, 1)
            .within(&subject.budget)
            .cast(subject.venue, &setup, &subject.name)
            .unwrap_or_default()
    });
    casts.all().iter().find(|casts| casts.count(Outcome::Success) > 0)?;
    let chance = casts.map(|casts| casts.count(Outcome::Success) as f64 / ROLLED_CASTS as f64);
    let mut success =
        Chart::of_chance(&sliders, 0, &[Curve::through("Success", &sliders[0], chance)]);
    success.note = format!("{note} From {ROLLED_CASTS} casts at each step.");
    let spread = |values: &Distribution| {
        Spread(values.counts().iter().map(|(&at, &count)| (at, count as f64)).collect())
    };
    let damage = Chart::of_amounts("damage", &casts.map(|casts| spread(&casts.damage)));
    let healing = Chart::of_amounts("healing", &casts.map(|casts| spread(&casts.healing)));
    Some(Explorer {
        sliders,
        charts: [Some(success), damage, healing].into_iter().flatten().collect(),
    })
}

fn uo(
    subject: &Subject<'_>,
    spell: &Spell,
    rules: &UoRules,
    is_scripted: bool,
) -> Option<Explorer> {
    let own = (true, spell.cast_skill.unwrap_or(Skill::Magery));
    let hurts_or_heals = |action: &Action| {
        matches!(
            action,
            Action::Damage(_) | Action::Heal(_) | Action::Poison { .. } | Action::Cast { .. }
        )
    };
    let has_amounts =
        is_scripted || spell.all_effects().iter().any(|(_, effect)| hurts_or_heals(&effect.action));
    // A field that rests between touches lasts for hundreds of them. Its sentences give one touch; a
    // chart of standing in it to the end would cost more than all the other spells together.
    let rests = |effect: &Effect| matches!(&effect.action, Action::Field(it) if it.rests.is_some());
    let has_amounts = has_amounts && !spell.effects.iter().any(rests);
    let opening = has_amounts.then(|| subject.odds(&Setup::default(), CASTS)).flatten();
    let opening = opening
        .filter(|odds| odds.damage.keys().chain(odds.healing.keys()).any(|&amount| amount > 0));
    let read = if opening.is_some() { skills_read(spell, rules) } else { BTreeSet::new() };
    let is_cheap = opening.as_ref().is_some_and(|odds| odds.is_exact) && !is_scripted;
    let others =
        read.iter().rev().copied().filter(|&skill| skill != own).take(if is_cheap { 2 } else { 1 });
    let sliders: Vec<Slider> =
        [own].into_iter().chain(others).map(|skill| slider(skill, skill == own)).collect();

    let windows = [
        ("From a book", rules.skill_window(spell)),
        ("From a scroll", spell.scroll.as_ref().and(rules.scroll_check(spell))),
    ];
    let curves: Vec<Curve> = windows
        .into_iter()
        .filter_map(|(label, it)| Some(curve(label, it?, spell, rules, &sliders)))
        .collect();
    let mut charts =
        Vec::from_iter((!curves.is_empty()).then(|| Chart::of_chance(&sliders, 0, &curves)));
    if opening.is_some() {
        let by = (usize::from(!read.contains(&own) && !is_scripted)..sliders.len()).collect();
        let odds = Frames::measure(&sliders, by, |setting: &Setting<'_>, is_opening| {
            let setup = setup(
                setting.iter().map(|(slider, value)| (slider.name.clone(), value.to_string())),
            );
            subject.odds(&setup, if is_opening { OPENING_CASTS } else { CASTS }).unwrap_or_default()
        });
        let method = if odds.all().iter().all(|odds| odds.is_exact) {
            "every way that its dice can fall"
        } else {
            "sampled casts"
        };
        let damage = odds.map(|odds| Spread(odds.damage.clone().into_iter().collect()));
        let healing = odds.map(|odds| Spread(odds.healing.clone().into_iter().collect()));
        for mut chart in
            [Chart::of_amounts("damage", &damage), Chart::of_amounts("healing", &healing)]
                .into_iter()
                .flatten()
        {
            chart.note = format!("A successful cast on a player with stats at 100, from {method}.");
            charts.push(chart);
        }
    }
    (!charts.is_empty()).then_some(Explorer { sliders, charts })
}

/// The skills that a spell's effects read, each with whether it is the caster's.
fn skills_read(spell: &Spell, rules: &UoRules) -> BTreeSet<(bool, Skill)> {
    let mut formulas: Vec<Formula> = Vec::new();
    spell.to_value().for_each_leaf(|path, leaf| {
        if let (Value::Formula(text), true) = (leaf, path.starts_with("effect")) {
            formulas.extend(text.parse());
        }
    });
    let mut read = BTreeSet::new();
    for (_, effect) in spell.all_effects() {
        match &effect.action {
            Action::Damage(damage) if damage.direct || damage.skips == Some(DamageStage::Roll) => {}
            Action::Damage(_) if !rules.damage_roll.is_empty() => {
                formulas.push(rules.resist_chance.clone())
            }
            Action::Damage(_) => formulas.push(rules.damage_scalar.clone()),
            Action::Resist(_) => drop(read.insert((false, Skill::ResistingSpells))),
            _ => {}
        }
    }
    read.extend(formulas.iter().flat_map(Formula::meanings).filter_map(|meaning| match meaning {
        Variable::Mobile(role, Property::Skill(skill)) => Some((*role == Role::Caster, *skill)),
        _ => None,
    }));
    read
}

fn slider((is_casters, skill): (bool, Skill), is_fine: bool) -> Slider {
    let (label, steps) =
        (title_case(&spaced(skill.name())), (0..=TOP_SKILL).step_by(if is_fine { 10 } else { 20 }));
    match is_casters {
        true => Slider::new(&format!("caster.{skill}"), &label, steps, 100),
        false => Slider::new(&format!("target.{skill}"), &format!("Target's {label}"), steps, 0),
    }
}

fn curve(
    label: &'static str,
    window: Window,
    spell: &Spell,
    rules: &UoRules,
    sliders: &[Slider],
) -> Curve {
    let least = spell.required_skill.unwrap_or_default();
    let chance = |base| rules.cast_chance(spell, base, window, PLAYER_STATS).to_f64();
    let just_below = least.checked_sub(Number::tenths(1)).unwrap_or(least);
    let bends = [Number::ZERO, just_below, least, window.low, window.high, TOP_SKILL.into()];
    let mut bends = BTreeSet::from(bends.map(|skill| skill.clamp(Number::ZERO, TOP_SKILL.into())));
    if rules.skill_chance.is_some() || !rules.stat_weights.is_empty() {
        // Such a curve may bend anywhere.
        bends.extend((0..TOP_SKILL).step_by(2).map(Number::from));
    }
    Curve {
        label,
        points: Frames::fixed(
            bends.into_iter().map(|skill| (skill.to_f64(), chance(skill))).collect(),
        ),
        chance: Frames::measure(sliders, vec![0], |setting: &Setting<'_>, _| {
            chance(setting[0].1.into())
        }),
    }
}
