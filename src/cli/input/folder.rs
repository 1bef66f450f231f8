//! The level files in a folder.

use std::io;
use std::path::{Path, PathBuf};

use crate::cli::output::{PARTIAL, is_manifest};

/// What a folder's level files end in, before any `.gz`.
pub const EXTENSIONS: [&str; 11] = ["xsb", "sok", "txt", "slc", "xml", "csv", "tsv", "jsonl", "ndjson", "json", "hdu"];

/// Adds those in `folder` and below it to `found`, in the order of their names.
pub fn level_files(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_unstable_by_key(|entry| entry.file_name());
    for entry in entries {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
        if name.starts_with('.') || name.ends_with(PARTIAL) || is_manifest(&entry.path()) {
            continue;
        }
        if entry.file_type()?.is_dir() {
            level_files(&entry.path(), found)?;
        } else if EXTENSIONS.contains(&extension) {
            found.push(entry.path());
        }
    }
    Ok(())
}
