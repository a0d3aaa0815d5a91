//! Moongate roots, in and out.

mod layout;
mod limits;
mod names;
mod nesting;
mod onto;
mod read;
mod rules;
mod values;
mod write;

pub(crate) use onto::export_onto;
pub(crate) use read::{read, recognise};
pub(crate) use rules::RULES;
pub(crate) use write::export;
