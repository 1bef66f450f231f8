//! What levels to make.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::band::Band;
use super::error::GenerateError;
use super::mix::Mix;
use super::outline::Outline;
use super::style::Style;
use super::{depot, goals};
use crate::geometry::Rect;
use crate::names::named_enum;

pub(super) const MAX_SIDE: usize = 256;
pub(super) const MAX_BOXES: usize = 8;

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
        /// The same shape in the style [`Style::Carved`], which is how Boxoban itself was made.
        BoxobanOriginal = "boxoban-original",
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
    /// From 1 to 8, unless the [`Style`] says otherwise.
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
    /// The most boxes that may start on goals.
    pub on_goal: Option<usize>,
    /// Whether the goals must touch one another.
    pub grouped_goals: bool,
    /// Whether the walls must mirror, left to right or top to bottom.
    pub mirrored: bool,
    /// Whether levels are [tidied](crate::Level::tidied). Puzzles and depots always are, unless the room is given.
    pub tidy: bool,
    /// The share of the draws, from 0 to 1, that give an unsolvable level. The bands hold for its
    /// [twin](crate::Draw::twin). The other draws give levels that have such a twin, so that the two kinds look alike.
    pub unsolvable: f64,
    /// See [`Self::add_band`].
    pub(crate) bands: Vec<Band>,
    /// See [`Self::mixed`]. It stands in for the size, the boxes and the style.
    pub(crate) mix: Option<Arc<Mix>>,
    /// The room that a mix has picked.
    pub(crate) room: Option<Outline>,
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
            on_goal: None,
            grouped_goals: false,
            mirrored: false,
            tidy: false,
            unsolvable: 0.0,
            bands: Vec::new(),
            mix: None,
            room: None,
        }
    }
}

impl From<Preset> for GenerateOptions {
    fn from(preset: Preset) -> Self {
        let (side, boxes) = match preset {
            Preset::Hdu => (9, 1),
            Preset::Leetcode => (22, 1),
            Preset::Boxoban | Preset::BoxobanOriginal => (10, 4),
        };
        let style = if preset == Preset::BoxobanOriginal { Style::Carved } else { Style::default() };
        Self { width: side, height: side, boxes, style, clear_goals: boxes > 1, ..Self::default() }
    }
}

impl GenerateOptions {
    /// These options with one style, size and number of boxes.
    pub fn shaped(self, style: Style, (width, height): (usize, usize), boxes: usize) -> Self {
        Self { width, height, boxes, style, mix: None, ..self }
    }

    /// The styles that its levels may have.
    pub fn styles_used(&self) -> Vec<Style> {
        let variants = self.variants();
        Style::ALL.iter().copied().filter(|&style| variants.iter().any(|variant| variant.style == style)).collect()
    }

    /// The width and the height that hold all of its levels.
    pub fn largest_size(&self) -> (usize, usize) {
        self.variants().iter().fold((0, 0), |(width, height), it| (width.max(it.width), height.max(it.height)))
    }

    /// The most boxes that a level may have.
    pub fn most_boxes(&self) -> usize {
        self.variants().iter().map(|variant| variant.boxes).max().unwrap_or(0)
    }

    /// The cells inside the outer wall.
    pub(crate) fn interior(&self) -> Rect {
        Rect { left: 1, top: 1, width: self.width.saturating_sub(2), height: self.height.saturating_sub(2) }
    }

    /// The most boxes that may start on goals.
    pub(crate) fn most_on_goals(&self) -> usize {
        if self.clear_goals { 0 } else { self.on_goal.unwrap_or(usize::MAX) }
    }

