//! Small, tight levels on which every solution passes a crowded position.
//!
//! A rule that prunes too much shows only on such a level: on any other, the solver finds a way round. Pulling back
//! from the goals, with the least crowded pulls first, gives each start its need: the crowding that even its roomiest
//! solution must pass. The room is changed for as long as that raises the greatest need.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rustc_hash::FxHashMap;

use super::case::Case;
use super::crowding::{Crowding, Set};
use crate::analysis::board::Board;
use crate::geometry::{Bit, Bitboard, Cell, Direction, Plane, Shape};

/// The longest side of a room, so that it fits a [`Set`].
const LONGEST: usize = 11;

/// The states after which a room counts as too loose, and those that one level may take in all.
const MOST_STATES: usize = 1500;
const WORK: usize = 40_000;

/// What each room is charged, in states.
const SETUP: usize = 40;

/// A start, and the crowding that it cannot avoid.
struct Start {
    need: usize,
    case: Case,
}

pub(super) struct Tightener<'a> {
    pub crowding: Crowding,
    /// Whether a box or the player may start on a goal.
    pub stacking: bool,
    pub random: &'a mut ChaCha8Rng,
}

impl Tightener<'_> {
    /// A new room of at most this size.
    pub fn room(&mut self, width: usize, height: usize, boxes: usize) -> Case {
        let mut room = Case::empty(width.min(LONGEST), height.min(LONGEST));
        let interior = room.interior();
        let wanted = self.random.random_range(2 * boxes + 4..=3 * boxes + 6).min(interior.area());
        interior.cells().for_each(|cell| room.set_wall(cell, true));
        let mut floor = vec![Cell::new(interior.width / 2 + 1, interior.height / 2 + 1)];
        while floor.len() < wanted {
            let from = *floor.choose(self.random).expect("the floor has a first cell");
            floor.extend(room.beside(from, self.direction()).filter(|cell| !floor.contains(cell)));
        }
        floor.iter().for_each(|&cell| room.set_wall(cell, false));
        let goals = floor.sample(self.random, boxes).flat_map(|&goal| [goal; 2]);
        room.pieces = [floor[0]].into_iter().chain(goals).collect();
        room
    }

    /// The neediest start in `room` or in one a few changes from it. Only its walls and goals matter.
    pub fn tighten(&mut self, mut room: Case) -> Option<Case> {
        let (mut best, mut changed, mut work) = (None::<Start>, room.clone(), 0);
        // Some levels stop early, as a rule may also be wrong about a position that is only a little crowded.
        let enough = room.box_count() - usize::from(self.random.random_bool(0.3));
        while work < WORK && best.as_ref().is_none_or(|best| best.need < enough) {
            work += SETUP;
            match self.neediest(&changed, &mut work) {
                Some(start) if best.as_ref().is_none_or(|best| start.need >= best.need) => {
                    (room, best) = (changed, Some(start));
                }
                None if best.is_none() => room = changed,
                _ => {}
            }
            changed = self.changed(&room);
        }
        best.map(|best| best.case)
    }

    fn direction(&mut self) -> Direction {
        Direction::from_index(self.random.random_range(0..4))
    }

    /// Moves a goal, or turns a cell beside the floor from wall to floor or back.
    fn changed(&mut self, room: &Case) -> Case {
        let (mut room, way) = (room.clone(), self.direction());
        let floor = room.interior().cells().filter(|&cell| !room.is_wall(cell)).choose(self.random);
        let cell = floor.and_then(|cell| room.beside(cell, way)).filter(|&cell| room.goals().all(|goal| goal != cell));
        match cell {
            Some(cell) if self.random.random_bool(0.4) => {
                room.place(2 + 2 * self.random.random_range(0..room.box_count()), cell);
            }
            Some(cell) => room.set_wall(cell, !room.is_wall(cell)),
            None => {}
        }
        room
    }

    /// `None` if the goals lie apart, the room is too large, or no start will do.
    fn neediest(&mut self, room: &Case, work: &mut usize) -> Option<Start> {
        let (interior, goals) = (room.interior(), room.goals().collect::<Vec<_>>());
        let mut open = Plane::new(interior.width + 2, interior.height + 2);
        interior.cells().for_each(|cell| open.set(cell, !room.is_wall(cell)));
        let floor = open.region(*goals.first()?);
        if !Set::fits(floor.bounds()) || !goals.iter().all(|&goal| floor.contains(goal)) {
            return None;
        }
        let shape = Shape::<Set>::new(&floor, floor.bounds());
        let (need, boxes, player) = self.pull_back(&Board::relaxed(&shape, &shape.set_of(&goals)), work)?;
        let mut case = room.clone();
        interior.cells().for_each(|cell| case.set_wall(cell, !floor.contains(cell)));
        case.pieces[0] = shape.cell(player);
        boxes.bits().enumerate().for_each(|(at, bit)| case.pieces[1 + 2 * at] = shape.cell(bit));
        Some(Start { need, case })
    }

    /// The greatest need, with the boxes and the player of a random start that has it.
    fn pull_back(&mut self, board: &Board<Set>, work: &mut usize) -> Option<(usize, Set, Bit)> {
        let (shape, goals) = (&board.shape, board.goals);
        // By need, the positions that wait. Needs only rise, so the first visit to a position gives its own.
        let mut waiting = vec![Vec::new(); shape.floor().count() + 1];
        waiting[0].extend(shape.regions(&goals).map(|region| (goals, region.first())));
        let (mut seen, mut states) = (FxHashMap::<Set, Set>::default(), 0);
        let (mut best, mut equals) = (None::<(usize, Set, Bit)>, 0);
        for need in 0..waiting.len() {
            while let Some((boxes, player)) = waiting[need].pop().filter(|_| states < MOST_STATES) {
                let reached = seen.entry(boxes).or_default();
                if reached.contains(player) {
                    continue;
                }
                let region = shape.reach(&Set::single(player), &boxes);
                reached.add(&region);
                states += 1;
                if boxes != goals && (self.stacking || !boxes.meets(&goals) && !goals.contains(player)) {
                    equals = if best.is_some_and(|(most, ..)| most == need) { equals + 1 } else { 1 };
                    best = if self.random.random_ratio(1, equals) { Some((need, boxes, player)) } else { best };
                }
                for (way, pullable) in Direction::ALL.into_iter().zip(shape.pulls(&region, &boxes)) {
                    for from in pullable.bits() {
                        // No solver asks whether a solved position is lost.
                        let count = if boxes == goals { 0 } else { self.crowding.count(board, &boxes, &region, from) };
                        let to = shape.beside(from, way);
                        waiting[need.max(count)].push((boxes.moved(from, to), shape.beside(to, way)));
                    }
                }
            }
        }
        *work += states;
        best
    }
}
