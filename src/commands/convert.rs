//! `spellwright convert`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Turn legacy files into a pack, with a report
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`convert` is not built yet"))
}
