//! How often each amount of damage or healing comes.

use std::collections::BTreeMap;
use std::fmt::Write;

use spellwright_schema::Range;

use super::{Axis, BOTTOM, Bars, Chart, Frames, HEIGHT, LEFT, Live, Reading, WIDTH};
use crate::words::{capitalised, dashed, decimals};

const MOST_BARS: i128 = 64;
const FEWEST_BARS: i128 = 9;

/// How often each amount comes.
pub(crate) struct Spread {
    /// In rising order.
    amounts: Vec<(i64, f64)>,
    /// Whether these are all that can come, and not only those of a sample.
    is_exact: bool,
}

impl Spread {
    pub(crate) fn new(amounts: &BTreeMap<i64, f64>, is_exact: bool) -> Self {
        let is_exact = is_exact || amounts.is_empty();
        Self {
            amounts: amounts.iter().map(|(&amount, &weight)| (amount, weight)).collect(),
            is_exact,
        }
    }

    fn range(&self) -> Option<Range<i64>> {
        Some(Range::new(self.amounts.first()?.0, self.amounts.last()?.0))
    }

    /// To one decimal. A half rounds up, whatever the error in the sums.
    fn mean(&self) -> Option<f64> {
        let total: f64 = self.amounts.iter().map(|(_, weight)| weight).sum();
        let sum: f64 = self.amounts.iter().map(|&(amount, weight)| amount as f64 * weight).sum();
        (total > 0.0).then(|| (sum / total * 10.0 + 1e-9).round() / 10.0)
    }
}

/// Even bars that take in every frame, so that the axis stands still while a slider moves.
struct Bins {
    first: i128,
    size: i128,
    count: i128,
}

impl Bins {
    fn over(range: Range<i64>) -> Self {
        let span = i128::from(range.high) - i128::from(range.low) + 1;
        let size = (span + MOST_BARS - 1) / MOST_BARS;
        let count = (span + size - 1) / size;
        let margin = ((FEWEST_BARS - count).max(0) / 2).min(range.low.max(0).into());
        Self { first: i128::from(range.low) - margin, size, count: count.max(FEWEST_BARS) }
    }

    fn axis(&self) -> Axis {
        let low = self.first as f64 - 0.5;
        Axis { low, high: low + (self.size * self.count) as f64 }
    }

    fn path(&self, spread: &Spread) -> String {
        let mut bars: Vec<(i128, f64)> = Vec::new();
        for &(amount, weight) in &spread.amounts {
            let bin = (i128::from(amount) - self.first) / self.size;
            match bars.last_mut() {
                Some((last, sum)) if *last == bin => *sum += weight,
                _ => bars.push((bin, weight)),
            }
        }
        let tallest = bars.iter().map(|bar| bar.1).fold(f64::MIN_POSITIVE, f64::max);
        bars.iter().fold(String::new(), |mut path, (bin, weight)| {
            let _ = write!(path, "M{bin} 0v{}", (weight / tallest * 99.0).round().max(1.0));
            path
        })
    }
}

impl Chart {
    /// Nothing, if no amount is above zero. `name` is `damage` or `healing`. `bounds` takes in the
    /// amounts that the browser may draw beside those of the frames.
    pub(crate) fn of_amounts(
        name: &'static str,
        spreads: &Frames<Spread>,
        bounds: Option<Range<i64>>,
    ) -> Option<Self> {
        let ranges = spreads.frames.iter().filter_map(Spread::range).chain(bounds);
        let all = ranges.reduce(|a, b| Range::new(a.low.min(b.low), a.high.max(b.high)))?;
        let bins = Some(Bins::over(all)).filter(|_| all.high > 0)?;
        let (axis, wide) = (bins.axis(), WIDTH / bins.count as f64);
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".into());
        let mean = spreads.live(|spread| or_dash(spread.mean().map(|mean| format!("{mean:.1}"))));
        let range = spreads.live(|spread| or_dash(spread.range().map(dashed)));
        let reading = |name, label: &str, value: Live| Reading { name, label: label.into(), value };
        let readings = match spreads.frames.iter().all(|spread| spread.is_exact) {
            true => vec![reading("mean", "Average", mean), reading("range", "Range", range)],
            false => vec![
                reading("mean", "Sample average", mean),
                reading("seen", "Seen in the sample", range),
            ],
        };
        let (wide, left) = (decimals(wide, 3), decimals(LEFT + wide / 2.0, 2));
        let transform =
            format!("matrix({wide} 0 0 -{} {left} {BOTTOM})", decimals(HEIGHT / 99.0, 3));
        Some(Self {
            name,
            title: capitalised(name),
            summary: format!("How often each amount of {name} comes."),
            readings,
            x_label: "Hit points".into(),
            x_ticks: axis.ticks(),
            bars: Some(Bars {
                transform,
                bins: [bins.first, bins.size, bins.count].map(|it| it.to_string()),
                path: spreads.live(|spread| bins.path(spread)),
            }),
            marker: spreads
                .live(|spread| spread.mean().map(|mean| axis.marker(mean)).unwrap_or_default()),
            ..Self::default()
        })
    }
}
