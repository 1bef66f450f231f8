//! Inclusive ranges on the numeric columns of a level.
//!
//! ```
//! use sokomill::Bands;
//!
//! let mut bands = Bands::default();
//! bands.add("pushes", "10..".parse()?)?;
//! bands.add("Pushes", "..20".parse()?)?;
//! assert_eq!(bands.to_string(), "pushes=10..20");
//! # Ok::<(), sokomill::BandError>(())
//! ```

mod band;
mod error;
mod filter;

use std::fmt;

pub use band::Band;
pub use error::BandError;
pub use filter::BandFilter;
use serde::{Deserialize, Serialize};

use crate::level::Metrics;

/// At most one band for each column, in the order in which they were given. Names are compared in any letter case.
///
/// It is serialised as a list of pairs, such as `[["pushes", "10..20"]]`, because a draw depends on the order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(String, Band)>")]
pub struct Bands(Vec<(String, Band)>);

impl Bands {
    /// Adds a band as the last one. If the column has one already, what the two share takes its place.
    pub fn add(&mut self, column: &str, band: Band) -> Result<(), BandError> {
        let narrowed = self.get(column).map_or(Some(band), |earlier| earlier.overlap(band));
        let band = narrowed.ok_or_else(|| BandError::Disjoint(column.into()))?;
        self.0.retain(|(name, _)| !name.eq_ignore_ascii_case(column));
        self.0.push((column.to_ascii_lowercase(), band));
        Ok(())
    }

    /// The band on `column`.
    pub fn get(&self, column: &str) -> Option<Band> {
        self.iter().find(|(name, _)| name.eq_ignore_ascii_case(column)).map(|(_, band)| band)
    }

    /// Each band with its column, which is in lower case.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Band)> {
        self.0.iter().map(|(column, band)| (column.as_str(), *band))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut Band)> {
        self.0.iter_mut().map(|(column, band)| (column.as_str(), band))
    }

    /// Whether there is no band, so that every level lies within them.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a band is on a field of [`Metrics`], so that levels must be measured.
    pub fn needs_metrics(&self) -> bool {
        self.iter().any(|(column, _)| Self::is_measure(column))
    }

    /// Whether a band is on a measure other than `effort`.
    pub(crate) fn needs_graph(&self) -> bool {
        self.iter().any(|(column, _)| Self::is_of_the_graph(column))
    }

    pub(crate) fn is_of_the_graph(column: &str) -> bool {
        Self::is_measure(column) && column != "effort"
    }

    pub(crate) fn is_measure(column: &str) -> bool {
        Metrics::COLUMNS.iter().any(|measure| measure.name == column)
    }
}

impl TryFrom<Vec<(String, Band)>> for Bands {
    type Error = BandError;

    fn try_from(pairs: Vec<(String, Band)>) -> Result<Self, BandError> {
        let mut bands = Self::default();
        for (column, band) in pairs {
            bands.add(&column, band)?;
        }
        Ok(bands)
    }
}

/// Writes `pushes=10..20, floor=..30`.
impl fmt::Display for Bands {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bands: Vec<_> = self.iter().map(|(column, band)| format!("{column}={band}")).collect();
        out.pad(&bands.join(", "))
    }
}
