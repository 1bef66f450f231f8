//! One draw in progress: the operations that it is made of, and the steps that each is charged.
//!
//! The charges decide when a draw ends, and so which level it gives. They are part of the `-v1` styles.

use super::band::Band;
use super::carved::Wanderer;
use super::layout::Layout;
use super::options::GenerateOptions;
use super::puzzle::Runs;
use super::random::Random;
use super::starts::{Depths, Starts};
use crate::difficulty::Analyzer;
use crate::level::{Level, Metrics, Objective, Outcome, Solution};
use crate::limits::Cancel;
use crate::solve::{Edition, Search, SolveOptions, Solver};

/// The states within which a start must be measured, or be passed over as too costly to label.
const PROOF_STATES: u64 = 20_000;
pub(super) const MEASURE_STATES: u64 = 300_000;
const FEWEST_STATES: u64 = 1000;

/// What any search is charged for starting.
const REVERSE_SETUP: u64 = 10;
const FORWARD_SETUP: u64 = 50;

/// Tables that last from draw to draw.
pub(super) struct Tools {
    starts: Starts,
    pub runs: Runs,
    pub wanderer: Wanderer,
    /// How many states one counts for, on floors of the size that the solvers were made for.
    scale: u64,
    pushes: Solver,
    moves: Solver,
    analyzer: Analyzer,
    cancel: Cancel,
}

impl Tools {
    pub fn new(options: &GenerateOptions, cancel: &Cancel) -> Self {
        let scale = Self::scale(options);
        let solver = |objective, states: u64| {
            let max_states = Some((states / scale).max(FEWEST_STATES));
            let mut solver =
                Solver::of_edition(Edition::V1, SolveOptions { objective, max_states, ..SolveOptions::default() });
            solver.obey(cancel);
            solver
        };
        Self {
            starts: Starts::default(),
            runs: Runs::default(),
            wanderer: Wanderer::default(),
            scale,
            pushes: solver(Objective::Pushes, PROOF_STATES),
            moves: solver(Objective::Moves, MEASURE_STATES),
            analyzer: Analyzer::new(&solver(Objective::Pushes, MEASURE_STATES)),
            cancel: cancel.clone(),
        }
    }

    /// On a large floor a state costs more.
    fn scale(options: &GenerateOptions) -> u64 {
        1 + if options.boxes > 1 { options.interior().area() as u64 / 500 } else { 0 }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Makes them fit for a draw with these options.
    fn suit(&mut self, options: &GenerateOptions) {
        if self.scale != Self::scale(options) {
            *self = Self::new(options, &self.cancel);
        }
        self.starts.most_on_goals = options.most_on_goals();
    }
}

/// The best level so far.
pub(super) struct Kept {
    pub level: Level,
    /// Its fewest pushes, if the reverse search proved them.
    pub pushes: Option<u64>,
    /// Its distance from what the draw is after.
    pub miss: f64,
    /// The solution that it was built from, with the pushes that every solution needs.
    pub built: Option<(Solution, u64)>,
}

pub(super) struct Drawing<'a> {
    pub options: &'a GenerateOptions,
    pub random: &'a mut Random,
    pub steps: u64,
    /// The steps at which the draw ends.
    pub deadline: u64,
    pub kept: Option<Kept>,
    /// How often measuring difficulty succeeded, and how often it cost too much.
    measured: u64,
    unmeasured: u64,
    pub tools: &'a mut Tools,
}

impl<'a> Drawing<'a> {
    pub fn new(options: &'a GenerateOptions, random: &'a mut Random, deadline: u64, tools: &'a mut Tools) -> Self {
        tools.suit(options);
        Self { options, random, steps: 0, deadline, kept: None, measured: 0, unmeasured: 0, tools }
    }

    pub fn is_over(&self) -> bool {
        self.steps >= self.deadline || self.tools.is_cancelled()
    }

