//! Places on a grid, and the four ways to leave one.

/// A way to move.
///
/// ```
/// use sokomill::Direction;
///
/// assert_eq!(Direction::from_letter('L').map(Direction::opposite), Some(Direction::Right));
/// assert_eq!(String::from_iter(Direction::ALL.map(Direction::letter)), "urdl");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the last column.
    Right,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
}

impl Direction {
    /// Clockwise from the top.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction that a letter of LURD names, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }

    /// The direction's small letter in LURD.
    #[inline(always)]
    pub const fn letter(self) -> char {
        b"urdl"[self.index()] as char
    }

    /// The way back.
    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::from_index(self.index() ^ 2)
    }

    /// [`Self::from_letter`] with no branch, for a byte that is known to be one of LURD.
    #[inline(always)]
    pub(crate) const fn from_valid_letter(letter: u8) -> Self {
        // The four letters differ in these three bits: d is 1, l is 3, r is 4 and u is 5.
        const BY_BITS: [usize; 8] = [0, 2, 0, 3, 1, 0, 0, 0];
        Self::from_index(BY_BITS[(letter >> 2 & 7) as usize])
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        match index & 3 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

/// An array with one value for each direction.
///
/// Unlike `Direction::ALL.map`, it is always inlined, so each value is compiled for its own direction
/// and with the instructions that [`accelerated`](super::cpu::accelerated) chose.
macro_rules! each_way {
    (|$way:ident| $value:expr) => {
        $crate::geometry::each_way!($way, $value, Up Right Down Left)
    };
    ($way:ident, $value:expr, $($name:ident)+) => {
        [$({
            let $way = $crate::geometry::Direction::$name;
            $value
        }),+]
    };
}
pub(crate) use each_way;

/// A place on a board. Cells sort in reading order.
///
/// ```
/// let level: sokomill::Level = "
/// ######
/// ##@$.#
/// ######".parse()?;
/// assert_eq!((level.player().x(), level.player().y()), (1, 1));
/// assert_eq!(level.goal_cells()[0].x(), 3);
/// # Ok::<(), sokomill::LevelError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

impl std::fmt::Debug for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Cell").field("x", &self.x()).field("y", &self.y()).finish()
    }
}

impl Cell {
    #[inline(always)]
    pub(crate) const fn new(x: usize, y: usize) -> Self {
        Self((y << 16 | x) as u32)
    }

    /// The column, from 0 at the left.
    #[inline(always)]
    pub const fn x(self) -> usize {
        (self.0 & 0xFFFF) as usize
    }

    /// The row, from 0 at the top.
    #[inline(always)]
    pub const fn y(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// The position in a table that holds rows of `width` one after another.
    #[inline(always)]
    pub(crate) const fn index(self, width: usize) -> usize {
        self.y() * width + self.x()
    }

    /// The neighbour. Floor never lies on a grid's edge, so a floor cell has all four.
    #[inline(always)]
    pub(crate) const fn step(self, direction: Direction) -> Self {
        const OFFSETS: [i32; 4] = [-(1 << 16), 1, 1 << 16, -1];
        Self(self.0.wrapping_add_signed(OFFSETS[direction.index()]))
    }

    /// The direction in which `neighbour` lies.
    pub(crate) fn toward(self, neighbour: Self) -> Direction {
        let vertical = self.y() != neighbour.y();
        let forward = neighbour > self;
        [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]][usize::from(vertical)]
            [usize::from(forward)]
    }

    #[inline(always)]
    pub(crate) const fn manhattan(self, other: Self) -> usize {
        self.x().abs_diff(other.x()) + self.y().abs_diff(other.y())
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub const fn right(self) -> usize {
        self.left + self.width
    }

    pub const fn bottom(self) -> usize {
        self.top + self.height
    }

    pub const fn area(self) -> usize {
        self.width * self.height
    }

    pub const fn contains(self, cell: Cell) -> bool {
        cell.x() >= self.left && cell.x() < self.right() && cell.y() >= self.top && cell.y() < self.bottom()
    }

    /// The smallest rectangle that holds this one and `cell`.
    pub fn including(self, cell: Cell) -> Self {
        let (left, top) = (self.left.min(cell.x()), self.top.min(cell.y()));
        Self { left, top, width: self.right().max(cell.x() + 1) - left, height: self.bottom().max(cell.y() + 1) - top }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom()).flat_map(move |y| (self.left..self.right()).map(move |x| Cell::new(x, y)))
    }
}
