//! A record's comments, arranged like its fields so that the layout can write them in place.

use std::collections::BTreeMap;

use compact_str::CompactString;

use super::{Value, child_at};
use crate::Comments;

/// The comments on one value and on the values inside it.
#[derive(Default)]
pub(crate) struct CommentTree<'a> {
    own: Vec<&'a str>,
    /// By position among the value's fields or entries.
    children: BTreeMap<usize, CommentTree<'a>>,
}

impl<'a> CommentTree<'a> {
    pub(crate) const EMPTY: &'static CommentTree<'static> = &NO_COMMENTS;

    /// Puts each comment on its field, or on the nearest one around it that `fields` has.
    pub(crate) fn new(comments: &'a Comments, fields: &[(CompactString, Value)]) -> Self {
        let mut root = Self::default();
        for (path, text) in comments.iter() {
            let mut node = &mut root;
            let mut step = super::field_at(fields, path);
            while let Some((position, value, rest)) = step {
                node = node.children.entry(position).or_default();
                step = child_at(value, rest);
            }
            node.own.push(text);
        }
        root
    }

    pub(super) fn child(&self, position: usize) -> &Self {
        self.children.get(&position).unwrap_or(Self::EMPTY)
    }

    /// Whether something inside the value has a comment, so that it cannot go on one line.
    pub(super) fn has_inner(&self) -> bool {
        !self.children.is_empty()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.own.is_empty() && !self.has_inner()
    }

    /// Writes the value's own comments as whole lines.
    pub(crate) fn write_own(&self, out: &mut String, indent: &str) {
        let lines = self.own.iter().flat_map(|text| text.split('\n'));
        for line in lines
            .map(|line| line.trim_end_matches(|it: char| it.is_whitespace() || it.is_control()))
        {
            out.push_str(indent);
            out.push_str(if line.is_empty() { "#" } else { "# " });
            // TOML allows no control character in a comment but the tab.
            out.extend(line.chars().map(|it| if it.is_control() && it != '\t' { ' ' } else { it }));
            out.push('\n');
        }
    }

    /// Writes its own comments and all those inside it, for a value that goes on one line.
    pub(super) fn write_all(&self, out: &mut String, indent: &str) {
        self.write_own(out, indent);
        self.children.values().for_each(|child| child.write_all(out, indent));
    }
}

static NO_COMMENTS: CommentTree<'static> =
    CommentTree { own: Vec::new(), children: BTreeMap::new() };
