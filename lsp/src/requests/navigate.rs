//! Going to a definition, and listing references.

use std::ops::Range;

use lsp_types::{GotoDefinitionParams, GotoDefinitionResponse, Location, ReferenceParams};
use spellwright_convert::editor::{Mentions, Refusal};
use spellwright_schema::Span;

use super::Context;

/// The name at an offset, and the line that defines it.
pub(super) fn definition_at(context: &Context<'_>, offset: usize) -> Option<(Range<usize>, Span)> {
    context.ask(|dfn| dfn.definition(offset), |pack| pack.definition(offset))
}

pub(super) fn mentions_at(context: &Context<'_>, offset: usize) -> Option<Mentions> {
    context.ask(|dfn| dfn.mentions(offset), |pack| pack.mentions(offset))
}

pub(super) fn definition(
    context: &Context<'_>,
    params: GotoDefinitionParams,
) -> Result<Option<GotoDefinitionResponse>, Refusal> {
    let found =
        definition_at(context, context.offset(params.text_document_position_params.position));
    Ok(found.and_then(|(_, span)| context.location(&span)).map(Into::into))
}

pub(super) fn references(
    context: &Context<'_>,
    params: ReferenceParams,
) -> Result<Option<Vec<Location>>, Refusal> {
    let mentions = mentions_at(context, context.offset(params.text_document_position.position));
    Ok(mentions.map(|Mentions { definitions, references }| {
        let definitions = definitions.iter().filter(|_| params.context.include_declaration);
        definitions.chain(&references).filter_map(|span| context.location(span)).collect()
    }))
}
