//! The state array: one exact entry for each set of boxes.

use std::hash::Hasher;
use std::hint::select_unpredictable;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

use super::binomials::{binomials, sets_of};
use crate::geometry::{Bit, Bitboard, cpu};
use crate::limits::{BigVec, Pages};

/// The most box sets that get a place each. Beyond it the array would be mostly empty and out of cache.
const MOST_RANKS: u64 = 1 << 18;

/// More boxes have so few sets only on the smallest floors.
const MOST_BOXES: usize = 8;

/// The cells of the largest packed bitboard.
const MOST_CELLS: usize = 1024;

static BINOMIALS: [Weights; MOST_CELLS] = binomials();

/// An odd number with no pattern, which carries low bits into high ones.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// What the k-th box adds to the rank from a cell.
type Weights = [u32; MOST_BOXES];

/// What [`States::claim_all`] found for a list of sets.
#[derive(Default)]
pub(crate) struct Claims {
    /// For each set, its slot.
    pub slots: BigVec<u32>,
    pub fresh: BigVec<Fresh>,
}

/// A set that had no slot before.
#[derive(Clone, Copy)]
pub(crate) struct Fresh {
    /// Its first place in the list.
    pub at: u32,
    rank: u32,
}

/// Gives each set of boxes a slot, which holds a `V`: as a rule, the bitset of player cells seen with them.
///
/// Number the live cells from 0. The boxes on cells c₁ < c₂ < … have the rank C(c₁,1) + C(c₂,2) + …, and
/// the ranks of all sets fill an array with no gap. Where that array would be too large, a hash table
/// compares whole sets. Neither confuses two states.
#[derive(Default)]
pub(crate) struct States<B, V> {
    slots: BigVec<(B, V)>,
    /// By rank: the slot's number plus one, or 0.
    by_rank: Vec<u32>,
    /// The ranks in use, so that clearing costs no more than the search did.
    touched: Vec<u32>,
    /// For each live bit. Empty when hashing.
    weights: Vec<Weights>,
    /// Slots, each with half of its hash, so that the table can grow without visiting them.
    by_hash: HashTable<(u32, u32), Pages>,
    boxes: usize,
    heap_bytes: usize,
}

impl<B: Bitboard, V: Default> States<B, V> {
    /// Empties the array and fits it to sets of `boxes` cells out of `live`.
    pub fn reset(&mut self, live: &B, boxes: usize) {
        self.touched.drain(..).for_each(|rank| self.by_rank[rank as usize] = 0);
        if self.by_hash.capacity() > 16 * self.by_hash.len() + 1024 {
            self.by_hash = HashTable::default();
        }
        self.by_hash.clear();
        self.slots.clear();
        (self.boxes, self.heap_bytes) = (boxes, 0);
        let (Some(words), Some(ranks), ..=MOST_BOXES) = (B::WORDS, sets_of(boxes, live.count(), MOST_RANKS), boxes)
        else {
            return self.weights.clear();
        };
        if self.by_rank.len() < ranks {
            self.by_rank = vec![0; ranks.next_power_of_two()];
        }
        self.weights.resize(64 * words, [0; MOST_BOXES]);
        for (bit, weights) in live.bits().zip(&BINOMIALS) {
            self.weights[bit.index()] = *weights;
        }
    }

    /// The slot of `boxes`, which must all be live. A new one holds the default.
    #[inline(always)]
    pub fn slot(&mut self, boxes: B) -> u32 {
        let fresh = self.slots.len() as u32;
        if let Some(rank) = self.rank(&boxes) {
            let entry = &mut self.by_rank[rank as usize];
            if *entry != 0 {
                return *entry - 1;
            }
            *entry = fresh + 1;
            self.touched.push(rank);
        } else {
            if let Some(slot) = self.claim_by_hash(&boxes) {
                return slot;
            }
            self.heap_bytes += boxes.heap_bytes();
        }
        self.slots.push((boxes, V::default()));
        fresh
    }

