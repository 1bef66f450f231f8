//! HDU 1254 input: the number of cases, then for each its rows, its columns and a digit for every cell.

use super::text::Text;
use super::{Board, Parser, ReadError};
use crate::format::Record;
use crate::level::tile::{BOX, GOAL, PLAYER, WALL};
use crate::level::{Draft, LevelError};

const FLAGS: [u8; 5] = [0, WALL, BOX, GOAL, PLAYER];

pub(super) struct Hdu<'a> {
    text: Text<'a>,
    cases: u64,
    read: u64,
}

/// A word of the input.
enum Token {
    Number(u64),
    Other,
    End,
}

impl<'a> Hdu<'a> {
    pub fn new(text: Text<'a>) -> Result<Self, ReadError> {
        let mut hdu = Self { text, cases: 0, read: 0 };
        hdu.skip_space()?;
        let first_line = hdu.text.peek(64)?.split(|&byte| byte == b'\n').next().unwrap_or_default();
        if String::from_utf8_lossy(first_line).split_whitespace().count() == 2 {
            let cause =
                "HDU input starts with the number of cases, but this line has two numbers; put the count above it";
            return Err(ReadError::at(hdu.text.line(), cause));
        }
        hdu.cases = hdu.count("the number of cases")?;
        Ok(hdu)
    }

    fn skip_space(&mut self) -> Result<(), ReadError> {
        while self.text.peek(1)?.first().is_some_and(u8::is_ascii_whitespace) {
            self.text.next_byte()?;
        }
        Ok(())
    }

    fn token(&mut self) -> Result<Token, ReadError> {
        self.skip_space()?;
        let mut token = Token::End;
        while let Some(&byte) = self.text.peek(1)?.first().filter(|byte| !byte.is_ascii_whitespace()) {
            self.text.skip(1, 0);
            token = match (token, byte.wrapping_sub(b'0')) {
                (Token::End, digit @ 0..=9) => Token::Number(digit.into()),
                (Token::Number(number), digit @ 0..=9) => {
                    Token::Number(number.saturating_mul(10).saturating_add(digit.into()))
                }
                _ => Token::Other,
            };
        }
        Ok(token)
    }

    fn count(&mut self, what: &str) -> Result<u64, ReadError> {
        let cause = match self.token()? {
            Token::Number(number) => return Ok(number),
            Token::Other => format!("{what} is not a number"),
            Token::End => format!("the file ends after {} of the {} cases that it promises", self.read, self.cases),
        };
        Err(ReadError::at(self.text.line(), cause))
    }

    /// Reads a row of single digits between single spaces, four at a time. Says whether that is what follows.
    fn plain_row(&mut self, cells: &mut [u8], columns: usize) -> Result<bool, ReadError> {
        const LANES: u64 = 0x0001_0001_0001_0001;
        let Some(bytes) = self.text.peek(2 * columns + 8)?.get(..2 * columns + 8) else { return Ok(false) };
        let (Some(lead @ (b'\n' | b' ')), true) = (bytes.first().copied(), bytes[2 * columns].is_ascii_whitespace())
        else {
            return Ok(false);
        };
        let (mut wrong, mut expected) = (0, (0x3020 * LANES) ^ u64::from(lead ^ b' '));
        for x in (0..columns).step_by(4) {
            let pairs = u64::from_le_bytes(bytes[2 * x..][..8].try_into().expect("eight bytes")) ^ expected;
            let inside = u64::MAX >> (16 * 4usize.saturating_sub(columns - x));
            let digits = (pairs & inside) >> 8;
            wrong |= pairs & inside & (0xF8FF * LANES) | (digits + 3 * LANES) & (8 * LANES);
            // The digits 0 to 2 are their own flags, 3 becomes 4, and 4 becomes 8.
            let flags = digits + (digits & digits >> 1 & LANES) + (digits & (4 * LANES)) + (LANES & !inside);
            let packed = (flags | flags >> 8) & 0x0000_FFFF_0000_FFFF;
            cells[x..][..4].copy_from_slice(&((packed | packed >> 16) as u32).to_le_bytes());
            expected = 0x3020 * LANES;
        }
        if wrong == 0 {
            self.text.skip(2 * columns, u64::from(lead == b'\n'));
        }
        Ok(wrong == 0)
    }
}

impl Parser for Hdu<'_> {
    fn next(&mut self, record: &mut Record) -> Result<Option<Board>, ReadError> {
        if self.read == self.cases {
            let cause = format!("the file goes on after case {}; correct the count on its first line", self.cases);
            return if let Token::End = self.token()? { Ok(None) } else { Err(ReadError::at(self.text.line(), cause)) };
        }
        let rows = self.count("the number of rows")?;
        record.line = self.text.line();
        let columns = self.count("the number of columns")?;
        let side = |inner: u64| usize::try_from(inner.saturating_add(2)).unwrap_or(usize::MAX);
        let mut draft =
            Draft::filled(side(columns), side(rows), WALL).map_err(|error| ReadError::at(record.line, error))?;
        let (rows, columns, mut fault) = (rows as usize, columns as usize, None);
        self.read += 1;
        for y in (0..rows).filter(|_| columns > 0) {
            // What `plain_row` writes past the row's end is wall, as the cells there are.
            let cells = &mut draft.cells[(y + 1) * (columns + 2) + 1..];
            if self.plain_row(cells, columns)? {
                continue;
            }
            for (x, cell) in cells[..columns].iter_mut().enumerate() {
                match self.token()? {
                    Token::Number(digit @ 0..=4) => *cell = FLAGS[digit as usize],
                    Token::End => {
                        let (case, found) = (self.read, y * columns + x);
                        let cause =
                            format!("case {case} has {rows} by {columns} cells, but the file ends after {found}");
                        return Err(ReadError::at(record.line, cause));
                    }
                    _ => fault = fault.or(Some(format!("row {}, column {} is not a digit from 0 to 4", y + 1, x + 1))),
                }
            }
        }
        self.text.progressed();
        Ok(Some(fault.map_or(Board::Grid(draft), |cause| Board::Broken(LevelError::Syntax(cause)))))
    }
}
