//! What the readers and the writer of PDDL share: the domain, the names of cells and directions, and plans.

pub(crate) mod plan;

use crate::geometry::Direction;

/// The domain of the problems that we write.
pub const PDDL_DOMAIN: &str = include_str!("domain.pddl");

/// What starts the comment that holds a problem's title.
pub(super) const TITLE: &str = "; Title: ";

/// A cell's column and row, as its name numbers them.
pub(super) type Place = (i32, i32);

/// Reads `pos-COLUMN-ROW`, as in the competitions of 2008 and 2011, or `loc_ROW_COLUMN`, as in that of 2023.
pub(super) fn place(name: &str) -> Option<Place> {
    let numbers = |prefix: &str, joint: char| {
        let (first, second) = name.strip_prefix(prefix)?.split_once(joint)?;
        Some((i32::from(first.parse::<u16>().ok()?), i32::from(second.parse::<u16>().ok()?)))
    };
    numbers("pos-", '-').or_else(|| numbers("loc_", '_').map(|(row, column)| (column, row)))
}

pub(super) fn beside((column, row): Place, direction: Direction) -> Place {
    match direction {
        Direction::Up => (column, row - 1),
        Direction::Right => (column + 1, row),
        Direction::Down => (column, row + 1),
        Direction::Left => (column - 1, row),
    }
}

pub(super) fn direction_name(direction: Direction) -> &'static str {
    ["up", "right", "down", "left"][direction.index()]
}

/// Reads `dir-up` or `up`.
pub(super) fn direction(name: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| direction_name(direction) == name.trim_start_matches("dir-"))
}
