//! The tags of `[SPELL n]`.

use spellwright_schema::{
    Graphic, Legacy, Number, Reagent, Seconds, Sound, Spell, TargetKind, Window,
};

use super::codec::{decimal, in_parts};
use super::{Codec, Context, Given, Line, Tagged, lines, plain_fields};
use crate::uox3::dfn::{BlockKind, Integer, SpellTag, Width};
use crate::{DelayUnit, presets};

/// Each reagent's tag and graphic, in the order that a spell lists them.
pub(in crate::uox3) const REAGENTS: [(SpellTag, Graphic); 13] = [
    (SpellTag::Pearl, Graphic(0x0F7A)),
    (SpellTag::Moss, Graphic(0x0F7B)),
    (SpellTag::Garlic, Graphic(0x0F84)),
    (SpellTag::Ginseng, Graphic(0x0F85)),
    (SpellTag::Drake, Graphic(0x0F86)),
    (SpellTag::Shade, Graphic(0x0F88)),
    (SpellTag::Ash, Graphic(0x0F8C)),
    (SpellTag::Silk, Graphic(0x0F8D)),
    (SpellTag::BatWing, Graphic(0x0F78)),
    (SpellTag::DaemonBlood, Graphic(0x0F7D)),
    (SpellTag::GraveDust, Graphic(0x0F8F)),
    (SpellTag::NoxCrystal, Graphic(0x0F8E)),
    (SpellTag::PigIron, Graphic(0x0F8A)),
];

const NEEDS_TARGET: u16 = 0x1;
const TARGETS: [(TargetKind, u16); 3] =
    [(TargetKind::Mobile, 0x8), (TargetKind::Location, 0x4), (TargetKind::Item, 0x2)];
const TRAVEL: u16 = 0x10;
const FIELD: u16 = 0x20;
const REFLECTABLE: u16 = 0x40;
const HARMFUL: u16 = 0x80;
const RESISTABLE: u16 = 0x100;

plain_fields! { Spell, SpellTag:
    Circle => circle, Mana => mana, Mantra => mantra, Action => action, Prompt => prompt,
}

impl Tagged for Spell {
    type Tag = SpellTag;

    const KIND: BlockKind = BlockKind::Spell;

    fn tags() -> impl Iterator<Item = SpellTag> {
        SpellTag::ALL.iter().copied()
    }

