//! A solution as a line of macro moves, and the pass that shortens it.
//!
//! A search leaves detours: it parks a box that could have gone straight on, or moves one away only to bring another
//! to the same cell. Both are two moves with the effect of one. The pass tries that one move in the place of either,
//! and keeps it if the moves between still work.

use crate::analysis::macro_moves::{Mover, Stand};
use crate::analysis::rules::Rules;
use crate::analysis::walk::Push;
use crate::geometry::{Bit, Direction, Fixed};
use crate::limits::Budget;

/// The pass replays at most this many moves for each that the solution has.
const REPLAYS_A_MOVE: usize = 60;

/// A position.
#[derive(Clone, Copy)]
pub(super) struct Place<B> {
    pub boxes: B,
    pub player: Bit,
}

#[derive(Clone, Copy)]
struct Step<B> {
    before: Place<B>,
    from: Bit,
    to: Stand,
}

pub(super) struct Line<'a, B> {
    rules: &'a Rules<B>,
    mover: &'a mut Mover<B>,
    steps: Vec<Step<B>>,
    replays: usize,
}

impl<'a, B: Fixed> Line<'a, B> {
    /// The line through `places`, of which each must be one macro move of `way` from the one before.
    pub fn through(rules: &'a Rules<B>, mover: &'a mut Mover<B>, places: &[Place<B>]) -> Self {
        let mut join = |pair: &[Place<B>]| {
            let [before, after] = [pair[0], pair[1]];
            let [reach, next_reach] =
                [before, after].map(|place| rules.shape.reach(&B::single(place.player), &place.boxes));
            // A box may go round and come back, to let the player through.
            let gone = before.boxes.without(&after.boxes);
            (if gone.is_empty() { before.boxes } else { gone }).bits().find_map(|from| {
                let arrives = |to: &&Stand| {
                    before.boxes.moved(from, to.bit) == after.boxes && next_reach.contains(to.player(&rules.shape))
                };
                Some(Step { before, from, to: *mover.stands(rules, &before.boxes, &reach, from).iter().find(arrives)? })
            })
        };
        let steps = places.windows(2).filter_map(&mut join).collect();
        Self { rules, mover, steps, replays: 0 }
    }

    /// Stops early, with a whole solution, when time is up.
    pub fn shorten(&mut self, budget: &Budget) {
        let most = REPLAYS_A_MOVE * self.steps.len();
        loop {
            let count = self.steps.len();
            let mut first = 0;
            while first < self.steps.len() && self.replays < most && budget.check_clock().is_ok() {
                first += usize::from(!self.merge_from(first));
            }
            if self.steps.len() == count {
                return;
            }
        }
    }

    /// Tries to merge step `first` with the next that takes its box on, or with the next that fills the cell that it left.
    fn merge_from(&mut self, first: usize) -> bool {
        let step = self.steps[first];
        let next =
            |is_next: &dyn Fn(&Step<B>) -> bool| (first + 1..self.steps.len()).find(|&at| is_next(&self.steps[at]));
        let onward = next(&|later| later.from == step.to.bit).map(|last| (last, step.from, self.steps[last].to));
        let refill = next(&|later| later.to.bit == step.from).map(|last| (last, self.steps[last].from, step.to));
        [onward, refill].into_iter().flatten().any(|(last, from, to)| {
            let between = self.steps[first + 1..last].iter().map(|step| (step.from, step.to.bit, step.to.side));
            let merged = (from != to.bit).then_some((from, to.bit, to.side));
            let early: Vec<_> = merged.into_iter().chain(between.clone()).collect();
            let late: Vec<_> = between.chain(merged).collect();
            self.replace(first, last, &early) || self.replace(first, last, &late)
        })
    }

    /// Puts `moves` in the place of the steps from `first` to `last`, if they lead to the same position in no more pushes.
    fn replace(&mut self, first: usize, last: usize, moves: &[(Bit, Bit, Direction)]) -> bool {
        let shape = &self.rules.shape;
        let (mut place, mut steps) = (self.steps[first].before, Vec::new());
        for &(from, to, side) in moves {
            self.replays += 1;
            if !place.boxes.contains(from) {
                return false;
            }
            let reach = shape.reach(&B::single(place.player), &place.boxes);
            let arrivals =
                self.mover.stands(self.rules, &place.boxes, &reach, from).iter().filter(|stand| stand.bit == to);
            let Some(&stand) = arrivals.min_by_key(|stand| !stand.sides.contains(side)) else { return false };
            steps.push(Step { before: place, from, to: stand });
            place = Place { boxes: place.boxes.moved(from, to), player: stand.player(shape) };
        }
        let pushes = |steps: &[Step<B>]| steps.iter().map(|step| usize::from(step.to.length)).sum::<usize>();
        let goes_on = match self.steps.get(last + 1) {
            Some(Step { before, .. }) => {
                before.boxes == place.boxes
                    && shape.reach(&B::single(place.player), &place.boxes).contains(before.player)
            }
            None => place.boxes == self.rules.targets,
        };
        let is_better = goes_on && pushes(&steps) <= pushes(&self.steps[first..=last]);
        if is_better {
            self.steps.splice(first..=last, steps);
        }
        is_better
    }

    pub fn pushes(self) -> Vec<Push> {
        let (shape, mut pushes) = (&self.rules.shape, Vec::new());
        for Step { before, from, to } in self.steps {
            let stands = self.mover.stands(
                self.rules,
                &before.boxes,
                &shape.reach(&B::single(before.player), &before.boxes),
                from,
            );
            let (start, mut stand) = (pushes.len(), to);
            while stand.length > 0 {
                let previous = stands[usize::from(stand.previous)];
                pushes.push(Push { from: shape.cell(previous.bit), direction: stand.side.opposite() });
                stand = previous;
            }
            pushes[start..].reverse();
        }
        pushes
    }
}
