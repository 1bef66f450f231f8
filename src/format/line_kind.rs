//! Tells a board's rows from the text around them.

use super::symbols::{SymbolSet, Symbols};
use crate::level::{Tile, run_length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    Blank,
    /// Part of a board.
    Row,
    /// A row with nothing but XSB's own symbols, as nearly all are.
    PlainRow,
    /// Part of a board only if it stands between two rows: it has no wall, or is damaged.
    MaybeRow,
    Text,
}

impl LineKind {
    /// Whether the line is part of a board whatever follows it.
    pub fn is_row(self) -> bool {
        matches!(self, Self::Row | Self::PlainRow)
    }
}

const WALL: u8 = 1;
const PIECE: u8 = 2;
const LETTER: u8 = 4;
const RUN_LENGTH: u8 = 8;
const OTHER: u8 = 16;

static CLASSES: [u8; 256] = {
    let (mut classes, mut at) = ([OTHER; 256], 0);
    while at < 256 {
        let byte = at as u8;
        classes[at] = match byte {
            b'#' => WALL,
            b' ' | b'-' | b'_' | b'|' | b'\t' => 0,
            b'.' | b'$' | b'*' | b'@' | b'+' => PIECE,
            // The three bytes of `√`.
            0xE2 | 0x88 | 0x9A => PIECE | LETTER,
            0x80.. => OTHER,
            _ if run_length::is_syntax(byte) => RUN_LENGTH,
            _ if SymbolSet::Xsb.knows(byte) || SymbolSet::Ragen.knows(byte) || SymbolSet::Web.knows(byte) => {
                PIECE | LETTER
            }
            _ => OTHER,
        };
        at += 1;
    }
    classes
};

#[inline]
fn classes(line: &[u8]) -> u8 {
    line.iter().fold(0, |all, &byte| all | CLASSES[usize::from(byte)])
}

pub(super) fn has_pieces(text: &[u8]) -> bool {
    text.iter().any(|&byte| CLASSES[usize::from(byte)] & PIECE != 0 && byte != b'+')
        || text.contains(&b'#') && text.contains(&b'+')
}

/// `in_board` says whether the line before was part of a board.
#[inline]
pub(super) fn line_kind(line: &[u8], in_board: bool) -> LineKind {
    let found = classes(line);
    if found & !PIECE == WALL && line[0] != b'|' {
        return LineKind::PlainRow;
    }
    unusual_kind(line, found, in_board)
}

/// Whether a line on its own is surely a board's row.
pub(super) fn is_row(line: &str) -> bool {
    line_kind(line.as_bytes(), false).is_row()
}

/// `found` are the line's classes.
fn unusual_kind(line: &[u8], found: u8, in_board: bool) -> LineKind {
    let bare = line.trim_ascii();
    let (Some(&first), Some(&last)) = (bare.first(), bare.last()) else { return LineKind::Blank };
    // Old files part their levels, or end, with a control character on a line of its own.
    if bare.iter().all(u8::is_ascii_control) {
        return LineKind::Blank;
    }
    if is_spaced_row(bare) {
        return if bare.contains(&b'+') { LineKind::Row } else { LineKind::MaybeRow };
    }
    if found & OTHER != 0 {
        // A row with a wrong symbol must not split its board in two; a heading like `### Easy ###` is no row.
        let has_word = || bare.windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic));
        let walled = |wall: u8| first == wall && last == wall;
        return if in_board && (walled(b'#') || walled(b'+')) && !has_word() {
            LineKind::MaybeRow
        } else {
            LineKind::Text
        };
    }
    let joined = bare.contains(&b'|');
    match found & WALL != 0 {
        // Headings such as `#12` and `# B`, and rows of a Markdown table.
        true if last.is_ascii_digit() && !joined => LineKind::Text,
        true if !in_board && first == b'|' => LineKind::Text,
        true if !in_board && found & LETTER != 0 && !joined && last != b'#' && !ends_in_box_on_goal(bare) => {
            LineKind::Text
        }
        true => LineKind::Row,
        false if found & (LETTER | RUN_LENGTH) == 0 || in_board => LineKind::MaybeRow,
        false => LineKind::Text,
    }
}

/// Whether a row ends in SOK's letter for a box on a goal, and is no heading such as `# B` or `#B`.
fn ends_in_box_on_goal(bare: &[u8]) -> bool {
    bare.len() >= 3 && bare.ends_with(b"B") && !bare.contains(&b' ')
}

#[inline]
pub(super) fn is_number(line: &[u8]) -> bool {
    let bare = line.trim_ascii();
    !bare.is_empty() && bare.iter().all(u8::is_ascii_digit)
}

/// Whether a line holds boxes on goals, and nothing else but floor.
pub(super) fn is_all_boxes_on_goals(line: &[u8]) -> bool {
    line.contains(&b'*') && line.iter().all(|byte| b"* -_".contains(byte))
}

/// [`line_kind`] in `symbols`, or in any of the sets that are told from a board's own text.
pub(super) fn line_kind_in(line: &[u8], symbols: Option<Symbols>, in_board: bool) -> LineKind {
    match symbols.filter(|symbols| symbols.has_own_wall()) {
        Some(symbols) => spelt_line_kind(line, symbols, in_board),
        None => line_kind(line, in_board),
    }
}

/// [`line_kind`] for symbols that [have their own wall](Symbols::has_own_wall).
pub(super) fn spelt_line_kind(line: &[u8], symbols: Symbols, in_board: bool) -> LineKind {
    let line = String::from_utf8_lossy(line);
    let tiles = || line.chars().filter(|&symbol| symbol != ' ' && symbol != '|').map(|symbol| symbols.tile(symbol));
    let is_wall = |tile: Option<Tile>| tile == Some(Tile::Wall);
    let is_known = tiles().all(|tile| tile.is_some());
    match tiles().next() {
        None => LineKind::Blank,
        // A short line such as `0` is a level's number.
        _ if is_known && tiles().any(is_wall) && (in_board || tiles().count() >= 3) => LineKind::Row,
        // A row with a wrong symbol must not split its board in two.
        Some(first) if in_board && (is_known || is_wall(first) && tiles().next_back().is_some_and(is_wall)) => {
            LineKind::MaybeRow
        }
        _ => LineKind::Text,
    }
}

/// A row of reasoning-gym's symbols, with a space between each two.
fn is_spaced_row(bare: &[u8]) -> bool {
    bare.len() >= 5
        && bare
            .chunks(2)
            .all(|cell| SymbolSet::ReasoningGym.knows(cell[0]) && cell.get(1).is_none_or(|&gap| gap == b' '))
}
