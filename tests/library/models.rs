//! Models that are fitted to a user's results.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use sokomill::batch::{Batch, BatchError, Results};
use sokomill::format::{ReadOptions, Reader};
use sokomill::{FitError, Level, Model, Objective, SolveOptions};

use crate::sample;
use crate::support::Plain;

fn fit(rows: impl Iterator<Item = (Level, f64)>) -> Result<Model, BatchError> {
    let lines: String = rows.map(|(level, result)| format!("{},{result}\n", level.board())).collect();
    let mut reader =
        Reader::new(std::io::Cursor::new(format!("board,result\n{lines}")), "results", &ReadOptions::default())
            .unwrap();
    let mut results = Results::new(&reader.layout(), "result", None)?;
    reader.try_for_each(|record| results.add(&record.unwrap()))?;
    Batch::new().fit(&results, &SolveOptions::default())
}

#[test]
fn the_figure_is_high_for_a_true_rule_and_near_nothing_for_noise() {
    let (levels, mut random): (_, ChaCha8Rng) = (sample(7, 7, 2, 50), rand::SeedableRng::seed_from_u64(1));
    let pass_rate =
        |level: &Level| Some((level.clone(), 1.0 / (1 + Plain::new(level).optimum(Objective::Moves)?.0) as f64));
    let model = fit(levels.iter().filter_map(pass_rate)).unwrap();
    assert!(model.cross_validated() > 0.95, "{model:?}");
    assert_eq!(serde_json::from_str::<Model>(&model.to_json()).unwrap(), model);
    let backward = fit(levels.iter().rev().filter_map(pass_rate)).unwrap();
    assert_eq!(backward.cross_validated(), model.cross_validated());

    // Each level comes five times, so a fit that was tested on single rows would seem to know the noise.
    let noise: Vec<_> = levels.iter().take(80).map(|level| (level.clone(), random.random::<f64>())).collect();
    assert!(fit(noise.iter().cycle().take(400).cloned()).unwrap().cross_validated() < 0.25);
}

#[test]
fn results_that_teach_nothing_are_refused() {
    let levels = sample(7, 7, 1, 10);
    let cause = |count| fit(levels.iter().take(count).map(|level| (level.clone(), 1.0))).unwrap_err().to_string();
    assert_eq!([cause(1), cause(80)], [FitError::FewLevels(1), FitError::SameResults].map(|it| it.to_string()));
}
