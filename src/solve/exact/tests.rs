//! The methods of large searches, on levels that are small enough to check.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::pairs::Pairs;
use super::*;
use crate::analysis::walk::Walker;
use crate::geometry::{Cell, Packed, Symmetry};
use crate::limits::Limits;
use crate::support::Plain;
use crate::{GenerateOptions, Generator, Preset, SolveOptions, Solver, Style, Tile};

/// Runs `check` on small levels, with their tables built and the pushes that the reverse search proved.
///
/// What only large searches use is out of reach of the tests from outside on levels as small as these.
fn on_small_levels(mut check: impl FnMut(&mut Search<Packed<1>>, &mut Budget, u64)) {
    let (mut search, limits) = (Search::default(), Limits::default());
    for (side, boxes) in [(10, 2), (10, 4), (8, 5), (7, 6)] {
        let options = GenerateOptions::from(Preset::Hdu).shaped(Style::default(), (side, side), boxes);
        let mut generator = Generator::new(options, 1).unwrap();
        for draw in (0..200).map(|index| generator.draw(index)) {
            let (Some(level), Some(pushes)) = (draw.level, draw.pushes) else { continue };
            let work = |search: &mut Search<_>, budget: &mut Budget| {
                search.tables.prepare(&level, budget)?;
                check(search, budget, pushes);
                Ok(())
            };
            limits.run(&mut search, work, |_| {}).0.unwrap();
        }
    }
}

#[test]
fn both_ends_find_the_fewest_pushes_too() {
    on_small_levels(|Search { both_ends, tables, .. }, budget, pushes| {
        assert_eq!(both_ends.search(tables, Costs::of(Objective::Pushes), budget, None), Ok(Some(pushes)));
    });
}

/// A square room that these symmetries keep, but for the player's cell. `None` if that is no level.
fn symmetric_level(symmetries: &[Symmetry], side: usize, random: &mut ChaCha8Rng) -> Option<Level> {
    let inner = |at: usize| (1..side - 1).contains(&(at % side)) && (1..side - 1).contains(&(at / side));
    let mut tiles: Vec<_> = (0..side * side).map(|at| if inner(at) { Tile::Empty } else { Tile::Wall }).collect();
    let pairs = random.random_range(1..=(6 / symmetries.len()).max(1));
    let mut cell = |rim| Cell::new(random.random_range(rim..side - rim), random.random_range(rim..side - rim));
    let pairs = [(Tile::Box, 2), (Tile::Goal, 1)].repeat(pairs);
    for (tile, rim) in [(Tile::Wall, 1); 2].into_iter().chain(pairs) {
        let cell = cell(rim);
        for image in symmetries.iter().map(|symmetry| symmetry.cell(cell, side, side)) {
            tiles[image.y() * side + image.x()] = tile;
        }
    }
    let player = cell(1);
    let tile = Some(&mut tiles[player.y() * side + player.x()]).filter(|tile| **tile == Tile::Empty)?;
    *tile = Tile::Player;
    Level::from_tiles(side, &tiles).ok().filter(|level| !level.is_solved() && !level.has_stranded_piece())
}

/// The fewest pushes by the search from both ends, whose solution must replay; and the states that it expanded.
fn fewest_pushes(search: &mut Search<Packed<1>>, level: &Level, is_long: bool) -> (Option<u64>, u64) {
    let (costs, mut pushes) = (Costs::of(Objective::Pushes), Vec::new());
    let mut limits = Limits::default();
    limits.max_states = if is_long { u64::MAX } else { 20_000 };
    let work =
        |Search { both_ends, tables, .. }: &mut Search<_>, budget: &mut Budget| match tables.prepare(level, budget)? {
            true => both_ends.search(tables, costs, budget, Some(&mut pushes)),
            false => Ok(None),
        };
    let (found, expanded) = limits.run(search, work, |_| {});
    let moves = String::from_utf8(Walker::default().moves_for(level, &pushes).unwrap()).unwrap();
    assert_eq!(Ok(crate::verify(level, &moves).ok().map(|solution| solution.pushes())), found, "{}", level.board());
    (found.unwrap(), expanded)
}

