//! `spellwright explain`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Explain a rule of `check`, or list them all
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`explain` is not built yet"))
}
