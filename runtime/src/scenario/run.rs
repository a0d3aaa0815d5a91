//! Running a scenario, and saying how it failed.

use serde_json::Value as Json;
use spellwright_schema::Span;

use super::expect::{Expected, assignment, inline, inline_event};
use super::{Scenario, Step};
use crate::Event;
use crate::arena::{Arena, Entry, Moment, Venue};
use crate::simulate::trial_seed;

/// The work of making an arena.
const TRIAL_COST: u64 = 500;
/// A failure keeps the end of its timeline, and no more than this of it.
const MOST_ENTRIES_KEPT: usize = 1000;

/// Why a scenario failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The action or the expectation at fault.
    pub span: Span,
    /// What went wrong, in a sentence.
    pub message: String,
    /// What was expected, a line for each thing.
    pub expected: Vec<String>,
    /// The same lines, as things were.
    pub actual: Vec<String>,
    /// What happened last before it.
    pub timeline: Vec<Moment>,
    /// Whether the scenario could not be run, which no number of `passes` excuses.
    is_error: bool,
    /// Whether it went past the limit on work or on events.
    pub is_runaway: bool,
}

impl Failure {
    fn error(span: &Span, message: String) -> Box<Self> {
        Box::new(Self {
            span: span.clone(),
            message,
            expected: Vec::new(),
            actual: Vec::new(),
            timeline: Vec::new(),
            is_error: true,
            is_runaway: false,
        })
    }

    fn compare(&mut self, expected: String, instead: Option<String>) {
        self.actual.push(instead.unwrap_or_else(|| expected.clone()));
        self.expected.push(expected);
    }
}

impl Scenario {
    /// The failure of a scenario that is not run, for this reason.
    pub fn not_run(&self, reason: &str) -> Box<Failure> {
        Failure::error(&self.span, format!("not run: {reason}"))
    }

    /// Runs all its trials, each in a fresh arena. They share one limit on work.
    pub fn run(&self, venue: &Venue<'_>) -> Result<(), Box<Failure>> {
        let (mut passed, mut first, mut work) = (0, None, 0);
        for trial in 0..self.trials {
            let seed = if trial == 0 { self.seed } else { trial_seed(self.seed, trial.into()) };
            let mut arena = Arena::new(venue, seed);
            arena.charge(work + TRIAL_COST);
            let within_limits = |arena: &Arena<'_>| {
                arena.check_limits().map_err(|error| Failure::error(&self.span, error.to_string()))
            };
            let result = within_limits(&arena)
                .and_then(|()| self.steps.iter().try_for_each(|step| step.run(&mut arena)))
                .and_then(|()| within_limits(&arena));
            work = arena.work();
            match result {
                Ok(()) => passed += 1,
                Err(failure) if first.is_some() && !failure.is_error => {}
                Err(mut failure) => {
                    let first_kept = arena.log().len().saturating_sub(MOST_ENTRIES_KEPT);
                    failure.timeline = arena.timeline(&arena.log()[first_kept..]);
                    failure.is_runaway = arena.check_limits().is_err();
                    if failure.is_error {
                        return Err(failure);
                    }
                    first = Some(failure);
                }
            }
        }
        if (self.passes.low..=self.passes.high).contains(&passed) {
            return Ok(());
        }
        let mut failure = first.unwrap_or_else(|| Failure::error(&self.span, String::new()));
        if self.trials > 1 || failure.is_error {
            failure.message =
                format!("{passed} of {} trials passed, not {}", self.trials, self.passes);
        }
        Err(failure)
    }
}

fn fits(pattern: &[Expected], event: &Json) -> bool {
    pattern.iter().all(|field| field.is_in(event))
}

impl Step {
    fn run(&self, arena: &mut Arena<'_>) -> Result<(), Box<Failure>> {
        let start = arena.log().len();
        for (action, span) in &self.actions {
            arena
                .perform(action)
                .map_err(|error| Failure::error(span, format!("`{action}`: {error}")))?;
        }
        self.refuse_faults(&arena.log()[start..])?;
        let mut failure = Failure::error(&self.span, "it is not as expected".to_owned());
        failure.is_error = false;
        for expected in &self.expect {
            let actual = arena
                .get(&expected.path)
                .map_err(|it| Failure::error(&self.span, it.to_string()))?;
            let instead = (!expected.allows(&actual)).then(|| assignment(&expected.path, &actual));
            failure.compare(expected.to_string(), instead);
        }
        if !(self.events.is_empty() && self.no_events.is_empty()) {
            let events = arena.log()[start..].iter().filter_map(|entry| match entry {
                Entry::Event(timed) => Some(arena.event_json(timed)),
                _ => None,
            });
            self.compare_events(&events.collect::<Vec<_>>(), &mut failure);
        }
        if failure.expected == failure.actual { Ok(()) } else { Err(failure) }
    }

    /// A formula or a script that fails is a failure, unless the step expects it.
    fn refuse_faults(&self, entries: &[Entry]) -> Result<(), Box<Failure>> {
        let mut expected = self.expect.iter().chain(self.events.iter().flatten());
        if expected
            .any(|it| matches!(it.path.as_str(), "outcome" | "event") && it.text() == "error")
        {
            return Ok(());
        }
        entries.iter().try_for_each(|entry| match entry.event() {
            Some(Event::Error { message, .. }) => {
                Err(Failure::error(&self.span, format!("a spell failed: {message}")))
            }
            _ => Ok(()),
        })
    }

    fn compare_events(&self, events: &[Json], failure: &mut Failure) {
        let mut rest = events;
        for pattern in &self.events {
            let found = rest.iter().position(|event| fits(pattern, event));
            let instead = found.is_none().then(|| {
                let kind = pattern.iter().find(|field| field.path == "event");
                let near = rest.iter().find(|event| kind.is_some_and(|kind| kind.is_in(event)));
                near.map_or("no such event".to_owned(), |event| {
                    format!("event {}", inline_event(event))
                })
            });
            failure.compare(format!("event {}", inline(pattern)), instead);
            rest = found.map_or(rest, |at| &rest[at + 1..]);
        }
        for pattern in &self.no_events {
            let found = events.iter().find(|event| fits(pattern, event));
            let instead = found.map(|event| format!("event {}", inline_event(event)));
            failure.compare(format!("no event {}", inline(pattern)), instead);
        }
    }
}
