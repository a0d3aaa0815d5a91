//! Real Neovim, set up with the manual's own lines.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value as Json, json};

use super::{LISTS, RATS, shard};
use crate::support::{BINARY, repository};

#[test]
#[ignore = "needs nvim"]
fn neovim_shows_findings_completes_and_renames() {
    let folder = shard();
    folder.write(LISTS, b"[caf\xe9]\r\n{\r\nID=0xee\r\n}\r\n[b]\r\n{\r\nGET=caf\xe9 rat\r\n}\r\n");
    folder.edit(RATS, "[giant_rat]", "[\u{e9}\u{1F400}]\n{\nID=0xee\n}\n[giant_rat]");
    let manual = fs::read_to_string(repository("docs/editor.md")).unwrap();
    let (_, lines) = manual.split_once("```lua\n").unwrap();
    folder.write("init.lua", lines.split_once("```").unwrap().0);

    let mut path = vec![Path::new(BINARY).parent().unwrap().to_owned()];
    path.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    let homes = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"];
    let output = Command::new("nvim")
        .args([
            "--headless",
            "-n",
            "-u",
            "init.lua",
            "-l",
            &repository("tests/cli/lsp/session.lua"),
            RATS,
        ])
        .current_dir(folder.path(""))
        .env("PATH", env::join_paths(path).unwrap())
        .envs(homes.map(|name| (name, folder.path(".home"))))
        .output()
        .expect("nvim must be on the PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let seen: Json = serde_json::from_str(&folder.read("seen.json")).unwrap();
    assert_eq!(seen["underlined"], "ra");
    assert_eq!(seen["completions"], json!(["rat", "giant_rat"]));
    assert_eq!(seen["definition"], "[rat]");
    assert!(folder.read(RATS).contains("GET=\u{e9}\u{1F400} mouse\n"));
    let renamed = b"[caf\xe9]\r\n{\r\nID=0xee\r\n}\r\n[b]\r\n{\r\nGET=caf\xe9 mouse\r\n}\r\n";
    assert_eq!(fs::read(folder.path(LISTS)).unwrap(), renamed);
}
