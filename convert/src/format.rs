//! The source formats, in one table.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Files, InputError, TextConventions};

use crate::{PROJECT_FILE, ReadOptions, Reading, lpc, moongate, tabletop, uox3};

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
    /// Tables in Markdown, text, HTML, CSV, TSV, xlsx, ods or Fight Club XML.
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
    /// never a Moongate root.
    pub(crate) fn recognise(path: &Path, options: &ReadOptions, is_later: bool) -> Option<Self> {
        // What is only looked at here is no source, so it stays out of the run's log.
        let options = &ReadOptions { files: options.files.with_new_log(), ..options.clone() };
        if options.files.is_file(&path.join("pack.toml")) {
            return Some(Self::Native);
        }
        let possible = |format| !(format == Self::Moongate && is_later);
        let legacy = LEGACY
            .iter()
            .find(|(format, recognise, _)| possible(*format) && recognise(path, options));
        match legacy.map(|(format, ..)| *format) {
            // A folder of TOML often has a README with a table in it.
            Some(Self::Tabletop) | None if holds_records(path, &options.files) => {
                Some(Self::Native)
            }
            format => format,
        }
    }

    /// What is known about the format's text files.
    pub(crate) fn conventions(self) -> TextConventions {
        let line_comment = match self {
            Self::Native | Self::Moongate => Some("#"),
            Self::Uox3 => Some("//"),
            Self::Lpc | Self::Tabletop => None,
        };
        TextConventions { is_western: self == Self::Uox3, line_comment }
    }

    /// The reader of a legacy format; the pack's own is read as a layer instead.
    pub(crate) fn reader(self) -> Option<Reader> {
        LEGACY.iter().find(|(format, ..)| *format == self).map(|(.., read)| *read)
    }
}

fn holds_records(path: &Path, files: &Files) -> bool {
    files.walk(path).max_depth(4).any(|entry| {
        let is_toml = entry.is_file() && entry.name.to_lowercase().ends_with(".toml");
        let is_other =
            [PROJECT_FILE, "Cargo.toml", "book.toml"].iter().any(|name| entry.path.ends_with(name));
        entry.name == "scripts/spells" || (is_toml && !is_other)
    })
}
