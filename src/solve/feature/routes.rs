//! Which targets a lone box can reach when some cells are walled up.

use std::collections::VecDeque;

use crate::analysis::masses::Masses;
use crate::analysis::rules::Rules;
use crate::geometry::{Bit, Direction, Fixed};

/// A set of targets, by their number in reading order. Past 64, the numbers wrap round and stand for several.
pub(super) type Targets = u64;

#[derive(Default)]
pub(super) struct Routes {
    /// For each bit and each side that the player may be on.
    reached: Vec<[Targets; 4]>,
    /// For each bit, the sides that wait in `pending`.
    waiting: Vec<u8>,
    pending: VecDeque<(Bit, Direction)>,
    /// The steps taken so far.
    pub steps: u64,
}

impl Routes {
    /// For each bit, those of `targets` that a box there can reach, with the player on the best side.
    pub fn find<B: Fixed>(
        &mut self,
        rules: &Rules<B>,
        masses: &mut Masses<B>,
        walls: &B,
        targets: &B,
    ) -> impl Iterator<Item = Targets> + use<'_, B> {
        self.reached.clear();
        self.reached.resize(rules.shape.bit_count(), [0; 4]);
        self.waiting.resize(rules.shape.bit_count(), 0);
        masses.set_boxes(walls);
        for (number, bit) in targets.bits().enumerate().filter(|(_, bit)| !walls.contains(*bit)) {
            self.reached[bit.index()] = [1 << (number % 64); 4];
            masses.ring(bit).open().iter().for_each(|side| self.queue(bit, side));
        }
        while let Some((bit, side)) = self.pending.pop_front() {
            self.steps += 1;
            self.waiting[bit.index()] &= !(1 << side.index());
            // The move that arrives with the player on `side` is undone.
            let back = rules.side(side).opposite();
            if !masses.ring(bit).open().contains(back) {
                continue;
            }
            let (before, targets) = (rules.shape.beside(bit, back), self.reached[bit.index()][side.index()]);
            if targets & !self.reached[before.index()][side.index()] != 0 {
                for other in masses.groups(before).of(side).iter() {
                    self.reached[before.index()][other.index()] |= targets;
                    self.queue(before, other);
                }
            }
        }
        self.reached.iter().map(|sides| sides[0] | sides[1] | sides[2] | sides[3])
    }

    #[inline(always)]
    fn queue(&mut self, bit: Bit, side: Direction) {
        if self.waiting[bit.index()] >> side.index() & 1 == 0 {
            self.waiting[bit.index()] |= 1 << side.index();
            self.pending.push_back((bit, side));
        }
    }
}
