//! A position as a few numbers, for tables that hold many of one room.

use smallvec::SmallVec;

use super::draft::Draft;
use super::tile::{BOX, PLAYER};
use super::{Level, Position, Step};
use crate::geometry::{Cell, Direction};

/// The player and the boxes on the floor. Only a level of the same room says what they mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    pub player: Cell,
    /// In reading order.
    pub boxes: SmallVec<[Cell; 4]>,
}

impl Placement {
    pub fn start(level: &Level) -> Self {
        Self { player: level.player(), boxes: SmallVec::from_slice(level.box_cells()) }
    }

    pub fn of(position: &Position, room: &Level) -> Self {
        Self {
            player: position.player(),
            boxes: position.box_cells().filter(|&cell| room.floor.contains(cell)).collect(),
        }
    }

    pub fn is_solved(&self, room: &Level) -> bool {
        self.boxes[..] == *room.goal_cells() && !room.has_stranded_piece()
    }

    /// The placement after a move, unless that is blocked.
    #[inline]
    pub fn after(&self, direction: Direction, room: &Level) -> Option<(Self, Step)> {
        let player = Some(self.player.step(direction)).filter(|&cell| room.floor.contains(cell))?;
        // A copy of known length needs no call.
        let mut boxes =
            self.boxes[..].try_into().map_or_else(|_| SmallVec::from_slice(&self.boxes), SmallVec::from_buf);
        let Some(pushed) = boxes.iter().position(|&cell| cell == player) else {
            return Some((Self { player, boxes }, Step::Walk));
        };
        let beyond = player.step(direction);
        boxes[pushed] = Some(beyond).filter(|cell| room.floor.contains(*cell) && !self.boxes.contains(cell))?;
        boxes.sort_unstable();
        Some((Self { player, boxes }, Step::Push))
    }

    /// The level that starts here.
    pub fn to_level(&self, room: &Level) -> Level {
        self.draft(room).check().expect("legal moves keep a level valid")
    }

    /// [`Level::board`] of the level that starts here.
    pub fn board(&self, room: &Level) -> String {
        self.draft(room).board()
    }

    fn draft(&self, room: &Level) -> Draft {
        let mut draft = Draft::from(room);
        draft[room.player()] ^= PLAYER;
        room.box_cells().iter().chain(&self.boxes).for_each(|&cell| draft[cell] ^= BOX);
        draft[self.player] ^= PLAYER;
        draft
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + if self.boxes.spilled() { size_of_val(&self.boxes[..]) + 16 } else { 0 }
    }
}
