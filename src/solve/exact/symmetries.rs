//! Symmetry reduction: of the positions that are images of one another, search only one.
//!
//! A symmetry counts if it keeps the floor, the goals, the start's boxes and the player's region there. A position and
//! its image are then the same number of pushes from the start and from a solution.

use crate::analysis::board::Board;
use crate::analysis::tables::Tables;
use crate::analysis::walk::Push;
use crate::geometry::{Bit, Bitboard, Direction, Shape, Symmetry};

/// A set of boxes, and a cell of the player's region.
type Position<B> = (B, Bit);

#[derive(Clone)]
struct Mirror<B> {
    /// Where each bit of the floor goes.
    map: Vec<Bit>,
    /// The image of the latest boxes.
    boxes: B,
}

#[derive(Clone, Default)]
pub(crate) struct Symmetries<B> {
    /// One for each symmetry but the identity.
    mirrors: Vec<Mirror<B>>,
    /// The boxes that were last asked about. The next ones seldom differ much.
    latest: B,
}

impl<B: Bitboard> Symmetries<B> {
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
        self.latest = boxes.clone();
        self.mirrors = Symmetry::ALL[1..].iter().filter_map(mirror_of).collect();
    }

    /// Whether the level has a symmetry.
    #[inline(always)]
    pub fn exist(&self) -> bool {
        !self.mirrors.is_empty()
    }

    /// Of a position and its images, the one whose boxes, and then whose region, come first in reading order.
    #[inline(never)]
    pub fn canonical(&mut self, shape: &Shape<B>, boxes: &B, player: Bit) -> Position<B> {
        self.update(boxes);
        let mut first = (boxes.clone(), player);
        for mirror in &self.mirrors {
            let image = (mirror.boxes.clone(), mirror.map[player.index()]);
            if precedes(shape, &image, &first) {
                first = image;
            }
        }
        first
    }

    /// Whether a symmetry keeps `boxes`.
    pub fn keep(&mut self, boxes: &B) -> bool {
        self.update(boxes);
        self.mirrors.iter().any(|mirror| mirror.boxes == *boxes)
    }

    #[inline(always)]
    fn update(&mut self, boxes: &B) {
        let changes = self.latest.or(boxes).without(&self.latest.and(boxes));
        self.latest = boxes.clone();
        for bit in changes.bits() {
            self.mirrors.iter_mut().for_each(|mirror| mirror.boxes.toggle(mirror.map[bit.index()]));
        }
    }

    /// Writes out the pushes that lead from `start` through an image of each of the `later` positions.
    ///
    /// Each of those must be canonical, and one push from an image of the one before.
    pub fn follow(mut self, board: &Board<B>, start: &Position<B>, later: &[Position<B>], pushes: &mut Vec<Push>) {
        let (shape, mut now) = (&board.shape, start.clone());
        for next in later {
            let (movable, next_region) = (board.pushes(&region(shape, &now), &now.0), region(shape, next));
            let after = |from, direction| now.0.moved(from, shape.beside(from, direction));
            let leads_on = |&(from, direction): &(Bit, Direction)| {
                let (boxes, player) = self.canonical(shape, &after(from, direction), from);
                boxes == next.0 && next_region.contains(player)
            };
            let toward = |direction: Direction| movable[direction.index()].bits().map(move |from| (from, direction));
            let (from, direction) =
                Direction::ALL.into_iter().flat_map(toward).find(leads_on).expect("images have the same pushes");
            pushes.push(Push { from: shape.cell(from), direction });
            now = (after(from, direction), from);
        }
    }
}

#[inline(always)]
fn precedes<B: Bitboard>(shape: &Shape<B>, one: &Position<B>, other: &Position<B>) -> bool {
    match one.0 == other.0 {
        true => region(shape, one).first().0 < region(shape, other).first().0,
        false => one.0.without(&other.0).first().0 < other.0.without(&one.0).first().0,
    }
}

fn region<B: Bitboard>(shape: &Shape<B>, (boxes, player): &Position<B>) -> B {
    shape.reach(&B::single(*player), boxes)
}
