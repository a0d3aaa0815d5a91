//! Random edits to every kind of record, in every era.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rayon::prelude::*;
use spellwright_convert::dfn::Tree;
use spellwright_convert::diff::{Change, compare};
use spellwright_convert::{Era, ExportTarget, Onto, ReadOptions, export_onto, read};
use spellwright_schema::{Kind, Limits, Pack, Record, Value};

use super::super::sample;
use crate::support::{Folder, corpus, files_in};

const ERAS: [&str; 11] = ["uo", "t2a", "uor", "td", "lbr", "aos", "se", "ml", "sa", "hs", "tol"];

/// What the sample shard lacks: GETs of eras, lines that overwrite others, and some kinds.
const EXTRA: [(&str, &str); 7] = [
    (
        "npc/eras.dfn",
        "[old_imp] { ID=74 str=40 BACKPACK GOLD=5 } [new_imp] { ID=74 STR=90 HP=20 } \
         [imp] { FAME=1 GETLBR=old_imp GETT2A=old_imp DEX=7 GETAOS=new_imp GETTOL=new_imp ID=74 FAME=2 KARMA=3 } \
         [guard] { ID=400 EQUIPITEM=cap COLOR=5 STR=1 st=2 LODAMAGE=1 HIDAMAGE=4 GET=imp EQUIPITEM=cap INT=4 }",
    ),
    (
        "items/eras.dfn",
        "[old_cap] { ID=5 VALUE=4~2 } [cap] { GETLBR=old_cap GETSE=old_cap ID=6 weight=100 }",
    ),
    ("carve/carve.dfn", "[CARVE~1] { ADDITEM=cap ADDITEM=old_cap,2 } [CARVE~2] { ADDITEM=cap }"),
    (
        "creatures/a.dfn",
        "[CREATURE~0x4a] { ICON=5 FLIES } [CREATURE~3] { SOUND_DIE=7 MOVEMENT=BOTH }",
    ),
    ("harditems/a.dfn", "[0x0001] { NAME=slab WEIGHT=5 } [0x0002] { NAME=ankh DECAY=0 }"),
    ("creatures/b.dfn", "[CREATURE~74] { SOUND_IDLE=9 }"),
    ("npc/names.dfn", "[RANDOMNAME~1] { Ash Birch Cedar } [RANDOMNAME~2] { Dun Elm }"),
];

fn pick<'a, T>(all: &'a [T], random: &mut TestRng) -> Option<&'a T> {
    all.get(random.random_range(0..all.len().max(1)))
}

/// Another value of the same type: a number is one more, and a list has lost or repeated an entry.
fn varied(value: &Value, random: &mut TestRng) -> Value {
    let mut value = value.clone();
    match &mut value {
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) => *number = number.checked_add(1.into()).unwrap(),
        Value::Hex(number) => *number ^= 1,
        Value::Range(ends) | Value::Window(ends) => ends[1] = varied(&ends[1], random),
        Value::List(entries) if !entries.is_empty() => {
            let [from, to] = [(); 2].map(|()| random.random_range(0..entries.len()));
            match random.random_range(0..3) {
                0 => drop(entries.remove(from)),
                1 => entries.insert(to, entries[from].clone()),
                _ => entries[from] = varied(&entries[from], random),
            }
        }
        Value::Table(fields) if !fields.is_empty() => {
            let at = random.random_range(0..fields.len());
            fields[at].1 = varied(&fields[at].1, random);
        }
        _ => {}
    }
    value
}

