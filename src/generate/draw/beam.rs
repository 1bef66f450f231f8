//! Pulls further than a breadth-first search can, by keeping only a few states at each depth.
//!
//! A state's depth is then only an upper bound on its fewest pushes.

use std::cmp;

use crate::analysis::reverse::Reverse;
use crate::generate::random::Random;
use crate::geometry::{Bitboard, Direction};

/// The states kept at each depth.
const WIDTH: usize = 12;

/// Scores get up to this much added at random.
const NOISE: usize = 8;

/// The search ends this many depths after its best score.
const PATIENCE: usize = 8;

/// Replaces the layers of `reverse` by states whose boxes are far from the goals, until they stop getting farther.
pub(super) fn pull<B: Bitboard>(reverse: &mut Reverse<B>, deepest: usize, random: &mut Random) {
    reverse.restart();
    let worth = worth_of_cells(reverse);
    let mut candidates = Vec::new();
    let (mut best, mut best_depth) = (0, 0);
    for depth in 1..=deepest {
        for state in reverse.layers.at(depth - 1) {
            let pulls = reverse.shape.pulls(&state.region, &state.boxes);
            for way in Direction::ALL {
                for from in pulls[way.index()].bits() {
                    let (boxes, player) = reverse.pull(&state.boxes, from, way);
                    let score = boxes.bits().map(|bit| worth[bit.index()]).sum::<usize>() + random.below(NOISE);
                    candidates.push((score, boxes, player));
                }
            }
        }
        let mut kept = 0;
        for at in best_first(candidates.iter().map(|candidate| candidate.0).collect()) {
            let (score, ref boxes, player) = candidates[at];
            if kept < WIDTH && reverse.add(boxes.clone(), player) {
                kept += 1;
                if score > best {
                    (best, best_depth) = (score, depth);
                }
            }
        }
        candidates.clear();
        if !reverse.layers.finish_layer() || depth > best_depth + PATIENCE {
            break;
        }
    }
}

/// The places of `scores`, highest first. Equal ones keep their order.
fn best_first(scores: Vec<usize>) -> Vec<usize> {
    let mut places: Vec<_> = (0..scores.len()).collect();
    places.sort_by_key(|&at| cmp::Reverse(scores[at]));
    places
}

/// What a box on each cell adds to a score. The first pulls count most, so that every box moves.
fn worth_of_cells<B: Bitboard>(reverse: &Reverse<B>) -> Vec<usize> {
    let mut worth = vec![0; reverse.shape.bit_count()];
    let mut ring = reverse.goals.clone();
    let mut seen = reverse.goals.clone();
    let mut distance = 0usize;
    while !ring.is_empty() {
        ring.bits().for_each(|bit| worth[bit.index()] = (300 * distance).isqrt());
        ring = reverse.shape.pulled(&ring).without(&seen);
        seen = seen.or(&ring);
        distance += 1;
    }
    worth
}
