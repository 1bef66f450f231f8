//! Any table, as a whole file.

use std::fmt;
use std::io::{self, Write};

use super::cells::Cells;
use super::parquet::Parquet;
use super::table::TableEncoder;
use crate::format::{Format, Schema};

/// Writes rows as CSV, JSONL or Parquet. Call [`TableWriter::finish`], or the file is incomplete.
///
/// ```
/// use sokomill::Level;
/// use sokomill::format::{Format, Schema, TableWriter};
///
/// let schema = Schema::<Level>::new().text("board", |level| Some(level.board().into()));
/// let mut writer = TableWriter::new(Vec::new(), schema, Format::Csv)?;
/// writer.write(&"#####|#@$.#|#####".parse()?)?;
/// let file = writer.finish()?;
/// assert_eq!(file, b"board\n#####|#@$.#|#####\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TableWriter<R, W: Write> {
    out: W,
    encoder: TableEncoder<R>,
    parquet: Option<Parquet>,
}

impl<R: 'static, W: Write> TableWriter<R, W> {
    /// Starts a file on `out`, which should be buffered. The format must [hold tables](Format::holds_tables).
    pub fn new(mut out: W, schema: Schema<R>, format: Format) -> io::Result<Self> {
        let refusal = || io::Error::new(io::ErrorKind::InvalidInput, format!("{format} holds no tables"));
        let encoder = TableEncoder::new(schema, format).ok_or_else(refusal)?;
        out.write_all(&encoder.header())?;
        Ok(Self { out, parquet: Parquet::for_table(&encoder), encoder })
    }

    /// What makes the bytes for [`Self::write_encoded`], on any thread.
    pub fn encoder(&self) -> &TableEncoder<R> {
        &self.encoder
    }

    /// Writes one row.
    pub fn write(&mut self, row: &R) -> io::Result<()> {
        let mut bytes = Vec::new();
        let cells = self.encoder.encode([row], &mut bytes);
        self.write_encoded(cells, &bytes)
    }

    /// Writes any number of whole rows, as [`Self::encoder`] gave them.
    pub fn write_encoded(&mut self, cells: Cells, bytes: &[u8]) -> io::Result<()> {
        match &mut self.parquet {
            Some(parquet) => parquet.write(cells, bytes, &mut self.out),
            None => self.out.write_all(bytes),
        }
    }

    /// Passes what has been written so far on to the output. Parquet holds rows back until their group is full.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Ends the file, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        self.parquet.map_or(Ok(()), |parquet| parquet.finish(&mut self.out))?;
        self.out.flush()?;
        Ok(self.out)
    }
}

impl<R, W: Write> fmt::Debug for TableWriter<R, W> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("TableWriter").field("encoder", &self.encoder).finish_non_exhaustive()
    }
}
