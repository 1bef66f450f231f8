//! Sokoban written for plainness, sharing nothing with the library, and random boards to try it on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rustc_hash::FxHashSet;
use sokomill::{Level, Objective, Outcome, Solver, Style};

/// The styles that take every size and from 1 to 8 boxes, and are quick.
pub const PLAIN_STYLES: [Style; 4] = [Style::Rooms, Style::Scatter, Style::Maze, Style::Aisles];

/// A board's text, cut into what a plain search needs. Cells are positions in that text.
pub struct Plain {
    pub text: Vec<u8>,
    pub steps: [isize; 4],
    pub player: usize,
    pub boxes: Boxes,
    pub goals: Boxes,
}

/// Up to sixteen cells in rising order, after as many zeros as are missing.
pub type Boxes = [u16; 16];

pub fn moved(mut boxes: Boxes, from: usize, to: usize) -> Boxes {
    boxes.iter_mut().filter(|cell| usize::from(**cell) == from).for_each(|cell| *cell = to as u16);
    boxes.sort_unstable();
    boxes
}

impl Plain {
    pub fn new(level: &Level) -> Self {
        let (text, stride) = (level.board().into_bytes(), level.width() as isize + 1);
        let holding = |symbols: &[u8]| {
            let mut cells = [0; 16];
            (0..text.len())
                .filter(|&at| symbols.contains(&text[at]))
                .enumerate()
                .for_each(|(n, at)| cells[n] = at as u16);
            cells.sort_unstable();
            cells
        };
        let (player, boxes, goals) = (usize::from(holding(b"@+")[15]), holding(b"$*"), holding(b".*+"));
        Self { text, steps: [-stride, 1, stride, -1], player, boxes, goals }
    }

    /// The position after a step, and whether it was a push.
    pub fn step(&self, player: usize, boxes: Boxes, step: isize) -> Option<(usize, Boxes, bool)> {
        let to = player.wrapping_add_signed(step);
        let beyond = to.wrapping_add_signed(step);
        match boxes.contains(&(to as u16)) {
            _ if self.text[to] == b'#' => None,
            false => Some((to, boxes, false)),
            true if self.text[beyond] == b'#' || boxes.contains(&(beyond as u16)) => None,
            true => Some((to, moved(boxes, to, beyond), true)),
        }
    }

    /// The least cost, as `Objective::cost` gives it, by Dijkstra's search with no pruning.
    pub fn optimum(&self, objective: Objective) -> Option<(u64, u64)> {
        let [walk, push] = match objective.name() {
            "pushes" | "any" => [(0, 0), (1, 0)],
            "moves" => [(1, 0), (1, 0)],
            "pushes-moves" => [(0, 1), (1, 1)],
            _ => [(1, 0), (1, 1)],
        };
        let (mut states, mut done) = (vec![(self.player, self.boxes)], FxHashSet::default());
        let mut queue = BinaryHeap::from([Reverse(((0u32, 0u32), 0u32))]);
        while let Some(Reverse((cost, number))) = queue.pop() {
            let (player, boxes) = states[number as usize];
            if boxes == self.goals {
                return Some((cost.0.into(), cost.1.into()));
            }
            if !done.insert((player, boxes)) {
                continue;
            }
            for (player, boxes, pushed) in self.steps.iter().filter_map(|&step| self.step(player, boxes, step)) {
                let price = if pushed { push } else { walk };
                if !done.contains(&(player, boxes)) {
                    queue.push(Reverse(((cost.0 + price.0, cost.1 + price.1), states.len() as u32)));
                    states.push((player, boxes));
                }
            }
        }
        None
    }
}

/// Holds the solver to the plain search, and returns the least cost. With any solution, that must lie between its bounds.
pub fn check_against_plain(solver: &mut Solver, objective: Objective, level: &Level) -> Option<(u64, u64)> {
    let search = solver.solve(level).unwrap();
    assert_eq!(search.proof.is_some(), search.outcome == Outcome::Unsolvable);
    let found = match search.outcome {
        Outcome::Solved(solution) => Some(objective.cost(&solution)),
        Outcome::Unsolvable => None,
        Outcome::Limit(limit) => panic!("{limit} on {}", level.board()),
    };
    let least = Plain::new(level).optimum(objective);
    match (search.lower_bound, found, least) {
        (Some(bound), Some(found), Some(least)) => assert!(bound <= least.0 && least <= found, "{}", level.board()),
        _ => assert_eq!(found, least, "{objective} on {}", level.board()),
    }
    least
}

/// The level with one or two changes: a wall comes or goes, or two cells swap. `None` if that breaks it.
pub fn mutated(level: &Level, random: &mut ChaCha8Rng) -> Option<Level> {
    use sokomill::Tile::{Empty, Wall};
    let (mut tiles, width) = (level.tiles().collect::<Vec<_>>(), level.width());
    for _ in 0..random.random_range(1..=2) {
        let [a, b] =
            [(); 2].map(|()| random.random_range(1..level.height() - 1) * width + random.random_range(1..width - 1));
        match tiles[a] {
            Empty | Wall if random.random_bool(0.5) => tiles[a] = if tiles[a] == Wall { Empty } else { Wall },
            _ => tiles.swap(a, b),
        }
    }
    Level::from_tiles(width, &tiles).ok()
}
