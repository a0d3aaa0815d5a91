//! Times, distances and areas that a record gives as a number and a unit, in words.

use super::node::{Map, Node};

const AMOUNT_KEYS: [&str; 5] = ["number", "amount", "value", "cost", "size"];

const SHAPES: [&str; 13] = [
    "burst",
    "circle",
    "cone",
    "cube",
    "cylinder",
    "emanation",
    "hemisphere",
    "line",
    "radius",
    "ring",
    "sphere",
    "square",
    "wall",
];

/// Units that are counted: how they are written, then their singular and plural.
const COUNTED: [(&[&str], &str, &str); 17] = [
    (&["ft", "feet", "foot"], "foot", "feet"),
    (&["mi", "mile", "miles"], "mile", "miles"),
    (&["m"], "meter", "meters"),
    (&["km"], "kilometer", "kilometers"),
    (&["action"], "action", "actions"),
    (&["bonus"], "bonus action", "bonus actions"),
    (&["standard"], "standard action", "standard actions"),
    (&["swift"], "swift action", "swift actions"),
    (&["reaction"], "reaction", "reactions"),
    (&["turn"], "turn", "turns"),
    (&["round"], "round", "rounds"),
    (&["minute"], "minute", "minutes"),
    (&["hour"], "hour", "hours"),
    (&["day"], "day", "days"),
    (&["week"], "week", "weeks"),
    (&["month"], "month", "months"),
    (&["year"], "year", "years"),
];

/// Units that stand alone.
const UNCOUNTED: [(&[&str], &str); 9] = [
    (&["inst", "instant"], "Instantaneous"),
    (&["perm", "permanent"], "Permanent"),
    (&["disp"], "Until dispelled"),
    (&["dstr"], "Until dispelled or triggered"),
    (&["spec", "special"], "Special"),
    (&["any", "unlimited"], "Unlimited"),
    (&["self"], "Self"),
    (&["touch"], "Touch"),
    (&["sight"], "Sight"),
];

/// A casting time, range or duration. The items of a list are alternatives.
pub(super) fn in_words(node: &Node<'_>) -> String {
    let words = |item: &Node<'_>| item.as_map().and_then(measure).unwrap_or_else(|| item.to_line());
    node.items().iter().map(words).collect::<Vec<_>>().join(" or ")
}

fn measure(map: &Map<'_>) -> Option<String> {
    let unit = map.text(&["unit", "units", "type"]);
    let mut words = match map.any(&["distance", "duration", "activation"]).and_then(Node::as_map) {
        Some(inner) => match unit.and_then(|shape| shaped(shape, inner)) {
            Some(area) => format!("Self ({area})"),
            None => measure(inner)?,
        },
        None => {
            let amount = map.text(&AMOUNT_KEYS).or_else(|| map.text(&["distance", "duration"]));
            quantity(amount, unit)?
        }
    };
    if let Some(ends) = map.get("ends") {
        let ending = |end: &Node<'_>| match end.as_text() {
            Some("dispel") => "dispelled".into(),
            Some("trigger") => "triggered".into(),
            _ => end.to_line(),
        };
        let ends: Vec<String> = ends.items().iter().map(ending).collect();
        words = format!("Until {}", ends.join(" or "));
    }
    for (key, start) in [("concentration", "Concentration, up to"), ("upTo", "Up to")] {
        if map.is_set(key) {
            words = format!("{start} {words}");
        }
    }
    if map.is_set("sustained") {
        words = format!("Sustained, up to {words}");
    }
    if let Some(note) = map.any(&["condition", "special"]) {
        words = format!("{words}, {}", note.to_line());
    }
    Some(words)
}

/// `60 feet` for `60` and `ft`.
pub(super) fn quantity(amount: Option<&str>, unit: Option<&str>) -> Option<String> {
    let Some(unit) = unit else { return amount.map(String::from) };
    // A special duration may be spelt out where its number would be.
    if let Some(words) = amount.filter(|it| unit == "spec" && it.contains(char::is_alphabetic)) {
        return Some(words.to_owned());
    }
    if let Some((_, words)) = UNCOUNTED.iter().find(|(codes, _)| codes.contains(&unit)) {
        return Some((*words).to_owned());
    }
    Some(match (amount, COUNTED.iter().find(|(codes, ..)| codes.contains(&unit))) {
        (None | Some("1"), Some((_, one, _))) => format!("1 {one}"),
        (Some(amount), Some((.., many))) => format!("{amount} {many}"),
        (Some(amount), None) => format!("{amount} {unit}"),
        (None, None) => unit.to_owned(),
    })
}

/// `20-foot sphere`, if the value or a template within it is a shape with a size.
pub(super) fn area(node: &Node<'_>) -> Option<String> {
    let map = node.as_map()?;
    let map = map.get("template").and_then(Node::as_map).unwrap_or(map);
    shaped(map.text(&["type", "shape"])?, map)
}

fn shaped(shape: &str, size: &Map<'_>) -> Option<String> {
    let unit = size.text(&["unit", "units", "type"]).filter(|unit| *unit != shape);
    SHAPES.contains(&shape).then_some(sized(shape, size.text(&AMOUNT_KEYS)?, unit))
}

/// A size with no unit is in feet, as it is in every d20 game.
pub(super) fn sized(shape: &str, size: &str, unit: Option<&str>) -> String {
    let unit = unit.unwrap_or("ft");
    let known = COUNTED.iter().find(|(codes, ..)| codes.contains(&unit));
    format!("{size}-{} {shape}", known.map_or(unit, |(_, one, _)| one))
}
