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
    /// By block and the player's cell: the lost positions, and then each bit of the distances' Gray codes. All that a
    /// question needs so lies together.
    words: Vec<[u64; WORDS]>,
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
        let lists: Vec<_> =
            std::iter::once(&search.unseen[..]).chain(search.codes.chunks(search.unseen.len())).collect();
        let bits = lists.len();
        let mut words = Vec::with_capacity(search.unseen.len() * bits);
        for at in 0..search.unseen.len() {
            words.extend(lists.iter().map(|list| list[at].0));
        }
        Ok(Some(Self { floor, words, bits }))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + self.floor.bytes()
    }

    /// The placement must have as many boxes as the room has goals.
    pub fn find(&self, placement: &Placement) -> Entry {
        let boxes = self.floor.set_of(&placement.boxes);
        if boxes >> self.floor.live != 0 {
            return Entry::Lost;
        }
        let (rank, player) = (rank(boxes, self.floor.boxes), usize::from(self.floor.number(placement.player)));
        let words = &self.words[(rank / BLOCK * self.floor.cells() + player) * self.bits..][..self.bits];
        let mut bits = words.iter().map(|words| (words[rank / 64 % WORDS] >> (rank % 64)) & 1);
        if bits.next() == Some(1) {
            return Entry::Lost;
        }
        // Each bit of a number is that of its Gray code, flipped by the number's next higher bit.
        Entry::At(bits.rev().fold(0, |higher, bit| (higher << 1) | ((higher & 1) ^ bit)))
    }
}
