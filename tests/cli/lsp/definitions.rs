//! Completion, hover, navigation and rename in UOX3 definitions.

use serde_json::json;

use super::{GOODS, LISTS, RATS, apply, editing, labels, places, shard};

#[test]
fn tags_and_the_names_that_they_take_are_completed() {
    let folder = shard();
    let mut client = editing(&folder, RATS);
    let mut complete = |typed: &str| {
        client.type_in(9, [0, 99], typed);
        client.ask("completion", [9, typed.len()])
    };
    assert_eq!(labels(&complete("karm")), ["KARMA"]);
    assert_eq!(labels(&complete("GET=")), ["rat", "giant_rat"]);
    assert_eq!(labels(&complete("PACKITEM = ")), ["cheese", "rat"]);
    assert_eq!(labels(&complete("NPCLIST=VER")), ["vermin"]);
    assert!(labels(&complete("FLAG=ev")).contains(&"EVIL"));
    assert!(complete("PACKITEM=cheese,").is_null());
    assert!(complete("// GET=").is_null());
    let item = &complete("GET=rat gi")["items"][0];
    assert_eq!(
        (&item["label"], &item["textEdit"]["range"]["start"]["character"]),
        (&json!("giant_rat"), &json!(8))
    );

    client.open(&folder.path(LISTS), "[NPCLIST vermin]\n{\n2|gi\nNPCLIST=\n}\n[NPC");
    assert_eq!(labels(&client.ask("completion", [2, 4])), ["giant_rat"]);
    assert_eq!(labels(&client.ask("completion", [3, 8])), ["vermin"]);
    assert_eq!(labels(&client.ask("completion", [5, 4])), ["NPCLIST"]);
}

#[test]
fn hover_gives_a_tags_meaning_and_a_blocks_resolved_values() {
    let folder = shard();
    let mut client = editing(&folder, RATS);
    client.type_in(4, [4, 5], "12");
    let mut hover =
        |place| client.ask("hover", place)["contents"]["value"].as_str().unwrap().to_owned();
    assert!(hover([8, 1]).contains("Runs another block here"));
    let heir = hover([6, 3]);
    assert!(heir.contains("strength = 12") && heir.contains("fame = 300"), "{heir}");
    assert!(!hover([8, 5]).contains("fame"));
}

#[test]
fn definitions_and_references_keep_to_their_kind_of_block() {
    let folder = shard();
    let mut client = editing(&folder, LISTS);
    assert_eq!(places(&client.ask("definition", [2, 3])), ["rats.dfn:0:0"]);
    assert_eq!(
        places(&client.ask("references", [2, 3])),
        ["rats.dfn:0:1", "lists.dfn:2:2", "rats.dfn:8:4"]
    );
    assert!(client.ask("definition", [2, 0]).is_null());
}

#[test]
fn a_rename_reaches_every_era_spelling_and_duplicate() {
    let (folder, more) = (shard(), "dfndata/npc/z.dfn");
    let mut client = editing(&folder, RATS);
    // The editor is not told of this file.
    let text = "[RAT]\n{\nID=0xee\n}\n[a]\n{\nGET=giant_rat rat // rat\nGETAOS=Rat\nBACKPACK\nPACKITEM=rat\n}\n";
    folder.write(more, text);
    apply(&folder, &[RATS, LISTS, more], &client.rename([0, 2], "mouse").unwrap());
    assert_eq!(
        folder.read(more),
        "[mouse]\n{\nID=0xee\n}\n[a]\n{\nGET=giant_rat mouse // rat\nGETAOS=mouse\nBACKPACK\nPACKITEM=rat\n}\n"
    );
    assert_eq!(folder.read(LISTS), "[NPCLIST vermin]\n{\n2|mouse\ngiant_rat\n}\n");
    assert_eq!(
        folder.read(RATS),
        shard().read(RATS).replace("[rat]", "[mouse]").replace("=rat", "=mouse")
    );
}

#[test]
fn a_rename_that_could_break_something_is_refused() {
    let folder = shard();
    let mut client = editing(&folder, RATS);
    let mut refusal = |name| client.rename([6, 2], name).unwrap_err();
    assert!(refusal("RAT").contains("clashes with [rat] at npc/rats.dfn:1"));
    assert!(refusal("big rat").contains("only letters"));
    assert!(refusal("").contains("must start with a letter"));
    assert!(refusal("r\u{e4}tte").contains("from A to Z"));

    folder.write("dfndata/npc/twin.dfn", "[twin]\n{\nID=0xee\nSECTIONID=Giant_Rat\n}\n");
    assert!(refusal("huge_rat").contains("npc/twin.dfn:4"));
    folder.write("dfndata/npc/twin.dfn", "");

    // A spawner's tag can name an NPC or an item.
    folder.write("dfndata/items/nests.dfn", "[nest]\n{\nID=0x1f14\nSPAWNOBJ=giant_rat\n}\n");
    assert!(refusal("cheese").contains("clashes with [cheese]"));

    folder.write("spellwright.toml", "[[source]]\npath = 'dfndata'\n[[source]]\npath = 'tuning'\n");
    folder.write("tuning/rats.toml", "[[mobile]]\nid = 'giant_rat'\nbody = 0xD7\n");
    assert!(refusal("huge_rat").contains("another source"));

    folder.write("js/jse_fileassociations.scp", "[SCRIPT_LIST]\n{\n1=nest.js\n}\n");
    folder.write("js/nest.js", "// A nest.\nSpawnNPC( \"giant_rat\" );\n");
    assert!(refusal("huge_rat").contains("js/nest.js:2"));

    client.open(&folder.path(GOODS), "[0x097e]\n{\nID=0x097e\n}\n");
    assert!(client.rename([0, 2], "cheese").unwrap_err().contains("the server itself may ask"));
}

#[test]
fn the_outline_lists_the_blocks() {
    let folder = shard();
    let outline = editing(&folder, RATS).ask("documentSymbol", [0, 0]);
    let [rat, giant] = outline.as_array().unwrap().as_slice() else { panic!("{outline}") };
    assert_eq!(
        (&rat["name"], &rat["detail"], &rat["range"]["end"]["line"]),
        (&json!("rat"), &json!("a rat"), &json!(5))
    );
    assert_eq!(
        (&giant["name"], &giant["range"]["start"]["line"]),
        (&json!("giant_rat"), &json!(6))
    );
}
