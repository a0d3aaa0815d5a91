//! Bad input: each fault is placed, and nothing is lost in silence.

use serde_json::json;

use super::{findings, holding, shown, text};
use crate::support::Folder;

#[track_caller]
fn reports_only(file: &str, content: &str, parts: &[&str]) -> Folder {
    let folder = holding(file, content);
    let all = findings(&folder, file);
    assert!(all.len() == 1 && parts.iter().all(|part| all[0].contains(part)), "{all:#?}");
    folder
}

#[test]
fn a_ragged_row_is_placed_and_its_further_cell_kept() {
    let list = "Name,Level,Range\nSpark,1,near, or far\nGlow,2,touch\nDim,2,self\n";
    let folder = reports_only("a.csv", list, &["ragged-row", "table 1, row 2, column 4"]);
    assert_eq!(shown(&folder, "a.csv", "spell")[0]["fields"], json!({"column 4": "or far"}));

    let page = "| d2 | Omen |\n|---|---|\n| 1 | Owl |\n| 2 | Fog | thick |\n";
    let folder = reports_only("a.md", page, &["ragged-row", "row 3, column 3"]);
    assert_eq!(shown(&folder, "a.md", "table")[0]["grid"][2], json!(["2", "Fog", "thick"]));
}

#[test]
fn a_file_that_is_ragged_throughout_gets_one_warning() {
    let rows: String = (0..30).map(|number| format!("Charm {number},1,spare\n")).collect();
    reports_only("a.csv", &format!("Name,Level\n{rows}"), &["ragged-row", "30 of its 30 rows"]);
}

#[test]
fn a_level_that_is_not_one_is_reported_and_makes_no_class() {
    for level in ["high", "about 3"] {
        let list = format!("Name,Class,Level\nSpark,Seer,{level}\nGlow,Seer,2\n");
        let folder = reports_only("a.csv", &list, &["unreadable-level", "row 2, column 3"]);
        assert_eq!(shown(&folder, "a.csv", "spell")[0]["classes"], json!(["seer"]));
    }
}

#[test]
fn an_unreadable_band_is_placed() {
    let folder = holding("a.csv", "d6,Omen\n1-2,Owl\n3-x,Fog\n5-6,Ash\n");
    let all = findings(&folder, "a.csv");
    let is_it = |found: &String| found.starts_with("unreadable-band") && found.contains("row 3");
    assert!(all.iter().any(is_it), "{all:#?}");
}

#[test]
fn gaps_overlaps_and_impossible_rolls_are_reported() {
    reports_only("a.csv", "d6,Omen\n1-2,Owl\n4-6,Fog\n", &["table-gap", "3"]);
    reports_only("a.csv", "d6,Omen\n1-4,Owl\n4-6,Fog\n", &["table-overlap", "4"]);
    reports_only("a.csv", "2d6,Omen\n1,Owl\n2-12,Fog\n", &["impossible-roll"]);
}

#[test]
fn an_ambiguous_header_is_placed_and_both_columns_kept() {
    let list = "Name,Level,Spell Level\nSpark,3,1\nGlow,5,2\n";
    let folder = reports_only("a.csv", list, &["ambiguous-header", "row 1, column 3"]);
    let spark = &shown(&folder, "a.csv", "spell")[0];
    assert_eq!(json!([spark["level"], spark["fields"]]), json!([3, {"Spell Level": "1"}]));
}

#[test]
fn the_lines_that_a_diagnostic_prints_mend_the_fault() {
    let two_tables =
        "| d2 | A |\n|-|-|\n| 1 | a |\n| 2 | b |\n\n| d2 | B |\n|-|-|\n| 1 | c |\n| 2 | d |\n";
    let unclear = [
        ("a.csv", "Spark,1\nGlow,2\n"),
        ("a.csv", "Name,Level,Spell Level\nSpark,3,1\nGlow,5,2\n"),
        ("a.csv", "d2;Price\n1;1,500\n2;20\n"),
        ("a.md", two_tables),
    ];
    for (file, content) in unclear {
        let folder = holding(file, content);
        let found = folder.run(&["check", file, "--format", "json"]).json();
        let (_, lines) = text(&found[0]["help"]).split_once("\n\n").unwrap();
        folder.write("spellwright.toml", lines);
        assert_eq!(findings(&folder, "spellwright.toml"), [""; 0], "{lines}");
    }
}

#[test]
fn broken_xml_is_refused_with_its_line() {
    let broken = ["<compendium>\n<spell><name>A</spell>\n</compendium>", "<compendium>\n<spell>"];
    for content in broken {
        let run = holding("a.xml", content).run(&["check", "a.xml"]);
        run.exits(2).says("a.xml is not well-formed XML at line 2");
    }
}

#[test]
fn an_entity_is_neither_fetched_nor_expanded() {
    let folder = holding("other.txt", "from another file");
    let content = "<!DOCTYPE compendium [<!ENTITY far SYSTEM \"other.txt\"><!ENTITY near \"ha\">]>\
        <compendium><spell><name>Spark</name><text>&far; &near;</text></spell></compendium>";
    folder.write("a.xml", content);
    assert_eq!(shown(&folder, "a.xml", "spell")[0]["description"], "&far; &near;");
    let all = findings(&folder, "a.xml");
    assert!(all.len() == 2 && all.iter().all(|found| found.starts_with("xml-entity")), "{all:#?}");
}

#[test]
fn a_file_with_no_table_is_nothing_to_read() {
    for (file, content) in [("a.csv", ""), ("a.md", "# Only prose\n"), ("a.xml", "<feed/>")] {
        holding(file, content)
            .run(&["convert", file, "-o", "pack"])
            .exits(2)
            .says("nothing to read");
    }
}

#[test]
fn one_corrupt_file_does_not_cost_a_folder_the_rest() {
    let folder =
        Folder::with(&[("in/a.csv", "Name,Level\nSpark,1\n"), ("in/b.xlsx", "PK\x03\x04")]);
    folder.run(&["convert", "in", "-o", "pack"]).exits(1).says("unreadable-file");
    assert_eq!(shown(&folder, "pack", "spell").len(), 1);
}
