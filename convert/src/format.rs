//! The source formats, in one table.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spellwright_schema::internal::{OutputKind, OutputManifest, TextConventions, WalkEntry};
use spellwright_schema::{Files, InputError, Kind, Record};

use crate::{ReadOptions, Reading, lpc, moongate, tabletop, uox3};

/// A format that Spellwright reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A Spellwright pack, or TOML that patches earlier sources.
    #[serde(alias = "pack")]
    Native,
    /// UOX3 `.dfn` files.
    Uox3,
    /// A Moongate root.
    Moongate,
    /// LPC SPELLS forms and spell objects.
    Lpc,
    /// Spells and tables in Markdown, text, HTML, CSV, TSV, xlsx, ods, JSON, YAML or Fight Club XML.
    #[serde(alias = "table", alias = "tables")]
    Tabletop,
}

type Recogniser = fn(&Path, &ReadOptions) -> bool;
type Reader = fn(&Path, &ReadOptions) -> Result<Reading, InputError>;

/// In the order that they are tried: the formats with the plainest marks go first.
const LEGACY: [(Format, Recogniser, Reader); 4] = [
    (Format::Uox3, uox3::recognise, uox3::read),
    (Format::Moongate, moongate::recognise, moongate::read),
    (Format::Lpc, lpc::recognise, lpc::read),
    (Format::Tabletop, tabletop::recognise, tabletop::read),
];

impl Format {
    /// The format of what is at `path`. After an earlier source, TOML is a layer over it and
    /// never a Moongate root. A folder that could be read in two ways is an error.
    pub(crate) fn recognise(
        path: &Path,
        options: &ReadOptions,
        is_later: bool,
    ) -> Result<Option<Self>, InputError> {
        // What is only looked at here is no source, so it stays out of the run's log.
        let options = &ReadOptions { files: options.files.with_new_log(), ..options.clone() };
        let files = &options.files;
        let first_of = |formats: &[Self]| {
            let mut rows = LEGACY.iter().filter(|(format, ..)| formats.contains(format));
            rows.find(|(_, recognise, _)| recognise(path, options)).map(|(format, ..)| *format)
        };
        if is_pack(path, files) && !was_converted_in_place(path) {
            return match first_of(&[Self::Uox3, Self::Lpc]) {
                Some(other) => Err(ambiguous(path, "a pack", other)),
                None => Ok(Some(Self::Native)),
            };
        }
        let mut possible = LEGACY.map(|(format, ..)| format).to_vec();
        possible.retain(|&format| !(format == Self::Moongate && is_later));
        Ok(match first_of(&possible) {
            Some(Self::Tabletop) if holds_records(path, files) => {
                if holds_game_tables(path, options) {
                    return Err(ambiguous(path, "Spellwright's TOML", Self::Tabletop));
                }
                Some(Self::Native)
            }
            // Beside mere notes, a layer's TOML is meant, and the loader says what is wrong with it.
            Some(Self::Tabletop)
                if is_later && holds_toml(path, files) && !holds_game_tables(path, options) =>
            {
                Some(Self::Native)
            }
            None if holds_toml(path, files) || holds_records(path, files) => Some(Self::Native),
            format => format,
        })
    }

    /// Its name after `--from`, and what its files are called.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Native => ("native", "Spellwright's TOML"),
            Self::Uox3 => ("uox3", "UOX3 definitions"),
            Self::Moongate => ("moongate", "Moongate data"),
            Self::Lpc => ("lpc", "LPC spells"),
            Self::Tabletop => ("tabletop", "tables"),
        }
    }

    /// What is known about the format's text files.
    pub(crate) fn conventions(self) -> TextConventions {
        let line_comment = match self {
            Self::Native | Self::Moongate => Some("#"),
            Self::Uox3 => Some("//"),
            Self::Lpc | Self::Tabletop => None,
        };
        let find_comments = (self == Self::Lpc).then_some(lpc::find_comments as fn(&_) -> _);
        TextConventions { is_western: self == Self::Uox3, line_comment, find_comments }
    }

    /// The reader of a legacy format; the pack's own is read as a layer instead.
    pub(crate) fn reader(self) -> Option<Reader> {
        LEGACY.iter().find(|(format, ..)| *format == self).map(|(.., read)| *read)
    }
}

/// How far below a folder TOML is looked for.
const TOML_DEPTH: usize = 4;

fn ambiguous(path: &Path, native: &str, other: Format) -> InputError {
    let (flag, noun) = other.names();
    InputError::Unusable(format!(
        "{} holds both {native} and {noun}; say which to read with `--from native` or `--from {flag}`, or keep them in separate folders",
        path.display()
    ))
}

fn is_pack(folder: &Path, files: &Files) -> bool {
    files.is_file(&folder.join("pack.toml"))
}

/// Whether the pack in a folder was made from that same folder, whose sources are then what counts.
fn was_converted_in_place(folder: &Path) -> bool {
    let manifest = OutputManifest::read(folder).ok().flatten();
    manifest.is_some_and(|manifest| manifest.kind == OutputKind::Pack && manifest.is_among_sources)
}

fn is_toml(entry: &WalkEntry) -> bool {
    entry.is_file() && entry.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
}

fn holds_toml(path: &Path, files: &Files) -> bool {
    files.walk(path).max_depth(TOML_DEPTH).any(|entry| is_toml(&entry))
}

/// Whether there are records or scripts of Spellwright's own, other than in a pack further down.
/// Any other tool's TOML has no list named after a kind of record.
fn holds_records(path: &Path, files: &Files) -> bool {
    let has_records = |entry: &WalkEntry| {
        files.read(&entry.path, &entry.name).is_ok_and(|file| {
            let (root, _) = toml::de::DeTable::parse_recoverable(&file.text);
            let list = |kind: &Kind| root.get_ref().get(kind.name())?.get_ref().as_array();
            Kind::ALL.iter().any(|kind| list(kind).is_some())
        })
    };
    let is_outside_packs = |entry: &WalkEntry| !(entry.is_dir() && is_pack(&entry.path, files));
    files.walk(path).max_depth(TOML_DEPTH).filter_entry(is_outside_packs).any(|entry| {
        ["scripts/spells", "data/systems"].contains(&entry.name.as_str())
            || (is_toml(&entry) && has_records(&entry))
    })
}

/// Whether the tables are content, as against those of the notes that TOML often has beside it.
fn holds_game_tables(path: &Path, options: &ReadOptions) -> bool {
    let is_content = |record: &&dyn Record| {
        let file = record.origin().file.to_lowercase();
        let is_prose = file.ends_with(".md") || file.ends_with(".txt");
        match record.kind() {
            _ if tabletop::is_data_file(&file) => false,
            Kind::Spell => !file.contains("readme"),
            kind => kind == Kind::Table && !is_prose,
        }
    };
    tabletop::read(path, options)
        .is_ok_and(|tables| tables.pack.all_records().iter().any(is_content))
}
