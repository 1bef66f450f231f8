//! Deadlock patterns: sets of boxes that have been proved lost.
//!
//! More boxes can only be in the way, so a position that holds one is lost too.

use crate::geometry::{Bit, Fixed};

#[derive(Clone, Copy)]
pub(super) struct Pattern<B> {
    pub boxes: B,
    /// Where the player is.
    pub reach: B,
    /// A target that the boxes shut in, if the proof needs it to be empty.
    pub empty: Option<Bit>,
}

impl<B: Fixed> Pattern<B> {
    #[inline(always)]
    fn is_in(&self, boxes: &B, player: Bit) -> bool {
        self.boxes.without(boxes).is_empty()
            && self.reach.contains(player)
            && self.empty.is_none_or(|target| !boxes.contains(target))
    }
}

pub(super) struct Patterns<B> {
    all: Vec<Pattern<B>>,
    /// For each bit, those with a box on it.
    by_bit: Vec<Vec<Pattern<B>>>,
    copies: usize,
}

impl<B: Fixed> Patterns<B> {
    pub fn new(bit_count: usize) -> Self {
        Self { all: Vec::new(), by_bit: vec![Vec::new(); bit_count], copies: 0 }
    }

    pub fn bytes(&self) -> usize {
        2 * self.copies * size_of::<Pattern<B>>()
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn add(&mut self, pattern: Pattern<B>) {
        self.all.push(pattern);
        pattern.boxes.bits().for_each(|bit| self.by_bit[bit.index()].push(pattern));
        self.copies += 1 + pattern.boxes.count();
    }

    /// Whether the position holds a pattern that has the box on `moved`.
    #[inline(always)]
    pub fn any_with(&self, moved: Bit, boxes: &B, player: Bit) -> bool {
        self.by_bit[moved.index()].iter().any(|pattern| pattern.is_in(boxes, player))
    }

    /// Whether the position holds any but the first `known` patterns.
    #[inline(always)]
    pub fn any_after(&self, known: usize, boxes: &B, player: Bit) -> bool {
        self.all[known..].iter().any(|pattern| pattern.is_in(boxes, player))
    }
}
