//! `--max-ratio`.

use sokomill::bench::{Scoreboard, Standing};

use crate::cli::outside::{name, ratio_text};

pub fn ratio(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ratio: &f64| ratio.is_finite() && *ratio > 0.0).ok_or("expected a number such as 1.1")
}

/// A line for each later solver that is surely too slow. One that cannot be compared does not pass either.
pub fn complaints(board: &Scoreboard, most: f64) -> Vec<String> {
    let complaint = |standing: &Standing| match standing.ratio.interval() {
        None => Some(format!("{}: a ratio needs two levels that it and the first solver got right", name(standing))),
        Some([least, _]) => (least > most).then(|| {
            format!(
                "{} is too slow: its ratio is {}, above --max-ratio {most}",
                name(standing),
                ratio_text(&standing.ratio)
            )
        }),
    };
    board.standings.iter().skip(1).filter_map(complaint).collect()
}
