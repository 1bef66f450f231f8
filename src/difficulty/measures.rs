//! Takes the measures of a level's state graph, one after another.

use super::explore::Explorers;
use super::graph::Graph;
use super::layers::Layers;
use super::paths;
use super::player::Player;
use super::runs::{Run, Runs};
use super::terms::Play;
use crate::geometry::{PerWidth, Width, with_width};
use crate::level::{Level, Metrics};
use crate::limits::{Budget, Stop};

/// The setbacks after which the player of `surprise` gives up, and the one of `quick_surprise`.
const PATIENCE: u8 = 15;
const QUICK_PATIENCE: u8 = 2;

#[derive(Default)]
pub(super) struct Tables {
    explorers: PerWidth<Explorers>,
    graph: Graph,
    runs: Runs,
    layers: Layers,
    player: Player,
    /// That of the last level, with its nooks.
    quick_surprise: f64,
}

/// The measures of the floor alone, of which `live` cells are not dead.
pub(super) fn of_floor(level: &Level, live: usize) -> Metrics {
    Metrics {
        dead_cell_fraction: Some(1.0 - live as f64 / level.floor() as f64),
        islands: Some(level.floor_plane().islands() as u64),
        ..Metrics::default()
    }
}

impl Tables {
    /// Builds the graph, and takes the measures of the level as it stands.
    pub fn measure(&mut self, level: &Level, budget: &mut Budget) -> Result<Metrics, Stop> {
        let Self { explorers, graph, runs, layers, player, quick_surprise } = self;
        let width = Width::for_floor(level.bounds());
        let states = with_width!(width, explorers, |explorer| explorer.explore(level, graph, budget))?;
        graph.find_distances();
        let mut metrics = Metrics {
            states: Some(states),
            dead_fraction: Some(1.0 - graph.live().len() as f64 / states as f64),
            live_states: Some(graph.live().len() as u64),
            ..of_floor(level, graph.cells.live())
        };
        if !graph.is_live(0) {
            return Ok(metrics);
        }
        let estimate = |state: u32| graph.estimates[state as usize];
        metrics.detour = Some(u64::from(graph.left(0) - estimate(0)));
        metrics.box_changes = Some(runs.fewest(graph, Run::OfABox));
        metrics.box_lines = Some(runs.fewest(graph, Run::InALine));
        budget.check_clock()?;
        let optimal = paths::optimal(graph);
        (metrics.bottlenecks, metrics.optimal_solutions) = (Some(optimal.bottlenecks), Some(optimal.solutions));
        metrics.traps = Some(paths::traps(graph, estimate));
        metrics.lures = Some(paths::lures(graph, &graph.cells));
        layers.build(graph, budget)?;
        let [quick, surprise] = player.surprises(graph, estimate, layers, [QUICK_PATIENCE, PATIENCE], budget)?;
        (*quick_surprise, metrics.surprise) = (quick, Some(surprise));
        Ok(metrics)
    }

    /// Measures again what nooks can change, of the level that was last measured. `None` if it is unsolvable.
    pub fn play(&mut self, level: &Level, metrics: &Metrics, budget: &mut Budget) -> Result<Option<Play>, Stop> {
        let Self { explorers, graph, layers, player, .. } = self;
        let (Some(states), Some(traps), Some(lures)) = (metrics.states, metrics.traps, metrics.lures) else {
            return Ok(None);
        };
        let (width, pushes) = (Width::for_floor(level.bounds()), u64::from(graph.left(0)));
        if !with_width!(width, explorers, |explorer| explorer.prepare_tidy_view(level, budget))? {
            return Ok(Some(Play { states, traps, lures, pushes, quick_surprise: self.quick_surprise }));
        }
        layers.narrow(graph, QUICK_PATIENCE);
        let mut view = with_width!(width, explorers, |explorer| explorer.tidy_view(budget));
        let play = Play {
            states: view.states,
            pushes,
            traps: paths::traps(graph, &mut view.estimate),
            lures: paths::lures(graph, view.cells),
            quick_surprise: player.surprises(graph, &mut view.estimate, layers, [QUICK_PATIENCE], budget)?[0],
        };
        budget.check_clock()?;
        Ok(Some(play))
    }
}
