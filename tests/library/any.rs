//! Large levels, and why a level is unsolvable.

use std::time::Duration;

use sokomill::batch::{Batch, LabelOptions};
use sokomill::format::{Record, Status};
use sokomill::{Level, Limit, Objective, Outcome, Proof, Search, SolveOptions, Solver};

use crate::hall::hall;
use crate::level;

/// The boxes stand in one another's way, and the goals must be filled in order.
const WAREHOUSE: &str = include_str!("warehouse.xsb");

fn search(level: &Level, objective: Objective, change: impl FnOnce(&mut SolveOptions)) -> Search {
    let mut options = SolveOptions::default();
    options.objective = objective;
    change(&mut options);
    Solver::new(options).solve(level).unwrap()
}

fn pushes(search: &Search) -> u64 {
    let Outcome::Solved(solution) = &search.outcome else { panic!("{:?}", search.outcome) };
    solution.pushes()
}

#[test]
fn it_solves_what_the_optimal_search_cannot() {
    let within = |options: &mut SolveOptions| options.max_states = Some(10_000);
    assert_eq!(search(&level(WAREHOUSE), Objective::Pushes, within).outcome, Outcome::Limit(Limit::States));
    for level in crate::orientations(&level(WAREHOUSE)) {
        let found = search(&level, Objective::Any, within);
        let least = found.lower_bound.unwrap();
        assert!((least..least * 3 / 2).contains(&pushes(&found)), "{} for {least}", pushes(&found));
    }
}

/// The sides reach each width of bitboard, and the last has 225 boxes.
#[test]
fn halls_of_every_size() {
    for side in [3, 5, 7, 10, 15] {
        let found = search(&hall(side), Objective::Any, |_| {});
        assert!(pushes(&found) < found.lower_bound.unwrap() * 5 / 4, "{side}");
    }
}

#[test]
fn a_solution_as_short_as_the_bound_proves_an_optimum() {
    let least = search(&hall(5), Objective::Any, |_| {}).lower_bound;
    let found = search(&hall(5), Objective::Pushes, |options| options.max_states = Some(200_000));
    assert_eq!(Some(pushes(&found)), least);
}

#[test]
fn each_limit_holds_and_leaves_a_bound() {
    type Change = fn(&mut SolveOptions);
    let limited: [(Limit, Change); 3] = [
        (Limit::States, |options| options.max_states = Some(100)),
        (Limit::Memory, |options| options.memory = 1 << 20),
        (Limit::Time, |options| options.time_limit = Some(Duration::from_nanos(1))),
    ];
    let solved = pushes(&search(&hall(10), Objective::Any, |_| {}));
    for (limit, change) in limited {
        let found = search(&hall(10), Objective::Any, change);
        assert_eq!(found.outcome, Outcome::Limit(limit));
        assert!(found.lower_bound.unwrap() <= solved);
        assert!(limit != Limit::States || found.expanded == 100 && found.lower_bound > Some(1000));
    }
}

fn labelled(levels: &[Level], threads: usize, max_states: Option<u64>) -> Vec<Record> {
    let (mut options, mut rows) = (LabelOptions::default(), Vec::new());
    (options.solve.objective, options.solve.max_states) = (Objective::Any, max_states);
    let keep = |row| {
        rows.push(row);
        Ok(())
    };
    Batch::new().threads(threads).label(levels.to_vec(), &options, keep).unwrap();
    rows
}

#[test]
fn a_limit_on_states_gives_the_same_rows_on_any_number_of_threads() {
    let levels = [crate::orientations(&level(WAREHOUSE)), vec![hall(10)]].concat();
    let [one, four] = [1, 4].map(|threads| {
        let rows = labelled(&levels, threads, Some(50_000)).into_iter();
        rows.map(|row| (row.solution, row.expanded, row.lower_bound)).collect::<Vec<_>>()
    });
    assert_eq!(one, four);
}

#[test]
fn spare_threads_help_and_then_end() {
    let level = hall(13);
    let rows = labelled(std::slice::from_ref(&level), 3, None);
    assert_eq!(rows[0].status, Some(Status::Solved));
    assert!(sokomill::verify(&level, rows[0].solution.as_ref().unwrap()).is_ok());
}

#[test]
fn each_kind_of_proof_is_named_under_every_objective() {
    let cases = [
        ("#######|#$_@_.#|#_$_._#|#######", "the box at row 2, column 2 can reach no goal"),
        ("#####|#@.$#|#####", "the box at row 2, column 4 can reach no goal"),
        ("########|#@$$.#.#|########", "no box can reach the goal at row 2, column 7"),
        (
            "########|#._$$_.#|#__@___#|########",
            "2 boxes are frozen, not all on goals: at row 2, column 4 and row 2, column 5",
        ),
        ("########|#._$_$_#|#__@___#|#___.__#|########", "there is no matching that gives each box a goal of its own"),
        ("#########|#@$_$_..#|#########", "a complete search found no solution"),
    ];
    for (&objective, (board, words)) in Objective::ALL.iter().flat_map(|objective| cases.map(|case| (objective, case)))
    {
        let found = search(&level(board), objective, |_| {});
        assert_eq!((found.proof.as_ref().map(Proof::to_string).as_deref(), found.lower_bound), (Some(words), None));
    }
}
