//! Reading stat blocks and records, at one and ten times the size.

use std::fs;

use serde_json::json;

use crate::bench::{Bench, Outcome, Target, cost, spellwright};

const SPELLS: usize = 1000;
const RUNS: usize = 5;

const FIELDS: [(&str, &str); 6] = [
    ("Level", "Sor/Wiz 2"),
    ("School", "Evocation"),
    ("Casting Time", "1 action"),
    ("Range", "60 feet"),
    ("Components", "V, S, M (a pinch of sea salt)"),
    ("Duration", "Concentration, up to 1 minute"),
];

/// A spell of this name and description in one notation.
type Writer = fn(&str, &str) -> String;

fn fields(line: fn(&str, &str) -> String) -> String {
    FIELDS.map(|(label, value)| line(label, value)).concat()
}

fn json_record(name: &str, prose: &str) -> String {
    let mut record = json!({"name": name, "entries": [prose]});
    FIELDS.into_iter().for_each(|(label, value)| record[label] = json!({"value": value}));
    format!("{record}\n")
}

const NOTATIONS: [(&str, Writer); 6] = [
    ("md", |name, prose| {
        let fields = fields(|label, value| format!("- **{label}:** {value}\n"));
        format!("#### {name}\n{fields}\n{prose}\n\n")
    }),
    ("html", |name, prose| {
        let fields = fields(|label, value| format!("<p><b>{label}:</b> {value}</p>\n"));
        format!("<h2>{name}</h2>\n{fields}<p>{prose}</p>\n")
    }),
    ("txt", |name, prose| {
        format!("{name}\n{}{prose}\n", fields(|label, value| format!("{label}: {value}\n")))
    }),
    ("yaml", |name, prose| {
        let fields = fields(|label, value| format!("  {label}: {value}\n"));
        format!("- name: {name}\n{fields}  description: {prose}\n")
    }),
    ("jsonl", json_record),
    ("json", json_record),
];

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let prose = "A wind off the sea stings every eye that is turned to it. ".repeat(10);
    for (extension, write) in NOTATIONS {
        let check = |count: usize| {
            let spells: Vec<_> =
                (0..count).map(|it| write(&format!("Wind {it}"), &prose)).collect();
            let book = if extension == "json" {
                format!("[{}]", spells.join(","))
            } else {
                spells.concat()
            };
            let path = scratch.path().join(format!("book{count}.{extension}"));
            fs::write(&path, book)?;
            cost(RUNS, &mut spellwright(&[&"check", &path]), || ())
        };
        let (small, large) = (check(SPELLS)?, check(10 * SPELLS)?);
        let what = format!("check {SPELLS} spells in a .{extension} file");
        bench.report(&what, 1000.0 * small.seconds, "ms", Target::None);
        let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
        bench.report("ten times as many, in time", time, "×", Target::AtMost(12.0));
        bench.report("ten times as many, in memory", memory, "×", Target::AtMost(12.0));
    }
    Ok(())
}
