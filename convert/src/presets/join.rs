//! Giving a server's spells the effects that the server keeps in its code.

use std::fmt::Display;

use spellwright_schema::{InputError, Seconds, Spell, TargetKind, UoRules, Value};

use super::base_roll::{set_base_damage, set_damage_delay};
use super::{UO, classic_spell, damage_delay, supply};
use crate::report::Importance;
use crate::{Numbers, Preset, Reading};

const BASE_DAMAGE: &str = "BASEDMG";
const DAMAGE_DELAY: &str = "DAMAGEDELAY";

/// Where the spells were read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// UOX3 finds a spell's code by its number. The reader leaves `BASEDMG` and `DAMAGEDELAY`, in
    /// seconds, in the spell's `legacy` table.
    Uox3(Numbers),
    /// Moongate finds a spell's script by its key, and has the classic numbers.
    Moongate,
}

/// The target and harm of a UOX3 spell under the classic rules, where its flags mislead.
pub(crate) fn corrected(id: u16, target: TargetKind, harmful: bool) -> (TargetKind, bool) {
    let target = match id {
        25 | 26 | 46 | 49 | 54 | 55 => TargetKind::Location,
        32 | 34 | 45 | 52 => TargetKind::Item,
        40 => TargetKind::None,
        _ => target,
    };
    (target, harmful && !matches!(id, 24 | 33 | 50 | 58 | 60..=64))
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

/// Gives the source's UO spells their classic effects, and adds the `uo` system and any template
/// that they need and the source lacks. A reader calls it last.
pub(crate) fn join(reading: &mut Reading, source: Source) -> Result<(), InputError> {
    if !reading.pack.spells.iter().any(|spell| spell.system == UO) {
        return Ok(());
    }
    let (mut numbers, mut flags) = (Replaced::default(), Replaced::default());
    for spell in reading.pack.spells.iter_mut().filter(|spell| spell.system == UO) {
        let Some(classic) = counterpart(spell, source)? else { continue };
        take_behaviour(spell, classic);
        let Source::Uox3(whose) = source else { continue };
        correct_flags(spell, &mut flags);
        take_base_roll(spell, classic);
        if whose == Numbers::Classic {
            take_numbers(spell, classic, &mut numbers);
        }
    }
    if let Source::Uox3(whose) = source {
        let columns = ["Spell", "Field", "The shard's", "The pack's"];
        let intro = "UOX3's flags do not say how these spells are aimed, or call them harmful \
                     although they hurt no one when cast.";
        reading.report.table(
            Importance::Decision,
            "Replaced: targets and harm",
            intro,
            columns,
            flags.0,
        );
        let intro = "`--numbers classic` replaced these; `--numbers shard` keeps them.";
        reading.report.table(Importance::Decision, "Replaced: numbers", intro, columns, numbers.0);
        report_differences(reading, whose);
    }
    supply::bring(reading, Preset::Magery)
}

fn counterpart(spell: &Spell, source: Source) -> Result<Option<&'static Spell>, InputError> {
    if source != Source::Moongate && spell.id.is_some_and(|id| id <= 64) {
        return classic_spell(spell);
    }
    for preset in [Preset::Magery, Preset::Necromancy] {
        let named = preset.pack()?.spells.iter().find(|classic| classic.key == spell.key);
        if named.is_some() {
            return Ok(named);
        }
    }
    Ok(None)
}

fn take_behaviour(spell: &mut Spell, classic: &Spell) {
    spell.effects.clone_from(&classic.effects);
    spell.requires.clone_from(&classic.requires);
    spell.tactic.clone_from(&classic.tactic);
    spell.school.clone_from(&classic.school);
    spell.scroll = spell.scroll.take().or_else(|| classic.scroll.clone());
    spell.cast_skill = spell.cast_skill.or(classic.cast_skill);
    spell.scale_skill = spell.scale_skill.or(classic.scale_skill);
    spell.description = spell.description.take().or_else(|| classic.description.clone());
}

fn correct_flags(spell: &mut Spell, replaced: &mut Replaced) {
    let old = spell.target.unwrap_or_default();
    let (target, harmful) = corrected(spell.id.unwrap_or_default(), old, spell.harmful);
    replaced.note(spell, "target", [old, target].map(|kind| Value::of(&kind)));
    replaced.note(spell, "harmful", [spell.harmful, harmful]);
    (spell.target, spell.harmful) = (Some(target).filter(|it| *it != TargetKind::None), harmful);
}

/// Moves the two values out of `legacy` and into the effects, where those have a place for them.
fn take_base_roll(spell: &mut Spell, classic: &Spell) {
    let base = spell.legacy.get(BASE_DAMAGE).last().and_then(|text| text.parse().ok());
    if set_base_damage(spell, classic, base.unwrap_or(0)) {
        spell.legacy.remove(BASE_DAMAGE);
    }
    let delay = spell.legacy.get(DAMAGE_DELAY).last().and_then(|text| text.parse().ok());
    if set_damage_delay(spell, classic, delay) {
        spell.legacy.remove(DAMAGE_DELAY);
    }
}

/// Each number that the classic rules have, as it is in force for a spell.
fn numbers(spell: &Spell) -> [(&'static str, String); 11] {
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
        ("base roll", text(spell.base_roll())),
        ("damage delay", damage_delay(spell).unwrap_or(Seconds::ZERO).to_string()),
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
    spell.effects.clone_from(&classic.effects);
}

fn report_differences(reading: &mut Reading, whose: Numbers) {
    let always = [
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
    let of_shard = [[
        "Earthquake",
        "Adds a term for distance",
        "Adds 7 less the distance in tiles, which is our default",
    ]];
    let rows = always.iter().chain(of_shard.iter().filter(|_| whose == Numbers::Shard));
    reading.report.table(
        Importance::Information,
        "Where the pack differs from UOX3's code",
        "",
        ["What", "UOX3", "The pack"],
        rows.map(|row| row.map(String::from)),
    );
}
