//! The C interface of the casting engine. `include/spellwright.h` is generated from this crate.
//!
//! What happens in every cast crosses as plain structs. The rest crosses as the JSON of
//! `docs/json.md`, so a new command, change or event needs no new declaration.

mod change;
mod engine;
mod event;
mod rulebook;
mod status;
mod values;
mod world;

pub use change::*;
pub use engine::*;
pub use event::*;
pub use rulebook::*;
pub use status::*;
pub use values::*;
pub use world::*;
