//! `spellwright docs`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Write a spellbook site
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`docs` is not built yet"))
}
