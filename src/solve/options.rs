//! What to search for, how, and within which limits.

use std::time::Duration;

use crate::level::{Objective, Solution};
use crate::limits::{Budget, default_memory};
use crate::names::named_enum;

named_enum! {
    /// The search to use. All but `Auto` are baselines that find the fewest pushes for one box.
    #[derive(Default)]
    pub enum Algorithm("algorithm") {
        /// The fastest search for the level and the objective.
        #[default]
        Auto = "auto",
        /// A priority queue over (player, box) states.
        Dijkstra = "dijkstra",
        /// A double-ended queue over (player, box) states: walks go in front and pushes behind.
        ZeroOne = "zero-one",
        /// A breadth-first search over pushes, with another inside it for the walk.
        Nested = "nested",
    }
}

/// Settings for a [`Solver`](crate::Solver). Start from the default and set fields.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// What to minimise.
    pub objective: Objective,
    /// The search to use.
    pub algorithm: Algorithm,
    /// The most states to expand for a level.
    pub max_states: Option<u64>,
    /// The most time to spend on a level.
    pub time_limit: Option<Duration>,
    /// The most bytes for the searches of a solver and its clones together.
    ///
    /// The default is 2 GiB, or half of what the machine, the process's cgroup or its `ulimit` allows, if that is less.
    #[serde(skip)]
    pub memory: u64,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            objective: Objective::default(),
            algorithm: Algorithm::default(),
            max_states: None,
            time_limit: None,
            memory: default_memory(),
        }
    }
}

impl SolveOptions {
    /// Whether the algorithm can take a level with this many boxes.
    pub(crate) fn check(&self, boxes: usize) -> Result<(), SolveError> {
        let supported = self.algorithm == Algorithm::Auto || boxes <= 1 && self.objective == Objective::Pushes;
        if supported { Ok(()) } else { Err(SolveError::Unsupported(self.algorithm)) }
    }
}

/// Why a level has no [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A baseline algorithm was given several boxes or another objective.
    #[error("the algorithm `{0}` finds only the fewest pushes for one box; use `auto`")]
    Unsupported(Algorithm),
    /// An answer failed its check. This is a bug in sokomill.
    #[error("internal fault, please report it with this level: {0}")]
    Internal(String),
}

/// An objective as the cost of a step and of a push. With two counts, the first sits in the high half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Costs {
    pub walk: u64,
    pub push: u64,
}

const HIGH: u64 = 1 << 32;

/// The most states of a short search, where only pushes count and where steps do too. A step's state is the cheaper.
const SHORT_FOR_PUSHES: u64 = 20_000;
const SHORT_FOR_STEPS: u64 = 300_000;

impl Costs {
    pub fn of(objective: Objective) -> Self {
        let (walk, push) = match objective {
            Objective::Pushes | Objective::Any => (0, 1),
            Objective::Moves => (1, 1),
            Objective::PushesMoves => (1, HIGH + 1),
            Objective::MovesPushes => (HIGH, HIGH + 1),
        };
        Self { walk, push }
    }

    pub fn total(self, solution: &Solution) -> u64 {
        solution.pushes() * self.push + (solution.moves() - solution.pushes()) * self.walk
    }

    /// The count that matters most, out of a cost.
    pub fn leading(self, cost: u64) -> u64 {
        if self.push < HIGH { cost } else { cost / HIGH }
    }

    /// Whether `budget` allows a search long enough to repay the methods that are costly to set up.
    ///
    /// The generator's searches are all short, and its draws are charged for their states. So a change to what a
    /// short search expands gives other levels for a seed.
    pub fn is_long_search(self, budget: &Budget) -> bool {
        budget.max_states() > if self.walk == 0 { SHORT_FOR_PUSHES } else { SHORT_FOR_STEPS }
    }

    /// The least by which two solutions' costs can differ.
    ///
    /// Every push moves a box to a cell of the other chessboard colour, so push counts share their parity.
    pub fn least_difference(self) -> u64 {
        if self.walk == 0 { 2 } else { 1 }
    }
}
