//! The serialiser that turns a model type into a [`Value`].

use std::fmt;

use compact_str::{CompactString, ToCompactString};
use serde::Serialize;
use serde::ser::{self, Impossible, Serializer};

use super::{Value, marker};
use crate::{Kind, Number};

/// `None` stands for an unset value, which its table or list leaves out.
type Built = Result<Option<Value>, fmt::Error>;

pub(super) struct Builder;

macro_rules! whole_numbers {
    ($($method:ident $whole:ty)*) => {$(
        fn $method(self, value: $whole) -> Built {
            Ok(Some(Value::Number(value.into())))
        }
    )*};
}

impl Serializer for Builder {
    type Ok = Option<Value>;
    type Error = fmt::Error;
    type SerializeSeq = List;
    type SerializeTuple = List;
    type SerializeTupleStruct = Impossible<Self::Ok, fmt::Error>;
    type SerializeTupleVariant = Impossible<Self::Ok, fmt::Error>;
    type SerializeMap = Table;
    type SerializeStruct = Table;
    type SerializeStructVariant = Table;

    whole_numbers!(serialize_i8 i8 serialize_i16 i16 serialize_i32 i32 serialize_i64 i64);
    whole_numbers!(serialize_u8 u8 serialize_u16 u16 serialize_u32 u32);

    fn serialize_u64(self, value: u64) -> Built {
        // TOML has no integer past `i64::MAX`.
        i64::try_from(value)
            .map_or_else(|_| self.collect_str(&value), |value| Self.serialize_i64(value))
    }

    fn serialize_bool(self, value: bool) -> Built {
        Ok(Some(Value::Bool(value)))
    }

    fn serialize_f32(self, value: f32) -> Built {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> Built {
        let text = compact_str::format_compact!("{value}");
        Ok(Some(text.parse::<Number>().map_or(Value::Text(text), Value::Number)))
    }

    fn serialize_char(self, value: char) -> Built {
        self.collect_str(&value)
    }

    fn serialize_str(self, value: &str) -> Built {
        Ok(Some(Value::Text(value.into())))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Built {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Built {
        Ok(None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Built {
        Ok(None)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Built {
        Ok(None)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Built {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Built {
        Ok(value.serialize(self)?.map(|value| marked(name, value)))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Built {
        Ok(value.serialize(self)?.map(|value| Value::Table(vec![(variant.into(), value)])))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<List, fmt::Error> {
        Ok(List(Vec::with_capacity(length.unwrap_or(0))))
    }

    fn serialize_tuple(self, length: usize) -> Result<List, fmt::Error> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_struct(
        self,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleStruct, fmt::Error> {
        Err(fmt::Error)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant, fmt::Error> {
        Err(fmt::Error)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Table, fmt::Error> {
        // A record has room for scores of fields and usually sets a handful.
        let fields = Vec::with_capacity(length.unwrap_or(0).min(12));
        Ok(Table { fields, key: CompactString::default(), variant: None })
    }

    fn serialize_struct(self, _: &'static str, length: usize) -> Result<Table, fmt::Error> {
        self.serialize_map(Some(length))
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Table, fmt::Error> {
        Ok(Table { variant: Some(variant), ..self.serialize_map(Some(length))? })
    }
}

fn marked(name: &str, value: Value) -> Value {
    let ends =
        |items: Vec<Value>, wrap: fn(_) -> Value| items.try_into().map_or_else(Value::List, wrap);
    match (name, value) {
        (marker::HEX, Value::Number(number)) => Value::Hex(number.floor() as u16),
        (marker::FORMULA, Value::Text(text)) => Value::Formula(text),
        (marker::RANGE, Value::List(items)) => ends(items, Value::Range),
        (marker::WINDOW, Value::List(items)) => ends(items, Value::Window),
        (_, value) => match Kind::of_marker(name) {
            Some(kind) => as_reference(kind, value),
            None => value,
        },
    }
}

fn as_reference(kind: Kind, value: Value) -> Value {
    match value {
        Value::Text(id) => Value::Id(kind, id),
        Value::Number(number) => Value::Numbered(kind, number.floor() as u16),
        Value::List(items) => {
            Value::List(items.into_iter().map(|item| as_reference(kind, item)).collect())
        }
        other => other,
    }
}

pub(super) struct List(Vec<Value>);

impl ser::SerializeSeq for List {
    type Ok = Option<Value>;
    type Error = fmt::Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> fmt::Result {
        item.serialize(Builder).map(|item| self.0.extend(item))
    }

    fn end(self) -> Built {
        Ok(Some(Value::List(self.0)))
    }
}

impl ser::SerializeTuple for List {
    type Ok = Option<Value>;
    type Error = fmt::Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> fmt::Result {
        ser::SerializeSeq::serialize_element(self, item)
    }

    fn end(self) -> Built {
        ser::SerializeSeq::end(self)
    }
}

pub(super) struct Table {
    fields: Vec<(CompactString, Value)>,
    key: CompactString,
    variant: Option<&'static str>,
}

impl ser::SerializeMap for Table {
    type Ok = Option<Value>;
    type Error = fmt::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> fmt::Result {
        self.key = match key.serialize(Builder)?.ok_or(fmt::Error)? {
            Value::Text(text) | Value::Id(_, text) => text,
            other => other.to_compact_string(),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        let key = std::mem::take(&mut self.key);
        value.serialize(Builder).map(|value| self.fields.extend(value.map(|value| (key, value))))
    }

    fn end(self) -> Built {
        let table = Value::Table(self.fields);
        Ok(Some(match self.variant {
            Some(variant) => Value::Table(vec![(variant.into(), table)]),
            None => table,
        }))
    }
}

macro_rules! named_fields {
    ($($compound:ident)*) => {$(
        impl ser::$compound for Table {
            type Ok = Option<Value>;
            type Error = fmt::Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> fmt::Result {
                if let Some(value) = value.serialize(Builder)? {
                    self.fields.push((CompactString::const_new(key), value));
                }
                Ok(())
            }

            fn end(self) -> Built {
                ser::SerializeMap::end(self)
            }
        }
    )*};
}
named_fields!(SerializeStruct SerializeStructVariant);
