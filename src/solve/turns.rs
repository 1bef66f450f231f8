//! The exact search and the feature search take turns.
//!
//! The exact search goes first, so an easy level gets an optimal solution. Turns are counted in work and never in
//! time, so they are the same on any machine.
//!
//! Where any solution will do, the exact search then keeps a small share, because it is the quicker to prove a level
//! unsolvable, and because it raises the lower bound. Where the fewest pushes are wanted, the feature search soon looks
//! only for a solution as short as the lower bound, which is then optimal. Shortening the best solution so far may reach
//! that bound too.

use super::Found;
use super::exact::{Exact, Stage};
use super::feature::{Helpers, Portfolio, Turn, portfolio, with_helpers};
use super::options::Costs;
use super::route::Route;
use super::shorten::Vicinity;
use crate::analysis::walk::{Push, Walker};
use crate::geometry::Cell;
use crate::level::{Level, Objective};
use crate::limits::{Budget, SpareCores, Stop};

/// How the work is shared.
struct Shares {
    /// The nodes that the exact search makes before the feature search starts.
    first_nodes: usize,
    /// After that it gets a node for this many of the feature search's steps.
    steps_a_node: u64,
    /// The search for detours gets one of this many steps.
    steps_a_detour: u64,
}

const FOR_ANY: Shares = Shares { first_nodes: 4000, steps_a_node: 200, steps_a_detour: 32 };
const FOR_FEWEST: Shares = Shares { first_nodes: 300_000, steps_a_node: 16, steps_a_detour: 2 };

/// The lesser of the two searches ends when it holds this part of the memory.
const MEMORY_PARTS: usize = 4;

/// What a node of the exact search takes at most, with its state.
const BYTES_A_NODE: usize = 64;

/// Spare cores join in after this many steps: about a tenth of a second.
const STEPS_ALONE: u64 = 4_000_000;

/// For the fewest pushes, the feature search first has this long to find any solution, or to prove that there is none.
const STEPS_WITHOUT_A_CEILING: u64 = 2_000_000;

/// For the fewest pushes, shortening gets a state for this many of the feature search's steps.
const STEPS_A_SWEPT_STATE: u64 = 40;

/// Once the exact search's bound is this far above the one from detours, it is unlikely to be the optimum.
const HOPELESS_GAP: u64 = 4;

/// The first search for detours may take this many positions, and each later one four times as many.
const FIRST_DETOUR_POSITIONS: usize = 200;

/// What the searches for detours have shown.
#[derive(Default)]
struct Detours {
    pushes: u64,
    is_final: bool,
    searches: u32,
    steps: u64,
}

/// A level whose exact search is open.
pub(super) struct Turns<'a> {
    pub level: &'a Level,
    pub exact: &'a mut Exact,
    pub pushes: &'a mut Vec<Push>,
    /// The pushes that every solution is known to need. It holds after a stop too.
    pub lower_bound: &'a mut u64,
    pub walker: &'a mut Walker,
    /// The memory limit.
    pub memory: usize,
}

