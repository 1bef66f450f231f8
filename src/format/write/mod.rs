//! Writers. An [`Encoder`] turns one record into bytes on any thread; a [`Writer`] frames them as a file.

mod arrow;
mod cells;
mod collection;
mod grids;
mod options;
mod parquet;
mod pddl;
mod table;
mod table_writer;
mod text;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

pub use arrow::ArrowTable;
pub use cells::Cells;
use collection::Collections;
pub use options::WriteOptions;
use parquet::Parquet;
pub use table::TableEncoder;
pub use table_writer::TableWriter;

use super::symbols::SymbolSet;
use super::{ColumnTypes, Format, Record, Status};

/// Why a record was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format cannot express this record. Nothing was written, and other records may follow.
    #[error("{0}")]
    Refused(String),
}

/// Turns records into the bytes that [`Writer::write_encoded`] takes.
#[derive(Clone, Debug)]
pub struct Encoder {
    options: WriteOptions,
    /// For the formats that hold tables.
    table: Option<TableEncoder<Record>>,
}

impl Encoder {
    /// An encoder for a [`Writer`] that has the same options.
    pub fn new(options: WriteOptions) -> Self {
        Self { table: TableEncoder::new(options.schema(), options.format), options }
    }

    /// Appends `record` to `out`. A typed table needs the cells too.
    pub fn encode(&self, record: &Record, out: &mut Vec<u8>) -> Result<Cells, WriteError> {
        let start = out.len();
        let is_plain = self.options.pad.is_none() && self.options.symbols.is_none();
        if is_plain { self.append(record, out) } else { self.append_restyled(record, out) }.map_err(|what| {
            out.truncate(start);
            WriteError::Refused(format!("{} cannot express {what}", self.options.format))
        })
    }

    /// [`Self::append`] with padding or other symbols.
    fn append_restyled(&self, record: &Record, out: &mut Vec<u8>) -> Result<Cells, String> {
        let mut record = Cow::Borrowed(record);
        if let (Some((width, height)), Ok(level)) = (self.options.pad, &record.level) {
            let refusal = || match level.width() <= width && level.height() <= height {
                true => format!("a level with a box in its outer wall in {width}x{height}: padding would free the box"),
                false => format!("a {}x{} level in {width}x{height}", level.width(), level.height()),
            };
            record.to_mut().level = Ok(level.padded(width, height).ok_or_else(refusal)?);
        }
        if let (Some(symbols), Ok(level)) = (self.options.symbols, &record.level) {
            symbols.spell(level, '|').ok_or("a player on a goal in these symbols")?;
        }
        self.append(&record, out)
    }

    fn append(&self, record: &Record, out: &mut Vec<u8>) -> Result<Cells, String> {
        if let Some(table) = &self.table {
            return Ok(table.encode([record], out));
        }
        match (self.options.format, &record.level) {
            (Format::Csv | Format::Jsonl | Format::Parquet, _) => unreachable!("these hold tables"),
            (Format::Judge, _) => judge(record, out)?,
            (Format::Xsb, _) => text::xsb(record, self.options.symbols, out)?,
            (_, Err(_)) => return Err("an invalid level".into()),
            (Format::Slc, Ok(level)) => text::slc(record, level, out),
            (Format::Ragen, Ok(level)) => text::bare(level, SymbolSet::Ragen, out)?,
            (Format::ReasoningGym, Ok(level)) => text::bare(level, SymbolSet::ReasoningGym, out)?,
            (Format::Boxoban, Ok(level)) => text::boxoban(level, out)?,
            (Format::Hdu, Ok(level)) => grids::hdu(level, out)?,
            (Format::Leetcode, Ok(level)) => grids::leetcode(level, out)?,
            (Format::Pddl, Ok(level)) => pddl::problem(record, level, out)?,
            (Format::Npy, Ok(level)) => grids::npy(level, out),
        }
        Ok(Cells { collection_notes: record.collection_notes.clone(), ..Cells::default() })
    }
}

