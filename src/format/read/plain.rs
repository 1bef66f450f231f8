//! Evens out the ways of saving and pasting text. Tables and JSON do not pass through here, since a user's cells must
//! stay as they are.

use std::io::{self, BufRead, Read};

/// UTF-8 with LF for every line end, spaces for non-breaking ones, and no byte order marks, which joining files leaves
/// in the middle too.
pub(super) struct Plain<R> {
    input: R,
    /// What is still to be given of the latest replacement.
    pending: &'static [u8],
}

/// [`Plain`] for text in memory.
pub(super) fn plain(text: &[u8]) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    Plain::new(text).read_to_end(&mut bytes).expect("reads from memory");
    String::from_utf8_lossy(&bytes).into_owned()
}

impl<R: BufRead> Plain<R> {
    pub fn new(input: R) -> Self {
        Self { input, pending: b"" }
    }

    /// Passes over `byte` if it comes next.
    fn takes(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.input.fill_buf()?.first() == Some(&byte);
        self.input.consume(usize::from(is_next));
        Ok(is_next)
    }

    /// Passes over a sequence that starts like one to be replaced, and returns what stands for it.
    fn replacement(&mut self) -> io::Result<&'static [u8]> {
        Ok(if self.takes(b'\r')? {
            self.takes(b'\n')?;
            b"\n"
        } else if self.takes(0xC2)? {
            if self.takes(0xA0)? { b" " } else { b"\xC2" }
        } else if !(self.takes(0xEF)? && self.takes(0xBB)?) {
            b"\xEF"
        } else if self.takes(0xBF)? {
            b""
        } else {
            b"\xEF\xBB"
        })
    }
}

impl<R: BufRead> Read for Plain<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut length = 0;
        loop {
            length += self.pending.read(&mut out[length..])?;
            if length == out.len() {
                return Ok(length);
            }
            let ahead = self.input.fill_buf()?;
            let ahead = &ahead[..ahead.len().min(out.len() - length)];
            let special = memchr::memchr3(b'\r', 0xC2, 0xEF, ahead);
            let run = special.unwrap_or(ahead.len());
            out[length..][..run].copy_from_slice(&ahead[..run]);
            self.input.consume(run);
            length += run;
            if special.is_none() {
                return Ok(length);
            }
            self.pending = self.replacement()?;
        }
    }
}
