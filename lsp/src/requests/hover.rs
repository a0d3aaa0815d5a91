//! Hover: the meaning of a tag or key, and the resolved values of what a name stands for.

use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};
use spellwright_convert::editor::Refusal;
use spellwright_convert::escape_markdown;
use spellwright_schema::{Kind, Pack, Record, Span, Templates};

use super::{Context, navigate};

const MOST_LINES: usize = 60;

pub(super) fn hover(context: &Context<'_>, params: HoverParams) -> Result<Option<Hover>, Refusal> {
    let offset = context.offset(params.text_document_position_params.position);
    let of_name = || {
        let (bytes, definition) = navigate::definition_at(context, offset)?;
        Some((bytes, describe(context.workspace.pack()?, &definition)))
    };
    let of_key = || context.ask(|dfn| dfn.describe_tag(offset), |pack| pack.describe_key(offset));
    Ok(of_name().or_else(of_key).map(|(bytes, value)| Hover {
        contents: HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value }),
        range: Some(context.range(bytes)),
    }))
}

/// Where something is defined, and its values as `show` gives them, or else that line.
fn describe(pack: &Pack, definition: &Span) -> String {
    let (file, line) = (definition.file(), definition.line());
    let is_there = |record: &&dyn Record| {
        record
            .origin()
            .span
            .as_ref()
            .is_some_and(|it| it.file().path == file.path && it.line() == line)
    };
    let values = Kind::ALL.iter().find_map(|&kind| {
        match (kind, pack.records(kind).iter().position(is_there)?) {
            // Resolving every item would take longer than a check.
            (Kind::Item, at) => {
                Some(Templates::new(&pack.items).resolve(&pack.items[at].id)?.to_value())
            }
            (_, at) => pack.resolved(kind).into_iter().nth(at),
        }
    });
    let code = match values {
        Some(values) => fenced("toml", &values.to_toml()),
        None => fenced("", &file.text[file.line_range(line)]),
    };
    format!("{}:{line}\n\n{code}", escape_markdown(&file.name))
}

/// A code block that no text in it can close.
fn fenced(language: &str, code: &str) -> String {
    let longest_run = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let mut lines: Vec<_> = code.lines().take(MOST_LINES + 1).collect();
    if let Some(last) = lines.get_mut(MOST_LINES) {
        *last = "# …";
    }
    format!("{fence}{language}\n{}\n{fence}", lines.join("\n"))
}
