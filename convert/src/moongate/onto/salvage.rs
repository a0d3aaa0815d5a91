//! Keeping what a person wrote in the parts of a record that an edit removes.

use toml_edit::visit::Visit;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, Decor, InlineTable, Item, Table, TableLike};

use super::editor::raw;

/// Collects the comments and the unknown keys of everything that it visits.
pub(super) struct Salvage<'a> {
    /// The names of the record's keys that Moongate does not read.
    unknown_keys: &'a [String],
    /// Comment lines, to be put above the record.
    pub(super) comments: String,
    /// Each removed entry that had an unknown key. It is among the comments too.
    pub(super) entries: Vec<String>,
}

impl<'a> Salvage<'a> {
    pub(super) fn new(unknown_keys: &'a [String]) -> Self {
        Self { unknown_keys, comments: String::new(), entries: Vec::new() }
    }

    pub(super) fn is_unknown(&self, key: &str) -> bool {
        self.unknown_keys.iter().any(|unknown| unknown == key)
    }

    pub(super) fn keep_comments(&mut self, decor: &Decor) {
        self.keep_comments_in(raw(decor.prefix()));
        self.keep_comments_in(raw(decor.suffix()));
    }

    fn keep_comments_in(&mut self, spacing: &str) {
        let comments = spacing.lines().map(str::trim).filter(|line| line.starts_with('#'));
        self.comments.extend(comments.flat_map(|comment| [comment, "\n"]));
    }

    fn keep_entry(&mut self, table: &dyn TableLike) {
        let pair = |(key, item): (&str, &Item)| {
            let mut value = item.clone().into_value().ok()?.decorated("", "");
            WithoutComments.visit_value_mut(&mut value);
            Some(format!("{} = {value}", toml_edit::Key::new(key)))
        };
        // The entries of an inner list are visited, and kept, on their own.
        let is_plain = |item: &Item| match item.as_array() {
            Some(list) => !list.iter().any(toml_edit::Value::is_inline_table),
            None => item.is_value(),
        };
        let own = table.iter().filter(|(key, item)| is_plain(item) || self.is_unknown(key));
        let entry = own.filter_map(pair).collect::<Vec<_>>().join(", ");
        for line in format!("Removed: {entry}").lines() {
            self.comments.extend(["# ", line, "\n"]);
        }
        self.entries.push(entry);
    }
}

impl<'d> Visit<'d> for Salvage<'_> {
    fn visit_table(&mut self, table: &'d Table) {
        self.keep_comments(table.decor());
        self.visit_table_like(table);
    }

    fn visit_table_like(&mut self, table: &'d dyn TableLike) {
        for (key, item) in table.iter() {
            table.key(key).into_iter().for_each(|key| self.keep_comments(key.leaf_decor()));
            self.visit_item(item);
        }
        if table.iter().any(|(key, _)| self.is_unknown(key)) {
            self.keep_entry(table);
        }
    }

    fn visit_value(&mut self, value: &'d toml_edit::Value) {
        self.keep_comments(value.decor());
        toml_edit::visit::visit_value(self, value);
        self.keep_comments_in(raw(value.as_array().map(Array::trailing)));
    }
}

/// Puts lists and inline tables on one line. Their comments are collected apart.
struct WithoutComments;

impl VisitMut for WithoutComments {
    fn visit_array_mut(&mut self, list: &mut Array) {
        list.fmt();
        visit_mut::visit_array_mut(self, list);
    }

    fn visit_inline_table_mut(&mut self, table: &mut InlineTable) {
        table.fmt();
        visit_mut::visit_inline_table_mut(self, table);
    }
}
