//! The nested values of one record as the text that a column would hold.

use spellwright_schema::InputError;

use super::node::{Map, Node};
use super::{markup, measure};
use crate::tabletop::grid::Budget;
use crate::tabletop::labelled::Record;
use crate::tabletop::spells::{Field, Heading, known_class};

/// Keys under which programs keep a record's own fields, apart from their bookkeeping.
const WRAPPERS: [&str; 6] = ["system", "data", "fields", "attributes", "meta", "stats"];

const COMPONENT_KEYS: [(&str, &[&str]); 5] = [
    ("V", &["v", "verbal", "vocal"]),
    ("S", &["s", "somatic"]),
    ("M", &["m", "material"]),
    ("F", &["f", "focus"]),
    ("DF", &["df", "divineFocus"]),
];

const ABILITIES: [&str; 9] = [
    "Strength",
    "Dexterity",
    "Constitution",
    "Intelligence",
    "Wisdom",
    "Charisma",
    "Fortitude",
    "Reflex",
    "Will",
];

/// A record's entries, with those of its wrappers among them.
pub(super) struct Fields<'n, 'a> {
    pub(super) entries: Vec<(&'n str, &'n Node<'a>)>,
    pub(super) has_wrapper: bool,
}

impl<'n, 'a> Fields<'n, 'a> {
    pub(super) fn of(map: &'n Map<'a>) -> Self {
        let mut fields = Self { entries: Vec::new(), has_wrapper: false };
        for (key, value) in map.filled() {
            // The `properties` of a JSON Schema are maps, which describe fields and hold none.
            let is_wrapper = |inner: &&Map<'_>| {
                WRAPPERS.contains(&key)
                    || (key == "properties" && inner.filled().all(|(_, it)| it.as_map().is_none()))
            };
            match value.as_map().filter(is_wrapper) {
                Some(inner) => {
                    fields.entries.extend(inner.filled());
                    fields.has_wrapper |= key != "meta";
                }
                None => fields.entries.push((key, value)),
            }
        }
        fields.open_first_action();
        fields
    }

    /// Foundry's Pathfinder 1 keeps a spell's time, range and so on in the first of its `actions`.
    fn open_first_action(&mut self) {
        const OF_THE_SPELL: [&str; 5] = ["activation", "range", "area", "duration", "save"];
        let first = self.get("actions").and_then(|actions| actions.items().first()?.as_map());
        let Some(first) = first.filter(|it| self.has_wrapper && it.get("activation").is_some())
        else {
            return;
        };
        for (key, _) in self.entries.iter_mut().filter(|(key, _)| *key == "actions") {
            *key = "all actions";
        }
        self.entries.extend(first.filled().filter(|(key, _)| OF_THE_SPELL.contains(key)));
    }

    fn get(&self, key: &str) -> Option<&'n Node<'a>> {
        self.entries.iter().find(|(own, _)| *own == key).map(|(_, value)| *value)
    }

    pub(super) fn text(&self, key: &str) -> Option<&'n str> {
        self.get(key)?.as_text()
    }

    pub(super) fn to_record(&self, budget: &Budget<'_>) -> Result<Record, InputError> {
        let mut record = Record::default();
        self.put_split_values(&mut record);
        let (has_range, has_area) =
            (record.get(Field::Range).is_some(), record.get(Field::Area).is_some());
        for &(key, value) in &self.entries {
            let is_used = match key {
                "range" | "range_text" | "range_unit" => has_range,
                "shape_type" | "shape_size" | "shape_size_unit" => has_area,
                _ => false,
            };
            if !is_used {
                put(&mut record, key, value, budget)?;
            }
        }
        // Values that are found within another field come last, so that a field of their own wins.
        for &(key, value) in &self.entries {
            put_nested_values(&mut record, key, value);
        }
        Ok(record)
    }

    /// A range or an area that is spread over several keys.
    fn put_split_values(&self, record: &mut Record) {
        let with_unit =
            || measure::quantity(Some(self.text("range")?), Some(self.text("range_unit")?));
        if let Some(range) = self.text("range_text").map(String::from).or_else(with_unit) {
            record.set(Field::Range, &range);
        }
        if let (Some(shape), Some(size)) = (self.text("shape_type"), self.text("shape_size")) {
            record.set(Field::Area, &measure::sized(shape, size, self.text("shape_size_unit")));
        }
    }
}

