//! The comments of a merged record.

use foldhash::HashSet;
use spellwright_schema::{Comments, Value};

use super::Three;
use super::record::Version;

/// Those of THEIRS that MINE did not remove, then those that MINE added, each on the field or the
/// list entry of `merged` that it was written about.
pub(super) fn merge(versions: Three<Option<&Version<'_>>>, merged: &Value) -> Comments {
    let comments = versions.map(|version| {
        let Some(version) = version else { return Comments::default() };
        let mut comments = version.record.origin().comments.clone();
        comments.follow_entries(&version.written, merged);
        comments
    });
    if versions.mine.is_none() || comments.mine == comments.base {
        return comments.theirs;
    }
    // A comment is known by its text, since an edited entry's comment moves to its list.
    let texts =
        comments.each_ref().map(|all| all.iter().map(|(_, text)| text).collect::<HashSet<_>>());
    let is_removed_by_mine = |text| texts.base.contains(text) && !texts.mine.contains(text);
    let in_base: HashSet<_> = comments.base.iter().collect();
    let (mut kept, mut added) = (Comments::default(), Comments::default());
    for (path, text) in comments.theirs.iter().filter(|(_, text)| !is_removed_by_mine(*text)) {
        kept.add(path, text);
    }
    for (path, text) in comments.mine.iter().filter(|comment| !in_base.contains(comment)) {
        added.add(path, text);
    }
    kept.merge(added);
    kept
}
