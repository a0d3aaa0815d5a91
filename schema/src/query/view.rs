//! A record as scripts see it: the defaults that a pack leaves out are spelt out.

use crate::{Index, Kind, Range, Record, Rules, Spell, SpellFact, Value};

pub(super) fn of(mut value: Value, record: &dyn Record, index: &Index<'_>) -> Value {
    if let Some(spell) = record.system().and_then(|system| index.spell(system, record.id())) {
        complete_spell(&mut value, spell, index);
    }
    if record.kind() == Kind::Mobile {
        complete_mobile(&mut value);
    }
    for (key, unwritten) in record.kind().defaults().fields() {
        default(&mut value, key, unwritten.clone());
    }
    let origin = record.origin();
    let text = |text: &str| Value::Text(text.into());
    let source =
        vec![("file".into(), text(&origin.file)), ("section".into(), text(&origin.section))];
    default(&mut value, "source", Value::Table(source));
    value
}

fn default(table: &mut Value, key: &str, value: Value) {
    if let (None, Value::Table(fields)) = (table.get(key).map(drop), table) {
        fields.push((key.into(), value));
    }
}

/// A pack writes one body, table or item bare; scripts get the long form always.
fn complete_mobile(value: &mut Value) {
    default(value, "skills", Value::Table(Vec::new()));
    default(value, "variants", Value::List(Vec::new()));
    let Value::Table(fields) = value else { return };
    for (key, value) in fields {
        match (key.as_str(), &mut *value) {
            ("body", Value::Hex(_)) => *value = Value::List(vec![value.clone()]),
            ("loot" | "pack_items", Value::List(stacks)) => {
                for stack in stacks.iter_mut().filter(|stack| matches!(stack, Value::Id(..))) {
                    let one = Value::of(&Range::fixed(1));
                    *stack =
                        Value::Table(vec![("id".into(), stack.clone()), ("amount".into(), one)]);
                }
            }
            _ => {}
        }
    }
}

fn complete_spell(value: &mut Value, spell: &Spell, index: &Index<'_>) {
    pluralise_effects(value);
    let empty = || Value::List(Vec::new());
    default(value, "name", Value::of(spell.title()));
    match index.get(&spell.system).map(|system| &system.rules) {
        Some(Rules::Uo(_)) => {
            default(value, "reagents", empty());
            default(value, "target", Value::of(&spell.target.unwrap_or_default()));
            default(value, "harmful", Value::Bool(false));
            default(value, "enabled", Value::Bool(true));
        }
        Some(Rules::Cdlib(_)) => {
            default(value, "objects", empty());
            // An empty list would say that there are none.
            let lists = [("components", SpellFact::Components), ("skills", SpellFact::Skills)];
            for (key, fact) in lists {
                if !spell.is_computed(fact) && !spell.is_unread(fact) {
                    default(value, key, empty());
                }
            }
        }
        Some(Rules::None {}) => default(value, "classes", empty()),
        _ => {}
    }
    default(value, "effects", empty());
    if let Value::Table(fields) = value
        && let Some((_, Value::List(reagents))) =
            fields.iter_mut().find(|(key, _)| key == "reagents")
    {
        reagents.iter_mut().for_each(|reagent| default(reagent, "amount", Value::Number(1.into())));
    }
}

/// TOML names each `[[spell.effect]]` in the singular; JSON has the list.
fn pluralise_effects(value: &mut Value) {
    match value {
        Value::List(items) => items.iter_mut().for_each(pluralise_effects),
        Value::Table(fields) => {
            for (key, value) in fields {
                if key == "effect" && matches!(value, Value::List(_)) {
                    key.push('s');
                }
                pluralise_effects(value);
            }
        }
        _ => {}
    }
}