    /// Empties `sets` into their slots, which it lists in `claims`. In the array, no branch depends on a set.
    #[inline(always)]
    pub fn claim_all(&mut self, sets: &mut BigVec<B>, claims: &mut Claims) {
        claims.slots.refill(0, sets.len());
        claims.fresh.clear();
        let is_ranked = cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || match self.boxes {
                4 => self.claim_ranks(sets, 4, claims),
                count => self.claim_ranks(sets, count, claims),
            },
        );
        if is_ranked {
            for new in claims.fresh.iter() {
                self.touched.push(new.rank);
                self.slots.push((sets[new.at as usize].clone(), V::default()));
            }
            return sets.clear();
        }
        for (at, boxes) in sets.drain(..).enumerate() {
            let next = self.slots.len() as u32;
            claims.slots[at] = self.slot(boxes);
            claims.fresh.push_if(claims.slots[at] == next, Fresh { at: at as u32, rank: 0 });
        }
    }

    /// Numbers the slots of `sets`, which have `count` boxes each. Returns false if sets are hashed.
    #[inline(always)]
    fn claim_ranks(&mut self, sets: &[B], count: usize, Claims { slots, fresh }: &mut Claims) -> bool {
        let Some(weights) = Self::in_use(&self.weights) else { return false };
        let (by_rank, used, slots) = (&mut self.by_rank[..], self.slots.len(), &mut slots[..]);
        let mut fresh = fresh.tail(sets.len());
        for (at, (boxes, slot)) in sets.iter().zip(slots).enumerate() {
            let rank = rank_of(boxes, count, weights);
            let entry = &mut by_rank[rank as usize];
            let known = *entry;
            fresh.push_if(known == 0, Fresh { at: at as u32, rank });
            *entry = select_unpredictable(known == 0, (used + fresh.added()) as u32, known);
            *slot = *entry - 1;
        }
        true
    }

    /// The slot of `boxes`; or `None`, having noted that they get the next one.
    #[inline(never)]
    fn claim_by_hash(&mut self, boxes: &B) -> Option<u32> {
        let tag = tag_of(boxes);
        let is_same = |entry: &(u32, u32)| entry.0 == tag && self.slots[entry.1 as usize].0 == *boxes;
        match self.by_hash.entry(hash_of(tag), is_same, |entry| hash_of(entry.0)) {
            Entry::Occupied(entry) => return Some(entry.get().1),
            Entry::Vacant(entry) => entry.insert((tag, self.slots.len() as u32)),
        };
        None
    }

    /// The slot of `boxes`, if they have one.
    #[inline(always)]
    pub fn find(&self, boxes: &B) -> Option<u32> {
        if let Some(rank) = self.rank(boxes) {
            return self.by_rank[rank as usize].checked_sub(1);
        }
        let tag = tag_of(boxes);
        let is_same = |entry: &(u32, u32)| entry.0 == tag && self.slots[entry.1 as usize].0 == *boxes;
        self.by_hash.find(hash_of(tag), is_same).map(|entry| entry.1)
    }

    #[inline(always)]
    fn rank(&self, boxes: &B) -> Option<u32> {
        Some(rank_of(boxes, self.boxes, Self::in_use(&self.weights)?))
    }

    /// `weights` with a length that the compiler knows, unless the sets are hashed.
    #[inline(always)]
    fn in_use(weights: &[Weights]) -> Option<&[Weights]> {
        weights.get(..64 * B::WORDS?)
    }

    #[inline(always)]
    pub fn boxes(&self, slot: u32) -> &B {
        &self.slots[slot as usize].0
    }

    #[inline(always)]
    pub fn get(&self, slot: u32) -> &V {
        &self.slots[slot as usize].1
    }

    /// By slot.
    #[inline(always)]
    pub fn entries(&self) -> &[(B, V)] {
        &self.slots
    }

    #[inline(always)]
    pub fn value(&mut self, slot: u32) -> &mut V {
        &mut self.slots[slot as usize].1
    }

    #[inline(always)]
    pub fn entry(&mut self, slot: u32) -> (&B, &mut V) {
        let (boxes, value) = &mut self.slots[slot as usize];
        (boxes, value)
    }

    /// The number of slots.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// The memory in use, with room for the hash table to double.
    pub fn bytes(&self) -> usize {
        self.slots.len() * (size_of::<(B, V)>() + 31) + self.heap_bytes
    }
}

#[inline(always)]
fn rank_of<B: Bitboard>(boxes: &B, count: usize, weights: &[Weights]) -> u32 {
    let (mut rank, mut rest) = (0, boxes.clone());
    let weight = |bit: Bit, k: usize| weights[bit.index() % weights.len()][k % MOST_BOXES];
    // The commonest count is worth unrolling.
    if count == 4 {
        for k in 0..4 {
            rank += weight(rest.take_first(), k);
        }
    } else {
        for k in 0..count {
            rank += weight(rest.take_first(), k);
        }
    }
    rank
}

#[inline(always)]
fn tag_of<B: Bitboard>(boxes: &B) -> u32 {
    let mut hasher = FxHasher::default();
    boxes.hash(&mut hasher);
    (hasher.finish().wrapping_mul(SPREAD) >> 32) as u32
}

#[inline(always)]
fn hash_of(tag: u32) -> u64 {
    u64::from(tag).wrapping_mul(SPREAD)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Packed;

    #[test]
    fn ranks_fill_the_array_with_no_gap() {
        let set = |word: u64| {
            let mut set = Packed::<2>::default();
            set.add_word(Bit(58), word);
            set
        };
        let (live, mut states) = (0b1101_1011_0111, States::<_, ()>::default());
        states.reset(&set(live), 4);
        for boxes in (0..=live).filter(|boxes| boxes & !live == 0 && boxes.count_ones() == 4) {
            let slot = states.slot(set(boxes));
            assert_eq!((states.slot(set(boxes)), *states.boxes(slot)), (slot, set(boxes)));
        }
        assert_eq!(states.touched, (0..126).collect::<Vec<_>>());
    }
}
