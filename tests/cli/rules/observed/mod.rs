//! The engine against `observed/casts.json`, which holds what a running UOX3 server did.
//!
//! Every row is compared. These parts of rows are not:
//! - the `target` mark of a timeline, which is the observer's own answer to the cursor;
//! - the last millisecond of a mana interval, where the server's floating point falls just short;
//! - `against_spellwright`, which repeats the `stock_target` and `stock_caster` cases.

mod host;
mod statistics;
mod timeline;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde_json::Value;
use spellwright_convert::ReadOptions;
use spellwright_runtime::arena::{Entry, Setup, Venue};
use spellwright_runtime::{Command, Event, Rulebook};
use spellwright_schema::{Action, Effect, Number, Pack, Pool, Rules, UoRules};

use crate::support::corpus;
use host::{CASTER, Field, TARGET};
use statistics::{Counts, Verdict};
use timeline::Trial;

/// Our casts for each case. The server made 2,000 for most.
const TRIALS: u64 = 250;
/// The same for a row of a grid, where the many rows of one spell are also compared together.
const GRID_TRIALS: u64 = 100;

static OBSERVED: LazyLock<Value> = LazyLock::new(|| {
    let text = std::fs::read_to_string(corpus("uox3/current/observed/casts.json")).unwrap();
    serde_json::from_str(&text).unwrap()
});

static STOCK: LazyLock<Arc<Rulebook>> = LazyLock::new(|| {
    let reading =
        spellwright_convert::read(&[corpus("uox3/current").into()], &ReadOptions::default());
    Rulebook::new(reading.unwrap().pack)
});

/// The stock shard as most rows were observed: with no bonus of stats to skills.
static WITHOUT_BONUS: LazyLock<Arc<Rulebook>> =
    LazyLock::new(|| stock_with(|rules| rules.stat_weights.clear()));

fn stock_with(change: impl Fn(&mut UoRules)) -> Arc<Rulebook> {
    let mut pack = Pack::clone(STOCK.pack());
    for system in &mut pack.systems {
        if let Rules::Uo(rules) = &mut system.rules {
            change(rules);
        }
    }
    Rulebook::new(pack)
}

