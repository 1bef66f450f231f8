//! A level whose pieces can be moved about by number.

use crate::geometry::{Cell, Direction, Rect, Symmetry};
use crate::level::tile::{BOX, GOAL, PLAYER, WALL};
use crate::level::{Draft, Level};

#[derive(Clone)]
pub(super) struct Case {
    /// The walls alone. The outermost rows and columns are always wall.
    room: Draft,
    /// The player, then each box followed by a goal. They may clash, and keep their numbers as they move.
    pub pieces: Vec<Cell>,
}

impl Case {
    /// A room with no pieces, and this many free cells across and down.
    pub fn empty(width: usize, height: usize) -> Self {
        let mut room = Draft::filled(width + 2, height + 2, WALL).expect("a case is no larger than a level");
        room.interior().cells().for_each(|cell| room[cell] = 0);
        Self { room, pieces: Vec::new() }
    }

    pub fn of(level: &Level) -> Self {
        let mut case = Self::empty(level.width() - 2, level.height() - 2);
        let interior = case.interior();
        let holding = |flag: u8| interior.cells().filter(move |&cell| level.flags(cell) & flag != 0);
        holding(WALL).for_each(|cell| case.set_wall(cell, true));
        case.pieces.push(level.player());
        case.pieces.extend(holding(BOX).zip(holding(GOAL)).flat_map(<[Cell; 2]>::from));
        case
    }

    pub fn interior(&self) -> Rect {
        self.room.interior()
    }

    /// The cell of the interior that has `number` others before it in reading order.
    pub fn cell(&self, number: usize) -> Cell {
        let width = self.interior().width;
        Cell::new(1 + number % width, 1 + number / width)
    }

    pub fn box_count(&self) -> usize {
        self.pieces.len() / 2
    }

    pub fn boxes(&self) -> impl Iterator<Item = Cell> {
        self.pieces[1..].iter().step_by(2).copied()
    }

    pub fn goals(&self) -> impl Iterator<Item = Cell> {
        self.pieces.iter().skip(2).step_by(2).copied()
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.room[cell] == WALL
    }

    pub fn set_wall(&mut self, cell: Cell, is_wall: bool) {
        self.room[cell] = if is_wall { WALL } else { 0 };
    }

    /// Moves a piece, and clears any wall from its place.
    pub fn place(&mut self, piece: usize, cell: Cell) {
        self.pieces[piece] = cell;
        self.set_wall(cell, false);
    }

    /// The neighbour of `cell`, unless that is in the outer wall.
    pub fn beside(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        Some(cell.step(direction)).filter(|&next| self.interior().contains(next))
    }

    /// The level, unless pieces clash. Only with `stacking` may a box or the player stand on a goal.
    pub fn level(&self, stacking: bool) -> Option<Level> {
        let mut draft = self.room.clone();
        let goals = self.goals().map(|cell| (cell, GOAL));
        for (cell, flag) in goals.chain([(self.pieces[0], PLAYER)]).chain(self.boxes().map(|cell| (cell, BOX))) {
            let is_stacked = stacking && draft[cell] == GOAL && flag != GOAL;
            if draft[cell] != 0 && !is_stacked {
                return None;
            }
            draft[cell] |= flag;
        }
        draft.check().ok()
    }

    /// The case with rows and columns swapped, so that what works on rows works on columns.
    pub fn transposed(&self) -> Self {
        let turn = |&cell: &Cell| Symmetry::Transpose.cell(cell, self.room.width, self.room.height);
        Self { room: self.room.transformed(Symmetry::Transpose), pieces: self.pieces.iter().map(turn).collect() }
    }

    /// The case without `count` rows of its interior, of which `first` come before them.
    ///
    /// Their pieces move to the next row, or to the one before.
    pub fn without_rows(&self, first: usize, count: usize, upward: bool) -> Option<Self> {
        let left = self.interior().height.checked_sub(count).filter(|&left| left > 0 && first <= left)?;
        let mut case = self.clone();
        case.room.cells.drain((first + 1) * self.room.width..(first + 1 + count) * self.room.width);
        case.room.height -= count;
        for (piece, cell) in self.pieces.iter().enumerate() {
            let row = match cell.y() - 1 {
                row if row < first => row,
                row if row >= first + count => row - count,
                _ => first.saturating_sub(usize::from(upward)).min(left - 1),
            };
            case.place(piece, Cell::new(cell.x(), row + 1));
        }
        Some(case)
    }
}
