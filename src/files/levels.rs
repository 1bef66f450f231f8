//! An output of levels, in any format, with its manifest.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::cautions::Consumer;
use super::error::{Complaint, Fault, FileError};
use super::folder::{Folder, Kind};
use super::manifest::Manifest;
use super::notice::Notice;
use super::output::Output;
use super::recipe::Recipe;
use super::rewrite::Rewrite;
use super::staged::{Staged, commit};
use super::target::{MANIFEST, Target, beside};
use crate::format::{Cells, ColumnTypes, Encoder, Format, Record, WriteError, WriteOptions, Writer};

/// What a [`LevelEncoder`] says of a record, beside its bytes.
#[derive(Debug)]
pub struct Encoded {
    pub(crate) complaint: Option<Box<Complaint>>,
    /// `None` if the format has refused the record.
    pub(crate) cells: Option<Cells>,
    /// The record's name, for a format that may refuse it only when it sees the others.
    place: Option<String>,
    /// Whether the program that the output is for cannot use the level.
    is_unfit: bool,
}

/// Encodes records for a [`LevelOutput`] with the same options, on any thread.
#[derive(Debug)]
pub struct LevelEncoder {
    encoder: Encoder,
    format: Format,
    pad: Option<(usize, usize)>,
    consumer: Option<Consumer>,
}

impl LevelEncoder {
    /// An encoder for these options.
    pub fn new(options: &WriteOptions) -> Self {
        let (encoder, consumer) = (Encoder::new(options.clone()), Consumer::of(options));
        Self { encoder, format: options.format, pad: options.pad, consumer }
    }

    /// Appends `record` to `bytes`. `place` names it, should there be a complaint.
    #[inline]
    pub fn encode(&self, record: &Record, place: impl Fn() -> String, bytes: &mut Vec<u8>) -> Encoded {
        let cells = self.encoder.encode(record, bytes);
        let fault = match &record.level {
            Err(invalid) => Some(Fault::Invalid(invalid.error.clone())),
            Ok(_) => cells
                .as_ref()
                .err()
                .map(ToString::to_string)
                .or(record.fault.as_deref().map(String::from))
                .map(Fault::LeftOut),
        };
        let consumer = self.consumer.zip(record.level.as_ref().ok());
        Encoded {
            complaint: fault.map(|fault| Box::new(Complaint { place: place(), fault })),
            cells: cells.ok(),
            place: (self.format == Format::Npy).then(place),
            is_unfit: consumer.is_some_and(|(consumer, level)| !consumer.takes(level, self.pad)),
        }
    }
}

#[derive(Debug)]
enum Container {
    File(Box<Writer<Output>>),
    Folder(Box<Folder>),
}

/// Levels on their way to a [`Target`]. A file appears together with its manifest when it is finished.
#[derive(Debug)]
pub struct LevelOutput {
    container: Container,
    target: Target,
    options: WriteOptions,
    recipe: Recipe,
    /// The manifest of the partial file, if the run can be resumed.
    pub(super) unfinished: Option<PathBuf>,
    pub(super) count: u64,
    refused: u64,
    /// The levels that the program which the output is for cannot use.
    unfit: u64,
}

impl LevelOutput {
    /// An output that leaves nothing behind if it fails. [`Resume`](super::Resume) makes one that can be resumed.
    pub fn create(target: &Target, options: &WriteOptions, recipe: &Recipe) -> Result<Self, FileError> {
        match target.file().zip(Kind::of(options.format, target)) {
            Some(_) if target.is_compressed() => {
                let cause = format!("{} is a folder, which cannot be compressed; leave out the .gz", options.format);
                Err(target.failed(io::Error::other(cause)))
            }
            Some((path, kind)) => {
                Ok(Self::new(Container::Folder(Box::new(Folder::create(path, kind)?)), target, options, recipe))
            }
            None => Self::on(Output::create(target)?, target, options, recipe),
        }
    }