impl Turns<'_> {
    /// The pushes of some solution. One that is `known` will do, unless the level is easy.
    pub fn any(mut self, known: Option<Route>, spare: Option<&SpareCores>, budget: &mut Budget) -> Found {
        if let Stage::Ended(found) = self.exact_turn_for_any(FOR_ANY.first_nodes, budget)? {
            return Ok(found);
        }
        if let Some(known) = known {
            return Ok(self.settle_for(known, Costs::of(Objective::Any)));
        }
        let Some(mut features) = self.start_features(budget)? else { return self.exact_alone(budget) };
        with_helpers(self.level, spare, self.memory, |helpers| self.any_by_turns(&mut *features, helpers, budget))
    }

    fn any_by_turns(&mut self, features: &mut dyn Portfolio, helpers: &mut Helpers, budget: &mut Budget) -> Found {
        let (mut exact_bytes, mut detours) = (self.exact.bytes(), Detours::default());
        loop {
            budget.set_beside(exact_bytes + helpers.bytes());
            if features.steps() > STEPS_ALONE {
                helpers.recruit();
                self.detour_turn(features, &mut detours, &FOR_ANY, budget)?;
            }
            match helpers.answer().map_or_else(|| features.turn(budget), Ok)? {
                Turn::Solved(pushes) => {
                    *self.pushes = pushes;
                    return Ok(Some(self.pushes.len() as u64));
                }
                Turn::Unsolvable => return Ok(None),
                Turn::Open => {}
            }
            let nodes = FOR_ANY.nodes_after(features.steps());
            if nodes * BYTES_A_NODE > self.memory / MEMORY_PARTS {
                self.exact.abandon();
                exact_bytes = 0;
                continue;
            }
            budget.set_beside(features.bytes() + helpers.bytes());
            if let Stage::Ended(found) = self.exact_turn_for_any(nodes, budget)? {
                return Ok(found);
            }
            exact_bytes = self.exact.bytes();
        }
    }

    /// For a floor that is too large for the feature search.
    fn exact_alone(&mut self, budget: &mut Budget) -> Found {
        budget.set_beside(0);
        let mut nodes = FOR_ANY.first_nodes;
        loop {
            nodes += nodes / 8;
            if let Stage::Ended(found) = self.exact_turn_for_any(nodes, budget)? {
                return Ok(found);
            }
        }
    }

    fn settle_for(&mut self, route: Route, costs: Costs) -> Option<u64> {
        let cost = route.cost(costs);
        *self.pushes = route.pushes;
        Some(cost)
    }

    /// The least cost, by the exact search alone. It ends early if that is the cost of the `known` solution.
    pub fn prove(mut self, known: Route, costs: Costs, budget: &mut Budget) -> Found {
        budget.set_beside(0);
        let mut nodes = 1000;
        loop {
            match self.exact.advance(nodes, budget, Some(self.pushes))? {
                Stage::Ended(found) => return Ok(found),
                Stage::Open(least) if least + costs.least_difference() > known.cost(costs) => {
                    return Ok(self.settle_for(known, costs));
                }
                Stage::Open(_) => nodes += nodes / 16,
            }
        }
    }

    /// The fewest pushes.
    pub fn fewest(mut self, mut known: Option<Route>, budget: &mut Budget) -> Found {
        if let Stage::Ended(found) = self.fewest_by_turns(&mut known, budget)? {
            return Ok(found);
        }
        budget.set_beside(0);
        match known {
            Some(known) => self.prove(known, Costs::of(Objective::Pushes), budget),
            None => self.exact.finish(budget, Some(self.pushes)),
        }
    }

    /// The search stays open once the feature search is of no more use.
    fn fewest_by_turns(&mut self, shortest: &mut Option<Route>, budget: &mut Budget) -> Result<Stage, Stop> {
        if let Stage::Ended(found) = self.exact_turn(FOR_FEWEST.first_nodes, budget)? {
            return Ok(Stage::Ended(found));
        }
        let Some(mut features) = self.start_features(budget)? else { return Ok(Stage::Open(*self.lower_bound)) };
        let (mut detours, mut vicinity, mut swept) = (Detours::default(), None::<Vicinity>, 0);
        while features.bytes() < self.memory / MEMORY_PARTS {
            let sweep_bytes = vicinity.as_ref().map_or(0, Vicinity::bytes);
            budget.set_beside(self.exact.bytes() + sweep_bytes);
            if shortest.is_some() || features.steps() > STEPS_WITHOUT_A_CEILING {
                self.detour_turn(&mut *features, &mut detours, &FOR_FEWEST, budget)?;
                if *self.lower_bound >= detours.pushes + HOPELESS_GAP {
                    break;
                }
                features.set_ceiling(*self.lower_bound);
            }
            match features.turn(budget)? {
                Turn::Solved(pushes) => *shortest = Route::of_pushes(self.level, pushes, self.walker),
                Turn::Unsolvable => return Ok(Stage::Ended(None)),
                Turn::Open => {}
            }
            budget.set_beside(self.exact.bytes() + features.bytes());
            while let Some(best) = shortest.as_mut().filter(|_| swept * STEPS_A_SWEPT_STATE < features.steps()) {
                if vicinity.is_none() {
                    vicinity = Vicinity::new(self.level, best, Objective::Pushes, self.memory / MEMORY_PARTS, budget)?;
                }
                let Some(vicinity) = vicinity.as_mut().filter(|_| best.pushes.len() as u64 > *self.lower_bound) else {
                    break;
                };
                let before = budget.expanded();
                vicinity.turn(best, budget)?;
                swept += budget.expanded() - before;
            }
            if let Some(best) = shortest.take_if(|best| best.pushes.len() as u64 <= *self.lower_bound) {
                return Ok(Stage::Ended(self.settle_for(best, Costs::of(Objective::Pushes))));
            }
            budget.set_beside(features.bytes() + sweep_bytes);
            if let Stage::Ended(found) = self.exact_turn(FOR_FEWEST.nodes_after(features.steps()), budget)? {
                return Ok(Stage::Ended(found));
            }
        }
        Ok(Stage::Open(*self.lower_bound))
    }

    fn start_features(&mut self, budget: &mut Budget) -> Result<Option<Box<dyn Portfolio>>, Stop> {
        budget.set_beside(self.exact.bytes());
        portfolio(self.level, 0, budget)
    }

    /// Goes on with the exact search until it has made `nodes` in all.
    fn exact_turn(&mut self, nodes: usize, budget: &mut Budget) -> Result<Stage, Stop> {
        let stage = self.exact.advance(nodes, budget, Some(self.pushes))?;
        match stage {
            Stage::Ended(found) => *self.lower_bound = found.unwrap_or(0),
            Stage::Open(least) => self.raise_bound(least),
        }
        Ok(stage)
    }

    /// [`Self::exact_turn`], where a solution will do that is not yet proved optimal.
    fn exact_turn_for_any(&mut self, nodes: usize, budget: &mut Budget) -> Result<Stage, Stop> {
        Ok(match self.exact_turn(nodes, budget)? {
            open @ Stage::Open(_) => self.exact.best(self.pushes).map_or(open, |pushes| Stage::Ended(Some(pushes))),
            ended => ended,
        })
    }

    /// Searches for detours, if that is due.
    fn detour_turn(
        &mut self,
        features: &mut dyn Portfolio,
        detours: &mut Detours,
        shares: &Shares,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let before = features.steps();
        if detours.is_final || detours.steps * shares.steps_a_detour > before {
            return Ok(());
        }
        let least = features.bound(FIRST_DETOUR_POSITIONS << (2 * detours.searches), budget)?;
        detours.pushes = detours.pushes.max(least.pushes.into());
        detours.is_final = least.is_final;
        detours.searches += 1;
        detours.steps += features.steps() - before;
        self.raise_bound(detours.pushes);
        Ok(())
    }

    /// Rounds up to a count that a solution can have: each push takes a box to the other colour of a chessboard.
    fn raise_bound(&mut self, pushes: u64) {
        let colours = |cells: &[Cell]| cells.iter().map(|cell| (cell.x() + cell.y()) as u64).sum::<u64>();
        let pushes = pushes.max(*self.lower_bound);
        *self.lower_bound = pushes + (pushes + colours(self.level.box_cells()) + colours(self.level.goal_cells())) % 2;
    }
}

impl Shares {
    /// The nodes that the exact search may have made once the feature search has taken `steps`.
    fn nodes_after(&self, steps: u64) -> usize {
        self.first_nodes + (steps / self.steps_a_node) as usize
    }
}
