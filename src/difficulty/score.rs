//! The two scores. `docs/difficulty.md` gives the method, and `integrations/difficulty/fit.py` the weights.
//!
//! Seeds depend on them, so neither may change.

use libm::{log, log1p};

use crate::level::Metrics;

/// Measures of the level without its nooks.
pub(super) struct Play {
    pub states: u64,
    pub traps: u64,
    pub lures: u64,
    pub quick_surprise: f64,
}

/// `None` unless the level is solvable. No nook changes the measures that it takes from `metrics`.
pub(super) fn challenge(metrics: &Metrics, play: &Play, moves: u64) -> Option<f64> {
    let terms = [
        (0.668, log1p(play.quick_surprise)),
        (0.704, log1p(metrics.box_changes? as f64)),
        (-0.349, log1p(metrics.box_lines? as f64)),
        (0.292, log1p(play.traps as f64)),
        (-0.262, log1p(play.lures as f64)),
        (1.062, log1p(moves as f64)),
        (-0.387, log1p(metrics.optimal_solutions?)),
        (0.350, log(play.states as f64 / metrics.live_states? as f64)),
    ];
    Some(score(-1.369, &terms))
}

/// `None` unless the level is solvable.
pub(super) fn difficulty(metrics: &Metrics) -> Option<f64> {
    let terms = [
        (0.811, log1p(metrics.surprise?)),
        (0.362, log(metrics.states? as f64 / metrics.live_states? as f64)),
        (0.265, log1p(metrics.bottlenecks? as f64)),
        (0.233, log1p(metrics.traps? as f64)),
        (-0.215, log1p(metrics.lures? as f64)),
        (0.585, log1p(metrics.box_changes? as f64)),
        (0.664, log1p(metrics.islands? as f64)),
        (1.823, metrics.dead_cell_fraction?),
    ];
    Some(score(-0.359, &terms))
}

/// A score is rounded as it is written, so that bands agree with files.
fn score(constant: f64, terms: &[(f64, f64)]) -> f64 {
    let score = terms.iter().fold(constant, |score, (weight, term)| score + weight * term);
    (score.max(0.0) * 1000.0).round() / 1000.0
}
