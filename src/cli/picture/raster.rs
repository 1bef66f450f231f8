//! A contact sheet as PNG, and a solution as an animated GIF.

use anyhow::{Result, ensure};
use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use sokomill::{Level, Solution};

use super::sprites::{self, Colour, INK, PAPER, SPRITES, UNITS};
use super::{Panel, Sheet};

const MAX_PIXELS: usize = 64 << 20;
const MAX_FRAMES: u64 = 20_000;

/// Hundredths of a second for a move, and for the first and the last position.
const MOVE_DELAY: u16 = 12;
const END_DELAY: u16 = 120;

struct Canvas {
    width: usize,
    pixels: Vec<Colour>,
}

/// The sprites at one size.
struct Stamps {
    cell: usize,
    pixels: Vec<Vec<Colour>>,
}

impl Stamps {
    /// Each pixel is the mean of nine samples, which smooths the edges.
    fn new(cell: usize) -> Self {
        let stamp = |shapes: &[(sprites::Shape, Colour)]| {
            let pixel = |at: usize| {
                let unit =
                    |pixel: usize, third: usize| (pixel as f32 + (third as f32 + 0.5) / 3.0) * UNITS / cell as f32;
                let sample = |ninth: usize| {
                    let (x, y) = (unit(at % cell, ninth % 3), unit(at / cell, ninth / 3));
                    shapes.iter().rev().find(|shape| shape.0.covers(x, y)).map_or(PAPER, |shape| shape.1)
                };
                [0, 1, 2]
                    .map(|channel| ((0..9).map(|ninth| usize::from(sample(ninth)[channel])).sum::<usize>() / 9) as u8)
            };
            (0..cell * cell).map(pixel).collect()
        };
        Self { cell, pixels: SPRITES.iter().map(|sprite| stamp(sprite.1)).collect() }
    }
}

impl Canvas {
    fn new(width: usize, height: usize) -> Result<Self> {
        ensure!(
            width.saturating_mul(height) <= MAX_PIXELS && width.max(height) <= u16::MAX.into(),
            "the picture would be {width} by {height} pixels; show fewer levels with -n, or lower --cell"
        );
        Ok(Self { width, pixels: vec![PAPER; width * height] })
    }

    fn stamp(&mut self, stamps: &Stamps, sprite: usize, left: usize, top: usize) {
        for (y, row) in stamps.pixels[sprite].chunks_exact(stamps.cell).enumerate() {
            self.pixels[(top + y) * self.width + left..][..stamps.cell].copy_from_slice(row);
        }
    }

    fn write(&mut self, text: &str, left: usize, top: usize) {
        for (number, letter) in text.chars().enumerate() {
            let glyph = BASIC_FONTS.get(letter).or_else(|| LATIN_FONTS.get(letter)).or_else(|| BASIC_FONTS.get('?'));
            for (y, row) in glyph.into_iter().flatten().enumerate() {
                for x in (0..8).filter(|x| row >> x & 1 == 1) {
                    self.pixels[(top + y) * self.width + left + 8 * number + x] = INK;
                }
            }
        }
    }
}

pub fn png(panels: &[Panel], sheet: &Sheet) -> Result<Vec<u8>> {
    let (mut canvas, stamps) = (Canvas::new(sheet.width, sheet.height)?, Stamps::new(sheet.cell));
    for (number, panel) in panels.iter().enumerate() {
        let (left, top) = sheet.corner(number);
        for (x, y, sprite) in sprites::cells(&panel.level) {
            canvas.stamp(&stamps, sprite, left + x * sheet.cell, top + y * sheet.cell);
        }
        sheet.captions(number, panel).into_iter().for_each(|(text, left, top)| canvas.write(&text, left, top));
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, sheet.width as u32, sheet.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// One frame a move. Each frame after the first holds only the cells that changed.
pub fn gif(level: &Level, solution: &Solution, cell: usize) -> Result<Vec<u8>> {
    ensure!(
        solution.moves() <= MAX_FRAMES,
        "the solution has {} moves, and an animation at most {MAX_FRAMES}",
        solution.moves()
    );
    let (width, height, stamps) = (level.width() * cell, level.height() * cell, Stamps::new(cell));
    Canvas::new(width, height)?;
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let (mut position, mut area) = (level.clone(), (0..level.width(), 0..level.height()));
    for done in 0..=solution.as_str().len() {
        let (columns, rows) = &area;
        let mut canvas = Canvas::new(columns.len() * cell, rows.len() * cell)?;
        for (x, y, sprite) in sprites::cells(&position).filter(|(x, y, _)| columns.contains(x) && rows.contains(y)) {
            canvas.stamp(&stamps, sprite, (x - columns.start) * cell, (y - rows.start) * cell);
        }
        let mut frame = gif::Frame::from_rgb_speed(
            canvas.width as u16,
            (rows.len() * cell) as u16,
            canvas.pixels.as_flattened(),
            10,
        );
        (frame.left, frame.top) = ((columns.start * cell) as u16, (rows.start * cell) as u16);
        let next = solution.as_str().get(done..=done);
        frame.delay = if done == 0 || next.is_none() { END_DELAY } else { MOVE_DELAY };
        encoder.write_frame(&frame)?;
        if let Some(letter) = next {
            let after = sokomill::play(&position, letter)?;
            let changed: Vec<_> = position
                .tiles()
                .zip(after.tiles())
                .enumerate()
                .filter(|(_, (old, new))| old != new)
                .map(|(at, _)| at)
                .collect();
            let (first, last, stride) = (changed[0], changed[changed.len() - 1], level.width());
            (position, area) = (after, (first % stride..last % stride + 1, first / stride..last / stride + 1));
        }
    }
    Ok(encoder.into_inner()?)
}
