//! The fields of a spell that a tag does not simply set.

use spellwright_schema::{Graphic, Number, Seconds, Sound, Spell, Window};

use super::Field;
use crate::uox3::server::Integer;
use crate::uox3::table::{Codec, Context, TagValue, decimal, in_parts, tenths};
use crate::{DelayUnit, presets};

pub(super) const USUAL_RECOVERY: Seconds = Seconds::from_millis(1000);

/// A cost of 0 is no cost.
pub(super) fn clear_zero(cost: &mut Option<i32>) {
    cost.take_if(|cost| *cost == 0);
}

type GetWindow = fn(&Spell) -> Option<Window>;
type GetWindowMut = fn(&mut Spell) -> &mut Option<Window>;

pub(super) fn low_end(get: GetWindow, get_mut: GetWindowMut) -> Field {
    window_end(get, get_mut, |window| &mut window.low)
}

pub(super) fn high_end(get: GetWindow, get_mut: GetWindowMut) -> Field {
    window_end(get, get_mut, |window| &mut window.high)
}

fn window_end(get: GetWindow, get_mut: GetWindowMut, end: fn(&mut Window) -> &mut Number) -> Field {
    Field::set(move |spell, value| {
        let window = get_mut(spell).get_or_insert(Window { low: Number::ZERO, high: Number::ZERO });
        *end(window) = tenths(value.number());
    })
    .write(move |spell, _| Some(in_parts(*end(&mut get(spell)?), 10).to_string()))
}

fn counts_in_tenths(context: Context<'_>) -> bool {
    context.conventions.delay_unit == DelayUnit::Tenths
}

pub(super) fn cast_delay() -> Field {
    Field::read(|spell, value| {
        let parts = if counts_in_tenths(value.context) { 10 } else { 1 };
        spell.cast_delay = Seconds::from_number(value.fraction()?.checked_div(parts.into())?);
        Some(())
    })
    .write(|spell, context| {
        let seconds = spell.cast_delay?.to_number();
        Some(if counts_in_tenths(context) {
            in_parts(seconds, 10).to_string()
        } else {
            decimal(seconds)
        })
    })
}

/// Either of the later delays would make a shard that counts in tenths look like one that does not.
fn later_delay(delay: Option<Seconds>, context: Context<'_>) -> Option<String> {
    delay.filter(|_| !counts_in_tenths(context))?.write(context)
}

pub(super) fn recovery_delay() -> Field {
    Field::read(|spell, value| Codec::read(value).map(|delay| spell.recovery_delay = Some(delay)))
        .write(|spell, context| {
            later_delay(spell.recovery_delay.filter(|delay| *delay != USUAL_RECOVERY), context)
        })
}

pub(super) fn damage_delay() -> Field {
    Field::read(|spell, value| Codec::read(value).map(|delay| spell.damage_delay = Some(delay)))
        .write(|spell, context| later_delay(presets::damage_delay(spell), context))
}

pub(super) fn base_damage() -> Field {
    Field::read(|spell, value| Codec::read(value).map(|base| spell.base_damage = Some(base)))
        .write(|spell, _| presets::base_damage(spell).map(|base| base.to_string()))
}

pub(super) fn sound() -> Field {
    Field::read(|spell, value| number_or_bytes(value).map(|id| spell.sound = Some(Sound(id))))
        .write(|spell, context| spell.sound?.write(context))
}

pub(super) fn static_effect() -> Field {
    Field::read(|spell, value| {
        let [high, low, speed, frames] = hex_bytes(value)?;
        value.lossy_if(speed != 0);
        spell.effect_graphic = Some(Graphic(u16::from_be_bytes([high, low])));
        spell.effect_duration = Some(frames.into());
        Some(())
    })
    .write(|spell, _| {
        Some(write_bytes(spell.effect_graphic?, &[0, spell.effect_duration.unwrap_or(0)]))
    })
}

pub(super) fn projectile() -> Field {
    Field::read(|spell, value| {
        let [high, low, speed, frames, explodes] = hex_bytes(value)?;
        value.lossy_if(frames != 0 || explodes != 0);
        spell.projectile = Some(Graphic(u16::from_be_bytes([high, low])));
        spell.projectile_speed = Some(speed.into());
        Some(())
    })
    .write(|spell, _| {
        Some(write_bytes(spell.projectile?, &[spell.projectile_speed.unwrap_or(0), 0, 0]))
    })
}

/// A number, or its old form of two hex bytes.
pub(super) fn number_or_bytes(value: &mut TagValue<'_>) -> Option<u16> {
    if value.text.contains(' ') {
        hex_bytes(value).map(u16::from_be_bytes)
    } else {
        Codec::read(value)
    }
}

fn hex_bytes<const N: usize>(value: &mut TagValue<'_>) -> Option<[u8; N]> {
    let byte = |word: &str| {
        let text = format!("0x{}", word.trim_start_matches("0x"));
        Integer::read(&text, false).map(|number| number.value.to_le_bytes()[0])
    };
    let bytes: Vec<u8> = value.text.split_ascii_whitespace().map(byte).collect::<Option<_>>()?;
    value.lossy_if(bytes.len() > N);
    bytes.first_chunk().copied()
}

fn write_bytes(graphic: Graphic, rest: &[u16]) -> String {
    let all = graphic.0.to_be_bytes().map(u16::from).into_iter().chain(rest.iter().copied());
    all.map(|byte| format!("{:02X}", byte.min(0xFF))).collect::<Vec<_>>().join(" ")
}
