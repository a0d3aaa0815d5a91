//! `spellwright test`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Run a pack's scenarios
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`test` is not built yet"))
}
