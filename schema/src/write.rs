//! A pack as the files that hold it.

use std::collections::BTreeMap;

use crate::parallel::*;
use compact_str::CompactString;

use crate::record::Place;
use crate::tree::{CommentTree, write_entries, write_header};
use crate::{Kind, Pack, Record, Value, json_schemas};

pub(crate) const MANIFEST: &str = "pack.toml";
pub(crate) const SOURCE_FILE: &str = "source_file";
pub(crate) const SOURCE_ENCODING: &str = "source_encoding";
pub(crate) const SOURCE_HEADER: &str = "source_header";
const SCHEMAS: &str = "schemas";

/// A file to be written below an output folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutputFile {
    /// Its path below the folder, with forward slashes.
    pub path: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

impl OutputFile {
    /// A file at `path`.
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

/// One component of a path that is safe on every common file system: lower case, with no
/// separator, dot, or name that Windows reserves. Different names may give the same result.
pub fn safe_file_name(name: &str) -> String {
    const LONGEST: usize = 100;
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let mut name: String = name.chars().flat_map(char::to_lowercase).map(safe).collect();
    name.truncate(name.floor_char_boundary(LONGEST));
    if name.is_empty() || is_device_name(&name) {
        name.push('_');
    }
    name
}

/// Whether Windows takes a file's name, without its extension, for a device.
pub fn is_device_name(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    let is_port = stem.strip_suffix(char::is_numeric).is_some_and(|it| matches!(it, "com" | "lpt"));
    is_port || matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
}

fn path_of(kind: Kind, group: &str) -> String {
    match kind.place() {
        Place::File(path) => path.to_owned(),
        Place::Folder(folder) => {
            let group = if group.is_empty() { "main" } else { group };
            let parts: Vec<String> = group.split('/').map(safe_file_name).collect();
            format!("{folder}/{}.toml", parts.join("/"))
        }
    }
}

impl Pack {
    /// The pack's files in path order, with the JSON Schemas that they point editors at.
    pub fn to_files(&self) -> Vec<OutputFile> {
        let mut by_path: BTreeMap<String, Vec<&dyn Record>> = BTreeMap::new();
        for system in &self.systems {
            // The number goes first, where shortening a long name cannot cut it off.
            let name = safe_file_name(&system.name);
            let names = std::iter::once(name.clone()).chain((2..).map(|n| format!("{n}_{name}")));
            let mut paths = names.map(|name| path_of(Kind::System, &name));
            let path = paths.find(|path| !by_path.contains_key(path)).unwrap_or_default();
            by_path.insert(path, vec![system]);
        }
        for &kind in Kind::ALL.iter().filter(|&&kind| kind != Kind::System) {
            for run in self.records(kind).chunk_by(|a, b| a.origin().group == b.origin().group) {
                by_path.entry(path_of(kind, &run[0].origin().group)).or_default().extend(run);
            }
        }

        let (mut files, schemas) = join(
            || {
                by_path
                    .par_iter()
                    .map(|(path, records)| OutputFile::new(path, render(path, records)))
                    .collect::<Vec<_>>()
            },
            || {
                json_schemas(|name| {
                    name == "pack" || by_path.values().any(|all| all[0].kind().name() == name)
                })
            },
        );
        files.extend(
            schemas
                .into_iter()
                .map(|file| OutputFile::new(format!("{SCHEMAS}/{}", file.path), file.bytes)),
        );
        let manifest =
            format!("{}\n{}", schema_line(MANIFEST, "pack"), Value::of(&self.manifest).to_toml());
        files.push(OutputFile::new(MANIFEST, manifest));
        let attached = self.scripts.iter().chain(&self.scenarios);
        files.extend(attached.map(|one| OutputFile::new(&one.path, one.file.text.as_str())));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files
    }
}

/// The comment by which tombi and taplo find a file's schema.
fn schema_line(path: &str, name: &str) -> String {
    let up = "../".repeat(path.matches('/').count());
    format!("#:schema {}{SCHEMAS}/{name}.schema.json\n", if up.is_empty() { "./" } else { &up })
}

fn text_field(key: &'static str, text: &str) -> (CompactString, Value) {
    (CompactString::const_new(key), Value::Text(text.into()))
}

/// The source file that a record names, unless that is the pack file itself.
fn foreign_source<'a>(record: &'a dyn Record, path: &str) -> Option<&'a str> {
    Some(&*record.origin().file).filter(|file| !file.is_empty() && *file != path)
}

fn render(path: &str, records: &[&dyn Record]) -> String {
    let kind = records[0].kind();
    let mut out = schema_line(path, kind.name());
    let first_source = foreign_source(records[0], path);
    let shared = first_source
        .filter(|_| records.iter().all(|&record| foreign_source(record, path) == first_source));

    if kind == Kind::System {
        let mut fields = fields_of(records[0], first_source);
        let named_by_file = path.strip_suffix(".toml").and_then(|stem| stem.rsplit('/').next())
            == Some(records[0].id());
        fields.retain(|(key, value)| match key.as_str() {
            "name" => !named_by_file,
            "rules" => *value != Value::Text("none".into()),
            _ => true,
        });
        out.push('\n');
        out += &Value::Table(fields).to_commented_toml(&records[0].origin().comments);
        return out;
    }
    if let Some(file) = shared {
        out.push('\n');
        write_entries(
            &mut out,
            &mut Vec::new(),
            &[text_field(SOURCE_FILE, file)],
            CommentTree::EMPTY,
        );
    }
    let entries = records.par_chunks(256).map(|chunk| {
        let mut out = String::new();
        for &record in chunk {
            let fields =
                fields_of(record, foreign_source(record, path).filter(|_| shared.is_none()));
            let comments = CommentTree::new(&record.origin().comments, &fields);
            write_header(&mut out, &[kind.name()], true, &[&comments]);
            write_entries(&mut out, &mut vec![kind.name()], &fields, &comments);
        }
        out
    });
    out.extend(entries.collect::<Vec<_>>());
    out
}

fn fields_of(record: &dyn Record, source: Option<&str>) -> Vec<(CompactString, Value)> {
    let mut fields = record.to_value().into_fields();
    let header = Some(record.origin().section.as_str())
        .filter(|header| !header.is_empty() && *header != record.id());
    fields.extend(source.map(|file| text_field(SOURCE_FILE, file)));
    fields.extend(header.map(|header| text_field(SOURCE_HEADER, header)));
    fields.extend(record.origin().encoding.map(|it| text_field(SOURCE_ENCODING, it.name())));
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_group_leaves_its_folder() {
        assert_eq!(
            path_of(Kind::Item, "../Magic Gear/NUL"),
            "templates/items/__/magic_gear/nul_.toml"
        );
        assert_eq!(path_of(Kind::Item, "/C:\\x"), "templates/items/_/c__x.toml");
    }
}
