//! `spellwright export`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Write a pack in a server's own format
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`export` is not built yet"))
}
