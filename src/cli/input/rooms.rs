//! The outlines that `--room` names.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use sokomill::format::ReadOptions;
use sokomill::{LevelError, Outline};

use super::stream::Inputs;
use crate::cli::output::Target;

/// The walls and goals of every board in the files. A board need not be a level.
pub fn rooms(paths: &[PathBuf], output: &Target) -> Result<Vec<Outline>> {
    let mut rooms = Vec::new();
    for item in Inputs::open(paths, ReadOptions::default(), output, false)? {
        let (record, origin) = item?.check();
        let board = match &record.level {
            Ok(level) => level.board(),
            Err(invalid) if matches!(invalid.error, LevelError::NoPlayer | LevelError::Unbalanced { .. }) => {
                invalid.board.clone()
            }
            Err(_) => bail!(origin.complaint(&record).unwrap_or_default()),
        };
        rooms.push(board.parse().with_context(|| origin.describe(&record))?);
    }
    if rooms.is_empty() && !paths.is_empty() {
        bail!("{} holds no room; draw one with # for wall and . for a goal", paths[0].display());
    }
    Ok(rooms)
}
