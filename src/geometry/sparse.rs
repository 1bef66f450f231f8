//! Bitboards for floors of any size.

use smallvec::SmallVec;

use super::cpu::{Compiled, Forms};
use super::{Bit, Bitboard, Plane, Shape, ones};

/// The words that are not zero, with their positions, in rising order.
///
/// Rows start on word boundaries. A few boxes on a huge floor take a few words, and those need no allocation.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sparse(SmallVec<[(u32, u64); INLINE_WORDS]>);

const INLINE_WORDS: usize = 4;

impl Clone for Sparse {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Sparse {
    /// The words that `list` writes, in rising order, into room for `most`. Those that are zero are dropped.
    #[inline(always)]
    fn build(most: usize, list: impl FnOnce(&mut Words)) -> Self {
        let mut all = SmallVec::from_elem((0, 0), most);
        let mut words = Words { room: &mut all, length: 0 };
        list(&mut words);
        let length = words.length;
        all.truncate(length);
        Self(all)
    }

    /// Combines each of this set's words with the one that `other` has in its place.
    #[inline(always)]
    fn combine(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut rest = other.0.as_slice();
        Self::build(self.0.len(), |words| {
            for &(at, word) in self.0.as_slice() {
                rest = &rest[position(rest, at)..];
                words.put(at, operation(word, rest.first().filter(|first| first.0 == at).map_or(0, |first| first.1)));
            }
        })
    }

    /// Moves every member by one bit. `halves` gives what a word then puts in two neighbouring positions.
    #[inline(always)]
    fn nudged(&self, carry: u64, halves: impl Fn(u32, u64) -> [(u32, u64); 2]) -> Self {
        let carries = self.0.iter().filter(|entry| entry.1 & carry != 0).count();
        Self::build(self.0.len() + carries, |words| {
            for &(at, word) in self.0.as_slice() {
                let [low, high] = halves(at, word);
                words.merge(low);
                words.merge(high);
            }
        })
    }

    fn edit(&mut self, at: u32, change: impl FnOnce(u64) -> u64) {
        let place = self.0.binary_search_by_key(&at, |entry| entry.0).unwrap_or_else(|place| {
            self.0.insert(place, (at, 0));
            place
        });
        self.0[place].1 = change(self.0[place].1);
        if self.0[place].1 == 0 {
            self.0.remove(place);
        }
    }

    fn to_plane(&self, shape: &Shape<Self>) -> Plane {
        let mut words = vec![0; shape.bit_count() / 64];
        self.0.iter().for_each(|&(at, word)| words[at as usize] = word);
        Plane::from_words(shape.stride() as usize / 64, words)
    }
}

/// A set being written.
struct Words<'a> {
    room: &'a mut [(u32, u64)],
    length: usize,
}

impl Words<'_> {
    #[inline(always)]
    fn put(&mut self, at: u32, word: u64) {
        if word != 0 {
            self.room[self.length] = (at, word);
            self.length += 1;
        }
    }

    /// [`Self::put`] for a word that may share its position with the one before.
    #[inline(always)]
    fn merge(&mut self, (at, word): (u32, u64)) {
        match self.room[..self.length].last_mut() {
            Some(last) if last.0 == at => last.1 |= word,
            _ => self.put(at, word),
        }
    }
}

/// The number of `words` that come before position `at`.
#[inline(always)]
fn position(words: &[(u32, u64)], at: u32) -> usize {
    // Positions are distinct, so no more than their difference can lie between two of them.
    let gap = words.first().map_or(0, |first| at.saturating_sub(first.0) as usize).min(words.len());
    if gap == 0 || words[gap - 1].0 < at {
        return gap;
    }
    words[..gap].partition_point(|entry| entry.0 < at)
}

impl Compiled for Sparse {
    const FORMS: Forms = Forms::Portable;
    const IS_BULKY: bool = true;
}

impl Bitboard for Sparse {
    const WORDS: Option<usize> = None;
    const LONG_ROWS: bool = true;

    fn stride(width: usize) -> usize {
        width.next_multiple_of(64)
    }

