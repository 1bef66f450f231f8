//! The rules of play in one direction: pushing toward the goals, or pulling back toward the start.

use super::board::Board;
use super::bound::Bound;
use super::tables::Tables;
use crate::geometry::{Bit, Direction, Fixed, Shape, each_way};

pub(crate) struct Rules<B> {
    pub shape: Shape<B>,
    /// Whether boxes are pushed, and not pulled.
    pub pushes: bool,
    /// Where the boxes must end.
    pub targets: B,
    /// Where the player must end, if that matters.
    pub home: B,
    /// By direction: the cells from which a move leaves a lone box able to reach a target.
    movable: [B; 4],
    /// The same by bit, with a bit for each direction.
    pub exits: Vec<u8>,
}

/// The position after one push or pull.
pub(crate) struct Child<B> {
    pub boxes: B,
    pub player: Bit,
    /// Where the box was and is, and the side of it that the player keeps to.
    pub from: Bit,
    pub to: Bit,
    pub side: Direction,
}

impl<B: Fixed> Rules<B> {
    /// `bound` must be the one to the targets of this direction of play.
    pub fn new(tables: &Tables<B>, pushes: bool, bound: &Bound) -> Self {
        let shape = tables.board.shape.clone();
        let (mut movable, mut exits) = ([B::default(); 4], vec![0; shape.bit_count()]);
        for (&bit, moves) in tables.poses.bits.iter().zip(tables.poses.moves(pushes).iter()) {
            for direction in (0..4).filter(|&direction| bound.is_live(moves[direction])) {
                movable[direction].add_if(bit, true);
                exits[bit.index()] |= 1 << direction;
            }
        }
        let (targets, home) =
            if pushes { (tables.board.goals, B::default()) } else { (tables.boxes, B::single(tables.player)) };
        Self { shape, pushes, targets, home, movable, exits }
    }

    /// Pushing by the rules of `board`.
    pub fn pushes_on(board: &Board<B>) -> Self {
        let mut exits = vec![0; board.shape.bit_count()];
        for (direction, cells) in board.pushable.iter().enumerate() {
            cells.bits().for_each(|bit| exits[bit.index()] |= 1 << direction);
        }
        let (shape, home) = (board.shape.clone(), B::default());
        Self { shape, pushes: true, targets: board.goals, home, movable: board.pushable, exits }
    }

    /// Pulling that may end anywhere.
    pub fn aimless_pulls(shape: Shape<B>) -> Self {
        let (floor, exits) = (*shape.floor(), vec![0b1111; shape.bit_count()]);
        Self { shape, pushes: false, targets: floor, home: B::default(), movable: [floor; 4], exits }
    }

    /// Those of `boxes` that could be moved in `direction` if no other boxes stood on the board.
    #[inline(always)]
    pub fn unblocked(&self, boxes: &B, direction: Direction) -> B {
        let behind_one = self.shape.shift(boxes, direction.opposite());
        let no_room = if self.pushes {
            self.shape.shift(boxes, direction)
        } else {
            self.shape.shift(&behind_one, direction.opposite())
        };
        boxes.and(&self.movable[direction.index()]).without(&behind_one.or(&no_room))
    }

    /// By direction, those of `boxes` that a player on one of `reach` can move.
    #[inline(always)]
    pub fn moves(&self, reach: &B, boxes: &B) -> [B; 4] {
        each_way!(|direction| {
            let beside = if self.pushes {
                self.shape.shift(reach, direction)
            } else {
                self.shape.shift(reach, direction.opposite())
            };
            self.unblocked(boxes, direction).and(&beside)
        })
    }

    /// Takes boxes off the board until `staying` keeps them all. It is given the boxes, the player's region and their
    /// moves, and so is the caller in the end.
    #[inline(always)]
    pub fn thin_out(&self, mut boxes: B, player: Bit, mut staying: impl FnMut(B, &B, &[B; 4]) -> B) -> (B, B, [B; 4]) {
        let mut reach = B::single(player);
        loop {
            reach = self.shape.reach(&reach, &boxes);
            let moves = self.moves(&reach, &boxes);
            let left = staying(boxes, &reach, &moves);
            if std::mem::replace(&mut boxes, left) == left {
                return (boxes, reach, moves);
            }
        }
    }

    /// Makes each of `moves` that freezes no box.
    #[inline(always)]
    pub fn each_child(&self, boxes: &B, moves: &[B; 4], mut take: impl FnMut(Child<B>)) {
        for direction in Direction::ALL {
            for from in moves[direction.index()].bits() {
                let (to, side) = (self.shape.beside(from, direction), self.side(direction));
                let boxes = boxes.moved(from, to);
                if !self.is_frozen(&boxes) {
                    take(Child { boxes, from, to, side, player: self.shape.beside(to, side) });
                }
            }
        }
    }

    /// The side of a box that the player is on to move it in `direction`, and likewise the direction for a side.
    #[inline(always)]
    pub fn side(&self, direction: Direction) -> Direction {
        if self.pushes { direction.opposite() } else { direction }
    }

    /// Whether one of `boxes` is frozen off the targets.
    #[inline(always)]
    pub fn is_frozen(&self, boxes: &B) -> bool {
        !self.frozen(boxes).without(&self.targets).is_empty()
    }

    /// Those of `boxes` that never move again, for the reason that [`is_frozen`](super::freeze::is_frozen) gives.
    #[inline(always)]
    pub fn frozen(&self, boxes: &B) -> B {
        let mut stuck = *boxes;
        loop {
            let loose = B::union(&each_way!(|direction| self.unblocked(&stuck, direction)));
            if loose.is_empty() {
                return stuck;
            }
            stuck = stuck.without(&loose);
        }
    }
}
