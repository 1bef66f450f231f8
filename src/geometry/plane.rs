//! One bit for each cell of a grid of any size.

use super::word::{run_downward, run_upward};
use super::{Cell, Direction, Rect, ones};

/// A set of cells in which every row starts a new word.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Plane {
    row_words: usize,
    words: Vec<u64>,
}

impl Plane {
    pub fn new(width: usize, height: usize) -> Self {
        let row_words = width.div_ceil(64);
        Self::from_words(row_words, vec![0; row_words * height])
    }

    pub fn from_words(row_words: usize, words: Vec<u64>) -> Self {
        Self { row_words, words }
    }

    /// An empty plane of the same size.
    pub fn blank(&self) -> Self {
        Self::from_words(self.row_words, vec![0; self.words.len()])
    }

    #[inline(always)]
    pub fn row_words(&self) -> usize {
        self.row_words
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn height(&self) -> usize {
        self.words.len() / self.row_words
    }

    #[inline(always)]
    pub fn word_of(&self, cell: Cell) -> usize {
        cell.y() * self.row_words + cell.x() / 64
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[self.word_of(cell)] >> (cell.x() % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Cell, member: bool) {
        let (at, shift) = (self.word_of(cell), cell.x() % 64);
        self.words[at] = self.words[at] & !(1 << shift) | u64::from(member) << shift;
    }

    /// The 64 cells from `cell` rightward, as bits. Past the row's end they mean nothing.
    #[inline(always)]
    pub fn window(&self, cell: Cell) -> u64 {
        let (at, shift) = (self.word_of(cell), cell.x() % 64);
        if self.row_words == 1 {
            return self.words[at] >> shift;
        }
        let next = self.words.get(at + 1).copied().unwrap_or(0);
        ((u128::from(next) << 64 | u128::from(self.words[at])) >> shift) as u64
    }

    /// Adds every cell of `rect`.
    pub fn fill(&mut self, rect: Rect) {
        for_each_mask(self.row_words, rect, |at, mask| self.words[at] |= mask);
    }

    /// Whether any cell of `rect` is a member.
    pub fn meets(&self, rect: Rect) -> bool {
        let mut found = 0;
        for_each_mask(self.row_words, rect, |at, mask| found |= self.words[at] & mask);
        found != 0
    }

    pub fn count(&self) -> usize {
        self.words.iter().fold(0, |count, word| count + word.count_ones() as usize)
    }

    /// The cells in which this plane and `other` differ.
    pub fn distance(&self, other: &Self) -> usize {
        self.words.iter().zip(&other.words).map(|(a, b)| (a ^ b).count_ones() as usize).sum()
    }

    /// The cells in reading order.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words.chunks_exact(self.row_words).enumerate().flat_map(|(y, row)| {
            row.iter().enumerate().flat_map(move |(k, &word)| ones(word).map(move |x| Cell::new(64 * k + x, y)))
        })
    }

    /// Visits [`Self::cells`] in plain loops, which compile to less.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Cell)) {
        let (mut left, mut y) = (0, 0);
        for &word in &self.words {
            for x in ones(word) {
                visit(Cell::new(left + x, y));
            }
            (left, y) = if left + 64 == 64 * self.row_words { (0, y + 1) } else { (left + 64, y) };
        }
    }

    /// The cell that has `rank` others before it in reading order.
    pub fn nth(&self, mut rank: usize) -> Option<Cell> {
        for (at, &word) in self.words.iter().enumerate() {
            match rank.checked_sub(word.count_ones() as usize) {
                Some(rest) => rank = rest,
                None => {
                    return ones(word).nth(rank).map(|x| Cell::new(at % self.row_words * 64 + x, at / self.row_words));
                }
            }
        }
        None
    }

    /// The smallest rectangle that holds every cell. The plane must not be empty.
    pub fn bounds(&self) -> Rect {
        let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
        for k in 0..self.row_words {
            let mut column = 0;
            for (y, row) in self.words.chunks_exact(self.row_words).enumerate() {
                column |= row[k];
                top = top.min(if row[k] == 0 { usize::MAX } else { y });
                bottom = bottom.max(if row[k] == 0 { 0 } else { y + 1 });
            }
            if column != 0 {
                left = left.min(64 * k + column.trailing_zeros() as usize);
                right = 64 * (k + 1) - column.leading_zeros() as usize;
            }
        }
        Rect { left, top, width: right - left, height: bottom - top }
    }

    /// The masses of other cells that a walk within this plane can go round. It must be one region, clear of the edge.
    ///
    /// By Euler's formula: its graph has a face for each of those and for each 2x2 block of its own.
    pub fn islands(&self) -> usize {
        let mut faces = 1;
        self.for_each(|cell| {
            let [right, down] = [self.contains(cell.step(Direction::Right)), self.contains(cell.step(Direction::Down))];
            let block = right && down && self.contains(cell.step(Direction::Right).step(Direction::Down));
            faces += isize::from(right) + isize::from(down) - isize::from(block) - 1;
        });
        faces as usize
    }

    /// The cells joined to `start`, which must be a member, by steps within this plane.
    pub fn region(&self, start: Cell) -> Self {
        let mut reach = self.blank();
        reach.set(start, true);
        if self.row_words == 1 && self.words.len() <= 64 {
            flood_rows(&mut reach.words, &self.words, start.y());
        } else {
            self.flood_words(&mut reach.words, vec![self.word_of(start)]);
        }
        reach
    }

    /// The cells joined to any of `seeds`, which must be members.
    pub fn regions(&self, mut seeds: Self) -> Self {
        let pending = (0..seeds.words.len()).filter(|&at| seeds.words[at] != 0).collect();
        self.flood_words(&mut seeds.words, pending);
        seeds
    }

    fn flood_words(&self, reach: &mut [u64], mut pending: Vec<usize>) {
        while let Some(at) = pending.pop() {
            let run = fill_runs(reach[at], self.words[at]);
            reach[at] = run;
            let column = at % self.row_words;
            for (next, touched) in [
                (at.wrapping_sub(self.row_words), run),
                (at + self.row_words, run),
                (at.wrapping_sub(1), if column > 0 { run << 63 } else { 0 }),
                (at + 1, if column + 1 < self.row_words { run >> 63 } else { 0 }),
            ] {
                let fresh = self.words.get(next).map_or(0, |open| touched & open & !reach[next]);
                if fresh != 0 {
                    reach[next] |= fresh;
                    pending.push(next);
                }
            }
        }
    }
}

