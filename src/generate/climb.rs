//! One draw: try sites, and edit the best until it offers a start that fits.

use rustc_hash::FxHashMap;

use super::aim::{Aim, Fit};
use super::ladder::{Ladder, Survey};
use super::random::Random;
use super::site::Site;
use super::{Draw, GenerateOptions};
use crate::difficulty::Analyzer;
use crate::level::{Level, Objective};
use crate::solve::{Outcome, SolveOptions, Solver};

/// The steps of one breadth-first reverse search, without and with a band.
const QUICK_SEARCH: u64 = 20_000;
const THOROUGH_SEARCH: u64 = 400_000;

/// The states within which a start must be measured, or be passed over as too costly to label.
const PROOF_STATES: u64 = 20_000;
const MEASURE_STATES: u64 = 300_000;

/// The new sites from which each climb takes the best.
const SITES_A_CLIMB: usize = 8;

/// The edits for each cell that a climb tries after its last gain.
const PATIENCE: usize = 8;

/// In pushes: the most that one edit may lose, and what a search of twice the size costs a site's score.
const TOLERANCE: f64 = 3.0;
const THRIFT: f64 = 2.5;

/// Tables that last from draw to draw.
pub(super) struct Tools {
    ladder: Ladder,
    pushes: Solver,
    moves: Solver,
    analyzer: Analyzer,
}

impl Tools {
    pub fn new(options: &GenerateOptions) -> Self {
        // On a large floor a state costs more.
        let scale = 1 + if options.boxes > 1 { options.interior().area() as u64 / 500 } else { 0 };
        let solver = |objective, states: u64| {
            Solver::new(SolveOptions {
                objective,
                max_states: Some((states / scale).max(1000)),
                ..SolveOptions::default()
            })
        };
        Self {
            ladder: Ladder::default(),
            pushes: solver(Objective::Pushes, PROOF_STATES),
            moves: solver(Objective::Moves, MEASURE_STATES),
            analyzer: Analyzer::new(&solver(Objective::Pushes, MEASURE_STATES)),
        }
    }
}

/// The best level so far.
struct Kept {
    level: Level,
    pushes: Option<u64>,
    /// Its distance from what the draw is after.
    miss: f64,
}

#[derive(Clone, Copy)]
struct Rating {
    /// Higher is nearer to the aim.
    score: f64,
    /// What the site's breadth-first search took.
    steps: u64,
}

struct Drawing<'a> {
    options: &'a GenerateOptions,
    tools: &'a mut Tools,
    random: Random,
    steps: u64,
    /// The steps at which the draw ends.
    deadline: u64,
    kept: Option<Kept>,
}

pub(super) fn draw(options: &GenerateOptions, mut random: Random, tools: &mut Tools) -> Draw {
    let aim = Aim::new(options, &mut random);
    let mut drawing = Drawing { options, tools, random, steps: 0, deadline: Draw::MAX_STEPS, kept: None };
    match aim {
        Some(aim) => drawing.climb(&aim),
        None => drawing.take_deep_start(),
    }
    let (level, pushes) = drawing.kept.map_or((None, None), |kept| (Some(kept.level), kept.pushes));
    Draw { level, pushes, steps: drawing.steps }
}

