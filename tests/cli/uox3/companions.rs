//! The files beside a shard's definitions: dictionaries and `priority.nfo`.

use serde_json::{Value, json};

use crate::support::{Folder, files_in};

const IMPS: &str = "[imp]\n{\nID=0x4a\nNAME=#\n}\n[RANDOMNAME imps]\n{\n4000\nNib\n}\n[titan]\n{\nID=0x4c\nINT=955\nMANAMAX=39000\n}\n";

fn shard() -> Folder {
    let dictionary =
        |body, name| format!("[DICTIONARY CLIENTMSG]\n{{\n3074={body}\n0xFA0={name}\n}}\n");
    Folder::with(&[
        ("s/dfndata/npc/imps.dfn", IMPS),
        ("s/dictionaries/dictionary.ZRO", &dictionary("an imp", "Soot")),
        ("s/dictionaries/dictionary.ENG", &dictionary("a wee imp", "Smut")),
        ("s/dictionaries/dictionary.GER", &dictionary("ein Dämon", "Ruß")),
        ("s/dictionaries/dictionary.SPA", ""),
    ])
}

fn show(folder: &Folder, kind: &str, id: &str) -> Value {
    folder.run(&["show", "s", kind, id, "--json"]).exits(0).json()
}

#[test]
fn names_come_from_the_dictionary_of_the_servers_language() {
    let folder = shard();
    // Spanish is empty and French is missing, so both fall back on ZRO.
    let languages = [(0, "an imp", "Soot"), (1, "a wee imp", "Smut"), (2, "ein Dämon", "Ruß")];
    for (language, body, name) in languages.into_iter().chain([3, 4].map(|n| (n, "an imp", "Soot")))
    {
        folder.write("s/uox.ini", format!("SERVERLANGUAGE={language}\n"));
        assert_eq!(show(&folder, "mobile", "imp")["name"], body);
        assert_eq!(show(&folder, "names", "imps")["names"], json!([name, "Nib"]));
    }
}

#[test]
fn an_export_keeps_the_numbers_of_a_name_list() {
    let folder = shard();
    folder.run(&["export", "s", "--to", "uox3", "-o", "back"]).exits(0);
    assert!(folder.read("back/dfndata/npc/imps.dfn").contains("{\n4000//Soot\nNib\n}"));
}

#[test]
fn a_maximum_that_the_server_drops_stays_in_the_pack_with_a_warning() {
    let folder = shard();
    assert_eq!(show(&folder, "mobile", "titan")["mana"], json!([39000, 39000]));
    folder.run(&["check", "s"]).exits(0).says("warning[dropped-maximum]").says("`INT`");
    folder.write("s/dfndata/spells/spells.dfn", "[SPELL 4]\n{\nENABLE=1\n}\n");
    folder.run(&["docs", "s", "-o", "site"]).exits(0);
    let pages = files_in(&folder.path("site"));
    let page = String::from_utf8_lossy(pages.iter().find(|it| it.0.contains("titan")).unwrap().1);
    assert!(page.contains("955") && !page.contains("39000") && !page.contains("39,000"), "{page}");
}

#[test]
fn a_list_whose_only_weights_are_one_keeps_them() {
    let items = "[gem]\n{\nID=0xf13\n}\n[LOOTLIST even]\n{\ngem\n}\n[LOOTLIST ones]\n{\n1|gem\n}\n";
    let folder = Folder::with(&[("s/dfndata/items/gems.dfn", items)]);
    let weight = |id| show(&folder, "loot", id)["entries"][0]["weight"].as_u64();
    assert_eq!(["even", "ones"].map(weight), [None, Some(1)]);
}

#[test]
fn the_file_with_the_highest_priority_wins_with_a_warning() {
    let folder = Folder::with(&[
        ("s/dfndata/npc/humanoids.dfn", "[orc]\n{\nNAME=stock orc\nID=0x11\n}\n"),
        ("s/dfndata/npc/myshard.dfn", "[orc]\n{\nNAME=my orc\nID=0x11\n}\n"),
        ("s/dfndata/npc/priority.nfo", "[PRIORITY]\n{\nDEFAULTPRIORITY=0\nMyShard.dfn=1\n}\n"),
    ]);
    let run = folder.run(&["show", "s", "mobile", "orc", "--json"]).exits(0);
    assert_eq!(run.json()["name"], "my orc");
    assert!(run.stderr.contains("priority.nfo"), "{}", run.stderr);
}
