//! Merging a pack's scripts and scenarios, line by line.

use std::collections::{BTreeMap, BTreeSet};

use similar::TextMerge;
use spellwright_schema::{Attachment, SourceFile, Value};

use super::{Conflict, Reason, Three};

/// A file whose changes overlap stays as MINE has it, since half of an edit to code rarely runs.
pub(super) fn merge(
    kind: &'static str,
    lists: Three<&[Attachment]>,
    conflicts: &mut Vec<Conflict>,
) -> Vec<Attachment> {
    let by_path =
        lists.map(|list| list.iter().map(|it| (it.path.as_str(), it)).collect::<BTreeMap<_, _>>());
    let paths: BTreeSet<&str> = by_path.iter().flat_map(BTreeMap::keys).copied().collect();
    let merge_one = |path: &str| {
        let files = by_path.each_ref().map(|all| all.get(path).copied());
        let text_of = |file: Option<&Attachment>| Some(file?.file.text.replace("\r\n", "\n"));
        if let Some(changed) = files.changed_side(|a, b| text_of(a) == text_of(b)) {
            return changed.cloned();
        }
        let texts = files.map(text_of);
        let reason = match texts.each_ref().map(Option::as_deref) {
            Three { base: Some(base), mine: Some(mine), theirs: Some(theirs) } => {
                let merged = TextMerge::from_lines(base, mine, theirs);
                if !merged.is_conflicted() {
                    let file = SourceFile::from_text(path, merged.to_string());
                    return Some(Attachment::new(path, file));
                }
                Reason::BothChanged
            }
            Three { base: None, .. } => Reason::BothAdded,
            Three { .. } => Reason::RemovedAndChanged,
        };
        let values = texts.map(|text| text.map(|text| Value::Text(text.into())));
        let (id, used_by) = (path.to_owned(), Vec::new());
        conflicts.push(Conflict { kind, id, field: None, reason, values, used_by });
        files.mine.cloned()
    };
    paths.into_iter().filter_map(merge_one).collect()
}
