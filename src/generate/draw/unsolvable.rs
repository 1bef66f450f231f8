//! Unsolvable levels that look like solvable ones: a solvable twin with one box moved.

use super::drawing::Drawing;
use crate::analysis::relaxed::matching_bound;
use crate::generate::random::Random;
use crate::geometry::{Cell, Direction};
use crate::level::tile::{BOX, GOAL};
use crate::level::{Draft, Level, Proof};
use crate::limits::Limits;

/// Each run of this many draws has its share of unsolvable levels, in random places.
const RUN: u64 = 20;

/// Marks the stream of random numbers that picks those places, so that it is no draw's own stream.
const STREAM_FLAG: u64 = 1 << 63;

/// The most moved boxes that are tried on one twin.
const MOST_TRIED: usize = 60;

/// How much a moved box's [`surroundings`] may differ at first, and the failed attempts that each allow 1 more.
const FIRST_CHANGE: usize = 2;
const ATTEMPTS_A_CHANGE: usize = 4;

/// With several boxes, a search must expand at least this many states to refute the level.
const FEWEST_STATES: u64 = 4;

/// Whether draw `index` is to be unsolvable.
pub(crate) fn is_due(share: f64, seed: u64, index: u64) -> bool {
    if share == 0.0 {
        return false;
    }
    let mut places: [u64; RUN as usize] = std::array::from_fn(|place| place as u64);
    Random::new(seed, STREAM_FLAG | (index / RUN)).shuffle(&mut places);
    let place = index / RUN % 1_000_000 * RUN + places[(index % RUN) as usize];
    ((place + 1) as f64 * share).floor() > (place as f64 * share).floor()
}

/// The solvable `twin` with one box moved, so that it is unsolvable and it takes a search to see that.
///
/// The moves that change the box's [`surroundings`] least come first. A greater change is allowed as a draw's `attempts` fail.
pub(crate) fn twin_of(drawing: &mut Drawing, twin: &Level, attempts: usize) -> Option<Level> {
    let most_change = FIRST_CHANGE + attempts / ATTEMPTS_A_CHANGE;
    let mut moves = Vec::new();
    for &from in twin.box_cells().iter().filter(|&&cell| twin.flags(cell) & GOAL == 0) {
        let before = surroundings(twin, from, from);
        for to in twin.floor_plane().cells().filter(|&cell| twin.flags(cell) == 0) {
            let change: usize =
                surroundings(twin, from, to).iter().zip(before).map(|(new, old)| new.abs_diff(old)).sum();
            drawing.steps += 1;
            moves.extend((change <= most_change).then(|| (change + drawing.random.below(3), from, to)));
        }
    }
    moves.sort_unstable();
    moves.into_iter().take(MOST_TRIED).find_map(|(_, from, to)| {
        let mut draft = Draft::from(twin);
        draft[from] ^= BOX;
        draft[to] ^= BOX;
        draft.check().ok().filter(|level| is_subtly_lost(drawing, level))
    })
}

/// What lies around the box on `from` if it is moved to `cell`: the walls, boxes, goals and player beside it, and its
/// mean distance from the goals. Each is weighted by how much it shows.
fn surroundings(level: &Level, from: Cell, cell: Cell) -> [usize; 5] {
    let around = Direction::ALL.map(|way| cell.step(way));
    let count = |test: &dyn Fn(Cell) -> bool| around.iter().filter(|&&near| test(near)).count();
    [
        4 * count(&|near| !level.floor_plane().contains(near)),
        6 * count(&|near| near != from && level.flags(near) & BOX != 0),
        3 * count(&|near| level.flags(near) & GOAL != 0),
        4 * count(&|near| near == level.player()),
        level.goal_cells().iter().map(|goal| goal.manhattan(cell)).sum::<usize>() / level.goal_cells().len(),
    ]
}

/// Each box could reach a goal of its own and none is frozen, and yet there is no solution.
fn is_subtly_lost(drawing: &mut Drawing, level: &Level) -> bool {
    let search = drawing.search(level);
    let takes_a_search = match search.proof {
        Some(Proof::CompleteSearch) => search.expanded >= FEWEST_STATES,
        // A lone box is lost because the player cannot get round it.
        Some(Proof::DeadBox(_)) => level.boxes() == 1,
        _ => false,
    };
    takes_a_search && matching_bound(level, &Limits::default()).is_some()
}
