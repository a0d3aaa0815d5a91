//! Giving a server's spells the effects that the server keeps in its code.

use crate::report::Importance;
use std::fmt::Display;

use spellwright_schema::{
    Action, Condition, InputError, Profile, Seconds, Spell, TargetKind, UoRules, Value,
};

use super::{UO, damage_delay, supply, uox3_spell};
use crate::{Numbers, Preset, Reading};

/// Where the spells were read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// UOX3 finds a spell's code by its number.
    Uox3(Numbers),
    /// Moongate finds a spell's script by its key, and has the classic numbers.
    Moongate,
}

/// The Magery spell of a number, by the classic rules and by UOX3's with its stock data.
fn magery_pair(id: u16) -> Result<Option<(&'static Spell, &'static Spell)>, InputError> {
    let classic = Preset::Magery.pack()?.spells.iter().find(|spell| spell.id == Some(id));
    Ok(classic.zip(uox3_spell(id)?))
}

/// UOX3's flags have no target for these, only a bit that says "travel".
fn is_aimed_at_rune(spell: &Spell) -> bool {
    spell.requires.iter().any(|it| matches!(it.condition, Condition::Rune {}))
}

/// What the stock flags of a UOX3 spell say beyond its classic target.
pub(crate) enum StockFlag {
    /// It is aimed at a rune.
    Travel,
    /// It lays a field.
    Field,
    /// The server's code wants this target, and the classic rules another.
    Target(TargetKind),
}

/// That, for the Magery spell of a number.
pub(crate) fn stock_flag(id: u16) -> Option<StockFlag> {
    let (classic, stock) = magery_pair(id).ok()??;
    if is_aimed_at_rune(classic) {
        Some(StockFlag::Travel)
    } else if stock.effects.iter().any(|effect| matches!(effect.action, Action::Field(_))) {
        Some(StockFlag::Field)
    } else {
        stock.target.filter(|_| stock.target != classic.target).map(StockFlag::Target)
    }
}

/// The target and harm of a UOX3 spell under the classic rules, where the stock flags differ from those.
pub(crate) fn corrected(id: u16, target: TargetKind, harmful: bool) -> (TargetKind, bool) {
    let Ok(Some((classic, stock))) = magery_pair(id) else { return (target, harmful) };
    let is_aimed_otherwise = classic.target != stock.target || is_aimed_at_rune(classic);
    let target = if is_aimed_otherwise { classic.target.unwrap_or_default() } else { target };
    (target, harmful && (classic.harmful || !stock.harmful))
}

/// The rows of the report: spell, field, the shard's value and the pack's.
#[derive(Default)]
struct Replaced(Vec<[String; 4]>);

impl Replaced {
    fn note(&mut self, spell: &Spell, field: &str, [old, new]: [impl Display; 2]) {
        let [old, new] = [old, new].map(|value| value.to_string().trim_matches('"').to_owned());
        if old != new {
            self.0.push([spell.key.to_string(), field.into(), old, new]);
        }
    }
}

/// Gives the source's UO spells their effects, and adds the `uo` system and any template that they
/// need and the source lacks. A reader calls it last.
pub(crate) fn join(reading: &mut Reading, source: Source) -> Result<(), InputError> {
    if !reading.pack.spells.iter().any(|spell| spell.system == UO) {
        return Ok(());
    }
    let is_shards = source == Source::Uox3(Numbers::Shard);
    let profile = if is_shards { Profile::Uox3 } else { Profile::Classic };
    let (mut numbers, mut flags) = (Replaced::default(), Replaced::default());
    for spell in reading.pack.spells.iter_mut().filter(|spell| spell.system == UO) {
        let Some(preset) = counterpart(spell, source, profile)? else { continue };
        take_behaviour(spell, preset);
        if is_shards && is_aimed_at_rune(preset) {
            spell.target = spell.target.or(preset.target);
        }
        if source == Source::Uox3(Numbers::Classic) {
            correct_flags(spell, &mut flags);
            take_numbers(spell, preset, &mut numbers);
        }
    }
    if source == Source::Uox3(Numbers::Classic) {
        let columns = ["Spell", "Field", "The shard's", "The pack's"];
        let intro = "UOX3's flags do not say how the classic rules aim these spells, or call them \
                     harmful although they hurt no one when cast.";
        reading.report.table(
            Importance::Decision,
            "Replaced: targets and harm",
            intro,
            columns,
            flags.0,
        );
        let intro = "`--numbers classic` replaced these; `--numbers shard` keeps them.";
        reading.report.table(Importance::Decision, "Replaced: numbers", intro, columns, numbers.0);
        report_differences(reading);
    }
    supply::bring(reading, Preset::Magery, profile)
}

/// The preset's spell whose effects a source's spell takes.
fn counterpart(
    spell: &Spell,
    source: Source,
    profile: Profile,
) -> Result<Option<&'static Spell>, InputError> {
    let magery = &Preset::Magery.pack_for(profile)?.spells;
    let by_number = magery.iter().find(|it| source != Source::Moongate && it.id == spell.id);
    if by_number.is_some() {
        return Ok(by_number);
    }
    let mut all = magery.iter().chain(&Preset::Necromancy.pack()?.spells);
    Ok(all.find(|it| it.key == spell.key))
}

