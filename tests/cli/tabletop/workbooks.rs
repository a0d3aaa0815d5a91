//! Small xlsx and ods workbooks, and what is read from them.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use super::{findings, holding, shown};

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

pub(super) fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook of one sheet, given as what stands within its `<worksheet>`.
pub(super) fn xlsx_of(name: &str, sheet: &str) -> Vec<u8> {
    styled_xlsx(name, sheet, "")
}

/// The same, with what stands within its `<styleSheet>`.
pub(super) fn styled_xlsx(name: &str, sheet: &str, styles: &str) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{OFFICE}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book = format!(
        r#"<workbook xmlns:r="{OFFICE}"><sheets><sheet name="{name}" sheetId="1" r:id="r1"/></sheets></workbook>"#
    );
    zipped(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", &book),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/sheet1.xml")),
        ("xl/styles.xml", &format!("<styleSheet>{styles}</styleSheet>")),
        ("xl/worksheets/sheet1.xml", &format!("<worksheet>{sheet}</worksheet>")),
    ])
}

/// The `<sheetData>` of rows whose cells are parted by commas. Numbers are stored as numbers.
pub(super) fn sheet_data(rows: &str) -> String {
    let row = |(line, number): (&str, usize)| {
        let cell = |(text, column): (&str, char)| match text.parse::<f64>() {
            _ if text.is_empty() => String::new(),
            Ok(value) => format!(r#"<c r="{column}{number}"><v>{value:.1}</v></c>"#),
            Err(_) => {
                format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>"#)
            }
        };
        let cells: String = line.split(',').zip('A'..).map(cell).collect();
        format!(r#"<row r="{number}">{cells}</row>"#)
    };
    format!("<sheetData>{}</sheetData>", rows.lines().zip(1..).map(row).collect::<String>())
}

pub(super) fn xlsx(name: &str, rows: &str) -> Vec<u8> {
    xlsx_of(name, &sheet_data(rows))
}

/// A workbook of one sheet, given as what stands within its `<table:table>`.
pub(super) fn ods_of(name: &str, rows: &str) -> Vec<u8> {
    styled_ods(&format!(r#"<table:table table:name="{name}">{rows}</table:table>"#), "")
}

/// A workbook of these `<table:table>`s and automatic styles.
pub(super) fn styled_ods(sheets: &str, styles: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:automatic-styles>{styles}</office:automatic-styles>\
         <office:body><office:spreadsheet>{sheets}</office:spreadsheet></office:body>\
         </office:document-content>"
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

pub(super) fn ods_cell(text: &str) -> String {
    format!(
        r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
    )
}

/// The `<table:table-row>`s of rows whose cells are parted by commas.
pub(super) fn ods_rows(rows: &str) -> String {
    let row = |line: &str| {
        let cells: String = line.split(',').map(ods_cell).collect();
        format!("<table:table-row>{cells}</table:table-row>")
    };
    rows.lines().map(row).collect()
}

pub(super) fn ods(name: &str, rows: &str) -> Vec<u8> {
    ods_of(name, &ods_rows(rows))
}

#[test]
fn a_sheets_name_gives_the_level_and_class_of_its_spells() {
    let rows = "Spell,Range\nSpark,30\nGlow,Touch";
    let name = "Level 2 Wizard Spells";
    for (file, bytes) in [("book.xlsx", xlsx(name, rows)), ("book.ods", ods(name, rows))] {
        let spark = &shown(&holding(file, bytes), file, "spell")[0];
        let read = json!([spark["level"], spark["classes"], spark["range"]]);
        assert_eq!(read, json!([2, ["wizard"], "30"]), "{file}");
    }
}

#[test]
fn a_merged_cell_is_in_each_place_that_it_covers() {
    let merges = r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    let sheet = sheet_data("d3,Omen\n1,Owl\n2,\n3,Fog") + merges;
    let tables = shown(&holding("a.xlsx", xlsx_of("Omens", &sheet)), "a.xlsx", "table");
    assert_eq!(
        tables[0]["grid"],
        json!([["d3", "Omen"], ["1", "Owl"], ["2", "Owl"], ["3", "Fog"]])
    );
}

#[test]
fn a_fault_is_placed_by_the_sheets_own_row_and_column() {
    let folder = holding("a.xlsx", xlsx("Charms", "\n\n,Name,Level\n,Spark,1\n,Glow,high\n,Dim,2"));
    let [found] = &findings(&folder, "a.xlsx")[..] else { panic!("not one finding") };
    assert!(found.contains("sheet `Charms`, table 1, row 5, column 3: `high`"), "{found}");
}

#[test]
fn a_corrupt_workbook_is_refused() {
    let whole = xlsx("Charms", "Name,Level\nSpark,1");
    let broken = [
        whole[..whole.len() / 2].to_vec(),
        zipped(&[("word/document.xml", "<document/>")]),
        xlsx_of("Charms", "<sheetData><row><c r=\"A1\"><v>1"),
        b"Name,Level\nSpark,1\n".to_vec(),
    ];
    for bytes in broken {
        holding("a.xlsx", bytes)
            .run(&["check", "a.xlsx"])
            .exits(2)
            .says("a.xlsx is not a workbook");
    }
    let old = holding("a.xls", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1");
    old.run(&["check", "a.xls"]).exits(2).says("save it as xlsx or ods");
}
