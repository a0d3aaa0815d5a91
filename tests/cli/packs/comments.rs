//! Comments go with their record or field.

use proptest::prelude::*;
use spellwright_schema::{Pack, SourceFile};

use crate::support::Folder;

const FILE: &str = "templates/mobiles/orcs.toml";

const AS_TYPED: &str = r##"# The fort's garrison.
[[mobile]]
id = "orc"
name = "an orc # of many"
hits = 60 # DO NOT raise HP
pack_items = [
  "axe",
  # For the quest.
  "key",
]

[mobile.skills]
# Weak on purpose.
tactics = 30

#Never dropped.
[[item]]
id = "key"

[[item]]
id = "axe"
# A last word.
"##;

const AS_WRITTEN: &str = r##"
# The fort's garrison.
[[mobile]]
id = "orc"
name = "an orc # of many"
# DO NOT raise HP
hits = 60
pack_items = [
  "axe",
  # For the quest.
  "key",
]

[mobile.skills]
# Weak on purpose.
tactics = 30
"##;

fn pack_of(layers: &[&str]) -> Pack {
    let mut pack = Pack::default();
    for text in layers {
        let faults = pack.layer_files(&[SourceFile::from_text(FILE, *text)]).unwrap();
        assert!(faults.is_empty(), "{faults:?} in {text}");
    }
    pack
}

/// The file of mobiles as it is written, without its `#:schema` line.
fn written(pack: &Pack) -> String {
    let file = pack.to_files().into_iter().find(|file| file.path == FILE).unwrap();
    String::from_utf8(file.bytes).unwrap().split_once('\n').unwrap().1.to_owned()
}

#[test]
fn comments_are_written_above_their_fields_whatever_the_line_ends() {
    assert_eq!(written(&pack_of(&[AS_TYPED])), AS_WRITTEN);
    assert_eq!(written(&pack_of(&[&AS_TYPED.replace('\n', "\r\n")])), AS_WRITTEN);
    assert_eq!(written(&pack_of(&[AS_WRITTEN])), AS_WRITTEN);
}

#[test]
fn converting_a_pack_keeps_every_comment_and_show_prints_them() {
    let system = "rules = \"uo\"\n# Ours is slower.\nrecovery_delay = 3\n";
    let folder =
        Folder::with(&[("pack/pack.toml", "format = 1"), ("pack/data/systems/uo.toml", system)]);
    folder.write(&format!("pack/{FILE}"), AS_TYPED);
    folder.run(&["convert", "pack", "-o", "other"]).exits(0);
    let items = folder.read("other/templates/items/templates/mobiles/orcs.toml");
    assert!(items.contains("# Never dropped.\n[[item]]\nid = \"key\""), "{items}");
    assert!(items.contains("# A last word.\n[[item]]\nid = \"axe\""), "{items}");
    assert!(
        folder.read("other/data/systems/uo.toml").contains("# Ours is slower.\nrecovery_delay")
    );
    folder.run(&["show", "other", "mobile", "orc"]).says("# DO NOT raise HP\nhits = 60");
}

#[test]
fn a_patch_keeps_comments_with_their_entries_and_adds_its_own() {
    let patch = "[[mobile]]\nid = \"orc\"\nhits = 70 # Agreed in May.\npack_items = [\"key\"]\n";
    let text = written(&pack_of(&[AS_TYPED, patch, patch]));
    assert!(text.contains("# DO NOT raise HP\n# Agreed in May.\nhits = 70\n"), "{text}");
    assert!(text.contains("[\n  # For the quest.\n  \"key\",\n]"), "{text}");

    let text = written(&pack_of(&[AS_TYPED, "[[mobile]]\nid = \"orc\"\npack_items = [\"axe\"]\n"]));
    assert!(text.contains("# For the quest.\npack_items = [\"axe\"]"), "{text}");
}

#[test]
fn comments_change_neither_the_fingerprint_nor_the_diff() {
    let [old, new] = [AS_TYPED, &AS_TYPED.replace("DO NOT", "Do")].map(|text| pack_of(&[text]));
    assert_eq!(old.fingerprint(), new.fingerprint());
    assert_eq!(spellwright_convert::diff::compare(&old, &new), []);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_in_a_comment_stays_a_comment(
        text in "(:schema|\\[\\[mobile\\]\\]|hits = 1|[\r\n\0\x7f\t\"#é ])*",
        path in "|hits|skills|skills\\.tactics|pack_items\\.[0-3]|karma",
    ) {
        let mut pack = pack_of(&[AS_WRITTEN]);
        pack.mobiles[0].origin.comments.add(path, &text);
        let again = pack_of(&[&written(&pack)]);
        prop_assert_eq!(&again.mobiles, &pack.mobiles);
        prop_assert_eq!(written(&again), written(&pack));
    }
}