    /// Whether a level with this miss would be the best so far.
    pub fn would_keep(&self, miss: f64) -> bool {
        self.kept.as_ref().is_none_or(|kept| miss < kept.miss)
    }

    pub fn keep(&mut self, level: Level, pushes: Option<u64>, miss: f64) {
        if self.would_keep(miss) {
            self.kept = Some(Kept { level, pushes, miss, built: None });
        }
    }

    pub fn new_layout(&mut self) -> Option<Layout> {
        self.steps += 10 + self.area() / 4;
        Layout::new(self.options, self.random)
    }

    pub fn edit(&mut self, layout: &Layout) -> Option<Layout> {
        self.steps += 4 + self.area() / 16;
        layout.edited(self.options, self.random)
    }

    /// See [`Starts::search`].
    pub fn pull(&mut self, layout: &Layout, deepest: usize, most_steps: u64) -> Depths {
        let depths = self.tools.starts.search(layout, deepest, most_steps);
        self.steps += REVERSE_SETUP + depths.steps;
        depths
    }

    /// See [`Starts::search_by_beam`].
    pub fn pull_further(&mut self, deepest: usize) -> Depths {
        let depths = self.tools.starts.search_by_beam(deepest, self.random);
        self.steps += depths.steps;
        depths
    }

    /// A level from the starts that were last pulled, which must be those of `layout`.
    pub fn level(&mut self, layout: &Layout, depth: usize) -> Option<Level> {
        self.steps += 10 + self.area() / 8;
        let start = self.tools.starts.pick(depth, self.random)?;
        Some(layout.level(&layout.with_player_placed(start, self.random)?, self.options))
    }

    /// The fewest pushes, unless they cost too much to find.
    pub fn pushes(&mut self, level: &Level) -> Option<u64> {
        let (outcome, expanded) = self.tools.pushes.count(level);
        self.charge_states(expanded * 2 * self.options.boxes as u64);
        optimum(outcome, level)
    }

    /// A search for the fewest pushes, as far as they are cheap to find.
    pub fn search(&mut self, level: &Level) -> Search {
        let search = self.tools.pushes.solve(level).expect("the solver takes any level, and replays what it finds");
        self.charge_states(search.expanded * 2 * self.options.boxes as u64);
        search
    }

    /// The fewest moves, unless they cost too much to find.
    pub fn moves(&mut self, level: &Level) -> Option<u64> {
        let (outcome, expanded) = self.tools.moves.count(level);
        self.charge_states(expanded * 2);
        optimum(outcome, level)
    }

    /// The measures, unless they cost too much to find.
    pub fn metrics(&mut self, level: &Level) -> Option<Metrics> {
        let analyzer = &mut self.tools.analyzer;
        let is_wanted = self.options.bands.iter().any(Band::needs_challenge);
        let metrics = if is_wanted { analyzer.measure(level) } else { analyzer.measure_without_challenge(level) }.ok();
        self.charge_states(4 * metrics.as_ref().and_then(|metrics| metrics.states).unwrap_or(MEASURE_STATES));
        self.count_measurement(metrics.is_some());
        metrics
    }

    /// Notes whether a level's states were few enough to go through them all.
    pub fn count_measurement(&mut self, succeeded: bool) {
        *if succeeded { &mut self.measured } else { &mut self.unmeasured } += 1;
    }

    /// Whether most starts had too many states to be measured.
    pub fn was_too_large_to_measure(&self) -> bool {
        self.unmeasured > self.measured
    }

    fn charge_states(&mut self, states: u64) {
        self.steps += FORWARD_SETUP + states * (1 + self.area() / 100);
    }

    pub fn area(&self) -> u64 {
        self.options.interior().area() as u64
    }
}

fn optimum(outcome: Outcome<u64>, level: &Level) -> Option<u64> {
    match outcome {
        Outcome::Solved(count) => Some(count),
        Outcome::Limit(_) => None,
        Outcome::Unsolvable => unreachable!("a start that pulls led to is solvable: {}", level.board()),
    }
}
