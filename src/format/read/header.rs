//! Finds a table's header among a file's first lines.

use super::line_kind::{LineKind, line_kind};

/// The lines of caption that may stand above the header.
const MAX_CAPTION: usize = 50;

/// The offset of the first line that has one of `wanted` as a cell, with its separator.
pub(super) fn find_header(head: &str, wanted: &[&str]) -> Option<(usize, u8)> {
    let mut offset = 0;
    for line in head.split_inclusive('\n').take(MAX_CAPTION) {
        if line_kind(line.trim_end().as_bytes(), false) == LineKind::Row && line.trim_end().len() > 2 {
            return None;
        }
        let is_wanted =
            |cell: &str| wanted.iter().any(|name| cell.trim().trim_matches('"').trim().eq_ignore_ascii_case(name));
        let below = head[offset + line.len()..].trim_start();
        // Under a title that happens to say "Board" stands a plain row of a board.
        let next = below.lines().next().unwrap_or_default();
        let is_title =
            line_kind(next.as_bytes(), false) == LineKind::Row && !next.contains('|') || line.starts_with("; ");
        let separators =
            [b'\t', b';', b','].into_iter().filter(|&separator| line.split(char::from(separator)).any(is_wanted));
        if let Some(separator) =
            separators.max_by_key(|&separator| line.matches(char::from(separator)).count()).filter(|_| !is_title)
        {
            return Some((offset, separator));
        }
        offset += line.len();
    }
    None
}
