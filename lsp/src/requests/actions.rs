//! The safe fixes of findings, as code actions.

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse};
use spellwright_convert::editor::Refusal;
use spellwright_schema::{Diagnostic, Span};

use super::Context;
use crate::findings::diagnostic;

/// Offers the fix of each finding on the lines of the range.
pub(super) fn fixes(
    context: &Context<'_>,
    params: CodeActionParams,
) -> Result<Option<CodeActionResponse>, Refusal> {
    let action = |found: &Diagnostic| {
        let (fix, file) = (found.fix.as_ref()?, found.span.as_ref()?.file());
        let shown = diagnostic(found, context.columns);
        let is_asked = context.workspace.real_path(file) == Some(context.document.path())
            && shown.range.start.line <= params.range.end.line
            && params.range.start.line <= shown.range.end.line;
        is_asked.then(|| CodeAction {
            title: format!(
                "Fix {}: {}",
                found.rule.name,
                found.help.as_ref().unwrap_or(&found.message)
            ),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![shown]),
            edit: context.replacing(&[Span::new(file, fix.bytes.clone())], &fix.replacement),
            is_preferred: Some(true),
            ..CodeAction::default()
        })
    };
    let findings = context.workspace.checked.iter().flat_map(|checked| &checked.findings);
    Ok(Some(findings.filter_map(action).map(Into::into).collect()))
}
