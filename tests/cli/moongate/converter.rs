//! The stock shard's export beside the output of Moongate's own converter.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use toml::Value;

use super::loader::values::{at, dice, number, range, texts};
use super::loader::{self, Root};
use crate::support::{Folder, corpus, files_in};

fn their_root() -> String {
    corpus("moongate-convert/root")
}

/// The rows of one of the converter's tables, by column name.
fn rows(file: &str) -> Vec<BTreeMap<String, String>> {
    let text = fs::read_to_string(corpus(&format!("moongate-convert/{file}"))).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let columns: Vec<String> = lines.next().unwrap().collect();
    lines.map(|cells| columns.iter().cloned().zip(cells).collect()).collect()
}

fn export(folder: &Folder, release: &str, destination: [&str; 2]) -> Root {
    let shard = corpus(&format!("uox3/{release}"));
    let command = ["export", &shard, "--numbers", "classic", "--to", "moongate"];
    folder.run(&[&command[..], &destination].concat()).exits(0);
    loader::load(&folder.path(destination[1]))
}

#[test]
#[ignore = "needs the corpus"]
fn the_converters_root_loads_checks_and_goes_onto_itself_unchanged() {
    loader::load(their_root().as_ref());
    let folder = Folder::new();
    folder.copy_in(&their_root(), "root");
    let found = folder.run(&["check", "root", "--format", "json"]).exits(0).json();
    assert_eq!(found, serde_json::json!([]));
    folder.run(&["export", "root", "--to", "moongate", "--onto", "root", "--prune"]).exits(0);
    assert!(files_in(&folder.path("root")) == files_in(their_root().as_ref()));
}

