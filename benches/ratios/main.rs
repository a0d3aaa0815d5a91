//! Every speed claim, as a ratio measured side by side in one run. `cargo bench` runs them all,
//! and `cargo bench -- NAME` one group.

mod bench;
mod engine;
mod ffi;
mod first_release;
mod lpc;
mod lsp;
mod onto;
mod peers;
mod scale;
mod scripts;
mod site;
mod spellbooks;
mod workbook;

use bench::{Bench, Outcome};

type Group = fn(&mut Bench) -> Outcome;

const GROUPS: &[(&str, Group)] = &[
    ("first-release", first_release::run),
    ("peers", peers::run),
    ("scale", scale::run),
    ("onto", onto::run),
    ("lsp", lsp::run),
    ("engine", engine::run),
    ("ffi", ffi::run),
    ("lpc", lpc::run),
    ("workbook", workbook::run),
    ("spellbooks", spellbooks::run),
    ("site", site::run),
    ("scripts", scripts::run),
];

fn main() -> Outcome {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut bench = Bench::default();
    for (name, run) in GROUPS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("\n{name}");
        run(&mut bench)?;
    }
    println!("\n{} of {} targets met", bench.met, bench.met + bench.missed);
    Ok(())
}
