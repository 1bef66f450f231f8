//! LeetCode 1263 grids, as JSON or as pasted from the problem's page.

use super::error::ReadError;
use super::parser::{Board, Moves, Parser};
use super::text::Text;
use crate::format::Record;
use crate::level::tile::{BOX, GOAL, PLAYER, WALL};
use crate::level::{Draft, LevelError, MAX_SIDE};

/// A list of grids, a grid, and a row.
const MAX_DEPTH: usize = 3;

pub(super) struct Grids<'a> {
    text: Text<'a>,
    depth: usize,
}

/// Whether a grid of the problem's symbols starts in the first lines of `head`, perhaps after `grid =`.
pub(super) fn starts(head: &str) -> bool {
    let starts_grid = |line: &str| {
        let is_named = |(name, rest): (&str, &str)| {
            name.trim_end().ends_with("grid") && (rest.trim_start().starts_with('[') || rest.is_empty())
        };
        line.starts_with('[') || line.split_once('=').is_some_and(is_named)
    };
    let is_started = head.lines().map(str::trim).filter(|line| !line.is_empty()).take(20).any(starts_grid);
    let Some((_, inside)) = head.split_once('[').filter(|_| is_started) else { return false };
    let mut depth = 1;
    let is_inside = |&symbol: &char| {
        depth += i32::from(symbol == '[') - i32::from(symbol == ']');
        depth > 0
    };
    let is_cell = |symbol: &char| !symbol.is_whitespace() && !"[],\"'".contains(*symbol);
    let cells: String = inside.chars().take_while(is_inside).filter(is_cell).collect();
    // A heading such as `[Test]` has no quotation marks, and no other set of symbols has a `T`.
    let is_ours = |symbol: char| "#.SBT".contains(symbol);
    inside.trim_start_matches(['[', ' ', '\t', '\n']).starts_with(['"', '\''])
        && cells.starts_with(is_ours)
        && (cells.contains('T') || cells.chars().all(is_ours))
}

/// The cells read so far, in the symbols that LeetCode and UVa share.
#[derive(Default)]
pub(super) struct Grid {
    cells: Vec<u8>,
    width: usize,
    height: usize,
    /// The cells in the row being read.
    column: usize,
    fault: Option<LevelError>,
}

impl Grid {
    pub fn add(&mut self, symbol: u8) {
        self.column += 1;
        let flags = [(b'.', 0), (b'#', WALL), (b'B', BOX), (b'T', GOAL), (b'S', PLAYER)]
            .into_iter()
            .find(|pair| pair.0 == symbol);
        match flags {
            _ if self.fault.is_some() => {}
            _ if self.column.max(self.height) > MAX_SIDE => self.fault = Some(LevelError::TooLarge),
            Some((_, flags)) => self.cells.push(flags),
            None => self.fail(format!("row {}, column {} is not one of # . S B T", self.height + 1, self.column)),
        }
    }

    pub fn end_row(&mut self) {
        if self.height > 0 && self.column != self.width {
            self.fail(format!("row {} has {} cells, but the first has {}", self.height + 1, self.column, self.width));
        }
        (self.width, self.height, self.column) =
            (if self.height == 0 { self.column } else { self.width }, self.height + 1, 0);
    }

    pub fn fail(&mut self, cause: String) {
        self.fault.get_or_insert(LevelError::Syntax(cause));
    }

    pub fn into_board(self) -> Board {
        self.walled().map_or_else(Board::Broken, Board::Grid)
    }

    /// The grid inside a wall.
    fn walled(self) -> Result<Draft, LevelError> {
        self.fault.map_or(Ok(()), Err)?;
        let mut draft = Draft::filled(self.width + 2, self.height + 2, WALL)?;
        for (row, cells) in
            draft.cells.chunks_exact_mut(self.width + 2).skip(1).zip(self.cells.chunks_exact(self.width.max(1)))
        {
            row[1..=self.width].copy_from_slice(cells);
        }
        Ok(draft)
    }
}

impl<'a> Grids<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, depth: 0 }
    }
}

impl Parser for Grids<'_> {
    fn next(&mut self, record: &mut Record, _: &mut Vec<Moves>) -> Result<Option<Board>, ReadError> {
        let (mut grid, mut quote, mut string_start) = (Grid::default(), None, 0);
        // The depth of the bracket that holds the rows.
        let mut grid_depth = None;
        loop {
            let line = self.text.line();
            let Some(byte) = self.text.next_byte()? else {
                return if self.depth == 0 {
                    Ok(None)
                } else {
                    Err(ReadError::at(line, "the file ends inside a grid"))
                };
            };
            match byte {
                _ if quote == Some(byte) => {
                    quote = None;
                    // A longer string is a whole row.
                    let is_row = string_start == 0 && grid.column > 1;
                    grid_depth.get_or_insert(if is_row || self.depth == 1 { self.depth } else { self.depth - 1 });
                    if grid_depth == Some(self.depth) {
                        grid.end_row();
                    }
                }
                b'\n' if quote.is_some() => return Err(ReadError::at(line, "a quotation mark is not closed")),
                _ if quote.is_some() => grid.add(byte),
                b'[' if self.depth == MAX_DEPTH => {
                    return Err(ReadError::at(line, "brackets are nested too deep for a grid"));
                }
                // The problem's page goes on to speak of `grid[i]`.
                b'[' if self.depth == 0 && self.text.peek()?.is_some_and(|byte| byte.is_ascii_alphanumeric()) => {}
                b'[' => self.depth += 1,
                // Between grids there may be a prefix such as `grid = `, or the expected output.
                _ if self.depth == 0 => {}
                b'"' | b'\'' => {
                    (quote, string_start) = (Some(byte), grid.column);
                    record.line = if grid_depth.is_none() { line } else { record.line };
                }
                b']' => {
                    self.depth -= 1;
                    match grid_depth {
                        Some(depth) if self.depth < depth => break,
                        Some(_) => grid.end_row(),
                        None => {}
                    }
                }
                b',' | b' ' | b'\t' | b'\n' => {}
                _ => return Err(ReadError::at(line, "a grid holds something that is not a cell in quotation marks")),
            }
        }
        self.text.progressed();
        Ok(Some(grid.into_board()))
    }
}
