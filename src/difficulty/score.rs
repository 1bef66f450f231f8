//! The difficulty score, version 1. `docs/difficulty.md` gives the method; `integrations/difficulty/fit.py` the weights.

use libm::{log, log1p};

use crate::level::Metrics;

/// `None` unless the level is solvable. The score is rounded as it is written, so that bands agree with files.
pub(super) fn difficulty(metrics: &Metrics) -> Option<f64> {
    let terms = [
        (1.148, log1p(metrics.surprise?)),
        (0.498, log(metrics.states? as f64 / metrics.live_states? as f64)),
        (0.369, log1p(metrics.bottlenecks? as f64)),
        (0.309, log1p(metrics.traps? as f64)),
        (-0.470, log1p(metrics.lures? as f64)),
        (2.437, metrics.corridor_fraction?),
    ];
    let score = terms.into_iter().fold(0.0, |score, (weight, term)| score + weight * term);
    Some((score.max(0.0) * 1000.0).round() / 1000.0)
}
