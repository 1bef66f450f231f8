//! The fewest runs of pushes that solve a level.

use super::graph::{Edge, Graph};
use crate::limits::BigVec;

/// `continues` says whether a push belongs to the same run as the one before it. The start must be live.
///
/// Each round takes every run that starts at a state which the last round reached first.
pub(super) fn fewest(graph: &Graph, continues: impl Fn(&Edge, &Edge) -> bool) -> u64 {
    let (mut reached, mut made) = (BigVec::filled(false, graph.len()), BigVec::filled(false, graph.edges.len()));
    let (mut frontier, mut pushes, mut runs) = (BigVec::filled(0, 1), BigVec::default(), 0);
    reached[0] = true;
    while frontier.iter().all(|&state| graph.left(state) != Some(0)) {
        runs += 1;
        pushes.extend(frontier.drain(..).flat_map(|state| graph.edge_numbers(state)));
        while let Some(number) = pushes.pop() {
            let push = &graph.edges[number];
            if graph.left(push.child).is_none() || std::mem::replace(&mut made[number], true) {
                continue;
            }
            if !std::mem::replace(&mut reached[push.child as usize], true) {
                frontier.push(push.child);
            }
            pushes.extend(graph.edge_numbers(push.child).filter(|&next| continues(push, &graph.edges[next])));
        }
    }
    runs
}
