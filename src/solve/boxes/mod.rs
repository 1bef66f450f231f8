//! The search for several boxes, under every objective and on every size of board.

mod board;
mod bound;
mod corral;
mod four;
mod freeze;
mod glance;
mod matching;
mod poses;
mod queue;
mod search;

pub(crate) use glance::Glance;

use super::budget::Budget;
use super::options::Prices;
use super::{Found, Push};
use crate::geometry::{Bitboard, Family, PerWidth, Width, with_width};
use crate::level::Level;

struct Searches;

impl Family for Searches {
    type Of<B: Bitboard> = search::Search<B>;
}

#[derive(Default)]
pub(super) struct Boxes(PerWidth<Searches>);

impl Boxes {
    pub fn search(
        &mut self,
        level: &Level,
        prices: Prices,
        budget: &mut Budget,
        pushes: Option<&mut Vec<Push>>,
    ) -> Found {
        let bounds = level.floor_plane().bounds();
        with_width!(Width::for_floor(bounds), self.0, |search| search.solve(level, bounds, prices, budget, pushes))
    }
}
