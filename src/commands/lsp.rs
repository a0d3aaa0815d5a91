//! `spellwright lsp`.

use crate::failure::{Failure, Outcome, Status};

/// Serve an editor: findings as you type, completion, hover, references and rename
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright lsp

An editor starts this command, and speaks the Language Server Protocol on its standard input and output.")]
pub(crate) struct Args {
    /// Use standard input and output, which is the only way; some editors pass it
    #[arg(long = "stdio")]
    _stdio: bool,
}

pub(super) fn run(_: Args) -> Outcome {
    let ending = spellwright_lsp::serve_stdio().map_err(Failure::new)?;
    Ok(Status::failed_if(ending == spellwright_lsp::Ending::Abrupt))
}
