//! Lists a position's macro moves, each with the features that it leads to and with how much it would surprise the policy.
//!
//! A child's features follow from its parent's by differences, so no child is built until it is due.

use rand::RngExt;

use super::features::{FAR, Feature, Features, Ranking};
use super::plan::{Plan, Progress};
use super::policy::{self, Cues, Observer};
use super::position_bound::PositionBound;
use super::positions::{self, Number};
use super::strategies::{Aim, Strategy};
use super::world::{Ended, Move, World, cost};
use crate::analysis::corral::urgent_pushes;
use crate::geometry::{Direction, Fixed, Shape, cpu};
use crate::limits::{Budget, Stop};

/// In a varied run, a box on a cell counts as up to this much farther away.
const MOST_NOISE: i32 = 2;

/// On an open floor with many boxes, this many children are enough to begin with if one of them packs a box.
const ENOUGH_CHILDREN: usize = 2000;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub step: Move,
    pub key: u64,
    /// The hash of its boxes.
    sum: u64,
    pub cues: Cues,
    /// How unlikely the policy finds it, in [`BIT`](policy::BIT)s.
    pub surprise: i32,
}

pub(super) struct Guide<B> {
    pub ranking: Ranking,
    pub children: Vec<Child>,
    /// Whether those are only some of the position's.
    pub stopped_early: bool,
    strategy: &'static Strategy,
    progress: Progress<B>,
    observer: Observer<B>,
    /// The bound to the aim, unless that is the other end.
    bound: Option<PositionBound<B>>,
    /// For each bit, what a box there adds to the distance.
    noise: Vec<i32>,
}

impl<B: Fixed> Guide<B> {
    /// Making a plan may take about `effort` steps.
    pub fn new(
        world: &mut World<B>,
        strategy: &'static Strategy,
        is_varied: bool,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let other = usize::from(!strategy.pushes);
        let front = world.ends[other].front.filter(|_| strategy.aim == Aim::Front);
        let aims = front.map_or_else(|| world.ends[other].roots.clone(), |front| vec![front]);
        let (aim, poses) = (world.positions[aims[0]], (&world.tables.poses, &world.regions));
        let bound_to_front = || PositionBound::new(poses, strategy.pushes, &aim.boxes, Some(aim.player()), budget);
        let bound = front.is_some().then(bound_to_front).transpose()?;
        let progress = match strategy.plans {
            true => Progress::by_plan(Plan::find(world, &aims, is_varied, effort, budget)?),
            false => Progress::by_cells(aim.boxes),
        };
        let most = if is_varied { MOST_NOISE } else { 0 };
        let noise = (0..world.tables.board.shape.bit_count()).map(|_| world.random.random_range(0..=most)).collect();
        let ranking = Ranking::new(strategy.order, strategy.grouping);
        let (shape, masses) = (&world.tables.board.shape, &mut world.mover.masses);
        let observer = Observer::new(shape, masses, aim.boxes, strategy.plans, front.is_some());
        Ok(Self { ranking, children: Vec::new(), stopped_early: false, strategy, progress, observer, bound, noise })
    }

