//! A level and nothing else: no margin, and no caption that could give its answer away.

use super::canvas::{Canvas, Stamps};
use super::error::PictureError;
use super::layout::MAX_CELL;
use super::sprites::{self, PAPER};
use crate::geometry::Cell;
use crate::level::{Level, Tile};

/// Draws levels one at a time, each exactly as large as its cells.
///
/// ```
/// let painter = sokomill::picture::Painter::new(16);
/// assert_eq!(painter.pixels(&"#####|#@$.#|#####".parse()?)?.len(), 80 * 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Painter(Stamps);

impl Painter {
    /// `cell` is the side of a cell, from 1 to 256 pixels.
    pub fn new(cell: usize) -> Self {
        Self(Stamps::new(cell.clamp(1, MAX_CELL)))
    }

    /// The side of a cell, in pixels.
    pub fn cell(&self) -> usize {
        self.0.cell
    }

    /// The red, green and blue of each pixel, row after row.
    pub fn pixels(&self, level: &Level) -> Result<Vec<[u8; 3]>, PictureError> {
        Ok(self.canvas(level)?.pixels)
    }

    /// The picture as a PNG file.
    pub fn png(&self, level: &Level) -> Result<Vec<u8>, PictureError> {
        Ok(self.canvas(level)?.png())
    }

    /// Draws `level` in the top left corner of a `frame` with rows of `width` pixels, and clears the rest.
    pub(crate) fn paint(&self, level: &Level, frame: &mut [[u8; 3]], width: usize) {
        frame.fill(PAPER);
        for (x, y, sprite) in sprites::cells(level) {
            self.0.stamp(sprite, (x * self.cell(), y * self.cell()), frame, width);
        }
    }

    /// Draws one cell of the floor anew.
    pub(crate) fn paint_cell(&self, tile: Tile, cell: Cell, frame: &mut [[u8; 3]], width: usize) {
        if let Some(sprite) = sprites::sprite(tile, true) {
            self.0.stamp(sprite, (cell.x() * self.cell(), cell.y() * self.cell()), frame, width);
        }
    }

    fn canvas(&self, level: &Level) -> Result<Canvas, PictureError> {
        let mut canvas = Canvas::new(level.width() * self.cell(), level.height() * self.cell())?;
        canvas.draw(level, &self.0, 0, 0);
        Ok(canvas)
    }
}

impl std::fmt::Debug for Painter {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Painter").field(&self.cell()).finish()
    }
}
