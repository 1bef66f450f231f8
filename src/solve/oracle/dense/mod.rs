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
use sets::Ranks;

use super::table::{Allowance, Entry};
use crate::geometry::Plane;
use crate::level::{Level, Placement};
use crate::limits::{Budget, Stop};

/// With more box sets, most are lost or out of reach, and a table of only the others is quicker.
const MOST_SETS: usize = 1 << 17;

pub(super) struct Dense {
    floor: Floor,
    ranks: Ranks,
    /// By block, the player's cell and word: a word of lost positions, and then one for each bit of the distances' Gray
    /// codes. All that a question needs so lies together.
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
        let ranks = Ranks::new(room.goal_cells().len());
        let sets = ranks.count(floor.live);
        let positions = sets.saturating_mul(floor.cells());
        if sets > MOST_SETS || positions as u64 > allowance.states || positions > allowance.bytes {
            return Ok(None);
        }
        search.run(&floor, &ranks, floor.set_of(room.goal_cells()), counts_walks, budget)?;
        let bits = 1 + search.codes.len() / search.unseen.len();
        let mut words = vec![0; search.unseen.len() * WORDS * bits];
        let lists = std::iter::once(&search.unseen[..]).chain(search.codes.chunks(search.unseen.len()));
        for (bit, list) in lists.enumerate() {
            for (together, lanes) in words.chunks_exact_mut(WORDS * bits).zip(list) {
                (0..WORDS).for_each(|word| together[word * bits + bit] = lanes.0[word]);
            }
        }
        Ok(Some(Self { floor, ranks, words, bits }))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + self.floor.bytes() + self.ranks.bytes()
    }

    /// The placement must have as many boxes as the room has goals.
    pub fn find(&self, placement: &Placement) -> Entry {
        let boxes = self.floor.set_of(&placement.boxes);
        if boxes >> self.floor.live != 0 {
            return Entry::Lost;
        }
        let (rank, player) = (self.ranks.of(boxes), usize::from(self.floor.number(placement.player)));
        let word = (rank / BLOCK * self.floor.cells() + player) * WORDS + rank / 64 % WORDS;
        let mut bits = self.words[word * self.bits..][..self.bits].iter().map(|word| word >> (rank % 64) & 1);
        if bits.next() == Some(1) {
            return Entry::Lost;
        }
        // Each bit of a number is that of its Gray code, flipped by the number's next higher bit.
        Entry::At(bits.rev().fold(0, |higher, bit| higher << 1 | (higher & 1 ^ bit)))
    }
}
