//! A record as it stands in a root, and its TOML.

use std::borrow::{Borrow, Cow};
use std::fmt::Write;

use compact_str::CompactString;
use spellwright_schema::{Address, Kind, Span, Value};

use super::draft::FieldLosses;
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{BY_GENDER, GENDERS};

pub(in crate::moongate) type Field = (CompactString, Value);
pub(in crate::moongate) type Fields = Vec<Field>;

pub(in crate::moongate) fn field<'a>(fields: &'a [Field], key: &str) -> Option<&'a Value> {
    fields.iter().find(|(name, _)| name == key).map(|(_, value)| value)
}

pub(in crate::moongate) fn set_field(fields: &mut Fields, key: &str, value: Value) {
    match fields.iter_mut().find(|(name, _)| name == key) {
        Some((_, old)) => *old = value,
        None => fields.push((key.into(), value)),
    }
}

/// The members of a list; nothing for any other value.
pub(in crate::moongate) fn members(list: Option<&Value>) -> &[Value] {
    match list {
        Some(Value::List(members)) => members,
        _ => &[],
    }
}

/// The text of a word or an id.
pub(in crate::moongate) fn text(value: Option<&Value>) -> Option<&str> {
    match value? {
        Value::Text(text) | Value::Id(_, text) => Some(text),
        _ => None,
    }
}

/// Whose a record is, which decides what it may change in a root that exists.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::moongate) enum Provenance {
    /// It is from TOML, which can say all that a root can.
    Toml,
    /// It is from a UOX3 shard, which has no word for some of Moongate's keys.
    Uox3,
    /// Spellwright supplies it, so it never replaces a root's own.
    Supplied,
}

#[derive(Clone)]
pub(in crate::moongate) struct RootRecord {
    pub(in crate::moongate) kind: RootKind,
    /// What makes it the same record as one of its kind in another root.
    pub(in crate::moongate) key: String,
    /// Its file in a fresh root.
    pub(in crate::moongate) path: String,
    /// Its fields, with all that it inherits.
    pub(in crate::moongate) fields: Fields,
    /// The id of the template that it may be written as a change to.
    pub(in crate::moongate) base: Option<CompactString>,
    /// The record of the pack that it was made from, and where that was read.
    pub(in crate::moongate) address: Address,
    pub(in crate::moongate) source: Option<Span>,
    pub(in crate::moongate) provenance: Provenance,
    /// Whether it is written only if another record names it.
    pub(in crate::moongate) is_optional: bool,
    pub(super) losses: FieldLosses,
}

impl RootRecord {
    pub(in crate::moongate) fn get(&self, key: &str) -> Option<&Value> {
        field(&self.fields, key)
    }

    /// How other records name it, if they can.
    pub(in crate::moongate) fn name(&self) -> Option<(Kind, &str)> {
        let (kind, key) = match self.kind {
            RootKind::Spell => (Kind::Spell, "key"),
            RootKind::Names
            | RootKind::Item
            | RootKind::Loot
            | RootKind::Mobile
            | RootKind::NpcList
            | RootKind::Resource => (self.address.kind, "id"),
            _ => return None,
        };
        Some((kind, text(self.get(key))?))
    }

    /// The records that it names.
    pub(in crate::moongate) fn references(&self) -> Vec<(Kind, &str)> {
        let mut found: Vec<_> =
            self.base.iter().map(|id| (self.address.kind, id.as_str())).collect();
        for (_, value) in &self.fields {
            value.for_each_leaf(|_, leaf| match leaf {
                Value::Id(kind, id) => found.push((*kind, id)),
                Value::Text(text) if text == BY_GENDER => {
                    found.extend(GENDERS.map(|it| (Kind::NameList, it)))
                }
                _ => {}
            });
        }
        found
    }

