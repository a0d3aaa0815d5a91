//! End-to-end tests of the `spellwright` binary. Those marked `#[ignore]` need the corpus, a
//! browser or another tool; `.ci/run` runs them.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod arena;
mod duels;
mod formats;
mod lint;
mod live;
mod lpc;
mod lsp;
mod manual;
mod merge;
mod moongate;
mod packs;
mod queries;
mod rules;
mod runaways;
mod sample;
mod scripts;
mod site;
mod spawning;
mod support;
mod tabletop;
mod uox3;
