//! The positions that macro pulls lead to from the solved one, each with the way back.

use rustc_hash::FxHashSet;

use crate::analysis::macro_moves::{Mover, Stand};
use crate::analysis::rules::Rules;
use crate::analysis::walk::Push;
use crate::generate::draw::layout::Start;
use crate::generate::random::Random;
use crate::geometry::{Bit, Fixed, Shape};

/// What a pull scores for cutting off one more region of floor: while boxes are left on goals, and afterwards.
const REGION_SCORE: [i32; 2] = [10, 60];

/// A pull's rank is its score with up to this much added at random.
const NOISE: usize = 30;

/// What a position's rank loses if the player can pull none of the boxes that are still on goals.
const SHUT_OUT: i32 = 300;

/// What it loses if the player can pull only the box that was pulled last.
const CORNERED: i32 = 60;

#[derive(Clone, Copy)]
pub(super) struct Node<B> {
    pub boxes: B,
    pub region: B,
    /// The macro pull that led here. That of a first node has no length.
    pub pull: Pull,
}

/// A macro pull, and what can be told of the position after it without making it.
#[derive(Clone, Copy, Default)]
pub(super) struct Pull {
    parent: u32,
    from: Bit,
    to: Bit,
    pub player: Bit,
    /// Its place among the results of [`Mover::stands`] for the box.
    stand: u16,
    /// The pushes of the whole path.
    length: u32,
    /// The worth of the boxes' cells, plus the score for the regions that they cut the floor into.
    pub score: i32,
    pub rank: i32,
}

pub(super) struct Tree<B> {
    pub rules: Rules<B>,
    pub goals: B,
    pub nodes: Vec<Node<B>>,
    pub steps: u64,
    mover: Mover<B>,
    /// What a box on each cell is worth.
    worth: Vec<i32>,
    most_pushes: u64,
    seen: FxHashSet<(B, u32)>,
}

impl<B: Fixed> Tree<B> {
    /// A tree with the solved positions, whose paths have at most `most_pushes`.
    #[inline(always)]
    pub fn new(shape: Shape<B>, goals: B, worth: Vec<i32>, most_pushes: u64) -> Self {
        let nodes = shape.regions(&goals).map(|region| Node { boxes: goals, region, pull: Pull::default() }).collect();
        let (mover, rules) = (Mover::new(&shape), Rules::aimless_pulls(shape));
        Self { rules, goals, nodes, steps: 500, mover, worth, most_pushes, seen: FxHashSet::default() }
    }

    /// Adds the two best pulls of each box. Once all are off the goals, it adds every single pull too.
    #[inline(always)]
    pub fn list_pulls(&mut self, parent: usize, pulls: &mut Vec<Pull>, random: &mut Random) {
        let Node { boxes, region, pull: last } = self.nodes[parent];
        let is_unpacked = !boxes.meets(&self.goals);
        // One macro pull takes a box wherever two would.
        let is_other = |from: &Bit| *from != last.to || last.length == 0;
        for from in B::union(&self.rules.moves(&region, &boxes)).bits().filter(is_other) {
            let stands = self.mover.stands(&self.rules, &boxes, &region, from);
            self.steps += 10 + stands.len() as u64;
            let salt = random.below(1 << 16);
            let pull_to = |(number, stand): (usize, &Stand)| {
                let parted = i32::from(stand.groups) - i32::from(stands[0].groups);
                let gain = self.worth[stand.bit.index()] - self.worth[from.index()];
                let score = last.score + gain + REGION_SCORE[usize::from(is_unpacked)] * parted;
                let is_cut_off = !is_unpacked && !stand.sides.contains(stand.side.opposite());
                let noise = (((salt + number) * 0x9E3) % 256 * NOISE / 256) as i32;
                Pull {
                    parent: parent as u32,
                    from,
                    to: stand.bit,
                    player: stand.player(&self.rules.shape),
                    stand: number as u16,
                    length: last.length + u32::from(stand.length),
                    score,
                    rank: score + noise - if is_cut_off { SHUT_OUT } else { 0 },
                }
            };
            let mut best = [None::<Pull>; 2];
            for pull in stands.iter().enumerate().skip(1).map(pull_to) {
                let beats = |other: Option<Pull>| other.is_none_or(|other| pull.rank > other.rank);
                match () {
                    () if u64::from(pull.length) > self.most_pushes => break,
                    () if is_unpacked && pull.length == last.length + 1 => pulls.push(pull),
                    () if beats(best[0]) => best = [Some(pull), best[0]],
                    () if beats(best[1]) => best[1] = Some(pull),
                    () => {}
                }
            }
            pulls.extend(best.into_iter().flatten());
        }
    }

    /// Makes a pull, unless its position has been seen.
    #[inline(always)]
    pub fn child(&mut self, mut pull: Pull) -> Option<Node<B>> {
        self.steps += 8;
        let before = &self.nodes[pull.parent as usize].boxes;
        let boxes = if pull.from == pull.to { *before } else { before.moved(pull.from, pull.to) };
        let region = self.rules.shape.reach(&B::single(pull.player), &boxes);
        let movable = B::union(&self.rules.moves(&region, &boxes));
        if boxes.meets(&self.goals) && !movable.meets(&self.goals) {
            pull.rank -= SHUT_OUT;
        }
        if movable.without(&B::single(pull.to)).is_empty() {
            pull.rank -= CORNERED;
        }
        self.seen.insert((boxes, region.first().0)).then_some(Node { boxes, region, pull })
    }

    /// The start at node `number`, and the pushes that undo the pulls.
    #[inline(always)]
    pub fn path_to(&mut self, number: usize) -> (Start, Vec<Push>) {
        let (shape, mut node) = (&self.rules.shape, self.nodes[number]);
        let boxes = node.boxes.bits().map(|bit| shape.cell(bit)).collect();
        let (start, mut pushes) = (Start { boxes, player: shape.cell(node.pull.player) }, Vec::new());
        while node.pull.length > 0 {
            let (pull, parent) = (node.pull, self.nodes[node.pull.parent as usize]);
            let stands = self.mover.stands(&self.rules, &parent.boxes, &parent.region, pull.from);
            let mut stand = stands[usize::from(pull.stand)];
            while stand.length > 0 {
                pushes.push(Push { from: shape.cell(stand.bit), direction: stand.side.opposite() });
                stand = stands[usize::from(stand.previous)];
            }
            node = parent;
        }
        (start, pushes)
    }
}
