//! When the input is part of a shard, what it needs from the rest.

use foldhash::HashSet;
use spellwright_schema::{Pack, Record};

use crate::presets::reached_from;
use crate::uox3::dfn::Library;

/// Drops the records of files that were not asked for, unless an asked one leads to them.
pub(super) fn drop_the_rest(library: &Library<'_>, pack: &mut Pack) {
    let around = library.files.iter().filter(|file| !file.is_asked);
    let around: HashSet<&str> = around.map(|file| file.file.name.as_str()).collect();
    if around.is_empty() {
        return;
    }
    let is_asked = |record: &dyn Record| !around.contains(&*record.origin().file);
    let needed = reached_from(pack, is_asked);
    pack.retain(|record| is_asked(record) || needed.contains(&record.address()));
}
