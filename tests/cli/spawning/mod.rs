//! Creatures from templates, and draws from lists.

mod observed;
mod world;

use std::sync::Arc;

use spellwright_convert::{Numbers, ReadOptions};
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::{Arena, Lists, Setup, Venue};

use crate::support::Folder;

const NPCS: &str = "\
[rat]\n{\nID=0xee\nSTR=10\n}\n[bat]\n{\nID=0x27\nSTR=10\n}\n[vermin]\n{\nNPCLIST=vermin\n}\n\
[NPCLIST vermin]\n{\nrat\nNPCLIST=fliers\n}\n[NPCLIST fliers]\n{\nbat\n}\n\
[titan]\n{\nID=0x4c\nSTR=950\nHPMAX=39000\n}\n";

const ITEMS: &str = "\
[plate]\n{\nID=0x1415\n}\n[cap]\n{\nID=0x1718\n}\n\
[LOOTLIST even]\n{\nplate\ncap\n}\n\
[LOOTLIST weighted]\n{\n2|plate\n4|blank\n2|cap\n}\n\
[LOOTLIST nesting]\n{\nLOOTLIST=even\n}\n";

const SPELLS: &str = "[SPELL 18]\n{\nNAME=Fireball\nENABLE=1\nCIRCLE=3\nBASEDMG=17\n}\n";

const KNIGHT: &str = r#"
[[mobile]]
id = "knight"
strength = 80
dexterity = 50
intelligence = 20
mana = 33
equipment = [{ items = ["plate"] }, { items = ["cap"] }, { items = ["spare_plate"] }]
"#;

const ARMOR: &str = r#"
[[item]]
id = "plate"
layer = "inner_torso"
strength_bonus = 5
dexterity_bonus = -8

[[item]]
id = "spare_plate"
base_id = "plate"

[[item]]
id = "cap"
intelligence_bonus = 7
"#;

fn read(path: &std::path::Path, numbers: Numbers) -> Arc<Rulebook> {
    let mut options = ReadOptions::default();
    options.numbers = Some(numbers);
    Rulebook::new(spellwright_convert::read(&[path.into()], &options).unwrap().pack)
}

fn shard(numbers: Numbers) -> Arc<Rulebook> {
    let folder = Folder::with(&[
        ("s/dfndata/npc/all.dfn", NPCS),
        ("s/dfndata/items/all.dfn", ITEMS),
        ("s/dfndata/spells/spells.dfn", SPELLS),
    ]);
    read(&folder.path("s"), numbers)
}

/// An arena whose `target` is a fresh roll of a template.
fn spawn<'a>(venue: &'a Venue<'a>, template: &str, seed: u64) -> Arena<'a> {
    let mut setup = Setup::default();
    (setup.caster, setup.target) = (Some("player".into()), Some(template.into()));
    setup.arena(venue, seed).unwrap()
}

#[test]
fn worn_items_change_stats_and_the_pools_that_follow_them() {
    let folder = Folder::with(&[
        ("p/pack.toml", "format = 1"),
        ("p/templates/mobiles/all.toml", KNIGHT),
        ("p/templates/items/all.toml", ARMOR),
    ]);
    let book = read(&folder.path("p"), Numbers::Shard);
    let venue = Venue::new(&book);
    let knight = spawn(&venue, "knight", 1);
    let keys = ["strength", "dexterity", "intelligence", "hits", "max_stamina", "max_mana"];
    let values = keys.map(|key| knight.get(&format!("target.{key}")).unwrap());
    assert_eq!(values, ["85", "42", "27", "85", "42", "33"]);
}

#[test]
fn uox3_drops_a_maximum_above_32767() {
    let book = shard(Numbers::Shard);
    assert_eq!(spawn(&Venue::new(&book), "titan", 1).get("target.max_hits").unwrap(), "950");
}

#[test]
fn the_second_of_two_equal_lines_spawns_three_times_in_four_on_uox3() {
    // Each range is four standard deviations wide on either side.
    for (numbers, expected) in [(Numbers::Shard, 265..=335), (Numbers::Classic, 160..=240)] {
        let book = shard(numbers);
        let venue = Venue::new(&book);
        let is_bat =
            |&seed: &u64| spawn(&venue, "vermin", seed).get("target.template").unwrap() == "bat";
        let bats = (0..400).filter(is_bat).count();
        assert!(expected.contains(&bats), "{numbers:?}: {bats}");
    }
}

#[test]
fn loot_chances_follow_the_server_that_the_pack_follows() {
    for (numbers, weighted, nests) in
        [(Numbers::Shard, [0.125, 0.5, 0.375], false), (Numbers::Classic, [0.25, 0.5, 0.25], true)]
    {
        let book = shard(numbers);
        let lists = Lists::new(book.pack());
        let list = |id: &str| book.pack().loots.iter().find(|list| list.id == id).unwrap();
        let chances =
            |id| lists.loot(list(id)).chances().iter().map(|line| line.0).collect::<Vec<_>>();
        assert_eq!((chances("even"), chances("weighted")), (vec![0.5, 0.5], weighted.to_vec()));
        assert_eq!(lists.nested(&list("nesting").entries[0]).is_some(), nests);
    }
}

#[test]
fn show_gives_the_maximum_that_the_server_uses() {
    let folder = Folder::with(&[("s/dfndata/npc/all.dfn", NPCS)]);
    for (numbers, hits) in [("shard", "hits = 950\n"), ("classic", "hits = 39000\n")] {
        let shown = folder.run(&["show", "s", "mobile", "titan", "--numbers", numbers]).exits(0);
        assert!(shown.stdout.contains(hits), "{}", shown.stdout);
    }
}
