//! The rules for UOX3 sources, on the cases that their examples leave out.

use super::{RATS, findings, places, text};
use crate::support::Folder;

const GOODS: &str = "dfndata/items/goods.dfn";
const SPELLS: &str = "dfndata/spells/spells.dfn";
const CREATURES: &str = "dfndata/creatures/creatures.dfn";
const COLORS: &str = "dfndata/colors/colors.dfn";

/// The pack's rule that most of these short NPCs break, having no `ID`. It has its own tests.
const NO_BODY: &str = "missing-body";

/// A file in which `|` ends a line and `'` stands for a list's own `|`.
fn lines(short: &str) -> String {
    short.replace('|', "\n").replace('\'', "|") + "\n"
}

fn shard(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("dfndata/npc/bats.dfn", "[bat]\n{\nID=0x13d\n}\n")]);
    files.iter().for_each(|(path, short)| folder.write(path, lines(short)));
    folder
}

/// Asserts all that is found in each file, as `rule:line`.
#[track_caller]
fn assert_finds(cases: &[(&str, &str, &str)]) {
    for &(path, short, expected) in cases {
        let mut found = places(&shard(&[(path, short)]), &["."]);
        found.retain(|place| !place.starts_with(NO_BODY));
        assert_eq!(found.join(" "), expected, "{short}");
    }
}

fn helps(folder: &Folder) -> Vec<String> {
    let all = findings(folder, &["."]);
    let of_sources = all.iter().filter(|found| text(found, "rule") != NO_BODY);
    of_sources.map(|found| text(found, "help").to_owned()).collect()
}

#[test]
fn a_broken_block_costs_one_finding_and_the_next_is_still_checked() {
    assert_finds(&[
        (RATS, "[a]|{|FAME=1|[b]|{|FAME=2|}|[c]|{|FAMAE=3|}", "unclosed-block:1 unknown-tag:10"),
        (RATS, "[a]|FAME=1|}|[b]|{|FAME=2|}|[c]|{|FAMAE=3|}", "missing-brace:1 unknown-tag:10"),
        (RATS, "[a]{|FAME=1|KARMA=1|}|[c]|{|FAMAE=3|}", "text-after-header:1 unknown-tag:7"),
        (RATS, "a]|{|FAME=1|}|[c]|{|FAMAE=3|}", "stray-text:1 unknown-tag:7"),
        (RATS, "[a]|{|FAME=1", "unclosed-block:1"),
    ]);
}

#[test]
fn numbers_are_judged_as_the_server_reads_them() {
    assert_finds(&[
        (
            RATS,
            "[a]|{|STR=5-9|INT=08|FAME=1.5|}",
            "malformed-number:3 malformed-number:4 malformed-number:5",
        ),
        (RATS, "[a]|{|LOCKPICKING=350 580|TACTICS=580 350|}", "malformed-number:3"),
        (RATS, "[a]|{|SPADELAY=200|KARMA=-32768|}", "number-wraps:3"),
        (RATS, "[a]|{|ID=0x1  0x2|WALKINGSPEED=fast|}", "fatal-value:3 fatal-value:4"),
        (GOODS, "[a]|{|VALUE=20 35|COLOR=0x1175|}", "implausible-value:3 implausible-value:4"),
        (GOODS, "[a]|{|}|[LOOTLIST b]|{|x'a|2'a,3 1|}", "malformed-number:6 backward-range:7"),
    ]);
    let folder = shard(&[(RATS, "[a]|{|ID=0x1|SKIN=0455|}")]);
    assert_eq!(places(&folder, &[".", "--uox3-version", "0.99.3"]), [""; 0]);
}

#[test]
fn creature_and_colour_sections_are_checked() {
    assert_finds(&[
        (
            CREATURES,
            "[CREATURE 1]|{|ICON=0x|SOUND_DEI=1|MOVEMENT=AIR|FLIES=0|}",
            "malformed-number:3 unknown-tag:4 unknown-word:5 ignored-value:6",
        ),
        (CREATURES, "[CREATURE 0x11]|{|ICON=1|}|[CREATURE 17]|{|ICON=2|}", "duplicate-header:5"),
        (COLORS, "[RANDOMCOLOR 1]|{|0x0455|red|0x10000|}", "malformed-number:4 number-wraps:5"),
        (COLORS, "[RANDOMCOLOUR 1]|{|0x0455|}", "unread-block:1"),
    ]);
}

