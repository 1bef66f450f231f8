//! Tells a file's format from its first lines.

use super::error::ReadError;
use super::header::{self, Header};
use super::options::ReadOptions;
use super::plain::plain;
use super::text::{HEAD, Text};
use super::{hdu, leetcode, pddl, uva};
use crate::format::line_kind::{is_row, line_kind_in};
use crate::format::{Format, Symbols};

/// How many times the first lines are tried for a table or JSON, before the whole head is waited for.
const MOST_TRIES: usize = 8;

/// The first lines of `text`. Those of a table or JSON end with its first row, so that an open pipe is answered.
pub(super) fn head(text: &mut Text, options: &ReadOptions) -> Result<String, ReadError> {
    let (mut tried, mut tries) = (0, 0);
    Ok(text.head(|head| {
        let line = &head[std::mem::replace(&mut tried, head.len())..];
        // A board in a cell, and any JSON, has one of these.
        if tries == MOST_TRIES || !line.iter().any(|byte| b"|\"[\\".contains(byte)) {
            return false;
        }
        tries += 1;
        let head = plain(head);
        match format(&head, options) {
            Ok(Format::Jsonl) => holds_objects(head.trim_start()),
            Ok(Format::Csv) => header(&head, options).is_some_and(|header| header.is_sure),
            _ => false,
        }
    })?)
}

/// The header, if `head` is the start of a table.
pub(super) fn header(head: &str, options: &ReadOptions) -> Option<Header> {
    let column = options.board_column.as_deref().unwrap_or("board");
    header::by_name(head, &[column]).or_else(|| header::by_shape(head, options.symbols))
}

/// The format that the options give, or else the one that `head` shows. Refuses what no reader could read.
pub(super) fn format(head: &str, options: &ReadOptions) -> Result<Format, ReadError> {
    let start = head.trim_start();
    let refuse = |cause: &str| Err(ReadError::Content(cause.to_owned()));
    if start.is_empty() && head.len() < HEAD / 4 {
        return refuse("the file is empty");
    }
    if head.starts_with("PK\u{3}\u{4}") {
        return refuse("this is a zip archive or a workbook; unpack it, or save the sheet as CSV");
    }
    if head.get(..9).is_some_and(|magic| magic.contains("NUMPY")) {
        return refuse("the format npy can be written but not read");
    }
    // Only the very start counts: further on, a title in a table of our own may hold anything.
    // Some collections part their levels by a NUL on a line of its own.
    let first = &head.as_bytes()[..head.len().min(64)];
    if first.split(|&byte| byte == b'\n').filter(|line| line.len() > 1).flatten().filter(|&&byte| byte == 0).count() > 2
    {
        return Err(ReadError::NotText);
    }
    if let Some(format) = options.format {
        return Ok(format);
    }
    let lines = || head.lines().map(str::trim).filter(|line| !line.is_empty());
    let has_rows = || lines().any(is_row);
    let is_plain = options.symbols.is_none();
    Ok(if options.symbols.is_some_and(|symbols| starts_with_board(start, symbols)) {
        Format::Xsb
    } else if start.starts_with('<') && ["<?xml", "<SokobanLevels", "<Level"].iter().any(|tag| head.contains(tag)) {
        Format::Slc
    } else if pddl::starts(start) {
        Format::Pddl
    } else if holds_objects(start) {
        Format::Jsonl
    } else if is_plain && leetcode::starts(start) {
        Format::Leetcode
    } else if start.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with(['[', '"'])) && !has_rows() {
        Format::Jsonl
    } else if is_plain && (uva::starts(start) || hdu::starts(start)) {
        Format::Hdu
    } else if header(head, options).is_some() {
        Format::Csv
    } else if lines().take(3).any(holds_objects) && !has_rows() {
        return refuse("other text, such as a comment or a code fence, stands before the JSON; remove it");
    } else {
        Format::Xsb
    })
}

/// Whether JSON objects start here, bare or in an array.
pub(super) fn holds_objects(start: &str) -> bool {
    let object = start.strip_prefix('[').unwrap_or(start).trim_start().strip_prefix('{');
    object.is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

/// A user's own symbols may be commas or brackets, and so look like another format.
fn starts_with_board(start: &str, symbols: Symbols) -> bool {
    start.lines().next().is_some_and(|line| line_kind_in(line.as_bytes(), Some(symbols), false).is_row())
}

/// Why no level was found in the text that starts with `head`.
pub(super) fn no_level(head: &str, format: Format, symbols: Option<Symbols>) -> ReadError {
    let rows: Vec<Vec<char>> =
        head.lines().map(|line| line.chars().filter(|&symbol| symbol != ' ').collect()).collect();
    let count = |row: &[char], wall: char| row.iter().filter(|&&symbol| symbol == wall).count();
    // A row that is mostly one symbol, over two more that start with it and have others inside.
    let is_drawing = |three: &[Vec<char>]| {
        three[0].first().is_some_and(|&wall| {
            let is_top = three[0].len() >= 3 && 3 * count(&three[0], wall) >= 2 * three[0].len();
            let is_walled = |row: &Vec<char>| row.first() == Some(&wall) && count(row, wall) >= 2;
            is_top && three[1..].iter().all(is_walled) && three.iter().any(|row| count(row, wall) < row.len())
        })
    };
    let is_known = |symbol: char| symbols.unwrap_or(Symbols::XSB).tile(symbol).is_some();
    let foreign = (1..).zip(rows.windows(3)).filter(|(_, three)| is_drawing(three)).find_map(|(line, three)| {
        Some(ReadError::UnknownSymbol { line, symbol: three.concat().into_iter().find(|&symbol| !is_known(symbol))? })
    });
    foreign.unwrap_or_else(|| ReadError::Content(format!("no level was found, reading it as {format}")))
}
