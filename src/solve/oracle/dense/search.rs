//! The backward search that fills a dense table, 256 box sets at a time.
//!
//! A walk keeps its box set, so one operation takes it for a whole block. Only pulls are taken one by one.

use std::ops::Range;

use super::floor::{ByCell, Floor, Pull};
use super::lanes::{BLOCK, Lanes, WORDS};
use super::sets::{Sets, rank};
use crate::geometry::{cpu, ones};
use crate::limits::{Budget, Stop};

/// Memory that serves one room after another. Each list of lanes is by block, and then by the player's cell.
#[derive(Clone, Default)]
pub(in crate::solve::oracle) struct Search {
    sets: Sets,
    /// The positions that have no distance yet. At the end, the lost ones.
    pub(super) unseen: Vec<Lanes>,
    /// A list of lanes for each bit of the distances' Gray codes, one after another.
    ///
    /// Only one bit changes from a distance to the next. It is flipped for all that is unseen, so a position keeps the
    /// code of the distance at which it is found.
    pub(super) codes: Vec<Lanes>,
    /// The positions one move from those of the last distance. Some have been seen.
    next: Vec<Lanes>,
    blocks: Vec<Block>,
    /// Block after block, each pull that some of its box sets allow, and those sets.
    pulls: Vec<(Pull, Lanes)>,
    /// The pulls from the present distance. Only a first part is in use: `push_if` would slow the search by a tenth.
    pulled: Vec<Pulled>,
}

#[derive(Clone)]
struct Block {
    pulls: Range<usize>,
    has_next: bool,
    /// The code that its unseen positions have.
    code: u64,
}

/// The box sets of one word in which a pull can be made.
#[derive(Clone, Copy, Default)]
struct Pulled {
    sets: u64,
    first_rank: u32,
    pull: Pull,
}

#[inline(always)]
fn at(lanes: &ByCell<Lanes>, cell: impl Into<u32>) -> Lanes {
    lanes[cell.into() as usize % lanes.len()]
}

impl Search {
    /// Finds the distance of every position.
    pub(super) fn run(
        &mut self,
        floor: &Floor,
        goals: u64,
        counts_walks: bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (blocks, pulls) = (floor.sets.div_ceil(BLOCK), floor.pulls());
        let list_bytes = blocks * floor.cells() * size_of::<Lanes>();
        let pull_bytes = size_of::<(Pull, Lanes)>() + WORDS * size_of::<Pulled>();
        let block_bytes = BLOCK * 8 + size_of::<ByCell<Lanes>>() + pulls.len() * pull_bytes;
        let fixed_bytes = 2 * list_bytes + blocks * block_bytes;
        budget.reserve(fixed_bytes)?;
        self.start(floor, &pulls, rank(goals, floor.boxes));
        let mut distance = 0_u64;
        while self.blocks.iter().any(|block| block.has_next) {
            budget.check_clock()?;
            if distance.is_power_of_two() {
                budget.reserve(fixed_bytes + size_of_val(&self.codes[..]) + list_bytes)?;
                self.codes.resize(self.codes.len() + self.unseen.len(), Lanes::NONE);
            }
            cpu::accelerated(
                #[inline(always)]
                || self.advance(floor, distance ^ (distance >> 1), counts_walks),
            );
            distance += 1;
        }
        Ok(())
    }

    /// The positions that have a distance.
    pub(super) fn found(&self) -> impl Iterator<Item = Lanes> {
        let blocks = self.unseen.chunks(self.unseen.len() / self.blocks.len()).zip(&self.sets.with_box);
        let of_cell = |(&unseen, &taken): (&Lanes, &Lanes)| Lanes::ALL.without(unseen.or(taken));
        blocks.flat_map(move |(unseen, with_box)| unseen.iter().zip(with_box).map(of_cell))
    }

    fn start(&mut self, floor: &Floor, pulls: &[Pull], solved: usize) {
        let (cells, blocks) = (floor.cells(), floor.sets.div_ceil(BLOCK));
        self.sets.extend(floor.boxes, floor.sets);
        self.codes.clear();
        self.unseen.clear();
        self.pulls.clear();
        self.blocks.clear();
        for with_box in &self.sets.with_box[..blocks] {
            self.unseen.extend(with_box[..cells].iter().map(|&taken| Lanes::ALL.without(taken)));
            let allowed = |&pull: &Pull| {
                (pull, at(with_box, pull.from).without(at(with_box, pull.player).or(at(with_box, pull.behind))))
            };
            let first = self.pulls.len();
            self.pulls.extend(pulls.iter().map(allowed).filter(|(_, sets)| sets.any()));
            self.blocks.push(Block { pulls: first..self.pulls.len(), has_next: false, code: 0 });
        }
        self.next.clear();
        self.next.resize(self.unseen.len(), Lanes::NONE);
        self.next[solved / BLOCK * cells..][..cells].iter_mut().for_each(|lanes| lanes.add(solved));
        self.blocks[solved / BLOCK].has_next = true;
    }

