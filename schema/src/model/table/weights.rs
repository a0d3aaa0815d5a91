//! Tables in which a `Weight` column says how often each row comes up.

use super::amount::{Amount, shows_decimal_comma};
use super::layout::{at, is_blank};
use super::{Band, Key, Layout, Line, Table, dice, unmarked};
use crate::{Number, slug};

const WEIGHT_WORDS: [&str; 7] =
    ["weight", "weights", "weighting", "frequency", "gewichtung", "pondération", "ponderación"];

/// Headings over weights only where those add up to a whole.
const SHARE_WORDS: [&str; 5] = ["chance", "probability", "odds", "percent", "percentage"];

/// In a table of goods, a weight is how heavy the thing is.
const PRICE_WORDS: [&str; 2] = ["cost", "price"];

/// Headings over numbers that only count the rows.
const SERIAL_WORDS: [&str; 5] = ["", "id", "no", "nr", "index"];

/// The layout of a table that is rolled on by weight: each row gets a band as wide as its weight.
/// `key_column` is the column that would otherwise hold its keys.
pub(super) fn layout(
    table: &Table,
    heading_rows: usize,
    key_column: Option<usize>,
) -> Option<Layout<'_>> {
    let (heading, body) = table.grid.split_at(heading_rows);
    let heading = heading.last()?;
    let names: Vec<String> = heading.iter().map(|name| slug(name)).collect();
    let find = |words: &[&str]| names.iter().position(|name| words.contains(&name.as_str()));
    let weights = find(&WEIGHT_WORDS).filter(|_| find(&PRICE_WORDS).is_none());
    let column = weights
        .or_else(|| find(&SHARE_WORDS))
        .or_else(|| heading.iter().position(|name| unmarked(name) == "%"))?;
    let is_stated = table.dice.is_some() || table.keys.is_some() || table.key_column.is_some();
    let is_serial =
        |key: usize| names.get(key).is_some_and(|name| SERIAL_WORDS.contains(&name.as_str()));
    if is_stated || key_column.is_some_and(|key| key != column && !is_serial(key)) {
        return None;
    }

    let values: Vec<usize> =
        (0..heading.len()).filter(|&at| at == column || Some(at) != key_column).collect();
    let label_column = *values.iter().find(|&&at| at != column)?;
    let is_entry = |(cells, _): &(&Vec<String>, usize)| {
        let is_total = slug(at(cells, label_column)) == "total";
        *cells != heading && !is_total && cells.iter().any(|cell| !cell.trim().is_empty())
    };
    let rows: Vec<_> = body.iter().zip(heading_rows..).filter(is_entry).collect();
    let cells: Vec<&str> = rows.iter().map(|(cells, _)| at(cells, column)).collect();
    let has_decimal_comma = || cells.iter().any(|cell| shows_decimal_comma(cell));
    let numbers = numbers(&cells, table.decimal_comma.unwrap_or_else(has_decimal_comma))?;
    // Numbers beside numbers are a table to look things up in.
    let has_words = rows.iter().any(|(cells, _)| {
        Amount::parse(at(cells, label_column), false).is_none_or(|(it, _)| it.has_dice())
    });
    if !has_words || (weights.is_none() && !add_up_to_a_whole(&numbers)) {
        return None;
    }

    let (keys, sides) = bands(&numbers)?;
    let line = |((cells, row), key)| Line {
        key,
        label: at(cells, if key == Key::Unreadable { column } else { label_column }),
        row,
        column,
        values: values.iter().map(|&value| at(cells, value)).collect(),
    };
    Some(Layout {
        heading_rows,
        key_heading: String::new(),
        columns: values.iter().map(|&value| vec![at(heading, value)]).collect(),
        lines: rows
            .iter()
            .map(|&(cells, row)| (cells.as_slice(), row))
            .zip(keys)
            .map(line)
            .collect(),
        dice: dice::die(sides),
        weight_column: values.iter().position(|&value| value == column),
    })
}

/// The number in each cell, if most have one and none has a unit such as `lb`. A dash is 0.
fn numbers(cells: &[&str], decimal_comma: bool) -> Option<Vec<Option<Number>>> {
    let mut numbers = Vec::with_capacity(cells.len());
    for cell in cells {
        numbers.push(match Amount::parse(cell, decimal_comma) {
            Some((amount, "" | "%")) => amount.as_constant().filter(|it| *it >= Number::ZERO),
            Some(_) => return None,
            None => (!cell.is_empty() && is_blank(cell)).then_some(Number::ZERO),
        });
    }
    (2 * numbers.iter().flatten().count() > cells.len()).then_some(numbers)
}

/// Whether shares make 1 or 100, give or take their rounding.
fn add_up_to_a_whole(numbers: &[Option<Number>]) -> bool {
    let sum: f64 = numbers.iter().flatten().map(|number| number.to_f64()).sum();
    [1.0, 100.0].iter().any(|whole| (sum / whole - 1.0).abs() <= 0.02)
}

/// A key for each weight, and the sides of the die that picks among them.
fn bands(weights: &[Option<Number>]) -> Option<(Vec<Key>, i64)> {
    let mut scale = Number::ONE;
    for weight in weights.iter().flatten() {
        scale = scale.checked_mul(weight.checked_mul(scale)?.denominator().into())?;
    }
    let (mut keys, mut sides) = (Vec::with_capacity(weights.len()), 0_i64);
    for weight in weights {
        keys.push(match weight {
            None => Key::Unreadable,
            Some(weight) if *weight == Number::ZERO => Key::Name,
            Some(weight) => {
                let below = sides;
                sides = sides.checked_add(weight.checked_mul(scale)?.floor())?;
                Key::Band(Band::between(below + 1, sides))
            }
        });
    }
    (sides > 0).then_some((keys, sides))
}
