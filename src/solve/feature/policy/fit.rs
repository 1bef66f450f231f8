//! Fits the policy to some solutions.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::examples::{Example, examples_of};
use super::{BIT, CUES, Cues, SIGNS, THRESHOLDS, UNITS, VALUES};
use crate::geometry::cpu;
use crate::level::{Level, Solution};

const EPOCHS: usize = 3;

/// The rate of learning, and that in the last epoch.
const RATES: (f32, f32) = (0.06, 0.02);

/// Weights start this far from 0 at most.
const SPREAD: f32 = 0.05;

/// A move whose probability is off by less than this teaches too little to be worth the time.
const LEAST_ERROR: f32 = 1e-3;

type Row = [f32; UNITS];

/// The contents of `weights.bin` that make these solutions of these levels likely.
pub fn fit_policy(solved: &[(Level, Solution)]) -> Vec<u8> {
    let of_level = |(seed, (level, solution)): (usize, &(Level, Solution))| examples_of(level, solution, seed as u64);
    let examples: Vec<_> = solved.par_iter().enumerate().flat_map_iter(of_level).collect();
    let weights = |pushes| fit(examples.iter().filter(|example| example.pushes == pushes).collect());
    [false, true].into_par_iter().flat_map_iter(weights).collect()
}

fn fit(mut examples: Vec<&Example>) -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let rows = (0..CUES * VALUES).map(|_| std::array::from_fn(|_| random.random_range(-SPREAD..SPREAD))).collect();
    let mut network = Network { rows, effort: vec![1.0; CUES * VALUES], gradients: vec![None; CUES * VALUES] };
    for epoch in 1..=EPOCHS {
        examples.shuffle(&mut random);
        let rate = if epoch < EPOCHS { RATES.0 } else { RATES.1 };
        cpu::accelerated(
            #[inline(always)]
            || examples.iter().for_each(|example| network.learn(example, rate)),
        );
    }
    network.rows.as_flattened().iter().map(|weight| ((weight * BIT as f32).round() as i8).cast_unsigned()).collect()
}

/// One direction's weights, as AdaGrad (Duchi, Hazan and Singer, 2011) lowers the surprise of the moves that were made.
struct Network {
    rows: Vec<Row>,
    /// For each row, the sum of its squared gradients, and its gradient in the present example.
    effort: Vec<f32>,
    gradients: Vec<Option<Row>>,
}

#[inline(always)]
fn rows_of(cues: &Cues) -> impl Iterator<Item = usize> {
    cues.iter().enumerate().map(|(cue, &value)| cue * VALUES + usize::from(value))
}

impl Network {
    /// A move's odds, and how each unit bears on its score.
    #[inline(always)]
    fn rate(&self, cues: &Cues) -> (f32, Row) {
        let add = |layer: Row, row: usize| std::array::from_fn(|unit| layer[unit] + self.rows[row][unit]);
        let layer = rows_of(cues).fold([0.0; UNITS], add);
        let slopes: Row =
            std::array::from_fn(|unit| if layer[unit] > THRESHOLDS[unit].into() { SIGNS[unit].into() } else { 0.0 });
        (libm::exp2f(layer.iter().zip(&slopes).map(|(value, slope)| value * slope).sum()), slopes)
    }

    #[inline(always)]
    fn learn(&mut self, example: &Example, rate: f32) {
        let ratings: Vec<_> = example.moves.iter().map(|cues| self.rate(cues)).collect();
        let all_odds: f32 = ratings.iter().map(|rating| rating.0).sum();
        let mut touched = Vec::new();
        for (at, (cues, (odds, slopes))) in example.moves.iter().zip(&ratings).enumerate() {
            let error = odds / all_odds - f32::from(at == example.made);
            for row in rows_of(cues).take_while(|_| error.abs() > LEAST_ERROR) {
                let gradient = self.gradients[row].get_or_insert_with(|| {
                    touched.push(row);
                    [0.0; UNITS]
                });
                *gradient = std::array::from_fn(|unit| gradient[unit] + error * slopes[unit]);
            }
        }
        for row in touched {
            let gradient = self.gradients[row].take().unwrap_or_default();
            self.effort[row] += gradient.iter().map(|part| part * part).sum::<f32>() / UNITS as f32;
            let step = rate / self.effort[row].sqrt();
            self.rows[row] = std::array::from_fn(|unit| self.rows[row][unit] - step * gradient[unit]);
        }
    }
}
