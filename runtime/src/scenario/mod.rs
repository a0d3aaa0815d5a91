//! Tests of a pack that its author writes in TOML: arrange, act, expect.

mod expect;
mod format;
mod rules;
mod run;

pub use run::Failure;

pub(crate) use rules::RULES;

use std::sync::Arc;

use spellwright_schema::internal::{from_toml, json_schema_of, refuse_newer_format};
use spellwright_schema::{Diagnostic, Origin, OutputFile, Range, SourceFile, Span};

use crate::arena::{Line, check_verb};
use expect::Expected;
use format::{Actions, FORMAT, Fields, ScenarioFile, Written};

/// One scenario, ready to run.
#[derive(Clone, Debug)]
pub struct Scenario {
    name: String,
    span: Span,
    seed: u64,
    trials: u32,
    passes: Range<u32>,
    /// The first sets the scene, and expects nothing.
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    span: Span,
    actions: Vec<(String, Span)>,
    expect: Vec<Expected>,
    events: Vec<Vec<Expected>>,
    no_events: Vec<Vec<Expected>>,
}

impl Scenario {
    /// The scenarios of a file, and its faults. A file with an error gives no scenario.
    pub fn read(file: &Arc<SourceFile>) -> (Vec<Self>, Vec<Diagnostic>) {
        let mut faults = Vec::new();
        if let Err(error) = refuse_newer_format(file, "scenario", FORMAT.into()) {
            return (
                Vec::new(),
                vec![
                    rules::NEWER_SCENARIO
                        .at(Span::of_file(file), error.to_string())
                        .help("run it with the release that it was written for"),
                ],
            );
        }
        let Some((written, origin)) = from_toml::<ScenarioFile>(file, &mut faults) else {
            return (Vec::new(), faults);
        };
        let mut reader = Reader { file, origin, faults };
        let shared = reader.actions(&written.arrange, "arrange");
        let all = written.scenarios.iter().enumerate();
        let mut scenarios: Vec<Self> =
            all.map(|(at, it)| reader.scenario(it, &format!("scenario.{at}"), &shared)).collect();
        if reader.faults.iter().any(Diagnostic::is_error) {
            scenarios.clear();
        }
        (scenarios, reader.faults)
    }

    /// What it shows.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is written.
    pub fn span(&self) -> &Span {
        &self.span
    }
}

struct Reader<'f> {
    file: &'f Arc<SourceFile>,
    origin: Origin,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn span(&self, path: &str) -> Span {
        self.origin.span_of(path).unwrap_or_else(|| Span::of_file(self.file))
    }

    fn scenario(&mut self, written: &Written, path: &str, shared: &[(String, Span)]) -> Scenario {
        let mut arrange = self.step(path, "arrange", &written.arrange, &Fields::new(), [&[], &[]]);
        arrange.actions.splice(..0, shared.iter().cloned());
        let events = [&written.events[..], &written.no_events];
        let mut steps =
            vec![arrange, self.step(path, "act", &written.act, &written.expect, events)];
        for (at, step) in written.then.iter().enumerate() {
            let events = [&step.events[..], &step.no_events];
            steps.push(self.step(
                &format!("{path}.then.{at}"),
                "act",
                &step.act,
                &step.expect,
                events,
            ));
        }
        let span = self.span(&format!("{path}.name"));
        let is_idle =
            |it: &Step| it.expect.is_empty() && it.events.is_empty() && it.no_events.is_empty();
        if steps.iter().all(is_idle) && !self.faults.iter().any(Diagnostic::is_error) {
            let message = format!("the scenario \"{}\" expects nothing", written.name);
            let fault = rules::SCENARIO_EXPECTS_NOTHING.at(span.clone(), message);
            self.faults.push(fault.help("add a line such as `expect = { outcome = \"success\" }`"));
        }
        let trials = written.trials.map_or(1, Into::into);
        let (seed, passes) =
            (written.seed.unwrap_or(1), written.passes.unwrap_or(Range::fixed(trials)));
        Scenario { name: written.name.clone(), span, seed, trials, passes, steps }
    }

    fn step(
        &mut self,
        path: &str,
        key: &str,
        actions: &Actions,
        expect: &Fields,
        events: [&[Fields]; 2],
    ) -> Step {
        let [events, no_events] = events.map(|list| list.iter().map(Expected::all_of).collect());
        Step {
            span: self.span(&format!("{path}.expect")),
            actions: self.actions(actions, &format!("{path}.{key}")),
            expect: Expected::all_of(expect),
            events,
            no_events,
        }
    }

    fn actions(&mut self, actions: &Actions, path: &str) -> Vec<(String, Span)> {
        let mut lines = Vec::new();
        for (at, text) in actions.lines().filter(|(_, text)| !text.is_empty()) {
            let span = self.span(&format!("{path}.{at}"));
            let checked =
                Line::parse(text).and_then(|it| it.map_or(Ok(()), |it| check_verb(&it.verb)));
            if let Err(error) = checked {
                let fault = rules::UNKNOWN_ACTION.at(span.clone(), error.to_string());
                self.faults.push(fault.help("`help` in `spellwright play` lists the actions"));
            }
            lines.push((text.to_owned(), span));
        }
        lines
    }
}

/// The JSON Schema of a scenario file.
pub(crate) fn json_schema() -> OutputFile {
    json_schema_of::<ScenarioFile>("scenario")
}
