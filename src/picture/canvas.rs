//! Pixels, and the sprites and letters that are stamped on them.

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};

use super::error::PictureError;
use super::sprites::{self, Colour, INK, PAPER, SPRITES, UNITS};
use crate::level::Level;

const MAX_PIXELS: usize = 64 << 20;

pub(super) struct Canvas {
    width: usize,
    pub pixels: Vec<Colour>,
}

/// The sprites at one size.
pub(super) struct Stamps {
    pub cell: usize,
    pixels: Vec<Vec<Colour>>,
}

impl Stamps {
    /// Each pixel is the mean of nine samples, which smooths the edges.
    pub fn new(cell: usize) -> Self {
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

    /// Puts a sprite on `pixels`, whose rows are `width` long.
    #[inline]
    pub fn stamp(&self, sprite: usize, (left, top): (usize, usize), pixels: &mut [Colour], width: usize) {
        for (y, row) in self.pixels[sprite].chunks_exact(self.cell).enumerate() {
            pixels[(top + y) * width + left..][..self.cell].copy_from_slice(row);
        }
    }
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Result<Self, PictureError> {
        if width.saturating_mul(height) > MAX_PIXELS || width.max(height) > u16::MAX.into() {
            return Err(PictureError::TooLarge { width, height });
        }
        Ok(Self { width, pixels: vec![PAPER; width * height] })
    }

    pub fn stamp(&mut self, stamps: &Stamps, sprite: usize, left: usize, top: usize) {
        stamps.stamp(sprite, (left, top), &mut self.pixels, self.width);
    }

    pub fn draw(&mut self, level: &Level, stamps: &Stamps, left: usize, top: usize) {
        for (x, y, sprite) in sprites::cells(level) {
            self.stamp(stamps, sprite, left + x * stamps.cell, top + y * stamps.cell);
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, (self.pixels.len() / self.width) as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        });
        written.expect("a canvas is a valid picture, and is written to memory");
        bytes
    }

    pub fn write(&mut self, text: &str, left: usize, top: usize) {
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
