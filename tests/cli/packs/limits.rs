//! The limits on a pack's own files, just under and just over.

use super::{SPARK, SPELLS, pack_of};

#[test]
fn a_file_may_be_as_large_as_the_limit() {
    let folder = pack_of(SPARK);
    let [exact, less] = [SPARK.len(), SPARK.len() - 1].map(|bytes| bytes.to_string());
    folder.run(&["check", "pack", "--max-file-bytes", &exact]).exits(0);
    folder.run(&["check", "pack", "--max-file-bytes", &less]).exits(2).says("--max-file-bytes");
}

#[test]
fn a_file_over_256_mib_is_refused_unread() {
    let folder = pack_of("");
    let sparse = std::fs::File::create(folder.path(SPELLS)).unwrap();
    sparse.set_len((256 << 20) + 1).unwrap();
    folder.run(&["check", "pack"]).exits(2).says("limit of 268435456 bytes");
}

#[test]
fn a_formula_nests_64_deep() {
    let nested = |depth| {
        pack_of(&SPARK.replace("1..4", &format!("{}1{}", "(".repeat(depth), ")".repeat(depth))))
    };
    nested(64).run(&["check", "pack"]).exits(0);
    nested(65).run(&["check", "pack"]).exits(1).says("--max-nesting");
    nested(65).run(&["check", "pack", "--max-nesting", "65"]).exits(0);
    nested(100_000).run(&["check", "pack"]).exits(1);
}

#[test]
fn a_roll_has_a_million_dice() {
    let rolling = |dice| pack_of(&SPARK.replace("1..4", dice));
    rolling("1000000d2").run(&["cast", "pack", "spark"]).exits(0);
    rolling("1000001d2").run(&["check", "pack"]).exits(1).says("--max-dice");
    rolling("1000001d2").run(&["check", "pack", "--max-dice", "1000001"]).exits(0);
}

#[test]
fn inheritance_goes_256_deep() {
    let chain = |levels: usize| {
        let folder = pack_of(SPARK);
        let heir = |n| format!("[[mobile]]\nid = \"m{n}\"\nbase_id = \"m{}\"\n", n - 1);
        let heirs: String = (1..=levels).map(heir).collect();
        let text = format!("[[mobile]]\nid = \"m0\"\nstrength = 7\n{heirs}");
        folder.write("pack/templates/mobiles/chain.toml", text);
        folder
    };
    let last = chain(256).run(&["show", "pack", "mobile", "m256", "--json"]).exits(0).json();
    assert_eq!(last["strength"], serde_json::json!([7, 7]));
    chain(257).run(&["check", "pack"]).exits(1).says("--max-inheritance");
    chain(257).run(&["check", "pack", "--max-inheritance", "257"]).exits(0);
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_not_followed() {
    let folder = pack_of(SPARK);
    std::os::unix::fs::symlink("..", folder.path("pack/data/again")).unwrap();
    folder.run(&["convert", "pack", "-o", "new"]).exits(0);
    assert!(folder.read("new/report.md").contains("data/again"));
}