#[test]
fn the_idioms_of_stock_data_are_no_faults() {
    assert_finds(&[
        (RATS, "[a]|{ A title|NAME=a rat|NAMELIST=1|}|[RANDOMNAME 1]|{|Nib|}|EOF", ""),
        (RATS, "[ghost]|{|SKIN=0x4001|}|[wraith]|{|SKIN=0x6677|FLEEAT=-1|}", ""),
        (RATS, "[loot]|{|GOLD=5|}|[a]|{|BACKPACK|GET=loot|}", ""),
        (GOODS, "[log]|{|VALUE=0 1|}|[base_item]|{|NAME=|}", ""),
        (GOODS, "[old]|{|ID=0x1|}|[deed]|{|ID=0x2|NAME=deed|GETLBR=old|}", ""),
        ("dfndata/carve/carve.dfn", "[CARVE HUMAN]|{|}", ""),
    ]);
}

#[test]
fn an_eras_get_that_brings_more_than_it_replaces_is_out_of_place() {
    assert_finds(&[(
        GOODS,
        "[old]|{|ID=0x1|WEIGHT=5|}|[deed]|{|ID=0x2|GETLBR=old|}",
        "get-overwrites:8",
    )]);
}

#[test]
fn references_are_followed_in_every_era_and_from_every_folder() {
    let folder = shard(&[
        (RATS, "[a]|{|GET=bat|GETTOL=bta|}"),
        (GOODS, "[crown]|{|ID=0x0eed|}|[0x0eed]|{|ID=0x0eed|}"),
        ("dfndata/create/hats.dfn", "[ITEM 1]|{|SKILL=34|ADDITEM=crwon,2|}"),
        ("dfndata/newbie/start.dfn", "[DEFAULT ALL]|{|PACKITEM=0xeed,100|EQUIPITEM=crown|}"),
        ("dfndata/spawn/cave.dfn", "[REGIONSPAWN 1]|{|MAXNPCS=1|NPC=bat|NPCLIST=bat|}"),
    ]);
    let expected = [
        "did you mean `crown`?",
        "did you mean `0x0eed`?",
        "did you mean `bat`?",
        "there is [bat] in npc, which is another kind of block",
    ];
    assert_eq!(helps(&folder), expected);
}

#[test]
fn a_name_is_not_mistaken_for_its_neighbour_in_a_series() {
    let folder = shard(&[(RATS, "[cave_19]|{|ID=0x1|}|[a]|{|GET=cave_49|}")]);
    assert_eq!(helps(&folder), ["add that block, or correct or remove the name"]);
}

#[test]
fn a_block_that_a_brace_has_cost_is_one_finding_however_many_name_it() {
    let users = "[b]|{|GET=rat|}|[NPCLIST c]|{|rat|rat|}";
    for (broken, expected) in [
        ("[a]|{|[rat]|{|FAME=1|}", "unclosed-block:1"),
        ("[NPCLIST a]|{|bat|[rat]|{|FAME=1|KARMA=1|}", "unclosed-block:1"),
        ("[a]|FAME=1|}|[rat]|{|}", "missing-brace:1"),
        ("[rat] {|FAME=1|}", "text-after-header:1"),
        ("[rat|{|FAME=1|}", "stray-text:1"),
        ("rat]|{|FAME=1|}", "stray-text:1"),
        ("[rat]|{|}|BACKPACK|}|[a]|{|GET=rat|GOLD=5|}", "stray-text:4"),
    ] {
        assert_finds(&[(RATS, &format!("{broken}|{users}"), expected)]);
    }
}

#[test]
fn a_conversion_follows_the_server_past_a_missing_brace_and_names_the_cause() {
    let folder = shard(&[(RATS, "[a]|{|[rat]|{|}|[b]|{|GET=rat|}")]);
    folder.run(&["convert", "dfndata", "-o", "pack"]).exits(0);
    assert!(folder.read("pack/report.md").contains("the server misses its header at"));
    assert!(!folder.read("pack/templates/mobiles/rats.toml").contains("id = \"rat\""));
}