/// Every record gets a line, so that lines and levels stay in step. Where no number is true, a word stands.
fn judge(record: &Record, out: &mut Vec<u8>) -> Result<(), String> {
    let optimum =
        record.optimal_under().and_then(|objective| if objective.moves_first() { record.moves } else { record.pushes });
    match (record.status, optimum) {
        (Some(Status::Solved), Some(optimum)) => out.extend(itoa::Buffer::new().format(optimum).as_bytes()),
        (Some(Status::Unsolvable), _) => out.extend(b"-1"),
        (Some(status @ (Status::Limit | Status::Invalid)), _) => out.extend(status.name().as_bytes()),
        _ => return Err("a level whose optimum is not known; solve it first".into()),
    }
    out.push(b'\n');
    Ok(())
}

/// Writes records as one file. Call [`Writer::finish`], or the file is incomplete.
#[derive(Debug)]
pub struct Writer<W: Write> {
    out: W,
    encoder: Encoder,
    parquet: Option<Parquet>,
    collections: Collections,
    count: u64,
    /// Holds the records of a format that starts with their number.
    spool: Option<BufWriter<File>>,
    /// The size that all levels of an array share.
    size: Option<(usize, usize)>,
    encoded: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// Starts a file on `out`, which should be buffered.
    pub fn new(mut out: W, options: WriteOptions) -> io::Result<Self> {
        let (format, encoder) = (options.format, Encoder::new(options));
        if let Some(table) = encoder.table.as_ref().filter(|_| encoder.options.header) {
            out.write_all(&table.header())?;
        }
        let spool = matches!(format, Format::Hdu | Format::Npy).then(tempfile::tempfile).transpose()?;
        let parquet = encoder.table.as_ref().and_then(Parquet::for_table);
        Ok(Self {
            out,
            encoder,
            parquet,
            collections: Collections::default(),
            count: 0,
            spool: spool.map(BufWriter::new),
            size: None,
            encoded: Vec::new(),
        })
    }

    /// Writes one record.
    pub fn write(&mut self, record: &Record) -> Result<(), WriteError> {
        let mut encoded = std::mem::take(&mut self.encoded);
        encoded.clear();
        let result = self.encoder.encode(record, &mut encoded).and_then(|cells| self.write_encoded(cells, &encoded));
        self.encoded = encoded;
        result
    }

    /// Writes one record as an [`Encoder`] gave it.
    pub fn write_encoded(&mut self, cells: Cells, mut bytes: &[u8]) -> Result<(), WriteError> {
        match self.encoder.options.format {
            Format::Xsb => return Ok(self.collections.write_xsb(bytes, cells.collection_notes, &mut self.out)?),
            Format::Slc => return Ok(self.collections.write_slc(bytes, cells.collection_notes, &mut self.out)?),
            Format::Boxoban => writeln!(self.out, "; {}", self.count)?,
            Format::Npy => bytes = grids::npy_cells(bytes, &mut self.size).map_err(WriteError::Refused)?,
            _ => {}
        }
        match (&mut self.spool, &mut self.parquet) {
            (Some(spool), _) => spool.write_all(bytes)?,
            (_, Some(parquet)) => parquet.write(cells, bytes, &mut self.out)?,
            _ => self.out.write_all(bytes)?,
        }
        self.count += 1;
        Ok(())
    }

    /// Gives Parquet's columns at least these types, so that several files agree.
    /// It may be called at any time before [`Self::finish`].
    pub fn widen(&mut self, types: &ColumnTypes) {
        self.parquet.iter_mut().for_each(|parquet| parquet.widen(types));
    }

    /// Passes what has been written so far on to the output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Ends the file, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        match self.encoder.options.format {
            Format::Slc => self.collections.finish_slc(&mut self.out)?,
            Format::Hdu => writeln!(self.out, "{}", self.count)?,
            Format::Npy => self.out.write_all(&grids::npy_header(self.count, self.size.unwrap_or_default()))?,
            _ => {}
        }
        self.parquet.map_or(Ok(()), |parquet| parquet.finish(&mut self.out))?;
        if let Some(spool) = self.spool {
            let mut file = spool.into_inner()?;
            file.rewind()?;
            io::copy(&mut file, &mut self.out)?;
        }
        self.out.flush()?;
        Ok(self.out)
    }
}
