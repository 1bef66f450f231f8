//! What a file was made from: kept beside a partial file for `--resume`, and beside a finished one for good.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::file::Output;
use super::recipe::Recipe;
use super::target::{MANIFEST, Target, beside};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    format_version: u32,
    sokomill_version: String,
    command: String,
    #[serde(flatten)]
    pub recipe: Recipe,
    seed: Option<u64>,
    /// The levels in the file, and its checksum. A partial file has neither yet.
    pub count: Option<u64>,
    pub sha256: Option<String>,
}

impl Manifest {
    /// `output` is the value of `-o`.
    pub fn new(recipe: &Recipe, output: &Path, contents: Option<(u64, String)>) -> Self {
        let (count, sha256) = contents.unzip();
        let (command, seed) = (recipe.command(Some(output)), recipe.seed());
        let sokomill_version = env!("CARGO_PKG_VERSION").into();
        Self { format_version: FORMAT_VERSION, sokomill_version, command, recipe: recipe.clone(), seed, count, sha256 }
    }

    /// Whether the manifest `name` is that of a part of a split.
    pub fn is_of_a_split(name: &Path) -> bool {
        let file =
            name.to_str().and_then(|name| name.strip_suffix(MANIFEST)).map(Path::new).filter(|file| file.exists());
        file.and_then(|file| Manifest::load(file, MANIFEST).ok()).is_some_and(|manifest| manifest.recipe.has("split"))
    }

    pub fn save(&self, file: &Path, suffix: &str) -> Result<()> {
        Output::save(&Target::new(Some(&beside(file, suffix))), (serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }

    pub fn load(file: &Path, suffix: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format_version: u32,
        }
        let path = beside(file, suffix);
        let read = || -> Result<Self> {
            let bytes = fs::read(&path)?;
            if serde_json::from_slice::<Version>(&bytes)?.format_version > FORMAT_VERSION {
                bail!("a newer sokomill wrote it; upgrade this one");
            }
            Ok(serde_json::from_slice(&bytes)?)
        };
        read().with_context(|| format!("cannot read {}, which says how {} was made", path.display(), file.display()))
    }
}
