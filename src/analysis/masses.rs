//! Which sides of a cell the player can walk between, among walls and boxes.
//!
//! This is the rule of [`sides`](super::sides), with the boxes counted as walls. Each box of a position is lifted in
//! turn, which may break its mass apart. One depth-first walk over a mass tells the parts for all its boxes, as in
//! Hopcroft and Tarjan's search for cut vertices (1973).

use super::sides::{Groups, Ring};
use crate::geometry::{Bit, Fixed, Shape, ones};

/// Obstacles are numbered: a box by its bit, and each mass of walls after the bits.
type Obstacle = u16;

/// The cells of a 3x3 block but its centre.
const AROUND: u16 = 0b111_101_111;

/// What a walk found out about an obstacle.
#[derive(Clone, Copy, Default)]
struct Visit {
    time: u64,
    /// The time of the walk's first visit, which names the mass.
    mass: u64,
    /// What only this box joins to the mass: how long after it each part's visits began, and how many they were.
    parts: [(u16, u16); 4],
}

impl Visit {
    /// A name for the mass of `other` once this box is lifted.
    #[inline(always)]
    fn mass_of(&self, other: &Self) -> u64 {
        self.parts.iter().fold(other.mass, |mass, &(delay, size)| {
            let start = self.time + u64::from(delay);
            if other.time.wrapping_sub(start) < size.into() { start } else { mass }
        })
    }
}

pub(crate) struct Masses<B> {
    /// For each bit, what may stand on each cell of the 3x3 block around it.
    near: Vec<[Obstacle; 9]>,
    /// For each bit, which cells of that block are free.
    free: Vec<u16>,
    /// For each mass of walls, the floor that touches it.
    shores: Vec<B>,
    boxes: B,
    lifted: Option<Bit>,
    visits: Vec<Visit>,
    /// The time of the next visit, and when the boxes last changed. Earlier visits no longer hold.
    now: u64,
    since: u64,
}

impl<B: Fixed> Masses<B> {
    pub fn new(shape: &Shape<B>) -> Self {
        let (stride, bits) = (shape.stride() as usize, shape.bit_count());
        // The grid has a border of wall.
        let (width, height) = (stride + 2, bits / stride + 2);
        let place = |bit: Bit| (bit.index() / stride + 1) * width + bit.index() % stride + 1;
        let block = |at: usize| (0..9).map(move |cell| (at + cell / 3 * width + cell % 3).wrapping_sub(width + 1));
        let mut grid = vec![Obstacle::MAX; width * height];
        shape.floor().bits().for_each(|bit| grid[place(bit)] = bit.0 as Obstacle);
        let mut count = bits;
        for wall in 0..grid.len() {
            if grid[wall] != Obstacle::MAX {
                continue;
            }
            let mut pending = vec![wall];
            while let Some(at) = pending.pop() {
                if grid.get(at) == Some(&Obstacle::MAX) {
                    grid[at] = count as Obstacle;
                    pending.extend(block(at));
                }
            }
            count += 1;
        }
        let (mut near, mut free) = (vec![[0; 9]; bits], vec![0; count]);
        let mut shores = vec![B::default(); count - bits];
        for bit in shape.floor().bits() {
            for (cell, at) in block(place(bit)).enumerate() {
                near[bit.index()][cell] = grid[at];
                match usize::from(grid[at]).checked_sub(bits) {
                    Some(wall) => shores[wall].add_if(bit, true),
                    None => free[bit.index()] |= 1 << cell,
                }
            }
        }
        let visits = vec![Visit::default(); count];
        Self { near, free, shores, boxes: B::default(), lifted: None, visits, now: 1, since: 1 }
    }

    #[inline(always)]
    pub fn set_boxes(&mut self, boxes: &B) {
        self.put_back();
        if *boxes != self.boxes {
            boxes.without(&self.boxes).or(&self.boxes.without(boxes)).bits().for_each(|bit| self.toggle(bit));
            (self.boxes, self.since) = (*boxes, self.now);
        }
    }

