//! Subset deadlocks: searches on the boxes that cannot simply be taken to a target.
//!
//! Take a box off the board as soon as it could go to a target while the others stay. A solution of the real position
//! then stays a legal game, with the moves of the missing boxes left out, and the boxes that remain end on targets.
//! If no such game ends so, the position is lost. This finds what [`corrals`](super::corrals) cannot: a few boxes
//! that can all move, but never get past one another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::patterns::{Pattern, Patterns};
use crate::analysis::macro_moves::{Mover, steps_for};
use crate::analysis::rules::Rules;
use crate::geometry::{Bit, Fixed, cpu};
use crate::limits::Budget;

const STEPS_A_CHILD: u64 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Cleared,
    Lost,
    Unknown,
}

pub(super) struct SubsetSearch<'a, B> {
    pub rules: &'a Rules<B>,
    pub mover: &'a mut Mover<B>,
    pub patterns: &'a Patterns<B>,
    /// A search gives up after this many positions.
    pub most: usize,
    /// Counts the work, in simple steps.
    pub steps: &'a mut u64,
}

impl<B: Fixed> SubsetSearch<'_, B> {
    /// Looks for a lost set among `boxes`, and makes it as small as it can while there is time.
    pub fn find(&mut self, boxes: &B, player: Bit, budget: &Budget) -> Option<Pattern<B>> {
        let mut boxes = self.without_free_boxes(*boxes, player).0;
        let mut verdict = Some(self.search(&boxes, player, budget)).filter(|&verdict| verdict != Verdict::Cleared)?;
        // Fewer boxes may be lost too, and are quicker to search.
        for bit in boxes.clone().bits() {
            if !boxes.contains(bit) || budget.check_clock().is_err() {
                continue;
            }
            let fewer = self.without_free_boxes(boxes.without(&B::single(bit)), player).0;
            let found = self.search(&fewer, player, budget);
            if found == Verdict::Lost || found == verdict {
                (boxes, verdict) = (fewer, found);
            }
        }
        (verdict == Verdict::Lost).then(|| Pattern {
            boxes,
            reach: self.rules.shape.reach(&B::single(player), &boxes),
            empty: None,
        })
    }

    /// Goes on from the positions with the fewest boxes first.
    fn search(&mut self, boxes: &B, player: Bit, budget: &Budget) -> Verdict {
        let (rules, mut seen) = (self.rules, FxHashSet::default());
        let (mut positions, mut pending) = (vec![(*boxes, player)], BinaryHeap::from([Reverse((0, 0))]));
        while let Some(Reverse((_, number))) = pending.pop() {
            let (boxes, player) = positions[number];
            if !seen.insert((boxes, rules.shape.reach(&B::single(player), &boxes).first().0)) {
                continue;
            }
            let (left, reach, moves) = self.without_free_boxes(boxes, player);
            if left.without(&rules.targets).is_empty() {
                return Verdict::Cleared;
            }
            if seen.len() > self.most || budget.check_clock().is_err() {
                return Verdict::Unknown;
            }
            if left != boxes && !seen.insert((left, reach.first().0)) {
                continue;
            }
            rules.each_child(&left, &moves, |child| {
                *self.steps += STEPS_A_CHILD;
                if !self.patterns.any_with(child.to, &child.boxes, child.player) {
                    pending.push(Reverse((left.count(), positions.len())));
                    positions.push((child.boxes, child.player));
                }
            });
        }
        Verdict::Lost
    }

    /// Takes off the boxes that can go to a target. Returns the others, the player's region and their moves.
    fn without_free_boxes(&mut self, boxes: B, player: Bit) -> (B, B, [B; 4]) {
        let rules = self.rules;
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                rules.thin_out(
                    boxes,
                    player,
                    #[inline(always)]
                    |boxes, reach, moves| {
                        let movable = B::union(moves);
                        let mut boxes = boxes.without(&movable.and(&rules.targets));
                        for from in movable.without(&rules.targets).bits() {
                            let stands =
                                self.mover.stands_until(rules, &boxes, reach, from, |bit| rules.targets.contains(bit));
                            *self.steps += steps_for(stands);
                            if stands.last().is_some_and(|stand| rules.targets.contains(stand.bit)) {
                                boxes.toggle(from);
                            }
                        }
                        boxes
                    },
                )
            },
        )
    }
}
