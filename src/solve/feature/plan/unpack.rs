//! Plays back from the aim, and takes a box off the board as soon as it can get to a cell of the other end: a source.
//!
//! With ever fewer boxes in the way this is far easier than the level. Where no box can get to a source, one is parked.

use rand::RngExt;
use rustc_hash::FxHashSet;

use crate::analysis::macro_moves::Stand;
use crate::analysis::pose::{Pose, Quad};
use crate::geometry::{Bit, Fixed, Shape};
use crate::limits::{BigVec, Budget, Stop};
use crate::solve::feature::positions::Number;
use crate::solve::feature::queues::{Group, Queues};
use crate::solve::feature::world::{End, World, cost};

/// A source that is nearer than this many moves may lie in the goal room itself, so getting there tells nothing.
const LEAST_WAY_TO_A_SOURCE: u16 = 6;

/// Only this many of a position's ways to park are queued.
const MOST_CHILDREN: usize = 200;

/// In a varied plan, a cell counts as up to this much farther away.
const MOST_NOISE: u64 = 7;

/// The boxes that are still on the board.
#[derive(Clone, Copy)]
struct Remainder<B> {
    boxes: B,
    /// The sources that have had their box.
    used: B,
    player: Bit,
    parent: Option<u32>,
    regions: i32,
    /// The change in [`Blocks`](crate::solve::feature::features::Feature::Blocks) since the aim.
    blocks: i32,
}

/// What does not change during a search.
pub(super) struct Unpacking<B> {
    aims: Vec<Number>,
    full: B,
    sources: B,
    /// For each bit, the steps to the nearest source and to the nearest cell of the aim, and some noise.
    to_sources: Vec<u64>,
    to_aim: Vec<u64>,
    noise: Vec<u64>,
    /// The choices that vary from plan to plan.
    clears_before_opening: bool,
    takes_far_sources: bool,
    takes_far_boxes: bool,
}

struct Search<'a, B> {
    unpacking: &'a Unpacking<B>,
    /// The index of the aim's end.
    end: usize,
    nodes: BigVec<Remainder<B>>,
    /// By the moves on the way that no advisor named, then by key.
    queues: Queues<(u32, u64, u32)>,
    seen: FxHashSet<(B, u32)>,
    quads: Vec<Quad>,
    /// Each with its key, and whether it opens a corral.
    children: Vec<(u64, bool, Remainder<B>)>,
}

impl<B: Fixed> Unpacking<B> {
    pub fn new(world: &mut World<B>, aims: &[Number], is_varied: bool) -> Self {
        let (aim, random) = (world.positions[aims[0]], &mut world.random);
        let rules = &world.ends[usize::from(aim.pushed)].rules;
        let sources = rules.targets.without(&aim.boxes);
        let most = if is_varied { MOST_NOISE } else { 0 };
        Self {
            aims: aims.to_vec(),
            full: aim.boxes,
            sources,
            to_sources: steps_from(&rules.shape, sources),
            to_aim: steps_from(&rules.shape, aim.boxes),
            noise: (0..rules.shape.bit_count()).map(|_| random.random_range(0..=most)).collect(),
            clears_before_opening: is_varied && random.random(),
            takes_far_sources: is_varied && random.random(),
            takes_far_boxes: is_varied && random.random(),
        }
    }

    /// `cells`, starting with those farthest from the sources.
    pub fn farthest_first(&self, cells: &B) -> Vec<Bit> {
        let mut bits: Vec<_> = cells.bits().collect();
        bits.sort_by_key(|bit| std::cmp::Reverse(self.to_sources[bit.index()]));
        bits
    }

    /// The sets of boxes from the aim to the emptiest board that about `effort` steps find.
    pub fn search(&self, world: &mut World<B>, effort: u64, budget: &mut Budget) -> Result<Vec<B>, Stop> {
        let mut search = Search {
            unpacking: self,
            end: usize::from(world.positions[self.aims[0]].pushed),
            nodes: BigVec::default(),
            queues: Queues::new(),
            seen: FxHashSet::default(),
            quads: vec![[Pose::NONE; 4]; self.full.count().div_ceil(4)],
            children: Vec::new(),
        };
        let regions = world.tables.board.shape.regions(&self.full).count() as i32;
        for &aim in &self.aims {
            let player = world.positions[aim].player();
            let root = Remainder { boxes: self.full, used: B::default(), player, parent: None, regions, blocks: 0 };
            search.add(Group::MAX, 0, 0, root);
        }
        let best = search.run(world, effort, budget)?;
        let nodes = std::iter::successors(Some(&search.nodes[best]), |node| Some(&search.nodes[node.parent? as usize]));
        let mut line: Vec<_> = nodes.map(|node| node.boxes).collect();
        line.reverse();
        Ok(line)
    }

