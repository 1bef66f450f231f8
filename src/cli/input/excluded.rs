//! The levels that `--exclude` names.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use sokomill::Id;
use sokomill::format::{ReadOptions, Same};

use super::stream::Inputs;
use crate::cli::output::Target;
use crate::cli::words::{printable, say};

/// The keys of all levels in the files of `--exclude`.
pub fn excluded_ids(paths: &[PathBuf], same: &Same, output: &Target) -> Result<HashSet<Id>> {
    let mut ids = HashSet::default();
    for item in Inputs::open(paths, ReadOptions::default(), output, false)? {
        let (record, origin) = item?.check();
        match origin.complaint(&record) {
            Some(complaint) => say!("note: not excluded, as it is invalid: {}", printable(&complaint)),
            None => ids.extend(origin.key(&record, same)?),
        }
    }
    Ok(ids)
}
