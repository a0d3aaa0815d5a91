//! Moongate's loaders, written from their specification and apart from the product, to judge its
//! exports. A root need not have the files that `mgctl init` restores.

mod fields;
pub(super) mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use toml::Value;

use crate::support::files_in;
use values::{at, texts};

#[rustfmt::skip]
const PLACES: [(&str, &str); 15] = [
    ("spell", "data/spells.toml"), ("names", "data/names.toml"), ("item", "templates/items/"),
    ("loot", "templates/loots/"), ("mobile", "templates/mobiles/"),
    ("npc_list", "templates/npc_lists/"), ("spawn", "templates/spawns/"),
    ("region", "data/regions/"), ("resource", "data/crafts/resources.toml"),
    ("craft", "data/crafts/"), ("set", "data/starting_items.toml"), ("shop", "templates/shops/"),
    ("creature", "data/taming.toml"), ("food", "data/pet_food.toml"),
    ("location", "data/locations.toml"),
];

/// A kind of record, paths in it, and the kinds that the ids there may name.
#[rustfmt::skip]
const REFERENCES: &[(&str, &str, &str)] = &[
    ("spell", "scroll reagents.*.template", "item"), ("item", "base_id", "item"),
    ("item", "loot.*", "loot"), ("mobile", "base_id", "mobile"), ("mobile", "loot.*", "loot"),
    ("mobile", "equipment.*.items.*", "item"), ("loot", "entries.*.item_id", "item"),
    ("loot", "entries.*.loot_template_id", "loot"), ("npc_list", "entries.*.mobile_id", "mobile"),
    ("npc_list", "entries.*.npc_list_id", "npc_list"), ("spawn", "mobile_ids.*", "mobile"),
    ("spawn", "npc_list_ids.*", "npc_list"), ("spawn", "item_ids.*", "item"),
    ("resource", "templates.*", "item"), ("craft", "group.*.recipe.*.item", "item"),
    ("craft", "group.*.recipe.*.resources.*.resource", "resource item"),
    ("craft", "group.*.recipe.*.spell", "spell"), ("set", "items.*.items.*", "item"),
    ("shop", "vendors.*", "mobile"), ("shop", "buy.*.item sell.*.item", "item"),
    ("creature", "template", "mobile"), ("food", "items.*", "item"),
];

/// A kind of record, and a path at which no value may come twice in the whole root.
#[rustfmt::skip]
const UNIQUE: &[(&str, &str)] = &[
    ("spell", "id"), ("spell", "key"), ("names", "id"), ("item", "id"), ("loot", "id"),
    ("mobile", "id"), ("npc_list", "id"), ("spawn", "id"), ("resource", "id"), ("craft", "id"),
    ("shop", "id"), ("shop", "vendors.*"), ("creature", "template"), ("food", "kind"),
];

/// A kind of record, and the path by which one names another of its kind.
#[rustfmt::skip]
const NESTED: &[(&str, &str)] = &[
    ("item", "base_id"), ("mobile", "base_id"), ("loot", "entries.*.loot_template_id"),
    ("npc_list", "entries.*.npc_list_id"),
];

/// The records of a root by kind. Each has the path of its file as `file`.
pub(super) struct Root {
    records: BTreeMap<&'static str, Vec<Value>>,
    by_id: BTreeMap<&'static str, BTreeMap<String, usize>>,
}

fn id_of(record: &Value) -> &str {
    ["key", "id", "template", "name"]
        .iter()
        .find_map(|key| record.get(key)?.as_str())
        .unwrap_or_default()
}

/// The root, which the server must accept.
#[track_caller]
pub(super) fn load(folder: &Path) -> Root {
    let root = Root::read(folder);
    assert_eq!(root.faults(), [""; 0]);
    root
}

impl Root {
    pub(super) fn read(folder: &Path) -> Self {
        let mut records: BTreeMap<_, _> =
            PLACES.iter().map(|(kind, _)| (*kind, Vec::new())).collect();
        for (path, bytes) in
            files_in(folder).into_iter().filter(|(path, _)| path.ends_with(".toml"))
        {
            let Some((kind, _)) = PLACES.iter().find(|(_, place)| path.starts_with(place)) else {
                continue;
            };
            let text = String::from_utf8(bytes).unwrap();
            let mut document: toml::Table = text.trim_start_matches('\u{FEFF}').parse().unwrap();
            let found = match *kind {
                "craft" => vec![Value::Table(document)],
                _ => document.remove(*kind).map_or(Vec::new(), |list| list.try_into().unwrap()),
            };
            for mut record in found {
                record.as_table_mut().unwrap().insert("file".into(), path.as_str().into());
                records.get_mut(kind).unwrap().push(record);
            }
        }
        let index = |all: &Vec<Value>| {
            all.iter().enumerate().map(|(at, it)| (id_of(it).to_owned(), at)).collect()
        };
        Self { by_id: records.iter().map(|(kind, all)| (*kind, index(all))).collect(), records }
    }

    pub(super) fn all(&self, kind: &str) -> &[Value] {
        &self.records[kind]
    }

    /// A record by its id, key, template or name.
    pub(super) fn find(&self, kind: &str, id: &str) -> Option<&Value> {
        Some(&self.records[kind][*self.by_id[kind].get(id)?])
    }

