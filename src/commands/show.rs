//! `spellwright show`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Print records, with inheritance resolved
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`show` is not built yet"))
}
