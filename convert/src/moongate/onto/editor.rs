//! Changing the keys of one TOML table, and keeping the comments on those that go.

use std::collections::VecDeque;
use std::mem::take;

use foldhash::HashMap;
use spellwright_schema::Value;
use toml_edit::visit::Visit;
use toml_edit::{ArrayOfTables, Decor, Item, RawString, Table, TableLike};

use crate::moongate::write::record::{self, Field, field, is_inherited, is_section, members};

pub(super) fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

pub(super) fn inline_value(value: &Value) -> toml_edit::Value {
    let text = value.to_string();
    text.parse().unwrap_or_else(|_| text.into())
}

fn section(fields: &[Field]) -> Table {
    fields.iter().map(|(key, value)| (key.as_str(), new_item(key, value, false))).collect()
}

fn new_item(key: &str, value: &Value, is_inline: bool) -> Item {
    match value {
        _ if is_inline || !is_section(key, value) => Item::Value(inline_value(value)),
        Value::List(tables) => {
            Item::ArrayOfTables(tables.iter().map(|it| section(it.fields())).collect())
        }
        table => Item::Table(section(table.fields())),
    }
}

#[derive(Default)]
pub(super) struct Editor {
    pub(super) merges_tables: bool,
    /// Whether the table being edited is inline, so that it can hold no section.
    pub(super) is_inline: bool,
    /// The comments on what was removed, a line each. They move above the record.
    pub(super) comments: String,
}

impl Editor {
    /// Makes a table that meant `had` mean `wanted`. `inherited` holds what a template's base gives
    /// it; without one, a key that is not written has its default.
    pub(super) fn table(
        &mut self,
        table: &mut dyn TableLike,
        had: &[Field],
        wanted: &[Field],
        inherited: Option<&[Field]>,
    ) {
        for (key, _) in had.iter().filter(|(key, _)| field(wanted, key).is_none()) {
            self.remove(table, key);
        }
        for (key, value) in wanted {
            let (old, inherited) = (field(had, key), inherited.filter(|_| is_inherited(key)));
            let from_base = inherited.map(|base| field(base, key));
            // A mobile's skills and the like add to its base's.
            let inner_base =
                from_base.filter(|_| self.merges_tables && matches!(value, Value::Table(_)));
            let inner_base = inner_base.map(|it| it.map_or(&[][..], Value::fields));
            let is_written =
                table.get(key).is_some_and(|it| key != "item_id" || it.as_integer() != Some(0));
            if is_written && (old != Some(value) || inner_base.is_some()) {
                self.value(table, key, old, value, inner_base);
            } else if !is_written && from_base.unwrap_or(old) != Some(value) {
                let own = inner_base
                    .map(|base| Value::Table(record::changes(value.fields(), base, false)));
                self.replace(table, key, own.as_ref().unwrap_or(value));
            }
        }
    }

    /// Changes a key that is written.
    fn value(
        &mut self,
        table: &mut dyn TableLike,
        key: &str,
        old: Option<&Value>,
        new: &Value,
        inherited: Option<&[Field]>,
    ) {
        let Some(item) = table.get_mut(key) else { return };
        // The writer may order ids in another way than the file does, so those are taken as written.
        let texts: Option<Vec<Value>> = item
            .as_array()
            .and_then(|list| list.iter().map(|it| it.as_str().map(Value::of)).collect());
        let (old_members, new_members) =
            (texts.as_deref().unwrap_or(members(old)), members(Some(new)));
        let are_tables =
            !new_members.is_empty() && new_members.iter().all(|it| matches!(it, Value::Table(_)));
        match (item, new) {
            (item, Value::Table(fields)) if item.is_table_like() => {
                self.inner_table(item, old.map_or(&[], Value::fields), fields, inherited);
            }
            (Item::ArrayOfTables(tables), _) if are_tables && tables.len() == old_members.len() => {
                let written = take(tables).into_iter().map(Item::Table).collect();
                let edited = self.list(written, old_members, new_members, |new| {
                    Item::Table(section(new.fields()))
                });
                *tables = edited
                    .into_iter()
                    .filter_map(|it| it.into_table().ok())
                    .collect::<ArrayOfTables>();
            }
            (Item::Value(toml_edit::Value::Array(list)), Value::List(_))
                if list.len() == old_members.len() =>
            {
                let written: Vec<_> = list.iter().cloned().map(Item::Value).collect();
                let indent =
                    list.iter().last().and_then(|it| raw(it.decor().prefix()).rsplit_once('\n'));
                let indent = indent.map(|(_, indent)| format!("\n{indent}"));
                let edited = self.list(written, old_members, new_members, |new| {
                    let mut new = inline_value(new);
                    new.decor_mut().clear();
                    indent.iter().for_each(|indent| new.decor_mut().set_prefix(indent.as_str()));
                    Item::Value(new)
                });
                list.clear();
                edited
                    .into_iter()
                    .filter_map(|it| it.into_value().ok())
                    .for_each(|it| list.push_formatted(it));
            }
            _ => self.replace(table, key, new),
        }
    }

