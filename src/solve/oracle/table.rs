//! The distance of every solvable position of a room, by a breadth-first search backward from the goals.
//!
//! The search goes only as deep as it is asked to, and can go on later. All player cells that share their boxes and
//! their distance make one bitboard, so a step of a walk costs the same for all of them as for one.
//!
//! Where only the positions of one game are asked about, a forward search first lists those that pushes can reach, and
//! the backward search keeps to them. Every solution from such a position passes only such positions, so no distance
//! changes. On hard levels that spares most of the work.

use crate::analysis::board::Board;
use crate::analysis::freeze::is_frozen;
use crate::analysis::states::States;
use crate::geometry::{Bit, Bitboard, Family, Plane, Shape, cpu, each_way};
use crate::level::{Level, Placement};
use crate::limits::{BigVec, Budget, Stop};

const NIL: u32 = u32::MAX;

/// The waves between two looks at the clock, the limits and the position that is wanted.
const STRETCH: usize = 64;

/// The most states that the forward search may list. Beyond it, the backward search takes in the whole room.
const MOST_REACHABLE: usize = 40_000;

/// What the table says of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    At(u64),
    Lost,
    /// The search has not come this far.
    Unknown,
}

/// How much further a table may grow.
pub(super) struct Allowance {
    /// In steps of about one word of a bitboard.
    pub work: u64,
    pub states: u64,
    /// For the whole table.
    pub bytes: usize,
}

/// The player cells that are at one distance with one set of boxes.
struct Wave<B> {
    cells: B,
    slot: u32,
    /// The wave before it with the same boxes.
    earlier: u32,
}

/// What is known of one set of boxes.
struct Reached<B> {
    cells: B,
    latest: u32,
    /// The player cells that the game can come to.
    reachable: B,
}

impl<B: Default> Default for Reached<B> {
    fn default() -> Self {
        Self { cells: B::default(), latest: NIL, reachable: B::default() }
    }
}

pub(super) struct Tables;

impl Family for Tables {
    type Of<B: Bitboard> = Table<B>;
}

#[derive(Default)]
pub(super) struct Table<B: Bitboard> {
    shape: Shape<B>,
    live: B,
    goals: B,
    /// Whether `sets` holds all that the game can reach without being plainly lost, and nothing else.
    is_of_one_game: bool,
    counts_walks: bool,
    sets: States<B, Reached<B>>,
    /// By rising distance. They are the search's queue too.
    waves: BigVec<Wave<B>>,
    /// Where each distance starts in `waves`. The last is still being made.
    starts: Vec<u32>,
    expanded: usize,
    heap_bytes: usize,
}

impl<B: Bitboard> Table<B> {
    /// Keeps only distance 0: the boxes on the goals, and the player anywhere.
    pub fn restart(&mut self, room: &Level, counts_walks: bool) {
        self.shape = Shape::new(room.floor_plane(), room.bounds());
        self.goals = self.shape.set_of(room.goal_cells());
        // On huge floors, finding the live cells takes longer than it saves.
        self.live = if B::WORDS.is_some() { self.shape.live(&self.goals) } else { self.shape.floor().clone() };
        self.counts_walks = counts_walks;
        self.sets.reset(&self.live, self.goals.count());
        self.start_backward(false);
    }

    /// The cells from which a box may still reach a goal.
    pub fn live_plane(&self, room: &Level) -> Plane {
        let mut plane = room.floor_plane().blank();
        self.live.bits().for_each(|bit| plane.set(self.shape.cell(bit), true));
        plane
    }

    fn start_backward(&mut self, is_of_one_game: bool) {
        self.is_of_one_game = is_of_one_game;
        self.waves.clear();
        (self.starts, self.expanded, self.heap_bytes) = (vec![0], 0, 0);
        let slot = self.sets.slot(self.goals.clone());
        self.add(slot, self.shape.floor().without(&self.goals));
    }

    /// Starts again with only the positions that can be reached from `start`, if they are few enough.
    pub fn keep_to_game(&mut self, start: &Placement, allowance: &Allowance) {
        let Some(words) = B::WORDS.filter(|_| self.goals.count() > 1) else { return };
        let most = (MOST_REACHABLE / words.div_ceil(2)).min(allowance.bytes / (128 + 64 * words));
        self.sets.reset(&self.live, self.goals.count());
        let is_whole = self.list_reachable(start, most.min(allowance.states.try_into().unwrap_or(most)));
        if !is_whole {
            self.sets.reset(&self.live, self.goals.count());
        }
        self.start_backward(is_whole);
    }

