//! A workbook's cell means what a spreadsheet program shows for it.

use serde_json::{Value, json};

use super::workbooks::{ods_cell, ods_of, ods_rows, sheet_data, styled_ods, styled_xlsx, xlsx_of};
use super::{findings, holding, shown, text};
use crate::support::Folder;

fn display() -> Folder {
    holding("a.xlsx", include_bytes!("display.xlsx"))
}

fn spell_names(folder: &Folder, file: &str) -> Vec<String> {
    let mut names: Vec<_> =
        shown(folder, file, "spell").iter().map(|spell| text(&spell["name"]).to_owned()).collect();
    names.sort();
    names
}

fn report(folder: &Folder, file: &str) -> String {
    folder.run(&["convert", file, "-o", "pack"]).exits(0);
    folder.read("pack/report.md").replace(['\\', '`', '\''], "")
}

/// The second column of a file's only table, without its heading.
fn values(folder: &Folder, file: &str) -> Vec<String> {
    let grid = shown(folder, file, "table")[0]["grid"].clone();
    grid.as_array().unwrap()[1..].iter().map(|row| text(&row[1]).to_owned()).collect()
}

#[test]
fn hidden_sheets_and_rows_are_left_out_and_listed() {
    let folder = display();
    assert_eq!(spell_names(&folder, "a.xlsx"), ["Calc", "Fire Dart", "Frost"]);
    let report = report(&folder, "a.xlsx");
    assert!(report.contains("the sheet Scratch is hidden"), "{report}");
    assert!(report.contains("the sheet Spells has hidden rows: 5"), "{report}");
}

#[test]
fn an_error_or_an_uncalculated_formula_is_a_warning_and_no_value() {
    let folder = display();
    let found = findings(&folder, "a.xlsx").join("\n");
    for expected in [
        "cell-without-value: sheet `Spells`, row 3, column 5: the cell shows the error `#REF!`",
        "row 3, column 7: the cell shows the error `#N/A`",
        "row 4, column 2: the cell's formula has no saved value",
    ] {
        assert!(found.contains(expected), "{found}");
    }
    let spells = shown(&folder, "a.xlsx", "spell");
    let frost = spells.iter().find(|spell| spell["name"] == "Frost").unwrap();
    assert_eq!([&frost["range"], &frost["description"]], [&Value::Null; 2]);
}

#[test]
fn bands_that_became_dates_are_named_and_percentages_stay() {
    let folder = display();
    let found = findings(&folder, "a.xlsx").join("\n");
    for date in ["2-Jan", "4-Mar", "6-May"] {
        assert!(found.contains(&format!("`{date}` is a date and not a band")), "{found}");
    }
    folder.run(&["roll", "a.xlsx", "mishaps", "--value", "2"]).exits(1);
    folder.run(&["roll", "a.xlsx", "chance", "--value", "1"]).exits(0).says("Chance: 25%");
}

