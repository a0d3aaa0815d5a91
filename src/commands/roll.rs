//! `spellwright roll`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Roll on a table, or look a value up
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`roll` is not built yet"))
}
