//! Lists a position's macro moves, each with the features that it leads to.
//!
//! A child's features follow from its parent's by differences, so no child is built until it is due.

use rand::RngExt;

use super::features::{FAR, Feature, Features, Ranking};
use super::hotspots::Hotspots;
use super::plan::{Plan, Progress};
use super::position_bound::PositionBound;
use super::positions::{self, Number};
use super::strategies::{Aim, Strategy};
use super::world::{Ended, Move, World, cost};
use crate::analysis::corral::urgent_pushes;
use crate::geometry::{Bit, Direction, Fixed, Shape, cpu};
use crate::limits::{Budget, Stop};

/// In a varied run, a box on a cell counts as up to this much farther away.
const MOST_NOISE: i32 = 2;

/// On an open floor with many boxes, this many children are enough to advise on if one of them packs a box.
const ENOUGH_CHILDREN: usize = 2000;

/// The advisors, as bits. Below these two, each feature is one.
const OPENS_A_CORRAL: u16 = 1 << 8;
const LOWERS_THE_KEY: u16 = 1 << 9;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub step: Move,
    pub key: u64,
    /// The advisors that would have it go first.
    pub advisors: u16,
}

pub(super) struct Guide<B> {
    pub ranking: Ranking,
    pub children: Vec<Child>,
    strategy: &'static Strategy,
    progress: Progress<B>,
    /// The bound to the aim, unless that is the other end.
    bound: Option<PositionBound<B>>,
    /// For each bit, what a box there adds to the distance.
    noise: Vec<i32>,
    /// The children that may be positions of the other end.
    meetings: Vec<Move>,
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
        let (own, other) = (usize::from(strategy.pushes), usize::from(!strategy.pushes));
        if strategy.order.contains(&Feature::Hotspots) && world.ends[own].hotspots.is_none() {
            let (rules, live) = (&world.ends[own].rules, &world.tables.board.live);
            world.ends[own].hotspots = Some(Hotspots::new(rules, live, &mut world.routes, &mut world.mover.masses));
        }
        let front = world.ends[other].front.filter(|_| strategy.aim == Aim::Front);
        let aims = front.map_or_else(|| world.ends[other].roots.clone(), |front| vec![front]);
        let (aim, poses) = (world.positions[aims[0]], (&world.tables.poses, &world.regions));
        let bound = match (strategy.aim, front) {
            (Aim::Away, _) => {
                Some(PositionBound::new(poses, !strategy.pushes, &world.ends[other].rules.targets, None, budget)?)
            }
            (_, Some(_)) => Some(PositionBound::new(poses, strategy.pushes, &aim.boxes, Some(aim.player()), budget)?),
            (_, None) => None,
        };
        let progress = match strategy.plans {
            true => Progress::by_plan(Plan::find(world, &aims, is_varied, effort, budget)?),
            false => Progress::by_cells(aim.boxes),
        };
        let most = if is_varied { MOST_NOISE } else { 0 };
        let noise = (0..world.tables.board.shape.bit_count()).map(|_| world.random.random_range(0..=most)).collect();
        let ranking = Ranking::new(strategy.order, strategy.grouping);
        Ok(Self { ranking, children: Vec::new(), strategy, progress, bound, noise, meetings: Vec::new() })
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
        let key = cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                let Some((own, has_distance)) = self.measure(world, number, budget)? else { return Ok(None) };
                self.list_children(world, number, &own, has_distance, all);
                Ok::<_, Stop>(Some(self.ranking.key(&own)))
            },
        )?;
        self.meetings.drain(..).try_for_each(|step| world.try_to_meet(number, step))?;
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
        if let Some(hotspots) = &end.hotspots {
            own[Feature::Hotspots] = boxes.bits().map(|bit| hotspots.pairs(bit, &boxes)).sum::<i32>() / 2;
        }
        if self.strategy.order.contains(&Feature::Stuck) {
            own[Feature::Stuck] = end.deadlocks.stuck_boxes(&end.rules, &mut world.mover, &boxes, player) as i32;
        }
        own[Feature::Distance] = as_feature(self.strategy, distance) + self.noise_of(&boxes);
        Ok(Some((own, distance.is_some())))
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
        let (own_key, sum, noise) = (self.ranking.key(own), positions::sum(&boxes), self.noise_of(&boxes));
        let hotspots = end.hotspots.as_ref().filter(|_| strategy.order.contains(&Feature::Hotspots));
        let pairs = |bit: Bit, others: &B| hotspots.map_or(0, |hotspots| hotspots.pairs(bit, others));
        let asked = if strategy.asks_each {
            !(1 << Feature::Distance as u8 | 1 << Feature::Estimate as u8)
        } else {
            LOWERS_THE_KEY
        };
        let (length, ceiling) = (world.positions[number].length, world.ceiling.unwrap_or(u32::MAX));
        let minds_left = strategy.order.contains(&Feature::Left);
        let bound = self.bound.as_mut().unwrap_or(&mut end.bound);
        let mut packs = false;
        for from in B::union(&moves).bits() {
            if packs && !all && self.children.len() > ENOUGH_CHILDREN {
                return;
            }
            let stands = world.mover.stands(&end.rules, &boxes, &reach, from);
            world.steps += cost::STAND * (2 + stands.len() as u64);
            let (origin, others) = (stands[0], boxes.without(&B::single(from)));
            let mut lifted = *own;
            lifted[Feature::Regions] -= i32::from(origin.groups);
            lifted[Feature::Blocks] -= i32::from(origin.arcs);
            lifted[Feature::Hotspots] -= pairs(from, &others);
            self.progress.lift(from);
            for stand in &stands[1..] {
                let (to, step) = (stand.bit, Move::new(from, stand));
                let pose = world.tables.poses.at[to.index()][stand.side.index()];
                let distance = if has_distance { bound.estimate(from, pose) } else { None };
                let estimate = length + u32::from(stand.length) + distance.unwrap_or(0);
                if estimate > ceiling {
                    continue;
                }
                let mut child = lifted;
                child[Feature::Estimate] = estimate as i32;
                child[Feature::Left] = self.progress.left_with(to);
                child[Feature::Regions] += i32::from(stand.groups);
                child[Feature::Blocks] += i32::from(stand.arcs);
                child[Feature::Doomed] = self.progress.doomed(child[Feature::Left], &others.or(&B::single(to)));
                child[Feature::Hotspots] += pairs(to, &others);
                child[Feature::Distance] =
                    as_feature(strategy, distance) + noise + self.noise[to.index()] - self.noise[from.index()];
                let key = self.ranking.key(&child);
                let advisors = child.gains_on(own)
                    | (u16::from(origin.groups > 1) * OPENS_A_CORRAL)
                    | (u16::from(key < own_key) * LOWERS_THE_KEY);
                packs |= child[Feature::Left] < own[Feature::Left] && child[Feature::Regions] <= own[Feature::Regions];
                // No advisor undoes what is packed.
                let unpacks = minds_left && child[Feature::Left] > own[Feature::Left];
                self.children.push(Child { step, key, advisors: if unpacks { 0 } else { advisors & asked } });
                if world.positions.may_hold(!strategy.pushes, sum - positions::part(from) + positions::part(to)) {
                    self.meetings.push(step);
                }
            }
        }
    }
}

#[inline(always)]
fn as_feature(strategy: &Strategy, distance: Option<u32>) -> i32 {
    let distance = distance.map_or(FAR, |distance| FAR.min(distance as i32));
    if strategy.aim == Aim::Away { FAR - distance } else { distance }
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
