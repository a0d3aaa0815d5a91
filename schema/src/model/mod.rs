//! The records of a pack. Doc comments here are the format reference: they become the JSON Schemas.

mod activation;
mod anarea;
pub(crate) mod cambridge;
mod cdlib;
pub(crate) mod effect;
mod legacy;
mod spell;
mod system;
mod table;
mod templates;
mod uo;
mod world;

pub use activation::*;
pub use anarea::*;
pub use cambridge::*;
pub use cdlib::*;
pub use effect::*;
pub use legacy::*;
pub use spell::*;
pub use system::*;
pub use table::*;
pub use templates::*;
pub use uo::*;
pub use world::*;
