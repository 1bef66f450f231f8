//! One stream of bytes to a file, a device or standard output.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use super::error::FileError;
use super::pause::{writing_a_stream, writing_files};
use super::staged::Staged;
use super::target::Target;

/// The compressor is fed blocks of this size, so that its output does not depend on how rows arrive.
const BLOCK: usize = 1 << 16;

enum Raw {
    Stream(Box<dyn Write + Send>),
    File(Box<(Staged, File, Sha256)>),
}

impl Raw {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stream(stream) => {
                let _whole = writing_a_stream();
                stream.write_all(bytes).and_then(|()| stream.flush())
            }
            Self::File(partial) => {
                let (_, file, checksum) = &mut **partial;
                checksum.update(bytes);
                let _whole = writing_files();
                file.write_all(bytes)
            }
        }
    }
}

/// Bytes on their way to a [`Target`]. A file gets its name only when it is [finished](Self::finish).
///
/// No write is ever cut in two, so an uncompressed partial file ends with a whole row. A name that ends in `.gz`
/// is compressed, and control characters never reach a terminal.
pub struct Output {
    target: Target,
    buffer: Vec<u8>,
    compressor: Option<GzEncoder<Vec<u8>>>,
    raw: Raw,
    is_guarded: bool,
}

impl Output {
    /// Refuses a file that is write-protected, or that another run is writing.
    pub fn create(target: &Target) -> Result<Self, FileError> {
        let open = || match (target.file(), &target.0) {
            (Some(path), _) => {
                Staged::file(path).map(|(staged, file)| Self::to_file(target, staged, file, Sha256::new()))
            }
            (None, Some(path)) => File::options().append(true).open(path).map(|device| Self::to_stream(target, device)),
            (None, None) => Ok(Self::to_stream(target, io::stdout())),
        };
        open().map_err(|error| target.failed(error))
    }

    /// Goes on from where `file` stands. `checksum` is of what it holds.
    pub(super) fn to_file(target: &Target, staged: Staged, file: File, checksum: Sha256) -> Self {
        Self::new(target, Raw::File(Box::new((staged, file, checksum))), false)
    }

    fn to_stream(target: &Target, stream: impl Write + IsTerminal + Send + 'static) -> Self {
        let is_terminal = stream.is_terminal();
        Self::new(target, Raw::Stream(Box::new(stream)), is_terminal)
    }

    fn new(target: &Target, raw: Raw, is_guarded: bool) -> Self {
        let compressor = target.is_compressed().then(|| GzEncoder::new(Vec::new(), Compression::default()));
        Self { target: target.clone(), buffer: Vec::new(), compressor, raw, is_guarded }
    }

    /// Lets escape codes reach a terminal. The caller must have taken them out of the user's text.
    pub fn with_colours(self) -> Self {
        Self { is_guarded: false, ..self }
    }

    /// Writes a whole file at once.
    pub fn save(target: &Target, bytes: &[u8]) -> Result<(), FileError> {
        Self { buffer: bytes.to_vec(), ..Self::create(target)? }.finish()
    }

    /// A whole file that waits for its name.
    pub(super) fn stage(path: &Path, text: &str) -> Result<Staged, FileError> {
        let write = |(staged, mut file): (Staged, File)| file.write_all(text.as_bytes()).map(|()| staged);
        Staged::file(path).and_then(write).map_err(FileError::writing(path))
    }

    /// Ends the stream, and gives a file its name.
    pub fn finish(self) -> Result<(), FileError> {
        self.close()?.map_or(Ok(()), |(staged, _)| staged.finish())
    }

    /// Ends the stream. A file is then whole, and is returned with its SHA-256.
    pub(super) fn close(mut self) -> Result<Option<(Staged, String)>, FileError> {
        let mut end = || {
            self.flush()?;
            let Some(mut compressor) = self.compressor.take() else { return Ok(()) };
            compressor.write_all(&self.buffer)?;
            self.raw.write(&compressor.finish()?)
        };
        end().map_err(|error| self.target.failed(error))?;
        Ok(match self.raw {
            Raw::Stream(_) => None,
            Raw::File(partial) => Some((partial.0, hex(partial.2))),
        })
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
            self.raw.write(&self.buffer)?;
            self.buffer.clear();
            return Ok(());
        };
        self.buffer.chunks_exact(BLOCK).try_for_each(|block| compressor.write_all(block))?;
        self.buffer.drain(..self.buffer.len() / BLOCK * BLOCK);
        self.raw.write(&std::mem::take(compressor.get_mut()))
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Output").field("target", &self.target).finish_non_exhaustive()
    }
}

pub(super) fn hex(checksum: Sha256) -> String {
    checksum.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
