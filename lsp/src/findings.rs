//! Findings as the protocol's diagnostics.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Range};
use spellwright_schema::{Diagnostic, Severity};

use crate::documents::Documents;
use crate::positions::Columns;
use crate::workspace::Workspace;

type ByFile = BTreeMap<PathBuf, Vec<lsp_types::Diagnostic>>;

/// The diagnostics that the editor is showing, by canonical path.
#[derive(Default)]
pub(crate) struct Published(ByFile);

impl Published {
    /// What the editor must be told to show the findings of these workspaces. The documents that
    /// were edited come last, even if their findings are as they were.
    pub(crate) fn update<'a>(
        &mut self,
        workspaces: impl Iterator<Item = &'a Workspace>,
        documents: &mut Documents,
        columns: Columns,
    ) -> Vec<PublishDiagnosticsParams> {
        let new: ByFile =
            workspaces.flat_map(|workspace| by_file(workspace, documents, columns)).collect();
        let (old, new) = (std::mem::replace(&mut self.0, new), &self.0);
        let cleared = old.keys().filter(|path| !new.contains_key(*path));
        let changed = new.iter().filter(|&(path, now)| old.get(path) != Some(now)).map(|it| it.0);
        let shown = |path: &Path| new.get(path).cloned().unwrap_or_default();
        let mut messages = Vec::new();
        for path in cleared.chain(changed) {
            if !documents.iter().any(|it| it.awaits_findings && it.path() == path) {
                let uri = documents.uri_of(path);
                messages
                    .extend(uri.map(|uri| PublishDiagnosticsParams::new(uri, shown(path), None)));
            }
        }
        for document in documents.iter_mut().filter(|it| it.awaits_findings) {
            document.awaits_findings = false;
            let (uri, version) = (document.uri.clone(), Some(document.version));
            messages.push(PublishDiagnosticsParams::new(uri, shown(document.path()), version));
        }
        messages
    }
}

fn by_file(workspace: &Workspace, documents: &Documents, columns: Columns) -> ByFile {
    let (mut by_file, mut placeless) = (ByFile::new(), Vec::new());
    let findings = workspace.checked.as_ref().map_or(&[][..], |checked| &checked.findings);
    let file_of = |found: &Diagnostic| found.span.as_ref().map(|it| Arc::as_ptr(it.file()));
    for run in findings.chunk_by(|a, b| file_of(a) == file_of(b)) {
        let converted = run.iter().map(|found| diagnostic(found, columns));
        match run[0].span.as_ref().and_then(|span| workspace.real_path(span.file())) {
            Some(path) => by_file.entry(path.to_owned()).or_default().extend(converted),
            None => placeless.extend(
                converted.map(|it| lsp_types::Diagnostic { range: Range::default(), ..it }),
            ),
        }
    }
    placeless.extend(workspace.checked.as_ref().err().map(|error| failure(error.to_string())));
    // What has no place of its own is shown at the top of the files that are open.
    for document in documents.iter().filter(|it| it.input.as_ref() == Some(&workspace.input)) {
        by_file.entry(document.path().to_owned()).or_default().extend(placeless.iter().cloned());
    }
    by_file
}

fn failure(message: String) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some("spellwright".into()),
        message,
        ..Default::default()
    }
}

pub(crate) fn diagnostic(found: &Diagnostic, columns: Columns) -> lsp_types::Diagnostic {
    let severity = match found.severity {
        Severity::Note => DiagnosticSeverity::INFORMATION,
        Severity::Warning => DiagnosticSeverity::WARNING,
        _ => DiagnosticSeverity::ERROR,
    };
    let message = match &found.help {
        Some(help) => [&found.message, "\nhelp: ", help].concat(),
        None => found.message.clone(),
    };
    lsp_types::Diagnostic {
        range: found.span.as_ref().map(|span| columns.range_of(span)).unwrap_or_default(),
        severity: Some(severity),
        code: Some(NumberOrString::String(found.rule.name.into())),
        ..failure(message)
    }
}
