//! Between Lua's values and the engine's.

use mlua::{Error, IntoLua, Lua, Result, Table, Value};
use serde_json::Value as Json;
use spellwright_schema::{Effect, Number};

use super::properties::Property;
use crate::{Point, Target};

/// Lua's fractions are taken to this many parts of one, so that its 0.28 × 100 is 28 here too.
const PARTS: i64 = 1_000_000;
const LONGEST_TEXT: usize = 4096;
const MOST_VALUES: u32 = 1024;
const DEEPEST: u32 = 32;

pub(super) fn number(value: f64) -> Result<Number> {
    let scaled = (value * PARTS as f64).round();
    let exact = Number::ratio(scaled as i64, PARTS).filter(|_| scaled.abs() < 9e18);
    exact.ok_or_else(|| Error::runtime(format!("{value} is not a number that the engine can use")))
}

pub(super) fn from_number(number: Number) -> Value {
    number.as_whole().map_or_else(|| Value::Number(number.to_f64()), Value::Integer)
}

pub(super) fn text(text: &mlua::LuaString) -> Result<String> {
    match text.as_bytes().len() {
        ..=LONGEST_TEXT => Ok(text.to_string_lossy()),
        _ => Err(Error::runtime(format!("a text is over the limit of {LONGEST_TEXT} bytes"))),
    }
}

/// How much of a table has been converted.
#[derive(Default)]
pub(super) struct Size {
    pub(super) values: u32,
    pub(super) text_bytes: usize,
}

impl Size {
    fn text(&mut self, words: &mlua::LuaString) -> Result<String> {
        text(words).inspect(|words| self.text_bytes += words.len())
    }
}

/// An effect, or a list of them, written as a pack writes one. `size` grows even if it is wrong.
pub(super) fn effects(table: Table, size: &mut Size) -> Result<Vec<Effect>> {
    let effects = match json(Value::Table(table), DEEPEST, size)? {
        list @ Json::Array(_) => serde_json::from_value(list),
        one => serde_json::from_value(one).map(|effect| vec![effect]),
    };
    effects.map_err(|error| Error::runtime(format!("the effect is wrong: {error}")))
}

fn json(value: Value, depth: u32, size: &mut Size) -> Result<Json> {
    size.values += 1;
    if depth == 0 || size.values > MOST_VALUES {
        return Err(Error::runtime("the effect is too large, or holds itself"));
    }
    Ok(match value {
        Value::Boolean(flag) => flag.into(),
        Value::Integer(whole) => whole.into(),
        Value::Number(fraction) => {
            serde_json::to_value(number(fraction)?).map_err(Error::runtime)?
        }
        Value::String(words) => size.text(&words)?.into(),
        Value::Table(list) if list.raw_len() > 0 || list.is_empty() => list
            .sequence_values()
            .map(|item| json(item?, depth - 1, size))
            .collect::<Result<_>>()?,
        Value::Table(table) => {
            let field = |field: Result<(mlua::LuaString, Value)>| {
                field.and_then(|(key, value)| Ok((size.text(&key)?, value)))
            };
            let mut fields =
                table.pairs().take(MOST_VALUES as usize).map(field).collect::<Result<Vec<_>>>()?;
            fields.sort_by(|a, b| a.0.cmp(&b.0));
            let field = |(key, value)| Ok((key, json(value, depth - 1, size)?));
            Json::Object(fields.into_iter().map(field).collect::<Result<_>>()?)
        }
        other => {
            return Err(Error::runtime(format!("an effect cannot hold a {}", other.type_name())));
        }
    })
}

pub(super) fn place(table: &Table) -> Result<Point> {
    let (map, z) = (table.get::<Option<u8>>("map")?, table.get::<Option<i32>>("z")?);
    let missing = |_| Error::runtime("a place needs a whole `x` and `y`");
    let (x, y) = (table.get("x").map_err(missing)?, table.get("y").map_err(missing)?);
    Ok(Point { map: map.unwrap_or(0), x, y, z: z.unwrap_or(0) })
}

pub(super) fn from_place(lua: &Lua, at: Point) -> Result<Table> {
    let table =
        lua.create_table_from([("map", at.map.into()), ("x", at.x), ("y", at.y), ("z", at.z)])?;
    table.raw_set("kind", "location").map(|()| table)
}

pub(super) fn from_target(lua: &Lua, target: Target) -> Result<Table> {
    let (kind, serial) = match target {
        Target::Location(at) => return from_place(lua, at),
        Target::Mobile(mobile) => ("mobile", Some(mobile.0)),
        Target::Item(item) => ("item", Some(item.0)),
        Target::None => ("none", None),
    };
    lua.create_table_from([("kind", kind.into_lua(lua)?), ("serial", serial.into_lua(lua)?)])
}

impl Property {
    pub(super) fn of(value: &Value) -> Result<Option<Self>> {
        Ok(Some(match value {
            Value::Nil => return Ok(None),
            Value::Boolean(flag) => Self::Flag(*flag),
            Value::Integer(whole) => Self::Whole(*whole),
            Value::Number(fraction) => Self::Fraction(fraction.to_bits()),
            Value::String(words) => Self::Text(text(words)?.into()),
            other => {
                return Err(Error::runtime(format!(
                    "a property cannot be a {}",
                    other.type_name()
                )));
            }
        }))
    }

    pub(super) fn to_lua(&self, lua: &Lua) -> Result<Value> {
        match self {
            Self::Flag(flag) => flag.into_lua(lua),
            Self::Whole(whole) => whole.into_lua(lua),
            Self::Fraction(bits) => f64::from_bits(*bits).into_lua(lua),
            Self::Text(words) => words.as_str().into_lua(lua),
        }
    }
}
