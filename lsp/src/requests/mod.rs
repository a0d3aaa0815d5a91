//! The requests that the server answers, a module each.

mod actions;
mod complete;
mod hover;
mod navigate;
mod outline;
mod rename;

use std::collections::HashMap;

use lsp_server::ErrorCode;
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest,
    PrepareRenameRequest, References, Rename, Request,
};
use lsp_types::{Location, Position, TextDocumentIdentifier, WorkspaceEdit};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use spellwright_convert::editor::{DfnView, Refusal};
use spellwright_schema::{Files, Span};

use crate::documents::{Document, Documents};
use crate::pack::PackView;
use crate::positions::Columns;
use crate::server::Server;
use crate::workspace::Workspace;

pub(crate) fn capabilities(columns: Columns) -> Json {
    json!({
        "positionEncoding": columns.kind(),
        "textDocumentSync": {
            "openClose": true,
            "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
            "save": true,
        },
        "completionProvider": { "triggerCharacters": ["=", "|", "[", "\""] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": { "codeActionKinds": [lsp_types::CodeActionKind::QUICKFIX] },
        "documentSymbolProvider": true,
    })
}

/// What must be up to date for a request. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Needs {
    /// The open documents.
    Text,
    /// The last check, whose records and findings point into them.
    Findings,
    /// Every file, since one that changed unseen may hold a reference.
    Disk,
}

type Answer = Result<Json, (ErrorCode, String)>;

pub(crate) fn answer(server: &mut Server, method: &str, params: Json) -> Answer {
    match method {
        Completion::METHOD => run::<Completion>(server, params, Needs::Text, complete::complete),
        DocumentSymbolRequest::METHOD => {
            run::<DocumentSymbolRequest>(server, params, Needs::Text, outline::outline)
        }
        HoverRequest::METHOD => run::<HoverRequest>(server, params, Needs::Findings, hover::hover),
        GotoDefinition::METHOD => {
            run::<GotoDefinition>(server, params, Needs::Findings, navigate::definition)
        }
        CodeActionRequest::METHOD => {
            run::<CodeActionRequest>(server, params, Needs::Findings, actions::fixes)
        }
        References::METHOD => run::<References>(server, params, Needs::Disk, navigate::references),
        PrepareRenameRequest::METHOD => {
            run::<PrepareRenameRequest>(server, params, Needs::Findings, rename::prepare)
        }
        Rename::METHOD => run::<Rename>(server, params, Needs::Disk, rename::rename),
        _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
    }
}

/// A document that is not open, or is no part of a shard or pack, has the answer `null`.
fn run<R: Request>(
    server: &mut Server,
    params: Json,
    needs: Needs,
    handle: fn(&Context<'_>, R::Params) -> Result<R::Result, Refusal>,
) -> Answer {
    let invalid = |cause: serde_json::Error| (ErrorCode::InvalidParams, cause.to_string());
    let document = TextDocumentIdentifier::deserialize(&params["textDocument"]).map_err(invalid)?;
    let params = serde_json::from_value(params).map_err(invalid)?;
    let Some(context) = server.context(&document.uri, needs) else { return Ok(Json::Null) };
    match handle(&context, params) {
        Ok(result) => Ok(json!(result)),
        Err(Refusal(reason)) => Err((ErrorCode::RequestFailed, reason)),
    }
}

/// The document that a request is about, with all that is around it.
pub(crate) struct Context<'a> {
    pub(crate) document: &'a Document,
    pub(crate) documents: &'a Documents,
    pub(crate) workspace: &'a Workspace,
    pub(crate) files: Files,
    pub(crate) columns: Columns,
}

impl Context<'_> {
    fn offset(&self, position: Position) -> usize {
        self.columns.offset(&self.document.file, position)
    }

    fn range(&self, bytes: std::ops::Range<usize>) -> lsp_types::Range {
        self.columns.range(&self.document.file, bytes)
    }

    /// Asks in the way that suits the document's format.
    fn ask<T>(
        &self,
        of_dfn: impl FnOnce(DfnView<'_>) -> Option<T>,
        of_pack: impl FnOnce(PackView<'_>) -> Option<T>,
    ) -> Option<T> {
        if self.document.file.has_extension("toml") {
            of_pack(PackView::new(&self.document.file, self.workspace.checked.as_ref().ok()))
        } else {
            self.workspace.shards.with_file(self.document.path(), &self.files, of_dfn)?
        }
    }

    fn location(&self, span: &Span) -> Option<Location> {
        let uri = self.documents.uri_of(self.workspace.real_path(span.file())?)?;
        Some(Location::new(uri, self.columns.range_of(span)))
    }

    /// The edit that puts `text` in the place of each span; `None` if a file has no URI.
    #[allow(clippy::mutable_key_type, reason = "the protocol's own type")]
    fn replacing(&self, spans: &[Span], text: &str) -> Option<WorkspaceEdit> {
        let mut changes: HashMap<_, Vec<_>> = HashMap::new();
        for span in spans {
            let Location { uri, range } = self.location(span)?;
            changes.entry(uri).or_default().push(lsp_types::TextEdit::new(range, text.into()));
        }
        Some(WorkspaceEdit::new(changes))
    }
}
