//! `check` on a root, beside the independent loader.

use super::loader::{self, Root};
use super::{WORLD, folder_with};
use crate::support::{Folder, repository};

/// The rule and message of each finding.
fn findings(folder: &Folder, root: &str, code: i32) -> Vec<String> {
    let found = folder.run(&["check", root, "--format", "json"]).exits(code).json();
    let text = |it: &serde_json::Value| {
        ["severity", "message"].map(|key| it[key].as_str().unwrap()).join(": ")
    };
    found.as_array().unwrap().iter().map(text).collect()
}

#[test]
fn each_case_has_the_errors_that_stop_the_server() {
    let cases: [(&str, &[&str]); 6] = [
        ("mixed", &["`black_pearl`", "`0x0f7a_blak_perl`"]),
        ("lists", &["`male`", "`entries`", "`entries.0`", "`entries.0`"]),
        ("loop", &["loot `a` contains itself", "npc_list `a` contains itself"]),
        (
            "vals",
            &["`weight`", "`max_weight`", "`weapon_type`", "`rarity`", "`layer`", "`movable`"],
        ),
        ("world", &["`nope`", "`areas`", "`nope`"]),
        ("enums", &[]),
    ];
    for (case, expected) in cases {
        let root = repository(&format!("tests/cli/moongate/cases/{case}"));
        let found = findings(&Folder::new(), &root, i32::from(!expected.is_empty()));
        assert_eq!(found.len(), expected.len(), "{case}: {found:#?}");
        for (found, expected) in found.iter().zip(expected) {
            assert!(found.starts_with("error") && found.contains(expected), "{case}: {found}");
        }
        assert_eq!(Root::read(root.as_ref()).faults().len(), expected.len(), "{case}");
    }
}

#[test]
fn a_sound_world_has_no_finding() {
    let folder = folder_with("root", WORLD);
    loader::load(&folder.path("root"));
    assert_eq!(findings(&folder, "root", 0), [""; 0]);
}

#[test]
fn each_fault_in_the_world_files_is_found_by_check_and_by_the_loader() {
    const SPAWNS: &str = "templates/spawns/felucca/wild.toml";
    const REGIONS: &str = "data/regions/felucca.toml";
    const CRAFT: &str = "data/crafts/alchemy.toml";
    const SETS: &str = "data/starting_items.toml";
    const SHOPS: &str = "templates/shops/mage.toml";
    #[rustfmt::skip]
    let faults = [
        (SPAWNS, "max = 3", "max = 0", "`max`"),
        (SPAWNS, "max = 3", "item_ids = [\"0x0f0e_empty_bottle\"]", "either NPCs or items"),
        (SPAWNS, "min_minutes = 5", "min_minutes = 50", "`max_minutes`"),
        (SPAWNS, "x2 = 20", "x2 = 2", "`x1`"),
        (REGIONS, "parent = \"Town\"", "parent = \"town\"", "no region named `town`"),
        (REGIONS, "name = \"Town\"", "name = \"Town\"\nparent = \"Vault\"", "lies inside"),
        (REGIONS, "(200, 200)", "(100, 200)", "upper ends"),
        (REGIONS, "z1 = -10", "zl = -10", "no such key"),
        (CRAFT, "skill_max = 65.0", "skill_max = 5.0", "`skill_max`"),
        (CRAFT, "resource = \"bottles\"", "resource = \"Bottles\"", "`Bottles`"),
        (CRAFT, "name = \"Potions\"", "name = \" \"", "blank"),
        (SETS, "common = true", "common = false", "`common`"),
        (SETS, "book_template = \"welcome\"", "", "`book_template`"),
        (SHOPS, "hue = 33", "hue = 0", "same item, price and hue"),
        (SHOPS, "[[shop]]", "[[shop]]\nid = \"other\"\nvendors = [\"mage\"]\n[[shop]]", "already"),
        ("data/taming.toml", "\"fruit\"", "\"cake\"", "`cake`"),
        ("data/locations.toml", "(150, 150, 0)", "(0, 0, 0)", "`location`"),
        ("data/locations.toml", "Towns/Old", "Towns//Old", "`category`"),
    ];
    for (file, old, new, message) in faults {
        let folder = folder_with("root", WORLD);
        folder.edit(&format!("root/{file}"), old, new);
        let found = findings(&folder, "root", 1);
        assert!(
            found.iter().any(|it| it.starts_with("error") && it.contains(message)),
            "{new}: {found:#?}"
        );
        assert!(!Root::read(&folder.path("root")).faults().is_empty(), "{new}");
    }
}

#[test]
fn spawns_and_regions_must_be_filed_under_a_map() {
    let folder = folder_with("root", WORLD);
    for (old, new) in [
        // Where letter case does not matter, a rename of that alone may do nothing.
        ("templates/spawns/felucca", "templates/spawns/moved"),
        ("templates/spawns/moved", "templates/spawns/Felucca"),
        ("data/regions/felucca.toml", "data/regions/mine.toml"),
    ] {
        std::fs::rename(folder.path("root").join(old), folder.path("root").join(new)).unwrap();
    }
    let found = findings(&folder, "root", 1);
    assert_eq!(found.iter().filter(|it| it.contains("not named after a map")).count(), 2);
    assert!(Root::read(&folder.path("root")).faults().iter().all(|it| it.ends_with("is no map")));
}