/// A patch that varies or unsets a field of `record`, gives it one of `donor`, or copies it.
fn random_edit(record: &dyn Record, donor: &dyn Record, random: &mut TestRng) -> Option<Value> {
    let (kind, own) = (record.kind(), record.to_value());
    // The ids of these records follow from these fields, so reading back would rename them.
    let decides_id = |field: &str| match kind {
        Kind::Spell => ["key", "id", "system", "name"].contains(&field),
        Kind::Item => ["id", "name", "item_id"].contains(&field),
        Kind::Body => ["id", "body"].contains(&field),
        Kind::StartingItems => ["id", "common", "skill", "race", "gender"].contains(&field),
        _ => field == "id",
    };
    let fields_of = |value: &Value| -> Vec<_> {
        value
            .fields()
            .iter()
            .filter(|(name, _)| !decides_id(name) && name != "legacy")
            .cloned()
            .collect()
    };
    let mut patch = vec![(kind.id_field().into(), Value::Text(record.id().into()))];
    let (name, value) = pick(&fields_of(&own), random)?.clone();
    match random.random_range(0..8) {
        0 => patch.push(("unset".into(), Value::List(vec![Value::Text(name)]))),
        1 | 2 => patch.push(pick(&fields_of(&donor.to_value()), random)?.clone()),
        3 if [Kind::Mobile, Kind::Item, Kind::Loot, Kind::Shop, Kind::Spawn, Kind::Recipe]
            .contains(&kind) =>
        {
            let id = match record.id().parse::<u16>() {
                Ok(number) => (number + 30_000).to_string(),
                Err(_) => format!("copy_of_{}", record.id()),
            };
            patch[0].1 = Value::Text(id.into());
            patch.extend(fields_of(&own));
        }
        _ => patch.push((name, varied(&value, random))),
    }
    Some(Value::Table(vec![(kind.name().into(), Value::List(vec![Value::Table(patch)]))]))
}

/// Each file's lines that are not empty and not in a block with one of these headers. An heir
/// must gain the `BACKPACK` or `SHOPKEEPER` that an edit takes from its base, so those do not count.
fn lines_outside(folder: &Folder, headers: &BTreeSet<String>) -> BTreeMap<String, Vec<String>> {
    let of_file = |(path, bytes): (String, Vec<u8>)| {
        let text = String::from_utf8_lossy(&bytes);
        let tree = Tree::parse(&text);
        let edited =
            tree.blocks().iter().filter(|it| headers.contains(&header_key(tree.header(it))));
        let inside: BTreeSet<_> = edited.flat_map(|block| tree.extent(block)).collect();
        let lines = tree.lines().iter().enumerate().filter(|(at, _)| !inside.contains(at));
        let lines = lines.map(|(_, line)| line.text().to_owned());
        (
            path,
            lines
                .filter(|line| !["", "EOF", "BACKPACK", "SHOPKEEPER"].contains(&line.trim()))
                .collect::<Vec<_>>(),
        )
    };
    files_in(&folder.path("shard")).into_iter().map(of_file).filter(|it| !it.1.is_empty()).collect()
}

/// The one creature that two files define spells its number in two ways.
fn header_key(header: &str) -> String {
    header.to_lowercase().replace("creature 74", "creature 0x4a")
}

