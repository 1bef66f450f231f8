//! Options that no level can meet.

use std::ops::RangeInclusive;

use super::limits::MAX_SIDE;
use crate::names::UnknownName;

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
    /// The style with this name takes only these numbers of boxes.
    #[error("in the style {0}, the number of boxes must be from {least} to {most}", least = .1.start(), most = .1.end())]
    Boxes(&'static str, RangeInclusive<usize>),
    /// The boxes, their goals and the player do not fit; this many boxes would.
    #[error("the boxes, their goals and the player do not fit; use a larger size, or at most {0} boxes")]
    Crowded(usize),
    /// The size is too small for the style with this name, with this many boxes.
    #[error("the size is too small for the style {0} with {1} boxes; use a larger size or fewer boxes")]
    StyleSize(&'static str, usize),
    /// A room has this many goals drawn in it, which is more than the boxes.
    #[error("a room has {0} goals, which is more than the number of boxes")]
    RoomGoals(usize),
    /// A band is on a column that drawn levels do not have.
    #[error(transparent)]
    Column(#[from] UnknownName),
    /// The band with this name holds none of the values that a level can have.
    #[error("no level can lie in the band of {0}: with this size, style, boxes and bands, that is {reach}", reach = reach(.1))]
    Band(&'static str, RangeInclusive<usize>),
    /// Options do not go together, for this reason.
    #[error("{0}")]
    Conflict(&'static str),
}

fn reach(values: &RangeInclusive<usize>) -> String {
    match (*values.start(), *values.end()) {
        (least, usize::MAX) => format!("at least {least}"),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("from {least} to {most}"),
    }
}
