//! What a file holds, by its first bytes: text or Parquet, perhaps in gzip.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;

use super::encoding::{self, Encoding};
use super::parquet::MAGIC;
use super::text::{Input, Text};

const GZIP: &[u8] = &[0x1F, 0x8B];

/// An XML declaration ends within this many bytes.
const DECLARATION: usize = 200;

pub(super) enum Content<'a> {
    Text(Text<'a>),
    Parquet(File),
}

impl<'a> Content<'a> {
    /// Parquet is read from its end, so it is first copied to a temporary file.
    pub fn of_stream(mut input: Input<'a>, encoding: Option<Encoding>) -> io::Result<Self> {
        let mut start = first_bytes(&mut input, MAGIC.len())?;
        if start.starts_with(GZIP) {
            input = Box::new(MultiGzDecoder::new(Cursor::new(start).chain(input)));
            start = first_bytes(&mut input, MAGIC.len())?;
        }
        if start == MAGIC {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut MAGIC.chain(input), &mut copy)?;
            return Ok(Self::Parquet(copy));
        }
        if start.starts_with(b"<") {
            start.extend(first_bytes(&mut input, DECLARATION)?);
        }
        let (input, garbled) = encoding::decode(Box::new(Cursor::new(start.clone()).chain(input)), &start, encoding);
        Ok(Self::Text(Text::new(input, garbled)))
    }

    pub fn of_file(mut file: File, encoding: Option<Encoding>) -> io::Result<Self> {
        if file.metadata()?.is_file() {
            let start = first_bytes(&mut file, MAGIC.len())?;
            file.rewind()?;
            if start == MAGIC {
                return Ok(Self::Parquet(file));
            }
        }
        Self::of_stream(Box::new(file), encoding)
    }
}

fn first_bytes(input: impl Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
