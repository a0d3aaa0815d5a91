//! The faults that only a scenario can have.

use spellwright_schema::{Rule, Severity};

const MANIFEST: (&str, &str) = ("pack.toml", "format = 1\n");
const SOUND: (&str, &str) = (
    "tests/time.toml",
    r#"[[scenario]]
name = "time passes"
act = "wait 5"
expect = { time = 5 }
"#,
);
const SYSTEM: (&str, &str) = ("data/systems/magery.toml", "rules = \"uo\"\n");

pub(crate) static RULES: [&Rule; 3] = [&UNKNOWN_ACTION, &SCENARIO_EXPECTS_NOTHING, &NEWER_SCENARIO];

pub(super) static UNKNOWN_ACTION: Rule =
    Rule::new("unknown-action", Severity::Error, "A scenario holds a line that is no action.")
        .explain(
            "The scenario cannot be run. Each line of `arrange` and `act` is an action of \
             `spellwright play`, whose `help` lists them.",
        )
        .bad(&[
            MANIFEST,
            SYSTEM,
            (
                "tests/time.toml",
                r#"[[scenario]]
name = "time passes"
act = "wiat 5"
expect = { time = 5 }
"#,
            ),
        ])
        .good(&[MANIFEST, SYSTEM, SOUND]);

pub(super) static SCENARIO_EXPECTS_NOTHING: Rule =
    Rule::new("scenario-expects-nothing", Severity::Warning, "A scenario has no expectation.")
        .explain(
            "It passes whatever its spells do. Give it, or one of its `then` steps, an `expect`, \
             `events` or `no_events`.",
        )
        .bad(&[
            MANIFEST,
            SYSTEM,
            (
                "tests/time.toml",
                r#"[[scenario]]
name = "time passes"
act = "wait 5"
"#,
            ),
        ])
        .good(&[MANIFEST, SYSTEM, SOUND]);

pub(super) static NEWER_SCENARIO: Rule =
    Rule::new("newer-scenario", Severity::Error, "A scenario file is in a later format.")
        .explain("It may hold keys that this release would misread. Upgrade Spellwright.")
        .bad(&[MANIFEST, SYSTEM, ("tests/time.toml", "format = 99\n")])
        .good(&[MANIFEST, SYSTEM, SOUND]);
