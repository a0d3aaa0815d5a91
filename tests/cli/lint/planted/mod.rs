//! Mistakes that administrators make, planted one at a time in a small shard under a baseline.
//!
//! In both data files, `> path` starts a file, `|` ends a line and `¦` stands for a list's own `|`.
//! A mistake is `old -> new`, and must be reported on a line that it changes. Where the fault lies
//! in another line, as after a deletion, ` @ line` follows.

use rayon::prelude::*;
use spellwright_check::{BaselineChoice, CheckOptions, check};
use spellwright_schema::Severity;

use crate::support::Folder;

const SHARD: &str = include_str!("shard.txt");
const MISTAKES: &str = include_str!("mistakes.txt");

/// Each line of a data file, with the path that it is for.
fn rows(data: &str) -> Vec<(String, String)> {
    let (mut path, mut rows) = (String::new(), Vec::new());
    for line in data.lines() {
        match line.strip_prefix("> ") {
            Some(name) => path = format!("shard/{name}"),
            None => rows.push((path.clone(), line.replace('|', "\n").replace('¦', "|"))),
        }
    }
    rows
}

/// How many findings a mistake brings if one is at its line, or else what went wrong.
fn plant(folder: &Folder, path: &str, mistake: &str) -> Result<usize, String> {
    let (old, new) = mistake.split_once(" -> ").unwrap();
    let (new, elsewhere) = new.split_once(" @ ").map_or((new, None), |(new, at)| (new, Some(at)));
    let before = format!("\n{}", folder.read(path));
    let start = before.find(&format!("\n{old}")).expect(mistake);
    let text = before.replacen(&format!("\n{old}"), &format!("\n{new}"), 1).split_off(1);
    let line_at = |offset: usize| text[..offset].matches('\n').count() + 1;
    let lines = match elsewhere.map(|line| text.lines().position(|it| it == line).expect(line) + 1)
    {
        Some(line) => line..=line,
        None => line_at(start)..=line_at(start + new.len()),
    };
    let mut options = CheckOptions::default();
    options.baseline = BaselineChoice::File(folder.path("known.json"));
    options.read.files.set_unsaved(&folder.path(path), text.as_str());
    let mut found = check(&[folder.path("shard")], &options).unwrap().findings;
    found.retain(|found| found.severity >= Severity::Warning);
    let mut spans = found.iter().filter_map(|found| found.span.as_ref());
    if spans.any(|span| span.file().path.ends_with(path) && lines.contains(&span.line())) {
        return Ok(found.len());
    }
    Err(format!("{mistake:?}: {:?}", found.iter().map(ToString::to_string).collect::<Vec<_>>()))
}

#[test]
fn planted_mistakes_are_caught_at_their_lines() {
    let folder = Folder::new();
    for file in rows(SHARD).chunk_by(|a, b| a.0 == b.0) {
        folder.write(&file[0].0, file.iter().flat_map(|row| [&row.1, "\n"]).collect::<String>());
    }
    folder.run(&["check", "shard", "--baseline", "known.json", "--update-baseline"]).exits(0);
    folder.run(&["check", "shard", "--baseline", "known.json", "--deny-warnings"]).exits(0);

    let mistakes = rows(MISTAKES);
    let results: Vec<_> =
        mistakes.par_iter().map(|(path, mistake)| plant(&folder, path, mistake)).collect();
    let missed: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    let is_costly = |result: &Result<usize, _>| matches!(result, Ok(2..));
    let costly: Vec<_> = mistakes.iter().zip(&results).filter(|it| is_costly(it.1)).collect();
    println!("{} planted\nmissed: {missed:#?}\nwith several findings: {costly:?}", mistakes.len());
    assert!(mistakes.len() >= 60);
    assert!(missed.len() * 100 <= mistakes.len() * 5, "under 95% are caught");
    assert!(costly.len() * 100 <= mistakes.len() * 10, "over 10% bring more than one finding");
}