/// Edits up to `per_kind` records of each kind in `shard`, exports them, and checks the result.
/// Returns the kinds that an edit reached the files for, and the counts of changes and of losses.
fn check_random_edits(
    folder: &Folder,
    era: &str,
    per_kind: usize,
    seed: u8,
) -> (BTreeSet<&'static str>, [usize; 2]) {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let mut options = ReadOptions::default();
    options.era = Some(serde_json::from_value::<Era>(era.into()).unwrap());
    let read_all = |inputs: &[&str]| {
        read(&inputs.iter().map(|input| folder.path(input)).collect::<Vec<_>>(), &options).unwrap()
    };
    let original = read_all(&["shard"]).pack;
    for &kind in Kind::ALL {
        let mut records = original.records(kind);
        records.retain(|record| record.origin().file.ends_with(".dfn"));
        for _ in 0..per_kind.min(records.len()) {
            let [record, donor] = [(); 2].map(|()| *pick(&records, &mut random).unwrap());
            if let Some(edit) = random_edit(record, donor, &mut random) {
                folder.write(&format!("edits/{kind}_{}.toml", record.id()), edit.to_toml());
            }
        }
    }
    // An edit that makes an error, such as a cycle of bases, is taken back.
    let mut edited = read_all(&["shard", "edits"]);
    let faulty = edited.diagnostics.iter().filter(|found| found.is_error());
    let faulty: BTreeSet<_> =
        faulty.filter_map(|it| Some(it.span.as_ref()?.file().path.clone())).collect();
    faulty
        .iter()
        .filter(|path| path.starts_with(folder.path("edits")))
        .for_each(|it| std::fs::remove_file(it).unwrap());
    if !faulty.is_empty() {
        edited = read_all(&["shard", "edits"]);
        edited.keep_sound_records(&Limits::default());
    }
    let pack: Pack = edited.pack;

    let was: BTreeMap<_, _> =
        original.all_records().into_iter().map(|it| (it.address(), it.to_value())).collect();
    let is_edited = |record: &&dyn Record| was.get(&record.address()) != Some(&record.to_value());
    let edited: BTreeSet<_> =
        pack.all_records().into_iter().filter(is_edited).map(Record::address).collect();
    let headers_in = |pack: &Pack| -> BTreeSet<_> {
        let records = pack.all_records().into_iter().filter(|it| edited.contains(&it.address()));
        records.map(|record| header_key(&record.origin().section)).collect()
    };
    let before = lines_outside(folder, &headers_in(&original));
    let onto = Onto::new(folder.path("shard"));
    let export = export_onto(&pack, ExportTarget::Uox3, &onto).unwrap();
    export.files.iter().for_each(|file| folder.write(&format!("shard/{}", file.path), &file.bytes));
    let result = read_all(&["shard"]).pack;

    let context = format!("era {era}, seed {seed}");
    let after = lines_outside(folder, &headers_in(&result));
    for (path, lines) in &before {
        assert_eq!(after.get(path), Some(lines), "{context}: {path}");
    }
    // Raw text is not the game, and a spell's usual recovery is the same whether written or not.
    let is_real = |change: &&Change| {
        let field = change.field.as_deref().unwrap_or_default();
        !(field.starts_with("legacy") || field == "recovery_delay" && change.old.is_none())
    };
    for change in compare(&pack, &result).iter().filter(is_real) {
        let record = format!("{} `{}`", change.kind, change.id);
        // The server has no order for a spell's reagents.
        let is_reordered = change.field.as_deref().is_some_and(|it| it.starts_with("reagents"))
            && {
                let sorted = |pack: &Pack| {
                    let spell =
                        pack.spells.iter().find(|spell| spell.key.as_str() == change.id).unwrap();
                    spell
                        .reagents
                        .iter()
                        .map(|it| (it.template.to_string(), it.amount))
                        .collect::<BTreeSet<_>>()
                };
                sorted(&pack) == sorted(&result)
            };
        let is_reported = is_reordered || export.losses.iter().any(|loss| loss.record == record);
        assert!(is_reported, "{context}: {record} differs, and no loss says so: {change}");
    }
    let again = export_onto(&pack, ExportTarget::Uox3, &Onto::new(folder.path("shard"))).unwrap();
    assert_eq!(
        again.files.iter().map(|it| &it.path).collect::<Vec<_>>(),
        [""; 0],
        "{context}: not settled"
    );
    export.losses.iter().for_each(|loss| println!("{context}: {}: {}", loss.record, loss.detail));
    let arrived = compare(&original, &result);
    (arrived.iter().map(|change| change.kind).collect(), [arrived.len(), export.losses.len()])
}

#[test]
fn random_edits_arrive_or_are_reported_and_touch_no_other_line() {
    let in_era = |(seed, era): (usize, &&str)| {
        let folder = sample();
        for (path, text) in EXTRA {
            folder
                .write(&format!("shard/dfndata/{path}"), text.replace(' ', "\n").replace('~', " "));
        }
        let all = read(&[folder.path("shard")], &ReadOptions::default()).unwrap().pack;
        let records = all.all_records().into_iter().filter(|it| it.origin().file.ends_with(".dfn"));
        let kinds: BTreeSet<_> = records.map(|record| record.kind().name()).collect();
        (kinds, check_random_edits(&folder, era, 8, seed as u8))
    };
    let rounds: Vec<_> = ERAS.par_iter().enumerate().map(in_era).collect();
    let reached: BTreeSet<_> = rounds.iter().flat_map(|(_, (kinds, _))| kinds).copied().collect();
    assert_eq!(
        rounds[0].0.difference(&reached).collect::<Vec<_>>(),
        [&""; 0],
        "no edit reached these"
    );
    let [changes, losses] =
        [0, 1].map(|at| rounds.iter().map(|(_, (_, counts))| counts[at]).sum::<usize>());
    assert!(losses * 4 < changes, "{losses} losses beside {changes} changes");
}

#[test]
#[ignore = "needs the corpus"]
fn random_edits_to_the_stock_shards_do_the_same() {
    for (release, era) in [("0.99.3", "lbr"), ("current", "aos")] {
        let folder = Folder::new();
        folder.copy_in(&corpus(&format!("uox3/{release}")), "shard");
        let (kinds, [changes, losses]) = check_random_edits(&folder, era, 40, 1);
        assert!(
            kinds.len() > 15 && losses * 4 < changes,
            "{kinds:?}, {changes} changes, {losses} losses"
        );
    }
}
