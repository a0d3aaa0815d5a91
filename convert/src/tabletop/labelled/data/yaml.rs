//! YAML into trees. Scalars keep their text, so `no` and `1:30` stay as they were written.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use saphyr_parser::{Event, Parser, ScalarStyle};
use spellwright_schema::InputError;

use super::node::{Map, Node};
use crate::tabletop::grid::Budget;

/// Trees are walked by recursion, so no option raises this. serde_json has the same limit.
const DEEPEST: usize = 128;

/// What a node counts for against the limit on copies, besides its text.
const NODE_BYTES: usize = 256;

/// A node with the size that it has once its aliases are written out.
#[derive(Clone)]
struct Measured<'a> {
    node: Node<'a>,
    bytes: usize,
    depth: usize,
}

/// A list or mapping whose end has not been reached.
struct Open<'a> {
    value: Measured<'a>,
    anchor: usize,
    /// The key whose value comes next.
    key: Option<Cow<'a, str>>,
}

/// Each document within some bytes of the file.
pub(super) fn parse<'a>(
    within: Range<usize>,
    budget: &mut Budget<'a>,
) -> Result<Vec<Node<'a>>, InputError> {
    let file = budget.file;
    let lines_above = file.line_of(within.start) - 1;
    let (mut open, mut documents) = (Vec::<Open<'a>>::new(), Vec::new());
    let mut anchors = HashMap::<usize, Measured<'a>>::default();
    for event in Parser::new_from_str(&file.text[within]) {
        let (event, span) = event.map_err(|cause| {
            let line = lines_above + cause.marker().line();
            budget.refuse(format_args!("is not valid YAML at line {line}: {}", cause.info()))
        })?;
        let (value, anchor) = match event {
            Event::Scalar(text, style, anchor, _) => {
                let is_null =
                    style == ScalarStyle::Plain && matches!(&*text, "~" | "null" | "Null" | "NULL");
                let bytes = NODE_BYTES + text.len();
                let node = Node::Text(if is_null { "".into() } else { text });
                (Measured { node, bytes, depth: 0 }, anchor)
            }
            Event::Alias(anchor) => {
                let value =
                    anchors.get(&anchor).ok_or_else(|| budget.refuse("has an alias to itself"))?;
                budget.copies(value.bytes, 1)?;
                check_depth(open.len() + value.depth, budget)?;
                (value.clone(), 0)
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let line = file.line_range(lines_above + span.start.line());
                let node = match event {
                    Event::SequenceStart(..) => Node::List(Vec::new()),
                    _ => Node::Map(Map { entries: Vec::new(), place: file.text.get(line) }),
                };
                let value = Measured { node, bytes: NODE_BYTES, depth: 1 };
                open.push(Open { value, anchor, key: None });
                check_depth(open.len(), budget)?;
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { mut value, anchor, .. }) = open.pop() else { continue };
                if let Node::Map(map) = &mut value.node {
                    apply_merge_keys(map);
                }
                (value, anchor)
            }
            _ => continue,
        };
        if anchor != 0 {
            budget.copies(value.bytes, 1)?;
            anchors.insert(anchor, value.clone());
        }
        match open.last_mut() {
            Some(parent) => parent.add(value),
            None => documents.push(value.node),
        }
    }
    Ok(documents)
}

fn check_depth(depth: usize, budget: &Budget<'_>) -> Result<(), InputError> {
    budget.nesting(depth)?;
    if depth > DEEPEST {
        return Err(budget.refuse(format_args!("nests more than {DEEPEST} levels deep")));
    }
    Ok(())
}

impl<'a> Open<'a> {
    fn add(&mut self, Measured { node, bytes, depth }: Measured<'a>) {
        self.value.bytes = self.value.bytes.saturating_add(bytes);
        self.value.depth = self.value.depth.max(depth + 1);
        match (&mut self.value.node, self.key.take(), node) {
            (Node::List(items), _, node) => items.push(node),
            (Node::Map(map), Some(key), node) => map.entries.push((key, node)),
            (_, _, Node::Text(key)) => self.key = Some(key),
            (_, _, key) => self.key = Some(key.to_line().into()),
        }
    }
}

/// Replaces `<<: *defaults` by the entries of `defaults` that the mapping lacks.
fn apply_merge_keys(map: &mut Map<'_>) {
    let merges: Vec<_> = map.entries.extract_if(.., |(key, _)| key == "<<").collect();
    if merges.is_empty() {
        return;
    }
    let mut keys: HashSet<_> = map.entries.iter().map(|(key, _)| key.clone()).collect();
    for base in merges.iter().flat_map(|(_, bases)| bases.items()).filter_map(Node::as_map) {
        map.entries
            .extend(base.entries.iter().filter(|(key, _)| keys.insert(key.clone())).cloned());
    }
}
