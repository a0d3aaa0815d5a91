//! What the Cambridge system knows of a spell.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::value::is_default;
use crate::{Chart, Formula, Id, Spell, Table, slug};

/// What only the Cambridge system knows of a spell. Its `level` and `school` are the spell's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CambridgeSpell {
    /// For a prayer with no `level`: the level of such a spell in other games.
    pub common_level: Option<i32>,
    /// Its effect chart, read by Excess. Every column is reported, named here or not.
    pub chart: Option<Id<Table>>,
    /// What a success gives, in order. Later formulas read each as `cast.NAME`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gives: Vec<Quantity>,
    /// What a backfire does. What is not said here is read from the chart's backfire row.
    pub backfire: Option<Backfire>,
}

/// A figure that a spell gives: a column of its chart, or a formula.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Quantity {
    /// What it is called, such as `range`.
    pub name: String,
    /// The column of the chart that holds it; without this or `amount`, the one called `name`.
    pub column: Option<String>,
    /// Its formula, in place of a column.
    pub amount: Option<Formula>,
    /// What it is measured in, if the chart does not say.
    pub unit: Option<String>,
}

/// What a backfire does to the caster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Backfire {
    /// The hits that the caster loses.
    pub damage: Option<Formula>,
    /// A spell that takes effect on the caster, with no casting roll and no fatigue.
    pub spell: Option<Id<Spell>>,
    /// The name of an effect that the pack has no spell for; it is reported with its Excess.
    pub name: Option<String>,
    /// The Excess of that spell or effect.
    pub excess: Option<Formula>,
}

impl CambridgeSpell {
    /// All that a success gives: `gives`, then each column of the chart that is not named there.
    /// Every one has either a `column` or an `amount`.
    #[doc(hidden)]
    pub fn quantities(&self, chart: Option<&Chart>) -> Vec<Quantity> {
        let mut all = self.gives.clone();
        for one in all.iter_mut().filter(|one| one.amount.is_none()) {
            one.column.get_or_insert_with(|| one.name.clone());
        }
        let Some(chart) = chart else { return all };
        let named: Vec<_> =
            all.iter().filter_map(|one| chart.column(one.column.as_ref()?)).collect();
        let others = chart.columns().iter().enumerate().filter(|(at, _)| !named.contains(at));
        all.extend(others.map(|(_, heading)| Quantity {
            name: slug(&heading.to_lowercase()),
            column: Some(heading.clone()),
            ..Quantity::default()
        }));
        all
    }

    /// Its backfire, with what `backfire` leaves unsaid taken from the chart's backfire row.
    #[doc(hidden)]
    pub fn backfire_with(&self, chart: Option<&Chart>) -> Backfire {
        let row = chart.and_then(Chart::backfire).map(super::words::backfire).unwrap_or_default();
        match self.backfire.clone() {
            None => row,
            Some(own) if own.excess.is_some() || own.damage.is_some() => own,
            Some(own) if row.excess.is_some() => Backfire { excess: row.excess, ..own },
            // The row no longer casts anything, so it is the row that holds.
            Some(own) if own.spell.is_some() && row != Backfire::default() => row,
            Some(own) => own,
        }
    }
}
