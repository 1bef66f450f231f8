//! Changes to a level's walls that leave its play alone.

use super::draft::Draft;
use super::tile::{BOX, GOAL, PLAYER, WALL};
use super::{Level, MAX_SIDE};
use crate::geometry::{Cell, Direction, Plane, Rect};

impl Level {
    /// The level with its nooks walled up, and without the walls that touch no floor. No optimum changes.
    ///
    /// A nook is a dead end that holds no piece. A box that enters one is lost. A player who enters one can only go
    /// back, to the same position.
    ///
    /// ```
    /// let level: sokomill::Level = "#######|#######|#_@$._#|#######".parse()?;
    /// assert_eq!(level.tidied().board(), "#####|#@$.#|#####");
    /// # Ok::<(), sokomill::LevelError>(())
    /// ```
    pub fn tidied(&self) -> Self {
        self.tidied_sparing(&self.floor.blank())
    }

    /// [`Self::tidied`], where the cells of `spared` stay floor.
    pub(crate) fn tidied_sparing(&self, spared: &Plane) -> Self {
        let mut open = self.floor.clone();
        fill_nooks(&mut open, |cell| spared.contains(cell) || self.holds_piece(cell));
        self.outliers().iter().for_each(|&cell| open.set(cell, true));
        let mut draft = Draft::new(self.width, self.height).expect("the size is that of a level");
        open.for_each(|cell| {
            for near in self.block_around(cell).cells() {
                let is_filled = self.floor.contains(near) && !open.contains(near);
                draft[near] = if is_filled { WALL } else { self.flags(near) };
            }
        });
        // Where boxes stand in for the outer wall, the walls beyond them may be what closes the level.
        let floor = open.count() - self.outliers().len();
        draft.check().ok().filter(|tidy| tidy.floor() == floor).unwrap_or_else(|| self.clone())
    }

    /// The level in the top left corner of a grid of this size, in which all else is wall.
    ///
    /// `None` if it does not fit, or if the new walls would make floor of a box that is part of the outer wall.
    ///
    /// ```
    /// let level: sokomill::Level = "#####|#@$.#|#####".parse()?;
    /// assert_eq!(level.padded(6, 4).unwrap().board(), "######|#@$.##|######|######");
    /// # Ok::<(), sokomill::LevelError>(())
    /// ```
    pub fn padded(&self, width: usize, height: usize) -> Option<Self> {
        if !(self.width..=MAX_SIDE).contains(&width) || !(self.height..=MAX_SIDE).contains(&height) {
            return None;
        }
        let mut draft = Draft::filled(width, height, WALL).ok()?;
        self.floor.cells().chain(self.outliers().iter().copied()).for_each(|cell| draft[cell] = self.flags(cell));
        draft.check().ok().filter(|padded| padded.floor() == self.floor())
    }

    /// The cells that hold a piece at the start, or while the player makes these legal moves.
    pub(crate) fn traffic(&self, moves: impl IntoIterator<Item = Direction>) -> Plane {
        let (mut used, mut player) = (self.floor.blank(), self.player);
        self.floor.for_each(|cell| used.set(cell, self.holds_piece(cell)));
        // A box is pushed only onto a goal, or onto a cell from which the player pushes it on.
        for direction in moves {
            player = player.step(direction);
            used.set(player, true);
        }
        used
    }

    pub(crate) fn holds_piece(&self, cell: Cell) -> bool {
        self.flags(cell) & (BOX | GOAL | PLAYER) != 0
    }

    /// `cell` and those of the eight around it that are on the board.
    fn block_around(&self, cell: Cell) -> Rect {
        let (left, top) = (cell.x().saturating_sub(1), cell.y().saturating_sub(1));
        Rect { left, top, width: self.width.min(cell.x() + 2) - left, height: self.height.min(cell.y() + 2) - top }
    }
}

/// Takes the dead ends out of `floor`, and those that this leaves, but for the cells that `stay`.
pub(crate) fn fill_nooks(floor: &mut Plane, stays: impl Fn(Cell) -> bool) {
    let mut dead_ends = Vec::new();
    floor.for_each(|cell| dead_ends.extend(only_exit(floor, cell).map(|_| cell)));
    for mut cell in dead_ends {
        while let Some(next) = only_exit(floor, cell).filter(|_| floor.contains(cell) && !stays(cell)) {
            floor.set(cell, false);
            cell = next;
        }
    }
}

fn only_exit(floor: &Plane, cell: Cell) -> Option<Cell> {
    let mut exits = Direction::ALL.into_iter().map(|way| cell.step(way)).filter(|&next| floor.contains(next));
    exits.next().filter(|_| exits.next().is_none())
}
