//! A simulated player, whose chance of solving the level is computed and not sampled.
//!
//! The player picks among the pushes at random. They never make one that plainly loses, prefer those that lower
//! the matching estimate, and tend to stay with the box that they pushed last until it is on a goal. They give
//! up after [`SETBACKS`] pushes that lead away from a solution.

use super::graph::{Edge, Graph};
use crate::solve::budget::{Budget, Stop};

const SETBACKS: usize = 15;

/// A push's weight by the change in the estimate, from -1 to 3 or more: e^-change.
const WEIGHTS: [f64; 5] = [std::f64::consts::E, 1.0, 0.367_879_441_2, 0.135_335_283_2, 0.049_787_068_4];

/// What pushing the same box again adds to a weight, as a multiple of it: e^1.5 - 1.
const PERSISTENCE: f64 = 3.481_689_070_3;

/// A probability that a long level cannot round to 0: `value` times [`TINY`] to the power `scale`.
#[derive(Clone, Copy)]
struct Chance {
    value: f64,
    scale: u32,
}

const TINY: f64 = 1e-100;

impl Chance {
    const NONE: Self = Self { value: 0.0, scale: u32::MAX };
    const SURE: Self = Self { value: 1.0, scale: 0 };

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        match self.value * factor {
            value if value < TINY && value > 0.0 => Self { value: value / TINY, scale: self.scale + 1 },
            value => Self { value, ..self },
        }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let (large, small) = if self.scale <= other.scale { (self, other) } else { (other, self) };
        let factor = [1.0, TINY, 0.0][(small.scale - large.scale).min(2) as usize];
        Self { value: large.value + small.value * factor, ..large }
    }
}

/// A push between live states.
struct Step {
    /// Its weight, over the weights of all pushes that can follow it.
    share: f64,
    child: u32,
    /// The sums over the pushes of its own box: before it, and after it if the player stays with the box.
    own: u32,
    next: u32,
}

/// −log₂ of the chance that the player solves the level. The start must be live.
pub(super) fn surprise(graph: &Graph, budget: &Budget) -> Result<f64, Stop> {
    let weight = |state: u32, push: &Edge| match (graph.estimate(state), graph.estimate(push.child)) {
        (Some(before), Some(after)) => WEIGHTS[(after + 1).saturating_sub(before).min(4) as usize],
        _ => 0.0,
    };
    // Sums of weights, and then of weighted chances, by state and by a state's box. A box's sum is filed under
    // its first push, after those of the states; the last place stays empty.
    let (places, nowhere) = (graph.len() + graph.edges.len() + 1, (graph.len() + graph.edges.len()) as u32);
    let place = |state: u32, cell| {
        graph
            .edge_numbers(state)
            .find(|&number| graph.edges[number].from == cell)
            .map_or(nowhere, |number| (graph.len() + number) as u32)
    };
    let mut totals = vec![0.0; places];
    for &state in graph.live() {
        totals[state as usize] = f64::from(graph.left(state) == Some(0));
        for push in graph.pushes(state) {
            totals[state as usize] += weight(state, push);
            totals[place(state, push.from) as usize] += weight(state, push);
        }
    }
    let (mut steps, mut ends) = (Vec::new(), Vec::new());
    for &state in graph.live() {
        for push in graph.pushes(state).iter().filter(|push| graph.left(push.child).is_some()) {
            let next = if graph.nearest(push.to) == 0 { nowhere } else { place(push.child, push.to) };
            let share = weight(state, push) / (totals[push.child as usize] + PERSISTENCE * totals[next as usize]);
            steps.push(Step { share, child: push.child, own: place(state, push.from), next });
        }
        ends.push(steps.len());
    }

    // A sweep goes outward from the solved states, so it sees new values across every push toward a solution,
    // and the last sweep's across every setback. By parity, no push stays at the same distance.
    let mut sums = vec![Chance::NONE; places];
    for _ in 0..=SETBACKS {
        budget.check_clock()?;
        let mut start = 0;
        for (&state, &end) in graph.live().iter().zip(&ends) {
            let steps = &steps[std::mem::replace(&mut start, end)..end];
            let mut sum = if steps.is_empty() { Chance::SURE } else { Chance::NONE };
            steps.iter().for_each(|step| sums[step.own as usize] = Chance::NONE);
            for step in steps {
                let chance =
                    sums[step.child as usize].plus(sums[step.next as usize].times(PERSISTENCE)).times(step.share);
                sums[step.own as usize] = sums[step.own as usize].plus(chance);
                sum = sum.plus(chance);
            }
            sums[state as usize] = sum;
        }
    }
    let Chance { value, scale } = sums[0];
    Ok((-libm::log2(value / totals[0]) - f64::from(scale) * libm::log2(TINY)).max(0.0) + 0.0)
}
