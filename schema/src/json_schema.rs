//! JSON Schemas of a pack's files, made from the model's types and their doc comments.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value as Json, json};

use crate::record::ForKind;
use crate::write::{SOURCE_ENCODING, SOURCE_FILE, SOURCE_HEADER};
use crate::{Kind, Manifest, OutputFile, Stored};

/// The schema of each sort of pack file for which `wanted` is true, as `<name>.schema.json`.
/// The names are `pack` and those of the [`Kind`]s.
pub fn json_schemas(wanted: impl Fn(&str) -> bool) -> Vec<OutputFile> {
    let manifest = wanted("pack").then(|| json_schema_of::<Manifest>("pack"));
    let kinds = Kind::ALL.iter().filter(|kind| wanted(kind.name()));
    manifest
        .into_iter()
        .chain(kinds.map(|kind| schema_file(kind.name(), &kind.dispatch(FileSchema))))
        .collect()
}

/// The schema of a TOML file that holds one `T`, as `<name>.schema.json`.
pub fn json_schema_of<T: JsonSchema>(name: &str) -> OutputFile {
    schema_file(name, &root_schema::<T>())
}

fn schema_file(name: &str, schema: &Json) -> OutputFile {
    OutputFile::new(format!("{name}.schema.json"), format!("{schema:#}\n"))
}

/// Draft 7 is the newest that both tombi and taplo read.
fn root_schema<T: JsonSchema>() -> Json {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(drop_null));
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// TOML has no null, and an editor should not offer one.
fn drop_null(schema: &mut Schema) {
    if schema.get("default") == Some(&Json::Null) {
        schema.remove("default");
    }
    for key in ["type", "enum", "anyOf"] {
        if let Some(Json::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| {
                !(choice.is_null()
                    || (key == "type" && choice == "null")
                    || choice["type"] == "null")
            });
        }
    }
}

struct FileSchema;

impl ForKind for FileSchema {
    type Output = Json;

    fn run<T: Stored>(self) -> Json {
        let source_file =
            json!({ "type": "string", "description": "The file that this was converted from." });
        let source_header = json!({ "type": "string", "description": "Its header there, where that is not its id." });
        let source_encoding = json!({ "type": "string", "description": "That file's encoding, where it is not UTF-8." });
        let provenance = [
            (SOURCE_FILE, source_file.clone()),
            (SOURCE_HEADER, source_header),
            (SOURCE_ENCODING, source_encoding),
        ];
        let mut record = root_schema::<T>();
        if T::KIND == Kind::System {
            return system_file(record, &provenance);
        }
        for (key, schema) in provenance {
            record["properties"][key] = schema;
        }
        let name = T::KIND.name();
        let own_definition = format!("#/definitions/{name}");
        let is_recursive = redirect_root_references(&mut record, &own_definition);
        let mut take = |key| record.as_object_mut().and_then(|record| record.shift_remove(key));
        let (dialect, mut definitions) =
            (take("$schema"), take("definitions").unwrap_or(json!({})));
        if is_recursive {
            definitions[name] = std::mem::replace(&mut record, json!({ "$ref": own_definition }));
        }
        json!({
            "$schema": dialect,
            "type": "object",
            "properties": { SOURCE_FILE: source_file, name: { "type": "array", "items": record } },
            "additionalProperties": false,
            "definitions": definitions,
        })
    }
}

/// Points each `"$ref": "#"` at `target`, and gives whether there was one. A record that holds its
/// own kind, as a template's `mixins` do, refers to the root, and a file's root is not the record.
fn redirect_root_references(schema: &mut Json, target: &str) -> bool {
    if let Some(reference) = schema.get_mut("$ref").filter(|reference| **reference == "#") {
        *reference = target.into();
        return true;
    }
    let parts: Vec<&mut Json> = match schema {
        Json::Object(fields) => fields.values_mut().collect(),
        Json::Array(entries) => entries.iter_mut().collect(),
        _ => Vec::new(),
    };
    let mut found = false;
    for part in parts {
        found |= redirect_root_references(part, target);
    }
    found
}

/// A system's file is one of the rule sets, each with the fields that all systems share.
fn system_file(mut system: Json, provenance: &[(&str, Json)]) -> Json {
    let mut take = |key| system.as_object_mut().and_then(|system| system.shift_remove(key));
    let (shared, rule_sets, _) = (take("properties"), take("oneOf"), take("required"));
    let shared = shared
        .iter()
        .filter_map(Json::as_object)
        .flatten()
        .map(|(key, schema)| (key.as_str(), schema));
    let shared: Vec<_> =
        shared.chain(provenance.iter().map(|(key, schema)| (*key, schema))).collect();
    let mut rule_sets = rule_sets.unwrap_or_default();
    for rule_set in rule_sets.as_array_mut().into_iter().flatten() {
        for &(key, schema) in &shared {
            rule_set["properties"][key] = schema.clone();
        }
        if rule_set["properties"]["rules"]["const"] == "none" {
            rule_set["required"] = json!([]);
        }
    }
    system["anyOf"] = rule_sets;
    system
}
