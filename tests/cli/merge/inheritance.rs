//! A side that moves values between a record and its bases has edited nothing.

use serde_json::json;

use super::*;

const ORC: &str = "item = [{ id = 'a' }, { id = 'b' }, { id = 'c' }]
mobile = [{ id = 'orc', body = 1, fame = 10, karma = 5, gold = 50, pack_items = ['a', 'b'] }]";

/// The same orc, with everything in a base.
fn moved(text: &str) -> String {
    text.replace("{ id = 'orc',", "{ id = 'orc', base_id = 'orc_lbr' }, { id = 'orc_lbr',")
}

fn ids(stacks: &Json) -> Vec<&str> {
    stacks.as_array().unwrap().iter().map(|stack| stack["id"].as_str().unwrap()).collect()
}

#[test]
fn an_edit_survives_the_other_side_moving_its_field_to_a_base() {
    let edited = ORC.replace("fame = 10", "fame = 99").replace("gold = 50", "gold = 70");
    let edited = edited.replace("['a', 'b']", "['b', 'c']");
    for [mine, theirs] in [[&edited, &moved(ORC)], [&moved(ORC), &edited]] {
        let folder = packs([ORC, mine, theirs]);
        merge_cleanly(&folder);
        let orc = shown(&folder, "mobile", "orc");
        assert_eq!((&orc["fame"], &orc["gold"]), (&json!([99, 99]), &json!([70, 70])));
        assert_eq!((&orc["base_id"], ids(&orc["pack_items"])), (&json!("orc_lbr"), vec!["b", "c"]));
    }
}

#[test]
fn a_value_that_was_both_moved_and_changed_conflicts() {
    let theirs = moved(&ORC.replace("fame = 10", "fame = 20"));
    let folder = packs([ORC, &ORC.replace("fame = 10", "fame = 99"), &theirs]);
    let found = conflicts(&folder);
    let values: Vec<_> =
        found.iter().map(|it| json!([it["id"], it["base"], it["mine"], it["theirs"]])).collect();
    assert_eq!(values, [json!(["orc", [10, 10], [99, 99], [20, 20]])]);
    assert_eq!(shown(&folder, "mobile", "orc")["fame"], json!([99, 99]));
}

#[test]
fn an_edit_to_a_base_still_reaches_an_heir_that_was_given_its_own_copy() {
    let family = |base, heir| {
        format!(
            "mobile = [{{ id = 'orc', body = 1, fame = {base} }}, {{ id = 'scout', {heir} }},
                       {{ id = 'young_scout', base_id = 'scout' }}]"
        )
    };
    let heir = "base_id = 'orc'";
    let folder = packs([&family(10, heir), &family(99, heir), &family(10, "body = 1, fame = 10")]);
    merge_cleanly(&folder);
    assert_eq!(shown(&folder, "mobile", "young_scout")["fame"], json!([99, 99]));
    let report = folder.read("merged/report.md");
    assert!(report.contains("| mobile scout | fame |") && !report.contains("young"), "{report}");
}

#[test]
fn an_override_does_not_conflict_with_a_change_to_its_base() {
    let base = moved(ORC);
    let mine = base.replace("base_id = 'orc_lbr'", "base_id = 'orc_lbr', fame = 99");
    let folder = packs([&base, &mine, &base.replace("fame = 10", "fame = 20")]);
    merge_cleanly(&folder);
    assert_eq!(shown(&folder, "mobile", "orc")["fame"], json!([99, 99]));
    assert_eq!(shown(&folder, "mobile", "orc_lbr")["fame"], json!([20, 20]));
}

#[test]
fn a_removed_value_that_is_now_inherited_is_reported() {
    let folder = packs([ORC, &ORC.replace("karma = 5, ", ""), &moved(ORC)]);
    let found = conflicts(&folder);
    let found: Vec<_> = found.iter().map(|it| json!([it["field"], it["reason"]])).collect();
    assert_eq!(found, [json!(["karma", "now_inherited"])]);
}

#[test]
fn hits_that_one_side_left_to_strength_follow_the_other_sides_strength() {
    let orc = |fields| format!("mobile = [{{ id = 'orc', body = 1, {fields} }}]");
    let folder = packs([
        &orc("strength = 90, hits = 50"),
        &orc("strength = 300, hits = 50"),
        &orc("strength = 90"),
    ]);
    merge_cleanly(&folder);
    assert_eq!(shown(&folder, "mobile", "orc")["hits"], json!([300, 300]));
}