fn put(
    record: &mut Record,
    key: &str,
    value: &Node<'_>,
    budget: &Budget<'_>,
) -> Result<(), InputError> {
    let text = match Heading::of(key).map(|heading| heading.field) {
        // `sort` is French for a spell, and also what programs call a position in a list.
        Some(Field::Name) if key == "sort" && !value.to_line().contains(char::is_alphabetic) => {
            record.put("sort order", &value.to_line());
            return Ok(());
        }
        Some(Field::Name) => {
            let name = value.as_map().and_then(|names| names.any(&["en", "name", "value"]));
            name.unwrap_or(value).to_line()
        }
        Some(Field::Description | Field::HigherLevels) => markup::prose(value, budget)?,
        Some(Field::CastingTime) => casting_time(value),
        Some(Field::Range | Field::Duration) => measure::in_words(value),
        Some(Field::Area) => measure::area(value).unwrap_or_else(|| measure::in_words(value)),
        Some(Field::SavingThrow) => saving_throw(value).unwrap_or_default(),
        Some(Field::Components) => components(value).unwrap_or_else(|| {
            let line = value.to_line();
            if line.split(", ").all(|word| word.len() == 1) { line.to_uppercase() } else { line }
        }),
        Some(Field::Classes) => classes(record, value),
        Some(Field::Level) => levels(value),
        Some(Field::School) => match name_of(value).as_str() {
            // Of the two schools that begin with `e`, evocation goes by its second letter.
            "V" => "evocation".into(),
            "E" => "enchantment".into(),
            school => school.into(),
        },
        _ if key == "materials" => value
            .as_map()
            .map_or(Some(value), |map| map.get("value"))
            .map(Node::to_line)
            .unwrap_or_default(),
        _ => value.to_line(),
    };
    record.put(key, &text);
    Ok(())
}

/// Fields that some programs keep inside another, such as a list of properties.
fn put_nested_values(record: &mut Record, key: &str, value: &Node<'_>) {
    let mut found = Vec::new();
    match key {
        "components" | "properties" | "duration" => {
            found.push((Field::Components, components(value).filter(|_| key == "properties")));
            for field in [Field::Ritual, Field::Concentration] {
                found.push((field, has_flag(value, field.key()).then(|| "yes".into())));
            }
        }
        "target" => found.push((Field::Area, measure::area(value))),
        "dc" | "defense" if value.as_map().is_some() => {
            found.push((Field::SavingThrow, saving_throw(value)));
        }
        "activities" => {
            let mut all = value.as_map().into_iter().flat_map(Map::filled);
            let save = all.find_map(|(_, activity)| saving_throw(activity.as_map()?.get("save")?));
            found.push((Field::SavingThrow, save));
        }
        "traits" => {
            let traditions = value.as_map().and_then(|traits| traits.get("traditions"));
            found.push((Field::Classes, traditions.map(Node::to_line)));
        }
        "learnedAt" => {
            found.push((Field::Classes, value.as_map().and_then(|at| at.get("class")).map(levels)));
        }
        _ => {}
    }
    for (field, text) in found {
        if let Some(text) = text.filter(|_| record.get(field).is_none()) {
            record.set(field, &text);
        }
    }
}

/// Whether a list has this word, or a map has it as a key that is true.
fn has_flag(node: &Node<'_>, flag: &str) -> bool {
    let is_it = |item: &Node<'_>| match item {
        Node::Map(map) => map.is_set(flag),
        _ => matches!(node, Node::List(_)) && item.as_text() == Some(flag),
    };
    node.items().iter().any(is_it)
}

/// The name of a value that may be a whole record of its own.
pub(super) fn name_of(node: &Node<'_>) -> String {
    node.as_map().and_then(|map| map.get("name")).unwrap_or(node).to_line()
}

