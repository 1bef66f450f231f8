//! Cuts a run into stages: one, or one for each band of a curriculum.

use anyhow::{Result, bail, ensure};
use sokomill::GenerateOptions;

use crate::cli::args::values::Shard;

/// Each stage has draws of its own, so that none depends on how many the last one needed.
const DRAWS_A_STAGE: u64 = 1_000_000_000;

pub struct Stage {
    pub options: GenerateOptions,
    /// The levels that this shard is to make.
    pub count: u64,
    /// This shard's first draw, and the distance between its draws.
    pub first: u64,
    pub stride: u64,
}

pub fn plan(
    options: &GenerateOptions,
    count: u64,
    curriculum: Option<u64>,
    first_draw: u64,
    shard: Shard,
) -> Result<Vec<Stage>> {
    let parts = curriculum.unwrap_or(1);
    ensure!(count.is_multiple_of(parts), "{count} levels cannot be shared equally among {parts} bands; change -n");
    let stage = |part: u64| {
        let options = if curriculum.is_some() { narrowed(options, part, parts)? } else { options.clone() };
        let first = first_draw + part * DRAWS_A_STAGE + shard.offset;
        Ok(Stage { options, count: shard.share(count / parts), first, stride: shard.parts })
    };
    (0..parts).map(stage).collect()
}

/// Cuts the first band that has an upper end, of difficulty, pushes and moves.
fn narrowed(options: &GenerateOptions, part: u64, parts: u64) -> Result<GenerateOptions> {
    let cut = |least: u64, most: u64| {
        let values = u128::from(most - least) + 1;
        ensure!(values >= parts.into(), "the band is too narrow to cut into {parts}; widen it");
        let edge = |part: u64| least + (values * u128::from(part) / u128::from(parts)) as u64;
        Ok(edge(part)..=edge(part + 1) - 1)
    };
    let mut narrow = options.clone();
    if let Some(band) = narrow.difficulty.as_mut().filter(|band| *band.end() < 1e9) {
        // Scores have three decimals.
        let thousandths = cut((band.start() * 1e3).round() as u64, (band.end() * 1e3).round() as u64)?;
        *band = *thousandths.start() as f64 / 1e3..=*thousandths.end() as f64 / 1e3;
    } else if let Some(band) =
        [&mut narrow.pushes, &mut narrow.moves].into_iter().flatten().find(|band| *band.end() < u64::MAX)
    {
        *band = cut(*band.start().max(&1), *band.end())?;
    } else {
        bail!("--curriculum needs a band with an upper end to cut, such as --difficulty 3..7 or --pushes 10..39");
    }
    Ok(narrow)
}
