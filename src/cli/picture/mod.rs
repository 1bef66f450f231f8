//! Drawing levels.

pub mod raster;
mod sprites;
pub mod svg;
pub mod terminal;

use sokomill::Level;
use sokomill::format::{Record, Status};

use super::printable;

/// A level, and the words under it.
pub struct Panel {
    pub level: Level,
    pub title: String,
    pub facts: String,
}

impl Panel {
    pub fn new(record: &Record, level: Level) -> Self {
        let title = if record.title.is_empty() { format!("index {}", record.index) } else { printable(&record.title) };
        let facts = match (record.pushes, record.metrics.as_ref().and_then(|metrics| metrics.difficulty)) {
            _ if record.status == Some(Status::Unsolvable) => "unsolvable".into(),
            (Some(pushes), Some(difficulty)) => format!("{pushes} pushes, difficulty {difficulty:.1}"),
            (Some(pushes), None) => format!("{pushes} {}", if pushes == 1 { "push" } else { "pushes" }),
            (None, _) => String::new(),
        };
        Self { level, title: title.replace(['\u{FFFE}', '\u{FFFF}'], " "), facts }
    }
}

/// Where panels go on a contact sheet, in pixels.
pub struct Sheet {
    pub cell: usize,
    columns: usize,
    /// The room for one board.
    pub board: (usize, usize),
    pub width: usize,
    pub height: usize,
}

const MARGIN: usize = 16;
pub const LINE: usize = 14;

impl Sheet {
    /// With no `cell` or `columns`, chooses them for a picture that fits a screen.
    pub fn new(panels: &[Panel], cell: Option<usize>, columns: Option<usize>) -> Self {
        let most = |side: fn(&Level) -> usize| panels.iter().map(|panel| side(&panel.level)).max().unwrap_or(1);
        let (across, down) = (most(Level::width), most(Level::height));
        let columns = columns.unwrap_or((panels.len() * 3 / 2).isqrt()).clamp(1, panels.len().max(1));
        let cell =
            cell.unwrap_or((1400 / (columns * across).max(down)).clamp(2, if panels.len() > 1 { 24 } else { 40 }));
        let board = ((across * cell).max(208), down * cell);
        let rows = panels.len().div_ceil(columns);
        let (width, height) =
            (columns * (board.0 + MARGIN) + MARGIN, rows * (board.1 + 2 * LINE + 4 + MARGIN) + MARGIN);
        Self { cell, columns, board, width, height }
    }

    /// The top left corner of a panel's board.
    pub fn corner(&self, number: usize) -> (usize, usize) {
        let (column, row) = (number % self.columns, number / self.columns);
        (MARGIN + column * (self.board.0 + MARGIN), MARGIN + row * (self.board.1 + 2 * LINE + 4 + MARGIN))
    }

    /// A panel's lines of caption, cut to fit at 8 pixels a letter, each with its top left corner.
    pub fn captions(&self, number: usize, panel: &Panel) -> [(String, usize, usize); 2] {
        let (left, top) = self.corner(number);
        let top = top + panel.level.height() * self.cell + 6;
        [(&panel.title, top), (&panel.facts, top + LINE)]
            .map(|(text, top)| (text.chars().take(self.board.0 / 8).collect(), left, top))
    }
}
