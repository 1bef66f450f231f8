//! The levels that `--exclude` names.

use std::path::PathBuf;

use anyhow::Result;
use sokomill::Exclusion;
use sokomill::format::{ReadOptions, Same};

use super::stream::Inputs;
use crate::cli::output::Target;
use crate::cli::words::{printable, say};

/// All levels in the files of `--exclude`.
pub fn exclusion(paths: &[PathBuf], same: Option<Same>, output: &Target) -> Result<Exclusion> {
    let mut exclusion = Exclusion::new(same);
    for item in Inputs::open(paths, ReadOptions::default(), output, false)? {
        let (record, origin) = item?.check();
        match origin.complaint(&record) {
            Some(complaint) => say!("note: not excluded, as it is invalid: {}", printable(&complaint)),
            None => {
                origin.key(&record, exclusion.same())?;
                exclusion.add(&record);
            }
        }
    }
    Ok(exclusion)
}
