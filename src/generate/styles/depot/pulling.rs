//! Pulls the boxes out of the goal room, and then into one another's way.
//!
//! As in Bento, Pereira and Lelis (IJCAI 2019), the search runs back from the solved position toward boxes in
//! conflict, so its path is a solution.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use super::effort::EffortSearch;
use super::tree::{Node, Tree};
use crate::analysis::walk::Push;
use crate::generate::draw::layout::{Layout, Start};
use crate::generate::random::Random;
use crate::geometry::{Fixed, Packed, Shape, cpu};

/// The positions that the beam keeps after each pull. It makes three times as many to choose from.
const WIDTH: usize = 6;

/// The pulls after which the beam gives up, if none has taken a box off the goals.
const PATIENCE: usize = 8;

/// The steps for each box that may be spent on measuring effort, on one layout.
const EFFORT_STEPS: u64 = 30_000;

/// The share of the free floor, in percent, that the player can walk on at the start of a classic level.
const OPEN: RangeInclusive<usize> = 4..=25;

/// What the pulls are after.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The pushes from the nearest goal beyond which a box is worth little more.
    pub distance: usize,
    /// What it gains with each further push. Many boxes fit only if the far end is filled first.
    pub slope: usize,
    /// The cells that must lie most of that way out, or the layout is not worth a try.
    pub far_cells: usize,
    /// The most pushes that the solution may have.
    pub most_pushes: u64,
    /// The least [effort](EffortSearch::effort) that will do, and that at which the search ends.
    pub efforts: (usize, usize),
}

pub(super) struct Pulled {
    /// The start and its solution, if the plan was met.
    pub found: Option<(Start, Vec<Push>)>,
    /// Whether the boxes got out at all.
    pub is_unpacked: bool,
    pub steps: u64,
}

pub(super) fn pull_boxes(layout: &Layout, plan: Plan, random: &mut Random) -> Pulled {
    match layout.floor.bounds() {
        floor if Packed::<4>::serves(floor) => pull_on::<Packed<4>>(layout, plan, random),
        floor if Packed::<16>::serves(floor) => pull_on::<Packed<16>>(layout, plan, random),
        _ => pull_on::<Packed<64>>(layout, plan, random),
    }
}

fn pull_on<B: Fixed>(layout: &Layout, plan: Plan, random: &mut Random) -> Pulled {
    cpu::accelerated_for::<B, _>(
        #[inline(always)]
        || {
            let shape = Shape::<B>::new(&layout.floor, layout.floor.bounds());
            let goals = shape.set_of(&layout.goals);
            let Some(worth) = worth_of_cells(&shape, &goals, plan) else {
                return Pulled { found: None, is_unpacked: false, steps: 100 };
            };
            let mut tree = Tree::new(shape, goals, worth, plan.most_pushes);
            let is_unpacked = unpack(&mut tree, random);
            let best = if is_unpacked { tangle(&mut tree, plan, random) } else { None };
            let found = best.map(|number| tree.path_to(number));
            // A larger floor takes longer to flood.
            Pulled { found, is_unpacked, steps: tree.steps * (1 + layout.floor.bounds().area() as u64 / 1024) }
        },
    )
}

/// What a box on each cell is worth, by its pulls from the nearest goal. `None` if too few cells are far enough.
#[inline(always)]
fn worth_of_cells<B: Fixed>(shape: &Shape<B>, goals: &B, plan: Plan) -> Option<Vec<i32>> {
    let mut worth = vec![0; shape.bit_count()];
    let (mut ring, mut seen, mut far) = (*goals, *goals, 0);
    for distance in 1.. {
        ring = shape.pulled(&ring).without(&seen);
        if ring.is_empty() {
            break;
        }
        seen = seen.or(&ring);
        let value = 100 + 10 * distance.min(plan.distance) + plan.slope * distance;
        ring.bits().for_each(|bit| worth[bit.index()] = value as i32);
        far += if 5 * distance >= 3 * plan.distance { ring.count() } else { 0 };
    }
    (far >= plan.far_cells).then_some(worth)
}

/// A beam search that goes on until no box is on a goal, and says whether it got there.
#[inline(always)]
fn unpack<B: Fixed>(tree: &mut Tree<B>, random: &mut Random) -> bool {
    let (mut layer, mut pulls, mut children) = (0..tree.nodes.len(), Vec::new(), Vec::new());
    let (mut fewest, mut stalled) = (tree.goals.count(), 0);
    while fewest > 0 && stalled < PATIENCE {
        for parent in layer {
            tree.list_pulls(parent, &mut pulls, random);
        }
        pulls.sort_by_key(|pull| -pull.rank);
        for pull in pulls.drain(..) {
            children.extend(tree.child(pull));
            if children.len() == 3 * WIDTH {
                break;
            }
        }
        children.sort_by_key(|child: &Node<B>| -child.pull.rank);
        let first = tree.nodes.len();
        tree.nodes.extend(children.drain(..).take(WIDTH));
        layer = first..tree.nodes.len();
        let left = tree.nodes[first..].iter().map(|node| node.boxes.and(&tree.goals).count()).fold(fewest, usize::min);
        (fewest, stalled) = (left, if left < fewest { 0 } else { stalled + 1 });
    }
    fewest == 0
}

/// A best-first search for the node that takes most effort to untangle. `None` if the best falls short of the plan.
#[inline(always)]
fn tangle<B: Fixed>(tree: &mut Tree<B>, plan: Plan, random: &mut Random) -> Option<usize> {
    let (mut search, (least, enough)) = (EffortSearch::new(&tree.rules.shape, &tree.goals), plan.efforts);
    let (mut best, mut queue, mut pulls) = (None, BinaryHeap::new(), Vec::new());
    let mut next = 0;
    while best < Some((enough, 0)) && search.steps < EFFORT_STEPS * tree.goals.count() as u64 {
        if let Some(&Node { boxes, region, pull }) = tree.nodes.get(next) {
            if !boxes.meets(&tree.goals) && !region.without(&tree.goals).is_empty() {
                let effort = search.effort(boxes, pull.player, enough);
                let open = 100 * region.count() / tree.rules.shape.floor().without(&boxes).count();
                best = best.max(Some((if OPEN.contains(&open) { effort } else { effort / 2 }, next)));
                let promise = 100.0 * libm::log2(1.0 + effort as f64) + 0.1 * f64::from(pull.score);
                queue.push((promise as i32 + random.below(50) as i32, next));
            }
            next += 1;
            continue;
        }
        let Some((_, parent)) = queue.pop() else { break };
        tree.list_pulls(parent, &mut pulls, random);
        for pull in pulls.drain(..) {
            let child = tree.child(pull);
            tree.nodes.extend(child);
        }
    }
    tree.steps += search.steps;
    best.filter(|best| best.0 >= least).map(|best| best.1)
}
