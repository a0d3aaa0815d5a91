//! Simulations as JSON, and as rows of figures.

use std::collections::BTreeSet;
use std::io;

use serde_json::{Map, Value as Json, json};
use spellwright_runtime::Outcome;
use spellwright_runtime::simulate::Distribution;
use spellwright_schema::Number;

use super::{SIDES, Tally};
use crate::commands::show::inert;
use crate::terminal::Out;

/// The swept value, if there is a sweep, and what came of it.
pub(super) type Run = (Option<Number>, Tally);

fn spread(values: &Distribution) -> Json {
    let counts: Map<String, Json> =
        values.counts().iter().map(|(value, &count)| (value.to_string(), count.into())).collect();
    json!({ "min": values.min(), "max": values.max(), "mean": values.mean(), "median": values.median(), "counts": counts })
}

fn seconds(millis: &Distribution) -> Json {
    let [min, max, median] =
        [millis.min(), millis.max(), millis.median()].map(|it| it as f64 / 1000.0);
    json!({ "min": min, "max": max, "mean": millis.mean() / 1000.0, "median": median })
}

pub(super) fn json(runs: &[Run], path: Option<&str>, seed: u64) -> Json {
    let one = |(value, tally): &Run| {
        let mut json = match tally {
            Tally::Casts(casts) => {
                let reported: Map<_, _> =
                    casts.reported.iter().map(|(name, it)| (name.clone(), spread(it))).collect();
                json!({
                    "casts": casts.total(), "outcomes": casts.outcomes, "refusals": casts.refusals,
                    "damage": spread(&casts.damage), "healing": spread(&casts.healing), "mana": spread(&casts.mana),
                    "reported": reported,
                })
            }
            Tally::Duels(duels) => {
                let side = |side: usize| {
                    let (kills, spells) = (&duels.time_to_kill[side], &duels.spells[side]);
                    let rate = kills.total() as f64 / duels.total() as f64;
                    json!({ "wins": kills.total(), "win_rate": rate, "time_to_kill": seconds(kills), "spells": spells, "refusals": duels.refusals[side] })
                };
                json!({ "duels": duels.total(), "draws": duels.draws, "caster": side(0), "target": side(1) })
            }
        };
        json["seed"] = seed.into();
        if let Some(path) = path {
            json["sweep"] = json!({ "path": path, "value": value });
        }
        json
    };
    match (runs, path) {
        ([only], None) => one(only),
        _ => runs.iter().map(one).collect(),
    }
}

/// A row of headings, then one of figures for each run.
pub(super) fn rows(runs: &[Run], path: Option<&str>) -> Vec<Vec<String>> {
    let mut outcomes = BTreeSet::from([Outcome::Success]);
    for (_, tally) in runs {
        if let Tally::Casts(casts) = tally {
            outcomes.extend(casts.outcomes.keys());
        }
    }
    let cells = |(value, tally): &Run| {
        let mut cells: Vec<(String, String)> = Vec::new();
        let mut add = |name: &str, text: String| cells.push((name.into(), text));
        if let Some((path, value)) = path.zip(*value) {
            add(path, value.to_string());
        }
        match tally {
            Tally::Casts(casts) => {
                add("casts", casts.total().to_string());
                add(
                    "success_rate",
                    format!("{:.4}", casts.count(Outcome::Success) as f64 / casts.total() as f64),
                );
                outcomes
                    .iter()
                    .for_each(|&outcome| add(outcome.name(), casts.count(outcome).to_string()));
                for (name, values) in [("damage", &casts.damage), ("healing", &casts.healing)] {
                    add(&format!("{name}_min"), values.min().to_string());
                    add(&format!("{name}_mean"), format!("{:.2}", values.mean()));
                    add(&format!("{name}_max"), values.max().to_string());
                }
            }
            Tally::Duels(duels) => {
                add("duels", duels.total().to_string());
                add("draws", duels.draws.to_string());
                for (name, kills) in SIDES.into_iter().zip(&duels.time_to_kill) {
                    add(
                        &format!("{name}_win_rate"),
                        format!("{:.4}", kills.total() as f64 / duels.total() as f64),
                    );
                    add(&format!("{name}_time_to_kill"), format!("{:.2}", kills.mean() / 1000.0));
                }
                for (name, refusals) in SIDES.into_iter().zip(&duels.refusals) {
                    add(&format!("{name}_refusals"), refusals.values().sum::<u64>().to_string());
                }
            }
        }
        cells.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let (headings, rows): (Vec<_>, Vec<_>) = runs.iter().map(cells).unzip();
    headings.into_iter().take(1).chain(rows).collect()
}

pub(super) fn csv(runs: &[Run], path: Option<&str>, out: Out<'_>) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let path = path.map(|path| inert(path.to_owned()));
    rows(runs, path.as_deref()).iter().try_for_each(|row| writer.write_record(row))?;
    writer.flush()
}
