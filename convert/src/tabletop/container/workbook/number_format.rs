//! A stored number as its cell's format shows it: `25%`, `2-Jan`, `0:10:00`, `30 ft`.

use calamine::Style;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

/// Spreadsheet programs accept no longer format code.
const LONGEST_CODE: usize = 255;
/// The serial number of 31 December 9999, the last date that can be shown.
const LAST_DAY: f64 = 2_958_465.0;

/// The number formats of an xlsx workbook, by the index of each cell style.
pub(super) struct NumberFormats {
    by_style: Vec<Option<NumberFormat>>,
    options: FormatOptions,
}

impl NumberFormats {
    pub(super) fn new(styles: &[Style], has_1904_epoch: bool) -> Self {
        let date_system = if has_1904_epoch { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let options = FormatOptions { date_system, ..FormatOptions::default() };
        Self { by_style: styles.iter().map(format_of).collect(), options }
    }

    pub(super) fn show(&self, number: f64, style: usize) -> String {
        let format = self.by_style.get(style).and_then(Option::as_ref);
        let fits = |format: &&NumberFormat| match format.is_date_format() {
            true => (0.0..=LAST_DAY).contains(&number),
            false => number.abs() < 1e15,
        };
        let shown = format.filter(fits).and_then(|it| it.try_format(number, &self.options).ok());
        shown.unwrap_or_else(|| general(number))
    }
}

/// `None` for the General format.
fn format_of(style: &Style) -> Option<NumberFormat> {
    let stored = style.number_format.as_ref()?;
    let code = match stored.format_id {
        // These follow the settings of whichever computer opens the file, so ISO 8601 stands in.
        Some(14 | 27..=31 | 36 | 50..=58) => "yyyy-mm-dd",
        Some(22) => "yyyy-mm-dd hh:mm",
        Some(32..=35) => "h:mm:ss",
        _ => stored.format_code.as_str(),
    };
    let is_general = code.eq_ignore_ascii_case("general") || code == "@";
    if is_general || code.len() > LONGEST_CODE { None } else { NumberFormat::parse(code).ok() }
}

/// A number with no format of its own.
pub(super) fn general(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return (number as i64).to_string();
    }
    // A spreadsheet keeps fifteen digits, which hides the error of `0.1 + 0.2`.
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}
