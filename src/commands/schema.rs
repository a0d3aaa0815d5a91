//! `spellwright schema`.

use crate::failure::{Failure, Outcome};
use crate::terminal::Out;

/// Write the JSON Schemas and Lua definitions that editors use
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: Args, _out: Out<'_>) -> Outcome {
    Err(Failure::new("`schema` is not built yet"))
}
