//! The changes to the files that register a server's scripts. Each of their blocks is a table
//! from numbers to values, in which order does not matter.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use spellwright_schema::{Address, Pack, Record};

use super::files::EditedFile;
use super::server::Server;
use crate::uox3::kinds::server_script::{self, number};
use crate::uox3::server::Conventions;
use crate::uox3::syntax::{Edit, Tree};

/// The value and the whole line for each header and number.
type Associations<'a> = BTreeMap<(&'a str, u16), (&'a str, &'a str)>;

/// The scripts that the server has and the pack lacks, unless it has none at all.
pub(super) fn surplus(pack: &Pack, server: &Pack) -> Vec<Address> {
    let ids: BTreeSet<_> = pack.server_scripts.iter().map(Record::id).collect();
    let lacking =
        server.server_scripts.iter().filter(|it| !ids.is_empty() && !ids.contains(it.id()));
    lacking.map(Record::address).collect()
}

/// The files below `folder` that change. `kept` are scripts to leave as they are.
pub(super) fn edited_files(
    pack: &Pack,
    server: &Server,
    kept: &[Address],
    folder: &Path,
    conventions: &Conventions,
) -> Vec<EditedFile> {
    let kept: BTreeSet<_> = kept.iter().map(|address| address.id.as_str()).collect();
    let mut replaced = Pack::default();
    let scripts = server.pack.server_scripts.iter().filter(|script| !kept.contains(script.id()));
    replaced.server_scripts.extend(scripts.cloned());

    let sources = &server.sources;
    let files = [&sources.scripts, &sources.graphic_scripts, &sources.type_scripts];
    let old = server_script::write(&replaced);
    let mut edited = Vec::new();
    for (at, (_, new)) in server_script::write(pack).iter().enumerate() {
        let Some(file) = files[at].as_ref().filter(|it| it.path == folder.join(&it.name)) else {
            continue;
        };
        let [actual, old, new] =
            [file.text.as_str(), old.get(at).map_or("", |it| it.1.as_str()), new.as_str()]
                .map(Tree::parse);
        let [old, new] = [&old, &new].map(|tree| associations(tree, conventions));
        let text = actual.print_with(edits(&actual, &old, &new, conventions));
        let text = text.filter(|text| *text != file.text);
        edited.extend(text.map(|text| EditedFile::replacing(file, text)));
    }
    edited
}

fn associations<'a>(tree: &Tree<'a>, conventions: &Conventions) -> Associations<'a> {
    let mut all = Associations::new();
    for block in tree.blocks() {
        for (_, line) in tree.entries(block) {
            let (key, value) = line.tag_and_value();
            let key = number(key, conventions).map(|key| (tree.header(block), key));
            all.extend(key.map(|key| (key, (value, line.code()))));
        }
    }
    all
}

fn edits(
    actual: &Tree<'_>,
    old: &Associations<'_>,
    new: &Associations<'_>,
    conventions: &Conventions,
) -> Vec<Edit> {
    let changed = old.keys().chain(new.keys()).filter(|key| old.get(key) != new.get(key));
    let mut by_header: BTreeMap<&str, BTreeSet<u16>> = BTreeMap::new();
    changed.for_each(|&(header, key)| _ = by_header.entry(header).or_default().insert(key));

    let mut edits = Vec::new();
    for (header, mut keys) in by_header {
        let block =
            actual.blocks().iter().rfind(|it| actual.header(it).eq_ignore_ascii_case(header));
        let entries: Vec<_> = block.iter().flat_map(|block| actual.entries(block)).collect();
        // From the end, since the last line for a number is the one that counts.
        for (_, line) in entries.iter().rev() {
            let key = number(line.tag_and_value().0, conventions).filter(|key| keys.contains(key));
            match key.map(|key| (key, new.get(&(header, key)))) {
                Some((key, Some((value, _)))) => {
                    edits.push(actual.set_value(line, value));
                    keys.remove(&key);
                }
                Some((_, None)) => edits.push(actual.remove_line(line)),
                None => {}
            }
        }
        let added: Vec<_> =
            keys.iter().filter_map(|&key| Some(new.get(&(header, key))?.1)).collect();
        match block.and_then(|block| block.close) {
            Some(close) => edits.extend(added.iter().map(|line| actual.insert_at(close, line))),
            None if added.is_empty() || !actual.can_append() => {}
            None => {
                let header = format!("[{header}]");
                edits.push(
                    actual.append_block([&header, "{"].into_iter().chain(added).chain(["}"])),
                );
            }
        }
    }
    edits
}
