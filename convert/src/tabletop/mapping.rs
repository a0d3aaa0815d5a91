//! `[[source.table]]`: what a table is, where its file does not say.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use spellwright_schema::{Formula, Id, Keys, Table, Value};

use super::grid::Grid;
use super::spells::Field;
use crate::PROJECT_FILE;

/// What a table of a source is, where the file does not say. `file`, `sheet` and `number` choose
/// the tables; with none of them, it is about every table of the source.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TableMapping {
    /// The file's path below the source, where that is a folder.
    file: Option<String>,
    /// The name of a workbook's sheet.
    sheet: Option<String>,
    /// The table's position in its file, from 1.
    number: Option<usize>,
    /// What to make of it.
    pub(super) kind: Option<TableKind>,
    /// What `roll` and formulas call it; from its title if unset.
    pub(super) id: Option<Id<Table>>,
    /// Its name for people.
    pub(super) title: Option<String>,
    /// The character between the cells of a CSV file.
    #[serde(deserialize_with = "separator")]
    #[schemars(with = "Option<char>")]
    separator: Option<u8>,
    /// How many rows at its top are headings; 0 for none.
    pub(super) header_rows: Option<usize>,
    /// What is rolled on it, such as `2d6`.
    pub(super) dice: Option<Formula>,
    /// Which way its keys run.
    pub(super) keys: Option<Keys>,
    /// The heading of the column that holds its keys.
    pub(super) key_column: Option<String>,
    /// Whether `1,500` is one and a half.
    pub(super) decimal_comma: Option<bool>,
    /// The column of each field of a spell, by its heading or its position from 1.
    pub(super) columns: BTreeMap<Field, ColumnName>,
    /// The system that its spells belong to.
    pub(super) system: Option<String>,
    /// The level of the spells whose rows give none.
    pub(super) level: Option<i32>,
    /// The class of the spells whose rows give none.
    pub(super) class: Option<String>,
    /// The school of the spells whose rows give none.
    pub(super) school: Option<String>,
}

/// What to make of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum TableKind {
    /// A spell for each row.
    Spells,
    /// A look-up or roll table.
    Table,
    /// Spells, and a table too.
    Both,
    /// Nothing.
    Skip,
}

/// A column, by its position from 1 or by its heading.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a heading in quotes, or a column's number")]
pub(super) enum ColumnName {
    Number(usize),
    Heading(String),
}

fn separator<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
    match *String::deserialize(from)?.as_bytes() {
        [byte] => Ok(Some(byte)),
        _ => Err(serde::de::Error::custom(
            "a separator is one ASCII character, such as \";\" or \"\\t\"",
        )),
    }
}

impl TableMapping {
    fn is_about_file(&self, name: &str) -> bool {
        self.file.as_ref().is_none_or(|file| {
            file.replace('\\', "/").trim_start_matches("./").eq_ignore_ascii_case(name)
        })
    }

    pub(super) fn is_about(&self, file: &str, grid: &Grid) -> bool {
        let is_sheet = |name: &String| {
            grid.sheet.as_ref().is_some_and(|sheet| sheet.trim().eq_ignore_ascii_case(name.trim()))
        };
        self.is_about_file(file)
            && self.sheet.as_ref().is_none_or(is_sheet)
            && self.number.is_none_or(|number| number == grid.number)
    }

    /// The separator that mappings give a file.
    pub(super) fn separator_of(all: &[Self], file: &str) -> Option<u8> {
        all.iter()
            .rev()
            .filter(|mapping| mapping.is_about_file(file))
            .find_map(|mapping| mapping.separator)
    }

    /// This mapping with what a later one sets laid over it.
    pub(super) fn overlaid(mut self, later: &Self) -> Self {
        macro_rules! overlay {
            ($($field:ident)*) => { $(self.$field = later.$field.clone().or(self.$field);)* };
        }
        overlay!(kind id title header_rows dice keys key_column decimal_comma system level class school);
        self.columns.extend(later.columns.clone());
        self
    }

    /// The tables that it chooses, in words.
    pub(super) fn choice(&self) -> String {
        let parts = [
            self.file.as_ref().map(|file| format!("file `{file}`")),
            self.sheet.as_ref().map(|sheet| format!("sheet `{sheet}`")),
            self.number.map(|number| format!("table {number}")),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if parts.is_empty() { "every table".into() } else { parts.join(", ") }
    }
}

/// Writes the lines that a user adds to a project to map the tables of one file.
pub(super) struct Advice<'a> {
    /// The name of the file or folder that was given.
    pub(super) source: &'a str,
    /// The file's path below it, if it is a folder.
    pub(super) file: Option<&'a str>,
}

impl Advice<'_> {
    /// A help text: the mapping of each table, by its number, with its own further lines.
    pub(super) fn lines(
        &self,
        purpose: &str,
        tables: impl IntoIterator<Item = (usize, String)>,
    ) -> String {
        let source = quoted(self.source);
        let mut help = format!(
            "{purpose} in a {PROJECT_FILE} beside {}:\n\n[[source]]\npath = {source}",
            self.source
        );
        let file = self.file.map(|file| format!("file = {}\n", quoted(file))).unwrap_or_default();
        for (number, lines) in tables {
            help.push_str(&format!("\n\n[[source.table]]\n{file}number = {number}\n{lines}"));
        }
        help
    }
}

/// Text as a TOML string.
pub(super) fn quoted(text: &str) -> String {
    Value::Text(text.into()).to_string()
}