    fn add_word(&mut self, start: Bit, word: u64) {
        debug_assert_eq!(start.0 % 64, 0);
        self.edit(start.0 / 64, |old| old | word);
    }

    fn toggle(&mut self, bit: Bit) {
        self.edit(bit.0 / 64, |old| old ^ 1 << (bit.0 % 64));
    }

    fn word(&self, bit: Bit) -> u64 {
        let place = self.0.binary_search_by_key(&(bit.0 / 64), |entry| entry.0);
        place.map_or(0, |place| self.0[place].1)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn count(&self) -> usize {
        self.0.iter().map(|entry| entry.1.count_ones() as usize).sum()
    }

    fn count_below(&self, bit: Bit) -> usize {
        self.bits().take_while(|&other| other.0 < bit.0).count()
    }

    fn bits(&self) -> impl Iterator<Item = Bit> {
        self.0.iter().flat_map(|&(at, word)| ones(word).map(move |bit| Bit(64 * at + bit as u32)))
    }

    fn and(&self, other: &Self) -> Self {
        let (few, many) = if self.0.len() <= other.0.len() { (self, other) } else { (other, self) };
        few.combine(many, |a, b| a & b)
    }

    fn or(&self, other: &Self) -> Self {
        let (mut ours, mut theirs) = (self.0.as_slice(), other.0.as_slice());
        Self::build(ours.len() + theirs.len(), |words| {
            while let (Some(a), Some(b)) = (ours.first(), theirs.first()) {
                let at = a.0.min(b.0);
                words.put(at, if a.0 == at { a.1 } else { 0 } | if b.0 == at { b.1 } else { 0 });
                ours = &ours[usize::from(a.0 == at)..];
                theirs = &theirs[usize::from(b.0 == at)..];
            }
            for &(at, word) in if ours.is_empty() { theirs } else { ours } {
                words.put(at, word);
            }
        })
    }

    /// A thin ring mostly falls in words that a region has already, and is then added with no copy.
    fn add(&mut self, other: &Self) -> usize {
        let (mut place, mut missing, bytes) = (0, Vec::new(), self.heap_bytes());
        for &(at, word) in &other.0 {
            place += position(&self.0[place..], at);
            match self.0.get_mut(place) {
                Some(entry) if entry.0 == at => entry.1 |= word,
                _ => missing.push((place, (at, word))),
            }
        }
        let mut end = self.0.len();
        self.0.resize(end + missing.len(), (0, 0));
        for (before, (place, entry)) in missing.into_iter().enumerate().rev() {
            self.0.copy_within(place..end, place + before + 1);
            (self.0[place + before], end) = (entry, place);
        }
        self.heap_bytes() - bytes
    }

    fn without(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    fn raised(&self, distance: u32) -> Self {
        if distance == 1 {
            return self.nudged(1 << 63, |at, word| [(at, word << 1), (at + 1, word >> 63)]);
        }
        let mut set = self.clone();
        set.0.iter_mut().for_each(|entry| entry.0 += distance / 64);
        set
    }

    fn lowered(&self, distance: u32) -> Self {
        if distance == 1 {
            return self
                .nudged(1, |at, word| [(at.wrapping_sub(1), if at > 0 { word << 63 } else { 0 }), (at, word >> 1)]);
        }
        let mut set = Self(SmallVec::from_slice(&self.0[position(&self.0, distance / 64)..]));
        set.0.iter_mut().for_each(|entry| entry.0 -= distance / 64);
        set
    }

    fn flooded(&self, open: &Self, shape: &Shape<Self>) -> Self {
        let reach = open.to_plane(shape).regions(self.to_plane(shape));
        let used = reach.words().iter().filter(|&&word| word != 0).count();
        Self::build(used, |words| reach.words().iter().enumerate().for_each(|(at, &word)| words.put(at as u32, word)))
    }

    fn heap_bytes(&self) -> usize {
        // With the allocator's header.
        if self.0.spilled() { 16 * self.0.capacity() + 16 } else { 0 }
    }
}
