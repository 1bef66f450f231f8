//! Boxoban's layout: a folder of `000.txt`, `001.txt`, … and nothing else, since loaders open every file in it.

use std::fs;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::error::FileError;
use super::output::hex;
use super::staged::{Export, Staged};
use crate::format::{Cells, Format, WriteError, WriteOptions, Writer};

const LEVELS_A_FILE: u64 = 1000;

pub(super) const EXPORT: Export = Export {
    name: "a Boxoban export",
    foreign: |names| {
        let expected: Vec<_> = (0..names.len() as u64).map(file_name).collect();
        names.iter().find(|name| !expected.contains(name))
    },
};

#[derive(Debug)]
pub(super) struct Boxoban {
    folder: Staged,
    writer: Writer<Vec<u8>>,
    count: u64,
    checksum: Sha256,
}

fn new_writer() -> io::Result<Writer<Vec<u8>>> {
    Writer::new(Vec::new(), WriteOptions::new(Format::Boxoban))
}

fn file_name(number: u64) -> String {
    format!("{number:03}.txt")
}

impl Boxoban {
    pub fn create(destination: &Path) -> Result<Self, FileError> {
        let writer = new_writer().map_err(FileError::writing(destination))?;
        Ok(Self { folder: Staged::folder(destination, EXPORT)?, writer, count: 0, checksum: Sha256::new() })
    }

    pub fn write(&mut self, cells: Cells, bytes: &[u8]) -> Result<(), WriteError> {
        self.writer.write_encoded(cells, bytes)?;
        self.count += 1;
        if self.count.is_multiple_of(LEVELS_A_FILE) {
            self.end_file()?;
        }
        Ok(())
    }

    fn end_file(&mut self) -> io::Result<()> {
        let bytes = std::mem::replace(&mut self.writer, new_writer()?).finish()?;
        self.checksum.update(&bytes);
        fs::write(self.folder.path_of(&file_name((self.count - 1) / LEVELS_A_FILE)), bytes)
    }

    /// Returns the whole folder, with the SHA-256 of its files one after another.
    pub fn close(mut self) -> io::Result<(Staged, String)> {
        if !self.count.is_multiple_of(LEVELS_A_FILE) {
            self.end_file()?;
        }
        Ok((self.folder, hex(self.checksum)))
    }
}
