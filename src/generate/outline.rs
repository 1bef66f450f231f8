//! A room of the user's own.

use std::fmt;
use std::str::FromStr;

use super::limits::MAX_SIDE;
use super::mirror::Mirror;
use crate::geometry::{Cell, Plane, Rect};
use crate::names::serde_as_text;

/// Walls, and perhaps goals, in which levels are to be made.
///
/// It is parsed from XSB rows, parted by line breaks or `|`. Boxes are ignored. The floor is the region that holds the
/// player, or without one the largest that the walls close in.
///
/// ```
/// use sokomill::{GenerateOptions, Generator};
///
/// let mut options = GenerateOptions::default();
/// options.rooms.push("#######|#_____#|#__.__#|#_____#|#######".parse()?);
/// let level = Generator::new(options, 1)?.draw(0).level.unwrap();
/// assert_eq!((level.floor(), level.boxes()), (15, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    pub(super) size: (usize, usize),
    pub(super) walls: Plane,
    pub(super) floor: Plane,
    pub(super) goals: Vec<Cell>,
}

/// Text that is not an [`Outline`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OutlineError {
    /// A side is too long.
    #[error("the room is too large: a side may have at most {MAX_SIDE} cells")]
    TooLarge,
    /// This character is no symbol of XSB.
    #[error("the room has the unknown symbol {0:?}")]
    Symbol(char),
    /// The floor runs out to the edge, or there is none.
    #[error("the walls close in no floor; close the wall")]
    Unclosed,
    /// A goal is not on the floor.
    #[error("the goal at row {}, column {} is cut off from the floor", .0.y() + 1, .0.x() + 1)]
    Goal(Cell),
}

impl FromStr for Outline {
    type Err = OutlineError;

    fn from_str(text: &str) -> Result<Self, OutlineError> {
        let rows: Vec<_> = text.split(['|', '\n']).map(str::trim_end).filter(|row| !row.is_empty()).collect();
        let (width, height) = (rows.iter().map(|row| row.len()).max().ok_or(OutlineError::Unclosed)?, rows.len());
        if width.max(height) > MAX_SIDE {
            return Err(OutlineError::TooLarge);
        }
        let (mut walls, mut goals, mut player) = (Plane::new(width, height), Vec::new(), None);
        for (y, row) in rows.iter().enumerate() {
            for (x, symbol) in row.char_indices() {
                if !"#.*+$@ _-".contains(symbol) {
                    return Err(OutlineError::Symbol(symbol));
                }
                let cell = Cell::new(x, y);
                walls.set(cell, symbol == '#');
                goals.extend(".*+".contains(symbol).then_some(cell));
                player = player.or("@+".contains(symbol).then_some(cell));
            }
        }
        let floor =
            floor_within(&walls, Rect { left: 0, top: 0, width, height }, player).ok_or(OutlineError::Unclosed)?;
        match goals.iter().find(|&&goal| !floor.contains(goal)) {
            Some(&goal) => Err(OutlineError::Goal(goal)),
            None => Ok(Self { size: (width, height), walls, floor, goals }),
        }
    }
}

/// The largest region that stays clear of the edge of `whole`, and holds the player if there is one.
fn floor_within(walls: &Plane, whole: Rect, player: Option<Cell>) -> Option<Plane> {
    let mut open = walls.blank();
    whole.cells().for_each(|cell| open.set(cell, !walls.contains(cell)));
    let regions = std::iter::from_fn(|| {
        let region = open.region(open.nth(0)?);
        region.for_each(|cell| open.set(cell, false));
        Some(region)
    });
    let is_closed = |bounds: Rect| {
        bounds.left.min(bounds.top) > 0 && bounds.right() < whole.width && bounds.bottom() < whole.height
    };
    let fitting =
        regions.filter(|region| is_closed(region.bounds()) && player.is_none_or(|cell| region.contains(cell)));
    fitting.max_by_key(Plane::count)
}

impl Outline {
    pub(super) fn is_mirrored(&self) -> bool {
        Mirror::both(self.floor.bounds()).iter().any(|mirror| mirror.holds(&self.floor))
    }
}

/// Writes the rows joined by `|`, with a player to mark the floor.
impl fmt::Display for Outline {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = self.floor.nth(0);
        let symbol = |cell| match (self.goals.contains(&cell), player == Some(cell)) {
            _ if self.walls.contains(cell) => '#',
            (true, true) => '+',
            (true, false) => '.',
            (false, true) => '@',
            (false, false) => '_',
        };
        let row = |y| (0..self.size.0).map(|x| symbol(Cell::new(x, y))).collect::<String>();
        out.write_str(&(0..self.size.1).map(row).collect::<Vec<_>>().join("|"))
    }
}

serde_as_text!(Outline);
