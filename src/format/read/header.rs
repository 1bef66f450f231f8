//! Finds a table's header among a file's first lines.

use super::board_cell;
use crate::format::line_kind::is_row;
use crate::format::{Symbols, notes};

/// The lines of caption that may stand above the header.
const MAX_CAPTION: usize = 50;

const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub lines_above: u64,
    pub separator: u8,
    /// Whether a name or a board shows it to be one, so that no later line could speak against it.
    pub is_sure: bool,
}

/// The lines that could be the header, each with the number of lines above it and the text from it on. None stands
/// below the first row of a board, or in the comment of a pack.
fn first_lines(head: &str) -> impl Iterator<Item = (u64, &str, &str)> {
    let lines = (0..).zip(head.split_inclusive('\n')).take(MAX_CAPTION);
    let placed = lines.scan(head, |rest, (above, line)| {
        let from_line = std::mem::replace(rest, &rest[line.len()..]);
        Some((above, line, from_line))
    });
    let is_of_pack = |line: &str| is_row(line) && line.len() > 2 || notes::comment_start(line) == Some("");
    placed.take_while(move |(_, line, _)| !is_of_pack(line.trim_end()))
}

/// The first line that has one of `wanted` as a cell.
pub(super) fn by_name(head: &str, wanted: &[&str]) -> Option<Header> {
    let is_wanted =
        |cell: &str| wanted.iter().any(|name| cell.trim().trim_matches('"').trim().eq_ignore_ascii_case(name));
    first_lines(head).find_map(|(lines_above, line, from_line)| {
        // Under a title that happens to say "Board" stands a plain row of a board.
        let next = from_line[line.len()..].trim_start().lines().next().unwrap_or_default();
        let is_title = is_row(next) && !next.contains('|') || line.starts_with("; ");
        let separators = SEPARATORS.into_iter().filter(|&separator| line.split(char::from(separator)).any(is_wanted));
        let separator = separators.max_by_key(|&separator| line.matches(char::from(separator)).count())?;
        (!is_title).then_some(Header { lines_above, separator, is_sure: !next.is_empty() })
    })
}

/// The header of a table whatever its columns are called: a line with as many cells as the rows below it, where
/// either the first of those holds a board or all of them fit.
pub(super) fn by_shape(head: &str, symbols: Option<Symbols>) -> Option<Header> {
    let has_board = |row: &csv::StringRecord| {
        let boards_in = |cell| board_cell::find("", cell, &|text| board_cell::holds_board(text, symbols));
        row.iter().any(|cell| !boards_in(cell).is_empty())
    };
    let header_at = |(lines_above, line, from_line): (u64, &str, &str)| {
        let separator = SEPARATORS.into_iter().max_by_key(|&separator| line.matches(char::from(separator)).count())?;
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(separator).flexible(true).has_headers(false);
        let mut rows = reader.from_reader(from_line.as_bytes()).into_records().map_while(Result::ok).peekable();
        let (names, first) = (rows.next()?, rows.next()?);
        let is_sure = has_board(&first);
        let is_header = if names.len() == 1 {
            // A title above a board on one line looks the same, but for the quotation marks or the next board.
            let below = &from_line[line.len()..];
            let is_packed = || below.lines().take(2).filter(|line| board_cell::holds_board(line, symbols)).count() == 2;
            is_sure && (below.starts_with('"') || is_packed())
        } else {
            // The last row may be cut short.
            let mut whole_rows = std::iter::from_fn(|| rows.next().filter(|_| rows.peek().is_some()));
            first.len() == names.len()
                && (is_sure || lines_above == 0 && whole_rows.all(|row| row.len() == names.len()))
        };
        is_header.then_some(Header { lines_above, separator, is_sure })
    };
    first_lines(head).filter(|(_, line, _)| !line.trim().is_empty() && !line.starts_with(';')).find_map(header_at)
}
