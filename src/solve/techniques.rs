//! Which techniques a search uses, by the name of an edition.
//!
//! Some draws depend on exactly how many states a search expands, because that is charged to their budgets. They
//! name [`Edition::V1`], which must expand the same states for good. So a technique that changes any count, or
//! which solution is found, gets a field in [`Techniques`] and is off there. What only saves time needs none.

use crate::geometry::{Packed, Rect};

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
    /// Whether the fewest pushes along very long corridors are found by counting steps too, which needs no floods.
    pub corridor_walks: bool,
    /// Whether a long search for pushes takes turns with the feature search.
    pub features: bool,
    /// Whether the search from both ends for pushes treats a position and its mirror images as one.
    pub twins: bool,
}

impl Edition {
    /// The techniques for a floor with these bounds. They must not depend on the processor, as the bitboard does.
    pub(super) fn techniques(self, floor: Rect) -> Techniques {
        match self {
            Self::V1 => {
                let is_small = floor.width < 64 && floor.area() <= 512;
                Techniques {
                    forward_tries: 20_000,
                    pairs: is_small,
                    batches: is_small,
                    corridor_walks: false,
                    features: false,
                    twins: false,
                }
            }
            Self::Latest => {
                let is_packed = Packed::<16>::fits(floor);
                Techniques {
                    forward_tries: 20_000,
                    pairs: is_packed,
                    batches: is_packed,
                    corridor_walks: true,
                    features: true,
                    twins: is_packed,
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GenerateOptions, Objective, SolveOptions, Solver, generate};

    /// A change that fails here needs a field in [`Techniques`].
    #[test]
    fn the_first_edition_expands_the_states_that_it_was_released_with() {
        let expanded = |(width, height, boxes, objective)| {
            let options = GenerateOptions { width, height, boxes, ..GenerateOptions::default() };
            let limits = SolveOptions { objective, max_states: Some(30_000), ..SolveOptions::default() };
            let mut solver = Solver::of_edition(Edition::V1, limits);
            (0..4).map(|index| solver.count(&generate(&options, 5, index).unwrap().unwrap()).1).sum::<u64>()
        };
        let (pushes, moves) = (Objective::Pushes, Objective::Moves);
        let shapes =
            [(12, 12, 1, moves), (10, 10, 4, pushes), (10, 10, 4, moves), (14, 14, 8, pushes), (70, 8, 3, moves)];
        assert_eq!(shapes.map(expanded), [229, 106, 3867, 10994, 21584]);
    }
}
