//! What a solver reads, and how it answers.

use super::output;
use crate::format::{Format, Record, WriteError, WriteOptions, Writer};
use crate::generate::Preset;
use crate::level::{Level, Objective};
use crate::names::named_enum;
use crate::score::{Claim, Rules};

named_enum! {
    /// What a solver reads and answers. Levels that suit a later protocol suit the earlier ones.
    #[derive(PartialOrd, Ord)]
    pub enum Protocol("protocol") {
        /// An XSB board in; LURD, or "unsolvable", out.
        Xsb = "xsb",
        /// A PDDL problem and its domain in; a plan out.
        Pddl = "pddl",
        /// A LeetCode 1263 grid in; the fewest pushes, or -1, out.
        Leetcode = "leetcode",
        /// HDU 1254 input in; for each case the fewest pushes, or -1, out.
        Hdu = "hdu",
    }
}

impl Protocol {
    /// The extension of a file of input.
    pub fn extension(self) -> &'static str {
        if self == Self::Leetcode { "json" } else { self.name() }
    }

    /// A judge's largest size, which entries often build into their arrays.
    pub fn preset(self) -> Option<Preset> {
        match self {
            Self::Xsb | Self::Pddl => None,
            Self::Leetcode => Some(Preset::Leetcode),
            Self::Hdu => Some(Preset::Hdu),
        }
    }

    /// Whether a level may have several boxes, and pieces that start on goals.
    pub fn takes_any_level(self) -> bool {
        self <= Self::Pddl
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
    pub fn input(self, cases: &[Level]) -> Result<String, WriteError> {
        let format = match self {
            Self::Xsb => Format::Xsb,
            Self::Pddl => Format::Pddl,
            Self::Leetcode => Format::Leetcode,
            Self::Hdu => Format::Hdu,
        };
        let mut writer = Writer::new(Vec::new(), WriteOptions::new(format))?;
        cases.iter().try_for_each(|level| writer.write(&Record::new(0, "".into(), level.clone())))?;
        Ok(format!("{}\n", String::from_utf8_lossy(&writer.finish()?).trim_end()))
    }

    /// What the solver's `output` says of the last of so many `cases`.
    pub fn claim(self, output: &str, cases: usize) -> Claim {
        match self {
            Self::Xsb => output::moves(output),
            Self::Pddl => output::plan(output),
            Self::Leetcode | Self::Hdu => output::last_count(output, cases),
        }
    }

    /// Whether this exit status says that the level is unsolvable, as two of Fast Downward's do.
    pub fn status_means_unsolvable(self, status: i32) -> bool {
        self == Self::Pddl && matches!(status, 10 | 11)
    }

    /// What the answers of a solver that `promises` an optimum are held to. A judge's entry promises the fewest pushes
    /// unless it says otherwise, and a solver that promises nothing has its pushes counted.
    pub fn rules(self, promises: Option<Objective>) -> Rules {
        let promised = promises.unwrap_or(if self.takes_any_level() { Objective::Any } else { Objective::Pushes });
        Rules { objective: promised.exact(), optimal: promised != Objective::Any, lenient: false }
    }
}
