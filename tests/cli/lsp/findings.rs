//! Findings as the user types, and the life of a session.

use serde_json::{Value as Json, json};

use super::{Client, LISTS, RATS, apply, editing, shard, uri};
use crate::support::{Folder, repository};

fn rules(diagnostics: &[Json]) -> Vec<&str> {
    diagnostics.iter().map(|it| it["code"].as_str().unwrap()).collect()
}

#[test]
fn they_are_those_of_check() {
    let folder = Folder::new();
    folder.copy_in(&repository("fixtures"), "world");
    let file = "world/uox3/dfndata/npc/undead.dfn";
    let edited = folder.read(file).replace("[skeleton]", "[skelton]").replace("FAME=", "FAMAE=");
    let mut client = editing(&folder, file);
    client.change(json!([{ "text": edited }]));
    client.findings();
    let shown = client.shown.iter().flat_map(|(uri, all)| all.iter().map(move |it| (uri, it)));
    let mut shown: Vec<_> = shown
        .map(|(uri, it)| {
            (
                uri.clone(),
                it["range"]["start"]["line"].as_u64().unwrap() + 1,
                it["code"].to_string(),
            )
        })
        .collect();

    folder.write(file, edited);
    let checked = folder.run(&["check", "world", "--format", "json"]).json();
    let row = |it: &Json| {
        let path = folder.path(it["file"].as_str().unwrap());
        (uri(&path), it["line"].as_u64().unwrap(), it["rule"].to_string())
    };
    let mut checked: Vec<_> = checked.as_array().unwrap().iter().map(row).collect();
    shown.sort();
    checked.sort();
    assert!(checked.iter().any(|it| it.2.contains("dangling-reference")));
    assert_eq!(shown, checked);
}

#[test]
fn an_edit_shows_in_other_files_until_it_is_thrown_away() {
    let folder = shard();
    let mut client = editing(&folder, RATS);
    client.type_in(6, [1, 6], "huge");
    assert!(client.findings().is_empty());
    let lists = uri(&folder.path(LISTS));
    assert_eq!(rules(&client.shown[&lists]), ["dangling-reference"]);

    client.tell("didClose");
    client.open(&folder.path(LISTS), &folder.read(LISTS));
    assert!(client.settle().is_empty());
}

#[test]
fn a_file_that_was_never_saved_is_part_of_the_shard() {
    let folder = shard();
    let mut client = editing(&folder, RATS);
    client.type_in(8, [4, 7], "mouse");
    assert!(rules(client.findings()).contains(&"dangling-reference"));
    client.open(&folder.path("dfndata/npc/mice.dfn"), "[mouse]\n{\nID=0x00ee\n}\n");
    client.settle();
    assert!(client.shown[&uri(&folder.path(RATS))].is_empty());
}

#[test]
fn a_change_on_disk_is_seen_when_the_editor_reports_one() {
    let folder = shard();
    let mut client = editing(&folder, LISTS);
    folder.edit(RATS, "[giant_rat]", "[huge_rat]");
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(rules(client.settle()), ["dangling-reference"]);
}

#[test]
fn levels_comments_and_the_baseline_apply() {
    let folder = shard();
    folder.write(
        "spellwright.toml",
        "[check]\nbaseline = 'known.json'\n[check.rules]\nunknown-tag = 'error'\n",
    );
    folder.edit(RATS, "STR=9", "OLD=9");
    folder.run(&["check", "--update-baseline"]).exits(0);
    let mut client = editing(&folder, RATS);
    assert!(client.settle().is_empty());
    client.type_in(9, [0, 4], "FAMAE");
    let found = client.findings();
    assert_eq!((rules(found), &found[0]["severity"]), (vec!["unknown-tag"], &json!(1)));
    client.type_in(9, [99, 99], " // spellwright: allow(unknown-tag)");
    assert!(client.findings().is_empty());
}