    /// Whether the user has drawn the walls and all the goals.
    pub(super) fn has_fixed_layout(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.goals.len() == self.boxes)
    }

    /// Whether a level may come out smaller than the size.
    pub fn is_trimmed(&self) -> bool {
        self.tidy || self.style.is_crafted() && self.room.is_none()
    }

    /// Whether a band starts beyond all that a draw could give, so that no draw need be tried.
    ///
    /// A shortest solution never repeats a position, which bounds it for few boxes.
    pub(crate) fn is_plainly_out_of_reach(&self) -> bool {
        if let Some(mix) = &self.mix {
            return mix.corners().all(|pick| pick.applied_to(self).is_plainly_out_of_reach());
        }
        let cells = self.interior().area() as f64;
        let box_sets = (0..self.boxes).fold(1.0, |sets, placed| sets * (cells - placed as f64) / (placed + 1) as f64);
        let most_pushes = (4.0 * self.boxes as f64 * box_sets).min(DEEPEST_A_CELL * cells);
        let most_moves = cells * box_sets.min(most_pushes);
        let exceeds =
            |band: &Option<RangeInclusive<u64>>, most| band.as_ref().is_some_and(|band| *band.start() as f64 > most);
        // No box of a depot is hauled further than once across and back.
        let most_hauled = (2 * self.boxes * (self.width + self.height)) as f64;
        exceeds(&self.pushes, most_pushes)
            || exceeds(&self.moves, most_moves)
            || self.style == Style::Depot && exceeds(&self.pushes, most_hauled)
            || self.bands.iter().any(|band| band.is_beyond(most_pushes, cells * box_sets))
    }

    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        match &self.mix {
            Some(mix) => mix.check(self),
            None => self.check_shape().and(self.check_conflicts()).and_then(|()| self.check_bands()),
        }
    }

    fn check_shape(&self) -> Result<(), GenerateError> {
        let (long, short) = (self.width.max(self.height), self.width.min(self.height));
        let (cells, goals) = self.room.as_ref().map_or((None, 0), |room| (Some(room.floor.count()), room.goals.len()));
        let cells = || cells.unwrap_or_else(|| self.interior().area());
        let is_roomy = || self.room.is_some() || self.style.has_room(self.interior(), self.boxes);
        let takes_boxes = self.style.boxes().contains(&self.boxes);
        Err(match () {
            () if long > MAX_SIDE => GenerateError::TooLarge,
            () if long < 5 || short < 3 => GenerateError::TooSmall,
            () if !takes_boxes && self.style.is_crafted() => GenerateError::StyleBoxes(self.style),
            () if !takes_boxes => GenerateError::Boxes,
            () if goals > self.boxes => GenerateError::RoomGoals(goals),
            () if cells() <= 2 * self.boxes => GenerateError::Crowded((cells() - 1) / 2),
            () if !is_roomy() => GenerateError::StyleSize(self.style, self.boxes),
            () => return Ok(()),
        })
    }

    fn check_conflicts(&self) -> Result<(), GenerateError> {
        let (is_depot, room) = (self.style == Style::Depot, self.room.as_ref());
        Err(GenerateError::Conflict(match () {
            () if !(0.0..=1.0).contains(&self.unsolvable) => "the share of unsolvable levels must be from 0 to 1",
            () if is_depot && self.unsolvable > 0.0 => "depots are too large to be proved unsolvable",
            () if is_depot && (self.moves.is_some() || self.needs_metrics()) => {
                "depots are too large for a band on moves or on a measure; use one on pushes"
            }
            () if is_depot && room.is_some_and(|room| !depot::fits(room.floor.bounds())) => {
                "a depot's room may span at most 4,096 cells"
            }
            () if self.mirrored && room.is_some_and(|room| !room.is_mirrored()) => "a room's walls do not mirror",
            () if self.grouped_goals && room.is_some_and(|room| !goals::are_grouped(&room.goals)) => {
                "the goals that are drawn in a room do not touch one another"
            }
            () => return Ok(()),
        }))
    }

    fn check_bands(&self) -> Result<(), GenerateError> {
        let least = |band: &Option<RangeInclusive<u64>>| band.as_ref().map_or(0, |band| *band.start());
        let misses = |band: &Option<RangeInclusive<u64>>, floor: u64| {
            band.as_ref().is_some_and(|band| band.is_empty() || *band.end() < floor)
        };
        let fewest = self.boxes_that_move() as u64;
        Err(GenerateError::Band(match self.bands.iter().find(|band| !band.is_possible(self)) {
            _ if misses(&self.pushes, fewest) => "pushes",
            _ if misses(&self.moves, fewest.max(least(&self.pushes))) => "moves",
            _ if self.difficulty.as_ref().is_some_and(|band| band.is_empty() || *band.start() == f64::INFINITY) => {
                "difficulty"
            }
            Some(band) => band.column,
            None => return Ok(()),
        }))
    }

    /// The fewest boxes that a solution moves.
    pub(super) fn boxes_that_move(&self) -> usize {
        let is_plain = Style::PLAIN.contains(&self.style);
        if is_plain { self.boxes.saturating_sub(self.most_on_goals()).max(1) } else { self.boxes }
    }
}
