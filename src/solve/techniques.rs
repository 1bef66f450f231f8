//! Which techniques a search uses, by the name of an edition.
//!
//! Some draws depend on exactly how many states a search expands, because that is charged to their budgets. They
//! name [`Edition::V1`], which must expand the same states for good. So a technique that changes any count, or
//! which solution is found, gets a field in [`Techniques`] and is off there. What only saves time needs none.

use crate::geometry::{Rect, Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edition {
    /// The search behind the `-v1` styles and the stress cases.
    V1,
    /// The best search that there is. It may change in any release.
    Latest,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Techniques {
    /// The pushes that the forward search tries before the search from both ends takes over.
    pub forward_tries: usize,
    /// Whether a long search builds the table of pairs.
    pub pairs: bool,
    /// Whether the search from both ends expands several nodes before it queues their children.
    pub batches: bool,
}

impl Edition {
    /// The techniques for a floor with these bounds.
    pub(super) fn techniques(self, floor: Rect) -> Techniques {
        match self {
            Self::V1 => {
                let is_small = floor.width < 64 && floor.area() <= 512;
                Techniques { forward_tries: 20_000, pairs: is_small, batches: is_small }
            }
            Self::Latest => {
                let is_packed = Width::for_floor(floor) != Width::Any;
                Techniques { forward_tries: 20_000, pairs: is_packed, batches: is_packed }
            }
        }
    }
}
