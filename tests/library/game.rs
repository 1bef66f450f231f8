//! Positions and symmetries against the plain rules.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use sokomill::{Blocked, Cell, Direction, Level, Outcome, Step, Symmetry, Tile, solve, verify};

use crate::support::Plain;
use crate::{level, orientations, sample};

#[test]
fn a_position_steps_by_the_plain_rules() {
    let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(1), HashSet::new());
    for level in [sample(6, 6, 3, 10), sample(5, 5, 1, 10)].concat() {
        let (plain, mut position) = (Plain::new(&level), level.start());
        let (mut player, mut boxes) = (plain.player, plain.boxes);
        let place = |cell: Cell| cell.y() * (level.width() + 1) + cell.x();
        for _ in 0..100 {
            let way = random.random_range(0..4);
            let (step, expected) = (position.step(Direction::ALL[way]), plain.step(player, boxes, plain.steps[way]));
            assert_eq!(step.ok().map(|step| step == Step::Push), expected.map(|after| after.2));
            (player, boxes) = expected.map_or((player, boxes), |after| (after.0, after.1));

            let plain_boxes = boxes.iter().filter(|&&cell| cell > 0);
            assert_eq!(place(position.player()), player);
            assert!(position.box_cells().map(place).eq(plain_boxes.clone().map(|&cell| usize::from(cell))));
            assert_eq!(position.boxes_on_goals(), plain_boxes.filter(|cell| plain.goals.contains(cell)).count());
            assert_eq!(position.is_solved(), boxes == plain.goals);
            assert!(position.tiles().eq(position.to_level().tiles()) && position.to_level().start() == position);
            seen.insert((step, position.is_solved()));
        }
    }
    let steps =
        [Ok(Step::Walk), Ok(Step::Push), Err(Blocked::Wall), Err(Blocked::BoxIntoWall), Err(Blocked::BoxIntoBox)];
    assert!(steps.iter().all(|&step| seen.contains(&(step, false))) && seen.contains(&(Ok(Step::Push), true)));
}

#[test]
fn a_level_says_where_its_pieces_are() {
    let level = level("#######|#+$_*$#|#.#####|###*");
    let places = |cells: &[Cell]| cells.iter().map(|cell| (cell.x(), cell.y())).collect::<Vec<_>>();
    assert_eq!(places(&[level.player()]), [(1, 1)]);
    assert_eq!(places(level.box_cells()), [(2, 1), (4, 1), (5, 1)]);
    assert_eq!(places(level.goal_cells()), [(1, 1), (4, 1), (1, 2)]);
    assert_eq!([level.tile(3, 3), level.tile(7, 0), level.start().tile(0, 4)], [Some(Tile::BoxOnGoal), None, None]);
    assert_eq!((level.start().tile(1, 1), level.start().boxes_on_goals()), (Some(Tile::PlayerOnGoal), 2));
}

#[test]
fn symmetries_turn_levels_and_their_solutions_alike() {
    for level in sample(9, 7, 2, 3) {
        let turned: HashSet<Level> = Symmetry::ALL.iter().map(|&symmetry| level.transformed(symmetry)).collect();
        assert_eq!(turned, orientations(&level).into_iter().collect());
        let Outcome::Solved(solution) = solve(&level).unwrap() else { continue };
        for symmetry in Symmetry::ALL {
            let (turned, moves) = (level.transformed(symmetry), solution.transformed(symmetry));
            assert_eq!(verify(&turned, moves.as_str()), Ok(moves));
            assert_eq!(turned.transformed(symmetry.inverse()), level);
        }
    }
}

#[test]
fn each_symmetry_does_what_its_name_says() {
    let corner = Symmetry::ALL.map(|symmetry| {
        let turned = level("######|#@$_.#|#____#|######").transformed(symmetry);
        (turned.width(), turned.player().x(), turned.player().y())
    });
    assert_eq!(corner, [(6, 1, 1), (4, 2, 1), (6, 4, 2), (4, 1, 4), (6, 4, 1), (6, 1, 2), (4, 1, 1), (4, 2, 4)]);
}