/// Visits the words that `rect` covers, each with the bits that it covers there.
#[inline(always)]
fn for_each_mask(row_words: usize, rect: Rect, mut visit: impl FnMut(usize, u64)) {
    for k in rect.left / 64..rect.right().div_ceil(64) {
        let mask =
            u64::MAX << rect.left.saturating_sub(64 * k) & u64::MAX >> (64 * (k + 1)).saturating_sub(rect.right());
        for y in rect.top..rect.bottom() {
            visit(y * row_words + k, mask);
        }
    }
}

/// The flood for at most 64 rows of one word: the rows still to visit fit a word too, and nothing branches on them.
fn flood_rows(reach: &mut [u64], open: &[u64], start: usize) {
    let mut pending = 1u64 << start;
    while pending != 0 {
        let y = pending.trailing_zeros() as usize;
        pending &= pending - 1;
        let run = fill_runs(reach[y], open[y]);
        reach[y] = run;
        for next in [y.wrapping_sub(1), y + 1] {
            if next < open.len() {
                let fresh = run & open[next] & !reach[next];
                reach[next] |= fresh;
                pending |= u64::from(fresh != 0) << next;
            }
        }
    }
}

/// The runs of `open` that hold a seed.
#[inline(always)]
fn fill_runs(seeds: u64, open: u64) -> u64 {
    run_upward(seeds, open) | run_downward(seeds, open)
}
