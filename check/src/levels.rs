//! The levels that a project gives to rules.

use std::collections::BTreeMap;

use spellwright_convert::{Level, PROJECT_FILE, Project};
use spellwright_schema::{Diagnostic, InputError, Severity};

use crate::find_rule;

/// The severity of each rule that the project names; `None` for one that is off.
#[derive(Default)]
pub(crate) struct Levels(BTreeMap<&'static str, Option<Severity>>);

impl Levels {
    /// A misspelt rule is refused: going on would pass findings that the project meant to fail.
    pub(crate) fn of(project: Option<&Project>) -> Result<Self, InputError> {
        let mut levels = BTreeMap::new();
        let Some(project) = project else { return Ok(Self::default()) };
        for (name, level) in &project.check.rules {
            let rule = find_rule(name).map_err(|unknown| {
                let place = project.origin.span_of(&format!("check.rules.{name}"));
                let place = place.map_or(PROJECT_FILE.into(), |span| {
                    format!("{}:{}", span.file().path.display(), span.line())
                });
                InputError::Unusable(format!("{place}: {unknown}"))
            })?;
            let severity = match level {
                Level::Off => None,
                Level::Note => Some(Severity::Note),
                Level::Warning => Some(Severity::Warning),
                _ => Some(Severity::Error),
            };
            levels.insert(rule.name, severity);
        }
        Ok(Self(levels))
    }

    /// Gives each finding its rule's level, and removes those of rules that are off.
    pub(crate) fn apply(&self, findings: &mut Vec<Diagnostic>) {
        findings.retain_mut(|found| {
            let level = self.0.get(found.rule.name).copied().unwrap_or(Some(found.severity));
            found.severity = level.unwrap_or(found.severity);
            level.is_some()
        });
    }
}