#[test]
fn symmetry_reduction_saves_states_and_changes_no_answer() {
    use Symmetry::*;
    let groups = [
        &[Identity, MirrorLeftRight][..],
        &[Identity, HalfTurn],
        &[Identity, Transpose],
        &[Identity, Clockwise, HalfTurn, Anticlockwise],
        &[Identity, MirrorLeftRight, MirrorTopBottom, HalfTurn],
        &Symmetry::ALL,
    ];
    let (mut search, mut random) = (Search::default(), ChaCha8Rng::seed_from_u64(1));
    let (mut states, mut plain_verdicts) = ([0; 2], [0; 2]);
    for (symmetries, side) in groups.into_iter().flat_map(|group| [(group, 7), (group, 8)]).cycle().take(6000) {
        let Some(level) = symmetric_level(symmetries, side, &mut random) else { continue };
        let [without, with] = [false, true].map(|is_long| fewest_pushes(&mut search, &level, is_long));
        assert_eq!(with.0, without.0, "{}", level.board());
        states = [states[0] + without.1, states[1] + with.1];
        // The plain search is too slow for the rest.
        if level.floor() * level.boxes() <= 64 {
            assert_eq!(with.0, Plain::new(&level).optimum(Objective::Pushes).map(|cost| cost.0), "{}", level.board());
            plain_verdicts[usize::from(with.0.is_some())] += 1;
        }
    }
    assert!(plain_verdicts.iter().all(|&count| count > 20), "{plain_verdicts:?}");
    assert!(4 * states[1] < 3 * states[0], "{states:?}");
}

/// Draws are charged for these states. A change here gives other levels for a seed, and needs new versions of the styles.
#[test]
fn short_searches_keep_their_counts() {
    let expanded = |(width, height, boxes, objective)| {
        let options = GenerateOptions::default().shaped(Style::default(), (width, height), boxes);
        let mut solver = Solver::new(SolveOptions { objective, max_states: Some(20_000), ..SolveOptions::default() });
        let mut generator = Generator::new(options, 5).unwrap();
        (0..4).map(|index| solver.count(&generator.draw(index).level.unwrap()).1).sum::<u64>()
    };
    let (pushes, moves) = (Objective::Pushes, Objective::Moves);
    let shapes = [(12, 12, 1, moves), (10, 10, 4, pushes), (10, 10, 4, moves), (14, 14, 8, pushes), (70, 8, 3, moves)];
    assert_eq!(shapes.map(expanded), [229, 106, 3867, 10994, 21584]);
}

#[test]
fn the_table_of_pairs_allows_every_solution_and_not_every_push() {
    let (mut pairs, mut refused) = (Pairs::default(), 0);
    on_small_levels(|Search { both_ends, tables, .. }, budget, _| {
        let mut pushes = Vec::new();
        both_ends.search(tables, Costs::of(Objective::Moves), budget, Some(&mut pushes)).unwrap();
        pairs.build(tables);
        let (board, shape, mut boxes) = (&tables.board, &tables.board.shape, tables.boxes);
        for Push { from, direction } in pushes {
            let (behind, from) = (shape.bit(from.step(direction.opposite())), shape.bit(from));
            assert!(pairs.allow(&boxes, from, behind));
            let others = board.pushes(&shape.reach(&Packed::single(behind), &boxes), &boxes)[direction.index()];
            let allows = |from| {
                let to = shape.beside(from, direction);
                pairs.allow(&boxes.moved(from, to), to, from)
            };
            assert!(allows(from));
            refused += others.bits().filter(|&other| !allows(other)).count();
            boxes = boxes.moved(from, shape.beside(from, direction));
        }
    });
    assert!(refused > 100);
}
