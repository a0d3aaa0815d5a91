//! Moongate's value types. Each function gives `None` for what the loader would refuse.

use toml::Value;

/// The values at a path, in which `*` stands for every member of a list or table.
pub(crate) fn at<'a>(value: &'a Value, path: &str) -> Vec<&'a Value> {
    path.split('.').fold(vec![value], |values, key| {
        let below = |value: &'a Value| match (key, value) {
            ("*", Value::Array(items)) => items.iter().collect(),
            ("*", Value::Table(fields)) => fields.values().collect(),
            _ => value.get(key).into_iter().collect::<Vec<_>>(),
        };
        values.into_iter().flat_map(below).collect()
    })
}

/// The texts at a path.
pub(crate) fn texts<'a>(value: &'a Value, path: &str) -> Vec<&'a str> {
    at(value, path).into_iter().filter_map(Value::as_str).collect()
}

pub(crate) fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn whole(text: &str) -> Option<i64> {
    match text.trim().strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => text.trim().parse().ok(),
    }
}

/// The ends of a sum of numbers and dice.
pub(crate) fn dice(value: &Value) -> Option<[i64; 2]> {
    let Some(text) = value.as_str() else { return Some([value.as_integer()?; 2]) };
    let terms = text.replace('-', "+-");
    terms.split('+').filter(|term| !term.is_empty()).try_fold([0, 0], |[low, high], term| {
        let [least, most] = match term.split_once('d') {
            Some((count, sides)) => [whole(count)?, whole(count)? * whole(sides)?],
            None => [whole(term)?; 2],
        };
        Some([low + least.min(most), high + least.max(most)])
    })
}

/// The ends of a range of numbers or hues.
pub(crate) fn range(value: &Value) -> Option<[i64; 2]> {
    let Some(text) = value.as_str() else { return Some([value.as_integer()?; 2]) };
    let text = text.trim_start_matches("hue(").trim_end_matches(')');
    let (low, high) = text.split_once(['-', ':']).unwrap_or((text, text));
    Some([whole(low)?, whole(high)?]).filter(|[low, high]| low <= high)
}

/// The numbers in a point or an area written as text.
pub(crate) fn coordinates(text: &str) -> Vec<i64> {
    text.split(['(', ')', ',', '.', '+']).filter_map(whole).collect()
}

/// A region's area as its lower and upper ends.
pub(crate) fn region_area(area: &Value) -> Option<[i64; 4]> {
    let keys = ["bounds", "z1", "z2", "x1", "y1", "x2", "y2"];
    if area.as_table().is_some_and(|it| it.keys().any(|key| !keys.contains(&key.as_str()))) {
        return None;
    }
    let ends = match area.get("bounds").unwrap_or(area).as_str() {
        Some(text) => match coordinates(text)[..] {
            [x, y, width, height] if text.contains('+') => [x, y, x + width, y + height],
            [x1, y1, x2, y2] => [x1, y1, x2, y2],
            _ => return None,
        },
        None => corners(area)?,
    };
    Some(ends).filter(|[x1, y1, x2, y2]| x1 < x2 && y1 < y2)
}

pub(crate) fn corners(area: &Value) -> Option<[i64; 4]> {
    let [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map(|key| area.get(key)?.as_integer());
    Some([x1?, y1?, x2?, y2?])
}

/// An enum value as it is compared.
pub(crate) fn word(text: &str) -> String {
    text.replace('_', "").to_lowercase()
}

pub(crate) fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'_')
}
