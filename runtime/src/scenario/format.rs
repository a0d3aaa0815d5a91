//! A scenario file, as its author writes it.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;
use spellwright_schema::Range;

/// The newest scenario format that this release reads.
pub(super) const FORMAT: u32 = 1;

/// Scenarios that `spellwright test` runs, each in a fresh arena.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioFile {
    /// The version of the scenario format.
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// Actions that come before those of every scenario in this file.
    #[serde(default)]
    pub(super) arrange: Actions,
    /// The scenarios.
    #[serde(default, rename = "scenario")]
    pub(super) scenarios: Vec<Written>,
}

/// One scenario: arrange, act, expect.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Scenario")]
pub(super) struct Written {
    /// What it shows.
    pub(super) name: String,
    /// The seed of its dice; 1 without it.
    pub(super) seed: Option<u64>,
    /// How many times it is run, each with other dice; once without it.
    pub(super) trials: Option<std::num::NonZeroU32>,
    /// How many of the trials must pass, such as "80..95"; all of them without it.
    pub(super) passes: Option<Range<u32>>,
    /// Actions that set the scene.
    #[serde(default)]
    pub(super) arrange: Actions,
    /// The actions under test.
    #[serde(default)]
    pub(super) act: Actions,
    /// Values that must then hold, by path, such as `target.hits = "84..90"`.
    #[serde(default)]
    pub(super) expect: Fields,
    /// Events that the actions must cause, in this order, each with at least these fields.
    #[serde(default)]
    pub(super) events: Vec<Fields>,
    /// Events that the actions must not cause.
    #[serde(default)]
    pub(super) no_events: Vec<Fields>,
    /// Further steps.
    #[serde(default)]
    pub(super) then: Vec<Step>,
}

/// Actions, and what must be true after them.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    /// The actions.
    #[serde(default)]
    pub(super) act: Actions,
    /// Values that must then hold, by path.
    #[serde(default)]
    pub(super) expect: Fields,
    /// Events that the actions must cause, in this order, each with at least these fields.
    #[serde(default)]
    pub(super) events: Vec<Fields>,
    /// Events that the actions must not cause.
    #[serde(default)]
    pub(super) no_events: Vec<Fields>,
}

pub(super) type Fields = IndexMap<String, Json>;

/// Lines as `spellwright play` takes them, such as "cast fireball at target".
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected an action in quotes, or a list of such")]
pub(super) enum Actions {
    Text(String),
    List(Vec<String>),
}

impl Default for Actions {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

impl Actions {
    /// Each line, with the position of its text in the list.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let texts = match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::List(texts) => texts,
        };
        texts
            .iter()
            .enumerate()
            .flat_map(|(at, text)| text.lines().map(move |line| (at, line.trim())))
    }
}
