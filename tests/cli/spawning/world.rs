//! The arena among a shard's regions, races and recipes.

use crate::support::{Folder, repository};

/// What `get` prints while these lines are played on the sample shard.
fn play(options: &[&str], lines: &str) -> Vec<String> {
    let shard = repository("fixtures/uox3");
    let arguments = [&["play", &shard, "--seed", "1"], options].concat();
    let run = Folder::new().run_with_input(&arguments, lines).exits(0);
    run.stdout.lines().filter_map(|line| Some(line.split_once(" = ")?.1.to_owned())).collect()
}

#[test]
fn a_named_region_brings_its_rules() {
    let lines = "place rune rune in caster\ncast fireball at target\nget refusal\ncast mark at rune\nget refusal arena.region\n";
    assert_eq!(play(&["--region", "emberfall"], lines), ["in_town", "none", "1"]);
    assert_eq!(play(&["--region", "Old Kilns"], lines), ["none", "no_way_out", "2"]);
    assert_eq!(play(&[], lines), ["none", "none", "none"]);
}

#[test]
fn at_a_place_each_tile_is_in_its_own_region() {
    assert_eq!(
        play(&["--at", "Emberfall square"], "get arena.place target.region\n"),
        ["1230,1225", "1"]
    );
    // The town ends at x = 1280, so the target stands outside it and the caster inside.
    let lines = "get caster.region target.region\ncast fireball at target\nget refusal\n\
                 set caster.at=3,0 caster.magery=120\ncast fireball at target\nget outcome\n\
                 spawn citizen player at 1,0 criminal=true\nspawn outlaw player at 5,0 criminal=true\n\
                 cast earthquake\nwait 5\nget citizen.hits outlaw.hits\n";
    let values = play(&["--at", "1279,1200"], lines);
    assert_eq!(values[..5], ["1", "255", "in_town", "success", "100"]);
    assert_ne!(values[5], "100");
}

#[test]
fn cast_and_simulate_take_a_region_and_name_an_unknown_one() {
    let (folder, shard) = (Folder::new(), repository("fixtures/uox3"));
    let cast = folder.run(&["cast", &shard, "fireball", "--region", "1"]).exits(0);
    cast.says("Emberfall: guarded, no harmful magic").says("Outcome: refused");
    let trials = folder.run(&["simulate", &shard, "fireball", "--at", "1", "-n", "5", "--json"]);
    assert_eq!(trials.json()["outcomes"]["refused"], 5);
    folder
        .run(&["cast", &shard, "heal", "--region", "atlantis"])
        .exits(2)
        .says("no region `atlantis`");
}

#[test]
fn a_race_raises_pools_and_skills() {
    assert_eq!(
        play(&[], "set caster.race=cinderkin\nget caster.max_mana caster.mana\n"),
        ["115", "115"]
    );

    let race = "[[race]]\nid = \"7\"\nhits_percent = 50\nskill_bonuses = { magery = 20 }\n\n\
                [[mobile]]\nid = \"adept\"\nrace_id = 7\nstrength = 80\nintelligence = 50\nskills = { magery = 50 }\n";
    let folder = Folder::with(&[("pack.toml", "format = 2\n"), ("data/adept.toml", race)]);
    let cast = folder.run(&["cast", ".", "--preset", "magery", "fireball", "--caster", "adept"]);
    cast.exits(0).says("hits 120/120").says("magery: 60 in");
}

#[test]
fn inscription_follows_the_shards_recipe() {
    // The recipe takes a blank scroll and a black pearl, no mana, and 10 to 50 points.
    let lines = "set caster.items.blank_scroll=1\nscribe fireball\n\
                 get caster.items.blank_scroll caster.spent caster.mana\n\
                 scribe fireball\nget refusal\nscribe lightning\nget refusal\n\
                 set caster.inscription=0 caster.int=1 caster.dex=1\nscribe fireball\nget refusal\n";
    assert_eq!(play(&[], lines), ["0", "2", "100", "no_materials", "not_inscribable", "unskilled"]);
}
