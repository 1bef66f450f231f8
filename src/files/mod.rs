//! Levels on disk, handled so that nothing is lost.
//!
//! [`Inputs`] joins files, folders and tables into one stream. An [`Output`], a [`Table`] or a [`LevelOutput`] is
//! written beside its real place, synced, and only then given its name. It never replaces an input unless it holds
//! all that the input did. Levels get a manifest with their [`Recipe`], by which a broken run can be
//! [resumed](Resume).
//!
//! ```
//! use sokomill::files::{Inputs, Output, Target};
//! use sokomill::format::ReadOptions;
//!
//! let folder = tempfile::tempdir()?;
//! let pack = Target::new(Some(&folder.path().join("pack.xsb")));
//! Output::save(&pack, b"#####\n#@$.#\n#####\n")?;
//!
//! let read_for = |output: &Target| Inputs::new(drop).with_files(&[folder.path().into()], &ReadOptions::default(), output);
//! assert_eq!(read_for(&Target::new(None))?.count(), 1);
//! assert!(read_for(&pack).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod cautions;
mod error;
mod folder;
mod gather;
mod inputs;
mod item;
mod levels;
mod lists;
mod manifest;
mod notice;
mod output;
mod parts;
mod pause;
mod recipe;
mod resume;
mod rewrite;
mod staged;
mod table;
mod target;

pub use error::{Complaint, Fault, FileError};
pub use inputs::{Inputs, open_bytes};
pub use item::{Item, Origin, Sourced, Task, describe};
pub use levels::{Encoded, LevelEncoder, LevelOutput};
pub use notice::Notice;
pub use output::Output;
pub use parts::PartFiles;
pub use pause::pause_writing;
pub use recipe::Recipe;
pub use resume::{Resume, Resumed};
pub use rewrite::Rewrite;
pub use staged::{Export, Staged};
pub use table::{Table, save_table};
pub use target::Target;
