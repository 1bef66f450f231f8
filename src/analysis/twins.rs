//! Positions that a symmetry of the level turns into one another.
//!
//! A symmetry counts if it keeps the floor, the goals, the start's boxes and the player's region there. Twins are then
//! the same number of pushes from the start and from a solution, so a search for pushes needs only the first of them.

use super::board::Board;
use super::tables::Tables;
use super::walk::Push;
use crate::geometry::{Bit, Bitboard, Direction, Shape, Symmetry};

/// A set of boxes, and a cell of the player's region.
pub(crate) type Spot<B> = (B, Bit);

#[derive(Clone)]
struct Mirror<B> {
    /// Where each bit of the floor goes.
    map: Vec<Bit>,
    /// The image of the boxes in focus.
    boxes: B,
}

#[derive(Clone, Default)]
pub(crate) struct Twins<B> {
    /// One for each symmetry but the identity.
    mirrors: Vec<Mirror<B>>,
    /// The boxes that were last asked about. The next ones seldom differ much.
    focus: B,
}

impl<B: Bitboard> Twins<B> {
    pub fn forget(&mut self) {
        self.mirrors.clear();
    }

    /// Finds the symmetries of the level.
    pub fn find(&mut self, Tables { board, boxes, player, .. }: &Tables<B>) {
        let shape = &board.shape;
        let kept = [&board.goals, boxes, shape.floor(), &shape.reach(&B::single(*player), boxes)];
        let mirror_of = |&symmetry: &Symmetry| {
            let mut map = vec![Bit::default(); shape.bit_count()];
            for (set, bit) in kept.iter().flat_map(|set| set.bits().map(move |bit| (set, bit))) {
                map[bit.index()] = shape.image(bit, symmetry).filter(|&image| set.contains(image))?;
            }
            Some(Mirror { map, boxes: boxes.clone() })
        };
        self.focus = boxes.clone();
        self.mirrors = Symmetry::ALL[1..].iter().filter_map(mirror_of).collect();
    }

    /// Whether the level has a symmetry.
    #[inline(always)]
    pub fn exist(&self) -> bool {
        !self.mirrors.is_empty()
    }

    /// Of a position and its twins, the one whose boxes, and then whose region, come first in reading order.
    #[inline(never)]
    pub fn first(&mut self, shape: &Shape<B>, boxes: &B, player: Bit) -> Spot<B> {
        self.look_at(boxes);
        let mut first = (boxes.clone(), player);
        for mirror in &self.mirrors {
            let twin = (mirror.boxes.clone(), mirror.map[player.index()]);
            if precedes(shape, &twin, &first) {
                first = twin;
            }
        }
        first
    }

    /// Whether a symmetry keeps `boxes`.
    pub fn is_own_twin(&mut self, boxes: &B) -> bool {
        self.look_at(boxes);
        self.mirrors.iter().any(|mirror| mirror.boxes == *boxes)
    }

    #[inline(always)]
    fn look_at(&mut self, boxes: &B) {
        let changes = self.focus.or(boxes).without(&self.focus.and(boxes));
        self.focus = boxes.clone();
        for bit in changes.bits() {
            self.mirrors.iter_mut().for_each(|mirror| mirror.boxes.toggle(mirror.map[bit.index()]));
        }
    }

    /// Writes out the pushes that lead from `start` through a twin of each of the `later` positions.
    ///
    /// Each of those must be the first of its twins, and one push from a twin of the one before.
    pub fn follow(mut self, board: &Board<B>, start: &Spot<B>, later: &[Spot<B>], pushes: &mut Vec<Push>) {
        let (shape, mut now) = (&board.shape, start.clone());
        for next in later {
            let (movable, next_region) = (board.pushes(&region(shape, &now), &now.0), region(shape, next));
            let after = |from, way| now.0.moved(from, shape.beside(from, way));
            let leads_on = |&(from, way): &(Bit, Direction)| {
                let (boxes, player) = self.first(shape, &after(from, way), from);
                boxes == next.0 && next_region.contains(player)
            };
            let toward = |way: Direction| movable[way.index()].bits().map(move |from| (from, way));
            let (from, direction) =
                Direction::ALL.into_iter().flat_map(toward).find(leads_on).expect("twins have the same pushes");
            pushes.push(Push { from: shape.cell(from), direction });
            now = (after(from, direction), from);
        }
    }
}

#[inline(always)]
fn precedes<B: Bitboard>(shape: &Shape<B>, one: &Spot<B>, other: &Spot<B>) -> bool {
    match one.0 == other.0 {
        true => region(shape, one).first().0 < region(shape, other).first().0,
        false => one.0.without(&other.0).first().0 < other.0.without(&one.0).first().0,
    }
}

fn region<B: Bitboard>(shape: &Shape<B>, (boxes, player): &Spot<B>) -> B {
    shape.reach(&B::single(*player), boxes)
}
