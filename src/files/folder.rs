//! The formats that are a folder of numbered files. It holds nothing else, since loaders open every file in it.

use std::fs;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::error::FileError;
use super::output::hex;
use super::staged::{Export, Staged};
use super::target::Target;
use crate::format::{Cells, Format, PDDL_DOMAIN, WriteError, WriteOptions, Writer};

/// How one format fills a folder.
#[derive(Debug)]
pub(super) struct Kind {
    format: Format,
    pub export: Export,
    levels_a_file: u64,
    file_name: fn(u64) -> String,
    /// The name and the text of a file that comes before the others.
    preface: Option<(&'static str, &'static str)>,
}

static BOXOBAN: Kind = Kind {
    format: Format::Boxoban,
    export: Export { name: "a Boxoban export", foreign: |names| BOXOBAN.foreign(names) },
    levels_a_file: 1000,
    file_name: |number| format!("{number:03}.txt"),
    preface: None,
};

static PDDL: Kind = Kind {
    format: Format::Pddl,
    export: Export { name: "a PDDL export", foreign: |names| PDDL.foreign(names) },
    levels_a_file: 1,
    file_name: |number| format!("p{number:07}.pddl"),
    preface: Some(("domain.pddl", PDDL_DOMAIN)),
};

pub(super) static KINDS: [&Kind; 2] = [&BOXOBAN, &PDDL];

impl Kind {
    /// `None` unless this output is a folder. A name that ends in `.pddl` is a file of problems.
    pub fn of(format: Format, target: &Target) -> Option<&'static Self> {
        KINDS.into_iter().find(|kind| kind.format == format && target.extension() != "pddl")
    }

    /// `names` are in the order of their numbers. A preface with no levels is someone's own.
    fn foreign<'a>(&self, names: &'a [String]) -> Option<&'a String> {
        let preface = self.preface.filter(|_| names.len() > 1).map(|preface| preface.0.to_owned());
        let expected: rustc_hash::FxHashSet<_> =
            preface.into_iter().chain((0..).map(self.file_name)).take(names.len()).collect();
        names.iter().find(|name| !expected.contains(*name))
    }

    fn new_writer(&self) -> io::Result<Writer<Vec<u8>>> {
        Writer::new(Vec::new(), WriteOptions::new(self.format))
    }
}

#[derive(Debug)]
pub(super) struct Folder {
    kind: &'static Kind,
    staged: Staged,
    writer: Writer<Vec<u8>>,
    count: u64,
    checksum: Sha256,
}

impl Folder {
    pub fn create(destination: &Path, kind: &'static Kind) -> Result<Self, FileError> {
        let writer = kind.new_writer().map_err(FileError::writing(destination))?;
        Ok(Self { kind, staged: Staged::folder(destination, kind.export)?, writer, count: 0, checksum: Sha256::new() })
    }

    pub fn write(&mut self, cells: Cells, bytes: &[u8]) -> Result<(), WriteError> {
        self.writer.write_encoded(cells, bytes)?;
        if let Some((name, text)) = self.kind.preface.filter(|_| self.count == 0) {
            self.add_file(name, text.as_bytes())?;
        }
        self.count += 1;
        if self.count.is_multiple_of(self.kind.levels_a_file) {
            self.end_file()?;
        }
        Ok(())
    }

    fn end_file(&mut self) -> io::Result<()> {
        let bytes = std::mem::replace(&mut self.writer, self.kind.new_writer()?).finish()?;
        self.add_file(&(self.kind.file_name)((self.count - 1) / self.kind.levels_a_file), &bytes)
    }

    fn add_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        fs::write(self.staged.path_of(name), bytes)
    }

    /// Returns the whole folder, with the SHA-256 of its files one after another.
    pub fn close(mut self) -> io::Result<(Staged, String)> {
        if !self.count.is_multiple_of(self.kind.levels_a_file) {
            self.end_file()?;
        }
        Ok((self.staged, hex(self.checksum)))
    }
}
