//! Parquet, whoever wrote it.
//!
//! A few bytes of it can stand for gigabytes, so sizes are checked before anything is unpacked.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use bytes::Bytes;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder};
use parquet::basic::{Compression, Type};
use parquet::column::page::{Page, PageReader};
use parquet::errors::{ParquetError, Result as Decoded};
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;

use super::batches::Batches;
use super::error::ReadError;
use super::fields::MAX_ROW;

/// The first four bytes of a file, and its last.
pub(super) const MAGIC: &[u8] = b"PAR1";

/// The memory that a batch of rows should take, and the most rows in one.
const BATCH_BYTES: u64 = 16 << 20;
const BATCH_ROWS: u64 = 1024;

/// The memory that a value takes beyond its own bytes, while it is decoded.
const VALUE_BYTES: u64 = 8;

/// A page that unpacks to more than this, and to a hundred times its size, holds a row that is too large.
const MOST_PAGE_BYTES: u64 = 64 << 20;

/// The rows of `file`.
pub(super) fn rows(file: File) -> Result<Batches<'static>, ReadError> {
    let metadata = guarded(|| ArrowReaderMetadata::load(&file, Default::default()))?;
    let mut chunks = metadata.metadata().row_groups().iter().flat_map(RowGroupMetaData::columns);
    if chunks.any(|chunk| matches!(chunk.compression(), Compression::BROTLI(_) | Compression::LZO)) {
        let cause = "the Parquet file is compressed with Brotli or LZO; save it with Snappy, Zstandard, gzip or LZ4";
        return Err(unreadable(cause.into()));
    }
    let (file, fields) = (Pages(Arc::new(file)), metadata.schema().fields().clone());
    let (mut groups, mut reader) = (0..metadata.metadata().num_row_groups(), None::<ParquetRecordBatchReader>);
    let mut next = move || {
        loop {
            if let Some(batch) = reader.as_mut().and_then(Iterator::next) {
                return Ok(Some(batch?));
            }
            let Some(group) = groups.next() else { return Ok(None) };
            let rows = rows_of_a_batch(&file, metadata.metadata().row_group(group))?;
            let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file.clone(), metadata.clone());
            reader = Some(builder.with_row_groups(vec![group]).with_batch_size(rows).build()?);
        }
    };
    Batches::new(&fields, Box::new(std::iter::from_fn(move || guarded(&mut next).transpose())))
}

/// How many rows of `group` fit a batch. It is an error if even one is too large.
fn rows_of_a_batch(file: &Pages, group: &RowGroupMetaData) -> Decoded<usize> {
    let rows = group.num_rows().max(1).unsigned_abs();
    let (mut usual, mut worst) = (0u64, 0u64);
    for chunk in group.columns() {
        let values = chunk.num_values().unsigned_abs().div_ceil(rows);
        let bytes = (chunk.uncompressed_size().unsigned_abs() / rows).saturating_add(values.saturating_mul(2));
        usual = usual.saturating_add(bytes);
        if usual > MAX_ROW as u64 {
            return Err(too_large());
        }
        // Every value may be the longest of its dictionary.
        worst = worst.saturating_add(bytes + values * (VALUE_BYTES + longest_entry(file, chunk, rows)?));
    }
    if worst > 16 * BATCH_BYTES {
        return Err(too_large());
    }
    Ok((BATCH_BYTES / worst.max(1)).clamp(1, BATCH_ROWS) as usize)
}

/// The length of the longest text in the chunk's dictionary. It is an error if a page has the values of too large a row.
fn longest_entry(file: &Pages, chunk: &ColumnChunkMetaData, rows: u64) -> Decoded<u64> {
    let mut pages = SerializedPageReader::new(Arc::new(file.clone()), chunk, rows as usize, None)?;
    let mut longest = 0;
    while let Some(page) = pages.peek_next_page()? {
        if chunk.column_descr().max_rep_level() > 0 && page.num_levels.is_some_and(|values| values > MAX_ROW) {
            return Err(too_large());
        }
        if !page.is_dict || chunk.column_type() != Type::BYTE_ARRAY {
            pages.skip_next_page()?;
        } else if let Some(Page::DictionaryPage { buf, .. }) = pages.get_next_page()? {
            // Each entry is its length in four bytes, and then its text.
            let mut rest = &buf[..];
            while let Some((length, text)) = rest.split_first_chunk() {
                let length = (u32::from_le_bytes(*length) as usize).min(text.len());
                (longest, rest) = (longest.max(length), &text[length..]);
            }
        }
    }
    if longest > MAX_ROW { Err(too_large()) } else { Ok(longest as u64) }
}

/// A file's pages, of which one that is too large is refused unread. The decoder itself has no such limit.
#[derive(Clone)]
struct Pages(Arc<File>);

impl Length for Pages {
    fn len(&self) -> u64 {
        self.0.len()
    }
}

impl ChunkReader for Pages {
    type T = BufReader<File>;

    /// The decoder calls this at the start of each page.
    fn get_read(&self, start: u64) -> Decoded<Self::T> {
        let mut page = self.0.get_read(start)?;
        let mut header = page.fill_buf()?;
        match [(); 3].map(|()| next_number(&mut header)) {
            [_, Some(unpacked), Some(packed)] if unpacked > MOST_PAGE_BYTES.max(100 * packed) => Err(too_large()),
            _ => Ok(page),
        }
    }

    fn get_bytes(&self, start: u64, length: usize) -> Decoded<Bytes> {
        if start.saturating_add(length as u64) > self.len() {
            return Err(ParquetError::EOF("a page runs past the end".into()));
        }
        self.0.get_bytes(start, length)
    }
}

/// A page's header starts with three numbers in Thrift's compact form: its type, and its size unpacked and packed.
fn next_number(header: &mut &[u8]) -> Option<u64> {
    const NEXT_FIELD_IS_I32: u8 = 0x15;
    let digits = header.strip_prefix(&[NEXT_FIELD_IS_I32])?;
    let (digits, rest) = digits.split_at(digits.iter().take(5).position(|digit| digit & 0x80 == 0)? + 1);
    *header = rest;
    Some(digits.iter().rev().fold(0, |number, digit| number << 7 | u64::from(digit & 0x7F)) >> 1)
}

#[derive(Debug, thiserror::Error)]
#[error("the Parquet file is too large: a row of it takes over {} MB", MAX_ROW >> 20)]
struct TooLarge;

fn too_large() -> ParquetError {
    ParquetError::External(Box::new(TooLarge))
}

thread_local! {
    /// Whether a panic on this thread would become an error, so that a program's panic hook need not report it.
    pub(crate) static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs the decoder, which panics on some damaged files. Such a panic becomes an error.
fn guarded<T>(decode: impl FnOnce() -> Decoded<T>) -> Result<T, ReadError> {
    IS_GUARDED.set(true);
    let decoded = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(false);
    let cause = match decoded {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(ParquetError::External(error))) if error.is::<TooLarge>() => return Err(unreadable(error.to_string())),
        Ok(Err(error)) => format!(" ({:.200})", error.to_string()),
        Err(_) => ", or has a column of a type that cannot be read".into(),
    };
    Err(unreadable(format!("the Parquet file is cut short or damaged{cause}")))
}

fn unreadable(cause: String) -> ReadError {
    io::Error::new(io::ErrorKind::InvalidData, cause).into()
}