    /// A record as the server has it, with all that it inherits.
    #[track_caller]
    pub(super) fn get(&self, kind: &str, id: &str) -> Value {
        let Some(own) = self.find(kind, id) else { panic!("there is no {kind} `{id}`") };
        let Some(base) = own.get("base_id").and_then(Value::as_str) else { return own.clone() };
        let mut resolved: toml::Table = self.get(kind, base).try_into().unwrap();
        resolved.retain(|key, _| !["rarity", "comment"].contains(&key));
        for (key, value) in own.as_table().unwrap() {
            match (resolved.get_mut(key), value) {
                (Some(Value::Table(merged)), Value::Table(own)) if kind == "mobile" => {
                    merged.extend(own.clone())
                }
                (Some(_), Value::Integer(0)) if key == "item_id" => {}
                _ => _ = resolved.insert(key.clone(), value.clone()),
            }
        }
        Value::Table(resolved)
    }

    /// Every reason that the server has not to start.
    pub(super) fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (kind, records) in &self.records {
            for record in records {
                let own =
                    fields::faults(kind, record).into_iter().chain(self.dangling(kind, record));
                let own = own.chain(self.other_fault(kind, record).map(String::from));
                faults.extend(own.map(|fault| format!("{kind} {}: {fault}", id_of(record))));
            }
        }
        for (kind, path) in UNIQUE {
            let mut seen = BTreeSet::new();
            let values = self.all(kind).iter().flat_map(|record| at(record, path));
            faults.extend(
                values
                    .filter(|it| !seen.insert(it.to_string()))
                    .map(|it| format!("{kind} {path} {it} is repeated")),
            );
        }
        for (kind, path) in NESTED {
            let inner = |id: &str| self.find(kind, id).map_or(Vec::new(), |it| texts(it, path));
            let looping = self.all(kind).iter().map(id_of).filter(|id| leads_to_itself(id, inner));
            faults.extend(looping.map(|id| format!("{kind} {id}: a loop")));
        }
        faults
    }

    fn dangling(&self, kind: &str, record: &Value) -> Vec<String> {
        let mut faults = Vec::new();
        for (_, paths, targets) in REFERENCES.iter().filter(|rule| rule.0 == kind) {
            let ids = paths.split(' ').flat_map(|path| texts(record, path));
            let dangling =
                ids.filter(|id| targets.split(' ').all(|target| self.find(target, id).is_none()));
            faults.extend(dangling.map(|id| format!("no {targets} {id}")));
        }
        faults
    }

    /// The rules that span several fields or files.
    fn other_fault(&self, kind: &str, record: &Value) -> Option<&'static str> {
        let file = record["file"].as_str().unwrap();
        let has = |path: &str| !at(record, path).is_empty();
        let whole = |key: &str| record.get(key).and_then(Value::as_integer).unwrap_or(0);
        let is_map = |name: &str| fields::MAPS.split(' ').any(|map| map == name);
        let has_names =
            |list: &str| self.by_id["names"].keys().any(|id| id.eq_ignore_ascii_case(list));
        let neighbours = |name: &str| -> Vec<&Value> {
            self.all("region")
                .iter()
                .filter(|it| it["file"] == record["file"] && texts(it, "name") == [name])
                .collect()
        };
        let tests = match kind {
            "spell" => vec![(
                !has("cast_skill") && !(1..=64).contains(&whole("id")),
                "its id is no Magery spell's",
            )],
            "mobile" => vec![(
                texts(record, "name_list").iter().any(|list| match *list {
                    "{gender}" => !has_names("male") || !has_names("female"),
                    list => !has_names(list),
                }),
                "no name list",
            )],
            "spawn" => vec![
                (!file.split('/').nth(2).is_some_and(is_map), "its folder is no map"),
                (
                    (has("mobile_ids.*") || has("npc_list_ids.*")) == has("item_ids.*"),
                    "NPCs or items",
                ),
                (whole("min_minutes") > whole("max_minutes"), "its minutes are reversed"),
            ],
            "region" => {
                let parents = |name: &str| {
                    neighbours(name).into_iter().flat_map(|it| texts(it, "parent")).collect()
                };
                vec![
                    (
                        !is_map(&file["data/regions/".len()..file.len() - ".toml".len()]),
                        "its file is no map",
                    ),
                    (
                        texts(record, "name").iter().any(|name| neighbours(name).len() > 1),
                        "its name is repeated",
                    ),
                    (
                        texts(record, "parent").iter().any(|name| neighbours(name).is_empty()),
                        "no parent",
                    ),
                    (has("parent") && leads_to_itself(id_of(record), parents), "a loop"),
                ]
            }
            "set" => vec![(
                record.get("common") != Some(&true.into())
                    && !has("skill")
                    && !has("race")
                    && !has("gender"),
                "no filter",
            )],
            "shop" => {
                let lines = at(record, "buy.*");
                let alike = |line: &&Value| {
                    ["item", "price", "hue"]
                        .map(|key| line.get(key).map_or("0".into(), Value::to_string))
                };
                vec![(
                    lines.iter().map(alike).collect::<BTreeSet<_>>().len() < lines.len(),
                    "two lines are alike",
                )]
            }
            _ => Vec::new(),
        };
        tests.into_iter().find(|(fails, _)| *fails).map(|(_, fault)| fault)
    }
}

fn leads_to_itself<'a>(start: &str, inner: impl Fn(&str) -> Vec<&'a str>) -> bool {
    let (mut waiting, mut seen) = (inner(start), BTreeSet::new());
    while let Some(id) = waiting.pop() {
        if seen.insert(id) {
            waiting.extend(inner(id));
        }
    }
    seen.contains(start)
}
