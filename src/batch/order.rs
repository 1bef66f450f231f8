//! What corpus to make, and its stages: one, or one for each band of a curriculum.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::error::OrderError;
use super::label::LabelOptions;
use super::shard::Shard;
use crate::generate::{GenerateOptions, Generator};
use crate::level::{Id, Objective};

/// Each stage has draws of its own, so that none depends on how many the last one needed.
const DRAWS_A_STAGE: u64 = 1_000_000_000;

/// A band of difficulty that ends beyond this counts as open.
const OPEN_DIFFICULTY: f64 = 1e9;

/// A corpus to make: distinct levels, in the order of their draws. Make one with [`Order::new`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Order {
    /// The shape, the style and the bands.
    pub levels: GenerateOptions,
    /// The distinct levels to make, over all shards.
    pub count: u64,
    /// The same order with the same seed gives the same levels.
    pub seed: u64,
    /// Levels that must not be among them.
    pub exclude: HashSet<Id>,
    /// Cuts the band into this many equal ones, and fills them with equal numbers of levels in rising order.
    pub curriculum: Option<u64>,
    /// The part of the draws, and of the count, that this run is to make.
    pub shard: Shard,
    /// The draw to start at, to add to a corpus of the same seed.
    pub first_draw: u64,
    /// How the levels are solved and measured.
    pub label: LabelOptions,
}

pub(super) struct Stage {
    pub levels: GenerateOptions,
    pub generator: Generator,
    pub is_out_of_reach: bool,
    /// The levels that this shard is to make.
    pub count: u64,
    /// This shard's first draw, and the distance between its draws.
    pub first: u64,
    pub stride: u64,
}

impl Order {
    /// An order whose labels show what the bands of `levels` bound: with a band on moves alone the objective is
    /// moves, and with one on difficulty the levels are measured.
    pub fn new(levels: GenerateOptions, count: u64, seed: u64) -> Self {
        let mut label = LabelOptions { metrics: levels.difficulty.is_some(), ..LabelOptions::default() };
        if levels.moves.is_some() && levels.pushes.is_none() {
            label.solve.objective = Objective::Moves;
        }
        Self {
            levels,
            count,
            seed,
            exclude: HashSet::new(),
            curriculum: None,
            shard: Shard::WHOLE,
            first_draw: 0,
            label,
        }
    }

    /// Says at once what filling the order would refuse.
    pub fn check(&self) -> Result<(), OrderError> {
        self.stages().map(drop)
    }

    pub(super) fn stages(&self) -> Result<Vec<Stage>, OrderError> {
        self.levels.check()?;
        self.label.solve.check(self.levels.boxes)?;
        let bands = self.curriculum.unwrap_or(1);
        if bands == 0 || !self.count.is_multiple_of(bands) {
            return Err(OrderError::UnequalBands { count: self.count, bands });
        }
        let stage = |band: u64| {
            let levels =
                if self.curriculum.is_some() { narrowed(&self.levels, band, bands)? } else { self.levels.clone() };
            Ok(Stage {
                generator: Generator::new(levels.clone(), self.seed)?,
                is_out_of_reach: levels.is_plainly_out_of_reach(),
                levels,
                count: self.shard.share(self.count / bands),
                first: self.first_draw.wrapping_add(band * DRAWS_A_STAGE + self.shard.offset),
                stride: self.shard.parts,
            })
        };
        (0..bands).map(stage).collect()
    }
}

/// Cuts the first band that has an upper end, of difficulty, pushes and moves.
fn narrowed(levels: &GenerateOptions, part: u64, parts: u64) -> Result<GenerateOptions, OrderError> {
    let mut narrow = levels.clone();
    if let Some(band) = narrow.difficulty.as_mut().filter(|band| *band.end() < OPEN_DIFFICULTY) {
        // Scores have three decimals.
        let thousandths = cut((band.start() * 1e3).round() as u64, (band.end() * 1e3).round() as u64, part, parts)?;
        *band = *thousandths.start() as f64 / 1e3..=*thousandths.end() as f64 / 1e3;
    } else {
        let mut counts = [&mut narrow.pushes, &mut narrow.moves].into_iter().flatten();
        let band = counts.find(|band| *band.end() < u64::MAX).ok_or(OrderError::NoBandToCut)?;
        *band = cut(*band.start().max(&1), *band.end(), part, parts)?;
    }
    Ok(narrow)
}

fn cut(least: u64, most: u64, part: u64, parts: u64) -> Result<RangeInclusive<u64>, OrderError> {
    let values = u128::from(most - least) + 1;
    if values < parts.into() {
        return Err(OrderError::NarrowBand(parts));
    }
    let edge = |part: u64| least + (values * u128::from(part) / u128::from(parts)) as u64;
    Ok(edge(part)..=edge(part + 1) - 1)
}
