//! The feature search and its rules against the plain search. From outside, small levels never get this far.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::{FxHashMap, FxHashSet};

use super::world::{End, World};
use super::{Turn, portfolio};
use crate::analysis::tables::Tables;
use crate::analysis::walk::Walker;
use crate::geometry::{Bit, Bitboard, Cell, Direction, Packed};
use crate::limits::{Budget, Limits};
use crate::support::{Boxes, PLAIN_STYLES, Plain, mutated};
use crate::{GenerateOptions, Generator, Level, Objective, Outcome, SolveOptions, Solver};

type Set = Packed<8>;

/// The player and the boxes, as the plain search has them.
type State = (usize, Boxes);

/// Generated levels in each style, and their mutants, as far as the tables do not settle them.
fn levels(shapes: &[(usize, usize, usize, u64)]) -> Vec<Level> {
    let (mut random, mut levels) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for (&(width, height, boxes, count), &style) in
        shapes.iter().flat_map(|shape| PLAIN_STYLES.iter().map(move |style| (shape, style)))
    {
        let options = GenerateOptions::default().shaped(style, (width, height), boxes);
        let mut generator = Generator::new(options, 3).unwrap();
        for level in (0..count).filter_map(|index| generator.draw(index).level) {
            levels.extend(mutated(&level, &mut random));
            levels.push(level);
        }
    }
    levels.retain(|level| {
        let is_matched = |budget: &mut Budget| Tables::<Set>::default().prepare(level, budget).unwrap();
        !level.has_stranded_piece() && !level.is_solved() && with_budget(is_matched)
    });
    levels
}

fn with_budget<T>(mut work: impl FnMut(&mut Budget) -> T) -> T {
    Limits::default().run(&mut (), |(), budget| Ok(work(budget)), |()| {}).0.unwrap()
}

fn world_of(level: &Level) -> World<Set> {
    with_budget(|budget| {
        let mut tables = Tables::default();
        tables.prepare(level, budget).unwrap();
        World::new(tables, 0, budget).unwrap()
    })
}

fn as_bits(world: &World<Set>, level: &Level, (player, boxes): State) -> (Set, Bit) {
    let bit = |at: usize| world.tables.board.shape.bit(Cell::new(at % (level.width() + 1), at / (level.width() + 1)));
    let boxes = boxes.iter().filter(|&&at| at != 0).map(|&at| Set::single(bit(at.into())));
    (boxes.fold(Set::default(), |all, one| all.or(&one)), bit(player))
}

/// The start and all that can be reached by a push, and whether each can be solved.
fn reachable(plain: &Plain) -> BTreeMap<State, bool> {
    let start = (plain.player, plain.boxes);
    let (mut parents, mut pending, mut pushed) =
        (FxHashMap::from_iter([(start, Vec::new())]), vec![start], vec![start]);
    while let Some(state) = pending.pop() {
        for (player, boxes, is_push) in plain.steps.iter().filter_map(|&step| plain.step(state.0, state.1, step)) {
            pending.extend((!parents.contains_key(&(player, boxes))).then_some((player, boxes)));
            parents.entry((player, boxes)).or_default().push(state);
            pushed.extend(is_push.then_some((player, boxes)));
        }
    }
    let mut solvable = FxHashSet::default();
    pending.extend(parents.keys().filter(|state| state.1 == plain.goals));
    while let Some(state) = pending.pop() {
        if solvable.insert(state) {
            pending.extend(&parents[&state]);
        }
    }
    pushed.into_iter().map(|state| (state, solvable.contains(&state))).collect()
}

/// The first rule that calls a position lost, in one direction of play. The rules learn as they are asked.
fn objection(world: &mut World<Set>, pushes: bool, (boxes, player): (Set, Bit)) -> Option<&'static str> {
    let (End { rules, deadlocks, .. }, mover) = (&mut world.ends[usize::from(pushes)], &mut world.mover);
    let reach = rules.shape.reach(&Set::single(player), &boxes);
    match () {
        () if rules.is_frozen(&boxes) => Some("frozen"),
        () if deadlocks.is_newly_lost(0, &boxes, player) => Some("pattern"),
        () if deadlocks.is_walled_off(rules, &mut mover.masses, &boxes, &reach) => Some("walled"),
        () if boxes.bits().any(|moved| deadlocks.has_lost_corral(rules, &boxes, moved, &reach)) => Some("fence"),
        () if with_budget(|budget| deadlocks.has_lost_subset(rules, mover, (&boxes, player), 100, budget)) => {
            Some("subset")
        }
        () => None,
    }
}

