//! Spell lists as people save them, and as `show` gives them back.

use serde_json::{Value, json};

use super::workbooks::{ods, xlsx};
use super::{findings, holding, shown, text};
use crate::support::{Folder, repository};

pub(super) const CSV: &str = "Name,Level,School,Range\nSpark,1,Evocation,30 feet\n\
    Fée Light,0,Illusion,Touch\nStone Sleep,3,Transmutation,Self\n";

pub(super) const MARKDOWN: &str = "| Name | Level | School | Range |\n|---|---|---|---|\n\
    | **Spark** | 1st | Evocation | 30 feet |\n| Fée Light | Cantrip | Illusion | Touch |\n\
    | Stone Sleep | 3rd | Transmutation | Self |\n";

pub(super) const HTML: &str = "<table><caption>Charms</caption>\
    <tr><th>Spell<th>Type<th>Range\
    <tr><td><a href=#>Spark</a><td>1st-level evocation<td>30&nbsp;feet\
    <tr><td>F&eacute;e Light<td>Illusion cantrip<td>Touch\
    <tr><td>Stone<br>Sleep<td>3rd-level transmutation<td>Self</table>";

pub(super) const XML: &str = "<?xml version=\"1.0\"?>\n<compendium version=\"5\">\n\
    <spell><name>Spark</name><level>1</level><school>EV</school><range>30 feet</range></spell>\n\
    <item><name>Flint</name></item>\n\
    <spell><range>Touch</range><school>I</school><name>F&#233;e Light</name></spell>\n\
    <spell><name><![CDATA[Stone Sleep]]></name><level>3</level><school>T</school>\
    <range>Self</range></spell>\n</compendium>\n";

#[track_caller]
fn gives_the_three_charms(file: &str, bytes: impl AsRef<[u8]>) {
    let folder = holding(file, &bytes);
    let facts = |it: &Value| json!([it["name"], it["level"], it["school"], it["range"]]);
    let expected = json!([
        ["Spark", 1, "evocation", "30 feet"],
        ["Fée Light", 0, "illusion", "Touch"],
        ["Stone Sleep", 3, "transmutation", "Self"]
    ]);
    let source = String::from_utf8_lossy(bytes.as_ref());
    let read: Value = shown(&folder, file, "spell").iter().map(facts).collect();
    assert_eq!(read, expected, "{file}:\n{source}");
    assert_eq!(findings(&folder, file), [""; 0], "{file}:\n{source}");
}

#[test]
fn every_container_gives_the_same_spells() {
    gives_the_three_charms("a.csv", CSV);
    gives_the_three_charms("a.md", MARKDOWN);
    gives_the_three_charms("a.txt", format!("Some prose first.\n\n{MARKDOWN}"));
    gives_the_three_charms("a.html", HTML);
    gives_the_three_charms("a.xml", XML);
    gives_the_three_charms("a.xlsx", xlsx("Sheet1", CSV));
    gives_the_three_charms("a.ods", ods("Sheet1", CSV));
}

#[test]
fn a_level_may_be_in_exponent_form_or_full_width() {
    for level in ["3E+00", "3.00e0", "\"3,00E+00\"", "３", "３．０", "３rd"] {
        gives_the_three_charms("a.csv", CSV.replace(",3,", &format!(",{level},")));
    }
}

#[test]
fn a_list_is_read_however_it_was_saved() {
    let saved = [
        CSV.replace(',', ";"),
        CSV.replace(',', "\t"),
        CSV.replace(',', "|"),
        CSV.replace(',', " , "),
        CSV.replace('\n', "\r\n"),
        CSV.replace('\n', "\r"),
        CSV.replace('\n', ",,\n"),
        CSV.replace('\n', "\n\n"),
        CSV.replace("Name,Level", "SPELL NAME,spell_level").replace(",1,", ",1.0,"),
        CSV.replace('é', "e\u{301}"),
        format!("```csv\n{CSV}```\n"),
        format!("{CSV}Total,4,,\n"),
        format!("\u{FEFF}{CSV}"),
        format!("sep=;\n{}", CSV.replace(',', ";")),
        format!("My charms, as of May\n\n{CSV},,,\n"),
    ];
    saved.iter().for_each(|text| gives_the_three_charms("a.csv", text));
    let wide = format!("\u{FEFF}{}", CSV.replace(',', "\t"));
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    gives_the_three_charms("a.txt", wide);
    gives_the_three_charms("a.xlsx", xlsx("Sheet1", &format!("My charms\n\n{CSV}")));
}

