//! Buffered text that knows its line, can be looked at before it is read, and gives up on input that makes no sense.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use wide::u8x16;

use super::encoding::Garbled;
use super::plain::{Plain, plain};

pub(super) type Input<'a> = Box<dyn Read + Send + 'a>;

const BUFFER: usize = 1 << 16;

/// How much of a file is looked at to tell its format.
pub(super) const HEAD: usize = 1 << 15;

/// The head goes on to the end of its last line, up to this length.
const LONGEST_HEAD: usize = 1 << 20;

/// The most text that one level and what precedes it may take. This bounds time and memory on hostile input.
const MAX_STRETCH: usize = 32 << 20;

pub(super) struct Text<'a> {
    input: BufReader<Input<'a>>,
    /// What was taken from `input` to be looked at, from `passed` on. Empty once all of it is passed.
    held: Vec<u8>,
    passed: usize,
    last_line: Vec<u8>,
    /// The line that the next byte is in.
    line: u64,
    /// The bytes since the last level.
    stretch: usize,
    max_stretch: usize,
    pub garbled: Garbled,
}

impl<'a> Text<'a> {
    pub fn new(input: Input<'a>, garbled: Garbled) -> Self {
        Self {
            input: BufReader::with_capacity(BUFFER, input),
            held: Vec::new(),
            passed: 0,
            last_line: Vec::new(),
            line: 1,
            stretch: 0,
            max_stretch: MAX_STRETCH,
            garbled,
        }
    }

    /// The same text made [`Plain`]. Nothing may have been read yet.
    pub fn into_plain(self) -> Self {
        Self::new(Box::new(Plain::new(Cursor::new(self.held).chain(self.input))), self.garbled)
    }

    /// The line that the next byte is in, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Lowers the most text that a level may take.
    pub fn limit_stretch(&mut self, bytes: usize) {
        self.max_stretch = bytes;
    }

    /// Says that a level has been read, so that the input is still making sense.
    pub fn progressed(&mut self) {
        self.stretch = 0;
    }

    /// The error for a level that takes too much text.
    pub fn too_large(&self) -> io::Error {
        let (line, most) = (self.line, self.max_stretch >> 20);
        let cause = format!("line {line}: the input is too large: {most} MB went by without a whole level");
        io::Error::new(io::ErrorKind::InvalidData, cause)
    }

    /// What follows, as far as it has been read.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        if self.held.is_empty() { self.input.buffer() } else { &self.held[self.passed..] }
    }

    /// Makes [`Self::ahead`] longer. Returns false at the end of the input.
    #[cold]
    pub fn look_further(&mut self) -> io::Result<bool> {
        if self.stretch > self.max_stretch {
            return Err(self.too_large());
        }
        if self.held.is_empty() {
            self.hold_buffer();
        }
        let is_more = !self.input.fill_buf()?.is_empty();
        if !self.held.is_empty() {
            self.held.drain(..std::mem::take(&mut self.passed));
            self.hold_buffer();
        }
        Ok(is_more)
    }

    fn hold_buffer(&mut self) {
        self.held.extend_from_slice(self.input.buffer());
        self.input.consume(self.input.buffer().len());
    }

    /// Puts `text` in the place of [`Self::ahead`].
    pub fn replace_ahead(&mut self, text: Vec<u8>) {
        self.hold_buffer();
        (self.held, self.passed) = (text, 0);
    }

    /// Where the line that goes on at `from` in [`Self::ahead`] ends, after its LF or CR. At most `limit`.
    pub fn end_of_line(&mut self, mut from: usize, limit: usize) -> io::Result<usize> {
        loop {
            let ahead = self.ahead();
            let end = ahead.len().min(limit);
            if let Some(at) = memchr::memchr2(b'\n', b'\r', &ahead[from..end]) {
                return Ok(from + at + 1);
            }
            if end == limit || !self.look_further()? {
                return Ok(end);
            }
            from = end;
        }
    }

    /// The first lines, made [`Plain`], without passing over them. They end early at one after which there `is_enough`.
    ///
    /// So the result depends on the bytes alone, and never on how a pipe delivers them.
    pub fn head(&mut self, mut is_enough: impl FnMut(&[u8]) -> bool) -> io::Result<String> {
        let mut length = 0;
        while length < HEAD {
            let end = self.end_of_line(length, LONGEST_HEAD)?;
            if std::mem::replace(&mut length, end) == end || is_enough(&self.ahead()[..end]) {
                break;
            }
        }
        Ok(plain(&self.ahead()[..length]))
    }

    /// Passes over `length` bytes that hold `lines` line breaks.
    #[inline]
    pub fn skip(&mut self, length: usize, lines: u64) {
        (self.line, self.stretch) = (self.line + lines, self.stretch + length);
        if self.held.is_empty() {
            return self.input.consume(length);
        }
        self.passed += length;
        if self.passed == self.held.len() {
            self.held.clear();
            self.passed = 0;
        }
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.fill_buf()?.first().copied())
    }

    #[inline]
    pub fn next_byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.peek()?;
        self.skip(usize::from(byte.is_some()), u64::from(byte == Some(b'\n')));
        Ok(byte)
    }

    /// The next line, without its LF.
    #[inline]
    pub fn next_line(&mut self) -> io::Result<Option<&[u8]>> {
        self.last_line.clear();
        // A board's rows are so short that calling a search and a copy would cost more than both.
        if let Some(&block) = self.ahead().first_chunk()
            && let ends @ 1.. = u8x16::from_array(block).simd_eq(u8x16::splat(b'\n')).to_bitmask()
        {
            let length = ends.trailing_zeros() as usize;
            self.last_line.extend_from_slice(&block);
            self.skip(length + 1, 1);
            return Ok(Some(&self.last_line[..length]));
        }
        self.long_line()
    }

    fn long_line(&mut self) -> io::Result<Option<&[u8]>> {
        let mut line = std::mem::take(&mut self.last_line);
        let length = self.read_until(b'\n', &mut line)?;
        self.last_line = line;
        Ok((length > 0).then(|| self.last_line.strip_suffix(b"\n").unwrap_or(&self.last_line)))
    }
}

impl Read for Text<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Text<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.ahead().is_empty() {
            self.look_further()?;
        }
        Ok(self.ahead())
    }

    fn consume(&mut self, length: usize) {
        let lines = memchr::memchr_iter(b'\n', &self.ahead()[..length]).count();
        self.skip(length, lines as u64);
    }
}
