//! Fields, lists, whole records, comments and files.

use serde_json::json;

use super::*;

const ITEMS: &str =
    "item = [{ id = 'a' }, { id = 'b' }, { id = 'c' }, { id = 'd' }, { id = 'e' }]\n";

fn with_items(texts: [&str; 3]) -> Folder {
    let folder = packs(texts);
    add(&folder, "templates/items.toml", [ITEMS; 3]);
    folder
}

#[test]
fn each_side_keeps_its_own_fields_and_a_conflict_keeps_mine() {
    let folder = packs([
        "mobile = [{ id = 'imp', body = 1, fame = 1, karma = 1, skills = { magery = 10, tactics = 10 } }]",
        "mobile = [{ id = 'imp', body = 1, fame = 2, skills = { magery = 20, tactics = 10 } }]",
        "mobile = [{ id = 'imp', body = 2, fame = 1, karma = 1, skills = { magery = 30, tactics = 40 } }]",
    ]);
    let expected = json!({
        "kind": "mobile", "id": "imp", "field": "skills.magery", "reason": "both_changed",
        "base": [10, 10], "mine": [20, 20], "theirs": [30, 30], "used_by": [],
    });
    assert_eq!(conflicts(&folder), [expected]);
    let imp = shown(&folder, "mobile", "imp");
    assert_eq!((&imp["body"], &imp["fame"], imp.get("karma")), (&json!([2]), &json!([2, 2]), None));
    assert_eq!(imp["skills"], json!({ "magery": [20, 20], "tactics": [40, 40] }));
    assert!(folder.read("merged/report.md").contains("| 10 | 20 | 30 |"));
    let run = folder.run(&["merge", "base", "mine", "theirs", "-o", "merged"]).exits(1);
    run.says("conflict: mobile imp, skills.magery")
        .says("  base    10\n  mine    20\n  theirs  30\n");
}

#[test]
fn lists_merge_by_entry() {
    let folder = with_items([
        "shop = [{ id = 's', sells = ['a', 'b', 'c'] }]
         loot = [{ id = 'l', entries = [{ item_id = 'a', weight = 1 }, { weight = 5 }] }]",
        "shop = [{ id = 's', sells = [{ id = 'a', price = 9 }, 'c', 'd'] }]
         loot = [{ id = 'l', entries = [{ item_id = 'a', weight = 2 }, { weight = 6 }] }]",
        "shop = [{ id = 's', sells = ['e', 'a', 'b', 'c'] }]
         loot = [{ id = 'l', entries = [{ item_id = 'b' }, { item_id = 'a', weight = 1, amount = 3 }, { weight = 5 }] }]",
    ]);
    merge_cleanly(&folder);
    assert_eq!(
        shown(&folder, "shop", "s")["sells"],
        json!(["e", { "id": "a", "price": 9 }, "c", "d"])
    );
    let entries = json!([{ "item_id": "b" }, { "weight": 2, "item_id": "a", "amount": [3, 3] }, { "weight": 6 }]);
    assert_eq!(shown(&folder, "loot", "l")["entries"], entries);
}

#[test]
fn an_entry_that_one_side_removed_and_the_other_changed_is_a_conflict() {
    let folder = with_items([
        "shop = [{ id = 's', sells = ['a', 'b'] }]",
        "shop = [{ id = 's', sells = ['a', { id = 'b', price = 9 }] }]",
        "shop = [{ id = 's', sells = ['a', 'c'] }]",
    ]);
    let found = conflicts(&folder);
    assert_eq!(
        (found.len(), &found[0]["field"], &found[0]["theirs"]),
        (1, &json!("sells.1"), &Json::Null)
    );
    assert_eq!(shown(&folder, "shop", "s")["sells"], json!(["a", "c", { "id": "b", "price": 9 }]));
}

#[test]
fn a_spawns_weights_stay_with_its_creatures_and_its_corners_with_each_other() {
    let spawn = |fields| format!("spawn = [{{ id = '1', max_npcs = 1, {fields} }}]");
    let folder = packs([
        &spawn("area = [0, 0, 9, 9], mobiles = ['a', 'b']"),
        &spawn("area = [1, 1, 9, 9], mobiles = ['a', 'b'], mobile_weights = [1, 7]"),
        &spawn("area = [50, 0, 59, 9], mobiles = ['c', 'a', 'b']"),
    ]);
    let mobiles =
        "mobile = [{ id = 'a', body = 1 }, { id = 'b', body = 1 }, { id = 'c', body = 1 }]";
    add(&folder, "templates/mobiles.toml", [mobiles; 3]);
    let found = conflicts(&folder);
    assert_eq!((found.len(), &found[0]["field"]), (1, &json!("area")));
    let spawn = shown(&folder, "spawn", "1");
    assert_eq!(spawn["area"], json!([1, 1, 9, 9]));
    assert_eq!(
        (&spawn["mobiles"], &spawn["mobile_weights"]),
        (&json!(["c", "a", "b"]), &json!([1, 1, 7]))
    );
}

#[test]
fn two_records_with_one_number_are_never_blended() {
    let folder = with_items([
        "spawn = [{ id = '1', name = 'Farm', items = ['a'] }]",
        "spawn = [{ id = '1', name = 'Farm', items = ['a'], max_items = 5 }, { id = '2', name = 'Mine' }, { id = '3' }]
         region = [{ id = 'keep', number = 9, guarded = true }]",
        "spawn = [{ id = '1', name = 'Crypt', items = ['b'] }, { id = '2', call = 4 }, { id = '3' }]
         region = [{ id = 'swamp', number = 9 }]",
    ]);
    let found = conflicts(&folder);
    let found: Vec<_> = found.iter().map(|it| (it["id"].clone(), it["reason"].clone())).collect();
    assert_eq!(found, ["1", "2", "keep"].map(|id| (json!(id), json!("same_number"))));
    assert_eq!(shown(&folder, "spawn", "1")["items"], json!(["a"]));
    assert_eq!(shown(&folder, "spawn", "2")["call"], 1);
}

