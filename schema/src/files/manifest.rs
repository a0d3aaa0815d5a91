//! `.spellwright-manifest`: which files of a folder Spellwright wrote, and as what.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Component, Path};
use std::{fmt, fs};

use crate::InputError;

const HEADER: &str = "# spellwright manifest, format ";
const FORMAT: u32 = 2;
const KIND_PREFIX: &str = "# kind: ";
const AMONG_SOURCES: &str = "# written among its sources";

/// What a command writes. A folder belongs to the kind that was first written there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// A pack and its report.
    Pack,
    /// A spellbook, in HTML or Markdown.
    Site,
    /// The built-in templates of a site, for the user to edit.
    Templates,
    /// JSON Schemas and Lua definitions.
    Schemas,
    /// The demo's sample sources.
    Samples,
    /// Fight Club compendiums.
    FightClub,
    /// UOX3 definitions.
    Uox3,
    /// A Moongate root.
    Moongate,
}

/// Each kind's name in a manifest, and in a sentence.
const KINDS: &[(OutputKind, &str, &str)] = &[
    (OutputKind::Pack, "pack", "a pack"),
    (OutputKind::Site, "site", "a site"),
    (OutputKind::Templates, "templates", "site templates"),
    (OutputKind::Schemas, "schemas", "schemas"),
    (OutputKind::Samples, "samples", "the demo's sources"),
    (OutputKind::FightClub, "fightclub", "a Fight Club export"),
    (OutputKind::Uox3, "uox3", "a UOX3 export"),
    (OutputKind::Moongate, "moongate", "a Moongate export"),
];

impl OutputKind {
    /// Whether it is another program's data, which users copy over that program's own.
    pub fn is_export(self) -> bool {
        matches!(self, Self::FightClub | Self::Uox3 | Self::Moongate)
    }

    fn names(self) -> (&'static str, &'static str) {
        let row = KINDS.iter().find(|(kind, ..)| *kind == self);
        row.map(|&(_, key, phrase)| (key, phrase)).unwrap_or_default()
    }

    /// Format 1 names no kind, so it is worked out from the files listed.
    fn of_format_1(files: &BTreeMap<String, BTreeSet<u64>>) -> Self {
        let has = |name| files.contains_key(name);
        if has("spellwright.toml") {
            Self::Samples
        } else if has("pack.toml") {
            Self::Pack
        } else if files.keys().any(|path| path.starts_with("dfndata/")) {
            Self::Uox3
        } else if has("report.md") {
            Self::Moongate
        } else if has("page.md") {
            Self::Templates
        } else if has("index.html") || has("SUMMARY.md") {
            Self::Site
        } else {
            Self::Schemas
        }
    }
}

impl fmt::Display for OutputKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names().1)
    }
}

/// The record that Spellwright keeps in each folder that it writes. It displays as its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputManifest {
    /// What was written.
    pub kind: OutputKind,
    /// Whether the folder also holds what the output was made from.
    pub is_among_sources: bool,
    /// The hashes that each file may have. An interrupted write leaves two: before and after.
    pub files: BTreeMap<String, BTreeSet<u64>>,
}

impl OutputManifest {
    /// Its name in the folder.
    pub const FILE_NAME: &str = ".spellwright-manifest";
    /// What the names of the manifest, the lock and all temporary files start with.
    pub const RESERVED_PREFIX: &str = ".spellwright-";

    /// The manifest of a folder, if it has one.
    pub fn read(folder: &Path) -> Result<Option<Self>, InputError> {
        let path = folder.join(Self::FILE_NAME);
        let is_absent = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::NotADirectory);
        let bytes = match fs::read(&path) {
            Ok(bytes) if bytes.is_empty() => return Ok(None),
            Ok(bytes) => bytes,
            Err(cause) if is_absent(cause.kind()) => return Ok(None),
            Err(cause) => return Err(InputError::io(&path, cause)),
        };
        Self::parse(&String::from_utf8_lossy(&bytes)).map(Some).ok_or_else(|| {
            let path = path.display();
            InputError::Unusable(format!("{path} is damaged or from a newer Spellwright"))
        })
    }

    /// Whether a file may be written at `path` below an output folder, on every platform.
    pub fn is_valid_path(path: &str) -> bool {
        let is_plain =
            |part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
        !path.is_empty()
            && !path.contains(['\\', ':', '\n'])
            && Path::new(path).components().all(is_plain)
    }

    fn parse(text: &str) -> Option<Self> {
        let format: u32 = text.lines().next()?.strip_prefix(HEADER)?.parse().ok()?;
        let mut files: BTreeMap<String, BTreeSet<u64>> = BTreeMap::new();
        let listed = text.lines().filter_map(|line| line.split_once("  "));
        for (digits, path) in listed.filter(|(_, path)| Self::is_valid_path(path)) {
            files.entry(path.into()).or_default().extend(u64::from_str_radix(digits, 16));
        }
        let kind = match format {
            1 => OutputKind::of_format_1(&files),
            FORMAT => {
                let named = text.lines().find_map(|line| line.strip_prefix(KIND_PREFIX))?;
                KINDS.iter().find(|(_, key, _)| *key == named)?.0
            }
            _ => return None,
        };
        let is_among_sources = text.lines().any(|line| line == AMONG_SOURCES);
        Some(Self { kind, is_among_sources, files })
    }
}

impl fmt::Display for OutputManifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}{FORMAT}\n{KIND_PREFIX}{}", self.kind.names().0)?;
        if self.is_among_sources {
            writeln!(f, "{AMONG_SOURCES}")?;
        }
        for (path, hashes) in &self.files {
            hashes.iter().try_for_each(|hash| writeln!(f, "{hash:016x}  {path}"))?;
        }
        Ok(())
    }
}
