//! The fewest runs of pushes that solve a level.
//!
//! The search is A*. Its bound is the sum of the runs that each box would need alone, and it keeps no totals: a step
//! costs only what it adds to the runs so far plus the bound.

use super::cells::{Cells, Push};
use super::graph::{Edge, Graph};
use crate::geometry::{Bit, Direction};
use crate::limits::BigVec;

/// Counts of a lone box's runs stop here, which keeps them a true and consistent bound.
const MANY: u8 = u8::MAX;

/// What the pushes of one run share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Run {
    OfABox,
    InALine,
}

#[derive(Clone, Copy)]
enum Node {
    /// A state between two runs.
    State(u32),
    /// The number of a push, after which the run may go on.
    Edge(u32),
}

#[derive(Default)]
pub(super) struct Runs {
    /// For each bit, the runs that a lone box needs from there.
    at_rest: Vec<u8>,
    /// For each push, the runs that a lone box needs after the one that holds it.
    under_way: Vec<u8>,
    /// The nodes to expand, by how far their total lies above the start's.
    queue: Vec<BigVec<Node>>,
    states_done: BigVec<bool>,
    edges_done: BigVec<bool>,
}

impl Runs {
    /// The start must be live.
    pub fn fewest(&mut self, graph: &Graph, run: Run) -> u64 {
        self.count_lone_runs(&graph.cells, run);
        self.states_done.refill(false, graph.len());
        self.edges_done.refill(false, graph.edges.len());
        self.queue.iter_mut().for_each(|nodes| nodes.clear());
        self.enqueue(0, Node::State(0));
        let mut excess = 0;
        loop {
            match self.queue[excess].pop() {
                None => excess += 1,
                Some(Node::State(state)) if graph.left(state) == 0 => break,
                Some(Node::State(state)) => self.start_runs(graph, state, excess),
                Some(Node::Edge(number)) => self.go_on(graph, number, run, excess),
            }
        }
        excess as u64 + graph.start.iter().map(|bit| u64::from(self.at_rest[bit.index()])).sum::<u64>()
    }

    #[inline(always)]
    fn start_runs(&mut self, graph: &Graph, state: u32, excess: usize) {
        if std::mem::replace(&mut self.states_done[state as usize], true) {
            return;
        }
        for (number, edge) in live_pushes(graph, state, |_| true) {
            let before = usize::from(self.at_rest[edge.push.from().index()]);
            self.enqueue(excess + 1 + usize::from(self.under_way[edge.push.index()]) - before, Node::Edge(number));
        }
    }

    #[inline(always)]
    fn go_on(&mut self, graph: &Graph, number: u32, run: Run, excess: usize) {
        if std::mem::replace(&mut self.edges_done[number as usize], true) {
            return;
        }
        let (last, state) = (graph.edges[number as usize], graph.children[number as usize]);
        let (before, to) = (self.under_way[last.push.index()], graph.cells.to(last.push));
        let continues =
            |edge: &Edge| edge.push.from() == to && (run == Run::OfABox || edge.push.way() == last.push.way());
        for (number, edge) in live_pushes(graph, state, continues) {
            self.enqueue(excess + usize::from(self.under_way[edge.push.index()] - before), Node::Edge(number));
        }
        let at_rest = self.at_rest[to.index()];
        self.enqueue(excess + usize::from(at_rest - before), Node::State(state));
    }

    #[inline(always)]
    fn enqueue(&mut self, excess: usize, node: Node) {
        if excess >= self.queue.len() {
            self.queue.resize_with(excess + 1, BigVec::default);
        }
        self.queue[excess].push(node);
    }

    /// Pulls a lone box back from the goals, a run at a time.
    fn count_lone_runs(&mut self, cells: &Cells, run: Run) {
        let bits = (0..cells.bit_count() as u32).map(Bit);
        self.at_rest.clear();
        self.at_rest.extend(bits.clone().map(|bit| if cells.is_goal(bit) { 0 } else { MANY }));
        self.under_way.clear();
        self.under_way.resize(4 * cells.bit_count(), MANY);
        let onto = |to: Bit| Direction::ALL.into_iter().filter_map(move |way| cells.onto(to, way));
        let mut reached: Vec<Bit> = bits.filter(|&bit| cells.is_goal(bit)).collect();
        let mut pushes: Vec<Push> = Vec::new();
        for runs in 0..MANY {
            pushes.extend(reached.drain(..).flat_map(onto));
            while let Some(push) = pushes.pop() {
                if self.under_way[push.index()] != MANY {
                    continue;
                }
                self.under_way[push.index()] = runs;
                if self.at_rest[push.from().index()] > runs + 1 {
                    self.at_rest[push.from().index()] = runs + 1;
                    reached.push(push.from());
                }
                pushes.extend(onto(push.from()).filter(|earlier| run == Run::OfABox || earlier.way() == push.way()));
            }
        }
    }
}

/// The pushes of `state` that `counts` and that leave it live, with their numbers.
#[inline(always)]
fn live_pushes(graph: &Graph, state: u32, counts: impl Fn(&Edge) -> bool) -> impl Iterator<Item = (u32, &Edge)> {
    let numbered = (graph.edge_numbers(state).start as u32..).zip(graph.pushes(state));
    numbered.filter_map(move |(number, (edge, child))| (counts(edge) && graph.is_live(child)).then_some((number, edge)))
}
