//! `FLAGS`: a spell's target, and whether it is harmful, reflected or resisted.

use spellwright_schema::{Spell, TargetKind};

use super::fields::number_or_bytes;
use super::{FLAGS, Field};
use crate::presets::{self, StockFlag};
use crate::uox3::server::shape::{Shape, U16, ValueSpec, shaped};
use crate::uox3::table::TagValue;

const NEEDS_TARGET: u16 = 0x1;
const TARGETS: [(TargetKind, u16); 3] =
    [(TargetKind::Mobile, 0x8), (TargetKind::Location, 0x4), (TargetKind::Item, 0x2)];
const TRAVEL: u16 = 0x10;
const FIELD: u16 = 0x20;
const REFLECTABLE: u16 = 0x40;
const HARMFUL: u16 = 0x80;
const RESISTABLE: u16 = 0x100;

pub(super) fn value() -> ValueSpec {
    shaped(Shape::NumberOrBytes, U16)
}

pub(super) fn field() -> Field {
    Field::read(read)
        .write(|spell, context| {
            let (kept, spec) = (spell.legacy.get(FLAGS.0).last(), value());
            let read =
                kept.and_then(|raw| number_or_bytes(&mut TagValue::of_kept(raw, &spec, context)));
            Some(format!("0x{:04X}", flags_of(spell, read)))
        })
        .writing_kept_text()
}

fn read(spell: &mut Spell, value: &mut TagValue<'_>) -> Option<()> {
    let flags = number_or_bytes(value)?;
    (spell.target, spell.harmful) = (target_of(flags), flags & HARMFUL != 0);
    (spell.reflectable, spell.resistable) = (flags & REFLECTABLE != 0, flags & RESISTABLE != 0);
    // The text is kept unless the spell, as the presets will correct it, gives the same bits.
    let mut joined = spell.clone();
    let (target, harmful) =
        presets::corrected(spell.id.unwrap_or(0), spell.target.unwrap_or_default(), spell.harmful);
    (joined.target, joined.harmful) = (Some(target), harmful);
    value.lossy_if(flags_of(&joined, None) != flags);
    Some(())
}

fn target_of(flags: u16) -> Option<TargetKind> {
    TARGETS.iter().find(|(_, bit)| flags & bit != 0).map(|(kind, _)| *kind)
}

fn bits_of(target: TargetKind) -> u16 {
    TARGETS.iter().find(|(kind, _)| *kind == target).map_or(0, |(_, bit)| bit | NEEDS_TARGET)
}

/// A spell's `FLAGS`. Of those that were read, each bit stays unless its field was edited.
fn flags_of(spell: &Spell, read: Option<u16>) -> u16 {
    let (id, target) = (spell.id.unwrap_or(0), spell.target.unwrap_or_default());
    let aiming_bits = TARGETS.iter().fold(NEEDS_TARGET, |all, (_, bit)| all | bit);
    let mut flags = read.unwrap_or_else(|| match presets::stock_flag(id) {
        Some(StockFlag::Travel) => TRAVEL | NEEDS_TARGET,
        Some(StockFlag::Field) => FIELD,
        Some(StockFlag::Target(wanted)) => bits_of(wanted),
        None => 0,
    });
    let was = presets::corrected(id, target_of(flags).unwrap_or_default(), flags & HARMFUL != 0);
    if was.0 != target {
        flags = flags & !aiming_bits | bits_of(target);
    }
    let harm = (was.1 != spell.harmful).then_some((HARMFUL, spell.harmful));
    let switches = [(REFLECTABLE, spell.reflectable), (RESISTABLE, spell.resistable)];
    let set =
        |flags: u16, (bit, is_on): (u16, bool)| if is_on { flags | bit } else { flags & !bit };
    switches.into_iter().chain(harm).fold(flags, set)
}
