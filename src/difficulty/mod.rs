//! Exact measures of a level's state graph, and a difficulty score built on them.

mod chance;
mod explore;
mod graph;
mod paths;
mod player;
mod runs;
mod score;

use explore::Explorers;
use graph::Graph;

use crate::geometry::{PerWidth, Width, with_width};
use crate::level::{Level, Limit, Metrics};
use crate::limits::{Budget, Limits, Stop};
use crate::solve::Solver;

/// Measures levels one after another and reuses its tables.
///
/// ```
/// use sokomill::{Analyzer, SolveOptions, Solver};
///
/// let mut analyzer = Analyzer::new(&Solver::new(SolveOptions::default()));
/// let metrics = analyzer.measure(&"######|#@$_.#|######".parse()?)?;
/// assert_eq!((metrics.states, metrics.box_lines, metrics.detour), (Some(3), Some(1), Some(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analyzer {
    limits: Limits,
    scratch: Box<Scratch>,
}

#[derive(Default)]
struct Scratch {
    explorers: PerWidth<Explorers>,
    graph: Graph,
}

impl Analyzer {
    /// An analyzer that keeps to the limits of `solver`, and shares its memory.
    pub fn new(solver: &Solver) -> Self {
        Self { limits: solver.limits().clone(), scratch: Box::default() }
    }

    /// Explores every state of `level`. An unsolvable level gets only the measures that need no solution.
    pub fn measure(&mut self, level: &Level) -> Result<Metrics, Limit> {
        let work = |scratch: &mut Box<Scratch>, budget: &mut Budget| measure(scratch, level, budget);
        self.limits.run(&mut self.scratch, work, |scratch| **scratch = Scratch::default()).0
    }
}

fn measure(Scratch { explorers, graph }: &mut Scratch, level: &Level, budget: &mut Budget) -> Result<Metrics, Stop> {
    with_width!(Width::for_floor(level.bounds()), explorers, |explorer| explorer.explore(level, graph, budget))?;
    graph.find_distances();
    let mut metrics = Metrics {
        states: Some(graph.len() as u64),
        dead_fraction: Some(1.0 - graph.live().len() as f64 / graph.len() as f64),
        live_states: Some(graph.live().len() as u64),
        dead_cell_fraction: Some(1.0 - graph.live_cells() as f64 / level.floor() as f64),
        islands: Some(level.floor_plane().islands() as u64),
        ..Metrics::default()
    };
    let Some(pushes) = graph.left(0) else { return Ok(metrics) };
    metrics.detour = graph.estimate(0).map(|matching| u64::from(pushes - matching));
    metrics.box_changes = Some(runs::fewest(graph, |last, next| next.from == last.to));
    metrics.box_lines = Some(runs::fewest(graph, |last, next| next.from == last.to && next.way == last.way));
    budget.check_clock()?;
    metrics.bottlenecks = Some(paths::bottlenecks(graph));
    metrics.traps = Some(paths::traps(graph));
    metrics.lures = Some(paths::lures(graph));
    metrics.surprise = Some(player::surprise(graph, budget)?);
    metrics.difficulty = score::difficulty(&metrics);
    Ok(metrics)
}

impl std::fmt::Debug for Analyzer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Analyzer").finish_non_exhaustive()
    }
}
