//! The measures against their definitions, written out plainly.

use std::collections::{BTreeSet, HashMap, VecDeque};

use sokomill::{Analyzer, Level, Limit, Metrics, Outcome, SolveOptions, Solver};

use crate::support::{Boxes, Plain};
use crate::{level, orientations, sample};

const FAR: u64 = 1 << 20;

#[derive(Clone, Copy)]
struct Push {
    from: usize,
    to: usize,
    child: usize,
}

struct Graph {
    plain: Plain,
    /// From each goal, the distance of each cell.
    distances: Vec<HashMap<usize, u64>>,
    states: Vec<(Boxes, BTreeSet<usize>)>,
    pushes: Vec<Vec<Push>>,
    left: Vec<u64>,
}

fn cells(boxes: &Boxes) -> impl Iterator<Item = usize> {
    boxes.iter().filter(|&&cell| cell > 0).map(|&cell| usize::from(cell))
}

/// The least cost from `start` to each state, where `edges` gives successors with their costs.
fn costs<S: Copy + Eq + std::hash::Hash>(start: S, edges: impl Fn(S) -> Vec<(S, u64)>) -> HashMap<S, u64> {
    let (mut costs, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(state) = queue.pop_front() {
        for (next, price) in edges(state) {
            if costs[&state] + price < *costs.get(&next).unwrap_or(&FAR) {
                costs.insert(next, costs[&state] + price);
                queue.push_back(next);
            }
        }
    }
    costs
}

impl Graph {
    fn new(level: &Level) -> Self {
        let plain = Plain::new(level);
        let is_open = |at: usize, step: isize| plain.text[at.wrapping_add_signed(step)] != b'#';
        let pulls = |at: usize| {
            plain
                .steps
                .iter()
                .filter(|&&step| is_open(at, step) && is_open(at, 2 * step))
                .map(|&step| (at.wrapping_add_signed(step), 1))
                .collect()
        };
        let distances: Vec<_> = cells(&plain.goals).map(|goal| costs(goal, pulls)).collect();
        let steps =
            |player, boxes| plain.steps.iter().filter_map(|&step| plain.step(player, boxes, step)).collect::<Vec<_>>();
        let region = |player, boxes| {
            costs(player, |at| steps(at, boxes).iter().filter(|step| !step.2).map(|step| (step.0, 0)).collect())
                .into_keys()
                .collect::<BTreeSet<_>>()
        };
        let (mut states, mut pushes) = (vec![(plain.boxes, region(plain.player, plain.boxes))], Vec::new());
        let mut numbers = HashMap::from([(states[0].clone(), 0)]);
        while let Some((boxes, reach)) = states.get(pushes.len()).cloned() {
            let mut found = Vec::new();
            for &player in reach.iter().filter(|_| boxes != plain.goals) {
                for (from, after, _) in steps(player, boxes).into_iter().filter(|step| step.2) {
                    let (to, state) = (2 * from - player, (after, region(from, after)));
                    if distances.iter().any(|distances| distances.contains_key(&to)) {
                        let child = *numbers.entry(state.clone()).or_insert(states.len());
                        states.extend((child == states.len()).then_some(state));
                        found.push(Push { from, to, child });
                    }
                }
            }
            pushes.push(found);
        }
        let mut left: Vec<_> = states.iter().map(|state| if state.0 == plain.goals { 0 } else { FAR }).collect();
        for distance in 0..200 {
            for state in 0..left.len() {
                if left[state] == FAR && pushes[state].iter().any(|push: &Push| left[push.child] == distance) {
                    left[state] = distance + 1;
                }
            }
        }
        Self { plain, distances, states, pushes, left }
    }

    fn nearest(&self, cell: usize) -> u64 {
        self.distances.iter().filter_map(|distances| distances.get(&cell).copied()).min().unwrap_or(FAR)
    }

    fn matching(&self, boxes: &[usize], taken: u32) -> u64 {
        let Some((first, rest)) = boxes.split_first() else { return 0 };
        let free = (0..self.distances.len()).filter(|goal| taken >> goal & 1 == 0);
        free.map(|goal| self.distances[goal].get(first).unwrap_or(&FAR) + self.matching(rest, taken | 1 << goal))
            .min()
            .unwrap()
    }

    fn estimate(&self, state: usize) -> Option<u64> {
        let mut stuck: Vec<_> = cells(&self.states[state].0).collect();
        let matching = self.matching(&stuck, 0);
        let is_loose = |stuck: &[usize], at: usize| {
            self.plain.steps.iter().map(|&step| (at.wrapping_add_signed(-step), at.wrapping_add_signed(step))).any(
                |(behind, to)| {
                    self.plain.text[behind] != b'#'
                        && self.nearest(to) < FAR
                        && !stuck.contains(&behind)
                        && !stuck.contains(&to)
                },
            )
        };
        while let Some(loose) = stuck.iter().position(|&at| is_loose(&stuck, at)) {
            stuck.remove(loose);
        }
        (matching < FAR && stuck.iter().all(|&at| self.nearest(at) == 0)).then_some(matching)
    }

    fn lasts(&self, state: usize, pushes: u32) -> bool {
        self.estimate(state).is_some()
            && (pushes == 0 || self.pushes[state].iter().any(|push| self.lasts(push.child, pushes - 1)))
    }

    /// The least cost of a solution, where `price` gets the state, the last push's cells and the next push.
    fn cheapest(&self, price: impl Fn(usize, (usize, usize), &Push) -> u64) -> Option<u64> {
        let edges = |(state, last): (usize, _)| {
            let live = self.pushes[state].iter().filter(|push| self.left[push.child] < FAR);
            live.map(|push| ((push.child, (push.from, push.to)), price(state, last, push))).collect()
        };
        costs((0, (0, 0)), edges)
            .into_iter()
            .filter(|((state, _), _)| self.left[*state] == 0)
            .map(|(_, cost)| cost)
            .min()
    }

    fn losing_chances(&self, counts: impl Fn(&Push) -> bool) -> Option<u64> {
        self.cheapest(|state, _, _| {
            self.pushes[state].iter().filter(|push| self.left[push.child] == FAR && counts(push)).count() as u64
        })
    }

    fn optimal_solutions(&self, state: usize) -> f64 {
        let onward = self.pushes[state].iter().filter(|push| self.left[push.child] < self.left[state]);
        f64::from(self.left[state] == 0) + onward.map(|push| self.optimal_solutions(push.child)).sum::<f64>()
    }

    /// The simulated player's chance from `state`, having last pushed the box on `last`.
    fn chance(&self, state: usize, last: usize, setbacks: i32, known: &mut HashMap<(usize, usize, i32), f64>) -> f64 {
        if setbacks < 0 || self.left[state] == FAR || self.left[state] == 0 {
            return f64::from(setbacks >= 0 && self.left[state] == 0);
        }
        if let Some(&chance) = known.get(&(state, last, setbacks)) {
            return chance;
        }
        let (mut total, mut won) = (0.0, 0.0);
        for push in &self.pushes[state] {
            let Some(after) = self.estimate(push.child) else { continue };
            let change = (after as f64 - self.estimate(state).unwrap() as f64).min(3.0);
            let weight = (-change + if push.from == last && self.nearest(last) > 0 { 1.5 } else { 0.0 }).exp();
            total += weight;
            won += weight
                * self.chance(
                    push.child,
                    push.to,
                    setbacks - i32::from(self.left[push.child] > self.left[state]),
                    known,
                );
        }
        known.insert((state, last, setbacks), won / total);
        won / total
    }
}

fn measure(level: &Level) -> Metrics {
    Analyzer::new(&Solver::new(SolveOptions::default())).measure(level).unwrap()
}

#[test]
fn every_measure_meets_its_definition() {
    let mut traps = 0;
    for level in [sample(9, 8, 1, 4), sample(7, 7, 2, 6), sample(7, 6, 3, 4), sample(6, 6, 5, 1)].concat() {
        let (graph, metrics, board) = (Graph::new(&level), measure(&level), level.board());
        let live = graph.left.iter().filter(|&&left| left < FAR).count() as u64;
        if level
            .tiles()
            .enumerate()
            .any(|(at, tile)| tile as u8 > 1 && !level.is_floor(at % level.width(), at / level.width()))
        {
            continue;
        }
        assert_eq!((metrics.states, metrics.live_states), (Some(graph.left.len() as u64), Some(live)), "{board}");
        if live == 0 {
            assert_eq!((metrics.dead_fraction, metrics.box_changes, metrics.challenge), (Some(1.0), None, None));
            continue;
        }
        let depths = costs(0, |state: usize| graph.pushes[state].iter().map(|push| (push.child, 1)).collect());
        let optimal_at = |depth| {
            depths.iter().filter(|&(&state, &at)| at == depth && at + graph.left[state] == graph.left[0]).count()
        };
        let expected = [
            graph.cheapest(|_, last, push| u64::from(last.1 != push.from)),
            graph.cheapest(|_, last, push| u64::from(last.1 != push.from || last.0 + push.to != 2 * push.from)),
            graph.estimate(0).map(|estimate| graph.left[0] - estimate),
            Some((0..=graph.left[0]).filter(|&depth| optimal_at(depth) == 1).count() as u64),
            graph.losing_chances(|push| graph.lasts(push.child, 5)),
            graph.losing_chances(|push| graph.nearest(push.to) < graph.nearest(push.from)),
        ];
        assert_eq!(
            [metrics.box_changes, metrics.box_lines, metrics.detour, metrics.bottlenecks, metrics.traps, metrics.lures],
            expected,
            "{board}"
        );
        assert!(
            (metrics.surprise.unwrap() + graph.chance(0, 0, 15, &mut HashMap::new()).log2()).abs() < 1e-6,
            "{board}"
        );
        assert!((metrics.optimal_solutions.unwrap() - graph.optimal_solutions(0).log2()).abs() < 1e-9, "{board}");
        let quick = Graph::new(&level.tidied()).chance(0, 0, 2, &mut HashMap::new());
        assert!((metrics.quick_surprise.unwrap() + quick.log2()).abs() < 1e-6, "{board}");
        traps += metrics.traps.unwrap();
    }
    assert!(traps > 0);
}

#[test]
fn the_score_depends_on_the_level_alone() {
    let score = |level: &Level| measure(level).challenge;
    for level in sample(9, 8, 3, 3) {
        assert!(orientations(&level).iter().all(|turned| score(turned) == score(&level)));
    }
}

#[test]
fn nooks_change_no_challenge() {
    let mut changed = 0;
    for level in [sample(9, 8, 1, 10), sample(9, 8, 2, 20), sample(8, 8, 3, 20), sample(20, 5, 2, 5)].concat() {
        let (plain, tidy) = (measure(&level), measure(&level.tidied()));
        assert_eq!(plain.challenge, tidy.challenge, "{}", level.board());
        changed += usize::from(plain.states != tidy.states && plain.challenge.is_some());
    }
    assert!(changed > 10, "{changed}");
}

#[test]
fn one_push_is_no_challenge_in_any_room() {
    let hall = measure(&level("#########|#_______#|#_#___#_#|#__@$.__#|#_#___#_#|#_______#|#########"));
    assert!(hall.challenge < Some(0.5), "{hall:?}");
}

#[test]
fn solutions_are_counted_beyond_any_integer() {
    // Two boxes in lanes of their own, with 100 pushes each, can take turns in C(200, 100) ways.
    let (wall, gap) = ("#".repeat(104), "_".repeat(99));
    let lanes = level(&format!("{wall}|#@${gap}.#|#_{}|#_${gap}.#|{wall}", "#".repeat(102)));
    let ways: f64 = (1..=100).map(|k| (f64::from(100 + k) / f64::from(k)).log2()).sum();
    assert!((measure(&lanes).optimal_solutions.unwrap() - ways).abs() < 1e-6);
}

#[test]
fn the_score_does_not_saturate() {
    // At every step along a lane the player is tempted aside, so surprise grows in step with its length.
    // The longer lane's chance is too small to be computed in plain numbers.
    let lane = |length: usize| {
        let row = |start: &str, end: &str| format!("#{start}{}{end}#", "_".repeat(length));
        let wall = "#".repeat(length + 6);
        let (free, start) = (row("__", "__"), row("@$", "_."));
        measure(&level(&[&wall, &free, &free, &start, &free, &free, &wall].map(String::as_str).join("|")))
    };
    let (long, longer) = (lane(1000), lane(2000));
    let growth = longer.surprise.unwrap() / long.surprise.unwrap();
    assert!(
        longer.surprise > Some(700.0) && (1.9..2.2).contains(&growth) && longer.challenge > long.challenge,
        "{long:?} {longer:?}"
    );
}

#[test]
fn the_rooms_own_measures() {
    // Of the three loose walls, two touch at a corner; a fourth touches the outer wall at one.
    let metrics = measure(&level("##########|##_______#|#_#___#__#|#_@$.__#_#|#___#____#|#________#|##########"));
    assert_eq!(metrics.islands, Some(2));
    assert_eq!(measure(&level("######|#@$_.#|######")).dead_cell_fraction, Some(0.25));
}

#[test]
fn past_a_limit_nothing_is_guessed() {
    let mut options = SolveOptions::default();
    options.max_states = Some(2);
    assert_eq!(Analyzer::new(&Solver::new(options)).measure(&level("######|#@$_.#|######")), Err(Limit::States));
}

#[test]
fn the_measures_without_a_graph_are_those_with_one() {
    let mut solver = Solver::new(SolveOptions::default());
    for level in [sample(9, 8, 1, 5), sample(9, 8, 3, 5), sample(6, 6, 5, 2)].concat() {
        let pushes = if let Outcome::Solved(pushes) = solver.optimum(&level).unwrap() { Some(pushes) } else { None };
        let [quick, full] = [Analyzer::new(&solver).measure_without_graph(&level, pushes), measure(&level)]
            .map(|metrics| (metrics.detour, metrics.islands, metrics.dead_cell_fraction));
        assert_eq!(quick, full, "{}", level.board());
    }
}
