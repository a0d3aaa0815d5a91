//! `spellwright check`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Report every fault in a pack or in legacy files
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`check` is not built yet"))
}
