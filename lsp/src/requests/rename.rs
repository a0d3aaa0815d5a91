//! Renaming a block or a record. Each format finds the mentions and refuses what it knows to be
//! unsafe; the edit is then tried in memory, and refused if a check of it is any worse.

use std::collections::HashMap;

use lsp_types::{PrepareRenameResponse, RenameParams, TextDocumentPositionParams, WorkspaceEdit};
use spellwright_check::{BaselineChoice, CheckOptions, Checked, check};
use spellwright_convert::editor::{Mentions, Refusal};
use spellwright_schema::{Diagnostic, Files, Severity, Span};

use super::{Context, navigate};
use crate::documents::lay_over;
use crate::pack::refuse_if_attachments_name;

pub(super) fn prepare(
    context: &Context<'_>,
    params: TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>, Refusal> {
    let name = renamable(context, context.offset(params.position), None)?;
    Ok(Some(PrepareRenameResponse::Range(context.range(name))))
}

pub(super) fn rename(
    context: &Context<'_>,
    params: RenameParams,
) -> Result<Option<WorkspaceEdit>, Refusal> {
    let (offset, new) =
        (context.offset(params.text_document_position.position), params.new_name.trim());
    renamable(context, offset, Some(new))?;
    let Mentions { definitions: mut spans, references } =
        navigate::mentions_at(context, offset).ok_or_else(no_name)?;
    spans.extend(references);
    let place = |span: &Span| (span.file().path.clone(), span.bytes().map(|bytes| bytes.start));
    spans.sort_by_cached_key(place);
    spans.dedup_by_key(|span| place(span));
    try_out(context, &spans, new)?;
    let unreachable = || Refusal("it is named in a file that the editor cannot open".into());
    context.replacing(&spans, new).ok_or_else(unreachable).map(Some)
}

fn no_name() -> Refusal {
    Refusal("there is nothing to rename here".into())
}

/// The bytes of the name at an offset, unless it cannot become `new`.
fn renamable(
    context: &Context<'_>,
    offset: usize,
    new: Option<&str>,
) -> Result<std::ops::Range<usize>, Refusal> {
    let (name, _) = navigate::definition_at(context, offset).ok_or_else(no_name)?;
    let verdict = context.ask(
        |dfn| Some(dfn.check_rename(offset, new, &context.files)),
        |pack| pack.check_rename(offset, new),
    );
    verdict.ok_or_else(no_name)??;
    if let Some(pack) = context.workspace.pack() {
        let is_users = |file: &_| context.workspace.real_path(file).is_some();
        refuse_if_attachments_name(pack, &context.document.file.text[name.clone()], is_users)?;
    }
    Ok(name)
}

/// `spans` are in file order.
fn try_out(context: &Context<'_>, spans: &[Span], new: &str) -> Result<(), Refusal> {
    let mut renamed = context.files.clone();
    for in_file in spans.chunk_by(|a, b| a.file().path == b.file().path) {
        let (file, mut text, mut copied) = (in_file[0].file(), String::new(), 0);
        for bytes in in_file.iter().filter_map(Span::bytes) {
            text.extend([file.text.get(copied..bytes.start).unwrap_or_default(), new]);
            copied = bytes.end;
        }
        lay_over(&mut renamed, file, &(text + &file.text[copied..]));
    }
    let checked = |files: &Files| {
        let mut options = CheckOptions::default();
        (options.read.files, options.baseline) = (files.clone(), BaselineChoice::Ignore);
        let inputs = std::slice::from_ref(&context.workspace.input);
        check(inputs, &options).map_err(|cause| Refusal(cause.to_string()))
    };
    let (before, after) = (checked(&context.files)?, checked(&renamed)?);
    if let Some(found) = added_finding(&before, &after) {
        return Err(Refusal(format!("that would add a finding: {found}")));
    }
    let records = |checked: &Checked| -> usize {
        checked.readings.iter().map(|reading| reading.pack.all_records().len()).sum()
    };
    if records(&before) != records(&after) {
        return Err(Refusal(
            "another source, or a preset's spell, knows it by its present name".into(),
        ));
    }
    Ok(())
}

/// A warning or error of a rule that a file now has more findings of.
fn added_finding<'a>(before: &'a Checked, after: &'a Checked) -> Option<&'a Diagnostic> {
    let key =
        |found: &'a Diagnostic| (found.rule.name, found.span.as_ref().map(|it| &it.file().path));
    let mut known: HashMap<_, usize> = HashMap::new();
    before.findings.iter().for_each(|found| *known.entry(key(found)).or_default() += 1);
    after.findings.iter().filter(|found| found.severity > Severity::Note).find(|found| {
        let left = known.entry(key(found)).or_default();
        left.checked_sub(1).map(|fewer| *left = fewer).is_none()
    })
}
