//! Scanning a mudlib.

use crate::bench::{Bench, Outcome};

pub(crate) fn run(_bench: &mut Bench) -> Outcome {
    Ok(())
}
