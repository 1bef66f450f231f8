//! The numbers that a [`Model`](super::Model) of difficulty weighs.

use libm::{log, log1p};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::level::{Level, Metrics};

/// Each is ln(1 + x) of a measure, but for `Lost`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub(super) enum Term {
    QuickSurprise,
    BoxChanges,
    BoxLines,
    Traps,
    Lures,
    /// The fewest.
    Moves,
    OptimalSolutions,
    /// ln(states / live states).
    Lost,
    /// The fewest.
    Pushes,
    Detour,
    Bottlenecks,
    LiveStates,
    Boxes,
    Floor,
}

pub(super) const TERMS: usize = Term::VARIANTS.len();

/// Measures of the level without its nooks, and its fewest pushes.
pub(super) struct Play {
    pub states: u64,
    pub traps: u64,
    pub lures: u64,
    pub quick_surprise: f64,
    pub pushes: u64,
}

/// A level's value of each [`Term`], in their order.
#[derive(Clone, Copy)]
pub(crate) struct Terms(pub(super) [f64; TERMS]);

impl Terms {
    /// `None` unless the level is solvable.
    pub(super) fn of(level: &Level, metrics: &Metrics, play: &Play, moves: u64) -> Option<Self> {
        let mut values = [0.0; TERMS];
        for (value, term) in values.iter_mut().zip(Term::VARIANTS) {
            *value = match term {
                Term::QuickSurprise => log1p(play.quick_surprise),
                Term::BoxChanges => log1p(metrics.box_changes? as f64),
                Term::BoxLines => log1p(metrics.box_lines? as f64),
                Term::Traps => log1p(play.traps as f64),
                Term::Lures => log1p(play.lures as f64),
                Term::Moves => log1p(moves as f64),
                Term::OptimalSolutions => log1p(metrics.optimal_solutions?),
                Term::Lost => log(play.states as f64 / metrics.live_states? as f64),
                Term::Pushes => log1p(play.pushes as f64),
                Term::Detour => log1p(metrics.detour? as f64),
                Term::Bottlenecks => log1p(metrics.bottlenecks? as f64),
                Term::LiveStates => log1p(metrics.live_states? as f64),
                Term::Boxes => log1p(level.boxes() as f64),
                Term::Floor => log1p(level.floor() as f64),
            };
        }
        Some(Self(values))
    }

    pub(super) fn get(&self, term: Term) -> f64 {
        self.0[term as usize]
    }
}