    pub(super) fn on(
        output: Output,
        target: &Target,
        options: &WriteOptions,
        recipe: &Recipe,
    ) -> Result<Self, FileError> {
        let writer = Writer::new(output, options.clone()).map_err(|error| target.failed(error))?;
        Ok(Self::new(Container::File(Box::new(writer)), target, options, recipe))
    }

    fn new(container: Container, target: &Target, options: &WriteOptions, recipe: &Recipe) -> Self {
        let (target, options, recipe) = (target.clone(), options.clone(), recipe.clone());
        Self { container, target, options, recipe, unfinished: None, count: 0, refused: 0, unfit: 0 }
    }

    /// Writes a record if the format can express it. Returns what is wrong with it, if anything.
    #[inline]
    pub fn write(&mut self, encoded: Encoded, bytes: &[u8]) -> Result<Option<Box<Complaint>>, FileError> {
        let Some(cells) = encoded.cells else {
            self.refused += 1;
            return Ok(encoded.complaint);
        };
        let written = match &mut self.container {
            Container::File(writer) => writer.write_encoded(cells, bytes),
            Container::Folder(folder) => folder.write(cells, bytes),
        };
        match written {
            Ok(()) => {
                self.count += 1;
                self.unfit += u64::from(encoded.is_unfit);
                Ok(encoded.complaint)
            }
            Err(WriteError::Io(error)) => Err(self.target.failed(error)),
            Err(WriteError::Refused(cause)) => {
                self.refused += 1;
                let place = encoded.place.unwrap_or_default();
                Ok(Some(Box::new(Complaint { place, fault: Fault::UnequalSize(cause) })))
            }
        }
    }

    /// Passes the rows so far on to the output.
    pub fn flush(&mut self) -> Result<(), FileError> {
        let Container::File(writer) = &mut self.container else { return Ok(()) };
        writer.flush().map_err(|error| self.target.failed(error))
    }

    /// Gives the output its name and its manifest, unless that would lose a part of a file that is to be rewritten.
    pub fn finish(self, rewrite: &Rewrite) -> Result<Vec<Notice>, FileError> {
        let (cautions, options, unfinished) = (self.cautions(), self.options.clone(), self.unfinished.clone());
        let staged = self.close(None)?.map(|(files, _)| files);
        rewrite.check(staged.iter().map(|[levels, _]| levels), &options)?;
        commit(staged.into_iter().flatten().collect())?;
        if let Some(manifest) = unfinished {
            fs::remove_file(&manifest).map_err(FileError::writing(&manifest))?;
        }
        Ok(cautions)
    }

    pub(super) fn cautions(&self) -> Vec<Notice> {
        let consumer = Consumer::of(&self.options);
        consumer
            .into_iter()
            .flat_map(|consumer| consumer.cautions(self.count, self.unfit))
            .map(Notice::Unusable)
            .collect()
    }

    pub(super) fn widen(&mut self, types: &ColumnTypes) {
        if let Container::File(writer) = &mut self.container {
            writer.widen(types);
        }
    }

    /// Ends the output, which may be a `part_of` a folder.
    ///
    /// Returns the file and its manifest, and the file's SHA-256, unless it is a stream.
    pub(super) fn close(self, part_of: Option<&Path>) -> Result<Option<([Staged; 2], String)>, FileError> {
        if self.count == 0 && self.refused > 0 {
            return Err(FileError::NothingExpressed);
        }
        let failed = |error| self.target.failed(error);
        let closed = match self.container {
            Container::File(writer) => writer.finish().map_err(failed)?.close()?,
            Container::Folder(folder) => Some(folder.close().map_err(failed)?),
        };
        let Some(((levels, checksum), path)) = closed.zip(self.target.file()) else { return Ok(None) };
        let manifest = Manifest::new(&self.recipe, part_of.unwrap_or(path), Some((self.count, checksum.clone())));
        Ok(Some(([levels, manifest.stage(&beside(path, MANIFEST))?], checksum)))
    }
}
