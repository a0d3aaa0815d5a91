//! `spellwright lsp`, as an editor uses it.

mod cache;
mod client;
mod definitions;
mod findings;
mod neovim;
mod packs;
mod positions;

use serde_json::{Value as Json, json};

use crate::support::Folder;
use client::{Client, uri};

const RATS: &str = "dfndata/npc/rats.dfn";
const LISTS: &str = "dfndata/npc/lists.dfn";
const GOODS: &str = "dfndata/items/goods.dfn";

/// A shard with no findings.
fn shard() -> Folder {
    Folder::with(&[
        (RATS, "[rat]\n{\nNAME=a rat\nID=0x00ee\nSTR=9\n}\n[giant_rat]\n{\nGET=rat\nFAME=300\n}\n"),
        (LISTS, "[NPCLIST vermin]\n{\n2|Rat\ngiant_rat\n}\n"),
        (GOODS, "[cheese]\n{\nNAME=cheese\nID=0x097e\n}\n[rat]\n{\nNAME=toy rat\nID=0x2123\n}\n"),
    ])
}

/// A session with one file of a folder open, and its first findings in.
fn editing(folder: &Folder, file: &str) -> Client {
    let mut client = Client::start(json!({}));
    client.open(&folder.path(file), &folder.read(file));
    client.settle();
    client
}

fn labels(completion: &Json) -> Vec<&str> {
    completion["items"].as_array().unwrap().iter().map(|it| it["label"].as_str().unwrap()).collect()
}

/// `file:line:column` of each location, with lines and columns from 0 as the protocol has them.
fn places(locations: &Json) -> Vec<String> {
    let all = locations.as_array().map_or(std::slice::from_ref(locations), Vec::as_slice);
    let place = |it: &Json| {
        let (name, start) =
            (it["uri"].as_str().unwrap().rsplit('/').next().unwrap(), &it["range"]["start"]);
        format!("{name}:{}:{}", start["line"], start["character"])
    };
    all.iter().map(place).collect()
}

/// Makes a workspace edit of single lines in those of `files` that it names. They must be ASCII.
fn apply(folder: &Folder, files: &[&str], edit: &Json) {
    let mut changes = edit["changes"].as_object().unwrap().clone();
    for file in files {
        let mut text = folder.read(file);
        let edits =
            changes.remove(&uri(&folder.path(file).canonicalize().unwrap())).unwrap_or(json!([]));
        for edit in edits.as_array().unwrap().iter().rev() {
            let [start, end] = ["start", "end"].map(|end| {
                let [line, column] = ["line", "character"]
                    .map(|it| edit["range"][end][it].as_u64().unwrap() as usize);
                text.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column
            });
            text.replace_range(start..end, edit["newText"].as_str().unwrap());
        }
        folder.write(file, text);
    }
    assert!(changes.is_empty(), "other files are edited too: {changes:?}");
}
