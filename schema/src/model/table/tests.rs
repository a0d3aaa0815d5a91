use super::*;

/// A table from lines of cells between `|`.
fn table(text: &str) -> Table {
    let grid = text.lines().map(|line| line.split('|').map(|cell| cell.trim().into()).collect());
    Table { id: "t".into(), grid: grid.collect(), ..Table::default() }
}

fn texts(chart: &Chart, key: i64) -> Vec<String> {
    chart.row(key).unwrap().cells.into_iter().map(|cell| cell.text).collect()
}

#[test]
fn bands_are_read_in_their_many_spellings() {
    let spellings = [
        ("7", "7"),
        ("**12**", "12"),
        ("2.0", "2"),
        ("00", "100"),
        ("01–05", "1-5"),
        ("40 ‑ 41", "40-41"),
        ("1--2", "1-2"),
        ("98-00", "98-100"),
        ("00-04", "0-4"),
        ("9-0", "9-10"),
        ("1st–2nd", "1-2"),
        ("5 or 6", "5-6"),
        ("1,001-2,000", "1001-2000"),
        ("-4 to-6", "-6 to -4"),
        ("−1--3", "-3 to -1"),
        ("-3-0", "-3 to 0"),
        ("34 & up", "34 or more"),
        ("20+", "20 or more"),
        ("> 9", "10 or more"),
        ("0 or greater", "0 or more"),
        ("-7 or Less", "-7 or less"),
        ("-28 down", "-28 or less"),
        ("up to 3", "3 or less"),
    ];
    for (cell, band) in spellings {
        assert_eq!(Band::parse(cell).map(|band| band.to_string()).as_deref(), Some(band), "{cell}");
    }
    for cell in ["", "O1-05", "2d6", "1.5", "2024-01-02", "1, 3", "5 paces", "99999999999999999999"]
    {
        assert_eq!(Band::parse(cell), None, "{cell}");
    }
}

#[test]
fn units_hold_down_a_column_and_an_extension_row_adds_its_steps() {
    let chart = table(
        "Excess | Damage/round | Range
         Mind the smoke | |
         Backfire: | Singed | 
         0-9 | 2d4 | 5 paces
         10-19 | 5d6 | 45
         +5 | +d6 | +5",
    )
    .chart();
    assert_eq!(texts(&chart, 19), ["5d6", "45 paces"]);
    assert_eq!(texts(&chart, 24), ["6d6", "50 paces"]);
    assert_eq!(texts(&chart, 25), ["7d6", "55 paces"]);
    assert_eq!(chart.amount(25.into(), Some("damage")).unwrap().as_str(), "7d6");
    assert_eq!(
        (chart.backfire(), chart.notes()),
        (Some("Singed"), &["Mind the smoke".to_owned()][..])
    );
    assert_eq!(chart.row(-1).unwrap_err().to_string(), "the table `t` has no row for -1");
}

#[test]
fn a_last_bonus_is_a_key_and_not_a_step() {
    let chart = table("Bonus | Price\n-1 | 0\n0 | 5\n+1 | 50").chart();
    assert_eq!(texts(&chart, 1), ["50"]);
    assert!(chart.row(2).is_err());
}

#[test]
fn keys_may_run_across() {
    let chart = table(
        "Stat | Who | 1-8 | 9-11 | 12 & up\nINT | All | -1 | 0 | +1\nDEX | Thief | –2 | +1 | +3",
    )
    .chart();
    assert_eq!(chart.columns(), ["INT All", "DEX Thief"]);
    for (key, column, bonus) in [(8, "dex", -2), (40, "Thief", 3), (9, "INT", 0)] {
        assert_eq!(
            chart.amount(key.into(), Some(column)).unwrap().as_constant(),
            Some(bonus.into())
        );
    }
}

#[test]
fn lists_side_by_side_are_one_list() {
    let rolled =
        table("d4 | Omen | | d4 | Omen\n1 | Owl | | 3 | Fog\n2 | Ash | | 4 | Bell").chart();
    assert_eq!(texts(&rolled, 3), ["Fog"]);
    for heading in ["Folk | Folk | Imps | Imps", "Folk | Imps | |"] {
        let named = table(&format!("{heading}\nOwn | +3 | Fire | +7\nOther | -8 | |")).chart();
        assert_eq!(named.named("fire").unwrap().cells[0].text, "+7");
        assert_eq!(named.named("Other").unwrap().cells[0].text, "-8");
    }
}

#[test]
fn stacked_headings_name_a_column_together() {
    let slots = table(" | Slots | Slots\nLevel | 1st | 2nd\n1st | 2 | —\n2nd | 3 | 1");
    assert_eq!(slots.heading_rows(), 2);
    assert_eq!(slots.chart().cell(2, Some("2nd")).unwrap().text, "1");
    assert!(slots.chart().amount(1.into(), Some("Slots 2nd")).is_err());
    assert_eq!(table("0 or more | works\n-1 down | fails").heading_rows(), 0);
}

#[test]
fn dice_come_from_the_heading_or_from_the_keys() {
    let dice = |text| table(text).chart().dice().map(Formula::to_string);
    assert_eq!(dice("Roll (2D6) | x\n2-12 | a").as_deref(), Some("2d6"));
    assert_eq!(dice("x | d%\na | 01-00").as_deref(), Some("d100"));
    assert_eq!(dice("Roll | x\n1-3 | a\n4-8 | b").as_deref(), Some("d8"));
    assert_eq!(dice("d66 | x\n11-36 | a\n41-66 | b").as_deref(), Some("d6 × 10 + d6"));
    assert_eq!(dice("Omens\nOwl\nAsh\nFog").as_deref(), Some("d3"));
    assert_eq!(dice("Level | x\n1-3 | a\n4-8 | b"), None);
}

#[test]
fn amounts_are_exact() {
    let amount = |cells: &str| {
        let chart = table(&format!("Key | Value | Other\n1 | {cells}")).chart();
        chart.amount(1.into(), None).ok().map(|amount| amount.to_string())
    };
    let read = [
        ("1,500 gp", "1500"),
        ("1,500 | 2,5", "1.5"),
        ("1/2", "0.5"),
        ("None", "0"),
        ("1d4 × 10 gp", "d4 × 10"),
        ("d6 + 1", "d6+1"),
        ("2D8–1", "2d8-1"),
    ];
    for (cells, value) in read {
        assert_eq!(amount(cells).as_deref(), Some(value), "{cells}");
    }
    for cells in ["N/A", "—", "+20/+15", "3-5", "-2d6"] {
        assert_eq!(amount(cells), None, "{cells}");
    }
}

#[test]
fn a_number_may_have_an_exponent() {
    let chart = table("d2 | Price\n1 | 1.5E+03\n2 | 25e-1").chart();
    let price = |key: i64| chart.amount(key.into(), None).unwrap().to_string();
    assert_eq!([price(1), price(2)], ["1500", "2.5"]);
}
