//! Slips in the world's folders that cost exactly one finding, beside the lines that were meant.

use super::places;
use crate::support::Folder;

const RACES: &str = "dfndata/race/races.dfn";
const REGIONS: &str = "dfndata/regions/regions.dfn";
const RECIPES: &str = "dfndata/create/crafts.dfn";

/// Checks a shard whose first file has `good`, and then `bad`, in place of its `@`. A `|` ends a
/// line. Only the second may bring a finding, which is `expected`.
#[track_caller]
fn costs_one(files: &[(&str, &str)], good: &str, bad: &str, expected: &str) {
    let found = |line: &str| {
        let folder = Folder::new();
        for (path, text) in files {
            folder.write(&format!("shard/{path}"), text.replace('@', line).replace('|', "\n"));
        }
        places(&folder, &["shard"])
    };
    assert_eq!(found(good), [""; 0], "{good}");
    assert_eq!(found(bad), [expected], "{bad}");
}

#[test]
fn a_skill_bonus_is_a_position_in_the_combat_mods() {
    let usual = [(RACES, "[RACE 0]|{|@|}|")];
    costs_one(&usual, "MAGERYG=3", "MAGERYG=10", "implausible-value:3");
    let own = [(RACES, "[RACE 0]|{|@|}|[COMBAT MODS]|{|MODCOUNT=5|A=0|B=5|C=10|D=15|E=20|}|")];
    costs_one(&own, "MININGG=4", "MININGG=5", "implausible-value:3");
}

#[test]
fn hunger_and_thirst_need_both_numbers() {
    let race = [(RACES, "[RACE 0]|{|@|}|")];
    costs_one(&race, "HUNGER=6000,2", "HUNGER=6000", "ignored-value:3");
    costs_one(&race, "THIRST=0", "THIRST=6000", "ignored-value:3");
}

#[test]
fn a_range_of_hues_ascends() {
    let race = [(RACES, "[RACE 0]|{|SKINMIN=0x3ea|@|}|")];
    costs_one(&race, "SKINMAX=0x422", "SKINMAX=422", "reversed-limits:3");
}

#[test]
fn a_preferred_ore_is_spelt_as_in_the_list() {
    let ores = ("dfndata/skills/skills.dfn", "[ORE_LIST]|{|Iron|}|[Iron]|{|MINSKILL=0|}|");
    let files = [(REGIONS, "[REGION 255]|{|@|}|"), ores];
    costs_one(&files, "OREPREF=Iron,5", "OREPREF=iron,5", "unknown-word:3");
}

#[test]
fn a_price_follows_its_class_of_goods() {
    let region = [(REGIONS, "[REGION 255]|{|@|BUYABLE=10|}|")];
    costs_one(&region, "GOOD=1", "NAME=Tarn", "tag-order:4");
    costs_one(&region, "NAME=Tarn|GOOD=1", "GOOD=1|NAME=Tarn", "tag-order:5");
    costs_one(&region, "GOOD=1", "GOODS=1", "unknown-tag:3");
}

#[test]
fn an_amount_is_not_zero() {
    let item = ("dfndata/items/goods.dfn", "[dagger]|{|ID=0x0f51|}|");
    let recipe = [(RECIPES, "[ITEM 1]|{|@|SKILL=7 100 500|ADDITEM=dagger|}|"), item];
    costs_one(&recipe, "RESOURCE=0x1bf2 1", "RESOURCE=0x1bf2 0", "implausible-value:3");
    let set = [("dfndata/newbie/newbie.dfn", "[DEFAULT ALL]|{|@|}|"), item];
    costs_one(&set, "PACKITEM=dagger,1", "PACKITEM=dagger,0", "implausible-value:3");
}

#[test]
fn a_swapped_window_is_not_also_in_the_wrong_unit() {
    let item = ("dfndata/items/goods.dfn", "[dagger]|{|ID=0x0f51|}|");
    let recipe = [(RECIPES, "[ITEM 1]|{|@|ADDITEM=dagger|}|"), item];
    costs_one(&recipe, "SKILL=7 100 500", "SKILL=7 500 100", "upside-down-window:3");
}

#[test]
fn a_misspelt_holder_is_not_also_missing() {
    let fitting = [("dfndata/house/houses.dfn", "[HOUSE ITEM 1]|{|@|LOCK|}|")];
    costs_one(&fitting, "ITEM=door", "ITEMM=door", "unknown-tag:3");
}

#[test]
fn a_script_without_its_equals_sign_is_not_also_missing() {
    let files = [
        ("js/jse_fileassociations.scp", "[SCRIPT_LIST]|{|@|}|"),
        ("js/npc/rat.js", "// The rat's script.|"),
        ("dfndata/npc/rats.dfn", "[rat]|{|ID=0xee|}|"),
    ];
    costs_one(&files, "3000=npc/rat.js", "3000 npc/rat.js", "malformed-number:3");
}
