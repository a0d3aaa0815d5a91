//! `spellwright cast`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Cast one spell in the arena and print its timeline
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`cast` is not built yet"))
}
