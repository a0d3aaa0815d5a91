//! The `spellwright` command.

mod commands;
mod failure;
mod folder;
mod input;
mod platform;
mod stage;
mod staged;
mod terminal;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use failure::{Failure, Status};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Converts, checks, documents and casts the magic of old games.
#[derive(Parser)]
#[command(
    name = "spellwright",
    version,
    max_term_width = 100,
    after_help = "Start with: spellwright demo"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let mut out = terminal::stdout();
    let outcome = command.run(&mut out);
    let flushed = out.flush().map_err(Failure::from);
    match outcome.and_then(|status| flushed.map(|()| status)) {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::from(1),
        Err(failure) => {
            terminal::error(&failure);
            ExitCode::from(2)
        }
    }
}
