//! One sweep: a beam search that goes along a solution and keeps to its vicinity.
//!
//! The solution's position before each of its lines is an anchor. A position strays from an anchor by the number of
//! its boxes that stand elsewhere. At each anchor the sweep takes the most promising positions for each such number,
//! and tries all their pushes. It hands each on to the next anchor twice: as it is, and with the solution's line played.
//!
//! So a box can lag behind, run ahead, take another way or take another's place, for any length of time, while the
//! rest follow the solution. The positions that do not stray are always taken, so the result is never worse.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::course::{Course, Line};
use super::taste::Taste;
use crate::geometry::{Bit, Direction, Fixed, cpu};
use crate::limits::{BigVec, Budget, Stop};
use crate::solve::options::Costs;

/// The start of a trail, and the player of the first position, who may be on any of the course's starts.
const NONE: u32 = u32::MAX;

/// A walk is guessed to take this many steps more for each box that is in its way.
const STEPS_ROUND_A_BOX: usize = 4;

/// A position, and how it was reached.
#[derive(Clone, Copy)]
struct Node<B> {
    boxes: B,
    cost: u64,
    /// The cost as the [`Taste`] weighs it, with a guess at what is left.
    score: i32,
    /// The hashes of the boxes, and of the anchor's cells that have no box.
    hash: u32,
    holes: u32,
    player: Bit,
    /// Its last line, in the trail.
    trail: u32,
    strays: u16,
    /// The anchors since it last did not stray.
    age: u16,
}

/// A node that is not yet built: a parent, and the line and the walk that lead on from it. The line may be empty.
#[derive(Clone, Copy)]
struct Offer {
    parent: u32,
    line: Line,
    walk: u16,
}

/// What a sweep is asked.
pub(super) struct Task<'a, B> {
    pub course: &'a Course<B>,
    pub lines: &'a [Line],
    pub costs: Costs,
    pub taste: &'a Taste,
}

/// The solution's position that the sweep has come to.
struct Anchor<B> {
    boxes: B,
    /// The solution's next line.
    line: Option<Line>,
}

#[derive(Default)]
pub(super) struct Sweep<B> {
    /// The nodes that were handed on to this anchor, then those taken at it; and those for the next anchor.
    nodes: BigVec<Node<B>>,
    next: BigVec<Node<B>>,
    offers: BigVec<Offer>,
    /// By the boxes that stray: the offers with their ranks, and how many more may be taken.
    queues: Vec<BinaryHeap<Reverse<u64>>>,
    room: Vec<usize>,
    /// By hash, the positions taken at this anchor with their costs. A collision only loses or repeats one.
    taken: BigVec<(u32, u64)>,
    /// By hash, how many of those have the same holes, and how many the same boxes.
    alike: BigVec<[u16; 2]>,
    /// For each bit, about how many steps it is from there to the solution's next line.
    steps_on: Vec<u16>,
    /// Every line on the way to a node, with the one before it.
    trail: BigVec<(Line, u32)>,
    /// By the hash of its boxes, the last anchor that has them, and the cheapest node that got there early.
    shortcuts: FxHashMap<u32, (usize, Option<Node<B>>)>,
    /// The cost and the trail of the best solution.
    best: Option<(u64, u32)>,
}