    /// Fewer boxes come first, and then fewer regions and fewer boxes on the aim, in either order.
    fn group(&self, node: &Remainder<B>) -> Group {
        let (regions, packed) = (node.regions as u64, node.boxes.and(&self.full).count() as u64);
        let (first, second) = if self.clears_before_opening { (packed, regions) } else { (regions, packed) };
        (node.boxes.count() as u64) << 48 | first << 36 | second << 24
    }

    /// Of the boxes that can be taken off, a parked one goes first, and then the one that leaves the fewest regions.
    fn removal_key(&self, from: Bit, child: &Remainder<B>) -> u64 {
        let distance = self.to_sources[from.index()];
        let place = if self.takes_far_boxes { (1 << 16) - distance } else { distance };
        u64::from(self.full.contains(from)) << 40 | (child.regions as u64) << 20 | (place + self.noise[from.index()])
    }

    /// Within its group, the best parking blocks least, and is farthest from the aim.
    fn parking_key(&self, from: Bit, to: Bit, child: &Remainder<B>) -> u64 {
        let nearness =
            (2048 + self.to_aim[from.index()] + self.noise[to.index()]).saturating_sub(self.to_aim[to.index()]);
        self.group(child) | ((child.blocks + 2048).clamp(0, 4095) as u64) << 12 | nearness.min(4095)
    }
}

