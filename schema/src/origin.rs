//! Where a record came from.

use std::sync::Arc;

use compact_str::CompactString;
use encoding_rs::Encoding;

use crate::load::{Parsed, RecordFields};
use crate::{Comments, Span};

/// Where a record came from, and its comments. Neither affects the game, so any two origins
/// compare equal.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Origin {
    /// The source file's path below the input. The pack keeps it as `source_file`.
    pub file: Arc<str>,
    /// The record's header as written. The pack keeps it as `source_header`.
    pub section: CompactString,
    /// The source file's encoding, where that is not UTF-8 and an export should write it again.
    /// The pack keeps it as `source_encoding`.
    pub encoding: Option<&'static Encoding>,
    /// The pack file that holds the record, below its kind's folder and without `.toml`.
    pub group: Arc<str>,
    /// Where the record was read in this run.
    pub span: Option<Span>,
    /// The comments on the record and its fields.
    pub comments: Comments,
    marks: Vec<(CompactString, Span)>,
    /// Set if `span` is the header of a TOML record, whose fields need no marks.
    pub(crate) parsed: Option<Parsed>,
    /// Whether the loader reported and dropped a field, which rules must not report as missing.
    pub(crate) lost_a_field: bool,
}

impl Origin {
    /// The origin of a record read at `span` under the header `section`.
    pub fn new(span: Span, section: &str, group: impl Into<Arc<str>>) -> Self {
        Self {
            file: span.file().shared_name(),
            section: section.into(),
            encoding: None,
            group: group.into(),
            span: Some(span),
            comments: Comments::default(),
            marks: Vec::new(),
            parsed: None,
            lost_a_field: false,
        }
    }

    /// Notes where a field was written, so that a later check points at it. `path` is dotted,
    /// as `reagents.0.template` is; the last mark of a path wins.
    #[doc(hidden)]
    pub fn mark(&mut self, path: impl Into<CompactString>, span: Span) {
        // Most records that have a mark have only one.
        self.marks.reserve_exact(usize::from(self.marks.is_empty()));
        self.marks.push((path.into(), span));
    }

    /// Where a field was written; failing that, the nearest field around it, then the record.
    pub fn span_of(&self, mut path: &str) -> Option<Span> {
        while !path.is_empty() {
            if let Some((_, span)) = self.marks.iter().rfind(|(marked, _)| marked == path) {
                return Some(span.clone());
            }
            let record = self.span.as_ref().zip(self.parsed);
            if let Some(span) = record.and_then(|(at, how)| RecordFields::find(at, how, path)) {
                return Some(span);
            }
            path = path.rsplit_once('.').map_or("", |(parent, _)| parent);
        }
        self.span.clone()
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}