#[test]
fn a_merge_conflict_is_one_finding_and_the_rest_is_still_checked() {
    let (ours, theirs) = ("<<<<<<< HEAD", ">>>>>>> tuning");
    let in_a_block = format!("[a]|{{|{ours}|FAME=1|''''''' base|FAME=3|=======|FAME=2|{theirs}|}}");
    let across_braces = format!("{ours}|[a]|{{|FAME=1|=======|[a]|{{|FAME=2|{theirs}|}}");
    let left_behind = format!("[a]|{{|FAME=1|{theirs}|}}");
    assert_finds(&[
        (RATS, &format!("{in_a_block}|[c]|{{|FAMAE=3|}}"), "merge-conflict:3 unknown-tag:13"),
        (RATS, &across_braces, "merge-conflict:1"),
        (RATS, &left_behind, "merge-conflict:4"),
    ]);
}

#[test]
fn an_old_release_does_not_know_newer_tags() {
    let folder = shard(&[(RATS, "[b]|{|GETLBR=bat|ORIGIN=uo|}")]);
    assert_eq!(places(&folder, &["."]), [""; 0]);
    assert_eq!(
        places(&folder, &[".", "--uox3-version", "0.99.5"]),
        ["unknown-tag:3", "unknown-tag:4"]
    );
    folder.run(&["check", ".", "--uox3-version", "0.99.5"]).says("0.99.5 does not know `GETLBR`");
}

#[test]
fn fixing_leaves_a_block_that_gets_itself_and_names_its_twin() {
    let helms = "[helm_ew]|{|ID=0x140a|}|[helm_ns]|{|GET=helm_ns|ID=0x140b|}";
    let folder = shard(&[(GOODS, helms)]);
    assert_eq!(places(&folder, &[".", "--fix"]), ["get-cycle:7"]);
    assert_eq!(folder.read(GOODS), lines(helms));
    assert_eq!(helps(&folder), ["did you mean `helm_ew`?"]);
}

#[test]
fn a_number_that_has_lost_its_hex_prefix_is_offered_it() {
    assert_eq!(helps(&shard(&[(RATS, "[lich]|{|ID=0018|}")])), ["did you mean `18` or `0x0018`?"]);
}

#[test]
fn every_one_of_many_slips_among_many_names_gets_its_suggestion() {
    let block = |n| format!("[rat_{n}]|{{|ID=0x1|}}|[heir_{n}]|{{|GET=rta_{n}|}}|");
    let folder = shard(&[(RATS, &(1000..3000).map(block).collect::<String>())]);
    let expected: Vec<_> = (1000..3000).map(|n| format!("did you mean `rat_{n}`?")).collect();
    assert_eq!(helps(&folder), expected);
}

#[test]
fn a_fault_in_a_base_is_reported_once_where_it_is_written() {
    let heirs = "[a]|{|GET=base|}|[b]|{|GET=base|}|[c]|{|GET=a b|}";
    assert_finds(&[
        (RATS, &format!("[base]|{{|TACTICS=9500|}}|{heirs}"), "implausible-value:3"),
        (RATS, &format!("[base]|{{|GOLD=5|}}|{heirs}"), "missing-holder:3"),
        (RATS, &format!("[base]|{{|INT=50|SPATTACK=4|}}|{heirs}"), "powerless-caster:4"),
    ]);
}

#[test]
fn an_era_gap_is_judged_for_the_era_that_is_read() {
    let folder = shard(&[(RATS, "[a]|{|GETLBR=bat|}")]);
    assert_eq!(places(&folder, &["."]), [""; 0]);
    assert_eq!(places(&folder, &[".", "--era", "ml"]), ["era-gap:1"]);
}

#[test]
fn a_long_cycle_is_an_error_in_the_era_that_is_read_and_a_warning_in_others() {
    let folder = shard(&[(RATS, "[a]|{|GET=bat|GETAOS=b|}|[b]|{|GET=a|}")]);
    folder.run(&["check", "."]).exits(0).says("warning[get-cycle]").says("in era aos");
    folder.run(&["check", ".", "--era", "aos"]).exits(1).says("error[inheritance-cycle]");
}

#[test]
fn the_rules_of_magic_point_at_the_tag_in_a_definition_file() {
    let fireball = "[SPELL 18]|{|ENABLE=1|CIRCLE=2|LOSKILL=600|HISKILL=200|FLAGS=0x89|}";
    let mut found = places(&shard(&[(SPELLS, fireball)]), &["."]);
    found.retain(|place| place.starts_with("id-") || place.starts_with("upside-"));
    assert!(
        matches!(&found[..], [circle, window] if circle == "id-outside-circle:4"
        && ["upside-down-window:5", "upside-down-window:6"].contains(&&**window)),
        "{found:?}"
    );
}
