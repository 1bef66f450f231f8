//! UVa 589 input: for each case its rows, its columns and a grid of `#.SBT`, and then `0 0`.

use super::error::ReadError;
use super::leetcode::Grid;
use super::parser::{Board, Moves, Parser};
use super::text::Text;
use crate::format::Record;

pub(super) struct Uva<'a> {
    text: Text<'a>,
}

/// Whether `head` starts with a size and a row of that width.
pub(super) fn starts(head: &str) -> bool {
    let mut lines = head.lines().map(str::trim).filter(|line| !line.is_empty());
    let Some((rows @ 1.., columns)) = lines.next().and_then(|line| size(line.as_bytes())) else { return false };
    let grid: Vec<_> = lines.take(rows).collect();
    // XSB under a line with its size has walls and dots too.
    grid.first().is_some_and(|row| row.len() == columns && row.chars().all(|symbol| "#.SBT".contains(symbol)))
        && !grid.iter().any(|row| row.contains(['@', '$', '*', '+', '&', 'P', ' ']))
}

fn size(line: &[u8]) -> Option<(usize, usize)> {
    let (rows, columns) = str::from_utf8(line).ok()?.trim().split_once([' ', '\t'])?;
    Some((rows.parse().ok()?, columns.trim().parse().ok()?))
}

impl<'a> Uva<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text }
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Result<Option<&[u8]>, ReadError> {
        while self.text.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.text.next_byte()?;
        }
        Ok(self.text.next_line()?.map(<[u8]>::trim_ascii_end))
    }
}

impl Parser for Uva<'_> {
    fn next(&mut self, record: &mut Record, _: &mut Vec<Moves>) -> Result<Option<Board>, ReadError> {
        let (rows, columns) = loop {
            let Some(size) = self.next_line()?.map(size) else { return Ok(None) };
            record.line = self.text.line() - 1;
            match size.ok_or_else(|| ReadError::at(record.line, "a case must start with its rows and columns"))? {
                // Where files were joined, more cases follow.
                (0, 0) => {}
                size => break size,
            }
        };
        let mut grid = Grid::default();
        for found in 0..rows {
            let cut =
                || ReadError::at(record.line, format!("the case has {rows} rows, but the file ends after {found}"));
            let row = self.next_line()?.ok_or_else(cut)?;
            if row.len() != columns {
                grid.fail(format!("row {} has {} cells, and not {columns}", found + 1, row.len()));
            }
            row.iter().for_each(|&symbol| grid.add(symbol));
            grid.end_row();
        }
        self.text.progressed();
        Ok(Some(grid.into_board()))
    }
}