/// Lets the rules learn from boxes that are set down at random. Notes which rules spoke.
fn teach(world: &mut World<Set>, random: &mut ChaCha8Rng, used: &mut BTreeSet<(bool, &'static str)>) {
    let floor: Vec<_> = world.tables.board.shape.floor().bits().collect();
    let live: Vec<_> = world.tables.board.live.bits().collect();
    for pushes in [false, true].repeat(60) {
        let boxes = live.sample(random, world.tables.count).fold(Set::default(), |all, &bit| all.or(&Set::single(bit)));
        if let Some(&player) = floor.choose(random).filter(|&&player| !boxes.contains(player)) {
            used.extend(objection(world, pushes, (boxes, player)).map(|rule| (pushes, rule)));
        }
    }
}

#[test]
fn no_rule_loses_a_position_that_the_plain_search_can_solve() {
    let (mut random, mut used) = (ChaCha8Rng::seed_from_u64(2), BTreeSet::new());
    for level in levels(&[(8, 7, 2, 10), (7, 7, 3, 12), (7, 6, 4, 12), (6, 6, 5, 8)]) {
        let mut world = world_of(&level);
        teach(&mut world, &mut random, &mut used);
        for (state, is_solvable) in reachable(&Plain::new(&level)) {
            let position = as_bits(&world, &level, state);
            let ahead = objection(&mut world, true, position);
            assert!(!is_solvable || ahead.is_none(), "{ahead:?} at {state:?} in {}", level.board());
            // Pulls lead from here back to the start. They are never asked about a box that can reach no goal.
            if position.0.without(&world.tables.board.live).is_empty() {
                assert_eq!(objection(&mut world, false, position), None, "pulling at {state:?} in {}", level.board());
            }
        }
    }
    assert_eq!(used.len(), 10, "each of five rules in both directions: {used:?}");
}

#[test]
fn no_rule_loses_a_position_along_the_solution_of_a_large_level() {
    let (mut random, mut positions) = (ChaCha8Rng::seed_from_u64(3), 0);
    let mut solver = Solver::new(SolveOptions { objective: Objective::Any, ..SolveOptions::default() });
    let crowded = include_str!("../../../tests/library/crowded.txt").lines().map(|board| board.parse().unwrap());
    for level in levels(&[(14, 12, 8, 3)]).into_iter().chain(crowded) {
        let Outcome::Solved(solution) = solver.solve(&level).unwrap().outcome else { continue };
        let (mut world, plain) = (world_of(&level), Plain::new(&level));
        teach(&mut world, &mut random, &mut BTreeSet::new());
        let mut state = (plain.player, plain.boxes);
        for letter in solution.to_string().to_lowercase().chars() {
            let (player, boxes, _) = plain.step(state.0, state.1, plain.steps["urdl".find(letter).unwrap()]).unwrap();
            state = (player, boxes);
            let position = as_bits(&world, &level, state);
            assert_eq!(
                [true, false].map(|pushes| objection(&mut world, pushes, position)),
                [None; 2],
                "{}",
                level.board()
            );
            positions += 1;
        }
    }
    assert!(positions > 1000);
}

/// For each cell that the box on `from` can be pushed to while the others stay, the fewest pushes.
fn plain_stands(plain: &Plain, from: usize) -> BTreeMap<usize, u16> {
    let (mut fewest, mut seen) = (BTreeMap::new(), FxHashSet::default());
    let mut pending = VecDeque::from([(plain.player, plain.boxes, from, 0)]);
    while let Some((player, boxes, at, pushes)) = pending.pop_front() {
        if seen.insert((player, at)) {
            fewest.entry(at).or_insert(pushes);
            for step in plain.steps {
                match plain.step(player, boxes, step) {
                    Some((to, _, false)) => pending.push_front((to, boxes, at, pushes)),
                    Some((to, moved, true)) if to == at => {
                        pending.push_back((to, moved, at.wrapping_add_signed(step), pushes + 1))
                    }
                    _ => {}
                }
            }
        }
    }
    fewest
}

#[test]
fn macro_moves_are_the_plain_pushes_of_one_box_that_keep_it_alive() {
    let mut compared = 0;
    for level in levels(&[(9, 9, 3, 10), (12, 10, 6, 6)]) {
        let (mut world, plain) = (world_of(&level), Plain::new(&level));
        let (boxes, player) = as_bits(&world, &level, (plain.player, plain.boxes));
        for from in plain.boxes.into_iter().filter(|&at| at != 0).map(usize::from) {
            let bit = |at| as_bits(&world, &level, (at, plain.boxes)).1;
            let expected: BTreeMap<_, _> =
                plain_stands(&plain, from).into_iter().map(|(at, pushes)| (bit(at).0, pushes)).collect();
            let (from, rules) = (bit(from), &world.ends[1].rules);
            let stands = world.mover.stands(rules, &boxes, &rules.shape.reach(&Set::single(player), &boxes), from);
            let found: BTreeMap<_, _> =
                stands.iter().rev().map(|stand| (stand.bit.0, stand.length)).chain([(from.0, 0)]).collect();
            // A way to a goal is never cut. Elsewhere the shortest way may end on the wrong side of the box.
            assert!(
                found.iter().all(|(at, pushes)| expected.get(at).is_some_and(|fewest| fewest <= pushes)),
                "{}",
                level.board()
            );
            for goal in rules.targets.bits() {
                assert_eq!(found.get(&goal.0), expected.get(&goal.0), "{}", level.board());
            }
            compared += found.len();
        }
    }
    assert!(compared > 3000);
}

#[test]
fn masses_agree_with_flooding_whichever_box_is_lifted() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for level in levels(&[(16, 14, 1, 2)]) {
        let World { tables, mut mover, .. } = world_of(&level);
        let (shape, masses) = (&tables.board.shape, &mut mover.masses);
        for density in [0.1, 0.25, 0.4] {
            let mut boxes = Set::default();
            shape.floor().bits().for_each(|bit| boxes.add_if(bit, random.random_bool(density)));
            masses.set_boxes(&boxes);
            for lifted in boxes.bits() {
                masses.lift(lifted);
                let others = boxes.without(&Set::single(lifted));
                let free = shape.floor().without(&others);
                for bit in free.bits().filter(|_| random.random_bool(0.2)) {
                    let (groups, alone) = (masses.groups(bit), Set::single(bit));
                    let beside = |side| shape.step(&alone, side).and(&free);
                    for side in Direction::ALL {
                        let region = shape.reach(&beside(side), &others.or(&alone));
                        let joined = Direction::ALL.into_iter().filter(|&other| !beside(other).and(&region).is_empty());
                        assert!(groups.of(side).iter().eq(joined), "{}", level.board());
                    }
                }
            }
        }
    }
}

