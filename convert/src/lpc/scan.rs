//! One pass over the input's files, keeping only those that may bear on a spell.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, mpsc};

use encoding_rs::Encoding;
use memchr::memmem::Finder;
use spellwright_schema::internal::EntryKind;
use spellwright_schema::{Files, InputError};

use super::code::{Scanned, Summary};
use super::exclude::Exclusions;
use super::form::{self, Document};
use super::tree::{Tree, is_source};

/// No form comes near this size, so a larger file is skipped without being read.
const LARGEST_FORM: u64 = 1 << 20;
const LARGEST_SOURCE: u64 = 16 << 20;
/// Files that one task reads.
const BATCH: usize = 256;

/// Formats whose text may quote a form, but is never one.
const OTHER_FORMATS: &[&str] = &[
    ".toml", ".json", ".yaml", ".yml", ".csv", ".tsv", ".html", ".htm", ".xml", ".md", ".dfn",
    ".o", ".lua", ".js", ".ts", ".rs", ".py", ".rb", ".go", ".cs", ".cpp", ".java",
];
const BACKUPS: [&str; 6] = ["~", "#", ".bak", ".orig", ".swp", ".rej"];

/// A form outside a SPELLS folder has one of these words, whatever its first letter's case.
static FORM_MARKS: LazyLock<[Finder<'_>; 6]> =
    LazyLock::new(|| ["ana", "ANA", "pell", "PELL", "equirements", "EQUIREMENTS"].map(Finder::new));

/// A file, or something that stands where one might.
pub(super) struct Entry {
    path: PathBuf,
    pub(super) name: String,
    /// Why it will not be opened.
    refusal: Option<String>,
}

/// What a file turned out to be.
pub(super) enum Content {
    Code(Scanned),
    /// The project excludes it, by the pattern at this position.
    Excluded(usize),
    Text(Document),
    /// Text outside a SPELLS folder that has nothing to do with spells.
    Unrelated,
    Skipped(String),
}

/// Every file of the input in name order. Links to folders are not followed, so nothing loops.
pub(super) fn entries<'a>(input: &Path, files: &'a Files) -> impl Iterator<Item = Entry> + use<'a> {
    files.walk(input).without_folder_links().filter_map(|entry| {
        let refusal = match entry.kind {
            EntryKind::Folder => return None,
            EntryKind::File => None,
            EntryKind::Skipped(reason) => Some(reason.to_string()),
        };
        Some(Entry { path: entry.path, name: entry.name, refusal })
    })
}

/// Reads every file of the input, while the walk goes on, and gives them in name order.
pub(super) fn read_all(
    input: &Path,
    tree: &Tree,
    files: &Files,
    exclusions: &Exclusions,
) -> impl Iterator<Item = (Entry, Content)> + use<> {
    let read = |entry: Entry| {
        let excluded = exclusions.find(&entry.name).map(Content::Excluded);
        let content = excluded.unwrap_or_else(|| entry.read(tree, files));
        (entry, content)
    };
    let (sender, batches) = mpsc::channel();
    rayon::in_place_scope(|scope| {
        let mut entries = entries(input, files);
        let batches = std::iter::repeat_with(|| entries.by_ref().take(BATCH).collect::<Vec<_>>());
        for (position, batch) in batches.take_while(|batch| !batch.is_empty()).enumerate() {
            let (sender, read) = (&sender, &read);
            scope.spawn(move |_| {
                let _ = sender.send((position, batch.into_iter().map(read).collect::<Vec<_>>()));
            });
        }
    });
    let mut batches: Vec<_> = batches.try_iter().collect();
    batches.sort_unstable_by_key(|(position, _)| *position);
    batches.into_iter().flat_map(|(_, batch)| batch)
}

impl Entry {
    pub(super) fn is_file(&self) -> bool {
        self.refusal.is_none()
    }

    pub(super) fn read(&self, tree: &Tree, files: &Files) -> Content {
        if let Some(reason) = &self.refusal {
            return Content::Skipped(reason.clone());
        }
        let is_code = is_source(&self.name);
        let in_spells = !is_code && tree.is_in_spells(&self.name);
        let ends = |endings: &[&str]| endings.iter().any(|ending| self.name.ends_with(ending));
        if in_spells && ends(&BACKUPS) {
            return Content::Skipped("it is an editor's backup".into());
        }
        if ends(OTHER_FORMATS) && !(in_spells && self.name.ends_with(".md")) {
            return Content::Unrelated;
        }
        let bytes = match self.bytes(files) {
            Ok(bytes) => bytes,
            Err(reason) => return Content::Skipped(reason),
        };
        // Words cannot be sought in the bytes of UTF-16, which a byte-order mark announces.
        let is_wide = Encoding::for_bom(&bytes).is_some();
        let has =
            |marks: &[Finder<'_>]| is_wide || marks.iter().any(|mark| mark.find(&bytes).is_some());
        let decoded = || files.decode(&self.path, &self.name, &bytes);
        let read_text = |in_spells| {
            let document = form::read(&decoded(), in_spells);
            if !matches!(document, Document::Forms(_)) {
                files.discard(&self.path);
            }
            document
        };
        if !is_wide && files.encoding.is_none() && memchr::memchr(0, &bytes).is_some() {
            Content::Skipped("it is a binary file".into())
        } else if is_code {
            let summary = if is_wide || files.encoding.is_some_and(|it| !it.is_ascii_compatible()) {
                Summary::of(decoded().text.as_bytes())
            } else {
                Summary::of(&bytes)
            };
            Content::Code(Scanned::new(summary, bytes, self.name.ends_with(".h")))
        } else if in_spells {
            Content::Text(read_text(true))
        } else if memchr::memchr_iter(b':', &bytes).nth(2).is_some() && has(&*FORM_MARKS) {
            match read_text(false) {
                Document::Pointer | Document::Note => Content::Unrelated,
                document => Content::Text(document),
            }
        } else {
            Content::Unrelated
        }
    }

    /// Whether it is LPC, as against C: only LPC inherits.
    pub(super) fn is_lpc(&self, files: &Files) -> bool {
        let inherits = |bytes: Vec<u8>| {
            bytes.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"inherit "))
        };
        self.name.ends_with(".c") && self.is_file() && self.bytes(files).is_ok_and(inherits)
    }

    /// Whether it is a domain's `open/SPELLS`, or in it, even if that holds only a note.
    pub(super) fn is_in_open_spells(&self) -> bool {
        let is_open = |spells: &Path| spells.parent().is_some_and(|above| above.ends_with("open"));
        self.path.ancestors().any(|folder| folder.ends_with("SPELLS") && is_open(folder))
    }

    fn bytes(&self, files: &Files) -> Result<Vec<u8>, String> {
        let (largest, kind) = if is_source(&self.name) {
            (LARGEST_SOURCE, "an object")
        } else {
            (LARGEST_FORM, "a form")
        };
        files.read_at_most(&self.path, largest).map_err(|error| match error {
            InputError::TooLarge { limit, .. } if limit < largest => {
                format!("it is over the limit of {limit} bytes; raise it with --max-file-bytes")
            }
            InputError::TooLarge { .. } => {
                format!("it is over {} MiB, too large to be {kind}", largest >> 20)
            }
            InputError::Io { cause, .. } => format!("it cannot be read: {cause}"),
            other => other.to_string(),
        })
    }
}
