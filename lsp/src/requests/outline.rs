//! The blocks or records of one file.

use std::ops::Range;

use lsp_types::{DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, SymbolKind};
use spellwright_convert::dfn::{Block, Tree};
use spellwright_convert::editor::Refusal;
use spellwright_schema::Kind;

use super::Context;
use crate::pack::words::{Role, Word, words};

struct Symbol<'a> {
    name: &'a str,
    detail: Option<&'a str>,
    /// The bytes of its name, and of all of it.
    header: Range<usize>,
    whole: Range<usize>,
}

pub(super) fn outline(
    context: &Context<'_>,
    _: DocumentSymbolParams,
) -> Result<Option<DocumentSymbolResponse>, Refusal> {
    let (document, text) = (context.document, &context.document.file.text);
    let symbols = match () {
        () if document.file.has_extension("toml") => records(text),
        () if document.file.has_extension("dfn") => blocks(text),
        () => return Ok(None),
    };
    #[expect(deprecated, reason = "the field must be given")]
    let convert = |Symbol { name, detail, header, whole }: Symbol<'_>| DocumentSymbol {
        // The protocol forbids a blank name.
        name: if name.trim().is_empty() { "(unnamed)" } else { name }.into(),
        detail: detail.map(Into::into),
        kind: SymbolKind::OBJECT,
        tags: None,
        deprecated: None,
        range: context.range(whole),
        selection_range: context.range(header),
        children: None,
    };
    Ok(Some(DocumentSymbolResponse::Nested(symbols.into_iter().map(convert).collect())))
}

fn blocks(text: &str) -> Vec<Symbol<'_>> {
    let tree = Tree::parse(text);
    let symbol = |block: &Block| {
        let lines = tree.lines().get(tree.extent(block))?;
        let (header, last) = (tree.span(lines.first()?.code()), tree.span(lines.last()?.text()));
        let mut entries = tree.entries(block).map(|(_, line)| line.tag_and_value());
        let detail =
            entries.find(|(tag, _)| tag.eq_ignore_ascii_case("NAME")).map(|(_, name)| name);
        Some(Symbol { name: tree.header(block), detail, whole: header.start..last.end, header })
    };
    tree.blocks().iter().filter_map(symbol).collect()
}

fn records(text: &str) -> Vec<Symbol<'_>> {
    words(text).chunk_by(|a, b| a.record == b.record).filter_map(record).collect()
}

fn record<'a>(words: &[Word<'a>]) -> Option<Symbol<'a>> {
    let header = words.first().filter(|word| word.role == Role::Header)?;
    let id_path = [header.text, header.text.parse::<Kind>().map_or("id", Kind::id_field)];
    let id = words
        .iter()
        .find(|word| word.role == Role::Value && word.path == id_path)
        .unwrap_or(header);
    let whole = header.bytes.start..words.last()?.bytes.end;
    Some(Symbol { name: id.text, detail: Some(header.text), header: id.bytes.clone(), whole })
}
