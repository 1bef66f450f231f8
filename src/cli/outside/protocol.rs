//! What a solver reads.

use anyhow::Result;
use clap::ValueEnum;
use serde::Deserialize;
use sokomill::format::{Format, Record, WriteOptions, Writer};
use sokomill::{Level, Preset};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// An XSB board in; LURD, or "unsolvable", out
    Xsb,
    /// HDU 1254 input in; for each case the fewest pushes, or -1, out
    Hdu,
    /// A LeetCode 1263 grid in; the fewest pushes, or -1, out
    Leetcode,
}

impl Protocol {
    pub fn format(self) -> Format {
        match self {
            Self::Xsb => Format::Xsb,
            Self::Hdu => Format::Hdu,
            Self::Leetcode => Format::Leetcode,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Xsb => "xsb",
            Self::Hdu => "hdu",
            Self::Leetcode => "json",
        }
    }

    /// A judge's largest size, which entries often build into their arrays.
    pub fn preset(self) -> Option<Preset> {
        match self {
            Self::Xsb => None,
            Self::Hdu => Some(Preset::Hdu),
            Self::Leetcode => Some(Preset::Leetcode),
        }
    }

    /// The fewest cells that the judge allows across or down, without the outer wall.
    pub fn least_side(self) -> usize {
        if self == Self::Hdu { 2 } else { 1 }
    }

    /// The most cases that one input may have.
    pub fn most_cases(self) -> usize {
        if self == Self::Hdu { 20 } else { 1 }
    }

    /// What the solver gets: the boards alone, with no text of the user's.
    pub fn input(self, cases: &[Level]) -> Result<String> {
        let mut writer = Writer::new(Vec::new(), WriteOptions::new(self.format()))?;
        cases.iter().try_for_each(|level| writer.write(&Record::new(0, "".into(), level.clone())))?;
        Ok(String::from_utf8(writer.finish()?)?.trim_end().to_owned() + "\n")
    }
}
