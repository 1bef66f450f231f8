//! Every position that any search of a level has reached, from either end.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::geometry::{Bit, Fixed};
use crate::limits::{BigVec, Pages};

pub(super) type Number = u32;
const NO_PARENT: Number = Number::MAX;

/// A filter has at least this many bits for each position.
const BITS_A_POSITION: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Position<B> {
    pub boxes: B,
    /// The first cell of the player's region.
    player: u16,
    /// The last run that queued it.
    pub run: u32,
    parent: Number,
    /// The pushes or pulls from its end, along its parents, at most.
    pub length: u32,
    /// How many of the learnt patterns it is known not to hold.
    pub checked: u32,
    /// Whether it was reached from the start, and not from the goals.
    pub pushed: bool,
    pub is_lost: bool,
}

impl<B: Fixed> Position<B> {
    /// The start if `pushed`, and else a solved position.
    pub fn root(boxes: B, reach: &B, pushed: bool) -> Self {
        let player = reach.first().0 as u16;
        Self { boxes, player, run: 0, parent: NO_PARENT, length: 0, checked: 0, pushed, is_lost: false }
    }

    /// The position that `length` pushes or pulls make of this one, which has the number `own`.
    #[inline(always)]
    pub fn child(&self, own: Number, boxes: B, reach: &B, length: u16) -> Self {
        Self { boxes, player: reach.first().0 as u16, parent: own, length: self.length + u32::from(length), ..*self }
    }

    /// Takes the way that `same` was reached by, if that is shorter, and says so.
    #[inline(always)]
    pub fn shorten(&mut self, same: &Self) -> bool {
        let is_shorter = same.length < self.length;
        if is_shorter {
            (self.parent, self.length) = (same.parent, same.length);
        }
        is_shorter
    }

    /// A cell of the player's region.
    #[inline(always)]
    pub fn player(&self) -> Bit {
        Bit(self.player.into())
    }
}

pub(super) struct Positions<B> {
    all: BigVec<Position<B>>,
    table: HashTable<Number, Pages>,
    /// For each end, a bit for the hash of each set of boxes. Most children need no other test to be ruled out as meetings.
    filters: [BigVec<u64>; 2],
}

/// A box's part in the hash of a set, which is the sum of them. So a move changes it in one step.
#[inline(always)]
pub(super) fn part(bit: Bit) -> u64 {
    let mixed = (u64::from(bit.0) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 20
}

/// The hash of a set of boxes, for [`Positions::may_hold`].
#[inline(always)]
pub(super) fn sum<B: Fixed>(boxes: &B) -> u64 {
    boxes.bits().map(part).sum()
}

#[inline(always)]
fn hash<B: Fixed>(boxes: &B, player: u16) -> u64 {
    FxBuildHasher.hash_one((boxes, player))
}

impl<B: Fixed> Positions<B> {
    pub fn new() -> Self {
        Self {
            all: BigVec::default(),
            table: HashTable::new_in(Pages),
            filters: [(); 2].map(|()| BigVec::filled(0, 1024)),
        }
    }

    pub fn bytes(&self) -> usize {
        // While the table grows, it has up to 3.5 slots of five bytes for each.
        self.all.len() * (size_of::<Position<B>>() + 18) + 2 * size_of_val(&self.filters[0][..])
    }

    #[inline(always)]
    pub fn find(&self, &Position { ref boxes, player, .. }: &Position<B>) -> Option<Number> {
        let is_same = |&number: &Number| self[number].boxes == *boxes && self[number].player == player;
        self.table.find(hash(boxes, player), is_same).copied()
    }

    /// The position with this number, and its parents back to its end.
    pub fn line(&self, number: Number) -> impl Iterator<Item = &Position<B>> {
        std::iter::successors(Some(&self[number]), |position| self.all.get(position.parent as usize))
    }

    pub fn parent(&self, number: Number) -> Option<Number> {
        Some(self[number].parent).filter(|&parent| parent != NO_PARENT)
    }

    /// From this number on, marks as lost what was reached through a lost position. Returns how many it looked at.
    pub fn lose_children_from(&mut self, first: Number) -> usize {
        let numbers = first..self.all.len() as Number;
        for number in numbers.clone() {
            self[number].is_lost |= self.parent(number).is_some_and(|parent| self[parent].is_lost);
        }
        numbers.len()
    }

    /// Adds a position that is not there yet.
    #[inline(always)]
    pub fn add(&mut self, position: Position<B>) -> Number {
        let (number, all) = (self.all.len() as Number, &mut self.all);
        all.push(position);
        let hash_of = |&number: &Number| hash(&all[number as usize].boxes, all[number as usize].player);
        self.table.insert_unique(hash_of(&number), number, hash_of);
        let words = self.filters[0].len();
        if self.all.len() * BITS_A_POSITION > 64 * words {
            self.filters.iter_mut().for_each(|filter| filter.refill(0, 2 * words));
            (0..number).for_each(|number| self.mark(number));
        }
        self.mark(number);
        number
    }

    #[inline(always)]
    fn mark(&mut self, number: Number) {
        let position = &self.all[number as usize];
        let filter = &mut self.filters[usize::from(position.pushed)];
        let (word, bits) = place(filter, sum(&position.boxes));
        filter[word] |= bits;
    }

    /// False if no position from this end has boxes with this [`sum`].
    #[inline(always)]
    pub fn may_hold(&self, pushed: bool, sum: u64) -> bool {
        let filter = &self.filters[usize::from(pushed)];
        let (word, bits) = place(filter, sum);
        filter[word] & bits == bits
    }
}

/// A word of the filter, and two bits in it.
#[inline(always)]
fn place(filter: &[u64], sum: u64) -> (usize, u64) {
    ((sum >> 12) as usize & (filter.len() - 1), 1 << (sum % 64) | 1 << (sum / 64 % 64))
}

impl<B> std::ops::Index<Number> for Positions<B> {
    type Output = Position<B>;

    #[inline(always)]
    fn index(&self, number: Number) -> &Position<B> {
        &self.all[number as usize]
    }
}

impl<B> std::ops::IndexMut<Number> for Positions<B> {
    #[inline(always)]
    fn index_mut(&mut self, number: Number) -> &mut Position<B> {
        &mut self.all[number as usize]
    }
}
