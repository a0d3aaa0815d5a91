//! What the Cambridge system's own tables mean.

use super::words::{self, Insanity, Verdict};
use super::{CambridgeRules, CambridgeStat};
use crate::{Band, Chart, EvalError, Id, Row, Table};

const OWN_SCHOOL: &str = "In specialisation";
const OTHER_SCHOOL: &str = "Out of specialisation";
const GENERAL_SPELL: &str = "General spells";
const GENERALIST: &str = "Generalist caster";
const WIRI_OTHER: &str = "All other spells";

/// How a caster stands towards a spell's school.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing<'a> {
    /// It is the caster's speciality.
    OwnSchool,
    /// The caster specialises in another.
    OtherSchool,
    /// It is nobody's speciality.
    GeneralSpell,
    /// The caster has no speciality.
    Generalist,
    /// The caster is a Wiri, and this is the school.
    Wiri(&'a str),
}

/// Something in a table that the rules cannot read.
#[derive(Clone, Debug)]
pub(crate) struct ChartFault {
    pub(crate) table: Id<Table>,
    /// The key of the row at fault, if one is.
    pub(crate) row: Option<String>,
    pub(crate) problem: String,
    pub(crate) help: &'static str,
}

/// The tables of a Cambridge system, read once and ready for casting.
#[derive(Clone, Debug, Default)]
pub struct CambridgeCharts {
    stats: Chart,
    specialisation: Chart,
    verdicts: Banded<Verdict>,
    insanity: Banded<Insanity>,
    fatigue: Banded<Vec<i64>>,
    pub(crate) faults: Vec<ChartFault>,
}

#[derive(Clone, Debug)]
struct Banded<T> {
    table: Id<Table>,
    rows: Vec<(Band, T)>,
}

impl<T> Default for Banded<T> {
    fn default() -> Self {
        Self { table: Id::default(), rows: Vec::new() }
    }
}

impl<T> Banded<T> {
    fn get(&self, key: i64) -> Result<&T, EvalError> {
        let found = self.rows.iter().find(|(band, _)| band.contains(key));
        let missing = || format!("the table `{}` has no row for {key}", self.table);
        found.map(|(_, value)| value).ok_or_else(|| EvalError::Lookup(missing()))
    }
}

