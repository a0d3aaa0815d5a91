//! `spellwright play`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Cast spells in an interactive arena
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`play` is not built yet"))
}
