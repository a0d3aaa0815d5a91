//! `spellwright completions`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Print a shell's completion script
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`completions` is not built yet"))
}
