//! Running the binary as a user would.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_spellwright");

/// A path in the repository, such as `fixtures/uox3`.
pub(crate) fn repository(below: &str) -> String {
    // When cross-compiled for Windows, the repository's path lacks a drive.
    format!("{}/{below}", std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().display())
}

/// A path in the corpus, which `SPELLWRIGHT_CORPUS` may move. The test fails if it is missing.
pub(crate) fn corpus(below: &str) -> String {
    let root =
        std::env::var("SPELLWRIGHT_CORPUS").unwrap_or_else(|_| repository("../shared/corpus"));
    let path = format!("{root}/{below}");
    assert!(Path::new(&path).exists(), "{path} is missing; set SPELLWRIGHT_CORPUS");
    path
}

/// An empty working folder that is removed afterwards.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds these files, given as `(path, text)`.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    pub(crate) fn path(&self, below: &str) -> PathBuf {
        self.0.path().join(below)
    }

    pub(crate) fn write(&self, below: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(below);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    #[track_caller]
    pub(crate) fn read(&self, below: &str) -> String {
        fs::read_to_string(self.path(below)).unwrap_or_else(|cause| panic!("{below}: {cause}"))
    }

    /// Replaces the first `old` in a file, which must have one.
    #[track_caller]
    pub(crate) fn edit(&self, below: &str, old: &str, new: &str) {
        let mut bytes = fs::read(self.path(below)).unwrap();
        let at = bytes.windows(old.len()).position(|run| run == old.as_bytes());
        let at = at.unwrap_or_else(|| panic!("{below} has no `{old}`"));
        bytes.splice(at..at + old.len(), new.bytes());
        self.write(below, bytes);
    }

    /// Copies a folder from elsewhere to `below`.
    pub(crate) fn copy_in(&self, from: &str, below: &str) {
        files_in(Path::new(from))
            .iter()
            .for_each(|(path, bytes)| self.write(&format!("{below}/{path}"), bytes));
    }

    /// Runs `spellwright` here.
    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        self.run_with_input(arguments, "")
    }

    pub(crate) fn run_with_input(&self, arguments: &[&str], input: &str) -> Run {
        self.run_in("", arguments, input)
    }

    /// Runs it in a subfolder.
    pub(crate) fn run_in(&self, below: &str, arguments: &[&str], input: &str) -> Run {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.path(below)).env("NO_COLOR", "1");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that reads no input may have gone already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), stdout, stderr }
    }
}

/// Every file below a folder, by its path there.
pub(crate) fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            (
                spellwright_schema::internal::name_below(folder, file.path()),
                fs::read(file.path()).unwrap(),
            )
        })
        .collect()
}

/// What a command printed, and its exit code.
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output or error holds `text`.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        let said = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(said, "no `{text}` in stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.stdout, self.stderr))
    }
}
