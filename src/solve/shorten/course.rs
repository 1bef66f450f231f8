//! A level's rules in one direction of play, and a solution as the straight lines that its boxes move along.

use crate::analysis::bound::Bound;
use crate::analysis::pose::{Pose, Quad};
use crate::analysis::rules::Rules;
use crate::analysis::tables::Tables;
use crate::analysis::walk::Push;
use crate::geometry::{Bit, Direction, Fixed, each_way};
use crate::limits::{Budget, Stop};

/// A box goes `length` cells in one direction.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub from: Bit,
    pub direction: Direction,
    pub length: u16,
}

/// Pushing from the start, or pulling from the goals.
pub(super) struct Course<B> {
    pub rules: Rules<B>,
    /// The boxes at first, and the cells that the player may start on.
    pub boxes: B,
    pub starts: B,
    /// For each bit and direction, what that move adds to a lower bound on the pushes that are left.
    pub slopes: Vec<[i16; 4]>,
}

/// A slope is cut off at this. Only the order of a search depends on it.
const STEEPEST: i32 = 100;

impl<B: Fixed> Course<B> {
    /// `bound` leads to the targets of this direction, and `poses` are those of the boxes at its start.
    pub fn new(
        tables: &Tables<B>,
        pushes: bool,
        bound: &mut Bound,
        poses: &[Quad],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        bound.evaluate(poses, budget)?;
        let potential = |pose: Pose| bound.potential(pose).unwrap_or(bound.nearest()[pose.index()].into());
        let potentials: Vec<_> = (0..tables.poses.bits.len() as u32).map(|pose| potential(Pose(pose))).collect();
        let mut slopes = vec![[0; 4]; tables.board.shape.bit_count()];
        for (before, (bit, moves)) in tables.poses.bits.iter().zip(tables.poses.moves(pushes).iter()).enumerate() {
            for (slope, after) in slopes[bit.index()].iter_mut().zip(moves).filter(|(_, after)| bound.is_live(**after))
            {
                *slope = (potentials[after.index()] - potentials[before]).clamp(-1, STEEPEST) as i16;
            }
        }
        let board = &tables.board;
        let (boxes, starts) = match pushes {
            true => (tables.boxes, B::single(tables.player)),
            false => (board.goals, board.shape.floor().without(&board.goals)),
        };
        Ok(Self { rules: Rules::new(tables, pushes, bound), boxes, starts, slopes })
    }

    /// Where the player stands to move the box on `from`.
    #[inline(always)]
    pub fn stand(&self, from: Bit, direction: Direction) -> Bit {
        self.rules.shape.beside(from, self.rules.side(direction))
    }

    /// By direction, the cells on which the player could move one of `boxes`.
    #[inline(always)]
    pub fn stands(&self, boxes: &B) -> [B; 4] {
        each_way!(|direction| {
            let movable = self.rules.unblocked(boxes, direction);
            match self.rules.pushes {
                true => self.rules.shape.shift(&movable, direction.opposite()),
                false => self.rules.shape.shift(&movable, direction),
            }
        })
    }

    /// Where the box of `line` ends.
    #[inline(always)]
    pub fn end(&self, line: Line) -> Bit {
        (0..line.length).fold(line.from, |bit, _| self.rules.shape.beside(bit, line.direction))
    }

    /// A solution in this direction of play. A line is cut in two wherever `cuts` says so.
    pub fn lines(&self, pushes: &[Push], mut cuts: impl FnMut() -> bool) -> Vec<Line> {
        let (mut lines, mut last) = (Vec::<Line>::new(), None);
        for Push { from, direction } in self.played(pushes.to_vec()) {
            match lines.last_mut() {
                Some(line) if last == Some((from, direction)) && !cuts() => line.length += 1,
                _ => lines.push(Line { from: self.rules.shape.bit(from), direction, length: 1 }),
            }
            last = Some((from.step(direction), direction));
        }
        lines
    }

    /// The opposite of [`Self::lines`].
    pub fn pushes(&self, lines: &[Line]) -> Vec<Push> {
        let pushes = |&Line { from, direction, length }: &Line| {
            let cells =
                std::iter::successors(Some(self.rules.shape.cell(from)), move |cell| Some(cell.step(direction)));
            cells.take(length.into()).map(move |from| Push { from, direction })
        };
        self.played(lines.iter().flat_map(pushes).collect())
    }

    /// Where this course pulls, turns pushes into the pulls that undo them, and back.
    fn played(&self, mut moves: Vec<Push>) -> Vec<Push> {
        if !self.rules.pushes {
            moves.reverse();
            for Push { from, direction } in &mut moves {
                (*from, *direction) = (from.step(*direction), direction.opposite());
            }
        }
        moves
    }
}