fn hedge_magic() -> String {
    repository("fixtures/tables/hedge_magic.csv")
}

#[test]
fn a_row_for_each_class_is_one_spell_that_keeps_what_differs() {
    let show = |key| Folder::new().run(&["show", &hedge_magic(), "spell", key, "--json"]).json();
    let reading = show("ash_reading");
    assert_eq!((text(&reading["system"]), &reading["level"]), ("hedge_magic", &json!(1)));
    assert_eq!(reading["levels"], json!({"hedge witch": 1, "lamplighter": 2}));
    assert_eq!(reading["fields"], json!({"Gathered at": "cold grates"}));
    let ember = show("borrowed_ember");
    assert_eq!(ember["duration"], "1 hour");
    assert_eq!(ember["class_fields"], json!({"lamplighter": {"duration": "Until dawn"}}));
}

#[test]
fn show_filters_by_class_level_and_school() {
    let keys = |filters: &[&str]| {
        let list = hedge_magic();
        let run = Folder::new().run(&[&["show", &list, "spell", "--json"], filters].concat());
        let spells = run.exits(0).json();
        let keys: Vec<_> = spells.as_array().unwrap().iter().map(|it| text(&it["key"])).collect();
        keys.join(" ")
    };
    assert_eq!(keys(&["--school", "Conjuration"]), "borrowed_ember moth_post");
    assert_eq!(keys(&["--level", "3"]), "smoke_double bank_the_fire");
    assert_eq!(keys(&["--class", "Hedge Witch", "--level", "3"]), "smoke_double");
    assert_eq!(
        keys(&["--class", "lamplighter", "--level", "2,5"]),
        "ash_reading moth_post valley_beacon"
    );
    assert_eq!(keys(&["--class", "lamplighter", "--school", "illusion"]), "");
}

#[test]
fn csv_output_has_no_cell_that_a_spreadsheet_would_run() {
    let list =
        "Name,Level,Range,=Sum\n=1+1,1,+5 feet,@home\n\"Fée, \"\"Lit\"\"\",2,-2+3,\"a\nb\"\n";
    let printed = holding("a.csv", list).run(&["show", "a.csv", "spell", "--csv"]).exits(0).stdout;
    let body = printed.strip_prefix('\u{FEFF}').expect("Excel needs the mark to read `é`");
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(body.as_bytes());
    let rows: Vec<_> = rows.into_records().map(Result::unwrap).collect();
    let cells: Vec<&str> = rows.iter().flatten().collect();
    assert!(!cells.iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{cells:?}");
    for kept in ["'=1+1", "'+5 feet", "'@home", "'=Sum", "'-2+3", "Fée, \"Lit\"", "a\nb"] {
        assert!(cells.contains(&kept), "no {kept} in {cells:?}");
    }
}

#[test]
fn csv_output_keeps_a_band_from_becoming_a_date() {
    let folder = holding("omens.csv", "d12,Omen\n01-05,Owl\n6,1/2\n7-12,Fog\n");
    let printed = folder.run(&["show", "omens.csv", "table", "omens", "--csv"]).exits(0).stdout;
    assert_eq!(printed, "d12,Omen\n'01-05,Owl\n6,'1/2\n'7-12,Fog\n");
}

#[test]
fn csv_output_reads_back_as_what_it_was_written_from() {
    let folder = holding("omens.csv", "d12,Luck\n01-05,-1\n6,0\n7-12,+1\n");
    let printed = folder.run(&["show", "omens.csv", "table", "omens", "--csv"]).exits(0).stdout;
    folder.write("again.csv", printed);
    let [first, again] = ["omens.csv", "again.csv"].map(|file| shown(&folder, file, "table"));
    assert_eq!(first[0]["grid"], again[0]["grid"]);
}
