//! `spellwright diff`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Say what changed in the game between two inputs
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`diff` is not built yet"))
}
