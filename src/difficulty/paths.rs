//! What lies along the solutions. The start must be live.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, Graph};
use crate::limits::BigVec;

/// The pushes for which a lost state must be able to hide it, to count as a trap.
const HIDDEN_FOR: u8 = 5;

/// The push counts, from 0 to the optimum, at which all optimal solutions are in the same state.
pub(super) fn bottlenecks(graph: &Graph) -> u64 {
    let (mut layer, mut count) = (vec![0], 0);
    while let Some(&first) = layer.first() {
        count += u64::from(layer.len() == 1);
        let left = graph.left(first).and_then(|left| left.checked_sub(1));
        let children = layer.iter().flat_map(|&state| graph.pushes(state)).map(|push| push.child);
        layer = children.filter(|&child| left.is_some() && graph.left(child) == left).collect();
        layer.sort_unstable();
        layer.dedup();
    }
    count
}

pub(super) fn traps(graph: &Graph) -> u64 {
    /// Whether `pushes` more pushes from `state` can avoid every plainly lost state.
    fn lasts(graph: &Graph, state: u32, pushes: u8, known: &mut [(u8, u8)]) -> bool {
        let (lasts_for, fails_at) = known[state as usize];
        if graph.estimate(state).is_none() || pushes >= fails_at {
            return false;
        }
        let lasted =
            pushes <= lasts_for || graph.pushes(state).iter().any(|push| lasts(graph, push.child, pushes - 1, known));
        let entry = &mut known[state as usize];
        *entry = if lasted { (entry.0.max(pushes), entry.1) } else { (entry.0, pushes) };
        lasted
    }
    let mut known = BigVec::filled((0, u8::MAX), graph.len());
    fewest_losing_chances(graph, |push| lasts(graph, push.child, HIDDEN_FOR, &mut known))
}

pub(super) fn lures(graph: &Graph) -> u64 {
    fewest_losing_chances(graph, |push| graph.nearest(push.to) < graph.nearest(push.from))
}

/// The least number, over all solutions, of losing pushes that `counts` and that the states on the way offer.
fn fewest_losing_chances(graph: &Graph, mut counts: impl FnMut(&Edge) -> bool) -> u64 {
    let (mut queue, mut queued) = (BinaryHeap::from([Reverse((0, 0, 0))]), BigVec::filled(false, graph.len()));
    queued[0] = true;
    let mut chances = |state: u32| {
        graph.pushes(state).iter().filter(|push| graph.left(push.child).is_none() && counts(push)).count() as u64
    };
    let at_start = chances(0);
    // A state costs the same from every parent, so the first parent to reach it is the best.
    while let Some(Reverse((total, _, state))) = queue.pop() {
        if graph.left(state) == Some(0) {
            return at_start + total;
        }
        for push in graph.pushes(state) {
            if let Some(left) =
                graph.left(push.child).filter(|_| !std::mem::replace(&mut queued[push.child as usize], true))
            {
                queue.push(Reverse((total + chances(push.child), left, push.child)));
            }
        }
    }
    unreachable!("a live start leads to a solved state")
}
