//! The bands of a request in the form that a draw steers by.

use std::ops::RangeInclusive;

use super::error::GenerateError;
use crate::bands::{Band, Bands};
use crate::difficulty::Model;
use crate::level::{Level, Metrics};
use crate::names::UnknownName;

type OfLevel = fn(&Level) -> usize;

/// The columns that need no search.
const SIZES: [(&str, OfLevel); 4] =
    [("width", Level::width), ("height", Level::height), ("boxes", Level::boxes), ("floor", Level::floor)];

/// The measures that tend to grow with the pushes, each with the difference that counts as much as one push.
const RISING: [(&str, f64); 10] = [
    ("effort", 0.05),
    ("challenge", 0.1),
    ("quick_surprise", 0.5),
    ("box_changes", 0.35),
    ("box_lines", 0.6),
    ("detour", 0.5),
    ("surprise", 0.5),
    ("bottlenecks", 0.5),
    ("traps", 0.4),
    ("lures", 0.3),
];

/// The pushes that a model's whole range counts as.
const PUSHES_A_RANGE: f64 = 40.0;

/// Bands sorted by the search that finds their values. An open band of counts ends at `u64::MAX`.
#[derive(Default)]
pub(super) struct DrawBands {
    pub pushes: Option<RangeInclusive<u64>>,
    pub moves: Option<RangeInclusive<u64>>,
    pub others: Vec<ColumnBand>,
}

/// A band on a level's size, or on a field of [`Metrics`].
#[derive(Clone)]
pub(super) struct ColumnBand {
    pub column: &'static str,
    pub range: RangeInclusive<f64>,
    /// For `predicted`. Its range and its values are then the model's hardness, which grows with the pushes.
    model: Option<Model>,
}

impl DrawBands {
    /// Refuses a column that a drawn level does not have.
    pub fn new(bands: &Bands, model: Option<&Model>) -> Result<Self, GenerateError> {
        let counts = |band: Band| band.least().ceil() as u64..=band.most().floor() as u64;
        let others = bands.iter().filter(|(column, _)| !matches!(*column, "pushes" | "moves"));
        let other = |(column, band)| match column {
            "predicted" => ColumnBand::predicted(band, model),
            _ => Ok(ColumnBand::new(column, band)?),
        };
        Ok(Self {
            pushes: bands.get("pushes").map(counts),
            moves: bands.get("moves").map(counts),
            others: others.map(other).collect::<Result<_, _>>()?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.pushes.is_none() && self.moves.is_none() && self.others.is_empty()
    }

    pub fn needs_graph(&self) -> bool {
        self.others.iter().any(ColumnBand::needs_graph)
    }

    /// The lower end of the band on `effort`, if there is one.
    pub fn least_effort(&self) -> Option<f64> {
        self.others.iter().find(|band| band.column == "effort").map(|band| *band.range.start())
    }

    /// [`Self::least_effort`], if there is no other band.
    pub fn least_effort_alone(&self) -> Option<f64> {
        self.least_effort().filter(|_| self.pushes.is_none() && self.moves.is_none() && self.others.len() == 1)
    }

    /// Whether a band is on one of the measures that take the longest.
    pub fn needs_challenge(&self) -> bool {
        self.others.iter().any(|band| matches!(band.column, "challenge" | "quick_surprise" | "predicted"))
    }

    pub fn model(&self) -> Option<&Model> {
        self.others.iter().find_map(|band| band.model.as_ref())
    }
}

impl ColumnBand {
    fn new(name: &str, band: Band) -> Result<Self, UnknownName> {
        let measures = Metrics::COLUMNS.iter().map(|measure| measure.name);
        let known: Vec<_> = SIZES.iter().map(|size| size.0).chain(["pushes", "moves"]).chain(measures).collect();
        let least = if band.least().is_finite() { band.least() } else { 0.0 };
        match known.iter().find(|&&column| column == name) {
            Some(column) => Ok(Self { column, range: least..=band.most(), model: None }),
            None => Err(UnknownName { text: name.to_owned(), kind: "column for a band", known }),
        }
    }

    fn predicted(band: Band, model: Option<&Model>) -> Result<Self, GenerateError> {
        let model = model.ok_or(GenerateError::Conflict("a band on `predicted` needs a model"))?;
        let [least, most] = model.range();
        if band.least() > most || band.most() < least {
            return Err(GenerateError::Conflict("the band of `predicted` lies outside all that the model predicts"));
        }
        let [one, other] = [band.least(), band.most()].map(|end| model.hardness(end));
        let least = Some(one.min(other)).filter(|end| end.is_finite()).unwrap_or(f64::MIN);
        Ok(Self { column: "predicted", range: least..=one.max(other), model: Some(model.clone()) })
    }

    /// Whether the value comes from the state graph.
    pub fn needs_graph(&self) -> bool {
        Bands::is_of_the_graph(self.column)
    }

    /// Whether the column holds whole numbers.
    pub fn is_whole(&self) -> bool {
        Metrics::decimals(self.column) == 0
    }

    /// The column's value, if it needs no search.
    pub fn of_level(&self, level: &Level) -> Option<f64> {
        SIZES.iter().find(|size| size.0 == self.column).map(|size| size.1(level) as f64)
    }

    /// The column's value as it is written, if it is a measure.
    pub fn of_metrics(&self, metrics: &Metrics) -> Option<f64> {
        let measure = Metrics::COLUMNS.iter().find(|measure| measure.name == self.column)?;
        let value = format!("{:.*}", measure.decimals, (measure.value)(metrics)?).parse().ok()?;
        Some(self.model.as_ref().map_or(value, |model| model.hardness(value)))
    }

    /// Whether the column tends to grow with the pushes.
    pub fn is_rising(&self) -> bool {
        self.model.is_some() || RISING.iter().any(|rising| rising.0 == self.column)
    }

    /// The difference that counts as much as one push.
    pub fn unit(&self) -> f64 {
        if let Some([least, most]) = self.model.as_ref().map(Model::range) {
            return ((most - least) / PUSHES_A_RANGE).max(f64::EPSILON);
        }
        let scale = if self.range.end().is_finite() { *self.range.end() } else { *self.range.start() };
        match self.column {
            "states" | "live_states" => (scale / 50.0).max(1.0),
            "dead_fraction" | "dead_cell_fraction" => 0.01,
            column => RISING.iter().find(|rising| rising.0 == column).map_or(0.3, |rising| rising.1),
        }
    }
}