    /// Says whether `most` states were enough.
    fn list_reachable(&mut self, start: &Placement, most: usize) -> bool {
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                let (board, boxes) = (Board::relaxed(&self.shape, &self.goals), self.shape.set_of(&start.boxes));
                if !boxes.without(&self.live).is_empty() {
                    return true;
                }
                let mut stack = vec![(self.sets.slot(boxes), self.shape.bit(start.player))];
                let mut states = 0;
                while let Some((slot, player)) = stack.pop() {
                    let (boxes, reached) = self.sets.entry(slot);
                    if reached.reachable.contains(player) {
                        continue;
                    } else if states == most {
                        return false;
                    }
                    states += 1;
                    let (boxes, region) = (boxes.clone(), self.shape.reach(&B::single(player), boxes));
                    reached.reachable.add(&region);
                    let pushes = board.pushes(&region, &boxes);
                    each_way!(|way| {
                        for from in pushes[way.index()].bits() {
                            self.add_push(&board, boxes.moved(from, self.shape.beside(from, way)), from, &mut stack);
                        }
                    });
                }
                true
            },
        )
    }

    #[inline(always)]
    fn add_push(&mut self, board: &Board<B>, boxes: B, player: Bit, stack: &mut Vec<(u32, Bit)>) {
        cpu::shared::<B, _>(
            #[inline(always)]
            || match self.sets.find(&boxes) {
                Some(slot) if self.sets.get(slot).reachable.contains(player) => {}
                Some(slot) => stack.push((slot, player)),
                None if is_frozen(board, &boxes) => {}
                None => stack.push((self.sets.slot(boxes), player)),
            },
        );
    }

    /// The placement must have as many boxes as the room has goals.
    pub fn find(&self, placement: &Placement) -> Entry {
        let (boxes, player) = (self.shape.set_of(&placement.boxes), self.shape.bit(placement.player));
        if !boxes.without(&self.live).is_empty() {
            return Entry::Lost;
        }
        let reached = self.sets.find(&boxes).map(|slot| self.sets.get(slot));
        if self.is_of_one_game && reached.is_none() {
            return Entry::Lost;
        }
        let Some(reached) = reached.filter(|reached| reached.cells.contains(player)) else {
            return if self.expanded == self.waves.len() { Entry::Lost } else { Entry::Unknown };
        };
        let mut at = reached.latest;
        while !self.waves[at as usize].cells.contains(player) {
            at = self.waves[at as usize].earlier;
        }
        Entry::At(self.starts.partition_point(|&start| start <= at) as u64 - 1)
    }

    /// Searches on until `wanted` is known or the allowance is used up.
    pub fn grow(&mut self, wanted: &Placement, allowance: &mut Allowance, budget: &Budget) -> Result<(), Stop> {
        while allowance.work > 0
            && allowance.states > 0
            && self.bytes() < allowance.bytes
            && self.find(wanted) == Entry::Unknown
        {
            budget.check_clock()?;
            let (before, heap_bytes) = (self.expanded, self.heap_bytes);
            self.expand(allowance.states.min(STRETCH as u64) as usize);
            let states = self.expanded - before;
            let work = states * B::WORDS.unwrap_or(16) + (self.heap_bytes - heap_bytes) / 8;
            allowance.work = allowance.work.saturating_sub(work as u64);
            allowance.states -= states as u64;
        }
        Ok(())
    }

    fn expand(&mut self, count: usize) {
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                for _ in 0..count {
                    let Some(wave) = self.waves.get(self.expanded) else { break };
                    let (cells, slot) = (wave.cells.clone(), wave.slot);
                    if self.starts.last() == Some(&(self.expanded as u32)) {
                        self.starts.push(self.waves.len() as u32);
                    }
                    self.expanded += 1;
                    let boxes = self.sets.boxes(slot).clone();
                    if self.counts_walks {
                        self.add(slot, self.shape.around(&cells).without(&boxes));
                    }
                    let pulls = self.shape.pulls(&cells, &boxes);
                    each_way!(|way| {
                        for from in pulls[way.index()].bits() {
                            let to = self.shape.beside(from, way);
                            self.add_pull(boxes.moved(from, to), B::single(self.shape.beside(to, way)));
                        }
                    });
                }
            },
        );
    }

    #[inline(always)]
    fn add_pull(&mut self, boxes: B, player: B) {
        cpu::shared::<B, _>(
            #[inline(always)]
            || {
                let slot = if self.is_of_one_game { self.sets.find(&boxes) } else { Some(self.sets.slot(boxes)) };
                let Some(slot) =
                    slot.filter(|&slot| !self.is_of_one_game || self.sets.get(slot).reachable.meets(&player))
                else {
                    return;
                };
                if self.counts_walks {
                    self.add(slot, player);
                } else if !self.sets.get(slot).cells.meets(&player) {
                    self.add(slot, self.shape.reach(&player, self.sets.boxes(slot)));
                }
            },
        );
    }

    /// Gives the distance being made to those of `players` that have none yet.
    #[inline(always)]
    fn add(&mut self, slot: u32, players: B) {
        let reached = self.sets.value(slot);
        let fresh = players.without(&reached.cells);
        if fresh.is_empty() {
            return;
        }
        self.heap_bytes += reached.cells.add(&fresh) + fresh.heap_bytes();
        let start = self.starts.last().copied().unwrap_or(0);
        match self.waves.get_mut(reached.latest as usize).filter(|_| reached.latest >= start) {
            Some(wave) => _ = wave.cells.add(&fresh),
            None => {
                let earlier = std::mem::replace(&mut reached.latest, self.waves.len() as u32);
                self.waves.push(Wave { cells: fresh, slot, earlier });
            }
        }
    }

    fn bytes(&self) -> usize {
        self.sets.bytes() + self.waves.len() * size_of::<Wave<B>>() + self.heap_bytes
    }
}
