//! Where levels come from: files, folders and standard input.

mod excluded;
mod item;
mod pipe;
mod rooms;
mod stream;

pub use excluded::exclusion;
pub use item::{Item, Origin, Renumbered, Sourced, describe, name_the_level};
pub use pipe::open_bytes;
pub use rooms::rooms;
pub use stream::Inputs;
