//! A keystroke's findings take a fifth of a cold `check` of the stock shard, and completion is
//! instant. Each is timed at the editor's end of the pipe, from the edit to the answer.

use std::fs;
use std::time::Instant;

use serde_json::json;

use crate::bench::{Bench, Outcome, Target, corpus, cost, spellwright};

#[allow(dead_code, clippy::unwrap_used)]
#[path = "../../tests/cli/lsp/client.rs"]
mod client;

const KEYSTROKES: usize = 21;

/// What is typed in, the file, and the start of the line whose next letter changes.
const PLACES: [(&str, &str, &str); 5] = [
    ("an NPC's value", "npc/undead.dfn", "STR="),
    ("an item's value", "items/gear/weapons/swords.dfn", "ID=0X"),
    ("an item's header", "items/gear/weapons/swords.dfn", "["),
    ("a spawn", "spawn/felucca/spawn_felucca_world_lands.dfn", "MAXNPCS="),
    ("the largest file", "items/ItemMenu.bulk.dfn", "ADDITEM="),
];

/// The median seconds of a run of keystrokes, each of which types another digit.
fn median(mut keystroke: impl FnMut(&str)) -> f64 {
    let mut time = |count: usize| {
        // A typist leaves the server this long between keys, at the very least.
        std::thread::sleep(std::time::Duration::from_millis(50));
        let start = Instant::now();
        keystroke(&(count % 9 + 1).to_string());
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<_> = (0..KEYSTROKES).map(&mut time).collect();
    times.sort_by(f64::total_cmp);
    times[KEYSTROKES / 2]
}

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let shard = corpus("uox3/current")?.canonicalize()?;
    let cold = cost(5, &mut spellwright(&[&"check", &shard]), || ())?.seconds;
    bench.report("a cold check of the stock shard", cold * 1e3, "ms", Target::None);
    for (what, file, start) in PLACES {
        let (path, mut client) =
            (shard.join("dfndata").join(file), client::Client::start(json!({})));
        let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        let line = text.lines().position(|line| line.to_uppercase().starts_with(start));
        let (line, column) = (line.ok_or(format!("{file} has no `{start}`"))?, start.len());
        client.open(&path, &text);
        client.settle();
        let findings = median(|key| {
            client.type_in(line, [column, column + 1], key);
            client.findings();
        });
        bench.report(
            &format!("a keystroke in {what}, of a cold check"),
            findings / cold,
            "×",
            Target::AtMost(0.2),
        );
        if start == "ADDITEM=" {
            let completion = median(|key| {
                client.type_in(line, [column, column + 1], key);
                client.ask("completion", [line, column + 1]);
            });
            bench.report(
                "completing an item's name there",
                completion * 1e3,
                "ms",
                Target::AtMost(50.0),
            );
        }
    }
    Ok(())
}
