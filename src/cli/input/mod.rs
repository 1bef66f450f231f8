//! Where levels come from: files, folders and standard input.

mod excluded;
mod folder;
mod item;
mod stream;

pub use excluded::excluded_ids;
pub use item::{Item, Origin, Renumbered, describe};
pub use stream::{Inputs, open_bytes};
