//! Unsound rules of pruning, planted in a plain search. The cases of `stress` must catch each.

use std::collections::HashSet;

use sokomill::Style;
use sokomill::bench::Protocol;
use sokomill::stress::{Cases, Demands};

use crate::shape;
use crate::support::{Boxes, Plain};

/// Whether a position counts as lost, given the cell that a box has just been pushed to.
type Rule = fn(&Plain, &Boxes, usize) -> bool;

fn has(cells: &Boxes, cell: usize) -> bool {
    cell > 0 && cells.contains(&(cell as u16))
}

fn four_in_a_line(plain: &Plain, boxes: &Boxes, pushed: usize) -> bool {
    let run = |step: isize| (1..).take_while(|far| has(boxes, pushed.wrapping_add_signed(far * step))).count();
    plain.steps[..2].iter().any(|&step| run(step) + run(-step) >= 3)
}

fn five_joined(plain: &Plain, boxes: &Boxes, pushed: usize) -> bool {
    let (mut joined, mut open) = (HashSet::new(), vec![pushed]);
    while let Some(cell) = open.pop() {
        if has(boxes, cell) && joined.insert(cell) {
            open.extend(plain.steps.map(|step| cell.wrapping_add_signed(step)));
        }
    }
    joined.len() >= 5
}

fn three_neighbours(plain: &Plain, boxes: &Boxes, pushed: usize) -> bool {
    plain.steps.iter().filter(|&&step| has(boxes, pushed.wrapping_add_signed(step))).count() >= 3
}

/// `None` if the search grows long.
fn is_solved_under(rule: Rule, plain: &Plain) -> Option<bool> {
    let (mut seen, mut open) = (HashSet::new(), vec![(plain.player, plain.boxes)]);
    while let Some((player, boxes)) = open.pop() {
        if boxes == plain.goals || seen.len() > 20_000 {
            return (boxes == plain.goals).then_some(true);
        }
        for step in plain.steps {
            let Some((player, boxes, is_push)) = plain.step(player, boxes, step) else { continue };
            let is_pruned = is_push && boxes != plain.goals && rule(plain, &boxes, player.wrapping_add_signed(step));
            if !is_pruned && seen.insert((player, boxes)) {
                open.push((player, boxes));
            }
        }
    }
    Some(false)
}

#[test]
fn each_planted_rule_loses_a_solvable_level() {
    let demands = Demands { protocol: Protocol::Xsb, solvable_only: true, optimal: false, least_boxes: 5 };
    let mut cases = Cases::new(&shape(10, 10, 6, Style::Rooms), 1, 1000, demands).unwrap();
    let mut uncaught: Vec<(&str, Rule)> =
        vec![("line", four_in_a_line), ("joined", five_joined), ("neighbours", three_neighbours)];
    for index in (1..400).step_by(2) {
        let plain = Plain::new(&cases.input(index)[0]);
        assert_ne!(is_solved_under(|_, _, _| false, &plain), Some(false));
        uncaught.retain(|&(_, rule)| is_solved_under(rule, &plain) != Some(false));
        if uncaught.is_empty() {
            return;
        }
    }
    panic!("{:?}", uncaught.iter().map(|rule| rule.0).collect::<Vec<_>>());
}