    /// Gives the distance with this code to all that is next and unseen, and finds what comes after.
    #[inline(always)]
    fn advance(&mut self, floor: &Floor, code: u64, counts_walks: bool) {
        let (mut found, mut pulled) = ([Lanes::NONE; _], 0);
        for block in 0..self.blocks.len() {
            if !self.blocks[block].has_next {
                continue;
            }
            self.recode(block, floor.cells(), code);
            let has_found = self.walk(block, floor, &mut found);
            self.blocks[block].has_next = has_found && counts_walks;
            if has_found && !counts_walks {
                self.walk_freely(block, floor, &mut found);
            }
            if has_found {
                pulled = self.list_pulls(block, &found, pulled);
            }
        }
        self.pull(floor, pulled);
    }

    #[inline(always)]
    fn recode(&mut self, block: usize, cells: usize, code: u64) {
        let changed = std::mem::replace(&mut self.blocks[block].code, code) ^ code;
        for bit in ones(changed) {
            let codes = &mut self.codes[bit * self.unseen.len() + block * cells..][..cells];
            for (code, &unseen) in codes.iter_mut().zip(&self.unseen[block * cells..]) {
                *code = code.xor(unseen);
            }
        }
    }

    /// Takes what is next and unseen into `found`, and makes its neighbours next. Says whether there was any.
    #[inline(always)]
    fn walk(&mut self, block: usize, floor: &Floor, found: &mut ByCell<Lanes>) -> bool {
        let cells = floor.cells();
        let (unseen, next) = (&mut self.unseen[block * cells..][..cells], &mut self.next[block * cells..][..cells]);
        for ((unseen, &next), found) in unseen.iter_mut().zip(&*next).zip(&mut *found) {
            *found = next.and(*unseen);
            *unseen = unseen.without(next);
        }
        // Every cell is some cell's neighbour, so all that was found is also in what is next.
        let mut all = Lanes::NONE;
        for (next, &[up, right, down, left]) in next.iter_mut().zip(&floor.neighbours) {
            *next = at(found, up).or(at(found, right)).or(at(found, down)).or(at(found, left));
            all = all.or(*next);
        }
        all.any()
    }

    /// Adds to `found` all that the player can walk to.
    #[inline(always)]
    fn walk_freely(&mut self, block: usize, floor: &Floor, found: &mut ByCell<Lanes>) {
        let mut further = [Lanes::NONE; _];
        while self.walk(block, floor, &mut further) {
            for (found, &further) in found.iter_mut().zip(&further[..floor.cells()]) {
                *found = found.or(further);
            }
        }
    }

    /// Adds the pulls from `found` to the `count` that are listed, and returns how many there are then.
    #[inline(always)]
    fn list_pulls(&mut self, block: usize, found: &ByCell<Lanes>, mut count: usize) -> usize {
        let pulls = &self.pulls[self.blocks[block].pulls.clone()];
        let most = count + pulls.len() * WORDS;
        if self.pulled.len() < most {
            self.pulled.resize(most, Pulled::default());
        }
        let pulled = &mut self.pulled[..];
        let sets_of = |&(pull, sets): &(Pull, Lanes)| at(found, pull.player).and(sets);
        for pulls in pulls.chunks(64) {
            let mut made = 0;
            for pull in pulls.iter().rev() {
                made = 2 * made + u64::from(sets_of(pull).any());
            }
            for pull in ones(made).map(|index| &pulls[index]) {
                for (word, sets) in sets_of(pull).0.into_iter().enumerate() {
                    // Writing each and counting only some costs less than a branch that is hard to predict.
                    pulled[count] = Pulled { sets, first_rank: (block * BLOCK + word * 64) as u32, pull: pull.0 };
                    count += usize::from(sets != 0);
                }
            }
        }
        count
    }

    /// Makes the `count` listed pulls. A round takes one box set from each word, so that no loop is short.
    #[inline(always)]
    fn pull(&mut self, floor: &Floor, mut count: usize) {
        let (cells, boxes) = (floor.cells(), floor.boxes);
        let (all, pulled) = (&self.sets.all[..], &mut self.pulled[..]);
        let (next, blocks) = (&mut self.next[..], &mut self.blocks[..]);
        while count > 0 {
            for index in 0..std::mem::take(&mut count) {
                let Pulled { sets, first_rank, pull } = pulled[index];
                let before = all[(first_rank + sets.trailing_zeros()) as usize];
                let after = rank(before ^ (1 << pull.from) ^ (1 << pull.player), boxes);
                next[after / BLOCK * cells + usize::from(pull.behind)].add(after);
                blocks[after / BLOCK].has_next = true;
                let sets = sets & (sets - 1);
                pulled[count] = Pulled { sets, first_rank, pull };
                count += usize::from(sets != 0);
            }
        }
    }
}
