//! Going on from a partial file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use sha2::Digest;
use sokomill::format::{Format, ReadOptions, Reader, Record, WriteOptions};

use super::file::{Partial, checksum_of};
use super::levels::LevelOutput;
use super::manifest::Manifest;
use super::recipe::Recipe;
use super::target::{MANIFEST, PARTIAL, PARTIAL_MANIFEST, Target, beside, is_unfinished};
use crate::cli::words::{counted, say};

/// An earlier run on the same output.
pub struct Resume {
    path: PathBuf,
    manifest: Manifest,
    finished: bool,
}

impl Resume {
    /// `None` if there was no earlier run, so that a job script can always pass `--resume`.
    pub fn find(target: &Target, format: Format) -> Result<Option<Self>> {
        let Some(path) = target.file().filter(|_| target.is_resumable(format)) else {
            bail!("--resume needs -o with a csv or jsonl file that is not compressed; convert it afterwards");
        };
        let finished = !is_unfinished(path);
        if finished && !path.exists() {
            return Ok(None);
        }
        let manifest = Manifest::load(path, if finished { MANIFEST } else { PARTIAL_MANIFEST })?;
        Ok(Some(Self { path: path.to_owned(), manifest, finished }))
    }

    /// A line for the summary, or nothing.
    pub fn note(rows: u64) -> String {
        if rows == 0 { String::new() } else { format!("resumed after {}", counted(rows, "row")) }
    }

    pub fn seed(&self) -> Option<u64> {
        self.manifest.recipe.seed()
    }

    /// Gives `take` every whole row so far. Returns the output to go on with, or `None` if it is finished.
    pub fn open(
        self,
        options: &WriteOptions,
        recipe: &Recipe,
        mut take: impl FnMut(&Record),
    ) -> Result<Option<LevelOutput>> {
        let name = self.path.display();
        if let Some(difference) = recipe.difference(&self.manifest.recipe) {
            bail!("cannot resume {name}: {difference}; give the same options, or leave out --resume to start again");
        }
        let mut replay = |input: &mut (dyn Read + Send)| -> Result<()> {
            let mut reading = ReadOptions::default();
            (reading.format, reading.symbols) = (Some(options.format), options.symbols);
            for record in Reader::with_options(input, "", &reading)? {
                let record = record?;
                let whole = record.status.is_some() && record.level.is_ok() == record.objective.is_some();
                ensure!(whole, "line {} is damaged; cut the file before it, or start again", record.line);
                take(&record);
            }
            Ok(())
        };
        if self.finished {
            if self.manifest.sha256 != Some(checksum_of(&self.path)?) {
                bail!(
                    "cannot resume {name}: it has been cut or changed since it was made; leave out --resume to make it again"
                );
            }
            if self.manifest.count != Some(0) {
                replay(&mut File::open(&self.path)?).with_context(|| format!("cannot resume {name}"))?;
            }
            say!("note: {name} is already finished, with {}", counted(self.manifest.count.unwrap_or(0), "row"));
            return Ok(None);
        }
        let mut partial = Partial::open(&self.path)?;
        partial.keep = true;
        let length = whole_rows(&mut partial, options.format)?;
        partial.file.rewind()?;
        if length > 0 {
            replay(&mut (&partial.file).take(length))
                .with_context(|| format!("cannot resume {}", partial.path.display()))?;
        }
        partial.file.set_len(length)?;
        partial.file.seek(SeekFrom::Start(length))?;
        let mut options = options.clone();
        options.header = length == 0;
        LevelOutput::continuing(&self.path, partial, options, recipe).map(Some)
    }
}

/// The length of the file's whole rows, which it adds to the checksum. In CSV a quoted line break ends no row.
fn whole_rows(partial: &mut Partial, format: Format) -> io::Result<u64> {
    let (mut reader, mut row, mut length) = (BufReader::new(&partial.file), Vec::new(), 0);
    while reader.read_until(b'\n', &mut row)? > 0 {
        let quoted = format == Format::Csv && memchr::memchr_iter(b'"', &row).count() % 2 == 1;
        if row.ends_with(b"\n") && !quoted {
            partial.checksum.update(&row);
            length += row.len() as u64;
            row.clear();
        }
    }
    Ok(length)
}
