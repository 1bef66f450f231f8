//! A lower bound on the pushes that boxes waste on getting out of one another's way.
//!
//! The matching gives each pose a [potential](crate::analysis::bound::Bound::potential). A push wastes one, plus what it raises
//! the potential by, and every solution has at least the matching's pushes plus its waste. Take a box off the board as
//! soon as it could go to a goal with no waste. A solution stays a legal game that wastes no more, so the least waste
//! of such a game is a lower bound. Separate sets of boxes make separate pushes, and so their bounds add up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::analysis::macro_moves::{Mover, Stand, steps_for};
use crate::analysis::rules::Rules;
use crate::analysis::tables::Tables;
use crate::geometry::{Bit, Fixed, cpu};
use crate::limits::{Budget, Stop};

/// A lower bound on some pushes, and whether longer searches could show no more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solve) struct Least {
    pub pushes: u32,
    pub is_final: bool,
}

const NO_WASTE: Least = Least { pushes: 0, is_final: true };

/// For each bit and each side that the player may be on. The tables' bound must have evaluated the start last.
pub(in crate::solve) fn potentials<B: Fixed>(tables: &Tables<B>) -> Option<Vec<[i32; 4]>> {
    let potential = |pose| tables.bound.potential(pose);
    tables
        .poses
        .at
        .iter()
        .map(|&[a, b, c, d]| Some([potential(a)?, potential(b)?, potential(c)?, potential(d)?]))
        .collect()
}

pub(in crate::solve) struct Detours<'a, B> {
    pub tables: &'a Tables<B>,
    /// It must push.
    pub rules: &'a Rules<B>,
    pub mover: &'a mut Mover<B>,
    pub potentials: Vec<[i32; 4]>,
    /// A search gives up after this many positions.
    pub most: usize,
    /// The bytes that the caller holds.
    pub held: usize,
    /// Counts the work, in simple steps.
    pub steps: &'a mut u64,
}

impl<B: Fixed> Detours<'_, B> {
    /// The pushes that every solution has beyond the matching's.
    ///
    /// Where the search of all boxes gives up, it looks for small sets that waste as much, and adds those up.
    pub fn least(&mut self, budget: &mut Budget) -> Result<Least, Stop> {
        let mut waste = self.search(&self.tables.boxes, budget)?;
        if waste.is_final {
            return Ok(waste);
        }
        let (mut rest, mut pushes) = (self.tables.boxes, 0);
        while waste != NO_WASTE {
            let mut subset = self.without_free_boxes(rest, self.tables.player).0;
            for bit in subset.clone().bits() {
                let fewer = subset.without(&B::single(bit));
                let found = self.search(&fewer, budget)?;
                if found != NO_WASTE && found.pushes >= waste.pushes {
                    (subset, waste) = (fewer, found);
                }
            }
            (rest, pushes) = (rest.without(&subset), pushes + waste.pushes);
            waste = self.search(&rest, budget)?;
        }
        Ok(Least { pushes, is_final: false })
    }

    /// Goes on from the least waste first, and then from the fewest boxes.
    fn search(&mut self, boxes: &B, budget: &mut Budget) -> Result<Least, Stop> {
        let (rules, mut seen) = (self.rules, FxHashSet::default());
        let (mut positions, mut pending) = (vec![(*boxes, self.tables.player)], BinaryHeap::from([Reverse((0, 0, 0))]));
        while let Some(Reverse((waste, _, number))) = pending.pop() {
            let (boxes, player) = positions[number];
            if !seen.insert((boxes, rules.shape.reach(&B::single(player), &boxes).first().0)) {
                continue;
            }
            budget.spend(|| self.held + 4 * size_of_val(&positions[..]))?;
            let (left, reach, moves) = self.without_free_boxes(boxes, player);
            let is_final = left.without(&rules.targets).is_empty();
            if is_final || seen.len() > self.most {
                return Ok(Least { pushes: waste, is_final });
            }
            if left != boxes && !seen.insert((left, reach.first().0)) {
                continue;
            }
            rules.each_child(&left, &moves, |child| {
                let [before, after] =
                    [child.from, child.to].map(|bit| self.potentials[bit.index()][child.side.index()]);
                pending.push(Reverse((waste + (1 + after - before) as u32, left.count(), positions.len())));
                positions.push((child.boxes, child.player));
            });
        }
        // The level is unsolvable, which is for other searches to say.
        Ok(NO_WASTE)
    }

    /// Takes off the boxes that can go to a goal with no waste. Returns the others, the player's region and their moves.
    fn without_free_boxes(&mut self, boxes: B, player: Bit) -> (B, B, [B; 4]) {
        let rules = self.rules;
        let cost = |stand: &Stand| i32::from(stand.length) + self.potentials[stand.bit.index()][stand.side.index()];
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                rules.thin_out(
                    boxes,
                    player,
                    #[inline(always)]
                    |mut boxes, reach, moves| {
                        for from in B::union(moves).bits() {
                            let stands = self.mover.stands(rules, &boxes, reach, from);
                            *self.steps += steps_for(stands);
                            if stands
                                .iter()
                                .any(|stand| rules.targets.contains(stand.bit) && cost(stand) == cost(&stands[0]))
                            {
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
