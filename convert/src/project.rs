//! `spellwright.toml`: the sources of a migration, its output, and settings for `check` and `docs`.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use spellwright_schema::internal::from_toml;
use spellwright_schema::{Diagnostic, Files, InputError, Origin};

use crate::tabletop::TableMapping;
use crate::{DelayUnit, Era, Format, Numbers, Preset, ReadOptions, Release};

/// The name of a project's file.
pub const PROJECT_FILE: &str = "spellwright.toml";

/// The newest project format that this release reads.
const FORMAT: i64 = 1;

/// `spellwright.toml`. Its paths are relative to its own folder.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Project {
    /// The version of the project format; 1 if unset.
    pub format: Option<u32>,
    /// The name of the pack.
    pub name: Option<String>,
    /// The folder that `convert` writes.
    pub output: Option<PathBuf>,
    /// What to read, in order. A later native source patches the records of earlier ones.
    #[serde(rename = "source", alias = "sources")]
    pub(crate) sources: Vec<Source>,
    /// Settings for `check`.
    pub check: CheckSettings,
    /// Settings for `docs`.
    pub docs: DocsSettings,
    /// Where each setting is written.
    #[serde(skip)]
    pub origin: Origin,
}

/// One source, with the reader options that the command line also has.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    /// The file or folder.
    pub(crate) path: PathBuf,
    /// Its format, where the content does not show it.
    from: Option<Format>,
    /// The era whose UOX3 definitions apply.
    era: Option<Era>,
    /// Whose numbers UO spells take.
    numbers: Option<Numbers>,
    /// Presets whose spells are added after this source.
    #[serde(default)]
    presets: Vec<Preset>,
    /// The UOX3 release whose conventions apply.
    uox3_version: Option<Release>,
    /// The unit of a UOX3 spell's `DELAY`.
    delay_unit: Option<DelayUnit>,
    /// Its text encoding, such as `windows-1252`.
    #[serde(default, deserialize_with = "encoding")]
    #[schemars(with = "Option<String>")]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// The name of the system that a spell list or a mudlib becomes.
    system: Option<String>,
    /// Patterns for the paths of a mudlib in which no spells or forms are sought, such as `d/*/attic`.
    #[serde(default)]
    exclude: Vec<String>,
    /// What its tables and columns are, where the file does not say.
    #[serde(default, rename = "table")]
    tables: Vec<TableMapping>,
}

fn encoding<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<Option<&'static encoding_rs::Encoding>, D::Error> {
    Files::encoding_named(&String::deserialize(from)?).map(Some).map_err(serde::de::Error::custom)
}

/// Settings for `check`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckSettings {
    /// The level of each rule that should not have its own, by the rule's name.
    pub rules: BTreeMap<String, Level>,
    /// The file of known findings, which are not reported.
    pub baseline: Option<PathBuf>,
    /// Whether a warning fails the check.
    pub deny_warnings: bool,
}

/// What a project makes of a rule's findings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// They are not reported.
    #[serde(alias = "allow")]
    Off,
    /// They are reported and never fail a check.
    Note,
    /// They fail a check under `--deny-warnings`.
    #[serde(alias = "warn")]
    Warning,
    /// They fail a check.
    #[serde(alias = "deny")]
    Error,
}

/// Settings for `docs`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DocsSettings {
    /// The site's title; the pack's name if unset.
    pub title: Option<String>,
    /// A folder of templates that replace the built-in ones of the same name.
    pub templates: Option<PathBuf>,
    /// Whether each page names the file that its subject came from.
    pub sources: bool,
    /// Records to keep out of the site, by kind: `mobile = ["kiln_king"]`.
    pub hide: BTreeMap<String, Vec<String>>,
}

