//! Where Windows and macOS differ from Linux: letter case, and how a path is written.

use std::path::{Path, PathBuf};

/// Whether names that differ only in letter case are one file, as they are by default there.
pub(crate) const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// The path of a file whose `name` below `folder` has forward slashes.
pub(crate) fn path_below(folder: &Path, name: &str) -> PathBuf {
    name.split('/').fold(folder.to_owned(), |path, part| path.join(part))
}

/// A word of a command, as this system's shells take it.
pub(crate) fn quoted(word: &str) -> String {
    if cfg!(windows) {
        quoted_for_windows(word)
    } else {
        shlex::try_quote(word).unwrap_or_default().into()
    }
}

/// Command Prompt and PowerShell both take backslashes as they are, and a path has no `"`.
fn quoted_for_windows(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "\\/.:_-".contains(letter);
    if word.chars().all(is_plain) { word.into() } else { format!("\"{word}\"") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_single_backslashes() {
        assert_eq!(quoted_for_windows(r"C:\demo\out"), r"C:\demo\out");
        assert_eq!(quoted_for_windows(r"my demo\out"), r#""my demo\out""#);
    }
}
