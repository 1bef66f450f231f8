//! A simulated player, whose chance of solving the level is computed and not sampled.
//!
//! The player picks among the pushes at random. They never make one that plainly loses, prefer those that lower
//! the matching estimate, and tend to stay with the box that they pushed last until it is on a goal. They give
//! up after [`SETBACKS`] pushes that lead away from a solution.

use super::chance::{Chance, Scaled};
use super::graph::{Edge, Graph};
use crate::limits::{BigVec, Budget, Stop};

const SETBACKS: usize = 15;

/// A push's weight by the change in the estimate, from -1 to 3 or more: e^-change.
const WEIGHTS: [f64; 5] = [std::f64::consts::E, 1.0, 0.367_879_441_2, 0.135_335_283_2, 0.049_787_068_4];

/// What pushing the same box again adds to a weight, as a multiple of it: e^1.5 - 1.
const PERSISTENCE: f64 = 3.481_689_070_3;

/// A push between live states.
struct Step {
    /// Its weight, over the weights of all pushes that can follow it.
    share: f64,
    child: u32,
    /// The sums over the pushes of its own box: before it, and after it if the player stays with the box.
    own: u32,
    next: u32,
    /// `own`, or the empty place for the box's first step.
    own_so_far: u32,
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
    let mut totals = BigVec::filled(0.0, places);
    for &state in graph.live() {
        totals[state as usize] = f64::from(graph.left(state) == Some(0));
        for push in graph.pushes(state) {
            totals[state as usize] += weight(state, push);
            totals[place(state, push.from) as usize] += weight(state, push);
        }
    }
    let (mut steps, mut ends) = (BigVec::default(), BigVec::default());
    for &state in graph.live() {
        for push in graph.pushes(state).iter().filter(|push| graph.left(push.child).is_some()) {
            let next = if graph.nearest(push.to) == 0 { nowhere } else { place(push.child, push.to) };
            let share = weight(state, push) / (totals[push.child as usize] + PERSISTENCE * totals[next as usize]);
            let (own, earlier): (_, &[Step]) = (place(state, push.from), &steps[ends.last().copied().unwrap_or(0)..]);
            let own_so_far = if earlier.iter().any(|step| step.own == own) { own } else { nowhere };
            steps.push(Step { share, child: push.child, own, next, own_so_far });
        }
        ends.push(steps.len());
    }

    let bits = sweep::<f64>(graph, &steps, &ends, places, budget)?;
    // Plain numbers are twice as fast, and exact unless the chance nears the end of their range.
    let bits = if bits < 600.0 { bits } else { sweep::<Scaled>(graph, &steps, &ends, places, budget)? };
    Ok(Some(bits + libm::log2(totals[0])).filter(|&bits| bits > 0.0).unwrap_or(0.0))
}

/// −log₂ of the start's sum of weighted chances. `ends` says where each live state's `steps` end.
///
/// A sweep goes outward from the solved states, so it sees new values across every push toward a solution,
/// and the last sweep's across every setback. By parity, no push stays at the same distance.
fn sweep<C: Chance>(
    graph: &Graph,
    steps: &[Step],
    ends: &[usize],
    places: usize,
    budget: &Budget,
) -> Result<f64, Stop> {
    let mut sums = BigVec::filled(C::NONE, places);
    for _ in 0..=SETBACKS {
        budget.check_clock()?;
        let mut start = 0;
        for (&state, &end) in graph.live().iter().zip(ends) {
            let steps = &steps[std::mem::replace(&mut start, end)..end];
            let mut sum = if steps.is_empty() { C::SURE } else { C::NONE };
            for step in steps {
                let chance =
                    sums[step.child as usize].plus(sums[step.next as usize].times(PERSISTENCE)).times(step.share);
                sums[step.own as usize] = sums[step.own_so_far as usize].plus(chance);
                sum = sum.plus(chance);
            }
            sums[state as usize] = sum;
        }
    }
    Ok(sums[0].bits())
}
