//! Completion.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionParams, CompletionResponse,
};
use spellwright_convert::editor::{Refusal, Suggestion, SuggestionKind};

use super::Context;

pub(super) fn complete(
    context: &Context<'_>,
    params: CompletionParams,
) -> Result<Option<CompletionResponse>, Refusal> {
    let offset = context.offset(params.text_document_position.position);
    let Some(found) = context.ask(|dfn| dfn.complete(offset), |pack| pack.complete(offset)) else {
        return Ok(None);
    };
    let item = |(rank, Suggestion { text, kind, detail }): (usize, &Suggestion)| CompletionItem {
        label: text.clone(),
        kind: Some(match kind {
            SuggestionKind::Key => CompletionItemKind::PROPERTY,
            SuggestionKind::Name => CompletionItemKind::REFERENCE,
            SuggestionKind::Word => CompletionItemKind::ENUM_MEMBER,
        }),
        detail: Some(detail.clone()).filter(|detail| !detail.is_empty()),
        sort_text: Some(format!("{rank:04}")),
        text_edit: Some(
            context.columns.edit(&context.document.file, found.replaced.clone(), text).into(),
        ),
        ..CompletionItem::default()
    };
    // The list is for this word only, so the editor must ask again when the word changes.
    let list =
        CompletionList { is_incomplete: true, items: found.iter().enumerate().map(item).collect() };
    Ok(Some(list.into()))
}
