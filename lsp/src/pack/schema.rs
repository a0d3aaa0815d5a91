//! What the JSON Schemas allow at a place in one of a pack's files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use serde_json::Value as Json;
use spellwright_convert::{PROJECT_FILE, Project};
use spellwright_schema::internal::{KIND_KEYWORD, json_schema_of};
use spellwright_schema::{Kind, json_schemas};

use super::words::{Role, Word};

/// The schema of each sort of file, by its name.
static SCHEMAS: LazyLock<HashMap<String, Json>> = LazyLock::new(|| {
    let files = json_schemas(|_| true).into_iter().chain([json_schema_of::<Project>("project")]);
    let parsed = files.filter_map(|file| {
        Some((
            file.path.strip_suffix(".schema.json")?.into(),
            serde_json::from_slice(&file.bytes).ok()?,
        ))
    });
    parsed.collect()
});

/// The forms that one value may take, with lists seen through to their entries.
pub(super) struct Forms {
    file: &'static Json,
    forms: Vec<&'static Json>,
}

impl Forms {
    /// The forms of the value at `keys`, in the file at `path`.
    pub(super) fn at(path: &Path, keys: &[&str]) -> Option<Self> {
        let name = match path.file_name()?.to_str()? {
            "pack.toml" => "pack",
            PROJECT_FILE => "project",
            _ if path.parent()?.ends_with("systems") => Kind::System.name(),
            _ => keys.first()?,
        };
        let file = SCHEMAS.get(name)?;
        let mut found = Self { file, forms: Vec::new() };
        found.add(file);
        Some(keys.iter().fold(found, |outer, key| outer.field(key)))
    }

    fn add(&mut self, form: &'static Json) {
        if !form.is_object() || self.forms.iter().any(|known| std::ptr::eq(*known, form)) {
            return;
        }
        self.forms.push(form);
        let target = form["$ref"].as_str().and_then(|it| self.file.pointer(it.strip_prefix('#')?));
        let choices =
            ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| form[key].as_array());
        target
            .into_iter()
            .chain(choices.flatten())
            .chain([&form["items"]])
            .for_each(|it| self.add(it));
    }

    pub(super) fn field(&self, key: &str) -> Self {
        let mut inner = Self { file: self.file, forms: Vec::new() };
        for form in &self.forms {
            inner.add(form["properties"].get(key).unwrap_or(&form["additionalProperties"]));
        }
        inner
    }

    /// Drops the forms that the other values of a word's table rule out, as an effect's `kind` does.
    pub(super) fn narrowed(mut self, words: &[Word<'_>], word: &Word<'_>) -> Self {
        let is_beside = |other: &&Word<'_>| {
            other.table == word.table && other.role == Role::Value && other.bytes != word.bytes
        };
        for other in words.iter().filter(is_beside) {
            let Some(&key) = other.path.last() else { continue };
            self.forms.retain(|form| {
                form["properties"][key]["const"].as_str().is_none_or(|it| it == other.text)
            });
        }
        self
    }

    /// Each key that a table here may have, with what it means.
    pub(super) fn keys(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let fields = self.forms.iter().filter_map(|form| form["properties"].as_object()).flatten();
        fields.map(|(key, form)| (key.as_str(), description(form)))
    }

    /// Each fixed word that may stand here, with what it means.
    pub(super) fn fixed_words(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.forms.iter().flat_map(|&form| {
            let words = form["enum"].as_array().into_iter().flatten().chain([&form["const"]]);
            words.filter_map(Json::as_str).map(move |word| (word, description(form)))
        })
    }

    pub(super) fn is_switch(&self) -> bool {
        self.forms.iter().any(|form| form["type"] == "boolean" || form["type"][0] == "boolean")
    }

    /// The kind of record whose id may stand here.
    pub(super) fn kind(&self) -> Option<Kind> {
        let name = self.forms.iter().find_map(|form| form[KIND_KEYWORD].as_str())?;
        Kind::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}

fn description(form: &Json) -> &str {
    form["description"].as_str().unwrap_or_default()
}
