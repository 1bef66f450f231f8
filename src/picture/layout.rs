//! Where panels go on a contact sheet, in pixels.

use super::panel::Panel;
use crate::format::one_line;
use crate::level::Level;

const MARGIN: usize = 16;

/// The height of a line of caption, the width of a letter, and the height of the caption with the gap above it.
const LINE: usize = 14;
const LETTER: usize = 8;
const CAPTION: usize = 2 * LINE + 4;

/// A board gets room for at least this many letters of caption.
const LEAST_LETTERS: usize = 26;

/// What a picture should fit when no size is asked for.
const SCREEN: usize = 1400;

/// Larger cells would show nothing more.
pub(super) const MAX_CELL: usize = 256;

pub(super) struct Layout {
    pub cell: usize,
    columns: usize,
    /// The room for one board.
    board_width: usize,
    board_height: usize,
    pub width: usize,
    pub height: usize,
}

/// A line of caption, with its top left corner.
pub(super) struct Caption {
    pub text: String,
    pub left: usize,
    pub top: usize,
}

/// The side of a cell at which `cells` of them fit a screen.
pub(super) fn fitting_cell(cells: usize, is_alone: bool) -> usize {
    (SCREEN / cells).clamp(2, if is_alone { 40 } else { 24 })
}

impl Layout {
    /// With no `cell` or `columns`, chooses them for a picture that fits a screen.
    pub fn new(panels: &[Panel], cell: Option<usize>, columns: Option<usize>) -> Self {
        let most = |side: fn(&Level) -> usize| panels.iter().map(|panel| side(&panel.level)).max().unwrap_or(1);
        let (across, down) = (most(Level::width), most(Level::height));
        let columns = columns.unwrap_or((panels.len() * 3 / 2).isqrt()).clamp(1, panels.len().max(1));
        let fitting = fitting_cell((columns * across).max(down), panels.len() <= 1);
        let cell = cell.unwrap_or(fitting).clamp(1, MAX_CELL);
        let board_width = (across * cell).max(LEAST_LETTERS * LETTER);
        let board_height = down * cell;
        let width = columns * (board_width + MARGIN) + MARGIN;
        let height = panels.len().div_ceil(columns) * (board_height + CAPTION + MARGIN) + MARGIN;
        Self { cell, columns, board_width, board_height, width, height }
    }

    /// The top left corner of a panel's board.
    pub fn corner(&self, number: usize) -> (usize, usize) {
        let (column, row) = (number % self.columns, number / self.columns);
        (MARGIN + column * (self.board_width + MARGIN), MARGIN + row * (self.board_height + CAPTION + MARGIN))
    }

    /// A panel's lines of caption, cut to fit.
    pub fn captions(&self, number: usize, panel: &Panel) -> [Caption; 2] {
        let (left, top) = self.corner(number);
        let top = top + panel.level.height() * self.cell + 6;
        [(&panel.title, top), (&panel.facts, top + LINE)].map(|(text, top)| Caption {
            text: one_line(text).chars().take(self.board_width / LETTER).collect(),
            left,
            top,
        })
    }
}