#[inline(always)]
fn hash(bit: Bit) -> u32 {
    let mixed = u64::from(bit.0.wrapping_add(2)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32
}

impl<B: Fixed> Sweep<B> {
    /// The most bytes that a sweep takes for `lines`, if it takes `width` nodes at each anchor.
    pub fn bytes_for(lines: usize, width: usize, boxes: usize) -> usize {
        let (trail, offers) = (2 * size_of::<(Line, u32)>(), 4 * boxes * (size_of::<Offer>() + 16));
        lines * (width * trail + 4 * size_of::<Node<B>>()) + width * (5 * size_of::<Node<B>>() + offers + 160)
    }

    /// The cheapest solution that it finds, with its cost. If `budget` stops it, that is the best so far, finished
    /// by the rest of the task's own.
    pub fn run(&mut self, task: &Task<B>, held: usize, budget: &mut Budget) -> (Option<Vec<Line>>, Result<(), Stop>) {
        let hashes = self.restart(task);
        let mut anchor = Anchor { boxes: task.course.boxes, line: None };
        // The trail of the cheapest node that stood ready to play an anchor's line, and that anchor.
        let mut rejoined = (NONE, 0);
        for (number, boxes_hash) in hashes.into_iter().enumerate() {
            anchor.line = task.lines.get(number).copied();
            if let Some((_, Some(early))) = self.shortcuts.get(&boxes_hash).filter(|shortcut| shortcut.0 == number) {
                self.next.push(Node { strays: 0, holes: 0, ..*early });
            }
            let searched = cpu::accelerated_for::<B, _>(
                #[inline(always)]
                || self.search(task, &anchor, number, held, budget),
            );
            if let Err(stop) = searched {
                let mut lines = self.lines_to(rejoined.0);
                lines.extend(&task.lines[rejoined.1..]);
                return (Some(lines), Err(stop));
            }
            let Some(line) = anchor.line else { break };
            let end = task.course.end(line);
            anchor.boxes = anchor.boxes.moved(line.from, end);
            self.move_anchor(line.from, end);
            let player = task.course.stand(end, line.direction);
            let on_course = self.next.iter().filter(|node| node.player == player && node.boxes == anchor.boxes);
            rejoined = on_course.min_by_key(|node| node.cost).map_or(rejoined, |node| (node.trail, number + 1));
        }
        (self.best.map(|best| self.lines_to(best.1)), Ok(()))
    }

    /// Forgets the last sweep. Returns the hash of each anchor.
    fn restart(&mut self, task: &Task<B>) -> Vec<u32> {
        let (boxes, mut hashes) = (task.course.boxes, vec![0]);
        for &line in task.lines {
            hashes.push(hashes[hashes.len() - 1] ^ hash(line.from) ^ hash(task.course.end(line)));
        }
        self.shortcuts.clear();
        self.shortcuts.extend(hashes.iter().enumerate().map(|(number, &hash)| (hash, (number, None))));
        self.queues.resize_with(task.taste.widths.len(), BinaryHeap::new);
        self.steps_on.resize(task.course.rules.shape.bit_count(), 0);
        self.trail.clear();
        self.next.clear();
        let player = if task.course.rules.pushes { task.course.starts.first() } else { Bit(NONE) };
        self.next.push(Node { boxes, cost: 0, score: 0, hash: 0, holes: 0, player, trail: NONE, strays: 0, age: 0 });
        self.best = None;
        hashes
    }

    /// Takes and expands the nodes of one anchor, the most promising first.
    #[inline(always)]
    fn search(
        &mut self,
        task: &Task<B>,
        anchor: &Anchor<B>,
        number: usize,
        held: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let ceiling = self.begin_anchor(task, anchor);
        while let Some(offer) = self.best_offer() {
            let mut node = self.built(task, anchor, offer);
            if !self.admits(task, &node) {
                continue;
            }
            budget.spend(|| held)?;
            if offer.line.length > 0 {
                node.trail = self.extend_trail(offer.line, node.trail);
            }
            if let Some((later, early)) = self.shortcuts.get_mut(&node.hash)
                && *later > number + 1
                && early.is_none_or(|early| node.cost < early.cost)
            {
                *early = Some(node);
            }
            if node.boxes == task.course.rules.targets {
                self.finish(task, &node);
            }
            self.expand(task, anchor, node, ceiling);
        }
        Ok(())
    }

    /// Offers the nodes that were handed on. Returns the rank above which nothing is worth offering.
    #[inline(always)]
    fn begin_anchor(&mut self, task: &Task<B>, anchor: &Anchor<B>) -> i32 {
        std::mem::swap(&mut self.nodes, &mut self.next);
        self.next.clear();
        self.offers.clear();
        self.queues.iter_mut().for_each(BinaryHeap::clear);
        self.room.clone_from(&task.taste.widths);
        let slots = (4 * task.taste.width()).next_power_of_two();
        self.taken.refill((0, u64::MAX), slots);
        self.alike.refill([0; 2], slots);
        match anchor.line {
            Some(line) => self.measure_steps(task.course, &anchor.boxes, task.course.stand(line.from, line.direction)),
            None => self.steps_on.fill(0),
        }
        let rank = |sweep: &Self, node: &Node<B>| sweep.rank(task.taste, node.score, node.player, node.age);
        let on_course = self.nodes.iter().filter(|node| node.strays == 0).map(|node| rank(self, node));
        let ceiling = on_course.min().unwrap_or(0) + task.taste.margin;
        for parent in 0..self.nodes.len() {
            let (rank, strays) = (rank(self, &self.nodes[parent]), self.nodes[parent].strays);
            if rank <= ceiling || strays == 0 {
                let line = Line { from: Bit(0), direction: Direction::Up, length: 0 };
                self.offer(strays, rank, Offer { parent: parent as u32, line, walk: 0 });
            }
        }
        ceiling
    }

    #[inline(always)]
    fn measure_steps(&mut self, course: &Course<B>, boxes: &B, stand: Bit) {
        let (mut ring, mut seen) = (B::single(stand), B::single(stand));
        let (mut delayed, mut idle) = ([B::default(); STEPS_ROUND_A_BOX], 0);
        for steps in 0.. {
            ring.bits().for_each(|bit| self.steps_on[bit.index()] = steps as u16);
            let released = std::mem::replace(&mut delayed[steps % STEPS_ROUND_A_BOX], ring.and(boxes));
            ring = course.rules.shape.around(&ring.without(boxes).or(&released)).without(&seen);
            seen.add(&ring);
            idle = if ring.is_empty() { idle + 1 } else { 0 };
            if idle > STEPS_ROUND_A_BOX {
                return;
            }
        }
    }

    /// Less is more promising.
    #[inline(always)]
    fn rank(&self, taste: &Taste, score: i32, player: Bit, age: u16) -> i32 {
        let steps = self.steps_on.get(player.index()).map_or(0, |&steps| i32::from(steps));
        score + steps * taste.walk + i32::from(age) * taste.ageing
    }

    #[inline(always)]
    fn offer(&mut self, strays: u16, rank: i32, offer: Offer) {
        if self.room.get(usize::from(strays)).is_some_and(|&room| room > 0) {
            let rank = u64::from(rank.cast_unsigned() ^ 1 << 31);
            self.queues[usize::from(strays)].push(Reverse(rank << 32 | self.offers.len() as u64));
            self.offers.push(offer);
        }
    }

    #[inline(always)]
    fn best_offer(&mut self) -> Option<Offer> {
        let tops =
            self.queues.iter().enumerate().map(|(strays, queue)| (queue.peek().map_or(u64::MAX, |top| top.0), strays));
        let Reverse(entry) = {
            let (_, strays) = tops.min_by_key(|top| top.0)?;
            self.queues[strays].pop()?
        };
        Some(self.offers[entry as u32 as usize])
    }

    /// The node that `offer` leads to, but with its parent's trail.
    #[inline(always)]
    fn built(&self, task: &Task<B>, anchor: &Anchor<B>, Offer { parent, line, walk }: Offer) -> Node<B> {
        let mut node = self.nodes[parent as usize];
        if line.length == 0 {
            return node;
        }
        let mut to = line.from;
        for _ in 0..line.length {
            node.score += task.taste.of_push(task.course, to, line.direction);
            to = task.course.rules.shape.beside(to, line.direction);
        }
        let (leaves, fills) = (anchor.boxes.contains(line.from), anchor.boxes.contains(to));
        let strays = node.strays + u16::from(leaves) - u16::from(fills);
        Node {
            boxes: node.boxes.moved(line.from, to),
            cost: node.cost + u64::from(walk) * task.costs.walk + u64::from(line.length) * task.costs.push,
            score: node.score + i32::from(walk) * task.taste.walk,
            hash: node.hash ^ hash(line.from) ^ hash(to),
            holes: node.holes ^ (u32::from(leaves) * hash(line.from)) ^ (u32::from(fills) * hash(to)),
            player: task.course.stand(to, line.direction),
            trail: node.trail,
            strays,
            age: node.age,
        }
    }

    /// Whether `node` is new or cheaper, unlike enough those taken, and not frozen. If so, it is counted as taken.
    #[inline(always)]
    fn admits(&mut self, task: &Task<B>, node: &Node<B>) -> bool {
        let (mask, strays) = (self.taken.len() - 1, usize::from(node.strays));
        let (position, holes, boxes) =
            (node.hash ^ hash(node.player).rotate_left(16), node.holes as usize & mask, node.hash as usize & mask);
        let known = &mut self.taken[position as usize & mask];
        if known.0 == position && known.1 <= node.cost {
            return false;
        }
        let is_common = self.alike[holes][0] >= task.taste.same_holes || self.alike[boxes][1] >= task.taste.same_boxes;
        if strays > 0 && is_common {
            return false;
        }
        *known = (position, node.cost);
        if strays > 0 {
            if task.course.rules.is_frozen(&node.boxes) {
                return false;
            }
            self.alike[holes][0] += 1;
            self.alike[boxes][1] += 1;
            self.room[strays] -= 1;
            if self.room[strays] == 0 {
                self.queues[strays].clear();
            }
        }
        true
    }

    /// Offers the pushes of `node`, the nearest first, and hands it on.
    #[inline(always)]
    fn expand(&mut self, task: &Task<B>, anchor: &Anchor<B>, node: Node<B>, ceiling: i32) {
        let (course, taste, parent) = (task.course, task.taste, self.nodes.len() as u32);
        let node = Node { age: if node.strays == 0 { 0 } else { node.age }, ..node };
        self.nodes.push(node);
        self.next.push(node);
        let (shape, stands) = (&course.rules.shape, course.stands(&node.boxes));
        let mut ring = if node.player.0 == NONE { course.starts } else { B::single(node.player) };
        let (mut wanted, mut seen) = (B::union(&stands), node.boxes.or(&ring));
        // A walk that ends above the ceiling is of no use, unless it is the solution's own.
        let slack = ceiling + taste.most_gain - self.rank(taste, node.score, Bit(NONE), node.age);
        let farthest = if node.strays == 0 { i32::MAX } else { slack / taste.walk };
        for walk in 0.. {
            for stand in ring.and(&wanted).bits() {
                let mut ways = (0..4).fold(0u8, |ways, way| ways | u8::from(stands[way].contains(stand)) << way);
                while ways != 0 {
                    let direction = Direction::from_index(ways.trailing_zeros() as usize);
                    ways &= ways - 1;
                    let from = shape.beside(stand, course.rules.side(direction).opposite());
                    let offer = Offer { parent, line: Line { from, direction, length: 1 }, walk };
                    if let Some(line) = anchor.line.filter(|line| line.from == from && line.direction == direction) {
                        self.follow(task, anchor, Offer { line, ..offer });
                        if line.length == 1 {
                            continue;
                        }
                    }
                    let to = shape.beside(from, direction);
                    let score = node.score + i32::from(walk) * taste.walk + taste.of_push(course, from, direction);
                    let rank = self.rank(taste, score, shape.beside(stand, direction), node.age);
                    if rank <= ceiling {
                        let strays =
                            node.strays + u16::from(anchor.boxes.contains(from)) - u16::from(anchor.boxes.contains(to));
                        self.offer(strays, rank, offer);
                    }
                }
            }
            wanted = wanted.without(&ring);
            ring = shape.around(&ring).without(&seen);
            seen.add(&ring);
            if ring.is_empty() | wanted.is_empty() | (i32::from(walk) >= farthest) {
                return;
            }
        }
    }

    /// Hands on the node that plays as much of the solution's line as the boxes allow.
    #[inline(always)]
    fn follow(&mut self, task: &Task<B>, anchor: &Anchor<B>, mut offer: Offer) {
        let (rules, direction) = (&task.course.rules, offer.line.direction);
        let boxes = &self.nodes[offer.parent as usize].boxes;
        // The box leads a push, and the player a pull.
        let mut front = if rules.pushes { offer.line.from } else { rules.shape.beside(offer.line.from, direction) };
        let is_free = |_: &u16| {
            front = rules.shape.beside(front, direction);
            !boxes.contains(front)
        };
        offer.line.length = (0..offer.line.length).take_while(is_free).count() as u16;
        let mut node = self.built(task, anchor, offer);
        node.trail = self.extend_trail(offer.line, node.trail);
        self.next.push(node);
    }

    /// Updates the nodes that were handed on for an anchor whose box has gone from one cell to another.
    fn move_anchor(&mut self, from: Bit, to: Bit) {
        for node in self.next.iter_mut() {
            let (was_hole, is_hole) = (!node.boxes.contains(from), !node.boxes.contains(to));
            node.strays = node.strays + u16::from(is_hole) - u16::from(was_hole);
            node.holes ^= (u32::from(was_hole) * hash(from)) ^ (u32::from(is_hole) * hash(to));
            node.age = if node.strays == 0 { 0 } else { node.age.saturating_add(1) };
        }
    }

    /// Notes a node whose boxes are on the targets. After pulls, the player has yet to walk to the start.
    #[inline(never)]
    fn finish(&mut self, task: &Task<B>, node: &Node<B>) {
        let rules = &task.course.rules;
        let is_home = |ring: B| rules.home.without(&ring).is_empty();
        let Some(steps) = rules.shape.rings(node.player, node.boxes).position(is_home) else { return };
        let cost = node.cost + steps as u64 * task.costs.walk;
        // Of equal solutions the later is taken, which lets the next sweep start from somewhere new.
        if self.best.is_none_or(|best| cost <= best.0) {
            self.best = Some((cost, node.trail));
        }
    }

    #[inline(always)]
    fn extend_trail(&mut self, line: Line, before: u32) -> u32 {
        self.trail.push((line, before));
        self.trail.len() as u32 - 1
    }

    fn lines_to(&self, trail: u32) -> Vec<Line> {
        let entry = |at: u32| self.trail.get(at as usize);
        let mut lines: Vec<_> =
            std::iter::successors(entry(trail), |last| entry(last.1)).map(|entry| entry.0).collect();
        lines.reverse();
        lines
    }
}