#[test]
fn a_project_that_cannot_be_read_says_so_in_the_open_file() {
    let folder = shard();
    folder.write("spellwright.toml", "[check.rules]\nunknown-tga = 'off'\n");
    let mut client = editing(&folder, RATS);
    assert!(
        client.settle()[0]["message"].as_str().unwrap().contains("there is no rule `unknown-tga`")
    );
}

#[test]
fn a_fix_is_a_code_action() {
    let folder = shard();
    folder.edit(RATS, "STR=9", "STR=9\nDEX=");
    let mut client = editing(&folder, RATS);
    let line = client.settle()[0]["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert_eq!(client.ask("codeAction", [0, 0]), json!([]));
    apply(&folder, &[RATS], &client.ask("codeAction", [line, 0])[0]["edit"]);
    assert_eq!(folder.read(RATS), shard().read(RATS));
}

#[test]
fn broken_text_stops_no_request() {
    let folder = shard();
    folder.write("pack/pack.toml", "format = 2\n");
    let texts = [
        (
            RATS,
            "[r\u{e9}t]\r\n{ \u{1F400}\nGET= rat  \u{e9}\rLOOT=,\n[]\n}\n[NPCLIST ]\n{\n|=\n<<<<<<< x\n[",
        ),
        (
            "pack/data/a.toml",
            "[[mobile]]\nid = '\u{e9}'\nloot = [{ id = \"\u{1F400}\r\n[[spell.]]\n= }]'''(\u{e9}",
        ),
    ];
    for (file, text) in texts {
        let mut client = Client::start(json!({ "general": { "positionEncodings": ["utf-8"] } }));
        client.open(&folder.path(file), "");
        for (end, _) in text.char_indices() {
            client.change(json!([{ "text": &text[..end] }]));
            let last_line = text[..end].split(['\r', '\n']).count();
            for place in [[last_line.saturating_sub(2), end % 7], [last_line - 1, 99]] {
                for method in ["completion", "hover", "definition", "codeAction", "documentSymbol"]
                {
                    client.ask(method, place);
                }
                let refusal = client.ask_with("prepareRename", place, json!({})).err();
                assert!(refusal.is_none_or(|it| !it.contains("fault of its own")));
            }
        }
        assert!(!client.settle().is_empty());
    }
}

#[test]
fn what_it_does_not_serve_gets_an_answer_all_the_same() {
    let folder = Folder::with(&[("Cargo.toml", "[package]\nname = 1\n")]);
    let mut client = editing(&folder, "Cargo.toml");
    assert!(client.settle().is_empty());
    assert_eq!(client.ask("hover", [1, 1]), Json::Null);
    assert!(
        client.request("textDocument/formatting", json!({})).unwrap_err().contains("not supported")
    );
    assert!(client.request("textDocument/hover", json!({ "textDocument": 3 })).is_err());
    client.notify("textDocument/didChange", json!([]));
    assert_eq!(client.request("shutdown", Json::Null), Ok(Json::Null));
    assert_eq!(client.exit(), Some(0));
    assert_eq!(Client::start(json!({})).exit(), Some(1));
    folder.run(&["lsp"]).exits(2).says("for an editor to start");
}

#[test]
fn a_missing_script_is_reported_once_in_a_file_with_a_capital_extension() {
    let (folder, file) = (shard(), "dfndata/npc/BATS.DFN");
    folder.write("js/jse_fileassociations.scp", "[SCRIPT_LIST]\n{\n1=nest.js\n}\n");
    folder.write(file, "[bat]\n{\nID=0x0027\nSCRIPT=7\n}\n");
    let mut client = Client::start(json!({}));
    client.open(&folder.path(file), &folder.read(file));
    let found = client.settle();
    let on_its_line = found.iter().filter(|it| it["range"]["start"]["line"] == 3);
    assert_eq!(on_its_line.map(|it| &it["code"]).collect::<Vec<_>>(), ["dangling-reference"]);
}
