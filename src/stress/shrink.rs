//! Makes a failing level as small as it will go.

use std::collections::{HashSet, VecDeque};

use super::case::Case;
use crate::geometry::{Cell, Direction};
use crate::level::Level;

/// The smallest level found that still `fails`, which is asked at most `budget` times.
///
/// It drops boxes, rows and columns, and fills floor. When none of that works, it tries levels of the same size,
/// from which a smaller one may be in reach. Only with `stacking` may a box or the player come to stand on a goal.
pub(super) fn shrink<E>(
    level: &Level,
    stacking: bool,
    mut budget: usize,
    mut fails: impl FnMut(&Level) -> Result<bool, E>,
) -> Result<Level, E> {
    let (mut best, mut tried) = (level.clone(), HashSet::new());
    let mut equals = VecDeque::from([Case::of(level)]);
    'search: while let Some(case) = equals.pop_front() {
        for candidate in smaller(&case).chain(sideways(&case, stacking)) {
            let Some(level) = candidate.level(stacking).filter(|level| tried.insert(level.board())) else { continue };
            if budget == 0 {
                break 'search;
            }
            budget -= 1;
            if !fails(&level)? {
                continue;
            }
            if size(&candidate) < size(&case) {
                (best, equals) = (level, VecDeque::from([candidate]));
                continue 'search;
            }
            equals.push_back(candidate);
        }
    }
    Ok(best)
}

/// Boxes, open cells, and all cells.
fn size(case: &Case) -> (usize, usize, usize) {
    (case.box_count(), case.interior().cells().filter(|&cell| !case.is_wall(cell)).count(), case.interior().area())
}

/// Lengths from about half of `length` down to 1, each with every start that tiles it.
fn spans(length: usize) -> impl Iterator<Item = (usize, usize)> {
    let counts = std::iter::successors(Some((length / 2).max(1)), |&count| (count > 1).then_some(count / 2));
    counts.flat_map(move |count| (0..length).step_by(count).map(move |first| (first, count.min(length - first))))
}

/// The larger cuts come first.
fn smaller(case: &Case) -> impl Iterator<Item = Case> {
    let pairs = case.box_count();
    let fewer_boxes = (0..pairs * pairs).filter(move |_| pairs > 1).map(move |choice| {
        let mut case = case.clone();
        case.pieces.swap(2 + choice / pairs * 2, 2 + choice % pairs * 2);
        case.pieces.drain(1 + choice / pairs * 2..3 + choice / pairs * 2);
        case
    });
    let cuts = |case: Case| {
        spans(case.interior().height)
            .flat_map(move |(first, count)| [false, true].map(|upward| case.without_rows(first, count, upward)))
            .flatten()
    };
    let open: Vec<_> = case.interior().cells().filter(|&at| !case.is_wall(at) && !case.pieces.contains(&at)).collect();
    let filled = spans(open.len()).map(move |(first, count)| {
        let mut case = case.clone();
        open[first..first + count].iter().for_each(|&at| case.set_wall(at, true));
        case
    });
    // A piece steps out of a cell, which is then filled.
    let vacated = moved_pieces(case).filter(|(case, from)| !case.pieces.contains(from)).map(|(mut case, from)| {
        case.set_wall(from, true);
        case
    });
    let all = fewer_boxes
        .chain(cuts(case.clone()))
        .chain(cuts(case.transposed()).map(|case| case.transposed()))
        .chain(filled)
        .chain(vacated);
    all.filter(|candidate| size(candidate) < size(case))
}

/// Each piece one step on, with the cell that it left.
fn moved_pieces(case: &Case) -> impl Iterator<Item = (Case, Cell)> {
    (0..4 * case.pieces.len()).filter_map(|choice| {
        let (mut moved, from) = (case.clone(), case.pieces[choice / 4]);
        moved.pieces[choice / 4] = case.beside(from, Direction::from_index(choice)).filter(|&to| !case.is_wall(to))?;
        Some((moved, from))
    })
}

/// Levels of the same size: after an opening push, or with a piece moved.
fn sideways(case: &Case, stacking: bool) -> impl Iterator<Item = Case> {
    let pushed = (0..4 * case.box_count()).filter_map(move |choice| {
        let (piece, mut after) = (1 + choice / 4 * 2, case.clone());
        after.pieces[0] = case.pieces[piece];
        after.pieces[piece] = case.beside(case.pieces[piece], Direction::from_index(choice))?;
        after.level(stacking).map(|_| after)
    });
    pushed.chain(moved_pieces(case).map(|(case, _)| case))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Outcome, SolveError, solve};

    #[test]
    fn shrinks_to_little_more_than_the_fault_needs() {
        let level = "#########|#_______#|#_$___#_#|#___$__.#|#_@___._#|#########".parse().unwrap();
        let fails = |level: &Level| {
            Ok::<_, SolveError>(matches!(solve(level)?, Outcome::Solved(solution) if solution.pushes() >= 3))
        };
        let small = shrink(&level, false, 2000, fails).unwrap();
        assert!(fails(&small).unwrap() && small.boxes() == 1 && small.floor() <= 7, "{small}");
    }
}
