//! Which option helps against what the library reports. The library itself names no flags.

use anyhow::{Error, anyhow};
use sokomill::batch::OrderError;
use sokomill::picture::PictureError;
use sokomill::{LevelError, Limit};

/// Adds the remedy to a `detail` that ends by naming `limit`.
pub fn add_for_limit(detail: &mut String, limit: Option<Limit>) {
    detail.push_str(match limit {
        Some(Limit::States) => "; raise --max-states",
        Some(Limit::Time) => "; raise --time-limit",
        Some(Limit::Memory) => "; raise --memory",
        _ => "",
    });
}

pub fn for_level(error: &LevelError) -> String {
    match error {
        LevelError::Symbol { .. } => format!("{error}; correct it, or name the symbol set with --from"),
        _ => error.to_string(),
    }
}

pub fn for_order(error: OrderError) -> Error {
    match error {
        OrderError::UnequalBands { .. } => anyhow!("{error}; change -n"),
        OrderError::NoBandToCut => anyhow!("{error}, such as --difficulty 3..7 or --pushes 10..39"),
        _ => error.into(),
    }
}

pub fn for_picture(error: PictureError) -> Error {
    match error {
        PictureError::TooLarge { .. } => anyhow!("{error}; show fewer levels with -n, or lower --cell"),
        _ => error.into(),
    }
}
