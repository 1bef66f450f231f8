//! One stream of bytes to a file, a device or standard output.

use std::fs::{self, File, TryLockError};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use super::target::{PARTIAL, Target, beside, is_unfinished};
use crate::cli::interrupt;

/// The compressor is fed blocks of this size, so that its output does not depend on how rows arrive.
const BLOCK: usize = 1 << 16;

/// A file that is written under another name. Dropping it unfinished removes it, unless it is to be kept.
pub(super) struct Partial {
    pub path: PathBuf,
    pub file: File,
    destination: PathBuf,
    pub keep: bool,
    pub checksum: Sha256,
    /// The partial file of a run that can be resumed, held so that it is not resumed meanwhile.
    other: Option<File>,
}

impl Partial {
    /// Opens and locks `PATH.partial`, and leaves its contents alone.
    pub fn open(destination: &Path) -> Result<Self> {
        Self::open_as(destination, PARTIAL)
    }

    /// An empty file, which leaves alone a partial one that another run could be resumed from.
    fn fresh(destination: &Path) -> Result<Self> {
        let other = is_unfinished(destination).then(|| File::open(beside(destination, PARTIAL))).transpose()?;
        other.iter().try_for_each(|other| lock(other, destination))?;
        let mut partial = Self::open_as(destination, if other.is_some() { ".other.partial" } else { PARTIAL })?;
        partial.other = other;
        partial.file.set_len(0)?;
        Ok(partial)
    }

    fn open_as(destination: &Path, suffix: &str) -> Result<Self> {
        if destination.is_dir() {
            bail!("{} is a folder; name a file in it", destination.display());
        }
        let path = beside(destination, suffix);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| format!("cannot write {}", destination.display()))?;
        lock(&file, destination)?;
        Ok(Self { path, file, destination: destination.to_owned(), keep: false, checksum: Sha256::new(), other: None })
    }

    fn finish(mut self) -> io::Result<String> {
        if let Ok(older) = self.destination.metadata() {
            self.file.set_permissions(older.permissions())?;
        }
        // A link keeps pointing where it did.
        let destination = self.destination.canonicalize().unwrap_or_else(|_| self.destination.clone());
        fs::rename(&self.path, destination).or_else(|_| fs::rename(&self.path, &self.destination))?;
        self.keep = true;
        Ok(hex(std::mem::take(&mut self.checksum)))
    }
}

/// Keeps two runs from writing one output. Where the file system has no locks, there is no such guard.
pub(super) fn lock(partial: &File, destination: &Path) -> Result<()> {
    if let Err(TryLockError::WouldBlock) = partial.try_lock() {
        bail!("another run is writing {}; wait for it, or name another output", destination.display());
    }
    Ok(())
}

/// The SHA-256 of a file.
pub(super) fn checksum_of(path: &Path) -> io::Result<String> {
    let (mut file, mut checksum, mut block) = (File::open(path)?, Sha256::new(), vec![0; BLOCK]);
    while let count @ 1.. = file.read(&mut block)? {
        checksum.update(&block[..count]);
    }
    Ok(hex(checksum))
}

pub(super) fn hex(checksum: Sha256) -> String {
    checksum.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Drop for Partial {
    fn drop(&mut self) {
        if !self.keep {
            // The error that led here is the one to report.
            let _ = fs::remove_file(&self.path);
        }
    }
}

enum Raw {
    Stream(Box<dyn Write + Send>),
    Partial(Box<Partial>),
}

impl Write for Raw {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush())?,
            Self::Partial(partial) => {
                partial.checksum.update(bytes);
                let _whole = interrupt::hold();
                partial.file.write_all(bytes)?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Collects bytes until it is flushed, so that a file only ever ends where its writer paused.
pub struct Output {
    buffer: Vec<u8>,
    compressor: Option<GzEncoder<Vec<u8>>>,
    raw: Raw,
    /// Whether control characters must be kept from a terminal.
    is_guarded: bool,
}

impl Output {
    pub fn create(target: &Target) -> Result<Self> {
        let mut is_guarded = false;
        let raw = match (target.file(), &target.0) {
            (Some(path), _) => Raw::Partial(Box::new(Partial::fresh(path)?)),
            (None, Some(path)) => {
                let stream = File::options()
                    .append(true)
                    .open(path)
                    .with_context(|| format!("cannot write {}", path.display()))?;
                is_guarded = stream.is_terminal();
                Raw::Stream(Box::new(stream))
            }
            (None, None) => {
                is_guarded = io::stdout().is_terminal();
                Raw::Stream(Box::new(io::stdout()))
            }
        };
        let compressor = target.is_compressed().then(|| GzEncoder::new(Vec::new(), Compression::default()));
        Ok(Self { buffer: Vec::new(), compressor, raw, is_guarded })
    }

    /// Lets escape codes reach a terminal. The caller must have taken them out of the user's text.
    pub fn with_colours(self) -> Self {
        Self { is_guarded: false, ..self }
    }

    /// Goes on from where `partial` stands.
    pub(super) fn continuing(partial: Partial) -> Self {
        Self { buffer: Vec::new(), compressor: None, raw: Raw::Partial(Box::new(partial)), is_guarded: false }
    }

    /// Writes a whole file at once.
    pub fn save(target: &Target, bytes: &[u8]) -> Result<()> {
        let mut output = Self::create(target)?;
        output
            .write_all(bytes)
            .and_then(|()| output.finish())
            .with_context(|| format!("cannot write {}", target.name()))?;
        Ok(())
    }

    /// Gives a file its name, and returns its SHA-256.
    pub fn finish(mut self) -> io::Result<Option<String>> {
        self.flush()?;
        if let Some(mut compressor) = self.compressor {
            compressor.write_all(&self.buffer)?;
            self.raw.write_all(&compressor.finish()?)?;
        }
        match self.raw {
            Raw::Stream(_) => Ok(None),
            Raw::Partial(partial) => partial.finish().map(Some),
        }
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() > 16 * BLOCK {
            self.flush()?;
        }
        self.buffer.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(compressor) = &mut self.compressor else {
            if self.is_guarded {
                let is_obeyed = |symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t');
                self.buffer = String::from_utf8_lossy(&self.buffer).replace(is_obeyed, " ").into_bytes();
            }
            self.raw.write_all(&self.buffer)?;
            self.buffer.clear();
            return Ok(());
        };
        self.buffer.chunks_exact(BLOCK).try_for_each(|block| compressor.write_all(block))?;
        self.buffer.drain(..self.buffer.len() / BLOCK * BLOCK);
        self.raw.write_all(&std::mem::take(compressor.get_mut()))
    }
}
