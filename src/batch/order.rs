//! What corpus to make, and its stages: one, or one for each band of a curriculum.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::error::OrderError;
use super::label::LabelOptions;
use super::shard::Shard;
use crate::format::{Group, Same};
use crate::generate::{GenerateOptions, Generator, Style};
use crate::level::{Id, Objective};

/// Each stage has draws of its own, so that none depends on how many the last one needed.
const DRAWS_A_STAGE: u64 = 1_000_000_000;

/// A band of a measure that ends beyond this counts as open.
const OPEN_MEASURE: f64 = 1e9;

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
    /// Levels that must not be among them: their ids, or their [keys](Same::key).
    pub exclude: HashSet<Id>,
    /// What no two of them may share.
    pub same: Same,
    /// Cuts the band into this many equal ones, and fills them with equal numbers of levels in rising order.
    /// Each record then has its band's number, from 1, in the own cell [`Order::STAGE`].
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
    /// The name of the cell that holds a record's stage in a curriculum.
    pub const STAGE: &str = "stage";

    /// An order whose labels show what the bands of `levels` bound: with a band on moves alone the objective is
    /// moves, and with one on a measure the levels are measured.
    ///
    /// With depots the objective is [`Objective::Any`]. Of puzzles and depots, no two share a room.
    pub fn new(levels: GenerateOptions, count: u64, seed: u64) -> Self {
        let mut label = LabelOptions { metrics: levels.needs_metrics(), ..LabelOptions::default() };
        if levels.moves.is_some() && levels.pushes.is_none() {
            label.solve.objective = Objective::Moves;
        }
        let variants = levels.variants();
        if variants.iter().any(|variant| variant.style == Style::Depot) {
            label.solve.objective = Objective::Any;
        }
        let have_own_rooms = variants.iter().all(|variant| variant.style.is_crafted() && variant.room.is_none());
        Self {
            same: if have_own_rooms { Same::Room } else { Same::Level },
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
        self.levels.variants().iter().try_for_each(|variant| self.label.solve.check(variant.boxes))?;
        self.check_same()?;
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

    /// A column that tells levels apart must be one that they have, and that is the same in every run.
    fn check_same(&self) -> Result<(), OrderError> {
        let layout = self.label.layout().with(Group::Timing, false);
        match &self.same {
            Same::Column(column) if layout.column(column.name()).is_none() => {
                Err(OrderError::NoColumn(column.name().into()))
            }
            _ => Ok(()),
        }
    }
}

/// Cuts the first band that has an upper end, of challenge, difficulty, pushes, moves and then the others.
fn narrowed(levels: &GenerateOptions, part: u64, parts: u64) -> Result<GenerateOptions, OrderError> {
    let mut narrow = levels.clone();
    let counts = [&mut narrow.pushes, &mut narrow.moves].into_iter().flatten().find(|band| *band.end() < u64::MAX);
    let challenge = narrow.bands.iter_mut().find(|band| band.column == "challenge").map(|band| &mut band.range);
    if let Some(band) =
        [challenge, narrow.difficulty.as_mut()].into_iter().flatten().find(|band| *band.end() < OPEN_MEASURE)
    {
        // Scores have three decimals.
        *band = cut_decimals(band, 3, part, parts)?;
    } else if let Some(band) = counts {
        *band = cut(*band.start().max(&1), *band.end(), part, parts)?;
    } else {
        let band = narrow.bands.iter_mut().find(|band| *band.range.end() < OPEN_MEASURE);
        let band = band.ok_or(OrderError::NoBandToCut)?;
        band.range = cut_decimals(&band.range, band.decimals(), part, parts)?;
    }
    Ok(narrow)
}

fn cut_decimals(
    band: &RangeInclusive<f64>,
    decimals: usize,
    part: u64,
    parts: u64,
) -> Result<RangeInclusive<f64>, OrderError> {
    let scale = f64::from(10u32.pow(decimals as u32));
    let whole = |end: &f64| f64::round(end * scale) as u64;
    let cut = cut(whole(band.start()), whole(band.end()), part, parts)?;
    Ok(*cut.start() as f64 / scale..=*cut.end() as f64 / scale)
}

fn cut(least: u64, most: u64, part: u64, parts: u64) -> Result<RangeInclusive<u64>, OrderError> {
    let values = u128::from(most - least) + 1;
    if values < parts.into() {
        return Err(OrderError::NarrowBand(parts));
    }
    let edge = |part: u64| least + (values * u128::from(part) / u128::from(parts)) as u64;
    Ok(edge(part)..=edge(part + 1) - 1)
}