#[test]
#[ignore = "needs the corpus"]
fn both_releases_load_fresh_after_init_and_onto_the_converters_root() {
    for release in ["current", "0.99.3"] {
        let folder = Folder::new();
        let fresh = export(&folder, release, ["-o", "fresh"]);
        folder.copy_in(&their_root(), "root");
        let onto = export(&folder, release, ["--onto", "root"]);
        // The older release ships no spawns.
        assert_eq!(fresh.all("spawn").is_empty(), release == "0.99.3");
        for root in [fresh, onto] {
            for kind in ["spell", "region", "craft", "set", "shop", "creature", "location"] {
                assert!(!root.all(kind).is_empty(), "{release} has no {kind}");
            }
        }
        if release == "current" {
            // This is what `mgctl init` does with the files that Moongate ships.
            let missing = files_in(their_root().as_ref())
                .into_iter()
                .filter(|(path, _)| !folder.path("fresh").join(path).exists());
            missing.for_each(|(path, bytes)| folder.write(&format!("fresh/{path}"), bytes));
            loader::load(&folder.path("fresh"));
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_stock_shard_has_the_converters_ids_and_records() {
    let ours = export(&Folder::new(), "current", ["-o", "root"]);
    for (file, kind) in [("items.tsv", "item"), ("mobiles.tsv", "mobile"), ("lists.tsv", "")] {
        let rows = rows(file);
        let is_in_place = |row: &&BTreeMap<String, String>| {
            let record =
                ours.find(row.get("kind").map_or(kind, String::as_str), &row["moongate_id"]);
            record.is_some_and(|record| texts(record, "file") == [&row["file"]])
        };
        let matching = rows.iter().filter(is_in_place).count();
        println!("{file}: {matching} of {} ids and paths", rows.len());
        assert!(matching * 100 >= rows.len() * 99, "{file}: {matching} of {}", rows.len());
    }
    for row in rows("required_ids.tsv").iter().filter(|row| row["converter_writes_it"] == "yes") {
        assert!(ours.find(&row["kind"], &row["moongate_id"]).is_some(), "{row:?}");
    }

    let differences = differences(&ours, &loader::load(their_root().as_ref()));
    for (kind, examples) in &differences {
        println!("{kind}: {}, such as {:.400}", examples.len(), examples[0]);
    }
    let is_explained = |kind: &str, count: usize| {
        let covers =
            |kinds: &str| kinds.split_whitespace().any(|it| it == kind || it == &kind[1..]);
        EXPLAINED.iter().any(|(kinds, most, _why)| covers(kinds) && count <= *most)
    };
    let counts = differences.iter().map(|(kind, all)| (kind.as_str(), all.len()));
    assert_eq!(counts.filter(|(kind, count)| !is_explained(kind, *count)).collect::<Vec<_>>(), []);
}

/// The chance of each outcome of a list, in millionths, with nested lists followed.
fn odds(root: &Root, kind: &str, list: &Value, share: f64, all: &mut BTreeMap<String, f64>) {
    let weight = |entry: &Value| entry.get("weight").and_then(number).unwrap_or(1.0);
    let entries = at(list, "entries.*");
    let total: f64 = entries.iter().copied().map(weight).sum();
    for entry in entries {
        let share = share * weight(entry) / total;
        match entry.get("npc_list_id").and_then(Value::as_str) {
            Some(inner) => odds(root, kind, &root.get(kind, inner), share, all),
            None => {
                let named = ["item_id", "loot_template_id", "mobile_id"]
                    .map(|key| texts(entry, key))
                    .concat();
                let amount = entry.get("amount").and_then(range).unwrap_or([1, 1]);
                *all.entry(format!("{named:?} {amount:?}")).or_default() += share;
            }
        }
    }
}

/// What a value means, however it is written.
fn meaning(value: &Value) -> String {
    match value {
        Value::Array(members) => format!("{:?}", members.iter().map(meaning).collect::<Vec<_>>()),
        Value::Table(fields) => format!(
            "{:?}",
            fields.iter().map(|(key, it)| (key, meaning(it))).collect::<BTreeMap<_, _>>()
        ),
        Value::Float(fraction) if fraction.fract() == 0.0 => format!("{:?}", [*fraction as i64; 2]),
        _ => range(value).or(dice(value)).map_or(value.to_string(), |ends| format!("{ends:?}")),
    }
    .replace(['\\', '"'], "")
}

/// A resolved record's fields that bear on play, but for those at their defaults.
fn facts(root: &Root, kind: &str, id: &str) -> BTreeMap<String, String> {
    let record = root.get(kind, id);
    let mut facts = BTreeMap::new();
    for (key, value) in record.as_table().unwrap() {
        let is_default = match (key.as_str(), value) {
            ("base_id" | "comment" | "file", _) => true,
            ("rarity", _) => *value == "common".into(),
            ("hue" | "skin_hue", _) => *value == 0.into(),
            ("only_outside", _) => *value == false.into(),
            (_, Value::Array(members)) => members.is_empty(),
            _ => false,
        };
        if key == "entries" && !is_default {
            let mut all = BTreeMap::new();
            odds(root, kind, &record, 1e6, &mut all);
            facts.insert(key.clone(), format!("{all:.0?}"));
        } else if !is_default {
            facts.insert(key.clone(), meaning(value));
        }
    }
    facts
}

/// Examples of each kind of difference. `+` marks what only we have, `-` what only the converter
/// has, and `~` what both have with different values.
fn differences(ours: &Root, theirs: &Root) -> BTreeMap<String, Vec<String>> {
    let mut found: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for kind in ["item", "mobile", "loot", "npc_list", "names", "spawn"] {
        for id in theirs.all(kind).iter().flat_map(|record| texts(record, "id")) {
            if ours.find(kind, id).is_none() {
                found.entry(format!("-{kind}")).or_default().push(id.into());
                continue;
            }
            let [ours, theirs] = [ours, theirs].map(|root| facts(root, kind, id));
            for key in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
                let sign = match (ours.get(key), theirs.get(key)) {
                    (ours, theirs) if ours == theirs => continue,
                    (_, None) => '+',
                    (None, _) => '-',
                    _ => '~',
                };
                let example = format!("{id}: {:?}, theirs {:?}", ours.get(key), theirs.get(key));
                found.entry(format!("{sign}{kind}.{key}")).or_default().push(example);
            }
        }
    }
    found
}

/// Kinds of difference, the most records that may have each, and the cause. A kind with no sign
/// stands for all three.
#[rustfmt::skip]
const EXPLAINED: &[(&str, usize, &str)] = &[
    (
        "item.amount item.armor_rating item.buy_price item.damage_max item.damage_min item.decays \
         item.dyeable item.item_id item.layer item.max_hits item.max_weight item.movable item.name \
         item.sell_price item.speed item.stackable item.strength_required item.two_handed_weapon \
         item.weight item.hue item.loot_type -item.script_id",
        60,
        "Of two blocks with one header the converter takes the last, and UOX3 the first. It also \
         loses a base that is a random pick, ignores where in a block a GET stands, drops colour \
         lists, writes `NAME=#` as a name, and lets heirs inherit a script that goes by graphic",
    ),
    ("+item.max_items +item.loot +mobile.npc_guild", 110, "It drops MAXITEMS, an item's LOOT, and NPCGUILD"),
    ("+mobile.spell_circles +mobile.control_slots", 160, "It drops SPATTACK, and CONTROLSLOTS but on summons"),
    ("+item.script_id +mobile.script_id", 200, "It gives no script to scrolls, books, bandages, vendors or healers"),
    ("~mobile.notoriety", 150, "It drops PRIV, so its vendors, bankers and guards can be killed"),
    (
        "+mobile.hair +mobile.hair_hue +mobile.beard +mobile.beard_hue mobile.skin_hue ~mobile.equipment",
        240,
        "It drops hair, human skin, broken colour lists, and the repeats in a list of equipment",
    ),
    (
        "-mobile.name ~mobile.name ~names.names",
        70,
        "It keeps a NAME that a later NAMELIST replaces, takes `#` from the comment and not the \
         dictionary, and rewrites name lists",
    ),
    ("~mobile.loot ~loot.entries", 6, "It drops an entry that is a random pick, and the top of a range of draws"),
    (
        "~mobile.gender ~mobile.name_list -mobile.race",
        10,
        "It goes by a header's `f_` or `m_` and by the base, where UOX3 goes by ID and NAMELIST",
    ),
    (
        "-mobile.mana -mobile.stamina ~mobile.body -mobile.sounds ~mobile.strength ~mobile.tags -spawn",
        95,
        "It guesses what a line was meant to say, and we write what UOX3 makes of it: a most of 0 is \
         the stat, `ID=0x0xc7` is 0, `STR=96 7` is 96, and a spawn with `MAXNPC` spawns nothing",
    ),
    ("item.tags", 37, "It drops a book's spells"),
];
