//! Macro moves: everywhere that one box can be taken while the others stay.

use super::masses::Masses;
use super::rules::Rules;
use super::sides::SideSet;
use crate::geometry::{Bit, Direction, Fixed, Shape};

/// A place that the box can be taken to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stand {
    pub bit: Bit,
    /// The side of the box that the player arrives on, and all that the player can then walk to.
    pub side: Direction,
    pub sides: SideSet,
    /// The pushes or pulls that it takes, and the number of the stand before the last of them.
    pub length: u16,
    pub previous: u16,
    /// The regions of floor that the box parts there, and the arcs of walls and boxes that it touches.
    pub groups: u8,
    pub arcs: u8,
}

impl Stand {
    /// Where the player arrives.
    #[inline(always)]
    pub fn player<B: Fixed>(&self, shape: &Shape<B>) -> Bit {
        shape.beside(self.bit, self.side)
    }

    /// The directions in which the player can begin to move the box on. `masses` must have it lifted.
    #[inline(always)]
    pub fn onward<B: Fixed>(&self, rules: &Rules<B>, masses: &Masses<B>) -> SideSet {
        let ways = if rules.pushes { self.sides.opposite().0 & masses.ring(self.bit).open().0 } else { self.sides.0 };
        SideSet(ways & rules.exits[self.bit.index()])
    }
}

/// What it takes to find `stands` and glance at each, in simple steps.
#[inline(always)]
pub(crate) fn steps_for(stands: &[Stand]) -> u64 {
    8 + 2 * stands.len() as u64
}

pub(crate) struct Mover<B> {
    pub masses: Masses<B>,
    /// For each bit, the sides that a stand has.
    seen: Vec<u8>,
    stands: Vec<Stand>,
}

impl<B: Fixed> Mover<B> {
    pub fn new(shape: &Shape<B>) -> Self {
        Self { masses: Masses::new(shape), seen: vec![0; shape.bit_count()], stands: Vec::new() }
    }

    /// The stands of the box on `from`, nearest first and so starting with its own. There are none if `reach` does
    /// not touch the box.
    #[inline(always)]
    pub fn stands(&mut self, rules: &Rules<B>, boxes: &B, reach: &B, from: Bit) -> &[Stand] {
        self.stands_until(rules, boxes, reach, from, |_| false)
    }

    /// The stands that were found last.
    #[inline(always)]
    pub fn found(&self) -> &[Stand] {
        &self.stands
    }

    /// [`Self::stands`], up to the first on a cell that `is_last`.
    #[inline(always)]
    pub fn stands_until(
        &mut self,
        rules: &Rules<B>,
        boxes: &B,
        reach: &B,
        from: Bit,
        is_last: impl Fn(Bit) -> bool,
    ) -> &[Stand] {
        self.stands.drain(..).for_each(|stand| self.seen[stand.bit.index()] = 0);
        self.masses.set_boxes(boxes);
        self.masses.lift(from);
        let is_reached = |side: &Direction| reach.contains(rules.shape.beside(from, *side));
        if let Some(side) = self.masses.ring(from).open().iter().find(is_reached) {
            self.add(from, side, 0, 0);
        }
        let mut next = 0;
        while let Some(&stand @ Stand { bit, length, .. }) = self.stands.get(next) {
            for direction in stand.onward(rules, &self.masses).iter() {
                let (to, side) = (rules.shape.beside(bit, direction), rules.side(direction));
                if SideSet(self.masses.ring(to).open().0 & !self.seen[to.index()]).contains(side) {
                    self.add(to, side, length + 1, next as u16);
                    if is_last(to) {
                        return &self.stands;
                    }
                }
            }
            next += 1;
        }
        &self.stands
    }

    #[inline(always)]
    fn add(&mut self, bit: Bit, side: Direction, length: u16, previous: u16) {
        let (groups, arcs) = (self.masses.groups(bit), self.masses.ring(bit).arcs);
        let sides = groups.of(side);
        self.seen[bit.index()] |= sides.0;
        self.stands.push(Stand { bit, side, sides, length, previous, groups: groups.count() as u8, arcs });
    }
}