impl Source {
    pub(crate) fn options(&self) -> ReadOptions {
        let Self { from, era, numbers, delay_unit, encoding, .. } = *self;
        let Self { presets, uox3_version, system, exclude, tables, .. } = self.clone();
        let mut files = Files::default();
        files.encoding = encoding;
        ReadOptions {
            from,
            era,
            numbers,
            presets,
            uox3_version,
            delay_unit,
            system,
            files,
            exclude,
            tables,
            ..ReadOptions::default()
        }
    }
}

impl Project {
    /// The project file that `input` is, or holds.
    pub(crate) fn file_at(input: &Path, files: &Files) -> Option<PathBuf> {
        let is_one = input.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PROJECT_FILE));
        Some(if is_one { input.to_owned() } else { input.join(PROJECT_FILE) })
            .filter(|file| files.is_file(file))
    }

    /// The nearest project file in a folder above `input`, else the working folder's.
    pub(crate) fn file_above(input: &Path, files: &Files) -> Option<PathBuf> {
        let as_typed = input.ancestors().skip(1).take_while(|folder| !folder.ends_with(".."));
        // A relative path does not spell out the folders above the working one.
        let depth = files.canonicalize(input).map_or(0, |real| real.components().count());
        let start: PathBuf = input.components().filter(|it| *it != Component::CurDir).collect();
        let up = |folder: &PathBuf| Some(seen_from(folder, Path::new("..")));
        let above = std::iter::successors(up(&start), up).take(depth);
        let mut folders = as_typed.map(Path::to_owned).chain(above).chain([PathBuf::new()]);
        folders.find_map(|folder| Self::file_at(&folder, files))
    }

    /// The nearest project file above a canonical path, if one of its sources holds that path.
    pub fn file_listing(real: &Path, files: &Files) -> Option<PathBuf> {
        let file = Self::file_above(real, files)?;
        let sources = Self::load(&file, &files.with_new_log()).ok()?.sources;
        let mut roots = sources.iter().filter_map(|source| files.canonicalize(&source.path).ok());
        roots.any(|root| real.starts_with(root)).then(|| files.canonicalize(&file).ok())?
    }

    /// Reads a project file and makes its paths usable from the working folder. A fault in it is
    /// bad usage, since reading on with half its settings would convert the wrong thing.
    pub(crate) fn load(path: &Path, files: &Files) -> Result<Self, InputError> {
        let file = files.for_settings().read(path, PROJECT_FILE)?;
        spellwright_schema::internal::refuse_newer_format(&file, "project", FORMAT)?;
        let mut faults: Vec<Diagnostic> = Vec::new();
        let Some((mut project, origin)) =
            from_toml::<Self>(&file, &mut faults).filter(|_| faults.is_empty())
        else {
            let lines = faults
                .iter()
                .map(|fault| format!("\n  {fault}; {}", fault.help.as_deref().unwrap_or_default()));
            return Err(InputError::Unusable(format!(
                "{} has faults:{}",
                path.display(),
                lines.collect::<String>()
            )));
        };
        project.origin = origin;
        let folder = path.parent().unwrap_or(Path::new(""));
        let paths = project.sources.iter_mut().map(|source| &mut source.path);
        for path in paths
            .chain(&mut project.output)
            .chain(&mut project.check.baseline)
            .chain(&mut project.docs.templates)
        {
            *path = seen_from(folder, path);
        }
        Ok(project)
    }
}

/// A path that a project file in `folder` gives, with this system's separators and no needless `..`.
fn seen_from(folder: &Path, written: &Path) -> PathBuf {
    // Projects travel between Windows and the rest.
    let written = PathBuf::from(written.to_string_lossy().replace('\\', "/"));
    let mut path = folder.to_owned();
    for part in written.components().filter(|part| *part != Component::CurDir) {
        // Above a link is the parent of its target, which only the system knows.
        if part == Component::ParentDir && path.file_name().is_some() && !path.is_symlink() {
            path.pop();
        } else {
            path.push(part);
        }
    }
    if path.as_os_str().is_empty() { ".".into() } else { path }
}
