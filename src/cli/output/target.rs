//! Where an output goes, and the names of the files beside it.

use std::path::{Path, PathBuf};

use sokomill::format::Format;

/// What is added to an output's name for its rows so far, for their manifest, and for the finished file's manifest.
pub const PARTIAL: &str = ".partial";
pub const PARTIAL_MANIFEST: &str = ".partial.json";
pub const MANIFEST: &str = ".manifest.json";

/// Whether `path` has the name of a manifest.
pub fn is_manifest(path: &Path) -> bool {
    [MANIFEST, PARTIAL_MANIFEST].iter().any(|suffix| path.to_string_lossy().ends_with(suffix))
}

/// Whether a run that can be resumed has left its rows and its manifest beside `destination`.
pub(super) fn is_unfinished(destination: &Path) -> bool {
    [PARTIAL, PARTIAL_MANIFEST].iter().all(|suffix| beside(destination, suffix).exists())
}

/// The value of `-o`.
#[derive(Clone)]
pub struct Target(pub(super) Option<PathBuf>);

/// `path` with `suffix` after its whole name.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.components().as_path().as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

impl Target {
    pub fn new(path: Option<&Path>) -> Self {
        Self(path.filter(|path| *path != Path::new("-")).map(Path::to_owned))
    }

    pub fn is_stdout(&self) -> bool {
        self.0.is_none()
    }

    /// The path, unless it is a device or a pipe, which is written directly.
    pub fn file(&self) -> Option<&Path> {
        let is_stream = |path: &Path| {
            ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|special| path.starts_with(special))
                || path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
        };
        self.0.as_deref().filter(|path| !is_stream(path))
    }

    fn lower_name(&self) -> String {
        self.0.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn is_compressed(&self) -> bool {
        self.lower_name().ends_with(".gz")
    }

    /// The extension, before any `.gz`.
    pub fn extension(&self) -> String {
        self.lower_name().trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
    }

    pub fn format_by_name(&self) -> Format {
        match self.extension().as_str() {
            "sok" | "txt" => Format::Xsb,
            "ndjson" | "json" => Format::Jsonl,
            "xml" => Format::Slc,
            other => other.parse().unwrap_or(Format::Csv),
        }
    }

    /// Whether a partial file in this format can be cut at a row and added to.
    pub(super) fn is_resumable(&self, format: Format) -> bool {
        self.file().is_some() && !self.is_compressed() && matches!(format, Format::Csv | Format::Jsonl)
    }

    /// Whether `path` is this output's file, or with `suffix` the file beside it.
    pub fn is_at(&self, path: &Path, suffix: &str) -> bool {
        let own = self.file().and_then(|file| beside(file, suffix).canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }

    pub fn name(&self) -> String {
        self.0.as_ref().map_or_else(|| "standard output".into(), |path| path.display().to_string())
    }
}
