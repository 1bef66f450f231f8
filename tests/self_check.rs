//! A long comparison of the forward search, the reverse search and the plain search. It is not part of CI:
//!
//!     LEVELS=10000000 SEED=1 cargo test --release --test self_check -- --ignored --nocapture

mod support;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
use sokomill::{GenerateOptions, Generator, Objective, SolveOptions, Solver};

const BATCH: u64 = 200;

/// Width, height and boxes, with how many batches in a thousand have them. The plain search is slow on the last.
const SHAPES: [((usize, usize, usize), u64); 11] = [
    ((6, 6, 1), 100),
    ((7, 7, 1), 250),
    ((9, 8, 1), 150),
    ((6, 6, 2), 200),
    ((7, 6, 2), 150),
    ((7, 7, 2), 100),
    ((6, 6, 3), 34),
    ((7, 7, 3), 12),
    ((13, 8, 2), 2),
    ((7, 6, 4), 1),
    ((6, 6, 5), 1),
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

/// Returns the levels compared, and how many were unsolvable.
fn check_batch(seed: u64, batch: u64) -> (u64, u64) {
    let mut shapes = SHAPES.iter().flat_map(|&(shape, share)| std::iter::repeat_n(shape, share as usize));
    let (width, height, boxes) = shapes.nth((batch * 387 % 1000) as usize).unwrap();
    let style = support::PLAIN_STYLES[(batch / 1000 + batch) as usize % support::PLAIN_STYLES.len()];
    let options = GenerateOptions::default().shaped(style, (width, height), boxes);
    let (mut generator, mut random) =
        (Generator::new(options, seed).unwrap(), ChaCha8Rng::seed_from_u64(seed ^ batch << 20));
    let base = Solver::new(SolveOptions::default());
    let mut solvers: Vec<_> =
        Objective::ALL.iter().map(|&objective| (objective, base.with_objective(objective))).collect();
    let (mut levels, mut unsolvable) = (0, 0);
    for index in batch * BATCH.. {
        let draw = generator.draw(index);
        let level = draw.level.unwrap();
        let found = support::check_against_plain(&mut solvers[0].1, Objective::Pushes, &level).map(|cost| cost.0);
        assert!(found.is_some() && draw.pushes.is_none_or(|pulls| found == Some(pulls)), "{}", level.board());
        levels += 1;
        if let Some(mutant) = support::mutated(&level, &mut random).filter(|mutant| *mutant != level) {
            let (objective, solver) = &mut solvers[index as usize % Objective::ALL.len()];
            unsolvable += u64::from(support::check_against_plain(solver, *objective, &mutant).is_none());
            levels += 1;
        }
        if levels >= BATCH {
            break;
        }
    }
    (levels, unsolvable)
}

#[test]
#[ignore = "takes minutes"]
fn the_three_searches_agree() {
    let (wanted, seed) = (setting("LEVELS", 1_000_000), setting("SEED", 1));
    let batches = (0..wanted.div_ceil(BATCH)).into_par_iter().map(|batch| check_batch(seed, batch));
    let (levels, unsolvable) = batches.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    println!("{levels} levels agree, {unsolvable} of them unsolvable");
    assert!(levels >= wanted);
}
