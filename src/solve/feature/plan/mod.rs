//! A packing plan: the order in which to fill the aim's cells, and where boxes must be parked meanwhile.

mod progress;
mod unpack;

pub(super) use progress::Progress;
use unpack::Unpacking;

use super::positions::Number;
use super::world::World;
use crate::geometry::{Bit, Fixed};
use crate::limits::{Budget, Stop};

pub(super) struct Plan<B> {
    /// By the steps left to do, the cells that then hold boxes. The first is the aim, and the last is empty.
    stages: Vec<B>,
    /// For each stage, the cells whose boxes a later step would cut off from all cells that are still to fill.
    doomed: Vec<B>,
}

impl<B: Fixed> Plan<B> {
    /// The plan for getting to `aims` from the other end. They must have the same boxes.
    pub fn find(
        world: &mut World<B>,
        aims: &[Number],
        is_varied: bool,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let unpacking = Unpacking::new(world, aims, is_varied);
        let farthest_first = |cells: &B| unpacking.farthest_first(cells);
        let line = unpacking.search(world, effort, budget)?;
        let stages = stages_of(&line, farthest_first);
        let doomed = doomed_cells(world, !world.positions[aims[0]].pushed, &stages, budget)?;
        Ok(Self { stages, doomed })
    }
}

/// Turns the sets of boxes on the way back from the aim into stages.
fn stages_of<B: Fixed>(line: &[B], farthest_first: impl Fn(&B) -> Vec<Bit>) -> Vec<B> {
    let (aim, last) = (line[0], line[line.len() - 1]);
    // The boxes that were never moved go in first.
    let unmoved = line.iter().fold(aim, |unmoved, boxes| unmoved.and(boxes));
    let mut stages = vec![B::default()];
    for bit in farthest_first(&unmoved) {
        stages.push(stages[stages.len() - 1].or(&B::single(bit)));
    }
    // The others that were left on the board count from when they get to a cell of the aim.
    let mut loose = last.without(&unmoved);
    for pair in line.windows(2).rev() {
        let (from, to) = (pair[1].without(&pair[0]), pair[0].without(&pair[1]));
        if from.meets(&loose) {
            loose = loose.without(&from).or(&to.without(&aim));
        }
        // Two moves of one box in a row make one step.
        if let [.., before, latest] = stages[..]
            && !from.is_empty()
            && latest.without(&before) == from
        {
            stages.pop();
        }
        stages.push(pair[0].without(&loose));
        stages.dedup();
    }
    stages.push(aim);
    stages.dedup();
    stages.reverse();
    stages
}

fn doomed_cells<B: Fixed>(world: &mut World<B>, pushes: bool, stages: &[B], budget: &Budget) -> Result<Vec<B>, Stop> {
    let rules = &world.ends[usize::from(pushes)].rules;
    // As the loop goes back in time: the boxes that stay to the end, the cells still to fill, and those cut off later.
    let (mut settled, mut to_fill, mut cut_off) = (stages[0], B::default(), B::default());
    let mut doomed = vec![B::default()];
    for pair in stages.windows(2) {
        budget.check_clock()?;
        let (next, stage) = (pair[0], pair[1]);
        doomed.push(cut_off.without(&stage));
        settled = settled.and(&stage);
        to_fill = to_fill.or(&next.without(&stage));
        let usable = world.tables.board.live.without(&stage.or(&to_fill));
        for (bit, targets) in (0..).map(Bit).zip(world.routes.find(rules, &mut world.mover.masses, &settled, &to_fill))
        {
            cut_off.add_if(bit, targets == 0 && usable.contains(bit));
        }
        cut_off = cut_off.without(&stage);
    }
    Ok(doomed)
}
