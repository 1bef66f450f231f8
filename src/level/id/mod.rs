//! The stable id of a level. `docs/columns.md` specifies it; stored corpora depend on every detail.

mod any_size;
mod codes;
mod small;

use std::fmt;
use std::str::FromStr;

use xxhash_rust::xxh3::{xxh3_128, xxh3_128_with_seed};

use super::{Draft, Level};
use crate::geometry::Symmetry;

const DIGITS: &[u8; 16] = b"0123456789abcdef";

/// A 96-bit hash of a level, written as `s` and 24 hexadecimal digits.
///
/// Levels that differ only by turning, mirroring, padding or a walk of the player have the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id([u8; 12]);

impl Id {
    pub(super) fn of(level: &Level) -> Self {
        let bounds = level.outliers().iter().fold(level.bounds(), |bounds, &cell| bounds.including(cell));
        let hash = if small::fits(bounds) { small::hash(level, bounds) } else { any_size::hash(level, bounds) };
        Self::from_hash(hash)
    }

    /// The hash of the floor with these flags of its cells, in the orientation in which that is least.
    pub(super) fn of_floor(level: &Level, flags: u8) -> Self {
        let bounds = level.bounds();
        let code = |cell| if level.floor.contains(cell) { 1 | level.flags(cell) & flags } else { 0 };
        let room = Draft { width: bounds.width, height: bounds.height, cells: bounds.cells().map(code).collect() };
        let hash = |symmetry| {
            let turned = room.transformed(symmetry);
            xxh3_128_with_seed(&turned.cells, turned.width as u64)
        };
        // The least of eight is no longer evenly spread, which a split needs.
        Self::of_bytes(&Symmetry::ALL.map(hash).into_iter().fold(u128::MAX, u128::min).to_le_bytes())
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self::from_hash(xxh3_128(bytes))
    }

    fn from_hash(hash: u128) -> Self {
        Self(hash.to_be_bytes()[..12].try_into().expect("twelve bytes"))
    }

    /// The hash, in the order in which it is written.
    pub fn to_bytes(self) -> [u8; 12] {
        self.0
    }

    pub(crate) fn text(self) -> String {
        let mut text = [b's'; 25];
        for (at, byte) in self.0.into_iter().enumerate() {
            text[2 * at + 1] = DIGITS[usize::from(byte >> 4)];
            text[2 * at + 2] = DIGITS[usize::from(byte & 15)];
        }
        String::from_utf8(text.into()).expect("the digits are ASCII")
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.text())
    }
}

/// Text that is not an [`Id`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an id is `s` and 24 hexadecimal digits")]
#[non_exhaustive]
pub struct ParseIdError;

impl FromStr for Id {
    type Err = ParseIdError;

    fn from_str(text: &str) -> Result<Self, ParseIdError> {
        let digits = text.strip_prefix('s').filter(|rest| rest.len() == 24 && !rest.starts_with('+'));
        let number = digits.and_then(|digits| u128::from_str_radix(digits, 16).ok()).ok_or(ParseIdError)?;
        Ok(Self(number.to_be_bytes()[4..].try_into().expect("twelve bytes")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GenerateOptions, Generator, Style};

    #[test]
    fn small_boards_hash_as_any_others_do() {
        for (width, height, boxes) in
            [(5, 3, 1), (5, 5, 1), (7, 7, 2), (10, 10, 4), (18, 18, 1), (18, 6, 2), (9, 12, 3)]
        {
            let options = GenerateOptions::default().shaped(Style::Rooms, (width, height), boxes);
            let mut generator = Generator::new(options, 3).unwrap();
            for level in (0..30).filter_map(|index| generator.draw(index).level) {
                for turned in Symmetry::ALL.iter().map(|&symmetry| level.transformed(symmetry)) {
                    assert_eq!(small::hash(&turned, turned.bounds()), any_size::hash(&turned, turned.bounds()));
                }
            }
        }
    }
}
