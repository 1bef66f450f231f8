//! Boxoban's layout: a folder of `000.txt`, `001.txt`, … and nothing else, since loaders open every file in it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};
use sokomill::format::{Format, WriteError, WriteOptions, Writer};

use super::file::{beside, hex};
use crate::cli::interrupt;

const LEVELS_A_FILE: u64 = 1000;

pub(super) struct Folder {
    destination: PathBuf,
    partial: PathBuf,
    writer: Writer<Vec<u8>>,
    count: u64,
    checksum: Sha256,
}

fn new_writer() -> io::Result<Writer<Vec<u8>>> {
    Writer::new(Vec::new(), WriteOptions::new(Format::Boxoban))
}

/// Refuses to replace anything but an earlier export.
fn check_replaceable(folder: &Path) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    for entry in folder
        .read_dir()
        .with_context(|| format!("boxoban is written as a folder, and {} is none", folder.display()))?
    {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.strip_suffix(".txt").is_some_and(|number| number.len() >= 3 && number.parse::<u64>().is_ok()) {
            bail!("{} holds {name}, which is no Boxoban file; name a new or empty folder", folder.display());
        }
    }
    Ok(())
}

impl Folder {
    pub fn create(destination: &Path) -> Result<Self> {
        let destination = destination.canonicalize().unwrap_or_else(|_| destination.to_owned());
        let partial = beside(&destination, ".partial");
        check_replaceable(&destination)?;
        check_replaceable(&partial)?;
        if partial.exists() {
            fs::remove_dir_all(&partial)?;
        }
        fs::create_dir_all(&partial).with_context(|| format!("cannot write {}", destination.display()))?;
        Ok(Self { destination, partial, writer: new_writer()?, count: 0, checksum: Sha256::new() })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.writer.write_encoded(bytes)?;
        self.count += 1;
        if self.count.is_multiple_of(LEVELS_A_FILE) {
            self.end_file()?;
        }
        Ok(())
    }

    fn end_file(&mut self) -> io::Result<()> {
        let bytes = std::mem::replace(&mut self.writer, new_writer()?).finish()?;
        self.checksum.update(&bytes);
        let _whole = interrupt::hold();
        fs::write(self.partial.join(format!("{:03}.txt", (self.count - 1) / LEVELS_A_FILE)), bytes)
    }

    /// Gives the folder its name, and returns the SHA-256 of its files one after another.
    pub fn finish(mut self) -> io::Result<String> {
        if !self.count.is_multiple_of(LEVELS_A_FILE) {
            self.end_file()?;
        }
        let _whole = interrupt::hold();
        if self.destination.exists() {
            fs::remove_dir_all(&self.destination)?;
        }
        fs::rename(&self.partial, &self.destination)?;
        Ok(hex(std::mem::take(&mut self.checksum)))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // After `finish` there is nothing to remove.
        let _ = fs::remove_dir_all(&self.partial);
    }
}
