//! One pass over the input's files, keeping only those that may bear on a spell.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use encoding_rs::Encoding;
use memchr::memmem::Finder;
use spellwright_schema::{FileOptions, InputError, SourceFile, name_below};
use walkdir::{DirEntry, WalkDir};

use super::form::{self, Document};
use super::object;
use super::tree::{Tree, is_source};

/// No form comes near this size, so a larger file is skipped without being read.
const LARGEST_FORM: u64 = 1 << 20;
const LARGEST_SOURCE: u64 = 16 << 20;

/// Formats whose text may quote a form, but is never one.
const OTHER_FORMATS: &[&str] = &[
    ".toml", ".json", ".yaml", ".yml", ".csv", ".tsv", ".html", ".htm", ".xml", ".md", ".dfn",
    ".o", ".lua", ".js", ".ts", ".rs", ".py", ".rb", ".go", ".cs", ".cpp", ".java",
];
const BACKUPS: [&str; 6] = ["~", "#", ".bak", ".orig", ".swp", ".rej"];

static CODE_MARKS: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| object::MARKS.map(Finder::new));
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
    /// LPC that adds or configures a spell.
    SpellCode(Arc<SourceFile>),
    OtherCode,
    Text(Document),
    /// Text outside a SPELLS folder that has nothing to do with spells.
    Unrelated,
    Skipped(String),
}

/// Every file of the input in name order. Links to folders are not followed, so nothing loops.
pub(super) fn entries(input: &Path) -> impl Iterator<Item = Entry> {
    // Entries of one folder differ only in their last part, and whole paths compare faster.
    let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
    let mut walk = WalkDir::new(input).sort_by(by_name).into_iter();
    std::iter::from_fn(move || {
        loop {
            let (path, refusal) = match walk.next()? {
                Ok(entry)
                    if entry.depth() > 0
                        && entry.file_name().as_encoded_bytes().starts_with(b".") =>
                {
                    if entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                    (entry.into_path(), Some("it is hidden".into()))
                }
                Ok(entry)
                    if entry.file_type().is_dir() || (entry.depth() == 0 && input.is_dir()) =>
                {
                    continue;
                }
                Ok(entry) => {
                    let refusal =
                        if entry.file_type().is_file() { None } else { oddity(entry.path()) };
                    (entry.into_path(), refusal.map(Into::into))
                }
                Err(error) => {
                    let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                    (
                        error.path().unwrap_or(input).to_owned(),
                        Some(format!("it cannot be opened: {cause}")),
                    )
                }
            };
            return Some(Entry { name: name_below(input, &path), path, refusal });
        }
    })
}

fn oddity(path: &Path) -> Option<&'static str> {
    match path.metadata() {
        Err(_) => Some("it is a link that leads nowhere"),
        Ok(target) if target.is_dir() => {
            Some("it is a link to a folder, and those are not followed")
        }
        Ok(target) if target.is_file() => None,
        Ok(_) => Some("it is not a regular file"),
    }
}

impl Entry {
    pub(super) fn is_file(&self) -> bool {
        self.refusal.is_none()
    }

    pub(super) fn read(&self, tree: &Tree, files: &FileOptions) -> Content {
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
        if is_code && !has(&*CODE_MARKS) {
            Content::OtherCode
        } else if !is_wide && files.encoding.is_none() && memchr::memchr(0, &bytes).is_some() {
            Content::Skipped("it is a binary file".into())
        } else if is_code {
            Content::SpellCode(decoded())
        } else if in_spells {
            Content::Text(form::read(&decoded(), true))
        } else if memchr::memchr_iter(b':', &bytes).nth(2).is_some() && has(&*FORM_MARKS) {
            match form::read(&decoded(), false) {
                Document::Pointer | Document::Note => Content::Unrelated,
                document => Content::Text(document),
            }
        } else {
            Content::Unrelated
        }
    }

    /// Whether it is LPC, as against C: only LPC inherits.
    pub(super) fn is_lpc(&self, files: &FileOptions) -> bool {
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

    fn bytes(&self, files: &FileOptions) -> Result<Vec<u8>, String> {
        let (largest, kind) = if is_source(&self.name) {
            (LARGEST_SOURCE, "an object")
        } else {
            (LARGEST_FORM, "a form")
        };
        let mut files = *files;
        files.limits.max_file_bytes = files.limits.max_file_bytes.min(largest);
        files.read_bytes(&self.path).map_err(|error| match error {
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
