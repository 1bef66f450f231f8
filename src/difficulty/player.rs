//! A simulated player, whose chance of solving the level is computed and not sampled.
//!
//! The player picks among the pushes at random. They never make one that plainly loses, prefer those that lower
//! the matching estimate, and tend to stay with the box that they pushed last until it is on a goal. They give
//! up after some setbacks, which are pushes that lead away from a solution.

use super::chance::{Chance, Scaled};
use super::graph::{Graph, LOST};
use super::layers::{LANES, Layers};
use crate::geometry::{array_of, cpu};
use crate::limits::{BigVec, Budget, Stop};

/// A push's weight by the change in the estimate, from -1 to 3 or more: e^-change.
const WEIGHTS: [f64; KINDS] = [std::f64::consts::E, 1.0, 0.367_879_441_2, 0.135_335_283_2, 0.049_787_068_4];
const KINDS: usize = 5;

/// What pushing the same box again adds to a weight, as a multiple of it: e^1.5 - 1.
const PERSISTENCE: f64 = 3.481_689_070_3;

/// A push to a state that the player may yet solve: the places of its box before and after.
#[derive(Clone, Copy)]
struct Step {
    from: u32,
    to: u32,
}

/// A state's places stand for the box that the player wants to stay with. Its last place stands for none.
#[derive(Default)]
pub(super) struct Player {
    /// By their weight. All their places lie within `shares`.
    steps: [BigVec<Step>; KINDS],
    /// Where each block's steps start, and where the last one's end.
    first_steps: BigVec<[u32; KINDS]>,
    /// For each place, 1 over the weights of all pushes from there.
    shares: BigVec<[f64; LANES]>,
    chances: BigVec<[f64; LANES]>,
}

impl Player {
    /// −log₂ of the chance that the player solves the level, for each `patience`: the setbacks that they bear.
    ///
    /// The patiences must rise, and `layers` must hold every live state that the last can reach.
    pub fn surprises<const N: usize>(
        &mut self,
        graph: &Graph,
        estimate: impl FnMut(u32) -> u32,
        layers: &Layers,
        patiences: [u8; N],
        budget: &Budget,
    ) -> Result<[f64; N], Stop> {
        let places = graph.start.len() + 1;
        cpu::accelerated(
            #[inline(always)]
            || self.list_steps(graph, estimate, layers),
        );
        let mut chances = std::mem::take(&mut self.chances);
        let mut bits = self.play(&mut chances, places, layers, patiences[N - 1], budget)?;
        self.chances = chances;
        // Plain numbers are far faster, and exact unless a chance nears the end of their range.
        if bits[usize::from(patiences[0])] >= 600.0 {
            bits = self.play::<Scaled>(&mut BigVec::default(), places, layers, patiences[N - 1], budget)?;
        }
        Ok(patiences.map(|patience| bits[usize::from(patience)]).map(|bits| if bits > 0.0 { bits } else { 0.0 }))
    }

    #[inline(always)]
    fn list_steps(&mut self, graph: &Graph, mut estimate: impl FnMut(u32) -> u32, layers: &Layers) {
        let boxes = graph.start.len();
        self.steps.iter_mut().for_each(|steps| steps.clear());
        self.first_steps.refill([0; KINDS], 1);
        self.shares.refill([0.0; LANES], (boxes + 1) * layers.blocks().len());
        let (weights, places) = (self.shares.as_flattened_mut(), layers.places());
        for block in layers.blocks() {
            for &state in block {
                let (place, before) = (places[state as usize] as usize, estimate(state));
                for (edge, child) in graph.pushes(state) {
                    let after = estimate(child);
                    if after == LOST {
                        continue;
                    }
                    let kind = ((after + 1).wrapping_sub(before) as usize).min(KINDS - 1);
                    let from = place + LANES * usize::from(edge.before);
                    let to = places[child as usize].saturating_add(LANES as u32 * u32::from(edge.after));
                    weights[from] += WEIGHTS[kind];
                    self.steps[kind].push_if((to as usize) < weights.len(), Step { from: from as u32, to });
                }
            }
            self.first_steps.push(array_of(|kind| self.steps[kind].len() as u32));
        }
        for block in self.shares.chunks_exact_mut(boxes + 1) {
            let total = sum_of(block);
            for own in block {
                *own = array_of(|lane| 1.0 / (total[lane] + PERSISTENCE * own[lane]));
            }
        }
    }

    /// −log₂ of the chance from the start, for each number of setbacks up to `patience`.
    fn play<C: Chance>(
        &self,
        chances: &mut BigVec<[C; LANES]>,
        places: usize,
        layers: &Layers,
        patience: u8,
        budget: &Budget,
    ) -> Result<Vec<f64>, Stop> {
        chances.refill([C::NONE; LANES], self.shares.len());
        chances[..places * layers.solved()].fill([C::SURE; LANES]);
        let start = layers.places()[0] as usize + LANES * (places - 1);
        let after_a_sweep = |_| {
            budget.check_clock()?;
            cpu::accelerated(
                #[inline(always)]
                || match places {
                    // The commonest count is worth unrolling.
                    5 => self.sweep(chances, 5, layers),
                    _ => self.sweep(chances, places, layers),
                },
            );
            Ok(chances.as_flattened()[start].bits())
        };
        (0..=patience).map(after_a_sweep).collect()
    }

    /// Turns `chances` into those with one more setback.
    ///
    /// A sweep goes outward from the solved states, so it sees new values across every push toward a solution,
    /// and the last sweep's across every setback. By parity, no push stays at the same distance.
    #[inline(always)]
    fn sweep<C: Chance>(&self, chances: &mut [[C; LANES]], places: usize, layers: &Layers) {
        let chances = &mut chances[..self.shares.len()];
        for blocks in layers.unsolved() {
            let own = places * blocks.start..places * blocks.end;
            chances[own.clone()].fill([C::NONE; LANES]);
            let (first, end) = (self.first_steps[blocks.start], self.first_steps[blocks.end]);
            for (kind, weight) in WEIGHTS.into_iter().enumerate() {
                let chances = chances.as_flattened_mut();
                // SAFETY: `list_steps` keeps only places within `shares`, and `chances` is as long.
                let mut take = |step: &Step| unsafe {
                    let onward = chances.get_unchecked(step.to as usize).times(weight);
                    let sum = chances.get_unchecked_mut(step.from as usize);
                    *sum = sum.plus(onward);
                };
                let (fours, rest) = self.steps[kind][first[kind] as usize..end[kind] as usize].as_chunks::<4>();
                fours.iter().for_each(|four| four.iter().for_each(&mut take));
                rest.iter().for_each(take);
            }
            for (sums, shares) in
                chances[own.clone()].chunks_exact_mut(places).zip(self.shares[own].chunks_exact(places))
            {
                let total = sum_of(sums);
                for (sum, share) in sums.iter_mut().zip(shares) {
                    *sum = array_of(|lane| total[lane].plus(sum[lane].times(PERSISTENCE)).times(share[lane]));
                }
            }
        }
    }
}

/// For each state of a block, the sum over its places.
#[inline(always)]
fn sum_of<C: Chance>(block: &[[C; LANES]]) -> [C; LANES] {
    block[1..].iter().fold(block[0], |total, place| array_of(|lane| total[lane].plus(place[lane])))
}
