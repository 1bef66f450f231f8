//! Where results go: files that appear only when whole, their manifests, and resuming.

mod file;
mod folder;
mod levels;
mod manifest;
mod resume;
mod table;

pub use file::{Output, Target};
pub use levels::{Encoded, LevelOutput};
pub use manifest::{Manifest, Recipe};
pub use resume::Resume;
pub use table::{Table, TableArgs, Value};
