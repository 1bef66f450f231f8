//! Bitboards for floors of any size.

use super::{Bit, Bitboard, Plane, Shape, ones};

/// The words that are not zero, with their positions, in rising order.
///
/// Rows start on word boundaries. A few boxes on a huge floor take a few words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sparse(Vec<(u32, u64)>);

impl Sparse {
    /// Collects words given in rising order, of which neighbours may share a position.
    fn gather(words: impl Iterator<Item = (u32, u64)>) -> Self {
        let mut all: Vec<(u32, u64)> = Vec::new();
        for (at, word) in words.filter(|&(_, word)| word != 0) {
            match all.last_mut() {
                Some(last) if last.0 == at => last.1 |= word,
                _ => all.push((at, word)),
            }
        }
        Self(all)
    }

    /// Combines each of this set's words with the one that `other` has in its place.
    fn combine(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut rest = other.0.as_slice();
        Self::gather(self.0.iter().map(|&(at, word)| {
            rest = &rest[position(rest, at)..];
            (at, operation(word, rest.first().filter(|first| first.0 == at).map_or(0, |first| first.1)))
        }))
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

/// The number of `words` that come before position `at`.
fn position(words: &[(u32, u64)], at: u32) -> usize {
    // Positions are distinct, so no more than their difference can lie between two of them.
    let gap = words.first().map_or(0, |first| at.saturating_sub(first.0) as usize).min(words.len());
    words[..gap].partition_point(|entry| entry.0 < at)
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

    fn bits(&self) -> impl Iterator<Item = Bit> {
        self.0.iter().flat_map(|&(at, word)| ones(word).map(move |bit| Bit(64 * at + bit as u32)))
    }

    fn and(&self, other: &Self) -> Self {
        let (few, many) = if self.0.len() <= other.0.len() { (self, other) } else { (other, self) };
        few.combine(many, |a, b| a & b)
    }

    fn or(&self, other: &Self) -> Self {
        let (mut ours, mut theirs) = (self.0.iter().peekable(), other.0.iter().peekable());
        Self::gather(std::iter::from_fn(|| match (ours.peek(), theirs.peek()) {
            (Some(a), Some(b)) if a.0 <= b.0 => ours.next().copied(),
            _ => theirs.next().or_else(|| ours.next()).copied(),
        }))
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
            return Self::gather(self.0.iter().flat_map(|&(at, word)| [(at, word << 1), (at + 1, word >> 63)]));
        }
        Self(self.0.iter().map(|&(at, word)| (at + distance / 64, word)).collect())
    }

    fn lowered(&self, distance: u32) -> Self {
        if distance == 1 {
            let halves = |&(at, word): &(u32, u64)| [(at.wrapping_sub(1), word << 63), (at, word >> 1)];
            return Self::gather(self.0.iter().flat_map(halves).filter(|entry| entry.0 != u32::MAX));
        }
        Self(self.0.iter().filter_map(|&(at, word)| Some((at.checked_sub(distance / 64)?, word))).collect())
    }

    fn flooded(&self, open: &Self, shape: &Shape<Self>) -> Self {
        let reach = open.to_plane(shape).regions(self.to_plane(shape));
        Self::gather((0..).zip(reach.words().iter().copied()))
    }

    fn heap_bytes(&self) -> usize {
        // A vector grown by doubling, and the allocator's header.
        if self.is_empty() { 0 } else { 16 * self.0.len().next_power_of_two().max(4) + 16 }
    }
}