/// A bare number that a map gives for a casting time counts actions.
fn casting_time(node: &Node<'_>) -> String {
    let words = measure::in_words(node);
    let is_count = node.as_map().is_some() && matches!(words.as_str(), "1" | "2" | "3");
    measure::quantity(Some(&words), is_count.then_some("action")).unwrap_or(words)
}

/// `V, S, M (a feather)` from flags, or from a list of words.
fn components(node: &Node<'_>) -> Option<String> {
    let map = node.as_map();
    if let Some(written) = map.and_then(|map| map.text(&["raw"])) {
        return Some(written.to_owned());
    }
    let component = |(letter, keys): &(&str, &[&str])| {
        let Some(map) = map else {
            let is_listed = keys.iter().any(|key| key.len() > 2 && has_flag(node, key));
            return is_listed.then(|| (*letter).to_owned());
        };
        let value = map.any(keys)?;
        match value.as_map().and_then(|it| it.get("text")).unwrap_or(value).to_line().as_str() {
            "false" | "0" => None,
            "true" | "1" => Some((*letter).to_owned()),
            what => Some(format!("{letter} ({what})")),
        }
    };
    let all: Vec<_> = COMPONENT_KEYS.iter().filter_map(component).collect();
    (!all.is_empty()).then(|| all.join(", "))
}

/// `Dexterity (half)` from the ability that is rolled and what a success does.
fn saving_throw(node: &Node<'_>) -> Option<String> {
    let map = match node {
        Node::Text(text) => {
            let is_it = |ability: &&str| {
                ability.eq_ignore_ascii_case(text) || ability[..3].eq_ignore_ascii_case(text)
            };
            return Some(
                ABILITIES.into_iter().find(is_it).map_or_else(|| node.to_line(), String::from),
            );
        }
        Node::List(items) => {
            return Some(items.iter().filter_map(saving_throw).collect::<Vec<_>>().join(", "));
        }
        Node::Map(map) => map,
    };
    let keys = ["save", "description", "ability", "statistic", "dc_type", "name", "value", "type"];
    let ability = saving_throw(map.any(&keys)?)?;
    let is_basic = map.is_set("basic") || map.text(&["basic"]) == Some("basic");
    Some(match map.text(&["dc_success", "success"]).filter(|success| *success == "half") {
        Some(success) => format!("{ability} ({success})"),
        None if is_basic => format!("basic {ability}"),
        None => ability,
    })
}

/// A level, or `wizard 3, cleric 4` from a level for each class.
fn levels(node: &Node<'_>) -> String {
    let one = |item: &Node<'_>| match item {
        Node::Map(map) => match (map.any(&["class", "name"]), map.any(&["level", "value"])) {
            (Some(class), Some(level)) => format!("{} {}", name_of(class), level.to_line()),
            (None, Some(level)) => level.to_line(),
            (Some(class), None) => name_of(class),
            (None, None) => item.to_line().replace(": true", "").replace(';', ",").replace(':', ""),
        },
        _ => item.to_line().replace(if matches!(item, Node::List(_)) { ", " } else { "\n" }, " "),
    };
    node.items().iter().map(one).collect::<Vec<_>>().join(", ")
}

/// The classes of a list, or of a map of lists. A list of subclasses is kept apart.
fn classes(record: &mut Record, node: &Node<'_>) -> String {
    let is_grouped = |map: &&Map<'_>| map.filled().all(|(_, list)| matches!(list, Node::List(_)));
    let Some(groups) = node.as_map().filter(is_grouped) else {
        // A key such as `srd_wizard` names its book first.
        let unprefixed = |name: &str| {
            let last = name.rsplit_once('_').and_then(|(_, last)| known_class(last));
            last.filter(|_| known_class(name).is_none()).unwrap_or(name).to_owned()
        };
        return levels(node).split(", ").map(unprefixed).collect::<Vec<_>>().join(", ");
    };
    let mut all = Vec::new();
    for (key, list) in groups.filled() {
        if key.to_lowercase().contains("subclass") {
            record.put("subclasses", &list.to_line());
        } else {
            all.push(levels(list));
        }
    }
    all.join(", ")
}
