//! When the input is part of a shard, what it needs from the rest.

use foldhash::HashSet;
use spellwright_schema::{Pack, Record};

use crate::presets::reached_from;
use crate::uox3::server::Library;

/// Drops the records of the files around the input, unless one of the input leads to them.
pub(super) fn drop_the_rest(library: &Library<'_>, pack: &mut Pack) {
    let around = library.files.iter().filter(|file| !file.is_input);
    let around: HashSet<&str> = around.map(|file| file.file.name.as_str()).collect();
    if around.is_empty() {
        return;
    }
    let is_input = |record: &dyn Record| !around.contains(&*record.origin().file);
    let needed = reached_from(pack, is_input);
    pack.retain(|record| is_input(record) || needed.contains(&record.address()));
}