fn take_behaviour(spell: &mut Spell, preset: &Spell) {
    spell.effects.clone_from(&preset.effects);
    spell.requires.clone_from(&preset.requires);
    spell.tactic.clone_from(&preset.tactic);
    spell.server_script.clone_from(&preset.server_script);
    spell.recovery_delay_scale = preset.recovery_delay_scale;
    spell.school.clone_from(&preset.school);
    spell.scroll = spell.scroll.take().or_else(|| preset.scroll.clone());
    spell.cast_skill = spell.cast_skill.or(preset.cast_skill);
    spell.scale_skill = spell.scale_skill.or(preset.scale_skill);
    spell.description = spell.description.take().or_else(|| preset.description.clone());
}

fn correct_flags(spell: &mut Spell, replaced: &mut Replaced) {
    let old = spell.target.unwrap_or_default();
    let (target, harmful) = corrected(spell.id.unwrap_or_default(), old, spell.harmful);
    replaced.note(spell, "target", [old, target].map(|kind| Value::of(&kind)));
    replaced.note(spell, "harmful", [spell.harmful, harmful]);
    (spell.target, spell.harmful) = (Some(target).filter(|it| *it != TargetKind::None), harmful);
}

/// Each number that the classic rules have, as it is in force for a spell.
fn numbers(spell: &Spell) -> [(&'static str, String); 9] {
    fn text(value: Option<impl Display>) -> String {
        value.map_or("none".into(), |value| value.to_string())
    }
    let rules = UoRules::classic();
    let reagents = spell.reagents.iter().map(|it| format!("{} {}", it.amount, it.template));
    let mut reagents: Vec<_> = reagents.collect();
    reagents.sort();
    [
        ("circle", text(spell.circle)),
        ("mana", rules.mana(spell).to_string()),
        ("stamina", spell.stamina.unwrap_or(0).to_string()),
        ("health", spell.health.unwrap_or(0).to_string()),
        ("reagents", reagents.join(", ")),
        ("cast_delay", rules.cast_delay(spell).to_string()),
        ("recovery_delay", spell.recovery_delay.unwrap_or(rules.recovery_delay).to_string()),
        ("skill_window", text(rules.skill_window(spell))),
        ("scroll_window", text(rules.scroll_window(spell))),
    ]
}

fn take_numbers(spell: &mut Spell, classic: &Spell, replaced: &mut Replaced) {
    for ((field, old), (_, new)) in numbers(spell).into_iter().zip(numbers(classic)) {
        replaced.note(spell, field, [old, new]);
    }
    (spell.circle, spell.required_skill) = (classic.circle, classic.required_skill);
    (spell.mana, spell.stamina, spell.health) = (classic.mana, classic.stamina, classic.health);
    (spell.cast_delay, spell.cast_delay_scale) = (classic.cast_delay, classic.cast_delay_scale);
    spell.recovery_delay = classic.recovery_delay;
    (spell.skill_window, spell.scroll_window) = (classic.skill_window, classic.scroll_window);
    spell.reagents.clone_from(&classic.reagents);
    // The classic effects have their own rolls and delays. A figure that UOX3 does not use stays.
    let stock = spell.id.and_then(|id| uox3_spell(id).ok()?);
    if let (Some(_), Some(roll)) = (stock.and_then(|it| it.base_damage), classic.base_roll()) {
        let base = spell.base_damage.take().unwrap_or(0);
        replaced.note(spell, "base roll", [format!("up to {base}"), roll.to_string()]);
    }
    let is_timed = |action: &Action| matches!(action, Action::Damage(_) | Action::Field(_));
    if classic.does(is_timed) {
        let delays = [spell.damage_delay.take(), damage_delay(classic)];
        replaced.note(spell, "damage delay", delays.map(|delay| delay.unwrap_or(Seconds::ZERO)));
    }
}

fn report_differences(reading: &mut Reading) {
    let rows = [
        [
            "Effects",
            "C++ code, chosen by the spell's number",
            "The classic effects of that number, as data",
        ],
        [
            "Success",
            "A roll against the window, which NPCs never fail",
            "An even chance across the window",
        ],
        [
            "Resistance",
            "Halves the damage",
            "The classic chance by circle; a resisted wound keeps 0.75, or the effect's `resisted_share`",
        ],
        [
            "Scaling",
            "Cuts four rolls in five further, then applies combat bonuses and resistances",
            "The classic scalar: Evaluating Intelligence against Resisting Spells, and Magery; doubled on monsters",
        ],
    ];
    reading.report.table(
        Importance::Information,
        "Where the pack differs from UOX3's code",
        "",
        ["What", "UOX3", "The pack"],
        rows.map(|row| row.map(String::from)),
    );
}