impl Drawing<'_> {
    /// With no band: one of the deepest starts of a site, trying a few sites if the first are shallow.
    fn take_deep_start(&mut self) {
        let GenerateOptions { width, height, boxes, .. } = *self.options;
        let wanted = (width + height - 4) * 2 / 5 + 3 * (boxes - 1);
        for attempt in 1..=40 {
            if let Some(site) = self.new_site() {
                let mut survey = self.pull(&site, usize::MAX, QUICK_SEARCH);
                let exact = !survey.cut_short;
                if !exact {
                    survey = self.pull_further(boxes * ((width + height) / 3).min(20));
                }
                // Stepping back now and then gives every start a chance, which small sizes need.
                let mut rung = survey.top;
                while rung > 1 && self.random.chance(25) {
                    rung -= 1;
                }
                while rung > 0 && self.kept.as_ref().is_none_or(|kept| -(rung as f64) < kept.miss) {
                    if let Some(level) = self.level(&site, rung)
                        && let Some(pushes) =
                            if exact { Some(rung as u64) } else { self.optimum(&level, Objective::Pushes) }
                    {
                        self.keep(level, exact.then_some(pushes), -(pushes as f64));
                        break;
                    }
                    rung = if exact { rung - 1 } else { rung * 2 / 3 };
                }
            }
            if self.kept.as_ref().is_some_and(|kept| attempt >= 4 || -kept.miss >= wanted as f64) {
                return;
            }
        }
        self.climb(&Aim::anything());
    }

    /// Edits a site, keeping what is not much worse, and starts again when that stops helping.
    fn climb(&mut self, aim: &Aim) {
        let interior = self.options.interior();
        let (patience, most_edits) = (PATIENCE * interior.area(), self.options.style.most_edits(interior));
        while self.steps < self.deadline {
            let mut best: Option<(Site, Rating)> = None;
            for _ in 0..SITES_A_CLIMB {
                let Some(site) = (self.steps < self.deadline).then(|| self.new_site()).flatten() else { continue };
                let rating = self.assess(&site, aim, THOROUGH_SEARCH);
                best = best.filter(|best| best.1.score >= rating.score).or(Some((site, rating)));
            }
            let Some((mut site, mut rating)) = best else { continue };
            let (original, mut record, mut stalled) = (site.floor.clone(), rating.score, 0);
            // A climb comes back to the same sites often.
            let mut rated = FxHashMap::default();
            while stalled < patience && self.steps < self.deadline {
                stalled += 1;
                self.steps += 4 + interior.area() as u64 / 16;
                let edited = site.edited(self.options, &mut self.random);
                let Some(edited) = edited.filter(|edited| edited.floor.distance(&original) <= most_edits) else {
                    continue;
                };
                if rated.len() * interior.area() > 1 << 24 {
                    rated.clear();
                }
                // An edit that makes the search much larger is dropped before it is done.
                let most_steps = THOROUGH_SEARCH.min(500 + 2 * rating.steps);
                let new = *rated.entry(edited.clone()).or_insert_with(|| self.assess(&edited, aim, most_steps));
                if new.score >= rating.score - TOLERANCE * self.random.fraction() * self.random.fraction() {
                    (site, rating) = (edited, new);
                }
                if rating.score > record {
                    (record, stalled) = (rating.score, 0);
                }
            }
        }
    }

    /// Keeps any start of the site that fits better than those so far, and rates the site.
    fn assess(&mut self, site: &Site, aim: &Aim, most_steps: u64) -> Rating {
        let (highest, steps_before) = (aim.highest_rung(), self.steps);
        let mut survey = self.pull(site, highest, most_steps);
        let (exact, steps) = (!survey.cut_short, survey.steps);
        if !exact && most_steps < THOROUGH_SEARCH {
            return Rating { score: f64::MIN, steps };
        }
        if !exact {
            survey = self.pull_further(highest.saturating_mul(2).min(400));
        }
        // The measures tend to grow with the rung, so halve the range from the top down.
        let (mut low, mut high, mut rung, mut miss) = (1, survey.top, survey.top, f64::MAX);
        while low <= high {
            let fit = self.probe(site, rung, exact, aim);
            miss = miss.min(fit.map_or(f64::MAX, |fit| fit.miss()));
            match fit {
                Some(fit) if fit.miss() == 0.0 || exact && aim.is_on_pushes_alone() => break,
                Some(fit) if fit.short > 0.0 && !fit.above_band => low = rung + 1,
                _ => high = rung - 1,
            }
            rung = (low + high) / 2;
        }
        // Of two sites that are as near, the one with fewer states is quicker to work on.
        Rating { score: -miss - THRIFT * libm::log2((self.steps - steps_before) as f64), steps }
    }

    /// Measures a start on `rung`, and keeps it if it is the best in the bands.
    fn probe(&mut self, site: &Site, rung: usize, exact: bool, aim: &Aim) -> Option<Fit> {
        let mut fit = Fit::default();
        if let Some(target) = aim.pushes.filter(|_| exact) {
            fit.add(&target, rung as f64);
            if fit.below_band && aim.is_on_pushes_alone() {
                return Some(fit);
            }
        }
        let level = self.level(site, rung)?;
        if let Some(target) = aim.pushes.filter(|_| !exact) {
            fit.add(&target, self.optimum(&level, Objective::Pushes)? as f64);
        }
        if let Some(target) = &aim.moves {
            fit.add(target, self.optimum(&level, Objective::Moves)? as f64);
        }
        if let Some(target) = &aim.difficulty {
            let metrics = self.tools.analyzer.measure(&level).ok();
            self.steps +=
                50 + 4 * self.weight() * metrics.as_ref().and_then(|metrics| metrics.states).unwrap_or(MEASURE_STATES);
            fit.add(target, metrics?.difficulty?);
        }
        if fit.is_in_band() {
            // Once there is a level to give, getting nearer the target may take about as much work again, at most.
            let enough = fit.short == 0.0 && (fit.beyond <= 1.0 || aim.is_on_pushes_alone()) || fit.miss() < 0.5;
            let more = 30_000 + if aim.is_open() { self.steps / 8 } else { self.steps };
            self.deadline = self.deadline.min(if enough { 0 } else { self.steps + more });
            self.keep(level, exact.then_some(rung as u64), fit.miss());
        }
        Some(fit)
    }

    fn keep(&mut self, level: Level, pushes: Option<u64>, miss: f64) {
        if self.kept.as_ref().is_none_or(|kept| miss < kept.miss) {
            self.kept = Some(Kept { level, pushes, miss });
        }
    }

    fn new_site(&mut self) -> Option<Site> {
        self.steps += 10 + self.options.interior().area() as u64 / 4;
        Site::new(self.options, &mut self.random)
    }

    fn pull(&mut self, site: &Site, highest: usize, most_steps: u64) -> Survey {
        let survey = self.tools.ladder.exact(site, self.options.clear_goals, highest, most_steps);
        self.steps += 10 + survey.steps;
        survey
    }

    fn pull_further(&mut self, highest: usize) -> Survey {
        let survey = self.tools.ladder.beam(highest, &mut self.random);
        self.steps += survey.steps;
        survey
    }

    fn level(&mut self, site: &Site, rung: usize) -> Option<Level> {
        self.steps += 10 + self.options.interior().area() as u64 / 8;
        site.level(&self.tools.ladder.start(rung, &mut self.random)?, self.options, &mut self.random)
    }

    /// The steps that a forward search's state counts for.
    fn weight(&self) -> u64 {
        1 + self.options.interior().area() as u64 / 100
    }

    fn optimum(&mut self, level: &Level, objective: Objective) -> Option<u64> {
        let solver = if objective == Objective::Pushes { &mut self.tools.pushes } else { &mut self.tools.moves };
        let (outcome, expanded) = solver.count(level);
        self.steps += 50
            + expanded * self.weight() * if objective == Objective::Pushes { 2 * self.options.boxes as u64 } else { 2 };
        match outcome {
            Outcome::Solved(count) => Some(count),
            Outcome::Limit(_) => None,
            Outcome::Unsolvable => unreachable!("a start that pulls led to is solvable: {}", level.board()),
        }
    }
}
