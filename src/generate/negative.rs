//! Unsolvable levels that look like solvable ones: a solvable twin with one box moved.

use super::drawing::Drawing;
use super::random::Random;
use crate::analysis::relaxed::matching_bound;
use crate::geometry::{Cell, Direction};
use crate::level::tile::{BOX, GOAL};
use crate::level::{Draft, Level, Proof};
use crate::limits::Limits;

/// Each run of this many draws has its share of unsolvable levels, in random places.
const RUN: u64 = 20;

/// Sets the random numbers of those places apart from the draws' own.
const STREAMS: u64 = 1 << 63;

/// The most moved boxes that are tried on one twin.
const MOST_TRIED: usize = 60;

/// The change of looks that is allowed at first, and the attempts after which one more is.
const FIRST_CHANGE: usize = 2;
const ATTEMPTS_A_CHANGE: usize = 4;

/// With several boxes, a search must expand at least this many states to refute the level.
const FEWEST_STATES: u64 = 4;

/// Whether draw `index` is to be unsolvable.
pub(super) fn is_due(share: f64, seed: u64, index: u64) -> bool {
    if share == 0.0 {
        return false;
    }
    let mut places: [u64; RUN as usize] = std::array::from_fn(|place| place as u64);
    Random::new(seed, STREAMS | (index / RUN)).shuffle(&mut places);
    let place = index / RUN % 1_000_000 * RUN + places[(index % RUN) as usize];
    ((place + 1) as f64 * share).floor() > (place as f64 * share).floor()
}

/// `twin` with one box moved so that it is unsolvable, and not at a glance.
///
/// The moves that change its [`looks`] least come first. A greater change is allowed as a draw's `attempts` fail.
pub(super) fn spoil(drawing: &mut Drawing, twin: &Level, attempts: usize) -> Option<Level> {
    let most_change = FIRST_CHANGE + attempts / ATTEMPTS_A_CHANGE;
    let mut moves = Vec::new();
    for &from in twin.box_cells().iter().filter(|&&cell| twin.flags(cell) & GOAL == 0) {
        let before = looks(twin, from, from);
        for to in twin.floor_plane().cells().filter(|&cell| twin.flags(cell) == 0) {
            let change: usize = looks(twin, from, to).iter().zip(before).map(|(new, old)| new.abs_diff(old)).sum();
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

/// What the eye takes in of the box on `from` if it stood on `cell`, each weighted.
fn looks(level: &Level, from: Cell, cell: Cell) -> [usize; 5] {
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