    /// Fills [`Self::children`], and returns the position's own key; or `None` if its boxes have no matching,
    /// or none under the ceiling. Unless it must list `all`, it may stop once it has enough.
    pub fn list(
        &mut self,
        world: &mut World<B>,
        number: Number,
        all: bool,
        budget: &Budget,
    ) -> Result<Option<u64>, Ended> {
        self.children.clear();
        self.stopped_early = false;
        let key = cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                let Some((own, has_distance)) = self.measure(world, number, budget)? else { return Ok(None) };
                self.list_children(world, number, &own, has_distance, all);
                self.rate_children();
                Ok::<_, Stop>(Some(self.ranking.key(&own)))
            },
        )?;
        for child in &self.children {
            if world.positions.may_hold(!self.strategy.pushes, child.sum) {
                world.try_to_meet(number, child.step)?;
            }
        }
        Ok(key)
    }

    /// A position's features, and whether its boxes have a matching to the aim.
    #[inline(always)]
    fn measure(
        &mut self,
        world: &mut World<B>,
        number: Number,
        budget: &Budget,
    ) -> Result<Option<(Features, bool)>, Stop> {
        let (boxes, player) = (world.positions[number].boxes, world.positions[number].player());
        let end = &mut world.ends[usize::from(self.strategy.pushes)];
        world.steps += cost::POSITION + cost::BOX * boxes.count() as u64;
        let bound = self.bound.as_mut().unwrap_or(&mut end.bound);
        let distance = bound.evaluate((&world.tables.poses, &world.regions), &boxes, player, budget)?;
        if distance.is_none() && self.bound.is_none() {
            world.positions[number].is_lost = true;
            return Ok(None);
        }
        let length = world.positions[number].length;
        if world.ceiling.is_some_and(|ceiling| length + distance.unwrap_or(0) > ceiling) {
            return Ok(None);
        }
        let mut own = Features::default();
        own[Feature::Estimate] = (length + distance.unwrap_or(0)) as i32;
        own[Feature::Left] = self.progress.evaluate(&boxes);
        own[Feature::Regions] = end.rules.shape.regions(&boxes).count() as i32;
        own[Feature::Blocks] = euler_number(&end.rules.shape, &boxes);
        own[Feature::Doomed] = self.progress.doomed(own[Feature::Left], &boxes);
        own[Feature::Distance] = as_feature(distance) + self.noise_of(&boxes);
        Ok(Some((own, distance.is_some())))
    }

    #[inline(always)]
    fn rate_children(&mut self) {
        for child in &mut self.children {
            child.surprise = -policy::score(self.strategy.pushes, &child.cues);
        }
        let total = policy::total(self.children.iter().map(|child| -child.surprise));
        self.children.iter_mut().for_each(|child| child.surprise += total);
    }

    #[inline(always)]
    fn noise_of(&self, boxes: &B) -> i32 {
        boxes.bits().map(|bit| self.noise[bit.index()]).sum()
    }

    #[inline(always)]
    fn list_children(&mut self, world: &mut World<B>, number: Number, own: &Features, has_distance: bool, all: bool) {
        let (strategy, boxes) = (self.strategy, world.positions[number].boxes);
        let end = &mut world.ends[usize::from(strategy.pushes)];
        let reach = end.rules.shape.reach(&B::single(world.positions[number].player()), &boxes);
        let moves = match strategy.pushes {
            true => urgent_pushes(&world.tables.board, &boxes, &reach),
            false => end.rules.moves(&reach, &boxes),
        };
        let parent = world.positions.parent(number).map(|parent| &world.positions[parent]);
        self.observer.enter(&end.rules, (&boxes, &reach), own, parent);
        let (sum, noise) = (positions::sum(&boxes), self.noise_of(&boxes));
        let (length, ceiling) = (world.positions[number].length, world.ceiling.unwrap_or(u32::MAX));
        let bound = self.bound.as_mut().unwrap_or(&mut end.bound);
        let mut packs = false;
        for from in B::union(&moves).bits() {
            if packs && !all && self.children.len() > ENOUGH_CHILDREN {
                self.stopped_early = true;
                return;
            }
            world.mover.stands(&end.rules, &boxes, &reach, from);
            let (stands, masses) = (world.mover.found(), &world.mover.masses);
            world.steps += cost::STAND * (2 + stands.len() as u64);
            let (origin, others) = (stands[0], boxes.without(&B::single(from)));
            let mut lifted = *own;
            lifted[Feature::Regions] -= i32::from(origin.groups);
            lifted[Feature::Blocks] -= i32::from(origin.arcs);
            self.progress.lift(from);
            self.observer.lift(masses, &origin);
            for stand in &stands[1..] {
                let (to, step) = (stand.bit, Move::new(from, stand));
                let pose = world.tables.poses.at[to.index()][stand.side.index()];
                let distance = if has_distance { bound.estimate(from, pose) } else { None };
                let estimate = length + u32::from(stand.length) + distance.unwrap_or(0);
                let mut child = lifted;
                child[Feature::Estimate] = estimate as i32;
                child[Feature::Left] = self.progress.left_with(to);
                child[Feature::Regions] += i32::from(stand.groups);
                child[Feature::Blocks] += i32::from(stand.arcs);
                child[Feature::Doomed] = self.progress.doomed_with(child[Feature::Left], &others, to);
                child[Feature::Distance] =
                    as_feature(distance) + noise + self.noise[to.index()] - self.noise[from.index()];
                let cues = self.observer.next_move(&end.rules, masses, stands, &child.less(own));
                if estimate > ceiling {
                    continue;
                }
                packs |= child[Feature::Left] < own[Feature::Left] && child[Feature::Regions] <= own[Feature::Regions];
                let sum = sum - positions::part(from) + positions::part(to);
                self.children.push(Child { step, key: self.ranking.key(&child), sum, cues, surprise: 0 });
            }
        }
    }
}

#[inline(always)]
fn as_feature(distance: Option<u32>) -> i32 {
    distance.map_or(FAR, |distance| FAR.min(distance as i32))
}

/// The regions of free floor, less the islands in them. A box adds the arcs that it touches, less one.
#[inline(always)]
fn euler_number<B: Fixed>(shape: &Shape<B>, boxes: &B) -> i32 {
    let free = shape.floor().without(boxes);
    let across = shape.step(&free, Direction::Right).and(&free);
    let down = shape.step(&free, Direction::Down).and(&free);
    let squares = shape.shift(&across, Direction::Down).and(&across);
    (free.count() + squares.count()) as i32 - (across.count() + down.count()) as i32
}
