//! What differs between UOX3's releases without being an edit.

use serde_json::json;

use super::*;

#[test]
fn a_delay_in_tenths_is_the_same_delay_in_seconds() {
    let spell = |mana, delay| {
        format!("[SPELL 4]\n{{\nNAME=Heal\nENABLE=1\nMANA={mana}\nDELAY={delay}\n}}\n")
    };
    let folder =
        three("dfndata/spells/spells.dfn", [&spell(4, "5"), &spell(4, "15"), &spell(6, "0.5")]);
    merge_cleanly(&folder);
    let heal = shown(&folder, "spell", "heal");
    assert_eq!((&heal["mana"], &heal["cast_delay"]), (&json!(6), &json!(1.5)));
    folder.run(&["export", "merged", "--to", "uox3", "-o", "export"]).exits(0);
    assert!(folder.read("export/dfndata/spells/spells.dfn").contains("DELAY=1.5"));
}

#[test]
fn a_leading_zero_means_what_it_meant_to_each_release() {
    let imp = |fame, karma| format!("[imp]\n{{\nID=0x4a\nFAME={fame}\nKARMA={karma}\n}}\n");
    let folder = three("dfndata/npc/imps.dfn", [&imp("010", 1), &imp("020", 1), &imp("012", 2)]);
    let delay = |delay| format!("[SPELL 4]\n{{\nNAME=Heal\nDELAY={delay}\n}}\n");
    add(&folder, "dfndata/spells/spells.dfn", [&delay("5"), &delay("5"), &delay("0.5")]);
    merge_cleanly(&folder);
    let imp = shown(&folder, "mobile", "imp");
    assert_eq!((&imp["fame"], &imp["karma"]), (&json!([20, 20]), &json!([2, 2])));
}

#[test]
fn an_item_is_known_by_its_header_whatever_its_name_and_file() {
    let pan = |name, weight| format!("[0x097f]\n{{\nNAME={name}\nID=0x097f\nWEIGHT={weight}\n}}\n");
    let folder = Folder::with(&[
        ("base/dfndata/items/kitchen.dfn", &pan("frypan", 100)),
        ("mine/dfndata/items/kitchen.dfn", &pan("frypan", 300)),
        ("mine/dfndata/npc/cooks.dfn", "[cook]\n{\nID=0x190\nBACKPACK\nPACKITEM=0x097f\n}\n"),
        ("theirs/dfndata/items/cooking.dfn", &pan("skillet", 100).replace("0x097f", "0x097F")),
    ]);
    merge_cleanly(&folder);
    let items =
        folder.run(&["show", "merged", "item", "--fields", "id,weight,source.file", "--csv"]);
    assert_eq!(items.stdout, "id,weight,source.file\nskillet_0x097f,3,dfndata/items/cooking.dfn\n");
    assert_eq!(shown(&folder, "mobile", "cook")["pack_items"][0]["id"], "skillet_0x097f");
}

#[test]
fn spellings_and_dictionary_names_are_no_edits() {
    let folder = three(
        "dfndata/npc/imps.dfn",
        [
            "[imp]\n{\nID=0x4a\nNAME=an imp\nHOUSEKEY=16 2\n}\n",
            "[imp]\n{\nID=0x4a\nNAME=our imp\nHOUSEKEY=17 2\n}\n",
            "[imp]\n{\nID=0x4a\nNAME=#\nHOUSEKEY=0x10,2\n}\n",
        ],
    );
    folder
        .write("theirs/dictionaries/dictionary.ENG", "[DICTIONARY CLIENTMSG]\n{\n3074=an imp\n}\n");
    merge_cleanly(&folder);
    let imp = shown(&folder, "mobile", "imp");
    assert_eq!((&imp["name"], &imp["legacy"]), (&json!("our imp"), &json!({ "HOUSEKEY": "17 2" })));
}

#[test]
fn all_three_are_read_in_the_era_of_mine() {
    let imps = |fame| {
        format!(
            "[imp]\n{{\nGETLBR=imp_lbr\nGETAOS=imp_aos\n}}\n[imp_lbr]\n{{\nID=0x4a\nFAME={fame}\n}}\n\
             [imp_aos]\n{{\nID=0x4a\nFAME=1{fame}\n}}\n"
        )
    };
    let folder = three("dfndata/npc/imps.dfn", [&imps(1), &imps(1), &imps(2)]);
    folder.write("mine/uox.ini", "[system]\n{\nCORESHARDERA=aos\n}\n");
    assert_eq!(merge(&folder).exits(0).json(), json!({ "changed_records": 0, "conflicts": [] }));
    assert_eq!(shown(&folder, "mobile", "imp")["fame"], json!([12, 12]));
}
