//! A simulated player, whose chance of solving the level is computed and not sampled.
//!
//! The player picks among the pushes at random. They never make one that plainly loses, prefer those that lower
//! the matching estimate, and tend to stay with the box that they pushed last until it is on a goal. They give
//! up after some setbacks, which are pushes that lead away from a solution.

use super::chance::{Chance, Scaled};
use super::graph::{Graph, LOST};
use super::layers::Layers;
use crate::geometry::cpu;
use crate::limits::{BigVec, Budget, Stop};

/// A push's weight by the change in the estimate, from -1 to 3 or more: e^-change. Then that of a plainly lost one.
const WEIGHTS: [f64; 6] = [std::f64::consts::E, 1.0, 0.367_879_441_2, 0.135_335_283_2, 0.049_787_068_4, 0.0];

/// What pushing the same box again adds to a weight, as a multiple of it: e^1.5 - 1.
const PERSISTENCE: f64 = 3.481_689_070_3;

/// A push to a state that the player may yet solve.
#[derive(Clone, Copy)]
struct Step {
    weight: f64,
    /// The places of its box, before and after.
    from: u32,
    to: u32,
}

/// Each state has a place for each box that the player may want to stay with, and a last one for none.
#[derive(Default)]
pub(super) struct Player {
    steps: BigVec<Step>,
    /// Where each state's steps start, and where the last one's end.
    first_step: BigVec<u32>,
    /// For each place, 1 over the weights of all pushes from there.
    shares: BigVec<f64>,
    chances: BigVec<f64>,
}

impl Player {
    /// −log₂ of the chance that the player solves the level within the setbacks that `layers` allow.
    pub fn surprise(
        &mut self,
        graph: &Graph,
        estimate: impl FnMut(u32) -> u32,
        layers: &Layers,
        budget: &Budget,
    ) -> Result<f64, Stop> {
        let places = graph.start.len() + 1;
        cpu::accelerated(
            #[inline(always)]
            || self.list_steps(graph, estimate, layers),
        );
        let mut chances = std::mem::take(&mut self.chances);
        let bits = cpu::accelerated(
            #[inline(always)]
            || match places {
                // The commonest count is worth unrolling.
                5 => self.sweep(&mut chances, 5, layers, budget),
                _ => self.sweep(&mut chances, places, layers, budget),
            },
        )?;
        self.chances = chances;
        // Plain numbers are far faster, and exact unless the chance nears the end of their range.
        let bits =
            if bits < 600.0 { bits } else { self.sweep::<Scaled>(&mut BigVec::default(), places, layers, budget)? };
        Ok(if bits > 0.0 { bits } else { 0.0 })
    }

    #[inline(always)]
    fn list_steps(&mut self, graph: &Graph, mut estimate: impl FnMut(u32) -> u32, layers: &Layers) {
        let boxes = graph.start.len();
        self.steps.clear();
        self.first_step.refill(0, 1);
        self.shares.refill(0.0, (boxes + 1) * layers.states().len());
        for (number, (&state, shares)) in
            layers.states().iter().zip(self.shares.chunks_exact_mut(boxes + 1)).enumerate()
        {
            let before = estimate(state);
            for edge in graph.pushes(state) {
                let after = estimate(edge.child);
                let change = (after.wrapping_add(1).saturating_sub(before)).min(4);
                let weight = WEIGHTS[if after == LOST { 5 } else { change as usize }];
                shares[usize::from(edge.before)] += weight;
                let child = layers.number(edge.child);
                let stays_with = if graph.cells.is_goal(graph.cells.to(edge.push)) { boxes } else { edge.after.into() };
                let from = (number * (boxes + 1) + usize::from(edge.before)) as u32;
                let to = (child as usize * (boxes + 1) + stays_with) as u32;
                self.steps.push_if(child != LOST, Step { weight, from, to });
            }
            self.first_step.push(self.steps.len() as u32);
            let total: f64 = shares.iter().sum();
            shares.iter_mut().for_each(|own| *own = 1.0 / (total + PERSISTENCE * *own));
        }
    }

    /// −log₂ of the chance from the start. Each sweep allows one more setback.
    ///
    /// A sweep goes outward from the solved states, so it sees new values across every push toward a solution,
    /// and the last sweep's across every setback. By parity, no push stays at the same distance.
    #[inline(always)]
    fn sweep<C: Chance>(
        &self,
        chances: &mut BigVec<C>,
        places: usize,
        layers: &Layers,
        budget: &Budget,
    ) -> Result<f64, Stop> {
        chances.refill(C::NONE, self.shares.len());
        let chances = &mut chances[..];
        chances[..places * layers.solved()].fill(C::SURE);
        for spent in (0..=layers.most_setbacks()).rev() {
            budget.check_clock()?;
            for states in layers.unsolved_within(spent) {
                let own = places * states.start..places * states.end;
                chances[own.clone()].fill(C::NONE);
                for step in &self.steps[self.first_step[states.start] as usize..self.first_step[states.end] as usize] {
                    chances[step.from as usize] =
                        chances[step.from as usize].plus(chances[step.to as usize].times(step.weight));
                }
                for (sums, shares) in
                    chances[own.clone()].chunks_exact_mut(places).zip(self.shares[own].chunks_exact(places))
                {
                    let total = sums[1..places - 1].iter().fold(sums[0], |total, &sum| total.plus(sum));
                    for (sum, &share) in sums.iter_mut().zip(shares) {
                        *sum = total.plus(sum.times(PERSISTENCE)).times(share);
                    }
                }
            }
        }
        Ok(chances[places * layers.number(0) as usize + places - 1].bits())
    }
}
