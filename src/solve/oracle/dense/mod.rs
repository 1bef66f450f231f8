//! The distance of every position of a small room, in a table with a place for each way to set the boxes.
//!
//! It needs no hashing, and its search handles many box sets at once. On Boxoban's rooms the whole of it therefore
//! costs less than the part of a [`Table`](super::table::Table) that one game needs.

mod floor;
mod lanes;
mod search;
mod sets;

use floor::Floor;
use lanes::{BLOCK, WORDS};
pub(super) use search::Search;
use sets::rank;

use super::table::{Allowance, Entry};
use crate::geometry::Plane;
use crate::level::{Level, Placement};
use crate::limits::{Budget, Stop};

pub(super) struct Dense {
    floor: Floor,
    /// For each word of box sets and each cell of the player, where its group in `words` starts.
    starts: Vec<u32>,
    /// A group has the lost positions, and then each bit of the distances' Gray codes, so that all that a question needs
    /// lies together. The first group stands for every one that is all lost, as most are.
    words: Vec<u64>,
    bits: usize,
}

impl Dense {
    /// Searches the whole room, unless it is too large for this kind of table or for the allowance.
    ///
    /// It reckons with a byte for each position. Distances above 127 take a little more.
    pub fn new(
        room: &Level,
        live: &Plane,
        counts_walks: bool,
        allowance: &Allowance,
        search: &mut Search,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let Some(floor) = Floor::new(room, live) else { return Ok(None) };
        let positions = floor.sets * floor.cells();
        if positions as u64 > allowance.states || positions > allowance.bytes {
            return Ok(None);
        }
        search.run(&floor, floor.set_of(room.goal_cells()), counts_walks, budget)?;
        Ok(Some(Self::packed(floor, search)))
    }

    fn packed(floor: Floor, search: &Search) -> Self {
        let count = search.unseen.len();
        let lists: Vec<_> = std::iter::once(&search.unseen[..]).chain(search.codes.chunks(count)).collect();
        let (bits, mut starts) = (lists.len(), vec![0; count * WORDS]);
        // The places of the words that need a group of their own. Writing each costs less than a branch.
        let (mut places, mut kept) = (vec![0; count * WORDS], 0);
        for (at, found) in search.found().enumerate() {
            for (word, sets) in found.0.into_iter().enumerate() {
                places[kept] = (at * WORDS + word) as u32;
                kept += usize::from(sets != 0);
            }
        }
        let mut words = vec![u64::MAX; (1 + kept) * bits];
        for (group, place) in (1..).zip(places[..kept].iter().map(|&place| place as usize)) {
            starts[place] = (group * bits) as u32;
            for (word, list) in words[group * bits..].iter_mut().zip(&lists) {
                *word = list[place / WORDS].0[place % WORDS];
            }
        }
        Self { floor, starts, words, bits }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.words[..]) + self.floor.bytes()
    }

    /// The placement must have as many boxes as the room has goals.
    pub fn find(&self, placement: &Placement) -> Entry {
        let boxes = self.floor.set_of(&placement.boxes);
        if boxes >> self.floor.live != 0 {
            return Entry::Lost;
        }
        let (rank, player) = (rank(boxes, self.floor.boxes), usize::from(self.floor.number(placement.player)));
        let start = self.starts[(rank / BLOCK * self.floor.cells() + player) * WORDS + rank / 64 % WORDS] as usize;
        let mut bits = self.words[start..][..self.bits].iter().map(|word| (word >> (rank % 64)) & 1);
        if bits.next() == Some(1) {
            return Entry::Lost;
        }
        // Each bit of a number is that of its Gray code, flipped by the number's next higher bit.
        Entry::At(bits.rev().fold(0, |higher, bit| (higher << 1) | ((higher & 1) ^ bit)))
    }
}
