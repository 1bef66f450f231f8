//! The eight ways to turn and mirror a grid.

use super::cell::{Cell, Direction};

/// One of the eight ways to turn and mirror a level. None changes its [id](crate::Level::id) or its optimum.
///
/// ```
/// use sokomill::{Direction, Level, Symmetry};
///
/// let level: Level = "
/// ######
/// ##@$.#
/// ######".parse()?;
/// let turned = level.transformed(Symmetry::Clockwise);
/// assert_eq!(turned.board(), "###|#@#|#$#|#.#|###");
/// assert_eq!(Symmetry::Clockwise.direction(Direction::Right), Direction::Down);
/// # Ok::<(), sokomill::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Changes nothing.
    #[default]
    Identity,
    /// A quarter turn to the right.
    Clockwise,
    /// Half a turn.
    HalfTurn,
    /// A quarter turn to the left.
    Anticlockwise,
    /// Swaps left and right.
    MirrorLeftRight,
    /// Swaps top and bottom.
    MirrorTopBottom,
    /// Swaps rows and columns. The top left corner stays.
    Transpose,
    /// Swaps rows and columns. The top right corner stays.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, starting with [`Self::Identity`].
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Clockwise,
        Self::HalfTurn,
        Self::Anticlockwise,
        Self::MirrorLeftRight,
        Self::MirrorTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            own_inverse => own_inverse,
        }
    }

    /// What a move in `direction` becomes.
    pub fn direction(self, direction: Direction) -> Direction {
        let middle = Cell::new(1, 1);
        middle.toward(self.cell(middle.step(direction), 3, 3))
    }

    /// What the letters of `moves` become, each in its own case. All else stays.
    pub(crate) fn letters(self, moves: &str) -> impl Iterator<Item = char> {
        moves.chars().map(move |old| match Direction::from_letter(old).map(|way| self.direction(way).letter()) {
            Some(letter) if old.is_ascii_uppercase() => letter.to_ascii_uppercase(),
            letter => letter.unwrap_or(old),
        })
    }

    /// The width and the height that a grid has afterwards.
    pub(crate) fn size(self, width: usize, height: usize) -> (usize, usize) {
        let is_swapped = matches!(self, Self::Clockwise | Self::Anticlockwise | Self::Transpose | Self::AntiTranspose);
        if is_swapped { (height, width) } else { (width, height) }
    }

    /// Where `cell` of a grid of this size goes.
    pub(crate) fn cell(self, cell: Cell, width: usize, height: usize) -> Cell {
        let (from_left, from_top) = (cell.x(), cell.y());
        let (from_right, from_bottom) = (width - 1 - from_left, height - 1 - from_top);
        match self {
            Self::Identity => cell,
            Self::Clockwise => Cell::new(from_bottom, from_left),
            Self::HalfTurn => Cell::new(from_right, from_bottom),
            Self::Anticlockwise => Cell::new(from_top, from_right),
            Self::MirrorLeftRight => Cell::new(from_right, from_top),
            Self::MirrorTopBottom => Cell::new(from_left, from_bottom),
            Self::Transpose => Cell::new(from_top, from_left),
            Self::AntiTranspose => Cell::new(from_bottom, from_right),
        }
    }
}