    fn name(tag: SpellTag) -> &'static str {
        tag.name()
    }

    fn width(tag: SpellTag) -> Width {
        match tag {
            SpellTag::Action | SpellTag::Flags | SpellTag::SoundFx => Width::U16,
            SpellTag::Tithing => Width::I32,
            SpellTag::Circle => Width::U8,
            _ if REAGENTS.iter().any(|(reagent, _)| *reagent == tag) => Width::U8,
            _ => Width::I16,
        }
    }

    fn read(&mut self, tag: SpellTag, given: &mut Given<'_>) -> Option<()> {
        let unless_zero = |given: &mut Given<'_>| i32::read(given).filter(|cost| *cost != 0);
        match tag {
            _ if given.text.is_empty() => return None,
            SpellTag::Name => self.name = given.text.into(),
            SpellTag::Enable => self.enabled = (given.number() == 0).then_some(false),
            SpellTag::Stamina => self.stamina = unless_zero(given),
            SpellTag::Health => self.health = unless_zero(given),
            SpellTag::Tithing => self.tithing = unless_zero(given),
            SpellTag::LoSkill => window(&mut self.skill_window).low = points(given)?,
            SpellTag::HiSkill => window(&mut self.skill_window).high = points(given)?,
            SpellTag::ScrollLo => window(&mut self.scroll_window).low = points(given)?,
            SpellTag::ScrollHi => window(&mut self.scroll_window).high = points(given)?,
            SpellTag::Delay => {
                let parts = if is_in_tenths(given.context) { 10 } else { 1 };
                self.cast_delay =
                    Seconds::from_number(given.fraction()?.checked_div(parts.into())?);
            }
            SpellTag::RecoveryDelay => self.recovery_delay = Some(Codec::read(given)?),
            // The effects take these two from `legacy`, when the spell is joined with them.
            SpellTag::BaseDamage | SpellTag::DamageDelay => return None,
            SpellTag::Flags => {
                let flags = word(given)?;
                (self.target, self.harmful) = (target_of(flags), flags & HARMFUL != 0);
                (self.reflectable, self.resistable) =
                    (flags & REFLECTABLE != 0, flags & RESISTABLE != 0);
                let mut joined = self.clone();
                let (target, harmful) = presets::corrected(
                    self.id.unwrap_or(0),
                    self.target.unwrap_or_default(),
                    self.harmful,
                );
                (joined.target, joined.harmful) = (Some(target), harmful);
                given.lossy_if(flags_of(&joined, None) != flags);
            }
            SpellTag::SoundFx => self.sound = Some(Sound(word(given)?)),
            SpellTag::StatFx => {
                let [high, low, speed, frames] = hex_bytes(given)?;
                given.lossy_if(speed != 0);
                self.effect_graphic = Some(Graphic(u16::from_be_bytes([high, low])));
                self.effect_duration = Some(frames.into());
            }
            SpellTag::MoveFx => {
                let [high, low, speed, frames, explodes] = hex_bytes(given)?;
                given.lossy_if(frames != 0 || explodes != 0);
                self.projectile = Some(Graphic(u16::from_be_bytes([high, low])));
                self.projectile_speed = Some(speed.into());
            }
            _ if PLAIN.contains(&tag) => read_plain(self, tag, given)?,
            _ => {
                let (_, item) = given.context.catalog.reagents.iter().find(|it| it.0 == tag)?;
                self.reagents.retain(|reagent| reagent.template != *item);
                let amount = u32::read(given).filter(|amount| *amount > 0);
                self.reagents.extend(amount.map(|amount| Reagent::new(item.clone(), amount)));
            }
        }
        Some(())
    }

    fn write(&self, tag: SpellTag, context: Context<'_>) -> Vec<Line> {
        let tenths = |points: Number| in_parts(points, 10).to_string();
        let bytes = |graphic: Graphic, rest: &[u16]| {
            let all =
                graphic.0.to_be_bytes().map(u16::from).into_iter().chain(rest.iter().copied());
            all.map(|byte| format!("{:02X}", byte.min(0xFF))).collect::<Vec<_>>().join(" ")
        };
        // Either delay would make a shard that counts in tenths look like one that does not.
        let newer_delay =
            |delay: Option<Seconds>| delay.filter(|_| !is_in_tenths(context))?.write(context);
        let value = match tag {
            SpellTag::Name => Some(self.title().to_owned()),
            SpellTag::Enable => self.is_enabled().write(context),
            SpellTag::Stamina => self.stamina.map(|cost| cost.to_string()),
            SpellTag::Health => self.health.map(|cost| cost.to_string()),
            SpellTag::Tithing => self.tithing.map(|cost| cost.to_string()),
            SpellTag::LoSkill => self.skill_window.map(|window| tenths(window.low)),
            SpellTag::HiSkill => self.skill_window.map(|window| tenths(window.high)),
            SpellTag::ScrollLo => self.scroll_window.map(|window| tenths(window.low)),
            SpellTag::ScrollHi => self.scroll_window.map(|window| tenths(window.high)),
            SpellTag::Delay => self.cast_delay.map(Seconds::to_number).map(|seconds| {
                if is_in_tenths(context) { tenths(seconds) } else { decimal(seconds) }
            }),
            SpellTag::RecoveryDelay => {
                newer_delay(self.recovery_delay.filter(|delay| delay.millis() != 1000))
            }
            SpellTag::DamageDelay => newer_delay(presets::damage_delay(self)),
            SpellTag::BaseDamage => presets::base_damage(self).map(|base| base.to_string()),
            SpellTag::Flags => Some(format!("0x{:04X}", flags_of(self, None))),
            SpellTag::SoundFx => self.sound.and_then(|sound| sound.write(context)),
            SpellTag::StatFx => {
                self.effect_graphic.map(|it| bytes(it, &[0, self.effect_duration.unwrap_or(0)]))
            }
            SpellTag::MoveFx => {
                self.projectile.map(|it| bytes(it, &[self.projectile_speed.unwrap_or(0), 0, 0]))
            }
            _ if PLAIN.contains(&tag) => write_plain(self, tag, context),
            _ => {
                let is_it = |reagent: &&Reagent| {
                    context
                        .catalog
                        .reagents
                        .iter()
                        .any(|it| it.0 == tag && it.1 == reagent.template)
                };
                let amounts = self.reagents.iter().filter(is_it).map(|reagent| reagent.amount);
                amounts.reduce(u32::saturating_add).map(|amount| amount.to_string())
            }
        };
        lines(tag.name(), value)
    }

    fn restore(&self, tag: SpellTag, context: Context<'_>) -> Vec<Line> {
        let raw =
            self.legacy.get(tag.name()).last().map(|raw| Given::of_text(raw, Width::U16, context));
        match raw.filter(|_| tag == SpellTag::Flags).and_then(|mut raw| word(&mut raw)) {
            Some(read) => lines(tag.name(), [format!("0x{:04X}", flags_of(self, Some(read)))]),
            None => super::restore(self, tag, context),
        }
    }

    fn legacy(&self) -> &Legacy {
        &self.legacy
    }

    fn legacy_mut(&mut self) -> &mut Legacy {
        &mut self.legacy
    }
}

