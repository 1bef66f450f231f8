//! Makes a failing level as small as it will go.

use std::collections::{HashSet, VecDeque};

use anyhow::Result;
use sokomill::Level;

use super::grid::{Grid, STEPS};

/// Takes every smaller level that still `fails`. When none does, tries levels of the same size, from which a
/// smaller one may be in reach. Calls `fails` at most `budget` times, and returns the smallest level found.
pub fn shrink(
    level: &Level,
    stacking: bool,
    mut budget: usize,
    mut fails: impl FnMut(&Level) -> Result<bool>,
) -> Result<Level> {
    let (mut best, mut tried) = (level.clone(), HashSet::new());
    let mut equals = VecDeque::from([Grid::of(level)]);
    'search: while let Some(grid) = equals.pop_front() {
        for candidate in smaller(&grid).chain(sideways(&grid, stacking)) {
            let Some(level) = candidate.level(stacking).filter(|level| tried.insert(level.board())) else { continue };
            if budget == 0 {
                break 'search;
            }
            budget -= 1;
            if !fails(&level)? {
                continue;
            }
            if size(&candidate) < size(&grid) {
                (best, equals) = (level, VecDeque::from([candidate]));
                continue 'search;
            }
            equals.push_back(candidate);
        }
    }
    Ok(best)
}

/// Boxes, open cells, and all cells.
fn size(grid: &Grid) -> (usize, usize, usize) {
    (grid.pieces.len() / 2, grid.walls.iter().filter(|&&wall| !wall).count(), grid.walls.len())
}

/// Lengths from about half of `length` down to 1, each with every start that tiles it.
fn spans(length: usize) -> impl Iterator<Item = (usize, usize)> {
    let counts = std::iter::successors(Some((length / 2).max(1)), |&count| (count > 1).then_some(count / 2));
    counts.flat_map(move |count| (0..length).step_by(count).map(move |first| (first, count.min(length - first))))
}

/// The larger cuts come first.
fn smaller(grid: &Grid) -> impl Iterator<Item = Grid> {
    let pairs = grid.pieces.len() / 2;
    let fewer_boxes = (0..pairs * pairs).filter(move |_| pairs > 1).map(move |choice| {
        let mut grid = grid.clone();
        grid.pieces.swap(2 + choice / pairs * 2, 2 + choice % pairs * 2);
        grid.pieces.drain(1 + choice / pairs * 2..3 + choice / pairs * 2);
        grid
    });
    let cuts = |grid: Grid| {
        spans(grid.height())
            .flat_map(move |(first, count)| [false, true].map(|upward| grid.without_rows(first, count, upward)))
            .flatten()
    };
    let open: Vec<_> = (0..grid.walls.len()).filter(|&at| !grid.walls[at] && !grid.pieces.contains(&at)).collect();
    let filled = spans(open.len()).map(move |(first, count)| {
        let mut grid = grid.clone();
        open[first..first + count].iter().for_each(|&at| grid.walls[at] = true);
        grid
    });
    // A piece steps out of a cell, which is then filled.
    let vacated = moved_pieces(grid).filter(|(grid, from)| !grid.pieces.contains(from)).map(|(mut grid, from)| {
        grid.walls[from] = true;
        grid
    });
    let all = fewer_boxes
        .chain(cuts(grid.clone()))
        .chain(cuts(grid.transposed()).map(|grid| grid.transposed()))
        .chain(filled)
        .chain(vacated);
    all.filter(|candidate| size(candidate) < size(grid))
}

/// Each piece one step on, with the cell that it left.
fn moved_pieces(grid: &Grid) -> impl Iterator<Item = (Grid, usize)> {
    (0..4 * grid.pieces.len()).filter_map(|choice| {
        let (mut moved, from) = (grid.clone(), grid.pieces[choice / 4]);
        moved.pieces[choice / 4] = grid.beside(from, STEPS[choice % 4]).filter(|&to| !grid.walls[to])?;
        Some((moved, from))
    })
}

/// Levels of the same size: after an opening push, or with a piece moved.
fn sideways(grid: &Grid, stacking: bool) -> impl Iterator<Item = Grid> {
    let pushed = (0..4 * (grid.pieces.len() / 2)).filter_map(move |choice| {
        let (piece, mut after) = (1 + choice / 4 * 2, grid.clone());
        after.pieces[0] = grid.pieces[piece];
        after.pieces[piece] = grid.beside(grid.pieces[piece], STEPS[choice % 4])?;
        after.level(stacking).map(|_| after)
    });
    pushed.chain(moved_pieces(grid).map(|(grid, _)| grid))
}

#[cfg(test)]
mod tests {
    use sokomill::{Outcome, solve};

    use super::*;

    #[test]
    fn shrinks_to_little_more_than_the_fault_needs() {
        let level = "#########|#_______#|#_$___#_#|#___$__.#|#_@___._#|#########".parse().unwrap();
        let fails =
            |level: &Level| anyhow::Ok(matches!(solve(level)?, Outcome::Solved(solution) if solution.pushes() >= 3));
        let small = shrink(&level, false, 2000, fails).unwrap();
        assert!(fails(&small).unwrap() && small.boxes() == 1 && small.floor() <= 7, "{small}");
    }
}