#[test]
fn an_xlsx_number_is_read_through_its_format() {
    // Day 45293 is 2 January 2024. Formats below 164 are built in.
    let cases = [
        (9, "", "0.15", "15%"),
        (10, "", "0.075", "7.50%"),
        (3, "", "1500", "1,500"),
        (12, "", "0.5", "1/2"),
        (14, "", "45293", "2024-01-02"),
        (21, "", "0.006944444444444444", "0:10:00"),
        (46, "", "1.5", "36:00:00"),
        (164, "0 &quot;feet&quot;", "30", "30 feet"),
        (165, "+0;-0;0", "2", "+2"),
        (166, "00", "0", "00"),
        (167, "m-d", "45293", "1-2"),
        (168, "General&quot; gp&quot;", "2.5", "2.5 gp"),
        (169, "dd/mm/yyyy", "-5", "-5"),
        (0, "", "0.30000000000000004", "0.3"),
    ];
    let (mut codes, mut styles, mut rows) = (String::new(), String::new(), String::new());
    for (style, (id, code, stored, _)) in cases.iter().enumerate() {
        if !code.is_empty() {
            codes += &format!(r#"<numFmt numFmtId="{id}" formatCode="{code}"/>"#);
        }
        styles += &format!(r#"<xf numFmtId="{id}"/>"#);
        let (row, style) = (style + 2, style + 1);
        rows += &format!(
            r#"<row r="{row}"><c r="A{row}"><v>{style}</v></c><c r="B{row}" s="{style}"><v>{stored}</v></c></row>"#
        );
    }
    let sheet = sheet_data("Key,Value").replace("</sheetData>", &(rows + "</sheetData>"));
    let styles =
        format!(r#"<numFmts>{codes}</numFmts><cellXfs><xf numFmtId="0"/>{styles}</cellXfs>"#);
    let folder = holding("a.xlsx", styled_xlsx("Figures", &sheet, &styles));
    assert_eq!(values(&folder, "a.xlsx"), cases.map(|case| case.3));
}

#[test]
fn an_ods_cell_is_read_as_its_text() {
    let time = r#"office:value-type="time" office:time-value="PT00H10M00S""#;
    let share = r#"office:value-type="percentage" office:value="0.15""#;
    let words = r#"office:value-type="string""#;
    let error =
        r#"table:formula="of:=#REF!" office:value-type="string" calcext:value-type="error""#;
    let cases = [
        (time, "<text:p>10:00</text:p>", "10:00"),
        (time, "", "00:10:00"),
        (share, "<text:p>15.0%</text:p>", "15.0%"),
        (share, "", "15%"),
        (error, "<text:p>#REF!</text:p>", ""),
        (
            words,
            "<office:annotation><text:p>secret</text:p></office:annotation><text:p>Owl</text:p>",
            "Owl",
        ),
        (
            words,
            "<text:p>a<text:s/><text:span>&amp; b</text:span></text:p> <text:p>c</text:p>",
            "a & b c",
        ),
    ];
    let row = |((attributes, content, _), key): (&(&str, &str, &str), u32)| {
        let key = ods_cell(&key.to_string());
        format!(
            "<table:table-row>{key}<table:table-cell {attributes}>{content}</table:table-cell></table:table-row>"
        )
    };
    let rows = ods_rows("Key,Value") + &cases.iter().zip(1..).map(row).collect::<String>();
    let folder = holding("a.ods", ods_of("Figures", &rows));
    assert_eq!(values(&folder, "a.ods"), cases.map(|case| case.2));
    let found = findings(&folder, "a.ods").join("\n");
    assert!(found.contains("row 6, column 2: the cell shows the error `#REF!`"), "{found}");
}

const LIST: &str = "Name,Level,Secret\nSpark,1,cursed\nGlow,2,\nDim,3,";

#[test]
fn an_ods_workbook_hides_sheets_rows_and_columns_too() {
    let mut rows: Vec<String> = LIST.lines().map(ods_rows).collect();
    for (row, how) in [(2, "collapse"), (3, "filter")] {
        rows[row] = rows[row].replacen('>', &format!(r#" table:visibility="{how}">"#), 1);
    }
    let sheets = format!(
        r#"<table:table table:name="Notes" table:style-name="ta2">{}</table:table>
           <table:table table:name="Spells"><table:table-column table:number-columns-repeated="2"/>
           <table:table-column table:visibility="collapse"/>{}</table:table>"#,
        ods_rows("Name,Level\nDoom,9"),
        rows.concat()
    );
    let style = r#"<style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>"#;
    let folder = holding("a.ods", styled_ods(&sheets, style));
    assert_eq!(spell_names(&folder, "a.ods"), ["Dim", "Spark"]);
    assert!(!json!(shown(&folder, "a.ods", "spell")).to_string().contains("cursed"));
    let report = report(&folder, "a.ods");
    for listed in ["Notes is hidden", "has hidden rows: 3", "has hidden columns: C"] {
        assert!(report.contains(listed), "{report}");
    }
}

#[test]
fn rows_that_a_filter_or_an_outline_hides_are_read() {
    let names = |row: &str, after: &str| {
        let sheet = sheet_data(LIST).replace(r#"<row r="3""#, &format!(r#"<row r="3" {row}"#));
        let hidden_column = r#"<cols><col min="3" max="3" hidden="1"/></cols>"#;
        let folder =
            holding("a.xlsx", xlsx_of("Spells", &format!("{hidden_column}{sheet}{after}")));
        assert!(!json!(shown(&folder, "a.xlsx", "spell")).to_string().contains("cursed"));
        spell_names(&folder, "a.xlsx")
    };
    let filter = r#"<autoFilter ref="A1:C4"><filterColumn colId="1"/></autoFilter>"#;
    assert_eq!(names(r#"hidden="1""#, ""), ["Dim", "Spark"]);
    assert_eq!(names(r#"hidden="1""#, filter), ["Dim", "Glow", "Spark"]);
    assert_eq!(names(r#"hidden="1" outlineLevel="1""#, ""), ["Dim", "Glow", "Spark"]);
}
