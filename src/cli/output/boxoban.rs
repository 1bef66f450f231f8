//! Boxoban's layout: a folder of `000.txt`, `001.txt`, … and nothing else, since loaders open every file in it.

use std::path::Path;
use std::{fs, io};

use anyhow::Result;
use sha2::{Digest, Sha256};
use sokomill::format::{Format, WriteError, WriteOptions, Writer};

use super::file::hex;
use super::folder::{Export, Folder};
use crate::cli::interrupt;

const LEVELS_A_FILE: u64 = 1000;

const EXPORT: Export = Export {
    name: "a Boxoban export",
    foreign: |names| {
        let expected: Vec<_> = (0..names.len() as u64).map(file_name).collect();
        names.iter().find(|name| !expected.contains(name))
    },
};

pub(super) struct Boxoban {
    folder: Folder,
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
    pub fn create(destination: &Path) -> Result<Self> {
        let folder = Folder::create(destination, EXPORT)?;
        Ok(Self { folder, writer: new_writer()?, count: 0, checksum: Sha256::new() })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.writer.write_encoded(Default::default(), bytes)?;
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
        fs::write(self.folder.path_of(&file_name((self.count - 1) / LEVELS_A_FILE)), bytes)
    }

    /// Gives the folder its name, and returns the SHA-256 of its files one after another.
    pub fn finish(mut self) -> io::Result<String> {
        if !self.count.is_multiple_of(LEVELS_A_FILE) {
            self.end_file()?;
        }
        self.folder.finish()?;
        Ok(hex(self.checksum))
    }
}