impl CambridgeCharts {
    /// Reads the tables that `rules` names. What is missing or unreadable fails when it is asked
    /// for; `check` reports it sooner.
    pub fn read<'a>(
        rules: &CambridgeRules,
        find: impl Fn(&Id<Table>) -> Option<&'a Table>,
    ) -> Self {
        let names = &rules.tables;
        let mut charts = Self::default();
        if let Some(table) = find(&names.stat_bonuses) {
            charts.read_stats(table, rules);
        }
        if let Some(table) = find(&names.specialisation) {
            charts.read_specialisation(table);
        }
        let help = "say `success`, `nothing`, `backfire` or `insanity` in each row";
        charts.verdicts = charts.banded(&names.excess, find(&names.excess), help, words::verdict);
        let help = "write the effect, such as `feeblemind 3d6 minutes`, then the levels lost";
        charts.insanity =
            charts.banded(&names.insanity, find(&names.insanity), help, words::insanity);
        let help = "write rising whole numbers, such as `5, 10, 14`";
        charts.fatigue =
            charts.banded(&names.fatigue, find(&names.fatigue), help, words::thresholds);
        charts
    }

    fn fault(&mut self, table: &Table, row: Option<&Row>, problem: String, help: &'static str) {
        let row = row.map(|row| row.key.clone());
        self.faults.push(ChartFault { table: table.id.clone(), row, problem, help });
    }

    fn read_stats(&mut self, table: &Table, rules: &CambridgeRules) {
        let chart = table.chart();
        let is_used =
            |stat: &&CambridgeStat| rules.schools.values().any(|used| used.contains(stat));
        for stat in CambridgeStat::ALL.iter().filter(is_used) {
            let name = stat.name().to_uppercase();
            let Some(column) = chart.column(&name) else {
                let help = "head a line of bonuses with the stat's name";
                self.fault(table, None, format!("has no bonuses for {name}"), help);
                continue;
            };
            for (_, row) in chart.entries().filter(|(_, row)| words::whole(row, column).is_none()) {
                let problem = format!("has no whole number for {name} {}", row.key);
                self.fault(table, Some(row), problem, "write a bonus such as `+2`, `0` or `-1`");
            }
        }
        self.stats = chart;
    }

    fn read_specialisation(&mut self, table: &Table) {
        self.specialisation = table.chart();
        for label in [OWN_SCHOOL, OTHER_SCHOOL, GENERAL_SPELL, GENERALIST] {
            if self.labelled(label).is_none() {
                let help = "add a row with that label, then a whole number";
                self.fault(table, None, format!("has no bonus for `{label}`"), help);
            }
        }
    }

    fn banded<T>(
        &mut self,
        id: &Id<Table>,
        table: Option<&Table>,
        help: &'static str,
        meaning: fn(&Row) -> Option<T>,
    ) -> Banded<T> {
        let mut banded = Banded { table: id.clone(), rows: Vec::new() };
        let Some(table) = table else { return banded };
        let chart = table.chart();
        if chart.entries().len() == 0 {
            self.fault(table, None, "has no numbers for keys".into(), "start each row with a band");
        }
        for (band, row) in chart.entries() {
            match meaning(row) {
                Some(value) => banded.rows.push((band, value)),
                None => {
                    let problem = format!("has a row for `{}` that the rules cannot read", row.key);
                    self.fault(table, Some(row), problem, help);
                }
            }
        }
        banded
    }

    fn labelled(&self, label: &str) -> Option<i64> {
        words::whole(self.specialisation.named(label)?, 0)
    }

    /// The bonus for a value of a stat.
    pub fn stat_bonus(&self, stat: CambridgeStat, value: i64) -> Result<i64, EvalError> {
        let bonus = self.stats.amount(value.into(), Some(stat.name()))?.as_constant();
        let problem = || format!("the bonus for {} {value} is not a number", stat.name());
        bonus.map(|bonus| bonus.floor()).ok_or_else(|| EvalError::Lookup(problem()))
    }

    /// The bonus for a caster's standing towards a spell.
    pub fn specialisation(&self, standing: Standing<'_>) -> Result<i64, EvalError> {
        let label = match standing {
            Standing::OwnSchool => OWN_SCHOOL,
            Standing::OtherSchool => OTHER_SCHOOL,
            Standing::GeneralSpell => GENERAL_SPELL,
            Standing::Generalist => GENERALIST,
            Standing::Wiri(school) => match self.labelled(&format!("{school} spell")) {
                Some(bonus) => return Ok(bonus),
                None => WIRI_OTHER,
            },
        };
        let problem = || format!("the specialisation table has no bonus for `{label}`");
        self.labelled(label).ok_or_else(|| EvalError::Lookup(problem()))
    }

    /// What an Excess comes to.
    pub fn verdict(&self, excess: i64) -> Result<Verdict, EvalError> {
        self.verdicts.get(excess).copied()
    }

    /// What an insane Excess does to the caster.
    pub fn insanity(&self, excess: i64) -> Result<&Insanity, EvalError> {
        self.insanity.get(excess)
    }

    /// The penalty for a caster of `level` who has cast so many spell levels. Past the end of
    /// the level's row, its last gap repeats.
    pub fn fatigue(&self, level: i64, levels_cast: i64) -> Result<i64, EvalError> {
        let thresholds = self.fatigue.get(level)?;
        let passed = thresholds.partition_point(|&threshold| threshold <= levels_cast) as i64;
        let (before, last) = match thresholds[..] {
            [.., before, last] => (before, last),
            [last] => (0, last),
            [] => return Ok(0),
        };
        Ok(passed + levels_cast.saturating_sub(last).max(0) / (last - before))
    }
}