fn is_in_tenths(context: Context<'_>) -> bool {
    context.conventions.delay_unit == DelayUnit::Tenths
}

fn window(window: &mut Option<Window>) -> &mut Window {
    window.get_or_insert(Window { low: Number::ZERO, high: Number::ZERO })
}

fn points(given: &mut Given<'_>) -> Option<Number> {
    Number::ratio(given.number(), 10)
}

/// A number, or its old form of two hex bytes.
fn word(given: &mut Given<'_>) -> Option<u16> {
    if given.text.contains(' ') {
        hex_bytes(given).map(u16::from_be_bytes)
    } else {
        Codec::read(given)
    }
}

fn hex_bytes<const N: usize>(given: &mut Given<'_>) -> Option<[u8; N]> {
    let byte = |word: &str| {
        let text = format!("0x{}", word.trim_start_matches("0x"));
        Integer::read(&text, false).map(|number| number.value.to_le_bytes()[0])
    };
    let bytes: Vec<u8> = given.text.split_ascii_whitespace().map(byte).collect::<Option<_>>()?;
    given.lossy_if(bytes.len() > N);
    bytes.first_chunk().copied()
}

fn target_of(flags: u16) -> Option<TargetKind> {
    TARGETS.iter().find(|(_, bit)| flags & bit != 0).map(|(kind, _)| *kind)
}

/// A spell's `FLAGS`. Of those that were read, each bit stays unless its field was edited.
fn flags_of(spell: &Spell, read: Option<u16>) -> u16 {
    let (id, target) = (spell.id.unwrap_or(0), spell.target.unwrap_or_default());
    let aimed = TARGETS.iter().find(|(kind, _)| *kind == target).map(|(_, bit)| bit | NEEDS_TARGET);
    let aiming_bits = TARGETS.iter().fold(NEEDS_TARGET, |all, (_, bit)| all | bit);
    let mut flags = read.unwrap_or(match id {
        32 | 45 | 52 => TRAVEL | NEEDS_TARGET,
        24 | 28 | 39 | 47 | 50 => FIELD,
        // The server's code for these wants a mobile, where the classic rules want a tile.
        25 | 26 | 46 | 49 | 54 | 55 => NEEDS_TARGET | 0x8,
        34 | 40 => NEEDS_TARGET | 0x4,
        _ => 0,
    });
    let was = presets::corrected(id, target_of(flags).unwrap_or_default(), flags & HARMFUL != 0);
    if was.0 != target {
        flags = flags & !aiming_bits | aimed.unwrap_or(0);
    }
    let harm = (was.1 != spell.harmful).then_some((HARMFUL, spell.harmful));
    let switches = [(REFLECTABLE, spell.reflectable), (RESISTABLE, spell.resistable)];
    let set =
        |flags: u16, (bit, is_on): (u16, bool)| if is_on { flags | bit } else { flags & !bit };
    switches.into_iter().chain(harm).fold(flags, set)
}