    fn inner_table(
        &mut self,
        item: &mut Item,
        had: &[Field],
        wanted: &[Field],
        inherited: Option<&[Field]>,
    ) {
        let was_inline = std::mem::replace(&mut self.is_inline, item.is_inline_table());
        let length = item.as_table_like().map(TableLike::len);
        if let Some(table) = item.as_table_like_mut() {
            self.table(table, had, wanted, inherited);
        }
        // The space before the closing brace belongs to the last value.
        let resized = item.as_inline_table_mut().filter(|it| Some(it.len()) != length);
        if let Some(inline) = resized.filter(|it| !it.to_string().trim().contains('\n')) {
            inline.fmt();
        }
        self.is_inline = was_inline;
    }

    /// The members of a list as they are to be. One that is there already stays as written, and one
    /// about the same thing is edited.
    fn list(
        &mut self,
        mut written: Vec<Item>,
        had: &[Value],
        wanted: &[Value],
        new: impl Fn(&Value) -> Item,
    ) -> Vec<Item> {
        let subject = |member: &Value| {
            let named = member
                .fields()
                .iter()
                .find(|(_, it)| matches!(it, Value::Text(_) | Value::Id(..) | Value::List(_)));
            named.map(|(_, it)| it.to_string())
        };
        let mut sources: Vec<Option<usize>> = vec![None; wanted.len()];
        let mut is_free = vec![true; had.len()];
        type Mark<'a> = &'a dyn Fn(&Value) -> Option<String>;
        let marks: [Mark<'_>; 2] = [&|member| Some(member.to_string()), &subject];
        for mark in marks {
            let mut free: HashMap<String, VecDeque<usize>> = HashMap::default();
            for (at, mark) in (0..had.len())
                .filter(|&at| is_free[at])
                .filter_map(|at| Some((at, mark(&had[at])?)))
            {
                free.entry(mark).or_default().push_back(at);
            }
            for (source, member) in
                sources.iter_mut().zip(wanted).filter(|(source, _)| source.is_none())
            {
                *source = mark(member).and_then(|mark| free.get_mut(&mark)?.pop_front());
                source.iter().for_each(|&at| is_free[at] = false);
            }
        }
        written
            .iter()
            .zip(is_free)
            .filter(|(_, is_free)| *is_free)
            .for_each(|(gone, _)| self.visit_item(gone));
        let member = |(source, member): (Option<usize>, &Value)| {
            let Some(at) = source else { return new(member) };
            let mut item = take(&mut written[at]);
            if had[at] != *member {
                self.inner_table(&mut item, had[at].fields(), member.fields(), None);
            }
            item
        };
        sources.into_iter().zip(wanted).map(member).collect()
    }

    /// Sets a key, keeping the spacing and the comment around a value that it had.
    fn replace(&mut self, table: &mut dyn TableLike, key: &str, value: &Value) {
        if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
            let decor = take(old.decor_mut());
            self.visit_value(old);
            *old = inline_value(value);
            *old.decor_mut() = decor;
        } else {
            self.remove(table, key);
            table.insert(key, new_item(key, value, self.is_inline));
        }
    }

    pub(super) fn remove(&mut self, table: &mut dyn TableLike, key: &str) {
        if let Some(written) = table.key(key) {
            self.keep_comments(written.leaf_decor());
        }
        if let Some(item) = table.remove(key) {
            self.visit_item(&item);
        }
    }

    fn keep_comments(&mut self, decor: &Decor) {
        [decor.prefix(), decor.suffix()]
            .into_iter()
            .for_each(|text| self.keep_comments_in(raw(text)));
    }

    fn keep_comments_in(&mut self, spacing: &str) {
        let comments = spacing.lines().map(str::trim).filter(|line| line.starts_with('#'));
        self.comments.extend(comments.flat_map(|comment| [comment, "\n"]));
    }
}

/// Visiting something keeps all the comments in it.
impl<'d> Visit<'d> for Editor {
    fn visit_table(&mut self, table: &'d Table) {
        self.keep_comments(table.decor());
        self.visit_table_like(table);
    }

    fn visit_table_like(&mut self, table: &'d dyn TableLike) {
        for (key, item) in table.iter() {
            table.key(key).into_iter().for_each(|key| self.keep_comments(key.leaf_decor()));
            self.visit_item(item);
        }
    }

    fn visit_value(&mut self, value: &'d toml_edit::Value) {
        self.keep_comments(value.decor());
        toml_edit::visit::visit_value(self, value);
        self.keep_comments_in(raw(value.as_array().map(toml_edit::Array::trailing)));
    }
}
