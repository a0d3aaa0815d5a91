//! Spells written as Fight Club XML or as CSV, and read again.

use serde_json::json;

use super::{holding, shown};
use crate::support::{Folder, corpus, repository};

#[track_caller]
fn assert_same(folder: &Folder, old: &str, new: &str) {
    assert_eq!(folder.run(&["diff", old, new, "--format", "json"]).json(), json!([]), "{old}");
}

/// Writes an input's spells to `shown.csv`, and returns the text.
fn show_as_csv(folder: &Folder, input: &str) -> String {
    let csv = folder.run(&["show", input, "spell", "--csv"]).exits(0).stdout;
    folder.write("shown.csv", &csv);
    csv
}

#[test]
fn a_compendium_holds_spells_in_the_apps_own_spelling() {
    let folder = holding(
        "My Spells.csv",
        "Name,Level,School,Classes,Ritual,Duration,area,saving_throw,Description,higher_levels\n\
         Salt & <Ash>,2,Evocation,\"wizard, druid\",yes,\"Concentration, 1 hour\",10-foot cube,Dexterity,Burns ]]>,More.\n",
    );
    folder.run(&["export", "My Spells.csv", "--to", "fightclub", "-o", "out", "--strict"]).exits(0);
    let xml = folder.read("out/My Spells.xml");
    for expected in [
        "<compendium version=\"5\">",
        "<name>Salt &amp; &lt;Ash&gt;</name>",
        "<school>EV</school>",
        "<ritual>YES</ritual>",
        "<classes>Wizard, Druid</classes>",
        "<text>Area: 10-foot cube\nSaving Throw: Dexterity\n\nBurns ]]&gt;\n\nAt Higher Levels: More.</text>",
    ] {
        assert!(xml.contains(expected), "{xml}");
    }
    assert_same(&folder, "My Spells.csv", "out");
}

#[test]
fn sources_and_rolls_survive_a_compendium() {
    let folder = holding(
        "a.xml",
        r#"<compendium><spell><name>Spark</name><classes>School: Evocation, Wizard</classes>
        <source>Ash, p. 3</source><roll description="Fire, hot" level="1">1d6</roll><roll>2d6</roll>
        </spell></compendium>"#,
    );
    assert_eq!(shown(&folder, "a.xml", "spell")[0]["classes"], json!(["wizard"]));
    folder.run(&["export", "a.xml", "--to", "fightclub", "-o", "out", "--strict"]).exits(0);
    assert!(folder.read("out/a.xml").contains(r#"<roll description="Fire, hot" level="1">1d6<"#));
    assert_same(&folder, "a.xml", "out/a.xml");
}

#[test]
fn an_export_says_what_a_compendium_cannot_hold() {
    let (folder, list) = (Folder::new(), repository("fixtures/tables/hedge_magic.csv"));
    let export =
        |more: &[&str]| folder.run(&[&["export", &list, "--to", "fightclub"], more].concat());
    export(&["-o", "out", "--strict"]).exits(1);
    assert!(!folder.path("out").exists());
    export(&["-o", "out"]).exits(0).says("spell levels").says("spell fields");
    assert!(folder.read("out/report.md").contains("Gathered at"));
    assert!(shown(&folder, "out", "table").is_empty());
    export(&["--onto", "out"]).exits(2).says("use -o");

    folder.write("odd.csv", "Name,Level,School\nBe\u{1}ll,12,chronomancy\n");
    let odd = folder.run(&["export", "odd.csv", "--to", "fightclub", "-o", "odd"]);
    odd.exits(0).says("spell level").says("spell school").says("spell name");
    assert!(folder.read("odd/odd.xml").contains("<name>Be ll</name>"));
}

#[test]
fn shown_spells_are_read_back_the_same() {
    let (folder, list) = (Folder::new(), repository("fixtures/tables/hedge_magic.csv"));
    show_as_csv(&folder, &list);
    assert_same(&folder, &list, "shown.csv");
}

#[test]
fn shown_text_stays_text_and_is_read_back_whole() {
    let folder = holding(
        "a.csv",
        "Name,Level,Range,Description,key,levels.x,Type\n=Sum,1,+5 feet,'Tis 3-5,@k,1/2,odd\n=Sum,2,3-5,Other,,,\n",
    );
    let csv = show_as_csv(&folder, "a.csv");
    for guarded in ["'=Sum", "'+5 feet", ",'3-5", "'@k", "'1/2"] {
        assert!(csv.contains(guarded), "{csv}");
    }
    assert_same(&folder, "a.csv", "shown.csv");
    folder.write("shown.csv", csv + ",Added Later\n");
    let added =
        shown(&folder, "shown.csv", "spell").into_iter().find(|it| it["key"] == "added_later");
    assert_eq!(added.unwrap()["system"], "a");
}

#[test]
#[ignore = "needs the corpus"]
fn the_srd_compendium_is_exported_without_loss() {
    let (folder, srd) = (Folder::new(), corpus("tabletop/srd51_fightclub.xml"));
    folder.run(&["export", &srd, "--to", "fightclub", "-o", "out", "--strict"]).exits(0);
    assert_eq!(folder.read("out/srd51_fightclub.xml").matches("<spell>").count(), 317);
    assert_same(&folder, &srd, "out");
}

#[test]
#[ignore = "needs the corpus"]
fn real_lists_are_read_back_from_csv() {
    for name in
        ["osric_spells.csv", "srd35_spells.tsv", "srd51_api_export.csv", "srd51_fightclub.xml"]
    {
        let (folder, list) = (Folder::new(), corpus(&format!("tabletop/{name}")));
        show_as_csv(&folder, &list);
        assert_same(&folder, &list, "shown.csv");
    }
}
