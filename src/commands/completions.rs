//! `spellwright completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::failure::{Outcome, Status};
use crate::terminal::Out;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright completions bash > ~/.local/share/bash-completion/completions/spellwright
  spellwright completions powershell >> $PROFILE")]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    // The generator panics on a failed write, so it is given a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "spellwright", &mut script);
    out.write_all(&script)?;
    Ok(Status::Done)
}