/// One row: its conditions and what the server did.
#[derive(Clone, Copy)]
struct Row(&'static Value);

impl Row {
    fn get(self, key: &str) -> Option<i32> {
        self.0.get(key).map(|value| value.as_i64().unwrap().try_into().unwrap())
    }

    fn number(self, key: &str) -> i32 {
        self.get(key).unwrap_or(0)
    }

    fn word(self, key: &str) -> &'static str {
        self.0.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    fn counts(self, key: &str) -> Counts {
        let all = self.0[key].as_object().unwrap().iter();
        Counts::observed(
            all.map(|(key, count)| (key.clone(), count.as_u64().unwrap())),
            self.trials(),
        )
    }

    /// A row's count of the trials in which something happened.
    fn share(self, key: &str) -> Counts {
        let yes = self.0[key].as_u64().unwrap();
        Counts::observed(
            [("true".into(), yes), ("false".into(), self.trials() - yes)],
            self.trials(),
        )
    }

    fn trials(self) -> u64 {
        self.0["trials"].as_u64().unwrap()
    }

    fn conditions(self) -> String {
        let plain =
            self.0.as_object().unwrap().iter().filter(|(_, it)| it.is_number() || it.is_string());
        plain.map(|(key, value)| format!("{key}={value} ")).collect()
    }

    /// Our casts under the row's conditions. Each row has its own dice.
    fn cast(self, position: usize, most: u64) -> Vec<Trial> {
        let staged = Field::staged(&WITHOUT_BONUS, self);
        let seeds = (0..most.min(3 * self.trials())).map(|trial| position as u64 * TRIALS + trial);
        seeds.map(|seed| Trial::run(&staged, self, seed)).collect()
    }
}

fn rows(table: &str) -> impl Iterator<Item = (usize, Row)> {
    let rows = OBSERVED[table].as_array().unwrap();
    assert!(!rows.is_empty(), "{table}");
    rows.iter().map(Row).enumerate()
}

fn or_fizzle(trial: &Trial, outcome: impl FnOnce(&Trial) -> String) -> String {
    if trial.fizzled() { "fizzle".into() } else { outcome(trial) }
}

fn hold_grid(table: &str, outcome: fn(&Trial) -> String) {
    let mut verdict = Verdict::default();
    for (position, row) in rows(table) {
        let trials = row.cast(position, GRID_TRIALS);
        let ours = trials.iter().map(|trial| or_fizzle(trial, outcome));
        verdict.compare(row, &row.counts("counts"), &ours.collect());
        if row.get("told_resisted").is_some() {
            let ours = trials.iter().map(|trial| trial.resisted(TARGET).to_string());
            verdict.compare(row, &row.share("told_resisted"), &ours.collect());
        }
    }
    verdict.assert_agrees();
}

#[test]
#[ignore = "needs the corpus"]
fn damage_is_the_servers() {
    hold_grid("damage", |trial| trial.damage_to(TARGET).to_string());
}

#[test]
#[ignore = "needs the corpus"]
fn effects_are_the_servers() {
    hold_grid("effects", |trial| {
        let seconds = |lasts: &Option<u64>| lasts.unwrap() as f64 / 1000.0;
        let said = trial.events.iter().find_map(|event| match event {
            Event::Healed { pool: Pool::Hits, amount, .. } | Event::Drained { amount, .. } => {
                Some(amount.to_string())
            }
            Event::CureTried { target: TARGET, cured: true, .. } => Some("cured".into()),
            Event::StatusBegan { mobile: TARGET, status, value, lasts_ms } => {
                let (value, seconds) = (value.unwrap_or_default().to_f64(), seconds(lasts_ms));
                Some(match status.as_str() {
                    "poison" => format!("level {} for {seconds}s", value + 1.0),
                    "protection" => format!("{:+} for {seconds}s", value * 10.0),
                    "light_buff" | "reactive_armor" | "paralysis" | "invisibility" => {
                        format!("{seconds}s")
                    }
                    _ => format!("{value:+} for {seconds}s"),
                })
            }
            _ => None,
        });
        said.unwrap_or_else(|| {
            if trial.row.0.get("mean").is_some() { "0" } else { "resisted" }.into()
        })
    });
}

#[test]
#[ignore = "needs the corpus"]
fn fizzles_and_their_costs_are_the_servers() {
    let mut verdict = Verdict::default();
    for (position, row) in rows("fizzle") {
        let trials = row.cast(position, GRID_TRIALS);
        verdict.compare(
            row,
            &row.share("fizzles"),
            &trials.iter().map(|it| it.fizzled().to_string()).collect(),
        );
        for trial in &trials {
            let key = if trial.fizzled() { "spent_on_fizzle" } else { "spent_on_success" };
            if let Some(spent) = row.0.get(key).map(Row) {
                assert_eq!(
                    trial.spent(),
                    [spent.number("mana"), spent.number("reagents")],
                    "{key} of {}",
                    row.conditions()
                );
            }
        }
    }
    verdict.assert_agrees();
}

#[test]
#[ignore = "needs the corpus"]
fn the_cases_go_as_on_the_server() {
    let mut verdict = Verdict::default();
    for (position, row) in
        rows("cases").filter(|(_, row)| row.get("stat_bonus_to_skills").is_none())
    {
        let trials = row.cast(position, TRIALS);
        if let Some(samples) = row.0.get("sample_timelines") {
            samples
                .as_array()
                .unwrap()
                .iter()
                .for_each(|it| hold_poison(it.as_str().unwrap(), row, &trials));
        } else if row.0.get("timelines").is_some() {
            let observed =
                row.counts("timelines").renamed(|text| timeline::Timeline::parse(text).to_string());
            verdict.compare(
                row,
                &observed,
                &trials.iter().map(|it| it.timeline.to_string()).collect(),
            );
        } else {
            hold_damage(
                &mut verdict,
                row,
                &trials
                    .iter()
                    .map(|it| [TARGET, CASTER].map(|who| it.damage_to(who)))
                    .collect::<Vec<_>>(),
                1,
            );
        }
    }
    verdict.assert_agrees();
}

/// `ours` has the damage to the target and to the caster. Trials that share a spawn count as one.
fn hold_damage(verdict: &mut Verdict, row: Row, ours: &[[i32; 2]], trials_per_spawn: u32) {
    for (side, key) in ["damage_to_target", "damage_to_caster"].into_iter().enumerate() {
        let none = || Counts::observed([("0".into(), row.trials())], row.trials());
        let observed = row.0.get(key).map_or_else(none, |_| row.counts(key));
        verdict.compare(
            row,
            &observed.thinned(trials_per_spawn),
            &ours.iter().map(|it| it[side].to_string()).collect(),
        );
    }
}

/// The sample's ticks come when those of one of our casts do, and each is within our formula's bounds.
fn hold_poison(sample: &str, row: Row, trials: &[Trial]) {
    let sample = timeline::Timeline::parse(sample);
    assert!(
        trials.iter().any(|trial| trial.timeline.without_sizes() == sample.without_sizes()),
        "{sample}"
    );
    let Rules::Uo(rules) = &STOCK.pack().systems[0].rules else {
        panic!("the stock system is UO's")
    };
    let level = sample.changes_of("t.poison").next().unwrap();
    let damage = rules.poison.levels[level as usize - 1].damage.as_ref().unwrap();
    sample.changes_of("t.hits").fold(
        row.get("target_hits").unwrap_or(500).into(),
        |hits: i64, change| {
            let bounds = damage.bounds(|_| Some(hits.into())).unwrap().map(Number::floor);
            assert!(
                (bounds.low..=bounds.high).contains(&-change),
                "{change} at {hits} hits in {sample}"
            );
            hits + change
        },
    );
}

#[test]
#[ignore = "needs the corpus"]
fn stock_creatures_take_and_deal_what_they_do_on_the_server() {
    let (venue, mut verdict) = (Venue::new(&STOCK), Verdict::default());
    for (position, row) in
        rows("cases").filter(|(_, row)| row.get("stat_bonus_to_skills").is_some())
    {
        let creature =
            |key| Some(row.word(key)).filter(|it| !["", "player"].contains(it)).map(Into::into);
        let mut setup = Setup::default();
        (setup.caster, setup.target) = (creature("caster"), creature("target"));
        setup.settings.push(("target.hits".into(), "5000".into()));
        if setup.caster.is_none() {
            setup.settings.push(("caster.resisting_spells".into(), "0".into()));
        }
        let spell = STOCK.spell(host::spell(&STOCK, row.number("spell"))).unwrap();
        let cast = |trial| {
            let mut staged =
                setup.stage(&venue, &spell.key, position as u64 * TRIALS + trial).unwrap();
            staged.cast(None).unwrap();
            let events = || staged.arena().log().iter().filter_map(Entry::event);
            [staged.target(), staged.caster()].map(|who| timeline::damage_to(who, events()))
        };
        hold_damage(&mut verdict, row, &(0..TRIALS).map(cast).collect::<Vec<_>>(), 10);
    }
    verdict.assert_agrees();
}

#[test]
#[ignore = "needs the corpus"]
fn creatures_pick_the_spells_that_they_pick_on_the_server() {
    // A row counts attempts, so every thought must be one.
    let book =
        stock_with(|rules| rules.creatures.table.as_mut().unwrap().chance = Number::ONE.into());
    let mut verdict = Verdict::default();
    for (position, row) in rows("npc_choice") {
        let staged = Field::staged(&book, row);
        let pick = |trial| {
            let (mut engine, mut field) = staged.clone();
            engine.reseed(position as u64 * 100_000 + trial);
            engine.think(&mut field, 0, CASTER, TARGET);
            let began = engine.drain_events().find_map(|timed| match timed.event {
                Event::CastBegan { spell, .. } => book.spell(book.find(&spell)?)?.id,
                _ => None,
            });
            began.map_or("none".into(), |id| format!("#{id}"))
        };
        let observed = row
            .counts("counts")
            .renamed(|id| if id == "none" { id.into() } else { format!("#{id}") });
        verdict.compare(row, &observed, &(0..8 * TRIALS).map(pick).collect());
    }
    verdict.assert_agrees();
}

#[test]
#[ignore = "needs the corpus"]
fn mana_comes_back_as_on_the_server() {
    for (_, row) in rows("mana_regeneration") {
        let (mut engine, mut field) = Field::staged(&WITHOUT_BONUS, row);
        let command = match row.number("meditating") {
            0 => Command::Regenerate { mobile: CASTER, on: true },
            _ => Command::Meditate { mobile: CASTER },
        };
        field.beings[0].view.hits.now = field.beings[0].view.hits.max;
        engine.handle(&mut field, 0, command).unwrap();
        let interval = engine.next_deadline().unwrap();
        engine.advance_to(&mut field, interval);
        let late = interval as i32 - row.number("interval_ms");
        assert!(
            late == 0 || late == 1 && interval % 10 == 0,
            "{interval} ms for {}",
            row.conditions()
        );
        assert_eq!(
            field.beings[0].view.mana.now - row.number("caster_mana"),
            row.number("gain"),
            "{}",
            row.conditions()
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn effective_skills_are_the_servers() {
    let skills = [
        ("magery", "magery"),
        ("eval", "evaluating_intelligence"),
        ("resist", "resisting_spells"),
        ("poisoning", "poisoning"),
        ("meditation", "meditation"),
    ];
    for (_, row) in rows("effective_skill") {
        let (mut engine, mut field) = Field::staged(&STOCK, row);
        let report = |(column, skill): (&str, &str)| {
            let value = format!("10 * caster.{skill}").parse().unwrap();
            Effect::from(Action::Report { name: column.into(), value, unit: None })
        };
        let (target, effects) = (CASTER.into(), skills.map(report).into());
        engine
            .handle(&mut field, 0, Command::Apply { caster: CASTER, target, spell: None, effects })
            .unwrap();
        let ours: BTreeMap<String, Number> = (engine.drain_events())
            .filter_map(|timed| match timed.event {
                Event::Reported { name, value, .. } => Some((name.into(), value)),
                _ => None,
            })
            .collect();
        let observed =
            BTreeMap::from(skills.map(|(column, _)| (column.into(), row.number(column).into())));
        assert_eq!(ours, observed, "{}", row.conditions());
    }
}
