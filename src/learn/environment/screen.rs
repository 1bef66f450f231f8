//! The boards of an environment as pixels. A step repaints only the cells that it has changed.

use crate::geometry::{Cell, Direction};
use crate::level::{Level, Position};
use crate::picture::Painter;

pub(super) struct Screen {
    painter: Painter,
    /// The pixels in a row, and in a frame.
    width: usize,
    area: usize,
    /// One frame after another.
    pub pixels: Vec<[u8; 3]>,
}

impl Screen {
    pub fn new(cell: usize, (width, height): (usize, usize), boards: usize) -> Self {
        let area = width * height * cell * cell;
        Self { painter: Painter::new(cell), width: width * cell, area, pixels: vec![[0; 3]; area * boards] }
    }

    pub fn show(&mut self, board: usize, level: &Level) {
        self.painter.paint(level, &mut self.pixels[board * self.area..][..self.area], self.width);
    }

    /// Follows a step in `direction` of a player who stood on `before`.
    pub fn follow(&mut self, board: usize, before: Cell, direction: Direction, position: &Position) {
        let (player, frame) = (position.player(), &mut self.pixels[board * self.area..][..self.area]);
        if player == before {
            return;
        }
        for cell in [before, player, player.step(direction)] {
            if let Some(tile) = position.tile(cell.x(), cell.y()) {
                self.painter.paint_cell(tile, cell, frame, self.width);
            }
        }
    }
}