    /// Takes the box on `bit` off the board, and puts back the one that was lifted before.
    #[inline(always)]
    pub fn lift(&mut self, bit: Bit) {
        self.put_back();
        self.toggle(bit);
        self.lifted = Some(bit);
    }

    #[inline(always)]
    fn put_back(&mut self) {
        if let Some(bit) = self.lifted.take() {
            self.toggle(bit);
        }
    }

    #[inline(always)]
    fn toggle(&mut self, bit: Bit) {
        for (cell, &obstacle) in self.near[bit.index()].iter().enumerate() {
            self.free[usize::from(obstacle)] ^= 1 << (8 - cell);
        }
    }

    /// A bit for each free cell of the 3x3 block around `bit`, in reading order.
    #[inline(always)]
    pub fn block(&self, bit: Bit) -> usize {
        usize::from(self.free[bit.index()]) % 512
    }

    /// The eight cells around `bit`.
    #[inline(always)]
    pub fn ring(&self, bit: Bit) -> &'static Ring {
        Ring::of(self.block(bit))
    }

    /// The groups for a box on `bit`, which must be free.
    #[inline(always)]
    pub fn groups(&mut self, bit: Bit) -> Groups {
        let ring = self.ring(bit);
        if let Some(groups) = ring.plain_groups() {
            return groups;
        }
        let near = self.near[bit.index()];
        for wall in ring.walls() {
            if self.visited(near[usize::from(wall)]).is_none() {
                self.walk_from(near[usize::from(wall)]);
            }
        }
        let lifted = self.lifted.and_then(|bit| self.visited(bit.0 as Obstacle)).copied().unwrap_or_default();
        // The highest names are kept for gaps without a wall.
        ring.groups(|wall| lifted.mass_of(&self.visits[usize::from(near[usize::from(wall)])]) as u32 & u32::MAX >> 1)
    }

    #[inline(always)]
    fn visited(&self, obstacle: Obstacle) -> Option<&Visit> {
        Some(&self.visits[usize::from(obstacle)]).filter(|visit| visit.time >= self.since)
    }

    /// Visits the whole mass of `obstacle`, with the lifted box in its place.
    #[inline(never)]
    fn walk_from(&mut self, obstacle: Obstacle) {
        self.lifted.into_iter().for_each(|bit| self.toggle(bit));
        self.visit(obstacle, self.now);
        self.lifted.into_iter().for_each(|bit| self.toggle(bit));
    }

    /// Visits `obstacle` and all that is new beyond it. Returns the earliest visit that any of these touches.
    fn visit(&mut self, obstacle: Obstacle, mass: u64) -> u64 {
        let (at, time) = (usize::from(obstacle), self.now);
        self.visits[at] = Visit { time, mass, ..Visit::default() };
        self.now += 1;
        if let Some(wall) = at.checked_sub(self.near.len()) {
            let ashore = self.shores[wall].and(&self.boxes);
            return ashore.bits().map(|bit| self.earliest_through(bit.0 as Obstacle, mass)).fold(time, u64::min);
        }
        let (mut earliest, mut parts) = (time, 0);
        for cell in ones((!self.free[at] & AROUND).into()) {
            let start = self.now;
            let reached = self.earliest_through(self.near[at][cell], mass);
            earliest = earliest.min(reached);
            // At most four of the eight neighbours do not touch one another.
            if self.now > start && reached >= time {
                self.visits[at].parts[parts] = ((start - time) as u16, (self.now - start) as u16);
                parts += 1;
            }
        }
        earliest
    }

    #[inline(always)]
    fn earliest_through(&mut self, obstacle: Obstacle, mass: u64) -> u64 {
        match self.visited(obstacle) {
            Some(visit) => visit.time,
            None => self.visit(obstacle, mass),
        }
    }
}
