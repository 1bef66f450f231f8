//! One inclusive range of numbers.

use std::fmt;
use std::str::FromStr;

use super::error::BandError;
use crate::names::serde_as_text;

/// An inclusive range that holds at least one number. It is written, parsed and serialised as `A..B`, `A..`, `..B` or `A`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    least: f64,
    most: f64,
}

impl Band {
    /// The band between these ends. An end that is `None` or infinite is open.
    pub fn new(least: Option<f64>, most: Option<f64>) -> Result<Self, BandError> {
        let (least, most) = (least.unwrap_or(f64::NEG_INFINITY), most.unwrap_or(f64::INFINITY));
        let holds_a_number = least <= most && least != f64::INFINITY && most != f64::NEG_INFINITY;
        if holds_a_number { Ok(Self { least, most }) } else { Err(BandError::Empty) }
    }

    /// The lower end, or minus infinity.
    pub fn least(self) -> f64 {
        self.least
    }

    /// The upper end, or infinity.
    pub fn most(self) -> f64 {
        self.most
    }

    /// Whether `value` lies between the ends, or on one.
    pub fn contains(self, value: f64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    pub(super) fn overlap(self, other: Self) -> Option<Self> {
        Self::new(Some(self.least.max(other.least)), Some(self.most.min(other.most))).ok()
    }
}

impl FromStr for Band {
    type Err = BandError;

    fn from_str(text: &str) -> Result<Self, BandError> {
        let end = |text: &str| {
            if text.is_empty() {
                return Ok(None);
            }
            // A number starts with a digit, which rules out `nan`, `inf` and the `.4` of `3...4`.
            let has_digit_first = text.strip_prefix('-').unwrap_or(text).starts_with(|it: char| it.is_ascii_digit());
            text.parse().ok().filter(|_| has_digit_first).map(Some).ok_or(BandError::Syntax)
        };
        if text.is_empty() {
            return Err(BandError::Syntax);
        }
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        Self::new(end(least)?, end(most.strip_prefix('=').unwrap_or(most))?)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: f64| if end.is_finite() { end.to_string() } else { String::new() };
        write!(out, "{}..{}", end(self.least), end(self.most))
    }
}

serde_as_text!(Band);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_reads_back_as_it_is_written() {
        let shown = |text: &str| text.parse::<Band>().map(|band| band.to_string());
        for text in ["3..3", "3..4.5", "3..", "..4", "-2..-1", ".."] {
            assert_eq!(shown(text).as_deref(), Ok(text));
        }
        assert_eq!(shown("3").as_deref(), Ok("3..3"));
        assert_eq!(shown("4..3"), Err(BandError::Empty));
        for text in ["", "nan..", "3...4", "3-4"] {
            assert_eq!(shown(text), Err(BandError::Syntax));
        }
        assert_eq!(Band::new(Some(f64::NAN), None), Err(BandError::Empty));
    }
}
