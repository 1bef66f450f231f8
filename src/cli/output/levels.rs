//! An output of levels, in any format, with its manifest.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sokomill::batch::Sink;
use sokomill::format::{Cells, ColumnTypes, Encoder, Format, Record, WriteError, WriteOptions, Writer};

use super::boxoban::Boxoban;
use super::cautions::Consumer;
use super::file::{Output, Partial};
use super::manifest::Manifest;
use super::recipe::Recipe;
use super::target::{MANIFEST, PARTIAL_MANIFEST, Target, beside};
use crate::cli::progress::Progress;
use crate::cli::words::say;
use crate::cli::{advice, interrupt};

/// What a worker says of a record, beside its bytes.
pub struct Encoded {
    /// A warning for the user.
    pub warning: Option<String>,
    /// `None` if there is nothing to write.
    cells: Option<Cells>,
    /// The record's name, for a format that may refuse it only when it sees the others.
    name: Option<String>,
    /// Whether the program that the output is for cannot use the level.
    is_unfit: bool,
}

/// Encodes records on any thread.
pub struct LevelEncoder {
    encoder: Encoder,
    format: Format,
    pad: Option<(usize, usize)>,
    consumer: Option<Consumer>,
}

impl LevelEncoder {
    pub fn new(options: &WriteOptions) -> Self {
        Self {
            encoder: Encoder::new(options.clone()),
            format: options.format,
            pad: options.pad,
            consumer: Consumer::of(options),
        }
    }

    /// `name` names the record for the user.
    #[inline]
    pub fn encode(&self, record: &Record, name: impl Fn() -> String, bytes: &mut Vec<u8>) -> Encoded {
        let encoded = self.encoder.encode(record, bytes);
        let cause = match &record.level {
            Err(invalid) => Some(advice::for_level(&invalid.error)),
            Ok(_) => encoded.as_ref().err().map(ToString::to_string),
        };
        Encoded {
            warning: cause.map(|cause| format!("{}: {cause}", name())),
            cells: encoded.ok(),
            name: (self.format == Format::Npy).then(name),
            is_unfit: self
                .consumer
                .is_some_and(|consumer| record.level.as_ref().is_ok_and(|level| !consumer.takes(level, self.pad))),
        }
    }
}

enum Container {
    File(Box<Writer<Output>>),
    Folder(Box<Boxoban>),
}

pub struct LevelOutput {
    container: Container,
    target: Target,
    recipe: Recipe,
    /// The `-o` of the command, where that is not the target itself.
    pub part_of: Option<PathBuf>,
    /// The rows in the output, from earlier runs too.
    pub count: u64,
    pub refused: u64,
    consumer: Option<Consumer>,
    /// The rows that the consumer cannot use.
    unfit: u64,
    /// For a run that can be resumed: says so on an interrupt.
    hint: Option<interrupt::Guard>,
}

impl LevelOutput {
    /// With `may_resume`, a partial file outlives a failure, and gets a note of its recipe.
    pub fn create(target: &Target, options: &WriteOptions, recipe: &Recipe, may_resume: bool) -> Result<Self> {
        let container = match target.file() {
            Some(_) if options.format == Format::Boxoban && target.is_compressed() => {
                bail!("boxoban is written as a folder, which cannot be compressed; leave out the .gz")
            }
            Some(path) if options.format == Format::Boxoban => Container::Folder(Box::new(Boxoban::create(path)?)),
            Some(path) if may_resume && target.is_resumable(options.format) => {
                let mut partial = Partial::open(path)?;
                if partial.file.metadata()?.len() > 0 {
                    say!("note: starting again over {}; --resume goes on from such a file", partial.path.display());
                }
                partial.file.set_len(0)?;
                Manifest::new(recipe, path, None).save(path, PARTIAL_MANIFEST)?;
                partial.keep = true;
                return Self::continuing(path, partial, options.clone(), recipe);
            }
            _ => Container::File(Box::new(Writer::new(Output::create(target)?, options.clone())?)),
        };
        Ok(Self {
            container,
            target: target.clone(),
            recipe: recipe.clone(),
            part_of: None,
            count: 0,
            refused: 0,
            consumer: Consumer::of(options),
            unfit: 0,
            hint: None,
        })
    }