#[test]
fn a_removed_record_goes_unless_the_other_side_changed_or_uses_it() {
    let base = "item = [{ id = 'unused' }, { id = 'edited' }, { id = 'gem' }, { id = 'ring' }]
                loot = [{ id = 'gems', entries = [{ item_id = 'gem' }] }]\n";
    let mine = base.replace("'edited'", "'edited', weight = 2").replace(", { id = 'ring' }", "")
        + "mobile = [{ id = 'imp', body = 1, loot = ['gems'] }]";
    let folder =
        packs([base, &mine, "item = [{ id = 'ring' }]\nshop = [{ id = 's', sells = ['ring'] }]"]);
    let found = conflicts(&folder);
    let mut found: Vec<_> =
        found.iter().map(|it| json!([it["id"], it["reason"], it["used_by"]])).collect();
    found.sort_by_key(Json::to_string);
    let expected = json!([
        ["edited", "removed_and_changed", []],
        ["gem", "still_used", ["loot gems"]],
        ["gems", "still_used", ["mobile imp"]],
        ["ring", "still_used", ["shop s"]],
    ]);
    assert_eq!(json!(found), expected);
    folder.run(&["check", "merged"]).exits(0);
    folder.run(&["show", "merged", "item", "unused"]).exits(2);
}

#[test]
fn a_base_of_another_era_counts_as_used() {
    let (imp, rat) = ("[IMP_AOS]\n{\nID=1\n}\n", "[rat]\n{\nID=2\n}\n");
    let base = format!("{imp}{rat}");
    let mine = format!("{base}[pet]\n{{\nGETLBR=rat\nGETAOS=imp_aos\n}}\n");
    let folder = three("dfndata/npc/a.dfn", [&base, &mine, rat]);
    let found = conflicts(&folder);
    let found: Vec<_> =
        found.iter().map(|it| json!([it["id"], it["reason"], it["used_by"]])).collect();
    assert_eq!(found, [json!(["imp_aos", "still_used", ["mobile pet"]])]);
}

#[test]
fn comments_of_both_sides_are_carried() {
    let folder = with_items([
        "# Old remark\n[[shop]]\nid = 's'\nsells = ['a']\n",
        "[[shop]]\nid = 's'\nsells = [\n  # Our best seller\n  'a',\n]\n",
        "# Old remark\n[[shop]]\nid = 's'\n# Restocked\nsells = ['b', 'a']\n",
    ]);
    merge_cleanly(&folder);
    let shop = folder.run(&["show", "merged", "shop", "s"]).exits(0).stdout;
    assert!(
        shop.contains("# Restocked\nsells = [\n  \"b\",\n  # Our best seller\n  \"a\",\n]"),
        "{shop}"
    );
    assert!(!shop.contains("Old remark"), "{shop}");
}

#[test]
fn scripts_merge_by_line() {
    let folder = with_items([""; 3]);
    let script = |a, b| format!("local a = {a}\n\nlocal b = {b}\n\nreturn {{}}\n");
    add(&folder, "scripts/apart.lua", [&script(1, 1), &script(2, 1), &script(1, 3)]);
    add(&folder, "scripts/same.lua", [&script(1, 1), &script(2, 1), &script(3, 1)]);
    let found = conflicts(&folder);
    assert_eq!((found.len(), &found[0]["id"]), (1, &json!("scripts/same.lua")));
    assert_eq!(folder.read("merged/scripts/apart.lua"), script(2, 3));
    assert_eq!(folder.read("merged/scripts/same.lua"), script(2, 1));
}

#[test]
fn spell_lists_in_files_of_different_names_are_one_system() {
    let folder = Folder::with(&[
        ("old.csv", "Name,Level,School\nSpark,1,Evocation\n"),
        ("ours.csv", "Name,Level,School\nMist,2,Illusion\nSpark,3,Evocation\n"),
        ("new.csv", "Name,Level,School\nSpark,1,Conjuration\n"),
    ]);
    folder.run(&["merge", "old.csv", "ours.csv", "new.csv", "-o", "merged"]).exits(0);
    let spells = folder.run(&[
        "show",
        "merged",
        "spell",
        "--fields",
        "key,level,school",
        "--sort",
        "key",
        "--csv",
    ]);
    assert_eq!(spells.stdout, "key,level,school\nmist,2,illusion\nspark,3,conjuration\n");
}

#[test]
fn an_input_that_cannot_be_read_in_full_is_not_merged() {
    let item = "item = [{ id = 'a', weight = 1 }]";
    let folder = packs([item, "item = [{ id = 'a', weight = 'heavy' }]", item]);
    merge(&folder).exits(1).says("MINE could not be read in full");
    assert!(!folder.path("merged").exists());
}

#[test]
fn no_input_is_written_over() {
    let folder = with_items([""; 3]);
    folder.run(&["convert", "theirs", "-o", "new"]).exits(0);
    folder
        .run(&["merge", "base", "mine", "new", "-o", "new"])
        .exits(2)
        .says("is an input of this run");
}
