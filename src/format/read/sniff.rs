//! Tells a file's format from its first lines.

use super::ReadError;
use super::header::find_header;
use super::text::{HEAD, Text};
use crate::format::Format;

/// Returns `given`, or else what the content says. Refuses what no reader could read.
pub(super) fn format(text: &mut Text, given: Option<Format>) -> Result<Format, ReadError> {
    let head = text.head()?;
    let start = head.trim_start();
    let refuse = |cause: &str| Err(ReadError::Content(cause.to_owned()));
    if start.is_empty() && head.len() < HEAD {
        return refuse("the file is empty");
    }
    if head.starts_with("PK\u{3}\u{4}") {
        return refuse("this is a zip archive or a workbook; unpack it, or save the sheet as CSV");
    }
    if head.get(..9).is_some_and(|magic| magic.contains("NUMPY")) {
        return refuse("the format npy can be written but not read");
    }
    // Only the very start counts: further on, a title in a table of our own may hold anything.
    if head.bytes().take(64).filter(|&byte| byte == 0).count() > 2 {
        return refuse("the file is not text, or is UTF-16 with no byte order mark; save it as UTF-8");
    }
    if let Some(format) = given {
        return Ok(format);
    }
    let lines = || head.lines().map(str::trim).filter(|line| !line.is_empty());
    let numeric = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    Ok(if start.starts_with('<') && ["<?xml", "<SokobanLevels", "<Level"].iter().any(|tag| head.contains(tag)) {
        Format::Slc
    } else if holds_objects(start) {
        Format::Jsonl
    } else if lines().take(20).any(starts_grid) && starts_with_grid_cell(start) {
        Format::Leetcode
    } else if !start.is_empty() && lines().take(2).all(numeric) && (lines().take(3).all(numeric) || starts_hdu(lines()))
    {
        Format::Hdu
    } else if find_header(&head, &["board"]).is_some() {
        Format::Csv
    } else {
        Format::Xsb
    })
}

/// Whether JSON objects start here, bare or in an array.
pub(super) fn holds_objects(start: &str) -> bool {
    let object = start.strip_prefix('[').unwrap_or(start).trim_start().strip_prefix('{');
    object.is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

fn starts_grid(line: &str) -> bool {
    line.starts_with('[')
        || line.split_once('=').is_some_and(|(name, rest)| {
            name.trim_end().ends_with("grid") && (rest.trim_start().starts_with('[') || rest.is_empty())
        })
}

/// Whether the first bracket opens a grid, and not a heading such as `[Easy]`.
fn starts_with_grid_cell(start: &str) -> bool {
    let inside = start.split_once('[').map_or("", |(_, rest)| rest.trim_start());
    inside.starts_with('[')
        || inside.strip_prefix(['"', '\'']).is_some_and(|cell| cell.starts_with(['#', '.', 'S', 'B', 'T']))
}

/// A count, then a line with rows and columns.
fn starts_hdu<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    lines.take(2).map(|line| line.split_whitespace().count()).eq([1, 2])
}
