//! The files that options name, opened with their notices printed.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use sokomill::files::{Inputs, Target};
use sokomill::format::{ReadOptions, Same};
use sokomill::{Exclusion, Outline};

use super::advice;
use super::words::say;

/// No levels yet.
pub fn none() -> Inputs {
    Inputs::new(|notice| say!("{}", advice::for_notice(&notice)))
}

/// Refuses files that writing `output` would destroy.
pub fn open(paths: &[PathBuf], options: &ReadOptions, output: &Target) -> Result<Inputs> {
    Ok(none().with_files(paths, options, output)?)
}

/// The levels of `--exclude`.
pub fn exclusion(paths: &[PathBuf], same: Option<Same>, output: &Target) -> Result<Exclusion> {
    Ok(none().with_every_file(paths, output)?.exclusion(same)?)
}

/// The outlines of `--room`.
pub fn rooms(paths: &[PathBuf], output: &Target) -> Result<Vec<Outline>> {
    let rooms = open(paths, &ReadOptions::default(), output)?.outlines()?;
    if let Some(path) = paths.first() {
        ensure!(!rooms.is_empty(), "{} holds no room; draw one with # for wall and . for a goal", path.display());
    }
    Ok(rooms)
}
