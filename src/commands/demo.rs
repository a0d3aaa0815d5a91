//! `spellwright demo`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Unpack a sample world, then convert, check, cast and document it
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`demo` is not built yet"))
}
