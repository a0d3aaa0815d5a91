//! The tags for elemental resistances, which NPCs and items share.

use spellwright_schema::{Item, Mobile, Range, Resistances};

use super::add_roll;
use crate::uox3::kinds::prelude::*;
use crate::uox3::table::Field;

/// A record with resistances, and bonuses to them.
pub(in crate::uox3::kinds) trait Resists: 'static {
    fn tables(&self) -> [&Resistances; 2];

    fn tables_mut(&mut self) -> [&mut Resistances; 2];
}

impl Resists for Mobile {
    fn tables(&self) -> [&Resistances; 2] {
        [&self.resistances, &self.resistance_bonus]
    }

    fn tables_mut(&mut self) -> [&mut Resistances; 2] {
        [&mut self.resistances, &mut self.resistance_bonus]
    }
}

impl Resists for Item {
    fn tables(&self) -> [&Resistances; 2] {
        [&self.resistances, &self.resistance_bonus]
    }

    fn tables_mut(&mut self) -> [&mut Resistances; 2] {
        [&mut self.resistances, &mut self.resistance_bonus]
    }
}

/// The elements, in the order of `ELEMENTRESIST`.
#[derive(Clone, Copy)]
pub(in crate::uox3::kinds) enum Resisted {
    Fire,
    Cold,
    Energy,
    Poison,
}

fn elements(of: &Resistances) -> [Option<Range>; 4] {
    [of.fire, of.cold, of.energy, of.poison]
}

fn elements_mut(of: &mut Resistances) -> [&mut Option<Range>; 4] {
    [&mut of.fire, &mut of.cold, &mut of.energy, &mut of.poison]
}

/// Sets one resistance, which drops the bonuses to it so far.
fn set(record: &mut impl Resists, element: usize, roll: Range) {
    for (table, value) in record.tables_mut().into_iter().zip([Some(roll), None]) {
        *elements_mut(table)[element] = value;
    }
}

/// `RESISTFIRE` and its like, which are written only where one `ELEMENTRESIST` cannot say it all.
pub(in crate::uox3::kinds) fn one<T: Resists>(element: Resisted) -> Field<T> {
    let element = element as usize;
    Field::read(move |record: &mut T, value| {
        <Range as Codec>::read(value).map(|roll| set(record, element, roll))
    })
    .write(move |record, context| elements(record.tables()[0])[element]?.write(context))
    .unless(|record| write_elements(record.tables()[0], None).is_some())
}

/// `ELEMENTRESIST`.
pub(in crate::uox3::kinds) fn all<T: Resists>() -> Field<T> {
    Field::read(|record: &mut T, value| {
        (0..4).zip(read_elements(value)?).for_each(|(element, roll)| set(record, element, roll));
        Some(())
    })
    .write(|record, _| write_elements(record.tables()[0], None))
}

/// `ERBONUS`.
pub(in crate::uox3::kinds) fn bonus<T: Resists>() -> Field<T> {
    Field::read(|record: &mut T, value| {
        let [_, bonuses] = record.tables_mut();
        let bonuses = elements_mut(bonuses).into_iter().zip(read_elements(value)?);
        bonuses.for_each(|(bonus, more)| add_roll(bonus, more));
        Some(())
    })
    .write(|record, _| write_elements(record.tables()[1], Some(Range::fixed(0))))
    .unless(|record| *record.tables()[1] == Resistances::default())
}

fn read_elements(value: &mut TagValue<'_>) -> Option<Vec<Range>> {
    let numbers = value.numbers().filter(|numbers| numbers.len() >= 4)?;
    numbers.into_iter().map(|number| number.try_into().ok().map(Range::fixed)).collect()
}

fn write_elements(of: &Resistances, unset: Option<Range>) -> Option<String> {
    let fixed = |roll: Option<Range>| {
        roll.or(unset).filter(|roll| roll.low == roll.high).map(|roll| roll.low.to_string())
    };
    let words: Option<Vec<_>> = elements(of).into_iter().map(fixed).collect();
    Some(words?.join(" "))
}
