//! Positions on a grid, and the four ways to leave one.

/// Clockwise from the top. Also names the sides of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        match index & 3 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::from_index(self.index() ^ 2)
    }

    /// The direction's letter in LURD.
    #[inline(always)]
    pub const fn letter(self) -> u8 {
        b"urdl"[self.index()]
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

/// A position: `x` counts from the left and `y` from the top. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u32);

impl Cell {
    #[inline(always)]
    pub const fn new(x: usize, y: usize) -> Self {
        Self((y << 16 | x) as u32)
    }

    #[inline(always)]
    pub const fn x(self) -> usize {
        (self.0 & 0xFFFF) as usize
    }

    #[inline(always)]
    pub const fn y(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// The position in a table that holds rows of `width` one after another.
    #[inline(always)]
    pub const fn index(self, width: usize) -> usize {
        self.y() * width + self.x()
    }

    /// The neighbour. Floor never lies on a grid's edge, so a floor cell has all four.
    #[inline(always)]
    pub const fn step(self, direction: Direction) -> Self {
        const OFFSETS: [i32; 4] = [-(1 << 16), 1, 1 << 16, -1];
        Self(self.0.wrapping_add_signed(OFFSETS[direction.index()]))
    }

    /// The direction in which `neighbour` lies.
    pub fn toward(self, neighbour: Self) -> Direction {
        let vertical = self.y() != neighbour.y();
        let forward = neighbour > self;
        [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]][usize::from(vertical)]
            [usize::from(forward)]
    }

    #[inline(always)]
    pub const fn manhattan(self, other: Self) -> usize {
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
