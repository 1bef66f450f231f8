//! Options that no level can meet.

use super::options::{MAX_BOXES, MAX_SIDE};
use super::style::Style;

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
    #[error("the number of boxes must be from 1 to {MAX_BOXES}; the style depot takes more")]
    Boxes,
    /// The boxes, their goals and the player do not fit; this many boxes would.
    #[error("the boxes, their goals and the player do not fit; use a larger size, or at most {0} boxes")]
    Crowded(usize),
    /// The band with this name holds no value that a level can have.
    #[error("no level can lie in the band of {0}")]
    Band(&'static str),
    /// The number of boxes is out of this style's range.
    #[error("the style {0} takes from {least} to {most} boxes", least = .0.boxes().start(), most = .0.boxes().end())]
    StyleBoxes(Style),
    /// The size is too small for this style with this many boxes.
    #[error("the size is too small for the style {0} with {1} boxes; use a larger size or fewer boxes")]
    StyleSize(Style, usize),
    /// A room has this many goals drawn in it, which is more than the boxes.
    #[error("a room has {0} goals, which is more than the number of boxes")]
    RoomGoals(usize),
    /// Options do not go together, for this reason.
    #[error("{0}")]
    Conflict(&'static str),
}
