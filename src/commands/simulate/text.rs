//! Simulations for the terminal: rates, histograms and a sweep's table.

use std::io;

use spellwright_runtime::simulate::{Casts, Distribution, Duels};

use super::data::{Run, rows};
use super::{SIDES, Tally};
use crate::terminal::{BOLD, DIM, Out, plain};

const MOST_BARS: u64 = 20;
const BAR_WIDTH: u64 = 40;

pub(super) fn print(runs: &[Run], path: Option<&str>, out: Out<'_>) -> io::Result<()> {
    match (runs, path) {
        ([(_, Tally::Casts(casts))], None) => print_casts(casts, out),
        ([(_, Tally::Duels(duels))], None) => print_duels(duels, out),
        _ => print_table(&rows(runs, path), out),
    }
}

fn percent(count: u64, among: u64) -> String {
    format!("{:5.1}%", 100.0 * count as f64 / among.max(1) as f64)
}

fn print_casts(casts: &Casts, out: Out<'_>) -> io::Result<()> {
    for (outcome, &count) in &casts.outcomes {
        writeln!(
            out,
            "{:>8}  {} {DIM}({count}){DIM:#}",
            outcome.name(),
            percent(count, casts.total())
        )?;
    }
    casts.refusals.keys().try_for_each(|words| writeln!(out, "          {}", plain(words)))?;
    if casts.mana.max() > 0 {
        writeln!(out, "{:>8}  {:.1} a cast", "mana", casts.mana.mean())?;
    }
    let reported = casts.reported.iter().map(|(name, values)| (name.as_str(), values));
    for (name, values) in
        [("damage", &casts.damage), ("healing", &casts.healing)].into_iter().chain(reported)
    {
        if values.min() != 0 || values.max() != 0 {
            let (least, most, mean) = (values.min(), values.max(), values.mean());
            writeln!(out, "\n{BOLD}{}{BOLD:#}: {least} to {most}, mean {mean:.2}", plain(name))?;
            histogram(values, 1, out)?;
        }
    }
    Ok(())
}

fn print_duels(duels: &Duels, out: Out<'_>) -> io::Result<()> {
    let sides = || SIDES.into_iter().zip(duels.time_to_kill.iter().zip(&duels.spells));
    for (name, (kills, _)) in sides() {
        writeln!(
            out,
            "{name} wins  {} {DIM}({}){DIM:#}",
            percent(kills.total(), duels.total()),
            kills.total()
        )?;
    }
    writeln!(
        out,
        "      draws  {} {DIM}({}){DIM:#}",
        percent(duels.draws, duels.total()),
        duels.draws
    )?;
    for (name, refusals) in SIDES.into_iter().zip(&duels.refusals) {
        for (words, &count) in refusals {
            let each = count as f64 / duels.total() as f64;
            writeln!(out, "{name} was refused {each:.2} times a duel: {}", plain(words))?;
        }
    }
    for (name, (kills, spells)) in sides() {
        if kills.total() > 0 {
            writeln!(
                out,
                "\n{BOLD}{name}'s time to kill{BOLD:#}: mean {:.1} s",
                kills.mean() / 1000.0
            )?;
            histogram(kills, 1000, out)?;
        }
        let mut spells: Vec<_> = spells.iter().collect();
        spells.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let each = spells
            .iter()
            .map(|(key, count)| format!("{key} {:.2}", **count as f64 / duels.total() as f64));
        if !spells.is_empty() {
            writeln!(
                out,
                "\n{BOLD}{name}'s casts a duel{BOLD:#}: {}",
                plain(&each.collect::<Vec<_>>().join(", "))
            )?;
        }
    }
    Ok(())
}

/// Bars of even width, over values that are counted in `unit`s.
fn histogram(values: &Distribution, unit: i64, out: Out<'_>) -> io::Result<()> {
    let (least, most) = (values.min().div_euclid(unit), values.max().div_euclid(unit));
    let width = most.abs_diff(least) / MOST_BARS + 1;
    let mut bars = vec![0; (most.abs_diff(least) / width + 1) as usize];
    for (value, count) in values.counts() {
        bars[(value.div_euclid(unit).abs_diff(least) / width) as usize] += count;
    }
    let tallest = bars.iter().copied().fold(1, u64::max);
    for (index, count) in (0..).zip(bars).filter(|_| least != most) {
        let from = least.saturating_add_unsigned(index * width);
        let to = from.saturating_add_unsigned(width - 1).min(most);
        let label = if from == to { from.to_string() } else { format!("{from}-{to}") };
        let bar = "█".repeat((count.saturating_mul(BAR_WIDTH)).div_ceil(tallest) as usize);
        writeln!(
            out,
            "{}",
            format!("{label:>8}  {} {bar}", percent(count, values.total())).trim_end()
        )?;
    }
    Ok(())
}

/// Columns that hold only zeros are left out.
fn print_table(rows: &[Vec<String>], out: Out<'_>) -> io::Result<()> {
    let column = |at: usize| rows.iter().filter_map(move |row| row.get(at));
    let tells = |&at: &usize| at < 3 || column(at).skip(1).any(|cell| cell.parse() != Ok(0.0));
    let shown: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).filter(tells).collect();
    let widths: Vec<usize> =
        shown.iter().map(|&at| column(at).map(String::len).max().unwrap_or(0)).collect();
    for row in rows {
        let cells = shown.iter().zip(&widths).map(|(&at, width)| format!("{:>width$}", row[at]));
        writeln!(out, "{}", plain(&cells.collect::<Vec<_>>().join("  ")))?;
    }
    Ok(())
}
