//! The score `challenge`. `docs/difficulty.md` gives the method, and `integrations/difficulty/fit.py` the weights.
//!
//! Draws with a band on it depend on it: other weights give other levels for a seed.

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
    let score = terms.iter().fold(-1.369, |score, (weight, term)| score + weight * term);
    // It is rounded as it is written, so that bands agree with files.
    Some((score.max(0.0) * 1000.0).round() / 1000.0)
}
