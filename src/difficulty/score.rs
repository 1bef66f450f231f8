//! The difficulty score, version 1. `docs/difficulty.md` gives the method; `integrations/difficulty/fit.py` the weights.

use libm::{log, log1p};

use crate::level::Metrics;

const CONSTANT: f64 = -0.359;

/// `None` unless the level is solvable. The score is rounded as it is written, so that bands agree with files.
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
    let score = terms.into_iter().fold(CONSTANT, |score, (weight, term)| score + weight * term);
    Some((score.max(0.0) * 1000.0).round() / 1000.0)
}