    /// The fields to write, given those that its base ends up with. Moongate cannot unset a field,
    /// so a template that lacks one of its base's stands alone.
    pub(in crate::moongate) fn own_fields(&self, base: Option<&[Field]>) -> Vec<Cow<'_, Field>> {
        let Some((id, base)) =
            self.base.as_ref().zip(base).filter(|(_, base)| self.can_inherit(base))
        else {
            return self.fields.iter().map(Cow::Borrowed).collect();
        };
        let mut own = changes(&self.fields, base, self.merges_tables());
        own.insert(own.len().min(1), Cow::Owned(("base_id".into(), Value::Text(id.clone()))));
        own
    }

    /// Whether a template's tables add to its base's key by key, in place of replacing them.
    pub(in crate::moongate) fn merges_tables(&self) -> bool {
        self.kind == RootKind::Mobile
    }

    /// Whether it has every field that it would inherit from a base.
    pub(in crate::moongate) fn can_inherit(&self, base: &[Field]) -> bool {
        base.iter().filter(|(key, _)| is_inherited(key)).all(|(key, inherited)| {
            match self.get(key) {
                Some(own) if self.merges_tables() => {
                    inherited.fields().iter().all(|(key, _)| own.get(key).is_some())
                }
                Some(_) => true,
                // A name beats a list of names.
                None => key == "name_list" && self.get("name").is_some(),
            }
        })
    }
}

pub(in crate::moongate) fn is_inherited(key: &str) -> bool {
    !["id", "comment", "rarity"].contains(&key)
}

/// The fields that differ from a base's. An item always states its graphic.
pub(in crate::moongate) fn changes<'a>(
    own: &'a [Field],
    base: &[Field],
    merges_tables: bool,
) -> Vec<Cow<'a, Field>> {
    let change = |pair @ (key, value): &'a Field| {
        let inherited = field(base, key).filter(|_| is_inherited(key) && key != "item_id");
        match (value, inherited) {
            _ if inherited == Some(value) => None,
            (Value::Table(inner), Some(old)) if merges_tables => {
                let is_new = |(key, value): &&Field| old.get(key) != Some(value);
                let new = Value::Table(inner.iter().filter(is_new).cloned().collect());
                Some(Cow::Owned((key.clone(), new)))
            }
            _ => Some(Cow::Borrowed(pair)),
        }
    };
    own.iter().filter_map(change).collect()
}

/// Whether a field is written under headers of its own, and not on one line.
pub(in crate::moongate) fn is_section(key: &str, value: &Value) -> bool {
    const LISTS: [&str; 7] = ["equipment", "entries", "items", "buy", "sell", "group", "recipe"];
    match value {
        Value::Table(_) => true,
        Value::List(members) => {
            LISTS.contains(&key) && matches!(members.first(), Some(Value::Table(_)))
        }
        _ => false,
    }
}

/// Appends a record to the text of its file.
pub(in crate::moongate) fn write(kind: RootKind, fields: &[impl Borrow<Field>], out: &mut String) {
    if let Some(table) = kind.table() {
        let gap = if out.is_empty() { "" } else { "\n" };
        out.extend([gap, "[[", table, "]]\n"]);
    }
    write_table(kind.table(), fields, out);
}

fn write_table(path: Option<&str>, fields: &[impl Borrow<Field>], out: &mut String) {
    let fields = fields.iter().map(Borrow::borrow);
    for pair @ (key, value) in fields.clone().filter(|(key, value)| !is_section(key, value)) {
        if matches!(value, Value::List(members) if text(members.first()).is_some()) {
            // The pack's layout wraps a long list of names or ids.
            out.push_str(&Value::Table(vec![pair.clone()]).to_toml());
        } else {
            out.extend([key, " = "]);
            let _ = writeln!(out, "{value}");
        }
    }
    for (key, value) in fields.filter(|(key, value)| is_section(key, value)) {
        let path = path.map_or_else(|| key.to_string(), |path| format!("{path}.{key}"));
        if let Value::Table(inner) = value {
            let _ = writeln!(out, "\n[{path}]");
            for (key, value) in inner {
                let _ = writeln!(out, "{} = {value}", toml_edit::Key::new(key.as_str()));
            }
        }
        for table in members(Some(value)) {
            let _ = writeln!(out, "\n[[{path}]]");
            write_table(Some(&path), table.fields(), out);
        }
    }
}
