//! Keeps answers in a temporary file, so that their number does not decide the memory in use.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use crate::format::{OwnCell, OwnColumn};

/// An answer as it is kept, with what it says of its level.
#[derive(Debug, Default)]
pub(crate) struct Entry {
    pub line: u64,
    pub key: Key,
    pub moves: String,
    pub actions: Option<String>,
    pub own: Vec<OwnCell>,
}

/// What an answer is matched on. All that is given must agree with the level.
#[derive(Debug, Default)]
pub(crate) struct Key {
    /// The cell of the column that the user named.
    pub named: Option<String>,
    pub id: Option<String>,
    pub index: Option<u64>,
    pub title: Option<String>,
    /// A hash of the level's id, and one of how it lies on its board.
    pub board: Option<(u64, u64)>,
    /// The answers before it, where nothing else is given.
    pub position: Option<u64>,
}

/// Where an entry lies in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub start: u64,
    pub length: u32,
}

pub(super) struct Writer {
    file: BufWriter<File>,
    length: u64,
    bytes: Vec<u8>,
}

/// Any thread may read.
#[derive(Debug)]
pub(super) struct Spool(Mutex<File>);

impl Writer {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: BufWriter::new(tempfile::tempfile()?), length: 0, bytes: Vec::new() })
    }

    pub fn write(&mut self, Entry { line, key, moves, actions, own }: &Entry) -> io::Result<Span> {
        let Key { named, id, index, title, board, position } = key;
        let own: Vec<_> = own.iter().map(|cell| (cell.name(), &cell.text, cell.json)).collect();
        self.bytes.clear();
        serde_json::to_writer(
            &mut self.bytes,
            &(line, (named, id, index, title, board, position), moves, actions, own),
        )?;
        self.file.write_all(&self.bytes)?;
        let span = Span { start: self.length, length: self.bytes.len() as u32 };
        self.length += u64::from(span.length);
        Ok(span)
    }

    pub fn finish(self) -> io::Result<Spool> {
        Ok(Spool(Mutex::new(self.file.into_inner()?)))
    }
}

impl Spool {
    pub fn read(&self, span: Span) -> io::Result<Entry> {
        let mut bytes = vec![0; span.length as usize];
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(span.start))?;
        file.read_exact(&mut bytes)?;
        drop(file);
        let (line, (named, id, index, title, board, position), moves, actions, own): (_, _, _, _, Vec<(String, _, _)>) =
            serde_json::from_slice(&bytes)?;
        let own = own
            .into_iter()
            .map(|(name, text, json)| OwnCell { column: OwnColumn::new(&name), text, json, array: None })
            .collect();
        Ok(Entry { line, key: Key { named, id, index, title, board, position }, moves, actions, own })
    }
}
