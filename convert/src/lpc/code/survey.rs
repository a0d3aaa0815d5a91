//! Finding a mudlib's spell objects, and telling the live ones from the rest.

use std::collections::{BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use spellwright_schema::SpellStatus;

use super::library;
use super::limits::MOST_ANCESTORS;
use super::object::{self, Definition, Object};
use super::references::suspects;
use super::sources::Sources;
use crate::lpc::paths::is_archived;
use crate::lpc::tree::{FileId, folder_of};

/// Every object that defines or registers a spell, in name order and with its status.
pub(in crate::lpc) fn survey<'a>(sources: &'a Sources<'a>) -> Vec<Object> {
    let (carriers, referrers) = carriers(sources);
    let tree = sources.tree;
    let files: Vec<FileId> = carriers.into_iter().filter(|it| !tree.is_header(*it)).collect();
    let mut objects: Vec<Object> = files.par_iter().map(|it| object::read(sources, *it)).collect();

    let namers = namers(sources, &objects, &referrers);
    let references = || referrers.iter().map(|file| sources.references(*file));
    let included: HashSet<FileId> = references().flat_map(|it| it.includes.clone()).collect();
    let inherited: HashSet<FileId> = references().flat_map(|it| it.parents.clone()).collect();
    for object in &mut objects {
        object.registrar = namers.get(&object.file).copied();
        let is_part =
            |parts: &HashSet<_>| object.registrar.is_none() && parts.contains(&object.file);
        // What is pasted into another file is that file's. A base has only its parent's verb.
        let (is_fragment, is_base, file) = (is_part(&included), is_part(&inherited), object.file);
        object.has_unread_verb &= !is_fragment && !is_base;
        object.spells.retain(|it| !(is_fragment || is_base && inherits_verb(sources, file, it)));
    }
    drop_inherited_books(&mut objects);

    // Where nothing in the input registers any spell, only names can tell.
    let has_registry = objects.iter().any(|it| it.registrar.is_some() && !it.spells.is_empty());
    for object in &mut objects {
        object.status = match object.registrar {
            Some(_) => SpellStatus::Live,
            None if is_archived(tree.name(object.file)) => SpellStatus::Archived,
            None if object.is_stock => SpellStatus::Template,
            None if has_registry && (object.has_unread_verb || !object.spells.is_empty()) => {
                SpellStatus::Unregistered
            }
            None => SpellStatus::Live,
        };
    }
    objects
}

fn inherits_verb(sources: &Sources<'_>, file: FileId, spell: &Definition) -> bool {
    spell.at.file != file && !sources.references(file).includes.contains(&spell.at.file)
}

/// The files that may hold a spell: those with a telling call, and those that inherit or include
/// one. Beside them, these and all the other files that may name one.
fn carriers(sources: &Sources<'_>) -> (BTreeSet<FileId>, BTreeSet<FileId>) {
    let tree = sources.tree;
    let is_read = |file: &FileId| !library::is_known(&sources.path(*file));
    let mut new: Vec<FileId> =
        tree.sources().filter(|it| sources.summary(*it).is_marked).filter(is_read).collect();
    let (mut carriers, mut referrers) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..MOST_ANCESTORS {
        if new.is_empty() {
            break;
        }
        let objects = || new.iter().copied().filter(|it| !tree.is_header(*it));
        // Parsing these first spares them a second preprocessing for their references alone.
        objects().collect::<Vec<_>>().par_iter().for_each(|file| _ = sources.unit(*file));
        carriers.extend(new.iter().copied());
        referrers.extend(objects());
        let suspects = suspects(sources, &new);
        let is_heir = |file: &FileId| {
            let references = sources.references(*file);
            let mut above = references.parents.iter().chain(&references.includes);
            !carriers.contains(file) && above.any(|it| carriers.contains(it)) && is_read(file)
        };
        new = suspects.par_iter().copied().filter(is_heir).collect();
        referrers.extend(suspects);
    }
    (carriers, referrers)
}

/// For each file that is named by one in use, the first such. A file is in use unless its path
/// says that it is archived and nothing in use names it.
fn namers(
    sources: &Sources<'_>,
    objects: &[Object],
    referrers: &BTreeSet<FileId>,
) -> HashMap<FileId, FileId> {
    let tree = sources.tree;
    let by_file: HashMap<FileId, &Object> = objects.iter().map(|it| (it.file, it)).collect();
    let mut by_folder: HashMap<&str, Vec<FileId>> = HashMap::default();
    for object in
        objects.iter().filter(|it| !is_archived(crate::lpc::tree::last_part(tree.name(it.file))))
    {
        by_folder.entry(folder_of(tree.name(object.file))).or_default().push(object.file);
    }
    let is_retired = |file: &FileId| is_archived(tree.name(*file));
    let mut in_use: Vec<FileId> = referrers.iter().copied().filter(|it| !is_retired(it)).collect();
    // Registrars go first, since a spell's guild may be taken from the file that names it.
    in_use
        .sort_by_key(|it| by_file.get(it).is_none_or(|it| it.adds.is_empty() && !it.adds_unknown));
    let (mut pending, mut namers) = (VecDeque::from(in_use), HashMap::default());
    while let Some(namer) = pending.pop_front() {
        let (references, object) = (sources.references(namer), by_file.get(&namer));
        let added =
            object.iter().flat_map(|it| &it.adds).filter_map(|(it, _)| tree.find(it, namer));
        // A list of spells that is built at run time is taken to be its whole folder.
        let is_vague = object.is_some_and(|it| it.adds_unknown);
        let folders = references.folders.iter().filter(|_| is_vague);
        let folders = folders.flat_map(|folder| tree.folders(folder, namer));
        let in_folders = folders.filter_map(|it| by_folder.get(it.as_str())).flatten().copied();
        // Templates are named for many reasons, so only registering one puts it in use.
        let counts = |it: &FileId| by_file.get(it).is_some_and(|it| is_vague || !it.is_stock);
        let named = references.named.iter().copied().filter(counts);
        for file in added.chain(in_folders).chain(named).filter(|it| *it != namer) {
            namers.entry(file).or_insert_with(|| {
                pending.extend(Some(file).filter(|it| is_retired(it) && referrers.contains(it)));
                namer
            });
        }
    }
    namers
}

/// An object that inherits a book repeats its spells. They are listed once, under the book, which
/// is then in use if its heir is.
fn drop_inherited_books(objects: &mut [Object]) {
    let index_of: HashMap<FileId, usize> =
        objects.iter().enumerate().map(|(index, it)| (it.file, index)).collect();
    for heir in 0..objects.len() {
        let (registrar, spells) =
            (objects[heir].registrar, std::mem::take(&mut objects[heir].spells));
        for spell in spells {
            let is_same = |it: &Definition| {
                (it.at, &it.verb, &it.facts.mana.fact, &it.facts.time.fact)
                    == (spell.at, &spell.verb, &spell.facts.mana.fact, &spell.facts.time.fact)
            };
            let book =
                index_of.get(&spell.at.file).copied().filter(|it| *it != heir && spell.is_in_book);
            match book.filter(|book| objects[*book].spells.iter().any(is_same)) {
                Some(book) => objects[book].registrar = objects[book].registrar.or(registrar),
                None => objects[heir].spells.push(spell),
            }
        }
    }
}
