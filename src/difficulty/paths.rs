//! What lies along the solutions. The start must be live.

use std::collections::VecDeque;

use super::cells::Cells;
use super::chance::{Chance, Scaled};
use super::graph::{Edge, Graph, LOST};
use crate::limits::BigVec;

/// The pushes for which a lost state must be able to hide it, to count as a trap.
const HIDDEN_FOR: u8 = 5;

/// What the solutions with the fewest pushes have in common.
pub(super) struct Optimal {
    /// The push counts, from 0 to the optimum, at which they are all in the same state.
    pub bottlenecks: u64,
    /// log₂ of their number.
    pub solutions: f64,
}

pub(super) fn optimal(graph: &Graph) -> Optimal {
    // The number of ways to a state can pass any float. Divided by this for each push, it is a chance.
    let most_pushes = (4 * graph.start.len()).next_power_of_two() as f64;
    let (mut layer, mut next, mut bottlenecks) = (vec![(0, Scaled::SURE)], Vec::new(), 1);
    for left in (0..graph.left(0)).rev() {
        for (state, ways) in layer.drain(..) {
            let onward = graph.children_of(state).iter().filter(|&&child| graph.left(child) == left);
            next.extend(onward.map(|&child| (child, ways.times(1.0 / most_pushes))));
        }
        next.sort_unstable_by_key(|way| way.0);
        let sum = |ways: &[(u32, Scaled)]| ways.iter().fold(Scaled::NONE, |sum, way| sum.plus(way.1));
        layer.extend(next.chunk_by(|a, b| a.0 == b.0).map(|ways| (ways[0].0, sum(ways))));
        next.clear();
        bottlenecks += u64::from(layer.len() == 1);
    }
    let all = layer.iter().fold(Scaled::NONE, |sum, way| sum.plus(way.1));
    let solutions = f64::from(graph.left(0)) * libm::log2(most_pushes) - all.bits();
    Optimal { bottlenecks, solutions: if solutions < 0.5 { 0.0 } else { solutions } }
}

pub(super) fn traps(graph: &Graph, estimate: impl FnMut(u32) -> u32) -> u64 {
    let mut lookahead = Lookahead { graph, estimate, known: BigVec::filled((0, u8::MAX), graph.len()) };
    fewest_losing_chances(graph, |_, child| lookahead.lasts(child, HIDDEN_FOR))
}

struct Lookahead<'a, E> {
    graph: &'a Graph,
    estimate: E,
    /// For each state, the most pushes that it is known to last for, and the fewest that it is known not to.
    known: BigVec<(u8, u8)>,
}

impl<E: FnMut(u32) -> u32> Lookahead<'_, E> {
    /// Whether `pushes` more pushes from `state` can avoid every plainly lost state.
    fn lasts(&mut self, state: u32, pushes: u8) -> bool {
        let (lasts_for, fails_at) = self.known[state as usize];
        if pushes >= fails_at || (self.estimate)(state) == LOST {
            return false;
        }
        let lasted =
            pushes <= lasts_for || self.graph.children_of(state).iter().any(|&child| self.lasts(child, pushes - 1));
        let entry = &mut self.known[state as usize];
        *entry = if lasted { (entry.0.max(pushes), entry.1) } else { (entry.0, pushes) };
        lasted
    }
}

pub(super) fn lures(graph: &Graph, cells: &Cells) -> u64 {
    fewest_losing_chances(graph, |edge, _| cells.leads_nearer(edge.push))
}

/// The least number, over all solutions, of losing pushes that `counts` and that the states on the way offer.
fn fewest_losing_chances(graph: &Graph, mut counts: impl FnMut(&Edge, u32) -> bool) -> u64 {
    let mut chances =
        |state: u32| graph.pushes(state).filter(|&(edge, child)| !graph.is_live(child) && counts(edge, child)).count();
    // The states to go on from, by how far their total lies above `total`.
    let (mut total, mut queue) = (chances(0), VecDeque::from([vec![0]]));
    let mut queued = BigVec::filled(false, graph.len());
    queued[0] = true;
    loop {
        let Some(state) = queue[0].pop() else {
            queue.rotate_left(1);
            total += 1;
            continue;
        };
        if graph.left(state) == 0 {
            return total as u64;
        }
        // A state costs the same from every parent, so the first parent to reach it is the best.
        for &child in graph.children_of(state) {
            if graph.is_live(child) && !std::mem::replace(&mut queued[child as usize], true) {
                let price = chances(child);
                queue.resize_with(queue.len().max(price + 1), Vec::new);
                queue[price].push(child);
            }
        }
    }
}
