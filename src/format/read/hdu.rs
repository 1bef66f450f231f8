//! HDU 1254 input: the number of cases, then for each its rows, its columns and a digit for every cell.

use wide::{i16x8, u8x16};

use super::error::ReadError;
use super::parser::{Board, Moves, Parser};
use super::text::Text;
use crate::format::Record;
use crate::geometry::array_of;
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

/// Whether `head` starts with a count, a size and a row of digits; or with all that but the count.
pub(super) fn starts(head: &str) -> bool {
    let mut lines =
        head.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).filter(|line| !line.is_empty());
    let [first, second, third] = std::array::from_fn(|_| lines.next().unwrap_or_default());
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_row = |words: &[&str]| words.iter().all(|word| word.len() == 1 && is_number(word));
    match (&first[..], second.len()) {
        _ if !first.iter().all(is_number) => false,
        (["0"], 0) => true,
        ([_], 2) => second.iter().all(is_number) && is_row(&third),
        ([_, columns], length) if columns.parse() == Ok(length) && is_row(&second) => true,
        // In any other layout, only a whole first case tells it from other lists of numbers.
        _ => {
            let mut numbers = head.split_whitespace().skip(1).map_while(|word| word.parse::<usize>().ok());
            let area = numbers.next().zip(numbers.next()).map_or(0, |(rows, columns)| rows.saturating_mul(columns));
            let cells: Vec<_> = numbers.take(area).collect();
            let mut pieces: Vec<_> = cells.iter().filter(|&&cell| cell > 1).collect();
            pieces.sort_unstable();
            cells.len() == area && pieces == [&2, &3, &4]
        }
    }
}

impl<'a> Hdu<'a> {
    /// `head` is the start of `text`.
    pub fn new(text: Text<'a>, head: &str) -> Result<Self, ReadError> {
        let mut hdu = Self { text, cases: 0, read: 0 };
        hdu.skip_space()?;
        if head.trim_start().lines().next().is_some_and(|line| line.split_whitespace().count() == 2) {
            let cause =
                "HDU input starts with the number of cases, but this line has two numbers; put the count above it";
            return Err(ReadError::at(hdu.text.line(), cause));
        }
        hdu.cases = hdu.count("the number of cases")?;
        Ok(hdu)
    }

    fn skip_space(&mut self) -> Result<(), ReadError> {
        while self.text.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.text.next_byte()?;
        }
        Ok(())
    }

    fn token(&mut self) -> Result<Token, ReadError> {
        self.skip_space()?;
        let mut token = Token::End;
        while let Some(byte) = self.text.peek()?.filter(|byte| !byte.is_ascii_whitespace()) {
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

    /// Reads a row of single digits between single spaces, eight at a time. Says whether that is what follows.
    fn plain_row(&mut self, cells: &mut [u8], columns: usize) -> bool {
        const LANES: i16x8 = i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        let (vectors, splat) = (columns.div_ceil(8), i16x8::splat);
        let (Some(bytes), Some(cells)) = (self.text.ahead().get(..16 * vectors + 1), cells.get_mut(..8 * vectors))
        else {
            return false;
        };
        let (lead @ (b'\n' | b' '), true) = (bytes[0], bytes[2 * columns].is_ascii_whitespace()) else {
            return false;
        };
        let zero = i16::from_le_bytes(*b" 0");
        let mut expected = splat(zero) ^ (LANES.simd_eq(splat(0)) & splat((lead ^ b' ').into()));
        let (mut wrong, mut left) = (splat(0), splat(columns as i16));
        for (vector, cells) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let pairs = bytes.as_chunks::<16>().0[vector].as_chunks::<2>().0;
            let inside = LANES.simd_lt(left);
            let pairs = (i16x8::from_array(array_of(|at| i16::from_le_bytes(pairs[at]))) ^ expected) & inside;
            let digits: i16x8 = pairs >> 8;
            wrong |= pairs & splat(!0x0700) | digits.simd_gt(splat(4));
            // The digits 0 to 2 are their own flags, 3 becomes 4, and 4 becomes 8.
            let flags = digits + (digits & digits >> 1 & splat(1)) + (digits & splat(4)) + (splat(1) & !inside);
            *cells = *u8x16::narrow_i16x8(flags, flags).as_array().first_chunk().expect("eight of sixteen");
            (expected, left) = (splat(zero), left - splat(8));
        }
        let is_plain = wrong == splat(0);
        if is_plain {
            self.text.skip(2 * columns, u64::from(lead == b'\n'));
        }
        is_plain
    }
}

impl Parser for Hdu<'_> {
    fn next(&mut self, record: &mut Record, _: &mut Vec<Moves>) -> Result<Option<Board>, ReadError> {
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
            if self.plain_row(cells, columns) {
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
