//! What one draw is to make.

use super::bands::DrawBands;
use super::outline::Outline;
use crate::geometry::Rect;

/// One size, number of boxes and room, with the rules and the bands that the level must keep to.
#[derive(Clone, Copy)]
pub(super) struct Spec<'a> {
    pub width: usize,
    pub height: usize,
    pub boxes: usize,
    /// The user's own room.
    pub room: Option<&'a Outline>,
    /// The most boxes that may start on goals.
    pub most_on_goals: usize,
    pub grouped_goals: bool,
    pub mirrored: bool,
    /// Whether the level is tidied and cut to fit, so that it may come out smaller than the size.
    pub is_trimmed: bool,
    /// The share of the draws that give an unsolvable level.
    pub unsolvable: f64,
    pub bands: &'a DrawBands,
}

impl Spec<'_> {
    /// The cells inside the outer wall.
    pub fn interior(&self) -> Rect {
        Rect { left: 1, top: 1, width: self.width.saturating_sub(2), height: self.height.saturating_sub(2) }
    }

    /// Whether the user has drawn the walls and all the goals.
    pub fn has_fixed_layout(&self) -> bool {
        self.room.is_some_and(|room| room.goals.len() == self.boxes)
    }
}
