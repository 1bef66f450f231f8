//! Bands on a level's size and measures.

use std::ops::RangeInclusive;

use super::options::GenerateOptions;
use crate::level::{Level, Metrics};
use crate::names::UnknownName;

type OfLevel = fn(&Level) -> usize;

/// The columns that need no search.
const SIZES: [(&str, OfLevel); 4] =
    [("width", Level::width), ("height", Level::height), ("boxes", Level::boxes), ("floor", Level::floor)];

/// The measures that tend to grow with the pushes, each with the difference that counts as much as one push.
const RISING: [(&str, f64); 9] = [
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Band {
    pub column: &'static str,
    pub range: RangeInclusive<f64>,
}

impl GenerateOptions {
    /// Keeps to levels whose value of `column` lies in `range`. End it at infinity to leave it open.
    ///
    /// The column is `width`, `height`, `boxes`, `floor`, `pushes`, `moves` or a field of [`Metrics`]. A second band
    /// on a column narrows the first.
    ///
    /// ```
    /// let mut options = sokomill::GenerateOptions::default();
    /// options.add_band("floor", 0.0..=50.0)?;
    /// assert!(sokomill::generate(&options, 1, 0)?.unwrap().floor() <= 50);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_band(&mut self, column: &str, range: RangeInclusive<f64>) -> Result<(), UnknownName> {
        let sizes = SIZES.iter().map(|size| size.0);
        let known: Vec<_> = sizes.chain(["pushes", "moves"]).chain(Metrics::COLUMNS.iter().map(|it| it.name)).collect();
        let Some(&column) = known.iter().find(|name| name.eq_ignore_ascii_case(column)) else {
            return Err(UnknownName { text: column.to_owned(), kind: "column for a band", known });
        };
        let range = match self.bands().find(|band| band.0 == column) {
            Some((_, old)) => range.start().max(*old.start())..=range.end().min(*old.end()),
            None => range,
        };
        let counts = range.start().ceil() as u64..=range.end().floor() as u64;
        match column {
            "pushes" => self.pushes = Some(counts),
            "moves" => self.moves = Some(counts),
            "difficulty" => self.difficulty = Some(range),
            _ => {
                self.bands.retain(|band| band.column != column);
                self.bands.push(Band { column, range });
            }
        }
        Ok(())
    }

    /// Every band, with its column.
    pub fn bands(&self) -> impl Iterator<Item = (&'static str, RangeInclusive<f64>)> {
        let real = |count: u64| if count == u64::MAX { f64::INFINITY } else { count as f64 };
        let reals = |band: &Option<RangeInclusive<u64>>| band.as_ref().map(|it| real(*it.start())..=real(*it.end()));
        [("pushes", reals(&self.pushes)), ("moves", reals(&self.moves)), ("difficulty", self.difficulty.clone())]
            .into_iter()
            .filter_map(|(column, range)| Some((column, range?)))
            .chain(self.bands.iter().map(|band| (band.column, band.range.clone())))
    }

    /// Whether a band is on a field of [`Metrics`].
    pub(crate) fn needs_metrics(&self) -> bool {
        self.difficulty.is_some() || self.bands.iter().any(Band::needs_metrics)
    }
}

impl Band {
    pub fn needs_metrics(&self) -> bool {
        SIZES.iter().all(|size| size.0 != self.column)
    }

    pub(super) fn needs_challenge(&self) -> bool {
        matches!(self.column, "challenge" | "quick_surprise")
    }

    /// The decimals that the column is written with.
    pub fn decimals(&self) -> usize {
        Metrics::COLUMNS.iter().find(|measure| measure.name == self.column).map_or(0, |measure| measure.decimals)
    }

    /// The column's value, if it needs no search.
    pub(super) fn of_level(&self, level: &Level) -> Option<f64> {
        SIZES.iter().find(|size| size.0 == self.column).map(|size| size.1(level) as f64)
    }

    /// The column's value as it is written, if it is a measure.
    pub(super) fn of_metrics(&self, metrics: &Metrics) -> Option<f64> {
        let measure = Metrics::COLUMNS.iter().find(|measure| measure.name == self.column)?;
        format!("{:.*}", measure.decimals, (measure.value)(metrics)?).parse().ok()
    }

    pub(super) fn is_rising(&self) -> bool {
        RISING.iter().any(|rising| rising.0 == self.column)
    }

    /// The difference that counts as much as one push.
    pub(super) fn unit(&self) -> f64 {
        let scale = if self.range.end().is_finite() { *self.range.end() } else { *self.range.start() };
        match self.column {
            "states" | "live_states" => (scale / 50.0).max(1.0),
            "dead_fraction" | "dead_cell_fraction" => 0.01,
            column => RISING.iter().find(|rising| rising.0 == column).map_or(0.3, |rising| rising.1),
        }
    }

    /// Whether the band holds a value that the shape of `options` allows.
    pub(super) fn is_possible(&self, options: &GenerateOptions) -> bool {
        let side = |side: usize| (if options.is_trimmed() { 3 } else { side }, side);
        let (least, most) = match (self.column, &options.room) {
            ("width", _) => side(options.width),
            ("height", _) => side(options.height),
            ("boxes", _) => (options.boxes, options.boxes),
            ("floor", Some(room)) => side(room.floor.count()),
            ("floor", None) => (options.boxes + options.boxes_that_move() + 1, options.interior().area()),
            ("box_changes", _) if options.boxes == 1 => (1, 1),
            ("box_changes" | "box_lines", _) => (options.boxes_that_move(), usize::MAX),
            ("states" | "live_states", _) => (2, usize::MAX),
            ("dead_fraction" | "dead_cell_fraction", _) => (0, 1),
            ("islands", _) => (0, options.interior().area() / 3),
            _ => (0, usize::MAX),
        };
        let (start, end) = (self.range.start().max(least as f64), self.range.end().min(most as f64));
        !self.range.is_empty() && if self.decimals() == 0 { start.ceil() <= end } else { start <= end }
    }

    /// Whether it starts beyond what levels with at most these pushes and states can have.
    pub(super) fn is_beyond(&self, pushes: f64, states: f64) -> bool {
        match self.column {
            "states" | "live_states" => *self.range.start() > states.min(super::drawing::MEASURE_STATES as f64),
            // A score starts above 0, and a setback can cost many bits.
            "challenge" | "quick_surprise" => false,
            _ => self.is_rising() && *self.range.start() > pushes,
        }
    }
}
