//! Why an order ran dry.

use std::fmt;

use crate::bands::Bands;

/// An order, or one band of its curriculum, that ran dry.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shortfall {
    /// The bands that could not be filled.
    pub bands: Bands,
    /// The levels asked for.
    pub wanted: u64,
    /// The levels found.
    pub found: u64,
    /// Why there are no more.
    pub cause: Shortage,
}

/// Why an order ran dry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[non_exhaustive]
pub enum Shortage {
    /// Nearly every draw repeats a level.
    #[strum(to_string = "nearly every draw repeats a level")]
    Repeats,
    /// Nearly every draw repeats a level or lies in an excluded room, and the second is common.
    #[strum(to_string = "the excluded rooms leave too few others")]
    ExcludedRooms,
    /// The same where levels or a column are compared.
    #[strum(to_string = "the excluded levels leave too few others")]
    ExcludedLevels,
    /// The levels have too many states to be measured.
    #[strum(to_string = "such levels have too many states to measure")]
    TooLargeToMeasure,
    /// Draws find no level with an unsolvable twin.
    #[strum(to_string = "such levels are seldom lost in a way that takes a search")]
    SeldomLost,
    /// Draws find no level in the bands.
    #[strum(to_string = "the band is out of reach")]
    OutOfReach,
    /// There is no band, and yet draws find no level.
    #[strum(to_string = "no room offers a start")]
    NoStart,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bands, wanted, found, cause } = self;
        let place = if bands.is_empty() { String::new() } else { format!(" with {bands}") };
        write!(out, "only {found} of {wanted} levels were found{place}: {cause}")
    }
}
