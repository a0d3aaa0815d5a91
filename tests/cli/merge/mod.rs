//! `spellwright merge`.

mod corpus;
mod inheritance;
mod properties;
mod records;
mod releases;

use serde_json::Value as Json;

use crate::support::{Folder, Run};

/// A folder with `base`, `mine` and `theirs`, each holding one file of this path and its own text.
fn three(path: &str, texts: [&str; 3]) -> Folder {
    let folder = Folder::new();
    add(&folder, path, texts);
    folder
}

fn add(folder: &Folder, path: &str, texts: [&str; 3]) {
    for (side, text) in ["base", "mine", "theirs"].iter().zip(texts) {
        folder.write(&format!("{side}/{path}"), text);
    }
}

/// Three packs, each of one file of records.
fn packs(texts: [&str; 3]) -> Folder {
    let folder = three("templates/all.toml", texts);
    add(&folder, "pack.toml", ["format = 2\n"; 3]);
    folder
}

fn merge(folder: &Folder) -> Run {
    folder.run(&["merge", "base", "mine", "theirs", "-o", "merged", "--json"])
}

/// Merges, and gives the conflicts, which must decide the exit status.
#[track_caller]
fn conflicts(folder: &Folder) -> Vec<Json> {
    let run = merge(folder);
    let conflicts = run.json()["conflicts"].as_array().unwrap().clone();
    run.exits(i32::from(!conflicts.is_empty()));
    conflicts
}

#[track_caller]
fn merge_cleanly(folder: &Folder) {
    assert_eq!(conflicts(folder), [] as [Json; 0]);
}

/// A record of the merged pack, resolved.
#[track_caller]
fn shown(folder: &Folder, kind: &str, id: &str) -> Json {
    folder.run(&["show", "merged", kind, id, "--json"]).exits(0).json()
}
