//! Shortening, beside the exact searches.

use sokomill::{GenerateOptions, Generator, Level, Objective, Outcome, Solution, SolveOptions, Solver, Style, verify};

fn solver(objective: Objective, max_states: Option<u64>) -> Solver {
    let mut options = SolveOptions::default();
    (options.objective, options.max_states) = (objective, max_states);
    Solver::new(options)
}

fn solution(outcome: Outcome) -> Solution {
    let Outcome::Solved(solution) = outcome else { panic!("{outcome:?}") };
    solution
}

/// A depot with the long solution that it was built from.
fn depot(draw: u64) -> (Level, Solution) {
    let options = GenerateOptions::default().shaped(Style::Depot, (16, 14), 10);
    let draw = Generator::new(options, 1).unwrap().draw(draw);
    (draw.level.unwrap(), draw.built.unwrap().0)
}

const EXACT: [Objective; 4] = [Objective::Pushes, Objective::Moves, Objective::PushesMoves, Objective::MovesPushes];

#[test]
fn small_levels_end_at_their_optimum() {
    for boxes in 1..=4 {
        let mut generator = Generator::new(GenerateOptions::default().shaped(Style::Rooms, (8, 8), boxes), 1).unwrap();
        for level in (0..25).filter_map(|draw| generator.draw(draw).level) {
            for (objective, other) in EXACT.into_iter().zip(EXACT.into_iter().rev()) {
                let known = solution(solver(other, None).solve(&level).unwrap().outcome);
                let best = objective.cost(&solution(solver(objective, None).solve(&level).unwrap().outcome));
                for known in [Some(&known), None] {
                    let search = solver(objective, None).shorten(&level, known).unwrap();
                    assert!(search.is_optimal && search.lower_bound <= Some(solution(search.outcome.clone()).pushes()));
                    assert_eq!(objective.cost(&solution(search.outcome)), best, "{objective} {}", level.board());
                }
            }
        }
    }
}

#[test]
fn more_states_never_give_a_worse_solution() {
    for (draw, objective) in (0..).zip(EXACT) {
        let (level, known) = depot(draw);
        let cost = |states| {
            let shorter = solution(solver(objective, Some(states)).shorten(&level, Some(&known)).unwrap().outcome);
            assert_eq!(verify(&level, shorter.as_str()).as_ref(), Ok(&shorter));
            objective.cost(&shorter)
        };
        let costs = [objective.cost(&known), cost(1), cost(300), cost(5000), cost(40_000)];
        assert!(costs.is_sorted_by(|more, less| more >= less), "{objective}: {costs:?}");
        assert!(objective == Objective::Pushes || costs[4] < costs[0], "{objective}: {costs:?}");
    }
}

#[test]
fn a_solution_that_walks_on_after_its_last_push_is_cut() {
    let level: Level = "#######|#_@$._#|#######".parse().unwrap();
    let search = solver(Objective::Moves, Some(1)).shorten(&level, Some(&verify(&level, "lrRll").unwrap())).unwrap();
    assert_eq!(solution(search.outcome).as_str(), "R");
}
