//! The shapes of well-known problems and data sets.

use super::styles::Style;
use crate::names::named_enum;

named_enum! {
    /// The shape of the levels that a well-known problem or data set has.
    pub enum Preset("preset") {
        /// 9x9 with one box.
        Hdu = "hdu",
        /// 22x22 with one box.
        Leetcode = "leetcode",
        /// 10x10 with four boxes, none of which starts on a goal.
        Boxoban = "boxoban",
        /// The same shape in the style [`Style::Carved`], which is how Boxoban itself was made.
        BoxobanOriginal = "boxoban-original",
    }
}

/// What a preset stands for.
pub(super) struct Defaults {
    pub style: Style,
    pub size: (usize, usize),
    pub boxes: usize,
    pub on_goal: Option<usize>,
}

impl Preset {
    pub(super) fn defaults(self) -> Defaults {
        match self {
            Self::Hdu => Defaults { style: Style::Rooms, size: (9, 9), boxes: 1, on_goal: None },
            Self::Leetcode => Defaults { style: Style::Rooms, size: (22, 22), boxes: 1, on_goal: None },
            Self::Boxoban => Defaults { style: Style::Rooms, size: (10, 10), boxes: 4, on_goal: Some(0) },
            Self::BoxobanOriginal => Defaults { style: Style::Carved, size: (10, 10), boxes: 4, on_goal: Some(0) },
        }
    }
}
