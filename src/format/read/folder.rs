//! The level files in a folder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// What a folder's level files end in, before any `.gz`.
const EXTENSIONS: [&str; 13] =
    ["xsb", "sok", "txt", "slc", "xml", "csv", "tsv", "jsonl", "ndjson", "json", "hdu", "parquet", "pddl"];

/// The JSON files that are kept beside an output.
const MANIFESTS: [&str; 2] = [".partial.json", ".manifest.json"];

/// The files in `folder` and below it whose names say that they may hold levels, in the order of their names.
///
/// Links are followed, and a folder that several of them lead to is read once. It is an error if there is no such file.
pub fn level_files(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    let mut folders = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        let is_shown =
            entry.depth() == 0 || !entry.is_hidden() && !entry.path().to_string_lossy().ends_with(".partial");
        is_shown && (!entry.file_type().is_dir() || entry.path().canonicalize().is_ok_and(|real| folders.insert(real)))
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() && may_hold_levels(entry.path()) => found.push(entry.into_path()),
            // A broken link matters only if it is named like a level file.
            Err(error) if error.path().is_none_or(|path| !path.is_symlink() || may_hold_levels(path)) => {
                return Err(error.into());
            }
            _ => {}
        }
    }
    if found.is_empty() {
        let cause = format!("the folder holds no level files ({})", EXTENSIONS.join(", "));
        return Err(io::Error::new(io::ErrorKind::NotFound, cause));
    }
    Ok(found)
}

fn may_hold_levels(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_domain = extension == "pddl" && name.contains("domain");
    EXTENSIONS.contains(&extension)
        && !is_domain
        && !name.starts_with('.')
        && !MANIFESTS.iter().any(|end| name.ends_with(end))
}
