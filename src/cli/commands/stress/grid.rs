//! A level's inside, free to edit. The wall around it is implied.

use sokomill::{Level, Tile};

/// The four steps, with their letters.
pub const STEPS: [(isize, isize, char); 4] = [(0, -1, 'u'), (1, 0, 'r'), (0, 1, 'd'), (-1, 0, 'l')];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub width: usize,
    pub walls: Vec<bool>,
    /// Positions in `walls`: the player, then each box followed by a goal.
    pub pieces: Vec<usize>,
}

impl Grid {
    pub fn of(level: &Level) -> Self {
        let (width, height) = (level.width(), level.height());
        let is_inside = |at: usize| (1..width - 1).contains(&(at % width)) && (1..height - 1).contains(&(at / width));
        let tiles: Vec<_> = level.tiles().enumerate().filter(|&(at, _)| is_inside(at)).map(|(_, tile)| tile).collect();
        let holding = |kinds: &[Tile]| (0..tiles.len()).filter(|&at| kinds.contains(&tiles[at])).collect::<Vec<_>>();
        let pairs = holding(&[Tile::Box, Tile::BoxOnGoal]).into_iter().zip(holding(&[
            Tile::Goal,
            Tile::BoxOnGoal,
            Tile::PlayerOnGoal,
        ]));
        let pieces = holding(&[Tile::Player, Tile::PlayerOnGoal])
            .into_iter()
            .chain(pairs.flat_map(<[usize; 2]>::from))
            .collect();
        Self { width: width - 2, walls: tiles.iter().map(|&tile| tile == Tile::Wall).collect(), pieces }
    }

    pub fn height(&self) -> usize {
        self.walls.len() / self.width
    }

    pub fn is_goal(piece: usize) -> bool {
        piece > 0 && piece.is_multiple_of(2)
    }

    pub fn beside(&self, at: usize, (across, down, _): (isize, isize, char)) -> Option<usize> {
        let (x, y) = ((at % self.width).checked_add_signed(across)?, (at / self.width).checked_add_signed(down)?);
        (x < self.width && y < self.height()).then_some(y * self.width + x)
    }

    /// The level, unless pieces clash. Only with `stacking` may a box or the player stand on a goal.
    pub fn level(&self, stacking: bool) -> Option<Level> {
        let stride = self.width + 2;
        let place = |at: usize| (at / self.width + 1) * stride + at % self.width + 1;
        let mut tiles = vec![Tile::Wall; stride * (self.height() + 2)];
        (0..self.walls.len()).filter(|&at| !self.walls[at]).for_each(|at| tiles[place(at)] = Tile::Empty);
        let (goals, others): (Vec<_>, Vec<_>) =
            self.pieces.iter().enumerate().partition(|(piece, _)| Self::is_goal(*piece));
        for (piece, &at) in goals.into_iter().chain(others) {
            tiles[place(at)] = match (tiles[place(at)], piece) {
                (Tile::Empty, _) if Self::is_goal(piece) => Tile::Goal,
                (Tile::Empty, 0) => Tile::Player,
                (Tile::Empty, _) => Tile::Box,
                (Tile::Goal, 0) if stacking => Tile::PlayerOnGoal,
                (Tile::Goal, _) if stacking && !Self::is_goal(piece) => Tile::BoxOnGoal,
                _ => return None,
            };
        }
        Level::from_tiles(stride, &tiles).ok()
    }

    /// The grid mirrored in its diagonal, so that what works on rows works on columns.
    pub fn transposed(&self) -> Self {
        let (width, height) = (self.width, self.height());
        let walls = (0..self.walls.len()).map(|at| self.walls[at % height * width + at / height]).collect();
        Self { width: height, walls, pieces: self.pieces.iter().map(|at| at % width * height + at / width).collect() }
    }

    /// The grid without `count` rows from `first`. Their pieces move to the next row, or to the one before.
    pub fn without_rows(&self, first: usize, count: usize, upward: bool) -> Option<Self> {
        let left = self.height().checked_sub(count).filter(|&left| left > 0 && first <= left)?;
        let mut grid = self.clone();
        grid.walls.drain(first * self.width..(first + count) * self.width);
        for at in &mut grid.pieces {
            let row = match *at / self.width {
                row if row < first => row,
                row if row >= first + count => row - count,
                _ => first.saturating_sub(usize::from(upward)).min(left - 1),
            };
            *at = row * self.width + *at % self.width;
            grid.walls[*at] = false;
        }
        Some(grid)
    }
}
