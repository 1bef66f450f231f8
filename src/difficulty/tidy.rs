//! A level's states as they look once its nooks are walled up.
//!
//! A nook changes no play, so the live states and the pushes between them stay. But the relaxed game lets the player
//! appear in one and push from there. Without nooks, more cells are dead and estimates can be higher.

use super::cells::Cells;
use super::graph::LOST;
use crate::analysis::relaxed::RelaxedBound;
use crate::geometry::{Bitboard, Direction, Shape, cpu};
use crate::level::{Level, fill_nooks};
use crate::limits::{BigVec, Budget, Stop};

const UNKNOWN: u32 = LOST - 1;

pub(super) struct TidyView<'a> {
    pub cells: &'a Cells,
    /// The number of states that the tidied level has.
    pub states: u64,
    /// A state's estimate, or `LOST`. Once the budget's clock has run out, all are lost.
    pub estimate: Box<dyn FnMut(u32) -> u32 + 'a>,
}

#[derive(Default)]
pub(super) struct TidyFloor<B> {
    relaxed: RelaxedBound<B>,
    cells: Cells,
    estimates: BigVec<u32>,
}

impl<B: Bitboard> TidyFloor<B> {
    /// Returns whether `level` looks different without its nooks. `untidy` was prepared for it as it is.
    pub fn prepare(&mut self, level: &Level, untidy: &RelaxedBound<B>, budget: &mut Budget) -> Result<bool, Stop> {
        let mut floor = level.floor_plane().clone();
        fill_nooks(&mut floor, |cell| level.holds_piece(cell));
        if floor.count() == level.floor() {
            return Ok(false);
        }
        let shape = Shape::<B>::new(&floor, level.bounds());
        self.relaxed.prepare(&shape, &shape.set_of(level.goal_cells()), budget)?;
        self.cells.reset(&self.relaxed, shape.stride());
        Ok(Direction::ALL.into_iter().any(|way| self.relaxed.pushable(way) != untidy.pushable(way)))
    }

    /// `all` are the boxes of every state. `boxes` gives those of the graph's `states`, which the lost one follows.
    pub fn view<'a>(
        &'a mut self,
        all: impl Iterator<Item = &'a B>,
        states: usize,
        boxes: impl Fn(usize) -> &'a B + 'a,
        budget: &'a Budget,
    ) -> TidyView<'a> {
        let Self { relaxed, cells, estimates } = self;
        estimates.refill(UNKNOWN, states);
        estimates.push(LOST);
        let live = relaxed.live().clone();
        let states = all.filter(|boxes| boxes.without(&live).is_empty()).count() as u64;
        let estimate = move |state: u32| {
            let known = &mut estimates[state as usize];
            if *known == UNKNOWN {
                let boxes = boxes(state as usize);
                *known = cpu::accelerated_for::<B, _>(
                    #[inline(always)]
                    || match boxes.without(&live).is_empty() {
                        true => relaxed.estimate(boxes, budget).ok().flatten().unwrap_or(LOST),
                        false => LOST,
                    },
                );
            }
            *known
        };
        TidyView { cells, states, estimate: Box::new(estimate) }
    }
}
