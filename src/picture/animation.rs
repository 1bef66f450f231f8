//! A solution as an animated GIF.

use super::canvas::{Canvas, Stamps};
use super::error::PictureError;
use super::layout::{MAX_CELL, fitting_cell};
use super::sprites;
use crate::geometry::Rect;
use crate::level::{Level, Position, Solution, Step};
use crate::verify::verify;

const MAX_MOVES: u64 = 20_000;

/// Hundredths of a second for a move, and for the first and the last position.
const MOVE_DELAY: u16 = 12;
const END_DELAY: u16 = 120;

/// How carelessly colours are reduced, from 1 to 30. Most frames have so few that none are.
const QUANTISING_SPEED: i32 = 10;

/// A GIF file that plays `solution`, a frame for each move. With no `cell`, a size in pixels, it fits a screen.
pub fn animation(level: &Level, solution: &Solution, cell: Option<usize>) -> Result<Vec<u8>, PictureError> {
    if solution.moves() > MAX_MOVES {
        return Err(PictureError::TooLong(solution.moves()));
    }
    verify(level, solution.as_str())?;
    let cell = cell.unwrap_or(fitting_cell(level.width().max(level.height()), true)).clamp(1, MAX_CELL);
    let stamps = Stamps::new(cell);
    let mut position = level.start();
    let whole = Rect { left: 0, top: 0, width: level.width(), height: level.height() };
    let mut frames = vec![frame(level, &position, whole, &stamps)?];
    // Each later frame holds only the cells that its move changed.
    for direction in solution.directions() {
        let from = position.player();
        let step = position.step(direction);
        let last = if step == Ok(Step::Push) { position.player().step(direction) } else { position.player() };
        let changed = Rect { left: from.x(), top: from.y(), width: 1, height: 1 }.including(last);
        frames.push(frame(level, &position, changed, &stamps)?);
    }
    for end in [0, frames.len() - 1] {
        frames[end].delay = END_DELAY;
    }
    Ok(encode(&frames).expect("the frames are valid, and are written to memory"))
}

/// The cells of `area`, already compressed.
fn frame(level: &Level, position: &Position, area: Rect, stamps: &Stamps) -> Result<gif::Frame<'static>, PictureError> {
    let cell = stamps.cell;
    let (width, height) = (area.width * cell, area.height * cell);
    let mut canvas = Canvas::new(width, height)?;
    for (x, y) in area.cells().map(|at| (at.x(), at.y())) {
        if let Some(sprite) = position.tile(x, y).and_then(|tile| sprites::sprite(tile, level.is_floor(x, y))) {
            canvas.stamp(stamps, sprite, (x - area.left) * cell, (y - area.top) * cell);
        }
    }
    let pixels = canvas.pixels.as_flattened();
    let mut frame = gif::Frame::from_rgb_speed(width as u16, height as u16, pixels, QUANTISING_SPEED);
    (frame.left, frame.top) = ((area.left * cell) as u16, (area.top * cell) as u16);
    frame.delay = MOVE_DELAY;
    frame.make_lzw_pre_encoded();
    Ok(frame)
}

fn encode(frames: &[gif::Frame]) -> Result<Vec<u8>, gif::EncodingError> {
    let mut encoder = gif::Encoder::new(Vec::new(), frames[0].width, frames[0].height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
    encoder.into_inner()
}
