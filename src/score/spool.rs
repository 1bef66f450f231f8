//! Keeps answers in a temporary file, so that their number does not decide the memory in use.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

use arrow_array::{Array, ArrayRef};
use arrow_row::{RowConverter, SortField};
use arrow_schema::{ArrowError, DataType};
use serde::{Deserialize, Serialize};

use crate::format::{OwnCell, OwnColumn};

/// An answer as it is kept, with what it says of its level.
#[derive(Debug)]
pub(crate) struct Entry {
    pub line: u64,
    pub key: Key,
    /// The answer, if it is not in a row of cells.
    pub text: Option<String>,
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

/// A cell in the file: its column's number, its text, whether that is JSON, and the length of its typed value. Those
/// values follow the JSON of the entry.
#[derive(Serialize, Deserialize)]
struct Cell<Text>(usize, Text, bool, usize);

/// Where an entry lies in the file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: u64,
    pub length: u32,
}

#[derive(Debug)]
struct Column {
    own: Arc<OwnColumn>,
    /// For a typed column whose values their text does not give back exactly: its type, and Arrow's codec for it.
    codec: Option<(DataType, RowConverter)>,
}

pub(super) struct Writer {
    file: BufWriter<File>,
    length: u64,
    bytes: Vec<u8>,
    columns: Vec<Column>,
}

/// Any thread may read.
#[derive(Debug)]
pub(super) struct Spool {
    file: Mutex<File>,
    columns: Vec<Column>,
}

impl Writer {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: BufWriter::new(tempfile::tempfile()?), length: 0, bytes: Vec::new(), columns: Vec::new() })
    }

    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    pub fn write(&mut self, Entry { line, key, text, own }: &Entry) -> io::Result<Span> {
        let (mut cells, mut values) = (Vec::with_capacity(own.len()), Vec::new());
        for (at, cell) in own.iter().enumerate() {
            let (number, before) = (self.column_of(cell, at).map_err(io::Error::other)?, values.len());
            if let (Some((_, codec)), Some((array, row))) = (&self.columns[number].codec, &cell.array) {
                let rows = codec.convert_columns(&[array.slice(*row, 1)]).map_err(io::Error::other)?;
                values.extend_from_slice(rows.row(0).as_ref());
            }
            cells.push(Cell(number, cell.text.as_str(), cell.json, values.len() - before));
        }
        let Key { named, id, index, title, board, position } = key;
        self.bytes.clear();
        serde_json::to_writer(&mut self.bytes, &(line, (named, id, index, title, board, position), text, cells))?;
        self.bytes.append(&mut values);
        self.file.write_all(&self.bytes)?;
        let span = Span { start: self.length, length: self.bytes.len() as u32 };
        self.length += u64::from(span.length);
        Ok(span)
    }

    /// The number of a cell's column, which is most likely `at`.
    fn column_of(&mut self, cell: &OwnCell, at: usize) -> Result<usize, ArrowError> {
        let count = self.columns.len();
        if let Some(known) = (at..count).chain(0..at.min(count)).find(|&at| self.columns[at].own.name() == cell.name())
        {
            return Ok(known);
        }
        let kind = cell.array.as_ref().map(|(array, _)| array.data_type()).filter(|kind| !is_exact_as_text(kind));
        let codec = |kind: &DataType| {
            Ok::<_, ArrowError>((kind.clone(), RowConverter::new(vec![SortField::new(kind.clone())])?))
        };
        self.columns.push(Column { own: Arc::clone(&cell.column), codec: kind.map(codec).transpose()? });
        Ok(count)
    }

    pub fn finish(self) -> io::Result<Spool> {
        Ok(Spool { file: Mutex::new(self.file.into_inner()?), columns: self.columns })
    }
}

fn is_exact_as_text(kind: &DataType) -> bool {
    match kind {
        DataType::Dictionary(_, values) => is_exact_as_text(values),
        _ => kind.is_integer() || matches!(kind, DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View),
    }
}

impl Spool {
    pub fn columns(&self) -> Vec<Arc<OwnColumn>> {
        self.columns.iter().map(|column| Arc::clone(&column.own)).collect()
    }

    pub fn read(&self, span: Span) -> io::Result<Entry> {
        let mut bytes = vec![0; span.length as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(span.start))?;
        file.read_exact(&mut bytes)?;
        drop(file);
        let (line, (named, id, index, title, board, position), text, cells): (_, _, _, Vec<Cell<String>>) =
            Deserialize::deserialize(&mut serde_json::Deserializer::from_slice(&bytes))?;
        let mut values = &bytes[bytes.len() - cells.iter().map(|cell| cell.3).sum::<usize>()..];
        let restore = |Cell(number, text, json, length): Cell<String>| {
            let Column { own, codec } = &self.columns[number];
            let value = values.split_off(..length).unwrap_or_default();
            let array = codec.as_ref().map(|(kind, codec)| decoded(value, kind, codec)).transpose()?;
            Ok(OwnCell { column: Arc::clone(own), text, json, array: array.map(|array| (array, 0)) })
        };
        let own = cells.into_iter().map(restore).collect::<Result<_, ArrowError>>().map_err(io::Error::other)?;
        Ok(Entry { line, key: Key { named, id, index, title, board, position }, text, own })
    }
}

/// The codec gives the values of a dictionary back as plain ones, hence the cast.
fn decoded(value: &[u8], kind: &DataType, codec: &RowConverter) -> Result<ArrayRef, ArrowError> {
    arrow_cast::cast(&codec.convert_rows([codec.parser().parse(value)])?[0], kind)
}
