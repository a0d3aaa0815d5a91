//! Seeded properties of the readers.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use spellwright_convert::{Format, ReadOptions, Reading, read};
use spellwright_schema::{InputError, Limits, Pack, SourceFile};

use super::holding;
use super::lists::{CSV, HTML, MARKDOWN, XML};
use super::workbooks::{ods_cell, ods_of, sheet_data, xlsx_of};
use crate::support::repository;

/// Pieces that matter to some container, or to bands and dice, each between bars.
const PIECES: &str = "\"¦,¦;¦\t¦\n¦\r¦|¦\\¦---¦<¦>¦</¦&¦<tr>¦<td colspan=3 rowspan=2>¦<table>¦<spell>¦\
    *¦#¦é¦\0¦–¦-¦+5¦00¦d¦d6¦%¦×¦9223372036854775807¦ & up¦Backfire¦Level¦Name¦['¦ ¦";

fn samples() -> Vec<(&'static str, String)> {
    let fixture =
        |name| fs::read_to_string(repository(&format!("fixtures/tables/{name}"))).unwrap();
    let ods_row = |row: [&str; 2]| {
        format!("<table:table-row>{}</table:table-row>", row.map(ods_cell).concat())
    };
    vec![
        ("a.csv", fixture("hedge_magic.csv")),
        ("a.csv", "Luck;1-2;3-5;+5\nHeat;d4;2d6;+d6\nMiles;1,5;3;+1\n".into()),
        ("a.md", fixture("wild_magic.md")),
        ("a.txt", MARKDOWN.into()),
        ("a.html", HTML.into()),
        ("a.xml", XML.into()),
        ("a.xlsx", sheet_data(CSV)),
        ("a.ods", [["d2", "Omen"], ["1", "Owl"], ["2", "Fog"]].map(ods_row).concat()),
    ]
}

fn reading_of(name: &str, text: &str) -> Result<Reading, InputError> {
    let bytes = match name {
        "a.xlsx" => xlsx_of("Sheet1", text),
        "a.ods" => ods_of("Sheet1", text),
        _ => text.into(),
    };
    let mut options = ReadOptions::default();
    options.from = Some(Format::Tabletop);
    read(&[holding(name, bytes).path(name)], &options)
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mutated_file_is_refused_or_gives_a_pack_that_loads_cleanly(
        (name, mut text) in select(samples()),
        edits in prop::collection::vec((any::<Index>(), 0..6usize, select(PIECES.split('¦').collect::<Vec<_>>())), 1..6),
    ) {
        for (at, cut, piece) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + cut), piece);
        }
        let Ok(Reading { pack, .. }) = reading_of(name, &text) else { return Ok(()) };
        for chart in pack.tables.iter().map(|table| table.chart()) {
            for (band, _) in chart.entries() {
                prop_assert!(band.low.or(band.high).is_some_and(|key| chart.row(key).is_ok()));
            }
            let _ = [i64::MIN, 0, i64::MAX].map(|key| chart.row(key));
        }
        let files = pack.to_files().into_iter();
        let files = files.map(|file| SourceFile::from_text(file.path, String::from_utf8(file.bytes).unwrap()));
        let mut again = Pack::default();
        let mut faults = again.layer_files(&files.collect::<Vec<_>>()).unwrap();
        faults.extend(again.check(&Limits::default()));
        prop_assert_eq!(faults.iter().find(|fault| fault.is_error()).map(ToString::to_string), None);
        prop_assert_eq!(again.fingerprint(), pack.fingerprint());
    }

    #[test]
    fn a_quoted_cell_comes_back_whatever_it_holds_and_whatever_parts_the_cells(
        pieces in prop::collection::vec(select(vec!["\"", ",", ";", "\t", "\n", "|", "é", " ", "ash"]), 0..12),
        separator in select(b",;\t|".to_vec()),
    ) {
        let description = format!("A{}z", pieces.concat());
        let mut file = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        for row in [["Name", "Level", "Description"], ["Spark", "1", &description], ["Glow", "2", "Fée"]] {
            file.write_record(row).unwrap();
        }
        let text = format!("\u{FEFF}{}", String::from_utf8(file.into_inner().unwrap()).unwrap());
        let reading = reading_of("a.csv", &text).unwrap();
        prop_assert!(reading.diagnostics.is_empty(), "{}", reading.diagnostics[0]);
        prop_assert_eq!(reading.pack.spells[0].description.as_ref(), Some(&description));
    }
}
