//! Taking a customised UOX3 0.99.3 to the current release.

use std::fs;

use super::*;
use crate::support::{corpus, files_in};
use Change::{Add, Append, Delete, Remove, Replace, Set};

/// An edit to DFN files, in terms that fit both releases.
enum Change {
    /// Gives a tag this value, on its line if the block has one and else at the end.
    Set(&'static str, &'static str),
    /// Adds a line at the end of the block.
    Append(&'static str),
    /// Takes a line out.
    Remove(&'static str),
    /// Replaces a line, given for 0.99.3 and then for the current release.
    Replace(&'static str, [&'static str; 2]),
    /// Adds the block, with these lines.
    Add(&'static str),
    /// Takes the block away.
    Delete,
}

/// The folder below `dfndata`, the header, and the change.
const CHANGES: [(&str, &str, Change); 30] = [
    ("npc", "lich", Set("STR", "300 350")),
    ("npc", "lich", Append("LOOT=reagents,3")),
    ("npc", "lich", Remove("LOOT=lowlevelscrolls")),
    ("npc", "direwolf", Set("NAME", "a grey terror")),
    ("npc", "direwolf", Set("TOTAME", "950")),
    ("npc", "direwolf", Remove("RUNS")),
    ("npc", "ogre", Set("MAGERY", "300 400")),
    ("npc", "troll", Set("KARMA", "-5000")),
    ("npc", "rat", Set("TAMEDHUNGER", "900 10")),
    // The current release has moved all of the orc into bases, and to another file.
    ("npc", "orc", Set("CARVE", "76")),
    ("npc", "gazer", Append("CUSTOMINTTAG=bounty 40")),
    ("npc", "evilmage", Append("PACKITEM=0x097f")),
    ("npc", "NPCLIST weakforestlist", Append("our_boss")),
    ("npc", "NPCLIST weakforestlist", Remove("wisp")),
    ("npc", "our_boss", Add("GET=lich\nNAME=the Pale King\nHPMAX=900\nLOOT=our_hoard")),
    ("items", "LOOTLIST our_hoard", Add("3|blank\n2|0x13b5\n1|our_blade")),
    ("items", "our_blade", Add("GET=0x13ff\nNAME=Dawn\nCOLOR=0x0501")),
    ("items", "0x0f7a", Set("value", "12 5")),
    ("items", "0x0f0e", Set("restock", "99")),
    ("items", "0x09d0", Set("name", "russet")),
    // The ids of these two come from names, which the current release has changed.
    ("items", "0x097f", Set("weight", "400")),
    ("items", "0x13b5", Set("spd", "50")),
    ("items", "LOOTLIST reagents", Replace("0x0f84", ["0x0f84,2 5"; 2])),
    ("items", "SHOPLIST BakerShopping", Append("SELLITEM=0x09d0")),
    ("items", "SHOPLIST BakerShopping", Remove("RSHOPITEM=0x1041")),
    ("spells", "SPELL 18", Set("MANA", "14")),
    ("spells", "SPELL 5", Replace("DELAY=", ["DELAY=20", "DELAY=2.0"])),
    ("carve", "CARVE 5", Replace("ADDITEM=0x1078,15", ["ADDITEM=0x1078,20"; 2])),
    ("colors", "RANDOMCOLOR 11", Append("0x0481")),
    ("items", "0xc006", Delete),
];

/// Copies a release to `name` with all the changes. `release` is 0 for 0.99.3 and 1 for the current.
fn customise(folder: &Folder, name: &str, release: usize) {
    folder.copy_in(&corpus(["uox3/0.99.3", "uox3/current"][release]), name);
    let latin1 = |bytes: Vec<u8>| bytes.into_iter().map(char::from).collect::<String>();
    for (category, header, change) in &CHANGES {
        let (below, header) = (format!("{name}/dfndata/{category}"), format!("[{header}]"));
        if let Add(lines) = change {
            let path = format!("{below}/ours.dfn");
            let earlier = fs::read_to_string(folder.path(&path)).unwrap_or_default();
            folder.write(&path, format!("{earlier}{header}\n{{\n{lines}\n}}\n"));
            continue;
        }
        let mut blocks = 0;
        let files = files_in(&folder.path(&below)).into_iter();
        for (path, bytes) in files.filter(|(path, _)| path.ends_with(".dfn")) {
            let text = latin1(bytes);
            let mut lines: Vec<String> = text.lines().map(Into::into).collect();
            let opens = |two: &[String]| {
                two[0].trim().eq_ignore_ascii_case(&header) && two[1].starts_with('{')
            };
            let Some(start) = lines.windows(2).position(opens) else { continue };
            apply(change, &mut lines, start, release);
            let bytes: Vec<u8> = lines.join("\n").chars().map(|letter| letter as u8).collect();
            folder.write(&format!("{below}/{path}"), bytes);
            blocks += 1;
        }
        assert!(blocks > 0, "{name} has no {header}");
    }
}

fn apply(change: &Change, lines: &mut Vec<String>, start: usize, release: usize) {
    let end = start + lines[start..].iter().position(|line| line.starts_with('}')).unwrap();
    let find = |wanted: &str| (start..end).find(|&at| lines[at].starts_with(wanted));
    match change {
        Set(tag, value) => match find(&format!("{tag}=")) {
            Some(at) => lines[at] = format!("{tag}={value}"),
            None => lines.insert(end, format!("{tag}={value}")),
        },
        Append(line) => lines.insert(end, (*line).into()),
        Remove(line) => drop(lines.remove(find(line).unwrap())),
        Replace(old, new) => {
            let at = find(old).unwrap();
            lines[at] = new[release].into();
        }
        Delete => drop(lines.drain(start..=end)),
        Add(_) => unreachable!("it has no block to edit"),
    }
}

#[test]
#[ignore = "needs the corpus"]
fn thirty_changes_to_an_old_release_give_the_current_one_with_those_changes() {
    let folder = Folder::new();
    customise(&folder, "mine", 0);
    customise(&folder, "expected", 1);
    let (base, theirs) = (corpus("uox3/0.99.3"), corpus("uox3/current"));
    let run = folder.run(&["merge", &base, "mine", &theirs, "-o", "merged", "--json"]);
    assert_eq!(run.exits(0).json()["conflicts"], serde_json::json!([]));
    let differences = folder.run(&["diff", "expected", "merged", "--json"]).exits(0).json();
    // The lich's LOOT lines are also kept as the release spelt them, which no edit of `loot` updates.
    let is_spelling = |change: &&Json| {
        change["id"] == "lich"
            && change["field"].as_str().is_some_and(|it| it.starts_with("legacy.LOOT."))
    };
    let in_game: Vec<_> =
        differences.as_array().unwrap().iter().filter(|it| !is_spelling(it)).collect();
    assert_eq!(in_game, [] as [&Json; 0]);
}