/// The pushes of what the feature search alone finds in `turns`, once replayed; `Some(None)` if it has a proof.
fn alone(level: &Level, variant: u64, ceiling: Option<u64>, turns: usize) -> Option<Option<u64>> {
    with_budget(|budget| {
        let mut features = portfolio(level, variant, budget).unwrap().unwrap();
        ceiling.into_iter().for_each(|ceiling| features.set_ceiling(ceiling));
        (0..turns).find_map(|_| match features.turn(budget).unwrap() {
            Turn::Solved(pushes) => {
                let letters = Walker::default().moves_for(level, &pushes).unwrap();
                Some(Some(crate::verify::verify_letters(level, letters).unwrap().pushes()))
            }
            Turn::Unsolvable => Some(None),
            Turn::Open => None,
        })
    })
}

#[test]
fn each_strategy_agrees_with_the_plain_search() {
    let mut unsolvable = 0;
    for (variant, level) in (0..13).cycle().zip(levels(&[(8, 7, 2, 40), (7, 7, 3, 60), (7, 6, 4, 60), (6, 6, 5, 40)])) {
        let fewest = Plain::new(&level).optimum(Objective::Pushes).map(|cost| cost.0);
        let found = alone(&level, variant, None, usize::MAX).unwrap();
        assert!(found >= fewest && found.is_some() == fewest.is_some(), "{found:?} on {}", level.board());
        unsolvable += usize::from(found.is_none());
    }
    assert!(unsolvable > 30);
}

#[test]
fn detours_and_ceilings_keep_to_the_optimum() {
    // A short search does not call on the feature search.
    let mut exact = Solver::new(SolveOptions { max_states: Some(20_000), ..SolveOptions::default() });
    let (mut raised, mut met) = (0, 0);
    let levels = levels(&[(7, 7, 5, 20), (9, 9, 6, 12), (10, 9, 8, 4)]);
    for level in &levels {
        let Outcome::Solved(fewest) = exact.optimum(level).unwrap() else { continue };
        let bounds = [0, 5, 2000].map(|most| {
            with_budget(|budget| portfolio(level, 0, budget).unwrap().unwrap().bound(most, budget).unwrap().pushes)
        });
        assert!(bounds.iter().all(|&least| u64::from(least) <= fewest), "{bounds:?} on {}", level.board());
        raised += usize::from(bounds[2] > bounds[0]);
        let found = alone(level, 0, Some(fewest), 4);
        assert!(found.is_none() || found == Some(Some(fewest)), "{}", level.board());
        met += usize::from(found.is_some());
        assert_eq!(alone(level, 0, Some(fewest - 1), 2), None, "{}", level.board());
    }
    assert!(raised > 10 && met > levels.len() / 2, "{raised} and {met} of {}", levels.len());
}
