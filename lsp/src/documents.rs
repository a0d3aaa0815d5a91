//! The files that the editor has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};
use spellwright_schema::{Files, SourceFile};

use crate::positions::Columns;
use crate::uri;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

pub(crate) struct Document {
    /// As the editor spells it.
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    /// The editor's text, at the file's canonical path.
    pub(crate) file: Arc<SourceFile>,
    /// The project, shard or pack that it is checked with.
    pub(crate) input: Option<PathBuf>,
    /// Whether the editor has yet to hear the findings of this version.
    pub(crate) awaits_findings: bool,
    /// The file as it is on disk.
    saved: Option<Arc<SourceFile>>,
}

impl Document {
    pub(crate) fn path(&self) -> &Path {
        &self.file.path
    }

    fn set_text(&mut self, text: String) {
        self.file = Arc::new(SourceFile::new(self.path().to_owned(), String::new(), text));
    }
}

/// The open documents by their canonical paths.
#[derive(Default)]
pub(crate) struct Documents(BTreeMap<PathBuf, Document>);

impl Documents {
    /// A buffer that is no file, such as an untitled one, belongs to no shard and is passed over.
    pub(crate) fn open(&mut self, item: TextDocumentItem) -> Option<()> {
        let (path, mut files) = (uri::to_path(&item.uri)?, Files::default());
        // The file need not be on disk yet.
        files.set_unsaved(&path, "");
        let real = files.canonicalize(&path).ok()?;
        let text = item.text.trim_start_matches(BYTE_ORDER_MARK).to_owned();
        let document = Document {
            uri: item.uri,
            version: item.version,
            file: Arc::new(SourceFile::new(real.clone(), String::new(), text)),
            input: None,
            awaits_findings: true,
            saved: None,
        };
        self.0.insert(real, document);
        Some(())
    }

    pub(crate) fn change(
        &mut self,
        params: DidChangeTextDocumentParams,
        columns: Columns,
    ) -> Option<&Document> {
        let document = self.0.values_mut().find(|it| it.uri == params.text_document.uri)?;
        for change in params.content_changes {
            let mut text = document.file.text.clone();
            let bytes =
                change.range.map_or(0..text.len(), |range| columns.bytes(&document.file, range));
            let new = match bytes.start {
                0 => change.text.trim_start_matches(BYTE_ORDER_MARK),
                _ => &change.text,
            };
            text.replace_range(bytes, new);
            document.set_text(text);
        }
        (document.version, document.awaits_findings) = (params.text_document.version, true);
        Some(document)
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        self.0.retain(|_, document| document.uri != *uri);
    }

    pub(crate) fn get(&self, uri: &Uri) -> Option<&Document> {
        self.iter().find(|document| document.uri == *uri)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Document> {
        self.0.values()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.0.values_mut()
    }

    /// The URI of the file at a canonical path: the editor's own, if it has the file open.
    pub(crate) fn uri_of(&self, real: &Path) -> Option<Uri> {
        self.0.get(real).map(|document| document.uri.clone()).or_else(|| uri::from_path(real))
    }

    /// Looks again at each document's file, and at what it belongs to.
    pub(crate) fn reread_disk(&mut self) {
        for document in self.iter_mut() {
            let mut disk = Files::default();
            disk.conventions.is_western = document.file.has_extension("dfn");
            document.saved = disk.read(document.path(), "").ok();
        }
        let files = self.files();
        for document in self.iter_mut() {
            document.input = spellwright_check::input_around(document.path(), &files);
        }
    }

    /// The disk with the edited documents laid over it. One that is as it was saved is read from
    /// the disk, so that it keeps the findings about its encoding.
    pub(crate) fn files(&self) -> Files {
        let mut files = Files::default();
        for Document { file, saved, .. } in self.iter() {
            match saved {
                Some(saved) if saved.text == file.text => {}
                Some(saved) => lay_over(&mut files, saved, &file.text),
                None => files.set_unsaved(&file.path, file.text.as_str()),
            }
        }
        files
    }
}

/// Gives a file new text. It keeps its byte-order mark, as it does when an editor saves it.
pub(crate) fn lay_over(files: &mut Files, file: &SourceFile, text: &str) {
    let mark = file.has_bom.then_some(BYTE_ORDER_MARK).map(String::from).unwrap_or_default();
    files.set_unsaved(&file.path, mark + text);
}
