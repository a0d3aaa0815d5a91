//! A deterministic casting engine that runs Spellwright packs.

use spellwright_schema::{Diagnostic, OutputFile, Pack, Rule};

/// Every rule that [`check`] can report.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    std::iter::empty()
}

/// The faults in a pack's scripts and scenarios, which only the runtime can read.
pub fn check(_pack: &Pack) -> Vec<Diagnostic> {
    Vec::new()
}

/// What editors need for scenarios and scripts: a JSON Schema and LuaLS definitions.
pub fn editor_files() -> Vec<OutputFile> {
    Vec::new()
}
