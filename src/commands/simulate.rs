//! `spellwright simulate`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Cast a spell many times and print outcomes and distributions
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`simulate` is not built yet"))
}
