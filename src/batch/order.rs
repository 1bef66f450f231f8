//! The request for a corpus.

use serde::{Deserialize, Serialize, Serializer};

use super::curriculum;
use super::error::OrderError;
use super::label::LabelOptions;
use super::shard::Shard;
use crate::bands::Bands;
use crate::exclusion::Exclusion;
use crate::format::{Format, Group, Same, WriteOptions};
use crate::generate::{GenerateOptions, Generator, Style};
use crate::level::Objective;

/// Each stage has draws of its own, so that none depends on how many the last one needed.
const DRAWS_A_STAGE: u64 = 1_000_000_000;

/// A corpus to make: distinct levels, in the order of their draws. Make one with [`Order::new`] and set fields.
///
/// It is serialised with its defaults spelled out and each style's version, as a manifest stores it. Of excluded
/// levels only a digest is written, so an order that has any cannot be deserialised.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Order {
    /// The styles, the shapes, the rules and the bands.
    #[serde(serialize_with = "serialize_levels")]
    pub levels: GenerateOptions,
    /// The distinct levels to make, over all shards.
    pub count: u64,
    /// The same order with the same seed gives the same levels.
    pub seed: u64,
    /// What must not be among them.
    #[serde(skip_deserializing, skip_serializing_if = "Exclusion::is_empty")]
    pub exclude: Exclusion,
    /// What no two of them may share.
    pub same: Same,
    /// Cuts a band into this many equal ones, and fills them with equal numbers of levels in rising order.
    /// Each record then has its band's number, from 1, in the own cell [`Order::STAGE`].
    pub curriculum: Option<u64>,
    /// The part of the draws, and of the count, that this run is to make.
    pub shard: Shard,
    /// The draw to start at, to add to a corpus of the same seed.
    pub first_draw: u64,
    /// How the levels are solved and measured.
    pub label: LabelOptions,
}

/// The whole of an order, or one band of its curriculum.
pub(super) struct Stage {
    pub bands: Bands,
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
    /// moves, and with one on a measure, or a model, the levels are measured. A band on `effort` needs no state graph.
    ///
    /// With depots or patterns the objective is [`Objective::Any`]. In a crafted style, no two levels have the same walls.
    pub fn new(levels: GenerateOptions, count: u64, seed: u64) -> Self {
        let metrics = levels.bands.needs_metrics() || levels.model.is_some();
        let mut label = LabelOptions { metrics, model: levels.model.clone(), ..LabelOptions::default() };
        label.skip_graph = metrics && !levels.bands.needs_graph() && levels.model.is_none();
        let bounds_pushes = levels.pushes.is_some() || levels.bands.get("pushes").is_some();
        if levels.may_be_large() {
            label.solve.objective = Objective::Any;
        } else if levels.bands.get("moves").is_some() && !bounds_pushes {
            label.solve.objective = Objective::Moves;
        }
        Self {
            same: if levels.crafts_every_room() { Same::Outline } else { Same::Level },
            levels,
            count,
            seed,
            exclude: Exclusion::default(),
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

    /// [`Self::check`], which also refuses levels that could not be written so, and adds the order's columns.
    pub fn prepare_output(&self, writing: &mut WriteOptions) -> Result<(), OrderError> {
        self.check()?;
        self.check_format(writing)?;
        if self.curriculum.is_some() {
            writing.layout.add_own(Self::STAGE);
        }
        Ok(())
    }

    pub(super) fn stages(&self) -> Result<Vec<Stage>, OrderError> {
        let levels = self.levels.resolved()?;
        self.label.solve.check(levels.most_boxes())?;
        self.check_same()?;
        let parts = self.curriculum.unwrap_or(1);
        if parts == 0 || !self.count.is_multiple_of(parts) {
            return Err(OrderError::UnequalBands { count: self.count, bands: parts });
        }
        let stage = |part: u64| {
            let mut levels = levels.clone();
            if self.curriculum.is_some() {
                curriculum::narrow(&mut levels.bands, part, parts)?;
            }
            Ok(Stage {
                bands: levels.bands.clone(),
                is_out_of_reach: levels.is_plainly_out_of_reach(),
                generator: Generator::new(levels, self.seed)?,
                count: self.shard.share(self.count / parts),
                first: self.first_draw.wrapping_add(part * DRAWS_A_STAGE + self.shard.offset),
                stride: self.shard.parts,
            })
        };
        (0..parts).map(stage).collect()
    }

    /// A column that tells levels apart must be one that they have, and that is the same in every run.
    fn check_same(&self) -> Result<(), OrderError> {
        let layout = self.label.layout().with(Group::Timing, false);
        for same in [&self.same, self.exclude.same()] {
            if let Same::Column(column) = same
                && layout.column(column.name()).is_none()
            {
                return Err(OrderError::NoColumn(column.name().into()));
            }
        }
        Ok(())
    }

    fn check_format(&self, writing: &WriteOptions) -> Result<(), OrderError> {
        let (width, height) = self.levels.largest_size();
        if writing.pad.is_some_and(|pad| pad.0 < width || pad.1 < height) {
            return Err(OrderError::LargerThanPadding(width, height));
        }
        let written_size = writing.pad.or_else(|| self.levels.only_size());
        let has_several_boxes = self.levels.most_boxes() > 1;
        let may_start_on_a_goal = has_several_boxes && self.levels.most_on_goals() > 0;
        match writing.format {
            Format::Hdu | Format::Leetcode if has_several_boxes => Err(OrderError::OneBox(writing.format)),
            Format::Boxoban if written_size != Some((10, 10)) || may_start_on_a_goal => Err(OrderError::NotBoxoban),
            Format::Npy if written_size.is_none() => Err(OrderError::SizesDiffer(width, height)),
            _ => Ok(()),
        }
    }
}

fn serialize_levels<S: Serializer>(levels: &GenerateOptions, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Stored {
        #[serde(flatten)]
        levels: GenerateOptions,
        /// Gives the versions where `styles` is empty, because each room's goals decide its style.
        #[serde(skip_serializing_if = "Option::is_none")]
        styles_used: Option<Vec<Style>>,
    }
    let levels = levels.resolved().map_err(serde::ser::Error::custom)?;
    Stored { styles_used: levels.styles.is_empty().then(|| levels.styles_used()), levels }.serialize(serializer)
}
