//! The paths that a project excludes.

use glob::{MatchOptions, Pattern};
use spellwright_schema::InputError;

use super::tree::last_part;

/// Patterns as `.gitignore` has them: one without a slash matches a name at any depth, and one
/// that matches a folder matches all that it holds.
pub(super) struct Exclusions(Vec<(Pattern, bool)>);

impl Exclusions {
    pub(super) fn new(patterns: &[String]) -> Result<Self, InputError> {
        let compile = |written: &String| {
            let path = written.replace('\\', "/");
            let path = path.trim_end_matches('/');
            let pattern = Pattern::new(path.trim_start_matches("./").trim_start_matches('/'));
            pattern.map(|pattern| (pattern, path.contains('/'))).map_err(|error| {
                InputError::Unusable(format!(
                    "`{written}` in `exclude` is no pattern: {}",
                    error.msg
                ))
            })
        };
        patterns.iter().map(compile).collect::<Result<_, _>>().map(Self)
    }

    /// The position of the first pattern that excludes the file with this name.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        self.0.iter().position(|(pattern, is_rooted)| {
            let folders = name.match_indices('/').map(|(end, _)| &name[..end]);
            let mut paths = folders.chain([name]);
            paths.any(|it| {
                pattern.matches_with(if *is_rooted { it } else { last_part(it) }, options)
            })
        })
    }
}