impl<B: Fixed> Search<'_, B> {
    fn add(&mut self, group: Group, weight: u32, key: u64, node: Remainder<B>) {
        self.queues.push(group, (weight, key, self.nodes.len() as u32));
        self.nodes.push(node);
    }

    /// Returns the best node. Taking a box off costs no `effort`, so an easy plan is always finished.
    fn run(&mut self, world: &mut World<B>, effort: u64, budget: &mut Budget) -> Result<usize, Stop> {
        let (mut best, mut until) = ((Group::MAX, 0), world.work() + effort);
        while let Some((group, (weight, _, number))) = self.queues.pop().filter(|_| world.work() < until) {
            let (node, before) = (self.nodes[number as usize], world.work());
            if node.boxes.is_empty() {
                return Ok(number as usize);
            }
            let reach = world.tables.board.shape.reach(&B::single(node.player), &node.boxes);
            if !self.seen.insert((node.boxes, reach.first().0)) {
                continue;
            }
            budget.spend(|| world.bytes() + self.bytes())?;
            world.steps += cost::POSITION + cost::BOX * node.boxes.count() as u64;
            if self.is_lost(world, &node, &reach, budget)? {
                continue;
            }
            let own = self.unpacking.group(&node);
            match self.list_children(world, number, &reach) {
                Some(child) => {
                    self.add(group.min(self.unpacking.group(&child)), weight, 0, child);
                    until += if own >> 48 < best.0 >> 48 { world.work() - before } else { 0 };
                }
                None => self.queue_parkings(world, &node, group.min(own), weight),
            }
            best = best.min((own, number as usize));
        }
        Ok(best.1)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + self.queues.bytes() + 3 * self.seen.len() * size_of::<(B, u32)>()
    }

    /// While some source has had no box, this also has the end's bound evaluate the node.
    fn is_lost(&mut self, world: &mut World<B>, node: &Remainder<B>, reach: &B, budget: &Budget) -> Result<bool, Stop> {
        let End { rules, deadlocks, bound, .. } = &mut world.ends[self.end];
        let moved = node.parent.and_then(|parent| node.boxes.without(&self.nodes[parent as usize].boxes).bits().next());
        if let Some(moved) = moved
            && (deadlocks.is_plainly_lost(rules, &node.boxes, moved, node.player)
                || deadlocks.has_lost_corral(rules, &node.boxes, moved, reach))
        {
            return Ok(true);
        }
        if node.used == self.unpacking.sources {
            return Ok(false);
        }
        let on_board = node.boxes.bits().map(|bit| (bit, node.player));
        let taken_off = node.used.bits().map(|bit| (bit, world.tables.player));
        for (pose, (bit, player)) in self.quads.as_flattened_mut().iter_mut().zip(on_board.chain(taken_off)) {
            *pose = world.regions.pose(&world.tables.poses, bit, player);
        }
        Ok(bound.bound.evaluate(&self.quads, budget)?.is_none())
    }

    /// Returns the best child with a box fewer. If there is none, it has listed those with a box parked.
    fn list_children(&mut self, world: &mut World<B>, number: u32, reach: &B) -> Option<Remainder<B>> {
        let (node, unpacking) = (self.nodes[number as usize], self.unpacking);
        let End { rules, bound, .. } = &mut world.ends[self.end];
        // Boxes that start on the aim have no source. Once each source has had its box, any will do for them.
        let are_counted = node.used != unpacking.sources;
        let sources = if are_counted { unpacking.sources.without(&node.used) } else { unpacking.sources };
        let movable = B::union(&rules.moves(reach, &node.boxes));
        let lift = |(at, from): (usize, Bit)| {
            let origin = world.mover.stands_until(rules, &node.boxes, reach, from, |_| true)[0];
            let lifted = Remainder {
                boxes: node.boxes.without(&B::single(from)),
                parent: Some(number),
                regions: node.regions + 1 - i32::from(origin.groups),
                blocks: node.blocks + 1 - i32::from(origin.arcs),
                ..node
            };
            (at, from, lifted)
        };
        let mut lifts: Vec<_> =
            node.boxes.bits().enumerate().filter(|(_, bit)| movable.contains(*bit)).map(lift).collect();
        lifts.sort_by_key(|(_, from, lifted)| unpacking.removal_key(*from, lifted));
        self.children.clear();
        for (at, from, lifted) in lifts {
            let stands = world.mover.stands(rules, &node.boxes, reach, from);
            world.steps += cost::STAND * (2 + stands.len() as u64);
            let mut arrivals = stands.iter().filter(|stand| {
                let pose = world.tables.poses.at[stand.bit.index()][stand.side.index()];
                sources.contains(stand.bit)
                    && stand.length >= LEAST_WAY_TO_A_SOURCE
                    && (!are_counted || bound.bound.after(at, pose, false).is_some())
            });
            if let Some(stand) = if unpacking.takes_far_sources { arrivals.next_back() } else { arrivals.next() } {
                return Some(Remainder {
                    used: node.used.or(&B::single(stand.bit)),
                    player: stand.player(&rules.shape),
                    ..lifted
                });
            }
            self.children.extend(stands[1..].iter().map(|stand| {
                let child = parked(&rules.shape, &lifted, stand);
                (unpacking.parking_key(from, stand.bit, &child), stands[0].groups > 1, child)
            }));
        }
        None
    }

    /// Four advisors each name the best child that suits them.
    fn queue_parkings(&mut self, world: &mut World<B>, node: &Remainder<B>, group: Group, weight: u32) {
        let (mut children, full) = (std::mem::take(&mut self.children), self.unpacking.full);
        children.sort_by_key(|child| child.0);
        let rules = &world.ends[self.end].rules;
        let mut waiting = [true; 4];
        for &(key, opens, child) in children.iter().take(MOST_CHILDREN).filter(|child| !rules.is_frozen(&child.2.boxes))
        {
            let unpacks = child.boxes.and(&full).count() < node.boxes.and(&full).count();
            let suits = [unpacks, child.regions < node.regions, child.blocks < node.blocks, opens];
            let before = waiting;
            waiting = std::array::from_fn(|advisor| waiting[advisor] && !suits[advisor]);
            self.add(group, weight + u32::from(waiting == before), key, child);
            world.steps += cost::QUEUEING;
        }
        self.children = children;
    }
}

fn parked<B: Fixed>(shape: &Shape<B>, lifted: &Remainder<B>, stand: &Stand) -> Remainder<B> {
    Remainder {
        boxes: lifted.boxes.or(&B::single(stand.bit)),
        player: stand.player(shape),
        regions: lifted.regions + i32::from(stand.groups) - 1,
        blocks: lifted.blocks + i32::from(stand.arcs) - 1,
        ..*lifted
    }
}

/// For each bit, the steps from the nearest of `cells` on an empty floor.
fn steps_from<B: Fixed>(shape: &Shape<B>, cells: B) -> Vec<u64> {
    let (mut steps, mut reached) = (vec![0; shape.bit_count()], cells);
    for count in 1.. {
        let ring = shape.around(&reached).without(&reached);
        if ring.is_empty() {
            break;
        }
        ring.bits().for_each(|bit| steps[bit.index()] = count);
        reached.add(&ring);
    }
    steps
}
