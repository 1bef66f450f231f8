//! Any table, as Parquet.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};

use arrow_array::RecordBatch;
use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::StreamWriter;
use arrow_schema::ArrowError;
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use super::arrow::{BatchBuilder, with_final_types};
use super::cells::Cells;
use super::table::TableEncoder;
use crate::format::{ColumnTypes, Format};

/// Ids, boards and solutions never repeat, and should give up their dictionaries early.
const DICTIONARY_BYTES: usize = 32 << 10;

/// Makes a file with a row group for each batch.
///
/// A file states its types once, and those of a user's columns from CSV or JSON are known only after the last row.
/// So a table with such columns waits in a temporary file.
pub(super) struct Parquet {
    builder: BatchBuilder,
    spool: Option<StreamWriter<BufWriter<File>>>,
    /// Its bytes are passed on after each row group.
    file: Option<ArrowWriter<Vec<u8>>>,
}

impl Parquet {
    /// `None` if the table is written in another format.
    pub fn for_table<R: 'static>(table: &TableEncoder<R>) -> Option<Self> {
        (table.format == Format::Parquet).then(|| Self {
            builder: BatchBuilder::new(&table.schema),
            spool: None,
            file: None,
        })
    }

    pub fn widen(&mut self, types: &ColumnTypes) {
        self.builder.types.unite(types);
    }

    /// Takes any number of whole rows.
    pub fn write(&mut self, cells: Cells, bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let must_wait = self.builder.types.open.iter().any(Option::is_some);
        let pass_on = |batch: RecordBatch| match &mut self.spool {
            _ if !must_wait => write_group(&mut self.file, &batch, out),
            Some(spool) => spool.write(&batch),
            none => none.insert(StreamWriter::try_new_buffered(tempfile::tempfile()?, &batch.schema())?).write(&batch),
        };
        self.builder.add(cells, bytes, pass_on).map_err(as_io)
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        self.write_rest(out).map_err(as_io)
    }

    fn write_rest(mut self, out: &mut dyn Write) -> Result<(), ArrowError> {
        let schema = self.builder.final_schema();
        if let Some(spool) = self.spool {
            let mut spool = spool.into_inner()?.into_inner().map_err(io::Error::from)?;
            spool.rewind()?;
            for batch in StreamReader::try_new(BufReader::new(spool), None)? {
                write_group(&mut self.file, &with_final_types(&batch?, &schema)?, out)?;
            }
        }
        write_group(&mut self.file, &with_final_types(&self.builder.take()?, &schema)?, out)?;
        let file = self.file.expect("the last batch has started the file");
        Ok(out.write_all(&file.into_inner()?)?)
    }
}

/// Starts the file at the first call.
fn write_group(
    file: &mut Option<ArrowWriter<Vec<u8>>>,
    batch: &RecordBatch,
    out: &mut dyn Write,
) -> Result<(), ArrowError> {
    let file = match file {
        Some(file) => file,
        none => {
            let properties = WriterProperties::builder()
                .set_compression(Compression::SNAPPY)
                .set_dictionary_page_size_limit(DICTIONARY_BYTES)
                .set_statistics_enabled(EnabledStatistics::Chunk)
                .build();
            none.insert(ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties))?)
        }
    };
    file.write(batch)?;
    file.flush()?;
    file.sync()?;
    Ok(out.write_all(&std::mem::take(file.inner_mut()))?)
}

/// Keeps the kind of a failed write, such as a closed pipe or a full disk.
fn as_io(error: ArrowError) -> io::Error {
    match error {
        ArrowError::IoError(_, error) => error,
        other => io::Error::other(other),
    }
}

impl fmt::Debug for Parquet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Parquet").field("types", &self.builder.types).finish_non_exhaustive()
    }
}