    pub(super) fn continuing(path: &Path, partial: Partial, options: WriteOptions, recipe: &Recipe) -> Result<Self> {
        let name = partial.path.display().to_string();
        let hint = interrupt::hold().add(move || say!("\ninterrupted: {name} holds whole rows; add --resume to go on"));
        let consumer = Consumer::of(&options);
        let container = Container::File(Box::new(Writer::new(Output::continuing(partial), options)?));
        let (target, recipe) = (Target::new(Some(path)), recipe.clone());
        Ok(Self {
            container,
            target,
            recipe,
            part_of: None,
            count: 0,
            refused: 0,
            consumer,
            unfit: 0,
            hint: Some(hint),
        })
    }

    fn failed(&self) -> String {
        format!("cannot write {}", self.target.name())
    }

    /// Writes a record, or says why not.
    #[inline]
    pub fn write(&mut self, encoded: Encoded, bytes: &[u8], progress: &mut Progress) -> Result<()> {
        encoded.warning.iter().for_each(|warning| progress.warn(warning));
        let Some(cells) = encoded.cells else {
            self.refused += 1;
            return Ok(());
        };
        let written = match &mut self.container {
            Container::File(writer) => writer.write_encoded(cells, bytes),
            Container::Folder(folder) => folder.write(bytes),
        };
        match written {
            Ok(()) => {
                self.count += 1;
                self.unfit += u64::from(encoded.is_unfit);
            }
            Err(WriteError::Io(error)) => return Err(error).with_context(|| self.failed()),
            Err(refusal) => {
                let remedy = if encoded.name.is_some() { "; give all one size with --pad" } else { "" };
                progress.warn(&format!("{}: {refusal}{remedy}", encoded.name.unwrap_or_default()));
                self.refused += 1;
            }
        }
        Ok(())
    }

    /// See [`Writer::widen`].
    pub fn widen(&mut self, types: &ColumnTypes) {
        if let Container::File(writer) = &mut self.container {
            writer.widen(types);
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        let Container::File(writer) = &mut self.container else { return Ok(()) };
        writer.flush().with_context(|| self.failed())
    }

    /// Gives the output its name and its manifest. If the format refused every level, an older output stays.
    pub fn finish(self, progress: &Progress) -> Result<()> {
        if self.count == 0 && self.refused > 0 {
            bail!("the format can express none of the levels, so nothing was written; choose another with --to");
        }
        // The output is as asked for, so these do not change the exit status.
        for caution in self.consumer.into_iter().flat_map(|consumer| consumer.cautions(self.count, self.unfit)) {
            progress.print(&format!("warning: {caution}"));
        }
        let failed = self.failed();
        let checksum = match self.container {
            Container::File(writer) => writer.finish().and_then(Output::finish),
            Container::Folder(folder) => folder.finish().map(Some),
        };
        if let (Some(checksum), Some(path)) = (checksum.context(failed)?, self.target.file()) {
            let output = self.part_of.as_deref().unwrap_or(path);
            Manifest::new(&self.recipe, output, Some((self.count, checksum))).save(path, MANIFEST)?;
            if self.hint.is_some() {
                fs::remove_file(beside(path, PARTIAL_MANIFEST))?;
            }
        }
        Ok(())
    }
}

/// Takes a batch's levels to an output, and its warnings to the user.
pub struct LevelSink {
    pub output: LevelOutput,
    pub progress: Progress,
}

impl Sink<Encoded> for LevelSink {
    type Error = anyhow::Error;

    fn take(&mut self, encoded: Encoded, bytes: &[u8]) -> Result<()> {
        self.output.write(encoded, bytes, &mut self.progress)
    }

    fn flush(&mut self) -> Result<()> {
        self.output.flush()
    }
}
