//! What levels to make.

use std::ops::RangeInclusive;

use super::Style;
use crate::geometry::Rect;
use crate::names::named_enum;

const MAX_SIDE: usize = 256;
const MAX_BOXES: usize = 8;

/// Pushes a cell that no climb comes near: the levels of `data/deep.csv` have fewer than two.
const DEEPEST_A_CELL: f64 = 100.0;

named_enum! {
    /// The shape of the levels that a well-known problem or data set has.
    pub enum Preset("preset") {
        /// 9x9 with one box.
        Hdu = "hdu",
        /// 22x22 with one box.
        Leetcode = "leetcode",
        /// 10x10 with four boxes, none of which starts on a goal.
        Boxoban = "boxoban",
    }
}

/// Settings for a [`Generator`](crate::Generator). Start from the default or a [`Preset`], and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// Cells in a row, with the outer wall: at most 256.
    pub width: usize,
    /// Rows, with the outer wall: at most 256.
    pub height: usize,
    /// From 1 to 8.
    pub boxes: usize,
    /// How the rooms look.
    pub style: Style,
    /// Whether no box may start on a goal. The player never does.
    pub clear_goals: bool,
    /// A band for the fewest pushes. End it at `u64::MAX` to leave it open.
    pub pushes: Option<RangeInclusive<u64>>,
    /// A band for the fewest moves.
    pub moves: Option<RangeInclusive<u64>>,
    /// A band for [`Metrics::difficulty`](crate::Metrics::difficulty). End it at infinity to leave it open.
    pub difficulty: Option<RangeInclusive<f64>>,
}

/// 12x12 rooms with one box.
impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            width: 12,
            height: 12,
            boxes: 1,
            style: Style::default(),
            clear_goals: false,
            pushes: None,
            moves: None,
            difficulty: None,
        }
    }
}

impl From<Preset> for GenerateOptions {
    fn from(preset: Preset) -> Self {
        let (side, boxes) = match preset {
            Preset::Hdu => (9, 1),
            Preset::Leetcode => (22, 1),
            Preset::Boxoban => (10, 4),
        };
        Self { width: side, height: side, boxes, clear_goals: preset == Preset::Boxoban, ..Self::default() }
    }
}

/// Options that no level can meet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A side is too long.
    #[error("the size is too large: a side may have at most {MAX_SIDE} cells")]
    TooLarge,
    /// There is no room for a push.
    #[error("the size is too small: with its outer wall, the smallest level is 5x3")]
    TooSmall,
    /// The number of boxes is out of range.
    #[error("the number of boxes must be from 1 to {MAX_BOXES}")]
    Boxes,
    /// The boxes, their goals and the player do not fit; this many boxes would.
    #[error("the boxes, their goals and the player do not fit; use a larger size, or at most {0} boxes")]
    Crowded(usize),
    /// The band with this name holds no value that a level can have.
    #[error("no level can lie in the band of {0}")]
    Band(&'static str),
}

impl GenerateOptions {
    /// The cells inside the outer wall.
    pub(crate) fn interior(&self) -> Rect {
        Rect { left: 1, top: 1, width: self.width.saturating_sub(2), height: self.height.saturating_sub(2) }
    }

    /// Whether a band starts beyond all that a draw could give, so that no draw need be tried.
    ///
    /// A shortest solution never repeats a position, which bounds it for few boxes.
    pub(crate) fn is_plainly_out_of_reach(&self) -> bool {
        let cells = self.interior().area() as f64;
        let box_sets = (0..self.boxes).fold(1.0, |sets, placed| sets * (cells - placed as f64) / (placed + 1) as f64);
        let most_pushes = (4.0 * self.boxes as f64 * box_sets).min(DEEPEST_A_CELL * cells);
        let most_moves = cells * box_sets.min(most_pushes);
        let exceeds =
            |band: &Option<RangeInclusive<u64>>, most| band.as_ref().is_some_and(|band| *band.start() as f64 > most);
        exceeds(&self.pushes, most_pushes) || exceeds(&self.moves, most_moves)
    }

    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        let (long, short) = (self.width.max(self.height), self.width.min(self.height));
        let least = |band: &Option<RangeInclusive<u64>>| band.as_ref().map_or(0, |band| *band.start());
        let misses = |band: &Option<RangeInclusive<u64>>, floor: u64| {
            band.as_ref().is_some_and(|band| band.is_empty() || *band.end() < floor)
        };
        let fewest = if self.clear_goals { self.boxes as u64 } else { 1 };
        Err(match () {
            () if long > MAX_SIDE => GenerateError::TooLarge,
            () if long < 5 || short < 3 => GenerateError::TooSmall,
            () if !(1..=MAX_BOXES).contains(&self.boxes) => GenerateError::Boxes,
            () if self.interior().area() <= 2 * self.boxes => GenerateError::Crowded((self.interior().area() - 1) / 2),
            () if misses(&self.pushes, fewest) => GenerateError::Band("pushes"),
            () if misses(&self.moves, fewest.max(least(&self.pushes))) => GenerateError::Band("moves"),
            () if self.difficulty.as_ref().is_some_and(|band| band.is_empty() || *band.start() == f64::INFINITY) => {
                GenerateError::Band("difficulty")
            }
            () => return Ok(()),
        })
    }
}
