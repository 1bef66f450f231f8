//! Levels that a format can hold, but that the program it is meant for cannot use.

use crate::format::{Client, Format, WriteOptions};
use crate::level::Level;

/// HDU 1254 allows these sides inside the wall, and this many cases in one input.
const HDU_SIDES: std::ops::RangeInclusive<usize> = 2..=7;
const HDU_CASES: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Consumer {
    Jumanji,
    Hdu,
}

impl Consumer {
    /// The program that an output is for, if that takes only some levels.
    pub fn of(options: &WriteOptions) -> Option<Self> {
        match options.format {
            Format::Hdu => Some(Self::Hdu),
            Format::Npy => Some(Self::Jumanji),
            _ => (options.actions == Some(Client::Jumanji)).then_some(Self::Jumanji),
        }
    }

    /// `padded` is the size that the level is written in, if not its own.
    pub fn takes(self, level: &Level, padded: Option<(usize, usize)>) -> bool {
        let (width, height) = padded.unwrap_or((level.width(), level.height()));
        match self {
            Self::Jumanji => (width, height, level.boxes()) == (10, 10, 4),
            Self::Hdu => [width, height].iter().all(|side| HDU_SIDES.contains(&(side - 2))),
        }
    }

    /// What to say of an output of `count` levels, of which it does not take `unfit`.
    pub fn cautions(self, count: u64, unfit: u64) -> impl Iterator<Item = String> {
        let levels = format!("{unfit} level{}", if unfit == 1 { "" } else { "s" });
        let shape = (unfit > 0).then(|| match self {
            Self::Jumanji => {
                format!("Jumanji plays only 10x10 levels with four boxes, so it cannot play {levels} here")
            }
            Self::Hdu => format!("HDU 1254 allows sides of 2 to 7 inside the wall, which rules out {levels} here"),
        });
        let is_long = self == Self::Hdu && count > HDU_CASES;
        shape
            .into_iter()
            .chain(is_long.then(|| format!("HDU 1254 allows {HDU_CASES} cases an input, and this has {count}")))
    }
}
