//! What a file was made from: kept beside a partial file for resuming, and beside a finished one for good.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::error::FileError;
use super::folder::KINDS;
use super::output::{Output, hex};
use super::recipe::{Recipe, read_blocks};
use super::staged::Staged;

/// Version 2 adds `request`, and reads 1. Release 0.1.0 refuses it, and so adds no rows in its layout to ours.
const FORMAT_VERSION: u32 = 2;

pub(super) const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Manifest {
    format_version: u32,
    sokomill_version: String,
    pub command: String,
    #[serde(flatten)]
    pub recipe: Recipe,
    seed: Option<u64>,
    /// The levels in the file, and its checksum. A partial file has neither yet.
    count: Option<u64>,
    sha256: Option<String>,
}

impl Manifest {
    /// `output` is what the command names: the file, or the folder that it is a part of.
    pub fn new(recipe: &Recipe, output: &Path, contents: Option<(u64, String)>) -> Self {
        let (count, sha256) = contents.unzip();
        let (command, seed, recipe) = (recipe.command(Some(output)), recipe.seed(), recipe.clone());
        Self { format_version: FORMAT_VERSION, sokomill_version: RELEASE.into(), command, recipe, seed, count, sha256 }
    }

    /// `None` if it is missing, damaged, or of a later format.
    pub fn load(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok().filter(|it: &Self| it.format_version <= FORMAT_VERSION)
    }

    /// The release that wrote the manifest at `path`, if that is another than this. Every format tells it.
    pub fn other_release(path: &Path) -> Option<String> {
        let manifest: serde_json::Value = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        manifest["sokomill_version"].as_str().filter(|&release| release != RELEASE).map(str::to_owned)
    }

    /// Whether it has the checksum that `output`, a file or a folder, has now.
    pub fn signs(&self, output: &Path) -> bool {
        let files = match output.is_dir() {
            true => KINDS.iter().find_map(|kind| kind.export.files(output).ok()),
            false => Some(vec![output.to_owned()]),
        };
        let mut checksum = Sha256::new();
        let mut read = |files: Vec<_>| {
            files.iter().try_for_each(|file: &std::path::PathBuf| read_blocks(file, |block| checksum.update(block)))
        };
        self.sha256.is_some() && files.is_some_and(|files| read(files).is_ok()) && self.sha256 == Some(hex(checksum))
    }

    pub fn stage(&self, path: &Path) -> Result<Staged, FileError> {
        Output::stage(path, &(serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n"))
    }
}
