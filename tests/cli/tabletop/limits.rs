//! The limits on tables, just under and just over.

use super::holding;
use super::lists::{CSV, HTML, MARKDOWN, XML};
use super::workbooks::{ods, ods_cell, ods_of, sheet_data, xlsx, xlsx_of};

#[test]
fn a_table_may_have_as_many_cells_as_the_limit() {
    let files = [
        ("a.csv", CSV.into(), 16),
        ("a.md", MARKDOWN.into(), 16),
        ("a.html", HTML.into(), 12),
        ("a.xml", XML.into(), 16),
        ("a.xlsx", xlsx("Sheet1", CSV), 16),
        ("a.ods", ods("Sheet1", CSV), 16),
    ];
    for (file, bytes, cells) in files {
        let folder = holding(file, bytes);
        let check = |limit: u32| folder.run(&["check", file, "--max-cells", &limit.to_string()]);
        check(cells).exits(0);
        check(cells - 1).exits(2).says("--max-cells");
    }
}

#[test]
fn a_workbook_is_measured_unzipped() {
    let padded = sheet_data(CSV) + &" ".repeat(100_000);
    let bytes = xlsx_of("Sheet1", &padded);
    assert!(bytes.len() < 5_000);
    let folder = holding("a.xlsx", bytes);
    let check = |limit| folder.run(&["check", "a.xlsx", "--max-file-bytes", limit]);
    check("105000").exits(0);
    check("100000").exits(2).says("once unzipped; raise it with --max-file-bytes");
}

#[test]
fn markup_nests_64_deep() {
    let xml = |depth: usize| {
        let inner = format!("{}{}", "<b>".repeat(depth - 3), "</b>".repeat(depth - 3));
        ("a.xml", format!("<compendium><spell><name>A{inner}</name></spell></compendium>"))
    };
    let html = |depth: usize| ("a.html", format!("{}{HTML}", "<div>".repeat(depth - 4)));
    let markdown = |depth: usize| ("a.md", format!("{} deep\n\n{MARKDOWN}", ">".repeat(depth)));
    for nested in [xml, html, markdown] {
        let check = |depth, flags: &[&str]| {
            let (file, content) = nested(depth);
            holding(file, content).run(&[&["check", file], flags].concat())
        };
        check(64, &[]).exits(0);
        check(65, &[]).exits(2).says("--max-nesting");
        check(65, &["--max-nesting", "65"]).exits(0);
        check(50_000, &[]).exits(2).says("--max-nesting");
    }
}

#[test]
fn a_small_file_cannot_stand_for_a_vast_table() {
    let cell = ods_cell("x").replacen(' ', r#" table:number-columns-repeated="16000" "#, 1);
    let row = format!(
        r#"<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>"#
    );
    holding("a.ods", ods_of("Vast", &row)).run(&["check", "a.ods"]).exits(2).says("the limit of");

    let spans = "<td colspan=1000 rowspan=60000>x".repeat(20);
    let page = format!("<table><tr>{spans}{}</table>", "<tr>".repeat(60_000));
    let check = ["check", "a.html", "--max-cells", "100000"];
    holding("a.html", page).run(&check).exits(2).says("--max-cells");
}

#[test]
fn a_stray_cell_far_down_a_sheet_costs_only_itself() {
    let stray = r#"<row r="1048576"><c r="A1048576" t="inlineStr"><is><t>Last</t></is></c></row>"#;
    let sheet = sheet_data(CSV).replace("</sheetData>", &format!("{stray}</sheetData>"));
    let folder = holding("a.xlsx", xlsx_of("Sheet1", &sheet));
    folder.run(&["check", "a.xlsx", "--max-cells", "20"]).exits(0);
}
